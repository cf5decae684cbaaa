import { boolean, checked, fail, integer, object, positive, within } from '../check/expect';
import { optionsOf } from '../check/options';
import type { Box } from '../geometry/plane';
import { imageFields, readImage } from './check';
import { isUnchanging, unchanging, type Image } from './image';
import { isCurrent, oriented, type Orientation } from './orient';

/** How {@link crop} lays down the part that it takes. It flips first, and then turns. */
export interface CropOptions {
  /** Swaps left and right. */
  readonly flipX?: boolean | undefined;
  /** Swaps top and bottom. */
  readonly flipY?: boolean | undefined;
  /** Quarter turns clockwise. A negative number turns the other way. */
  readonly turns?: number | undefined;
}

interface Crop {
  readonly w: number;
  readonly h: number;
  readonly part: Image;
}

/**
 * The crops that were taken from one sheet. A `view` asks for the same tiles again and again, and
 * must get the same bytes back for their scaled copies to be found.
 */
interface Sheet {
  readonly width: number;
  readonly unchanging: boolean;
  /** By the box's first pixel and the orientation. */
  readonly crops: Map<number, Crop[]>;
  bytes: number;
}

const sheets = new WeakMap<Image['data'], Sheet>();

/** Room for every tile of a sheet in every orientation, unless the sheet is very large. */
const maxBytes = ({ data }: Image): number => Math.min(65_536 + 16 * data.length, 16 << 20);
const ENTRY_BYTES = 400;
/** Boxes of different sizes that are remembered for one corner. */
const MAX_SIZES = 16;

function sheetOf(image: Image): Sheet {
  const known = sheets.get(image.data);
  if (known?.width === image.width) return known;
  const sheet = {
    width: image.width,
    unchanging: isUnchanging(image),
    crops: new Map<number, Crop[]>(),
    bytes: 0,
  };
  sheets.set(image.data, sheet);
  return sheet;
}

/** As `crop`, for arguments that have been checked. */
function cropped(image: Image, box: Box, orientation: Orientation): Image {
  const { x, y, w, h } = box;
  const { flipX, flipY, turns } = orientation;
  const sheet = sheetOf(image);
  const key = (y * image.width + x) * 16 + (flipX ? 8 : 0) + (flipY ? 4 : 0) + turns;
  const crops = sheet.crops.get(key) ?? [];
  const known = crops.find((it) => it.w === w && it.h === h && it.part.sampling === image.sampling);
  if (known && (sheet.unchanging || isCurrent(known.part, image, box, orientation))) {
    return known.part;
  }

  const part = Object.freeze(unchanging(oriented(image, box, orientation)));
  if (sheet.bytes > maxBytes(image)) {
    sheet.crops.clear();
    sheet.bytes = 0;
  } else {
    const others = crops.filter((it) => it !== known).slice(0, MAX_SIZES - 1);
    sheet.crops.set(key, [{ w, h, part }, ...others]);
    sheet.bytes += ENTRY_BYTES + part.data.length;
  }
  return part;
}

/** The largest box in the middle of an image whose width is `aspect` times its height. */
function middleOf({ width, height }: Image, aspect: number): Box {
  const w = Math.min(width, Math.round(height * aspect) || 1);
  const h = Math.min(height, Math.round(width / aspect) || 1);
  return { x: (width - w) >> 1, y: (height - h) >> 1, w, h };
}

function boxWithin(image: Image, value: unknown): Box {
  const { width, height } = image;
  const given = object(value, 'box');
  if (given.x === undefined && given.aspect !== undefined) {
    return middleOf(image, positive(given.aspect, 'box.aspect'));
  }
  const x = integer(given.x, 'box.x', 0);
  const y = integer(given.y, 'box.y', 0);
  const w = integer(given.w, 'box.w', 0);
  const h = integer(given.h, 'box.h', 0);
  if (x + w > width || y + h > height) {
    fail('box', `${w}×${h} at ${x}, ${y} reaches outside the image, which is ${width}×${height}`);
  }
  return { x, y, w, h };
}

function orientationOf(options: unknown): Orientation {
  const {
    flipX = false,
    flipY = false,
    turns = 0,
  } = optionsOf(options, ['flipX', 'flipY', 'turns']);
  return {
    flipX: boolean(flipX, 'flipX'),
    flipY: boolean(flipY, 'flipY'),
    turns: ((integer(turns, 'turns') % 4) + 4) % 4,
  };
}

/**
 * A part of an image, such as one tile of a sheet, with the same `sampling`. The box is in the
 * image's whole pixels. `{ aspect }` in its place takes the largest part in the middle with that
 * ratio of width to height. Asking again for the same part is cheap, so a `view` may call this for
 * every tile. The result must not be changed.
 *
 * @example
 * ```ts
 * pixels(x, y, 16, 16, crop(sheet, { x: 32, y: 0, w: 16, h: 16 }, { flipX: true }));
 * pixels(x, y, 96, 96, crop(photo, { aspect: 1 }));
 * ```
 */
export const crop = (
  image: Image,
  box: Box | { readonly aspect: number },
  options: CropOptions = {},
): Image =>
  checked('INVALID_OPTION', () => {
    const fields = imageFields(image);
    const sheet = within('image', () => readImage(fields));
    return cropped(sheet, boxWithin(sheet, box), orientationOf(options));
  });
