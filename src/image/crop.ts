import { BoundedCache } from '../check/cache';
import { boolean, checked, fail, integer, object, positive, within } from '../check/expect';
import { optionsOf } from '../check/options';
import type { Box } from '../geometry/plane';
import { imageFields, readImage } from './check';
import { Content, imageFrom, sameImage, sealedContent } from './content';
import type { Image } from './image';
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
  /** The box's first pixel and the orientation, as one number. */
  readonly corner: number;
  readonly w: number;
  readonly h: number;
  readonly content: Content;
  /** What was last handed out for it. */
  image: Image;
}

/** The memory for the crops of one sheet. */
const MAX_BYTES = 32 << 20;

/**
 * The crops of each sheet, by a hash of their box and orientation. A `view` asks for the same tiles
 * again and again, and must get the same Contents back for their scaled copies to be found.
 */
const sheets = new WeakMap<Content | Image['data'], BoundedCache<Crop>>();

const bytesOf = ({ w, h }: Crop): number => 600 + 4 * w * h;

function cropped(sheet: Image, box: Box, orientation: Orientation): Image {
  const { x, y, w, h } = box;
  const { flipX, flipY, turns } = orientation;
  const isFixed = sheet instanceof Content;
  const owner = isFixed ? sheet : sheet.data;
  let cache = sheets.get(owner);
  if (!cache) sheets.set(owner, (cache = new BoundedCache(MAX_BYTES, bytesOf)));

  const corner = (y * sheet.width + x) * 16 + (flipX ? 8 : 0) + (flipY ? 4 : 0) + turns;
  // The shift keeps the hash a small integer, which a Map finds soonest.
  const hash = corner ^ (Math.imul((w << 15) | h, 0x9e3779b1) >> 2);
  const known = cache.find(hash);
  const isSame = known?.corner === corner && known.w === w && known.h === h;
  // Of a sheet that may have been written to, only this part is compared.
  if (isSame && (isFixed || isCurrent(known.content, sheet, box, orientation))) {
    if (!sameImage(known.image, known.content)) known.image = imageFrom(known.content);
    return known.image;
  }

  const part = oriented(sheet, box, orientation);
  const content = new Content(part, part.data);
  return cache.set(hash, { corner, w, h, content, image: imageFrom(content) }).image;
}

/** The largest box in the middle of an image whose width is `aspect` times its height. */
function middleOf({ width, height }: Image, aspect: number): Box {
  const w = Math.min(width, Math.round(height * aspect) || 1);
  const h = Math.min(height, Math.round(width / aspect) || 1);
  return { x: (width - w) >> 1, y: (height - h) >> 1, w, h };
}

function checkedImage(value: unknown): Image {
  const fields = imageFields(value, 'crop image');
  return within('crop image', () => readImage(fields));
}

function boxWithin(image: Image, value: unknown): Box {
  const { width, height } = image;
  const given = object(value, 'crop box');
  if (given.x === undefined && given.aspect !== undefined) {
    return middleOf(image, positive(given.aspect, 'crop box.aspect'));
  }
  const x = integer(given.x, 'crop box.x', 0);
  const y = integer(given.y, 'crop box.y', 0);
  const w = integer(given.w, 'crop box.w', 0);
  const h = integer(given.h, 'crop box.h', 0);
  if (x + w > width || y + h > height) {
    fail(
      'crop box',
      `${w}×${h} at ${x}, ${y} reaches outside the image, which is ${width}×${height}`,
    );
  }
  return { x, y, w, h };
}

function orientationOf(options: unknown): Orientation {
  const {
    flipX = false,
    flipY = false,
    turns = 0,
  } = optionsOf(options, ['flipX', 'flipY', 'turns'], 'crop options');
  return {
    flipX: boolean(flipX, 'crop flipX'),
    flipY: boolean(flipY, 'crop flipY'),
    turns: ((integer(turns, 'crop turns') % 4) + 4) % 4,
  };
}

/**
 * A part of an image, such as one tile of a sheet, with the same `sampling`. The box is in the
 * image's whole pixels. `{ aspect }` in its place takes the largest part in the middle with that
 * ratio of width to height. Asking again for the same part is cheap, so a `view` may call this for
 * every tile.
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
  checked('INVALID_SCENE', () => {
    const orientation = checked('INVALID_OPTION', () => orientationOf(options));
    const sheet = sealedContent(image) ?? checkedImage(image);
    return cropped(sheet, boxWithin(sheet, box), orientation);
  });
