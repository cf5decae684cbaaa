// Copying a box of an image, flipped and rotated.
import { packedAt } from '../color/packed';
import type { Box } from '../geometry/plane';
import { imageOf, type Image } from './image';

/** One of the eight ways to lay a box down: flipped first, and then rotated. */
export interface Orientation {
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** Quarter turns clockwise, from 0 to 3. */
  readonly turns: number;
}

/** The order in which to read an image's pixels, by their numbers, to get those of the copy. */
interface Walk {
  readonly width: number;
  readonly height: number;
  readonly start: number;
  /** The steps in the image for one pixel to the right in the copy, and for one down. */
  readonly right: number;
  readonly down: number;
}

function walkOf(image: Image, { x, y, w, h }: Box, { flipX, flipY, turns }: Orientation): Walk {
  let walk: Walk = {
    width: w,
    height: h,
    start: (flipY ? y + h - 1 : y) * image.width + (flipX ? x + w - 1 : x),
    right: flipX ? -1 : 1,
    down: flipY ? -image.width : image.width,
  };
  for (let turn = 0; turn < turns; turn++) {
    // A quarter turn brings the bottom left corner to the top left.
    const { width, height, start, right, down } = walk;
    walk = {
      width: height,
      height: width,
      start: start + (height - 1) * down,
      right: -down,
      down: right,
    };
  }
  return walk;
}

/** A copy of the whole pixels of `box`, which must lie within the checked `image`. */
export function oriented(
  image: Image,
  box: Box,
  orientation: Orientation,
): Image & { readonly data: Uint8ClampedArray<ArrayBuffer> } {
  const { width, height, start, right, down } = walkOf(image, box, orientation);
  const { data } = image;
  const colors = new Int32Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) colors[at++] = packedAt(data, start + y * down + x * right);
  }
  return imageOf(width, height, new Uint8ClampedArray(colors.buffer), image.sampling);
}

/** Whether `copy`, which `oriented` made from the same arguments, still matches the image. */
export function isCurrent(copy: Image, image: Image, box: Box, orientation: Orientation): boolean {
  const { width, height, start, right, down } = walkOf(image, box, orientation);
  if (copy.sampling !== image.sampling) return false;
  const [copied, data] = [copy.data, image.data];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (packedAt(copied, at++) !== packedAt(data, start + y * down + x * right)) return false;
    }
  }
  return true;
}
