// Cutting a Pixels shape to a box. It stays one shape, because pieces that meet would show a seam.
import { checked, limit } from '../../check/expect';
import { MAX_SIDE } from '../../check/limits';
import { contains, grown, intersection } from '../../geometry/boxes';
import { clamp, type Box } from '../../geometry/plane';
import { imageOf, type Image } from '../../image/image';
import { resized } from '../../image/resample';
import { range } from '../../image/taps';
import { pixels } from '../build/shapes';
import type { Pixels } from '../shapes';

/** One direction of a Pixels shape: where it lies, and which of an image's pixels it shows, in order. */
interface Strip {
  readonly at: number;
  readonly length: number;
  readonly sources: readonly number[];
}

/** How far `squeezed` may move the line between two pixels, as a share of the box's side. */
const TOLERANCE = 1 / 1024;

/** Of `count` pixels along a span, the whole ones that show between `from` and `to`. */
function touched(at: number, length: number, count: number, from: number, to: number): Strip {
  const step = length / count;
  const first = Math.max(0, Math.min(count - 1, Math.floor((from - at) / step)));
  const end = Math.max(first + 1, Math.min(count, Math.ceil((to - at) / step)));
  if (end === first + 1) return { at: from, length: to - from, sources: [first] };
  // Pixels larger than all that shows are made smaller, about the line between the two.
  const side = Math.min(step, to - from);
  const line = Math.max(from, Math.min(to, at + (first + 1) * step));
  return { at: line - side, length: (end - first) * side, sources: range(first, end) };
}

/** As `touched`, with the neighbours that they blend with, unless one pixel dwarfs all that shows. */
function blended(at: number, length: number, count: number, from: number, to: number): Strip {
  const step = length / count;
  if (step * TOLERANCE > to - from) return touched(at, length, count, from, to);
  const first = clamp(Math.floor((from - at) / step) - 1, 0, count - 1);
  const end = clamp(Math.ceil((to - at) / step) + 1, first + 1, count);
  return { at: at + first * step, length: (end - first) * step, sources: range(first, end) };
}

/** A strip that ends exactly at `from` and `to`. Its pixels are divided until both ends fall near a line. */
function squeezed({ at, length, sources }: Strip, from: number, to: number, side: number): Strip {
  const step = length / sources.length;
  const ends = [(from - at) / step, (to - at) / step];
  const strays = (end: number, parts: number): boolean =>
    Math.abs(Math.round(end * parts) / parts - end) * step > side * TOLERANCE;
  let parts = 1;
  while (parts * TOLERANCE < 1 && ends.some((end) => strays(end, parts))) parts++;
  const [first, end] = ends.map((it) => Math.round(it * parts));
  const shown = range(first, Math.max(first + 1, end));
  const last = sources.length - 1;
  return {
    at: from,
    length: to - from,
    sources: shown.map((part) => sources[Math.max(0, Math.min(last, Math.floor(part / parts)))]),
  };
}

function cropped({ width, data, sampling }: Image, across: Strip, down: Strip): Pixels {
  const part = new Uint8ClampedArray(across.sources.length * down.sources.length * 4);
  let at = 0;
  for (const y of down.sources) {
    for (const x of across.sources) {
      for (let byte = 0; byte < 4; byte++) part[at++] = data[(y * width + x) * 4 + byte];
    }
  }
  const image = imageOf(across.sources.length, down.sources.length, part, sampling);
  return pixels(across.at, down.at, across.length, down.length, image);
}

/** The part of a shape's image that lies in `shared`, in the image's own pixels. */
const partIn = ({ x, y, w, h, image }: Pixels, shared: Box): Box => ({
  x: ((shared.x - x) / w) * image.width,
  y: ((shared.y - y) / h) * image.height,
  w: Math.max(1e-6, (shared.w / w) * image.width),
  h: Math.max(1e-6, (shared.h / h) * image.height),
});

/** A cut that is not made yet, so that its size can be checked first. */
export interface PlannedCut {
  /** The pixels that it will copy. */
  readonly size: number;
  readonly make: () => Pixels;
}

const copying = ({ image }: Pixels, across: Strip, down: Strip): PlannedCut => ({
  size: across.sources.length * down.sources.length,
  make: () => cropped(image, across, down),
});

/** A smooth image has no lines between its pixels, so it is scaled anew, finely enough to look the same. */
function rescaling(shape: Pixels, shared: Box): PlannedCut {
  const { image } = shape;
  const part = partIn(shape, shared);
  const fine = (shown: number, count: number): number =>
    count === 1 ? 1 : Math.min(MAX_SIDE, Math.ceil(Math.max(shown, clamp(4 * shown, 64, 512))));
  const [width, height] = [fine(part.w, image.width), fine(part.h, image.height)];
  return {
    size: width * height,
    make: () => pixels(shared.x, shared.y, shared.w, shared.h, resized(image, width, height, part)),
  };
}

/** The same within a box that it overlaps, and not much further outside. */
function cutNear(shape: Pixels, box: Box): PlannedCut {
  const { x, y, w, h, image } = shape;
  const shared = intersection(shape, box);
  const stripOf = image.sampling === 'smooth' ? blended : touched;
  return copying(
    shape,
    stripOf(x, w, image.width, shared.x, shared.x + shared.w),
    stripOf(y, h, image.height, shared.y, shared.y + shared.h),
  );
}

/** Nearly the same within a box that it overlaps, and nothing outside. */
export function cutTo(shape: Pixels, box: Box): PlannedCut {
  const shared = intersection(shape, box);
  if (shape.image.sampling === 'smooth') return rescaling(shape, shared);
  const { x, y, w, h, image } = shape;
  const across = touched(x, w, image.width, shared.x, shared.x + shared.w);
  const down = touched(y, h, image.height, shared.y, shared.y + shared.h);
  return copying(
    shape,
    squeezed(across, shared.x, shared.x + shared.w, box.w),
    squeezed(down, shared.y, shared.y + shared.h, box.h),
  );
}

// What to do with a Pixels shape that reaches far outside the picture. Cutting it copies its image,
// and many shapes may share one large image, so the copies of one picture are counted.

/** In output pixels. Within this, 32-bit floats still place an image to an eighth of a pixel. */
const FURTHEST = 1 << 20;
/** In pixels of copies. Past the first, a shape is cut only if it must be. */
const WORTH_COPYING = 4_000_000;
const MAX_COPIED = 32_000_000;
/** What a copy takes beside its pixels. */
const OVERHEAD = 100;

/** Returns a function that makes such shapes safe to draw in `window`, at `scale`. */
export function farPixels(window: Box, scale: number): (shape: Pixels) => Pixels {
  const near = grown(window, 2 / scale);
  const drawable = grown(window, Math.min(FURTHEST / scale, 1e300));
  let copied = 0;
  return (shape) => {
    // An image with `sampling` stays whole if it can, so that its scaled copies are found again.
    const mayStay = contains(drawable, shape);
    if (mayStay && (shape.image.sampling || copied > WORTH_COPYING)) return shape;
    const cut = cutNear(shape, near);
    if (mayStay && cut.size > WORTH_COPYING) return shape;
    copied += cut.size + OVERHEAD;
    checked('LIMIT_EXCEEDED', () => limit(copied, 'scene', MAX_COPIED, 'pixels cut from images'));
    return cut.make();
  };
}
