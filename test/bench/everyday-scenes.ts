// Everyday pictures, each as the obvious program. `input(i)` is new for every i, and the same every time.
import { circle, clip, gradient, line, pixels, polygon, rect } from 'sceneprint';
import { regularPolygon, rotate, roundRect, shadow, stroke, translate, wedge } from 'sceneprint';
import type { Point, Scene } from 'sceneprint';
import { typeset, type TypesetOptions } from 'sceneprint/text';
import { font } from '../support/fonts';
import { photograph } from '../support/photograph';
import { randomFrom } from './scenes';

type Random = () => number;

export interface Picture<Input = any> {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly input: (i: number) => Input;
  readonly view: (input: Input) => Scene;
  readonly scene: (i: number) => Scene;
}

function picture<Input>(
  name: string,
  [width, height]: [number, number],
  make: (random: Random) => Input,
  view: (input: Input) => Scene,
): Picture<Input> {
  const input = (i: number) => make(randomFrom(i));
  return { name, width, height, input, view, scene: (i) => view(input(i)) };
}

export const TURN = 2 * Math.PI;
export const many = <T>(count: number, make: (i: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));
const below = (random: Random, count: number) => Math.floor(random() * count);
const pick = <T>(random: Random, from: ArrayLike<T>) => from[below(random, from.length)];

/** Letters about as often as English has them. */
const LETTERS = 'eeeeeetttttaaaaooooiiiinnnnssshhhrrrddllccummwffggyypbvkjxqz';
const word = (random: Random, length = 2 + below(random, 7)) =>
  many(length, () => pick(random, LETTERS)).join('');
const capitalised = (text: string) => text[0].toUpperCase() + text.slice(1);

/** Different whole numbers below `size`. */
function sample(random: Random, count: number, size: number) {
  const chosen = new Set<number>();
  while (chosen.size < count) chosen.add(below(random, size));
  return [...chosen];
}

type Style = Partial<TypesetOptions>;
const write = (x: number, y: number, text: string, size: number, color: string, style?: Style) =>
  typeset(x, y, text, { font: font('inter'), size, color, ...style }).scene;
const bold = (style?: Style): Style => ({ font: font('interBold'), ...style });
const CENTER: Style = { align: 'center' };
const RIGHT: Style = { align: 'right' };

export const go = picture(
  'go',
  [600, 600],
  (random) =>
    sample(random, 180, 361).map((at) => ({
      x: 30 + 30 * (at % 19),
      y: 30 + 30 * Math.floor(at / 19),
    })),
  (moves) => [
    rect(0, 0, 600, 600, '#dcb35c'),
    ...many(19, (i) => line(30, 30 + 30 * i, 570, 30 + 30 * i, 1, '#000000')),
    ...many(19, (i) => line(30 + 30 * i, 30, 30 + 30 * i, 570, 1, '#000000')),
    ...moves.flatMap(({ x, y }, i) => {
      const stone = circle(x, y, 14, i % 2 ? '#ffffff' : '#111111');
      const number = write(x, y + 4, `${i + 1}`, 12, i % 2 ? '#111111' : '#ffffff', CENTER);
      return [stone, stroke(stone, 1, '#000000'), ...number];
    }),
  ],
);

export const wordGame = picture(
  'word-game',
  [360, 430],
  (random) =>
    many(30, (i) => ({
      x: 10 + 69 * (i % 5),
      y: 10 + 69 * Math.floor(i / 5),
      letter: pick(random, LETTERS).toUpperCase(),
      color: pick(random, ['#3a3a3c', '#3a3a3c', '#b59f3b', '#538d4e']),
    })),
  (tiles) => [
    rect(0, 0, 360, 430, '#121213'),
    ...tiles.flatMap(({ x, y, letter, color }) => [
      roundRect(x, y, 64, 64, 6, color),
      ...write(x + 32, y + 44, letter, 32, '#ffffff', bold(CENTER)),
    ]),
  ],
);

export const hexagons = picture(
  'hexagons',
  [800, 600],
  (random) =>
    many(418, (i) => {
      const row = Math.floor(i / 22);
      return {
        x: 28 + ((i % 22) + (row % 2) / 2) * 20 * Math.sqrt(3),
        y: 30 + 30 * row,
        color: pick(random, ['#4a90c2', '#7cb342', '#2e7d32', '#d9c27a', '#8d8d8d']),
      };
    }),
  (cells) => [
    rect(0, 0, 800, 600, '#10202c'),
    ...cells.flatMap(({ x, y, color }) => {
      const cell = regularPolygon(x, y, 20, 6, color);
      return [cell, stroke(cell, 1.5, '#1c2b1c')];
    }),
  ],
);

export const AVATARS = many(16, (i) => ({
  ...photograph(128, 128, i + 1),
  sampling: 'smooth' as const,
}));

export const leaderboard = picture(
  'leaderboard',
  [700, 820],
  (random) =>
    many(10, (i) => ({
      y: 80 + 73 * i,
      name: `${capitalised(word(random))} ${capitalised(word(random))}`,
      score: `${(10 - i) * 1000 + below(random, 1000)}`,
      avatar: below(random, AVATARS.length),
    })),
  (rows) => [
    rect(0, 0, 700, 820, '#eef1f6'),
    ...write(30, 54, 'Leaderboard', 32, '#1b2030', bold()),
    ...rows.flatMap(({ y, name, score, avatar }, i) => {
      const card = roundRect(30, y, 640, 62, 12, '#ffffff');
      return [
        shadow([card], { blur: 8, y: 2, color: '#00000040' }),
        card,
        write(62, y + 39, `${i + 1}`, 22, '#7a8296', bold(CENTER)),
        clip(pixels(92, y + 7, 48, 48, AVATARS[avatar]), circle(116, y + 31, 24, 'black')),
        write(156, y + 39, name, 22, '#1b2030'),
        write(650, y + 39, score, 22, '#3558d4', bold(RIGHT)),
      ].flat();
    }),
  ],
);

export const page = picture(
  'page',
  [800, 600],
  (random) => many(20, () => many(12, () => word(random)).join(' ')),
  (lines) => [
    rect(0, 0, 800, 600, '#ffffff'),
    ...lines.flatMap((text, i) => write(24, 40 + 28 * i, text, 17, '#222222')),
  ],
);

export const SERIES = ['#2563eb', '#dc2626', '#16a34a', '#d97706'];

export const chart = picture(
  'chart',
  [800, 400],
  (random) =>
    SERIES.map((): Point[] => {
      let y = 80 + 220 * random();
      return many(200, (i) => {
        y = Math.max(20, Math.min(360, y + 24 * (random() - 0.5)));
        return { x: 50 + (730 * i) / 199, y };
      });
    }),
  (series) => [
    rect(0, 0, 800, 400, '#ffffff'),
    ...many(5, (i) => [
      line(50, 360 - 85 * i, 780, 360 - 85 * i, 1, '#dddddd'),
      ...write(42, 364 - 85 * i, `${25 * i}`, 12, '#666666', RIGHT),
    ]).flat(),
    ...series.map((points, i) => stroke(points, 2, SERIES[i], { join: 'round' })),
  ],
);

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
export const DIAMOND: Point[] = [
  { x: 0, y: -300 },
  { x: 28, y: -260 },
  { x: 0, y: -220 },
  { x: -28, y: -260 },
];

export const hand = picture(
  'hand',
  [800, 450],
  (random) => {
    const count = 6 + below(random, 5);
    const step = 0.13 + 0.04 * random();
    return many(count, (i) => ({
      angle: (i - (count - 1) / 2) * step,
      rank: pick(random, RANKS),
      color: pick(random, ['#c62828', '#1a1a1a']),
    }));
  },
  (cards) => [
    rect(0, 0, 800, 450, '#1f6b45'),
    ...cards.flatMap(({ angle, rank, color }) => {
      const face = [
        roundRect(-70, -360, 140, 200, 10, '#ffffff'),
        ...write(-60, -328, rank, 28, color, bold()),
        polygon(DIAMOND, color),
      ];
      const card = translate(rotate(face, angle), 400, 450);
      return [...shadow(card, { blur: 10, y: 3 }), ...card];
    }),
  ],
);

export const minesweeper = picture(
  'minesweeper',
  [512, 512],
  (random) =>
    many(256, (i) => ({
      x: 32 * (i % 16),
      y: 32 * Math.floor(i / 16),
      emoji: pick(random, ['', '', '', '', '🚩', '💣', '💥', '🌼', '🍀', '❓']),
    })),
  (cells) => [
    rect(0, 0, 512, 512, '#7b8794'),
    ...cells.flatMap(({ x, y, emoji }) => [
      rect(x + 1, y + 1, 30, 30, emoji ? '#e4e7eb' : '#b8c2cc'),
      ...(emoji ? write(x + 16, y + 24, emoji, 22, '#000000', CENTER) : []),
    ]),
  ],
);

export const PREMIUMS = many(225, (i) => {
  const [column, row] = [Math.abs((i % 15) - 7), Math.abs(Math.floor(i / 15) - 7)];
  const at = { x: 6 + 42 * (i % 15), y: 6 + 42 * Math.floor(i / 15) };
  if (column % 7 === 0 && row % 7 === 0) return { ...at, label: 'TW', color: '#d9534f' };
  if (column % 4 === 2 && row % 4 === 2) return { ...at, label: 'TL', color: '#3d85c6' };
  if (column === row) return { ...at, label: 'DW', color: '#e8a0a0' };
  return { ...at, label: '', color: '#d8d2bd' };
});

export const scrabble = picture(
  'scrabble',
  [640, 640],
  (random) =>
    sample(random, 70, 225).map((at) => {
      const letter = pick(random, LETTERS);
      const { x, y } = PREMIUMS[at];
      const points = `${1 + Math.floor(LETTERS.indexOf(letter) / 7)}`;
      return { x, y, letter: letter.toUpperCase(), points };
    }),
  (tiles) => [
    rect(0, 0, 640, 640, '#f7f4ea'),
    ...PREMIUMS.flatMap(({ x, y, label, color }) => [
      rect(x, y, 40, 40, color),
      ...(label ? write(x + 20, y + 25, label, 13, '#ffffff', bold(CENTER)) : []),
    ]),
    ...tiles.flatMap(({ x, y, letter, points }) => {
      const tile = roundRect(x + 1, y + 1, 38, 38, 5, '#f5d58a');
      return [
        tile,
        stroke(tile, 1, '#a8843c'),
        ...write(x + 18, y + 28, letter, 24, '#2b2112', bold(CENTER)),
        ...write(x + 37, y + 36, points, 9, '#2b2112', RIGHT),
      ];
    }),
  ],
);

/** Six speckled tiles of 16 px: water, sand, grass, forest, rock and snow. */
export const TILES = [0x3b78c4, 0xd9c27a, 0x6fae45, 0x2f7036, 0x86817a, 0xe2e6ea].map((rgb) => {
  const random = randomFrom(rgb);
  const pixel = () => {
    const shade = pick(random, [0, 0, 0, -14, 12]);
    return [(rgb >> 16) + shade, ((rgb >> 8) & 255) + shade, (rgb & 255) + shade, 255];
  };
  return { width: 16, height: 16, data: new Uint8ClampedArray(many(256, pixel).flat()) };
});

const terrainAt = (column: number, row: number) =>
  Math.floor(3 + 1.5 * Math.sin(column / 3 + Math.cos(row / 4)) + 1.4 * Math.sin(row / 2.5));

export const tileMap = picture(
  'tile-map',
  [640, 480],
  (random) => {
    const camera = { x: below(random, 30_000), y: below(random, 30_000) };
    const tiles = many(21 * 16, (i) => {
      const column = Math.floor(camera.x / 32) + (i % 21);
      const row = Math.floor(camera.y / 32) + Math.floor(i / 21);
      return { x: 32 * column, y: 32 * row, kind: terrainAt(column, row) };
    });
    return { camera, tiles };
  },
  ({ camera, tiles }) => {
    const map = tiles.map(({ x, y, kind }) => pixels(x, y, 32, 32, TILES[kind]));
    return [
      rect(0, 0, 640, 480, '#000000'),
      ...translate(map, -camera.x, -camera.y),
      circle(320, 240, 12, '#e53935'),
    ];
  },
);

export const SKILLS = ['Attack', 'Defence', 'Speed', 'Magic', 'Health', 'Luck', 'Range', 'Stealth'];
export const onSpoke = (spoke: number, radius: number): Point => ({
  x: 300 + radius * Math.sin((spoke * TURN) / 8),
  y: 300 - radius * Math.cos((spoke * TURN) / 8),
});

export const radar = picture(
  'radar',
  [600, 600],
  (random) => many(3, () => many(8, (spoke) => onSpoke(spoke, 50 + 170 * random()))),
  (players) => [
    rect(0, 0, 600, 600, '#ffffff'),
    ...many(5, (i) => stroke(regularPolygon(300, 300, 44 * (i + 1), 8, 'black'), 1, '#cccccc')),
    ...SKILLS.flatMap((skill, i) => {
      const [end, label] = [onSpoke(i, 220), onSpoke(i, 258)];
      return [
        line(300, 300, end.x, end.y, 1, '#cccccc'),
        ...write(label.x, label.y + 6, skill, 16, '#333333', CENTER),
      ];
    }),
    ...players.flatMap((points, i) => {
      const area = polygon(points, `${SERIES[i]}40`);
      const dots = points.map(({ x, y }) => circle(x, y, 4, SERIES[i]));
      return [area, stroke(area, 2, SERIES[i], { join: 'round' }), ...dots];
    }),
  ],
);

const SLICES = ['#60a5fa', '#f87171', '#4ade80', '#fbbf24', '#c084fc', '#2dd4bf'];

export const poll = picture(
  'poll',
  [800, 420],
  (random) => {
    const votes = SLICES.map(() => 20 + below(random, 200));
    const total = votes.reduce((a, b) => a + b);
    let angle = -TURN / 4;
    const answers = votes.map((count, i) => {
      const from = angle;
      angle += (TURN * count) / total;
      const label = `${capitalised(word(random))}: ${Math.round((100 * count) / total)}%`;
      return { from, to: angle, label, color: SLICES[i] };
    });
    return { question: `${capitalised(many(4, () => word(random)).join(' '))}?`, answers };
  },
  ({ question, answers }) => [
    rect(0, 0, 800, 420, '#0f172a'),
    gradient(0, 0, 800, 420, ['#0f172a', '#3730a3'], { angle: TURN / 4 }),
    ...write(40, 56, question, 30, '#ffffff', bold()),
    ...answers.flatMap(({ from, to, label, color }, i) => [
      wedge(200, 240, 150, from, to, color),
      roundRect(420, 112 + 46 * i, 24, 24, 6, color),
      ...write(458, 132 + 46 * i, label, 22, '#e2e8f0'),
    ]),
  ],
);

// prettier-ignore
export const EVERYDAY: readonly Picture[] = [
  go, wordGame, hexagons, leaderboard, page, chart, hand,
  minesweeper, scrabble, tileMap, radar, poll,
];
