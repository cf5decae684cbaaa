// Runs in the page: how much of the ground shows through a tiling, as Chromium draws it.
import { canvas, rect, svg } from 'sceneprint';
import { BOX_TILINGS, POLYGON_TILINGS, shuffled, SIDE } from '../support/tilings';

async function worstSeam(name: string, how: string, seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const shapes = { ...BOX_TILINGS, ...POLYGON_TILINGS }[name](random, () => '#ffffff');
  const scene = [
    rect(0, 0, SIDE, SIDE, 'black'),
    ...(seed % 2 ? shuffled(shapes, random) : shapes),
  ];
  const width = 50 + Math.floor(random() * (shapes.length > 1000 ? 15 : 250));
  const ctx = new OffscreenCanvas(width, width).getContext('2d')!;
  if (how === 'canvas') canvas(ctx, { width }).render(scene);
  else {
    const image = new Image();
    const file = new Blob([svg({ width }).render(scene)], { type: 'image/svg+xml' });
    image.src = URL.createObjectURL(file);
    await image.decode();
    ctx.drawImage(image, 0, 0);
  }
  return 255 - ctx.getImageData(0, 0, width, width).data.reduce((a, b) => Math.min(a, b));
}

Object.assign(window, { worstSeam });
