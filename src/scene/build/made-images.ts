// A view calls the same builders for every picture. Handing back the same image for the same request
// saves making it again, and lets interpreters and animations see at once that nothing has changed.
import { limit } from '../../check/expect';
import { MAX_PIXELS } from '../../check/limits';
import { isUnchanging, unchanging, type Image } from '../../image/image';

const MAX_BYTES = 24 << 20;
/** About what an entry takes, besides its key and its pixels. */
const ENTRY_BYTES = 400;

/** Images by their recipes, with the one that was used longest ago first. */
const kept = new Map<string, Image>();
let keptBytes = 0;
/** A number for the bytes of each source, to name it in recipes without keeping it alive. */
const serials = new WeakMap<Image['data'], number>();
let lastSerial = 0;

const bytesOf = (recipe: string, { data }: Image): number =>
  ENTRY_BYTES + recipe.length + data.length;

/** The image that `make` gives. `recipe` must say all that it depends on. */
export function madeImage(recipe: string, make: () => Image): Image {
  const image = kept.get(recipe) ?? unchanging(make());
  if (bytesOf(recipe, image) > MAX_BYTES) return image;
  if (!kept.delete(recipe)) keptBytes += bytesOf(recipe, image);
  kept.set(recipe, image);
  if (keptBytes <= MAX_BYTES) return image;
  for (const [oldRecipe, old] of kept) {
    kept.delete(oldRecipe);
    keptBytes -= bytesOf(oldRecipe, old);
    if (keptBytes <= MAX_BYTES) break;
  }
  return image;
}

function nameOf({ width, height, data, sampling }: Image): string {
  if (!serials.has(data)) serials.set(data, ++lastSerial);
  return `${serials.get(data)} ${width} ${height} ${sampling}`;
}

/** Gives the image that `make` works out from `source`. `recipe` says what else it depends on. */
export type Derive = (source: Image, recipe: string, make: () => Image) => Image;

/**
 * Derives images for one call of a builder. Shapes that share a source share the result, also when
 * the source is a framebuffer, whose results cannot be kept for the next call.
 */
export function deriving(): Derive {
  const made = new Map<string, Image>();
  let pixels = 0;
  return (source, recipe, make) => {
    const key = `${nameOf(source)} ${recipe}`;
    let image = made.get(key);
    if (image) return image;
    limit(pixels, '', MAX_PIXELS, 'pixels of new images so far');
    image = isUnchanging(source) ? madeImage(key, make) : unchanging(make());
    made.set(key, image);
    pixels += image.width * image.height;
    return image;
  };
}
