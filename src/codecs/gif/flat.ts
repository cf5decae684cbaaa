// Tells the flat-coloured things of a picture from the steps of its gradients. A step may be just as
// even inside, but it borders on a colour that is nearly its own.
import { channelDistance } from './distance';
import { flattened, type Picture } from './runs';

/** In pixels, each way. */
const SMALLEST_THING = 3;
/** Neighbours that differ by no more than this in any channel belong to a gradient. */
const GRADIENT_STEP = 4;
const FADES = -Infinity;

/** How many pixels after the one at `from` have its colour, or FADES if a gradient ends them. */
function reach(pixels: Int32Array, from: number, step: number, most: number): number {
  const color = pixels[from];
  for (let count = 0, at = from + step; count < most; count++, at += step) {
    if (pixels[at] === color) continue;
    const fades =
      flattened(pixels[at]) !== 0 && channelDistance(pixels[at], color) <= GRADIENT_STEP;
    return fades ? FADES : count;
  }
  return most;
}

/** Whether the pixel numbered `at` lies in a patch of one colour that has sharp edges. */
export function isInFlatThing({ pixels, width }: Picture, at: number): boolean {
  const y = (at / width) | 0;
  const x = at - y * width;
  const left = reach(pixels, at, -1, x);
  if (left === FADES || left + 1 + reach(pixels, at, 1, width - 1 - x) < SMALLEST_THING)
    return false;
  const rowsBelow = pixels.length / width - 1 - y;
  return reach(pixels, at, -width, y) + 1 + reach(pixels, at, width, rowsBelow) >= SMALLEST_THING;
}
