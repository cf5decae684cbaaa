import { svg, type Scene, type SizeOptions, type Viewport } from 'sceneprint';
import { dejaVu, throughResvg } from './peers';

/** The obvious route: the whole scene as SVG, through resvg and its own PNG encoder. */
export const plainResvg = (
  scene: Scene,
  options: SizeOptions = {},
  viewport?: Viewport,
  face = 'DejaVuSansMono',
) => throughResvg(svg(options).render(scene, viewport), dejaVu(face));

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
