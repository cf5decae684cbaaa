import { Resvg } from '@resvg/resvg-js';
import { svg, type Scene, type SizeOptions, type Viewport } from 'sceneprint';
import { dejaVu, throughResvg } from './peers';

/** The obvious route: the whole scene as SVG, through resvg and its own PNG encoder. */
export const plainResvg = (
  scene: Scene,
  options: SizeOptions = {},
  viewport?: Viewport,
  face = 'DejaVuSansMono',
) => throughResvg(svg(options).render(scene, viewport), dejaVu(face));

/** The same SVG through resvg at several times the size, and averaged back. That is near the true areas. */
export function fineResvg(scene: Scene, options: SizeOptions = {}, viewport?: Viewport) {
  const markup = svg(options).render(scene, viewport);
  const [width, height] = /width="(\d+)" height="(\d+)"/.exec(markup)!.slice(1).map(Number);
  const zoom = width * height > 100_000 ? 2 : 4;
  const font = { loadSystemFonts: false, fontFiles: [dejaVu('DejaVuSansMono')] };
  const { pixels } = new Resvg(markup, { font, fitTo: { mode: 'zoom', value: zoom } }).render();
  const sums = new Uint16Array(4 * width * height);
  for (let y = 0, from = 0; y < height * zoom; y++) {
    for (let x = 0; x < width * zoom; x++) {
      const at = 4 * (Math.floor(y / zoom) * width + Math.floor(x / zoom));
      for (let channel = 0; channel < 4; channel++) sums[at + channel] += pixels[from++];
    }
  }
  // resvg's colours are premultiplied.
  const data = new Uint8ClampedArray(sums.length);
  sums.forEach((sum, i) => (data[i] = i % 4 === 3 ? sum / zoom ** 2 : (255 * sum) / sums[i | 3]));
  return { width, height, data };
}

/** How far apart two pictures are, in 255ths. Colours count by their alpha: an unseen one is no fault. */
export function distance(a: { data: ArrayLike<number> }, b: { data: ArrayLike<number> }) {
  if (a.data.length !== b.data.length) throw new Error('The pictures differ in size.');
  let [worst, sum] = [0, 0];
  for (let i = 0; i < a.data.length; i++) {
    const alpha = i | 3;
    const apart =
      i === alpha
        ? Math.abs(a.data[i] - b.data[i])
        : Math.abs(a.data[i] * a.data[alpha] - b.data[i] * b.data[alpha]) / 255;
    worst = Math.max(worst, apart);
    sum += apart;
  }
  return { worst, mean: sum / a.data.length };
}

export const sameBytes = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Buffer.from(a as Uint8Array).equals(Buffer.from(b as Uint8Array));
