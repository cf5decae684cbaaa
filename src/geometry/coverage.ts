import { clamp } from './clamp';
import type { Point } from './plane';
import { checkPieces, mostSpans, spansOf } from './spans';

/** Lines that are measured across each row of pixels. Along a line the measure is exact. */
const LINES = 4;

/**
 * Calls `visit` for each stretch of pixels in a grid that an outline does not cover whole, by the
 * non-zero rule. Pixels are numbered row by row, and `share` runs from 0 to 1.
 */
export function eachUncovered(
  outline: readonly Point[],
  width: number,
  height: number,
  visit: (from: number, to: number, share: number) => void,
): void {
  checkPieces(mostSpans(outline, 1 / LINES, height * LINES));
  const spans = spansOf(outline, 1 / LINES, height * LINES);
  /** For each pixel of a row, how much more of it is covered than of the one before. */
  const steps = new Float64Array(width + 2);
  const step = (place: number, amount: number): void => {
    const x = clamp(place, 0, width) || 0;
    const pixel = Math.floor(x);
    steps[pixel] += amount * (1 - (x - pixel));
    steps[pixel + 1] += amount * (x - pixel);
  };
  for (let y = 0, next = 0; y < height; y++) {
    steps.fill(0);
    for (; next < spans.length && spans[next].row < (y + 1) * LINES; next++) {
      step(spans[next].from, 1 / LINES);
      step(spans[next].to, -1 / LINES);
    }
    for (let x = 0, share = 0; x < width;) {
      const from = x;
      share += steps[x++];
      while (x < width && steps[x] === 0) x++;
      if (share < 0.999) visit(y * width + from, y * width + x, Math.max(0, share));
    }
  }
}
