// Users may write to any image's `data` at any time, while our caches need pixels that never change.
// So the library draws Contents, which nobody outside can reach. An image that we hand out has a
// getter for `data`: until that is read, the image still equals its Content, and costs no pixels.
// Any other image is compared with a snapshot each time that it is drawn.
import { BoundedCache } from '../check/cache';
import type { Packed } from '../color/packed';
import type { Matrix } from '../geometry/matrix';
import type { Box, Point } from '../geometry/plane';
import type { Image, Sampling } from './image';

export type Bytes = Uint8Array | Uint8ClampedArray;

/** All of an image but its pixels. */
export type Format = Omit<Image, 'data'>;

/** The packed colours of the whole pixels of `window`, when an image fills `box`. */
export type Paint = (box: Box, window: Box) => Int32Array;

/** How an image was made, so that it can be made again at any size. */
export type Recipe = {
  /** All that it depends on, beside its sources. */
  readonly step: string;
  readonly sources: readonly Content[];
} & (
  | { readonly kind: 'faded'; readonly opacity: number }
  | {
      readonly kind: 'turned';
      /** From the source's unit square to that of the result. */
      readonly matrix: Matrix;
      /** Whether `data` holds the source's very pixels, as after quarter turns. */
      readonly lossless: boolean;
    }
  | {
      readonly kind: 'clipped';
      /** Where the whole source lies, and the edge of what shows, in the result's unit square. */
      readonly place: Box;
      readonly outline: readonly Point[];
    }
  | {
      readonly kind: 'painted';
      readonly paint: Paint;
      /** The size in pixels past which it has no more detail. */
      readonly finest: Format;
    }
);

/** Pixels that never change. Two Contents with one `key` are the same picture. */
export class Content implements Image {
  readonly width: number;
  readonly height: number;
  readonly sampling: Sampling | undefined;
  /** A small number that stands for the key, though not uniquely. */
  readonly hash: number;
  /** How many recipes lie between it and stored pixels. */
  readonly depth: number;

  constructor(
    readonly key: string,
    { width, height, sampling }: Format,
    private readonly load: () => Bytes,
    readonly recipe?: Recipe,
  ) {
    this.width = width;
    this.height = height;
    this.sampling = sampling;
    let hash = 0;
    for (let i = 0; i < key.length; i++) hash = Math.imul(hash + key.charCodeAt(i), 0x9e3779b1);
    this.hash = hash;
    this.depth = recipe?.sources.reduce((most, it) => Math.max(most, it.depth + 1), 1) ?? 0;
  }

  /** Never to be written to. It may have to be worked out, so a loop reads it once. */
  get data(): Bytes {
    return this.load();
  }
}

let lastSerial = 0;

/** The Content of bytes that nobody else holds. */
export const stored = (format: Format, bytes: Bytes, key = `#${++lastSerial}`): Content =>
  new Content(key, format, () => bytes);

const computedBytes = /* @__PURE__ */ new BoundedCache<Bytes>(24 << 20, (it) => it.length);

/** A Content whose bytes are made when they are needed. `key` says all that they depend on. */
export const computed = (
  key: string,
  format: Format,
  make: () => Bytes,
  recipe?: Recipe,
): Content => new Content(key, format, () => computedBytes.get(key, make), recipe);

/** Bytes as packed colours, without a copy if they start at a multiple of four. */
export const colorsOf = (bytes: Bytes): Int32Array =>
  bytes.byteOffset % 4 === 0
    ? new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2)
    : new Int32Array(new Uint8Array(bytes).buffer);

export function sameBytes(a: Bytes, b: Bytes): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  const [p, q] = [colorsOf(a), colorsOf(b)];
  let i = 0;
  // Four at a time is twice as quick.
  for (; i < p.length - 3; i += 4) {
    if ((p[i] ^ q[i]) | (p[i + 1] ^ q[i + 1]) | (p[i + 2] ^ q[i + 2]) | (p[i + 3] ^ q[i + 3])) {
      return false;
    }
  }
  for (; i < p.length; i++) if (p[i] !== q[i]) return false;
  return true;
}

const sameFormat = (a: Format, b: Format): boolean =>
  a.width === b.width && a.height === b.height && a.sampling === b.sampling;

/** What some `data` held when it was last seen, and the Contents that show those bytes. */
interface Snapshot {
  readonly bytes: Bytes;
  readonly contents: Content[];
}

const snapshots = new WeakMap<Image['data'], Snapshot>();

/** What stands behind an image that we handed out, until its `data` is read or replaced. */
interface Seal {
  readonly content: Content;
  /** Whether only the image holds the Content, so that its bytes can be given away, not copied. */
  alone: boolean;
}

const seals = new WeakMap<Image, Seal>();

/** A plain image for users, which shows a Content. */
export function imageFrom(content: Content, alone = false): Image {
  const { width, height, sampling } = content;
  const seal = { content, alone };
  let data: Image['data'] | undefined;
  const image = {
    width,
    height,
    get data(): Image['data'] {
      if (!seals.delete(image)) return data as Image['data'];
      const bytes = content.data;
      if (seal.alone) return (data = bytes);
      data = new Uint8ClampedArray(bytes);
      snapshots.set(data, { bytes, contents: [content] });
      return data;
    },
    set data(value) {
      seals.delete(image);
      data = value;
    },
  };
  seals.set(image, seal);
  return sampling ? Object.assign(image, { sampling }) : image;
}

/** A plain image for users, from one that a loader has just made and will not touch again. */
export const sealed = (image: Image): Image => imageFrom(stored(image, image.data as Bytes), true);

/** Whether a value is one of our images, as we made it. Such a one needs no checking. */
export function isSealed(image: Image): boolean {
  const seal = seals.get(image);
  return seal ? sameFormat(image, seal.content) : image instanceof Content;
}

/** The Content of an image, if it is sealed. */
export function sealedContent(image: Image): Content | undefined {
  if (image instanceof Content) return image;
  const seal = seals.get(image);
  if (!seal || !sameFormat(image, seal.content)) return undefined;
  seal.alone = false;
  return seal.content;
}

/**
 * What a checked image shows now. `compared` collects the bytes that need not be compared again,
 * for a caller that reads many images at one moment.
 */
export function contentOf(image: Image, compared?: Set<Image['data']>): Content {
  const known = sealedContent(image);
  if (known) return known;
  const data = image.data as Bytes;
  let snapshot = snapshots.get(data);
  if (!snapshot || !(compared?.has(data) || sameBytes(snapshot.bytes, data))) {
    snapshots.set(data, (snapshot = { bytes: new Uint8ClampedArray(data), contents: [] }));
  }
  compared?.add(data);
  const { bytes, contents } = snapshot;
  const found = contents.find((it) => sameFormat(it, image));
  return found ?? contents[contents.push(stored(image, bytes)) - 1];
}

/** Whether two checked images hold the same values. Equal recipes are not worked out. */
export function sameImage(a: Image, b: Image): boolean {
  if (a === b) return true;
  if (!sameFormat(a, b)) return false;
  const [p, q] = [sealedContent(a), sealedContent(b)];
  if (p && p.key === q?.key) return true;
  if (!p?.recipe || !q?.recipe) return sameBytes((p ?? a).data as Bytes, (q ?? b).data as Bytes);
  const others = q.recipe.sources;
  return (
    p.recipe.step === q.recipe.step && p.recipe.sources.every((it, i) => sameImage(it, others[i]))
  );
}

function meanIfOpaque(colors: Int32Array): Packed | undefined {
  let [red, green, blue] = [0, 0, 0];
  for (let i = 0; i < colors.length; i++) {
    const color = colors[i];
    if (color >>> 24 !== 255) return undefined;
    red += color & 255;
    green += (color >> 8) & 255;
    blue += (color >> 16) & 255;
  }
  const mean = (sum: number): number => Math.round(sum / colors.length);
  return mean(red) | (mean(green) << 8) | (mean(blue) << 16) | (255 << 24);
}

const meanColors = new WeakMap<Bytes, Packed | undefined>();

/** The mean colour of a Content that has no recipe, if all its pixels are opaque. */
export function opaqueColorOf({ data }: Content): Packed | undefined {
  if (!meanColors.has(data)) meanColors.set(data, meanIfOpaque(colorsOf(data)));
  return meanColors.get(data);
}

/** Whether every pixel is sure to be opaque, at any size. */
export function isOpaque(content: Content): boolean {
  const { recipe } = content;
  if (recipe) return recipe.kind === 'turned' && recipe.lossless && isOpaque(recipe.sources[0]);
  return opaqueColorOf(content) !== undefined;
}
