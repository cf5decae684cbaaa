// Runs in the page: how much of the background shows through a tiling, as Chromium draws it.
import { canvas, rect, svg, type Scene } from 'sceneprint';
import { BOX_TILINGS, POLYGON_TILINGS, shuffled, SIDE } from '../support/tilings';

async function drawn(scene: Scene, how: string, width: number) {
  const ctx = new OffscreenCanvas(width, width).getContext('2d')!;
  if (how === 'canvas') canvas(ctx, { width }).render(scene);
  else {
    const image = new Image();
    const file = new Blob([svg({ width }).render(scene)], { type: 'image/svg+xml' });
    image.src = URL.createObjectURL(file);
    await image.decode();
    ctx.drawImage(image, 0, 0);
  }
  return ctx.getImageData(0, 0, width, width).data;
}

async function worstSeam(name: string, how: string, seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const shapes = { ...BOX_TILINGS, ...POLYGON_TILINGS }[name](random, () => '#ffffff');
  const scene = [
    rect(0, 0, SIDE, SIDE, 'black'),
    ...(seed % 2 ? shuffled(shapes, random) : shapes),
  ];
  const width = 50 + Math.floor(random() * (shapes.length > 1000 ? 15 : 250));
  return 255 - (await drawn(scene, how, width)).reduce((a, b) => Math.min(a, b));
}

const channel = (data: Uint8ClampedArray, c: number) => [
  ...new Set(data.filter((_, i) => i % 4 === c)),
];
const halves = (color: string) => [rect(0, 0, 10.5, 20, color), rect(10.5, 0, 9.5, 20, color)];

const fogReds = async (how: string) =>
  channel(await drawn([rect(0, 0, 20, 20, 'white'), ...halves('#000c')], how, 20), 0);

function alphasAtHalf() {
  const ctx = new OffscreenCanvas(20, 20).getContext('2d')!;
  ctx.globalAlpha = 0.5;
  canvas(ctx).render(halves('red'), { width: 20, height: 20 });
  return channel(ctx.getImageData(0, 0, 20, 20).data, 3);
}

Object.assign(window, { worstSeam, fogReds, alphasAtHalf });
