// Cutting a Pixels shape to a box. It stays one shape, for pieces that meet would show a seam.
import { intersection } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { imageOf, type Image } from '../../image/image';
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

const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, i) => from + i);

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

const stripsIn = ({ x, y, w, h, image }: Pixels, shared: Box): [across: Strip, down: Strip] => [
  touched(x, w, image.width, shared.x, shared.x + shared.w),
  touched(y, h, image.height, shared.y, shared.y + shared.h),
];

/** Exactly the same within a box that it overlaps, and no further outside than the box is long. */
export const cropNear = (shape: Pixels, box: Box): Pixels =>
  cropped(shape.image, ...stripsIn(shape, intersection(shape, box)));

/** Nearly the same within a box that it overlaps, and nothing outside. */
export function cropTo(shape: Pixels, box: Box): Pixels {
  const shared = intersection(shape, box);
  const [across, down] = stripsIn(shape, shared);
  return cropped(
    shape.image,
    squeezed(across, shared.x, shared.x + shared.w, box.w),
    squeezed(down, shared.y, shared.y + shared.h, box.h),
  );
}
