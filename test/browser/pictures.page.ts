// Runs in the page. Pictures go back as base64, which crosses to Node far faster than arrays.
import * as sceneprint from 'sceneprint';
import { checkInterpreter, samples } from 'sceneprint/testing';

const { canvas, svg } = sceneprint;

const context = (width: number, height: number, offscreen = false) =>
  (offscreen
    ? new OffscreenCanvas(width, height)
    : Object.assign(document.createElement('canvas'), { width, height })
  ).getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;

const imageOf = (ctx: CanvasRenderingContext2D) =>
  ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height);

function read(ctx: CanvasRenderingContext2D) {
  const { width, height, data } = imageOf(ctx);
  return { width, height, data: btoa(Array.from(data, (it) => String.fromCharCode(it)).join('')) };
}

let fontRule = '';

async function loadFont(base64: string) {
  const source = `url(data:font/ttf;base64,${base64})`;
  document.fonts.add(await new FontFace('DejaVu Sans Mono', source).load());
  // An SVG image sees none of the page's fonts.
  fontRule = `<style>@font-face{font-family:'DejaVu Sans Mono';src:${source}}</style>`;
}

async function drawnMarkup(markup: string) {
  const file = markup.includes('<text') ? markup.replace('>', `>${fontRule}`) : markup;
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([file], { type: 'image/svg+xml' }));
  await image.decode();
  const ctx = context(image.naturalWidth, image.naturalHeight);
  ctx.drawImage(image, 0, 0);
  return ctx;
}

async function drawSample(name: string, how: string, size: { width: number; height: number }) {
  const { scene, viewport } = samples.find((it) => it.name === name)!;
  if (how === 'svg') return read(await drawnMarkup(svg(size).render(scene, viewport)));
  const ctx = context(size.width, size.height, how === 'offscreen');
  canvas(ctx, size).render(scene, viewport);
  return read(ctx);
}

export const kit = {
  ...sceneprint,
  checkInterpreter,
  context,
  drawnMarkup,
  drawSample,
  imageOf,
  loadFont,
};
Object.assign(window, { kit });

declare global {
  interface Window {
    kit: typeof kit;
  }
}
