// The blurred silhouette of some shapes.
import { checkCost } from '../check/limits';
import type { Packed } from '../color/packed';
import { boxAround, cornersOf, grown, intersection, wholePixels } from '../geometry/boxes';
import { coverageOf } from '../geometry/coverage';
import type { Box, Point } from '../geometry/plane';
import type { Content, Format, Paint } from './content';
import { digest } from './digest';
import { checkOutlines, drawnBy, outlineIn, placedIn, render } from './recipes';
import { resampled } from './resample';

/** A thing that casts a shadow, measured in the unit square of the shadow's image. */
export type Caster =
  | { readonly outline: readonly Point[]; readonly alpha: number }
  | { readonly content: Content; readonly place: Box };

/** A Gaussian's standard deviation across and down. */
interface Sigma {
  readonly x: number;
  readonly y: number;
}

/** How far a blur reaches, in standard deviations. */
export const REACH = 3;
/** A blur of this many pixels can be enlarged without a trace, so none is worked out finer. */
const FINEST_SIGMA = 4;

const outlineOf = (caster: Caster): readonly Point[] =>
  'outline' in caster ? caster.outline : cornersOf(caster.place);

/** How much light each pixel of `window` stops, from 0 to 1, when the unit square fills `box`. */
export function silhouette(casters: readonly Caster[], box: Box, window: Box): Float32Array {
  const outlines = casters.map(outlineOf);
  const parts = outlines.map((it) =>
    intersection(wholePixels(placedIn(box, boxAround(it))), window),
  );
  checkOutlines(outlines, window.h);
  checkCost(8 * parts.reduce((area, { w, h }) => area + w * h, 0));

  const mask = new Float32Array(window.w * window.h);
  casters.forEach((caster, i) => {
    const part = parts[i];
    if (!(part.w > 0 && part.h > 0)) return;
    const shares = coverageOf(outlineIn(box, part, outlines[i]), part.w, part.h);
    const colors = 'content' in caster && render(caster.content, placedIn(box, caster.place), part);
    const flat = 'alpha' in caster ? caster.alpha : 0;
    for (let y = 0, from = 0; y < part.h; y++) {
      let at = (part.y - window.y + y) * window.w + part.x - window.x;
      for (let x = 0; x < part.w; x++, from++, at++) {
        const alpha = colors ? (colors[from] >>> 24) / 255 : flat;
        // The shares of opaque shapes add up, so that no light falls between two that touch.
        const added = alpha === 1 ? shares[from] : shares[from] * alpha * (1 - mask[at]);
        mask[at] = Math.min(1, mask[at] + added);
      }
    }
  });
  return mask;
}

/** The weights of a Gaussian blur, which add up to 1. */
function kernelOf(sigma: number): number[] {
  const radius = Math.ceil(REACH * sigma);
  const weights = Array.from({ length: 2 * radius + 1 }, (_, i) =>
    i === radius ? 1 : Math.exp(-0.5 * ((i - radius) / sigma) ** 2),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/**
 * Blurs each row, less the kernel's radius at both ends, and lays it down as a column. Doing that
 * twice blurs both ways.
 */
function blurredRows(mask: Float32Array, width: number, kernel: readonly number[]): Float32Array {
  const [rows, columns] = [mask.length / width, width - kernel.length + 1];
  const result = new Float32Array(rows * columns);
  for (let y = 0; y < rows; y++) {
    // Most of a silhouette is flat, and needs no sum. `flatTo` is where the current stretch ends.
    for (let x = 0, at = y * width, flatTo = at; x < columns; x++, at++) {
      if (flatTo <= at) for (flatTo = at + 1; mask[flatTo] === mask[at];) flatTo++;
      let sum = 0;
      if (flatTo >= at + kernel.length) sum = mask[at];
      else for (let i = 0; i < kernel.length; i++) sum += mask[at + i] * kernel[i];
      result[x * rows + y] = sum;
    }
  }
  return result;
}

/** The shadow of `casters`. `sigma` is in the unit square, and `size` is that of its `data`. */
export function shadowOf(
  casters: readonly Caster[],
  sigma: Sigma,
  color: Packed,
  size: Format,
): Content {
  const finest = {
    width: Math.ceil(FINEST_SIGMA / sigma.x),
    height: Math.ceil(FINEST_SIGMA / sigma.y),
  };

  const exactly: Paint = (box, window) => {
    const [across, down] = [kernelOf(sigma.x * box.w), kernelOf(sigma.y * box.h)];
    const [w, h] = [window.w + across.length - 1, window.h + down.length - 1];
    const around = { x: window.x - (across.length >> 1), y: window.y - (down.length >> 1), w, h };
    const mask = blurredRows(blurredRows(silhouette(casters, box, around), w, across), h, down);
    const colors = new Int32Array(mask.length);
    for (let i = 0; i < mask.length; i++) {
      colors[i] = (color & 0xffffff) | (((color >>> 24) * mask[i] + 0.5) << 24);
    }
    return colors;
  };

  const paint: Paint = (box, window) => {
    if (box.w <= finest.width && box.h <= finest.height) return exactly(box, window);
    const w = Math.min(Math.ceil(box.w), finest.width);
    const h = Math.min(Math.ceil(box.h), finest.height);
    // The coarse pixels, of `w` by `h` in all, that the window needs.
    const [stepX, stepY] = [box.w / w, box.h / h];
    const [x, y] = [(window.x - box.x) / stepX, (window.y - box.y) / stepY];
    const part = grown(wholePixels({ x, y, w: window.w / stepX, h: window.h / stepY }), 1);
    const data = new Uint8ClampedArray(exactly({ x: 0, y: 0, w, h }, part).buffer);
    const coarse = { width: part.w, height: part.h, data, sampling: 'smooth' } as const;
    return resampled(coarse, placedIn({ ...box, w: stepX, h: stepY }, part), window);
  };

  const numbers = [sigma.x, sigma.y, color];
  for (const caster of casters) {
    const outline = outlineOf(caster);
    numbers.push(outline.length, 'alpha' in caster ? caster.alpha : -1);
    for (const { x, y } of outline) numbers.push(x, y);
  }
  const sources = casters.flatMap((it) => ('content' in it ? [it.content] : []));
  return drawnBy(
    { kind: 'painted', step: `shadow ${digest(numbers)}`, sources, paint, finest },
    size,
  );
}
