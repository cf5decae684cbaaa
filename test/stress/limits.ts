// Tries each limit, and small inputs that ask for much work. Prints how each ended.
import * as s from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { parseGames } from 'sceneprint/battlesnake';
import { png, thumbnail } from 'sceneprint/png';

const dot = s.rect(0, 0, 1, 1, 'red');
const largest = s.rect(0, 0, 8000, 8000, 'white');
const wide = s.rect(0, 0, 16_384, 3906, 'white');
const longRow = s.rect(0, 0, 327_680, 20, 'red');
const hugeFile = () => ' '.repeat(128 * 1024 * 1024 + 1);
const many = (count: number, make: (i: number) => s.SceneNode) =>
  Array.from({ length: count }, (_, i) => make(i));
const rectsOnly = s.defineInterpreter({
  shapes: { Rect: () => 0, Text: () => 0 },
  combine: () => 0,
});
function* endless() {
  for (const scene = [dot]; ;) yield scene;
}

const TRIES: Record<string, () => unknown> = {
  'refuse a side': () => png().render([s.rect(0, 0, 16_385, 1, 'red')]),
  'refuse the pixels': () => png({ scale: 8001 }).render([dot]),
  'refuse the shapes': () => png().render(Array(1_000_001).fill(dot)),
  'refuse the characters': () => png().render([s.text(0, 9, 'x'.repeat(10_001), 'red', 9)]),
  'refuse a board': () => thumbnail({ ...s.newGame(1), width: 513 }),
  'refuse the frames': () => gif().render(endless()),
  'refuse a game file': () => parseGames(hugeFile()),
  'refuse a replay file': () => s.parseReplay(hugeFile()),
  'refuse full-size layers': () =>
    png().render([
      largest,
      ...many(3000, (i) => s.fade([largest, s.circle(i, 9, 9, 'red')], 0.5)[0]),
    ]),
  'refuse full-size shadows': () =>
    png().render([
      largest,
      ...many(3000, (i) => s.shadow(s.circle(4000, 4000, 4000 - i, 'red'))[0]),
    ]),
  'refuse full-size gradients': () =>
    png().render([
      largest,
      ...many(3000, (i) => s.gradient(0, 0, 8000, 8000, ['#f008', 'blue'], { angle: i })),
    ]),
  'refuse a row of shared Groups': () =>
    s.row(Array(100_000).fill(s.group(Array(100_000).fill(dot)))),
  'refuse a sheet of shared scenes': () => s.tile(Array(100_000).fill(Array(100_000).fill(dot))),
  'refuse shared paths': () => {
    const curves = [1, 2, 3].map((i) => s.path(`M${i} 0${'l1 1-1 0'.repeat(20_000)}`, 'red'));
    s.svg().render(many(300_000, (i) => curves[i % 3]));
  },
  'draw the widest blur': () =>
    png().render([s.rect(0, 0, 400, 400, 'white'), ...s.blur(largest, 1e15)]),
  'draw the deepest tree': () => {
    let tree: s.Scene = [dot];
    for (let i = 0; i < 256; i++) tree = s.fade([s.circle(i, i, 99, 'blue'), ...tree], 0.99);
    png().render([s.rect(0, 0, 400, 400, 'white'), ...tree]);
  },
  'refuse huge text': () => png().render([largest, s.text(0, 99, 'W', 'red', 1e9)]),
  'draw full-size Rects': () =>
    png().render([largest, ...many(3000, () => ({ ...largest, color: '#f008' }))]),
  'draw full-size circles': () =>
    png().render([largest, ...many(3000, (i) => s.circle(0, 0, 1e5 + i, '#f008'))]),
  'refuse full-size glyphs': () =>
    png().render([largest, ...many(3000, (i) => s.text(0, 7000, '█', '#f008', 9000 + i))]),
  'refuse shapes in characters': () =>
    s.ascii({ cell: 4 }).render([largest, ...many(3000, () => ({ ...largest, color: '#f008' }))]),
  'refuse lowered circles': () =>
    rectsOnly.render([largest, ...many(3000, (i) => s.circle(4000, 4000, 4000 + i, '#f008'))]),
  'refuse a polygon of long crossing edges': () => {
    const at = (i: number) => ({ x: (i * 77) % 200, y: (i % 2) * 4000 });
    png().render([
      s.polygon(
        Array.from({ length: 500_000 }, (_, i) => at(i)),
        'red',
      ),
    ]);
  },
  'draw a polygon of short crossing edges': () => {
    const points = Array.from({ length: 100_000 }, (_, i) => ({ x: (i * 77) % 200, y: i % 2 }));
    png().render([s.polygon([...points, { x: 0, y: 4000 }], 'red')]);
  },
  'refuse shared points': () => {
    const points = Array.from({ length: 10_000 }, (_, i) => ({ x: i % 9, y: i % 7 }));
    s.svg().render(Array(1_000_000).fill(s.polygon(points, 'red')));
  },
  'refuse shared text': () =>
    s.svg().render(Array(54_000).fill(s.text(0, 9, '&'.repeat(10_000), 'red', 9))),
  'draw an image that many shapes share': () => {
    const image = { width: 1000, height: 1000, data: new Uint8Array(4_000_000) };
    s.svg().render(many(100, () => s.pixels(0, 0, 9, 9, image)));
  },
  'refuse thin shapes in characters': () =>
    s.ascii().render([longRow, ...Array(999_999).fill(s.rect(0, 9.9999, 327_680, 0.001, '#00f8'))]),
  'refuse captions': () =>
    s.ascii().render([longRow, ...Array(33_000).fill(s.text(0, 9, 'a', 'red', 9))]),
  'draw 1,500 words in other fonts': () => {
    const words = Array.from({ length: 1500 }, (_, i) => String.fromCodePoint(0x4e00 + i));
    png({ fonts: ['node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf'] }).render([
      s.rect(0, 0, 100, 30, 'white'),
      s.text(0, 20, words.join(' '), 'red', 9),
    ]);
  },
  'draw a smooth outline of many points': () => {
    const at = (angle: number) => ({
      x: 200 + 190 * Math.cos(angle),
      y: 200 + 190 * Math.sin(angle),
    });
    png().render([
      s.polygon(
        Array.from({ length: 100_000 }, (_, i) => at(i / 15_915)),
        'red',
      ),
    ]);
  },
  'draw the largest picture': () => png().render([wide, s.text(9, 99, 'Hi', 'red', 50)]),
  'draw the longest huge text': () =>
    png().render([
      s.rect(0, 0, 400, 400, 'white'),
      s.text(0, 300, 'W'.repeat(10_000), 'red', 60_000),
    ]),
  'draw the longest shaped text': () =>
    png().render([
      s.rect(0, 0, 400, 400, 'white'),
      s.text(0, 300, 'سلام '.repeat(2000), 'red', 20),
    ]),
  'draw a huge circle': () =>
    png().render([s.rect(0, 0, 400, 400, 'white'), s.circle(0, 0, 1e300, 'red')]),
  'draw circles on the largest picture': () =>
    png().render([largest, ...many(3, (i) => s.circle(4000, 4000, 4000 - i, '#f008'))]),
  'draw the most shapes': () =>
    png().render(
      many(1_000_000, (i) => s.rect(i % 1000, Math.floor(i / 1000), 1, 1, i % 3 ? 'red' : 'blue')),
    ),
};

const ended = Object.entries(TRIES).map(([name, attempt]) => {
  const start = performance.now();
  let code = 'drawn';
  try {
    attempt();
  } catch (error) {
    code = error instanceof s.SceneprintError ? error.code : String(error);
  }
  return { name, code, ms: Math.round(performance.now() - start) };
});
console.log(JSON.stringify(ended));
