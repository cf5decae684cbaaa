// What is on the benchmark's share card, for each runner to draw in its own way.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createCanvas } from '@napi-rs/canvas';

export const [WIDTH, HEIGHT, RADIUS] = [1200, 630, 12];
export const GROUND = '#2b2250';
/** From the top to the bottom. */
export const GRADIENT = ['#2b2250', '#b4436c'];
export const AVATAR = { x: 660, y: 250, side: 112 };

export const FAMILY = 'DejaVu Sans';
export const FONTS = [400, 700].map((weight) => {
  const face = weight === 700 ? 'DejaVuSans-Bold' : 'DejaVuSans';
  const file = createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${face}.ttf`);
  return { weight: weight as 400 | 700, file, data: readFileSync(file) };
});
/** The font's ascent and line height in ems, for the peers that place a line by its top. */
export const [ASCENT, LINE] = [1901 / 2048, 2384 / 2048];

export interface Tile {
  readonly x: number;
  readonly y: number;
  readonly side: number;
  readonly color: string;
}

/** A line centred on `x`, with its baseline at `y`. */
export interface Label {
  readonly x: number;
  readonly y: number;
  readonly text: string;
  readonly size: number;
  readonly weight: 400 | 700;
  readonly color: string;
}

export interface Card {
  readonly tiles: readonly Tile[];
  readonly labels: readonly Label[];
}

const COLORS = [
  '#eee4da',
  '#ede0c8',
  '#f2b179',
  '#f59563',
  '#f67c5f',
  '#f65e3b',
  '#edcf72',
  '#edcc61',
  '#edc850',
  '#edc53f',
  '#edc22e',
];
const SYLLABLES = 'ka mi ro sa té lu no vi an el zo ya bri ük sh fi'.split(' ');

/** A card of 16 tiles and 19 texts. Each seed has a board, a score and a name of its own. */
export function cardFor(seed: number): Card {
  const hash = (n: number) =>
    Math.imul(Math.imul(seed + 1, 0x9e3779b1) ^ (n * 0x85ebca6b), 0xc2b2ae35) >>> 8;
  const word = (n: number) =>
    [0, 1, 2]
      .map((i) => SYLLABLES[(hash(n + i) >> 12) % 16])
      .join('')
      .replace(/^./, (it) => it.toUpperCase());
  const powers = Array.from({ length: 16 }, (_, i) => hash(i) % 11);
  const tiles = powers.map((power, i) => ({
    x: 51 + (i % 4) * 135,
    y: 51 + (i >> 2) * 135,
    side: 123,
    color: COLORS[power],
  }));
  const numbers = tiles.map(({ x, y }, i): Label => {
    const text = String(2 << powers[i]);
    const size = [56, 56, 48, 38][text.length - 1];
    const color = powers[i] < 2 ? '#776e65' : '#ffffff';
    return { x: x + 61, y: y + 61 + Math.round(0.36 * size), text, size, weight: 700, color };
  });
  const white = { color: '#ffffff', weight: 400 } as const;
  const words: Label[] = [
    { ...white, x: 900, y: 180, text: '2048', size: 120, weight: 700 },
    { ...white, x: 970, y: 318, text: `${word(20)} ${word(30)}${seed % 1000}`, size: 32 },
    { ...white, x: 900, y: 480, text: `scored ${hash(40) % 90_000} points`, size: 40 },
  ];
  return { tiles, labels: [...numbers, ...words] };
}

/** A shaded portrait as a PNG file, of the size at which it is drawn. */
export function avatarFile(): Buffer {
  const ctx = createCanvas(AVATAR.side, AVATAR.side).getContext('2d');
  const sky = ctx.createLinearGradient(0, 0, AVATAR.side, AVATAR.side);
  sky.addColorStop(0, '#4cc9f0');
  sky.addColorStop(1, '#4361ee');
  ctx.fillStyle = sky;
  ctx.fillRect(0, 0, AVATAR.side, AVATAR.side);
  ctx.fillStyle = '#ffe0bd';
  ctx.arc(56, 44, 22, 0, 7);
  ctx.arc(56, 112, 40, 0, 7);
  ctx.fill();
  return ctx.canvas.encodeSync('png');
}
