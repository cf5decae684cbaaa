// Images that remember how they were made. Making one touches no pixel.
import { BoundedCache } from '../check/cache';
import { checkCost } from '../check/limits';
import { coverageOf } from '../geometry/coverage';
import { IDENTITY, multiply, type Matrix } from '../geometry/matrix';
import type { Box, Point } from '../geometry/plane';
import { colorsOf, computed, stored, type Bytes, type Content } from './content';
import type { Format, Recipe } from './content';
import { digest } from './digest';
import { oriented } from './orient';
import { resampled } from './resample';
import { tilted } from './tilt';

/** Past this many recipes on top of each other, the source's pixels are worked out and kept. */
const MAX_DEPTH = 16;
/** The most pixels of a copy that is made to be scaled again. */
export const MAX_COPY = 16_000_000;
const MAX_COPY_SIDE = 8192;
/** How much finer than the output a source is before it is turned, which keeps it sharp. */
const OVERSAMPLING = 1.5;

const wholeOf = ({ width, height }: Format): Box => ({ x: 0, y: 0, w: width, h: height });
const bytesOf = (colors: Int32Array): Bytes => new Uint8ClampedArray(colors.buffer);

/** A Content as one that is not faded, and its opacity. */
export const unfaded = (content: Content): [source: Content, opacity: number] =>
  content.recipe?.kind === 'faded'
    ? [content.recipe.sources[0], content.recipe.opacity]
    : [content, 1];

/** A Content that is not faded as one that is not turned either, and how that lies within it. */
const unturned = (content: Content): [source: Content, matrix: Matrix] =>
  content.recipe?.kind === 'turned'
    ? [content.recipe.sources[0], content.recipe.matrix]
    : [content, IDENTITY];

/** A Content in a box, taken apart into what any canvas or SVG viewer can do by itself. */
export interface Pose {
  readonly source: Content;
  /** Lays the source's unit square in the output, where its sides are `w` and `h` long. */
  readonly matrix: Matrix;
  readonly w: number;
  readonly h: number;
  readonly opacity: number;
}

export function poseOf(content: Content, box: Box): Pose {
  const [whole, opacity] = unfaded(content);
  const [source, turn] = unturned(whole);
  const matrix = multiply([box.w, 0, 0, box.h, box.x, box.y], turn);
  const [w, h] = [Math.hypot(matrix[0], matrix[1]), Math.hypot(matrix[2], matrix[3])];
  return { source, matrix, w, h, opacity };
}

/** Whether scaling its `data` is as good as following its recipe. */
export const isBitmap = ({ recipe }: Content): boolean =>
  !recipe || (recipe.kind === 'turned' && recipe.lossless);

/** Multiplies the alpha of a packed colour. What is left transparent keeps no colour. */
function fainter(color: number, share: number): number {
  const alpha = ((color >>> 24) * share + 0.5) | 0;
  return alpha === 0 ? 0 : (color & 0xffffff) | (alpha << 24);
}

const copies = /* @__PURE__ */ new BoundedCache<Content>(16 << 20, (it) => it.data.length);

/**
 * A Content as a bitmap that is fit to be scaled to `w` by `h` pixels: no larger than that, and no
 * larger than its detail.
 */
export function bitmapFor(content: Content, w: number, h: number): Content {
  const { recipe, key } = content;
  const finest = recipe?.kind === 'painted' ? recipe.finest : recipe ? undefined : content;
  const [across, down] = [Math.min(w, finest?.width ?? w), Math.min(h, finest?.height ?? h)];
  const room = recipe ? Math.min(1, Math.sqrt(MAX_COPY / across / down)) : 1;
  // The margin overlooks the noise of arithmetic.
  const whole = (length: number): number =>
    Math.max(1, Math.min(recipe ? MAX_COPY_SIDE : Infinity, Math.ceil(length * room - 0.05)));
  const size = { width: whole(across), height: whole(down), sampling: content.sampling };
  if (!recipe && size.width === content.width && size.height === content.height) return content;
  const name = `${key} at ${size.width} ${size.height}`;
  return copies.get(name, () =>
    stored(size, bytesOf(render(content, wholeOf(size), wholeOf(size))), name),
  );
}

/**
 * The packed colours of the whole pixels of `window`, when a Content fills `box`. A bitmap's
 * outermost pixels carry on past the box: it is for the caller to cut them off.
 */
export function render(content: Content, box: Box, window: Box): Int32Array {
  const { recipe } = content;
  if (!recipe || isBitmap(content)) return resampled(content, box, window);
  switch (recipe.kind) {
    case 'faded':
      return render(recipe.sources[0], box, window).map((it) => fainter(it, recipe.opacity));
    case 'clipped': {
      checkOutlines([recipe.outline], window.h);
      const colors = render(recipe.sources[0], placedIn(box, recipe.place), window);
      const shares = coverageOf(outlineIn(box, window, recipe.outline), window.w, window.h);
      for (let i = 0; i < colors.length; i++) {
        if (shares[i] < 0.999) colors[i] = fainter(colors[i], shares[i]);
      }
      return colors;
    }
    case 'painted':
      return recipe.paint(box, window);
    case 'turned': {
      const { source, matrix, w, h } = poseOf(content, box);
      return tilted(bitmapFor(source, w * OVERSAMPLING, h * OVERSAMPLING), matrix, window);
    }
  }
}

/** The Content of a recipe. `format` is that of its `data`, for whoever reads it. */
function madeBy(recipe: Recipe, format: Format, make?: () => Bytes): Content {
  const { step, sources } = recipe;
  const from = sources.map((it) => it.key).join();
  const key = `${step} ${format.width} ${format.height} (${from.length > 200 ? digest(from) : from})`;
  const whole = wholeOf(format);
  const content: Content = computed(
    key,
    format,
    make ?? (() => bytesOf(render(content, whole, whole))),
    recipe,
  );
  return content.depth > MAX_DEPTH ? stored(format, content.data) : content;
}

/** The Content of a recipe that draws its own edges, which are smooth at any size. */
export const drawnBy = (recipe: Recipe, { width, height }: Format): Content =>
  madeBy(recipe, { width, height, sampling: 'smooth' });

export function faded(content: Content, by: number): Content {
  const [source, before] = unfaded(content);
  const opacity = before * by;
  if (opacity === 1) return source;
  return madeBy(
    { kind: 'faded', step: `fade ${opacity}`, sources: [source], opacity },
    source,
    () => bytesOf(colorsOf(source.data).map((color) => fainter(color, opacity))),
  );
}

/** The quarter turns that a matrix makes of the unit square, if that is what it does. */
function quartersOf(matrix: Matrix): number | undefined {
  const [a, b, c, d] = matrix;
  if (!matrix.every(Number.isInteger) || a !== d || b !== -c) return undefined;
  return a === 1 ? 0 : b === 1 ? 1 : a === -1 ? 2 : 3;
}

/** The source of a Pose, laid by `matrix` within the unit square of a result whose `data` has `size`. */
export function turned(source: Content, matrix: Matrix, size: Format): Content {
  const turns = quartersOf(matrix);
  if (turns === 0) return source;
  const lossless = turns !== undefined && !source.recipe;
  const step = `turn ${digest(matrix)}`;
  const recipe = { kind: 'turned', step, sources: [source], matrix, lossless } as const;
  if (!lossless) return drawnBy(recipe, size);
  const { width, height, sampling } = source;
  const format = turns === 2 ? source : { width: height, height: width, sampling };
  const make = (): Bytes =>
    oriented(source, wholeOf(source), { flipX: false, flipY: false, turns }).data;
  return madeBy(recipe, format, make);
}

/** Where a box of the unit square lies when that square fills `box`. */
export const placedIn = (box: Box, { x, y, w, h }: Box): Box => ({
  x: box.x + x * box.w,
  y: box.y + y * box.h,
  w: w * box.w,
  h: h * box.h,
});

/** An outline of the unit square in the pixels of `window`, when that square fills `box`. */
export const outlineIn = (box: Box, window: Box, outline: readonly Point[]): Point[] =>
  outline.map(({ x, y }) => ({ x: box.x + x * box.w - window.x, y: box.y + y * box.h - window.y }));

/** Refuses outlines of the unit square whose edges would take too long to follow through `rows` rows. */
export function checkOutlines(outlines: readonly (readonly Point[])[], rows: number): void {
  let crossed = 0;
  for (const points of outlines) {
    points.forEach(({ y }, i) => (crossed += Math.abs(y - (points.at(i - 1) as Point).y)));
  }
  checkCost(8 * crossed * rows);
}

/**
 * The part of a Content within an outline. The outline, and the `place` of the whole Content, are
 * measured in the unit square of the result.
 */
export function clipped(
  content: Content,
  place: Box,
  outline: readonly Point[],
  size: Format,
): Content {
  const [source, opacity] = unfaded(content);
  const numbers = [place.x, place.y, place.w, place.h];
  for (const { x, y } of outline) numbers.push(x, y);
  const step = `clip ${digest(numbers)}`;
  return faded(
    drawnBy({ kind: 'clipped', step, sources: [source], place, outline }, size),
    opacity,
  );
}
