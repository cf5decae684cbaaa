// Pictures made of sprites. The peers get their sprites already scaled, and pay for no checks. We get
// the 160 px pieces and the whole tile sheet, and our time includes building the scene.
import { createCanvas, loadImage as loadOnCanvas } from '@napi-rs/canvas';
import { Resvg } from '@resvg/resvg-js';
import { Chess } from 'chess.js';
import { pixels, rect, type Box, type Image, type Rect, type Viewport } from 'sceneprint';
import { crop, loadImage } from 'sceneprint/image';
import { png } from 'sceneprint/png';
import sharp from 'sharp';
import { pieces } from '../../examples/chess/pieces';
import { boxes, sheet } from '../../examples/tiles/sheet';
import { race, report, type Runner } from './race';
import { randomFrom } from './scenes';

/** One picture, in output pixels: flat boxes, and over them sprites by name. */
interface Job {
  readonly ground: readonly Rect[];
  readonly sprites: readonly (Box & { readonly name: string })[];
}

export interface Artwork {
  readonly title: string;
  readonly size: Viewport;
  /** The pixels on a side of every sprite, as it is drawn. */
  readonly side: number;
  readonly names: readonly string[];
  readonly imageOf: (name: string) => Image;
  readonly jobsFor: (round: number) => Job[];
}

const SQUARE = 50;
const square = (i: number): Box => ({
  x: (i % 8) * SQUARE,
  y: (i >> 3) * SQUARE,
  w: SQUARE,
  h: SQUARE,
});
const BOARD = [
  rect(0, 0, 8 * SQUARE, 8 * SQUARE, '#efe6d2'),
  ...Array.from({ length: 64 }, (_, i) => i)
    .filter((i) => (i + (i >> 3)) % 2 === 1)
    .map((i) => rect(square(i).x, square(i).y, SQUARE, SQUARE, '#7fa0a8')),
];

/** The positions of a game of random moves, from the tenth on. */
function positions(round: number): Job[] {
  const [game, random] = [new Chess(), randomFrom(round + 1)];
  return Array.from({ length: 50 }, () => {
    const moves = game.moves();
    if (moves.length > 0) game.move(moves[Math.floor(random() * moves.length)]);
    const sprites = game
      .board()
      .flat()
      .flatMap((it, i) => (it ? { ...square(i), name: it.color + it.type } : []));
    return { ground: BOARD, sprites };
  }).slice(10);
}

export function chess(): Artwork {
  const drawn = (name: string) =>
    loadImage(png({ width: 160 }).render(pieces[name], { width: 100, height: 100 }));
  const images = Object.fromEntries(Object.keys(pieces).map((name) => [name, drawn(name)]));
  return {
    title: 'Chess from 160 px sprites, 400 px',
    size: { width: 400, height: 400 },
    side: SQUARE,
    names: Object.keys(images),
    imageOf: (name) => images[name],
    jobsFor: positions,
  };
}

export function tileMap(): Artwork {
  const size = { width: 640, height: 480 };
  // Every tile of the example's sheet, over grass so that it is opaque.
  const onGrass = Object.values(boxes).flatMap((box) =>
    [boxes.grass, box].map((it) => pixels(box.x, box.y, 16, 16, crop(sheet, it))),
  );
  const opaque = loadImage(png().render(onGrass, sheet), { sampling: 'sharp' });
  const names = Object.keys(boxes);
  function map(seed: number): Job {
    const random = randomFrom(seed);
    const sprites = Array.from({ length: 40 * 30 }, (_, i) => {
      const name = names[Math.floor(random() * names.length)];
      return { x: (i % 40) * 16, y: Math.floor(i / 40) * 16, w: 16, h: 16, name };
    });
    return { ground: [], sprites };
  }
  return {
    title: '40×30 textured tiles of 16 px, 640 px',
    size,
    side: 16,
    names,
    imageOf: (name) => crop(opaque, boxes[name]),
    jobsFor: (round) => Array.from({ length: 10 }, (_, i) => map(round * 10 + i + 1)),
  };
}

export const sceneOf = ({ imageOf }: Artwork, { ground, sprites }: Job) => [
  ...ground,
  ...sprites.map(({ x, y, w, h, name }) => pixels(x, y, w, h, imageOf(name))),
];

async function peers({ size, side, names, imageOf }: Artwork): Promise<Runner<Job>[]> {
  const { width, height } = size;
  const files = names.map((name) =>
    Buffer.from(png().render([pixels(0, 0, side, side, imageOf(name))])),
  );
  const decoded = await Promise.all(files.map((file) => loadOnCanvas(file)));
  const scaled = new Map(names.map((name, i) => [name, decoded[i]]));
  const ctx = createCanvas(width, height).getContext('2d');
  function onCanvas({ ground, sprites }: Job) {
    ctx.clearRect(0, 0, width, height);
    for (const { x, y, w, h, color } of ground) {
      ctx.fillStyle = color;
      ctx.fillRect(x, y, w, h);
    }
    for (const { x, y, name } of sprites) ctx.drawImage(scaled.get(name)!, x, y);
    return ctx.canvas;
  }

  const definitions = names.map(
    (name, i) =>
      `<image id="${name}" width="${side}" height="${side}" href="data:image/png;base64,${files[i].toString('base64')}"/>`,
  );
  const markup = ({ ground, sprites }: Job) =>
    [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><defs>${definitions.join('')}</defs>`,
      ...ground.map(
        ({ x, y, w, h, color }) =>
          `<rect x="${x}" y="${y}" width="${w}" height="${h}" fill="${color}"/>`,
      ),
      ...sprites.map(({ x, y, name }) => `<use href="#${name}" x="${x}" y="${y}"/>`),
      '</svg>',
    ].join('');

  const raw = { width, height, channels: 4 } as const;
  return [
    { name: '@napi-rs/canvas', run: (job) => onCanvas(job).encodeSync('png') },
    {
      name: '@napi-rs/canvas with sharp',
      run: (job) => sharp(onCanvas(job).data(), { raw }).png().toBuffer(),
    },
    {
      name: 'resvg-js',
      run: (job) => new Resvg(markup(job), { font: { loadSystemFonts: false } }).render().asPng(),
    },
  ];
}

export async function artwork(): Promise<void> {
  sharp.concurrency(1);
  for (const art of [chess(), tileMap()]) {
    const ours = {
      name: 'sceneprint',
      run: (job: Job) => png().render(sceneOf(art, job), art.size),
    };
    report(art.title, await race([ours, ...(await peers(art))], art.jobsFor));
  }
}
