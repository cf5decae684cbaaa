// A glyph's outline as SVG path data.
import { BoundedCache } from '../check/cache';
import type { Matrix } from '../geometry/matrix';
import { EM } from '../scene/nodes';
import type { GlyphRun } from './engine';

/** A filled part of a glyph. One without a colour takes that of the text. */
export interface Layer {
  /** Path data in whole numbers, `EM` to the em, with y pointing down. */
  readonly outline: string;
  readonly color?: string | undefined;
}

/** A font or the shipped emoji. */
export interface GlyphSource {
  /** Shapes text of one script and one direction. Lengths are in ems, and y points down. */
  shape(text: string, rightToLeft: boolean): GlyphRun;
  /** The layers of a glyph, from the bottom up. A space has none. */
  layersOf(id: number): readonly Layer[];
}

/** A command of path data, and the x and y of each of its points. Every contour is closed. */
export type PathCommand = readonly ['m' | 'l' | 'q' | 'c', ...number[]];

/** No real glyph reaches further from its origin. */
const FURTHEST = 64 * EM;

export const layerCache = (): BoundedCache<readonly Layer[]> =>
  new BoundedCache(8 << 20, (layers) =>
    layers.reduce((sum, it) => sum + 80 + it.outline.length, 0),
  );

/** From a font's own units, where y points up, to those of an outline. */
export const fromFontUnits = (em: number): Matrix => [EM / em, 0, 0, -EM / em, 0, 0];

/** One command, in its shortest form. `steps` lead from the end of the command before. */
function written(command: string, steps: readonly number[]): string {
  if (command === 'l' && steps[1] === 0) return `h${steps[0]}`;
  if (command === 'l' && steps[0] === 0) return `v${steps[1]}`;
  return command + steps.join(' ').replaceAll(' -', '-');
}

/** Transforms a path and writes it as relative path data. It is empty if nothing is enclosed. */
export function outlineOf(path: readonly PathCommand[], [a, b, c, d, e, f]: Matrix): string {
  const parts: string[] = [];
  let [x, y] = [0, 0];
  // Closing a contour takes the pen back to its start, from which the next move counts.
  let [startX, startY] = [0, 0];
  let isOpen = false;
  for (const [command, ...points] of path) {
    const steps: number[] = [];
    for (let i = 0; i < points.length; i += 2) {
      steps.push(Math.round(a * points[i] + c * points[i + 1] + e) - x);
      steps.push(Math.round(b * points[i] + d * points[i + 1] + f) - y);
    }
    if (!steps.every((it) => Math.abs(it) < FURTHEST)) throw new Error('A glyph is too large.');
    if (command === 'm') {
      if (isOpen) parts.push('z');
      isOpen = false;
    } else if (steps.some((it) => it !== 0)) {
      if (!isOpen) {
        parts.push(written('m', [x - startX, y - startY]));
        [startX, startY] = [x, y];
        isOpen = true;
      }
      parts.push(written(command, steps));
    }
    x += steps[steps.length - 2];
    y += steps[steps.length - 1];
  }
  if (isOpen) parts.push('z');
  return parts.join('');
}
