// Users may write to any image's `data` at any time, while our caches need pixels that never change.
// So the library draws Contents, which nobody outside can reach. An image that we load has a
// getter for `data`: until that is read, the image still equals its Content, which saves comparing them.
// Any other image is compared with a snapshot each time that it is drawn.
import { BoundedCache } from '../check/cache';
import type { Packed } from '../color/packed';
import type { Image, Sampling } from './image';

export type Bytes = Uint8Array | Uint8ClampedArray;

/** All of an image but its pixels. */
export type Format = Omit<Image, 'data'>;

let lastId = 0;

/** Pixels that never change. */
export class Content implements Image {
  /** No other Content has it. */
  readonly id = ++lastId;
  readonly width: number;
  readonly height: number;
  readonly sampling: Sampling | undefined;
  private variants: BoundedCache<Content> | undefined;

  /** Nobody may write to `data` afterwards. */
  constructor(
    { width, height, sampling }: Format,
    readonly data: Bytes,
  ) {
    this.width = width;
    this.height = height;
    this.sampling = sampling;
  }

  /** A copy that `name` describes, such as a tinted one. The last few live as long as this does. */
  variant(name: string, make: () => Image): Content {
    const room = Math.min(16 << 20, (64 << 10) + 32 * this.data.length);
    this.variants ??= new BoundedCache(room, (it) => it.data.length);
    return this.variants.get(name, () => {
      const image = make();
      return new Content(image, image.data as Bytes);
    });
  }
}

export const bytesOfColors = (colors: Int32Array): Uint8ClampedArray =>
  new Uint8ClampedArray(colors.buffer, colors.byteOffset, colors.byteLength);

/** Bytes as packed colours, without a copy if they start at a multiple of four. */
export const colorsOf = (bytes: Bytes): Int32Array =>
  bytes.byteOffset % 4 === 0
    ? new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2)
    : new Int32Array(new Uint8Array(bytes).buffer);

function sameBytes(a: Bytes, b: Bytes): boolean {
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

/** A `view` makes its small sprites anew for each picture, so those are found by their bytes. */
const SMALL_BYTES = 16 << 10;
const smallSnapshots = /* @__PURE__ */ new BoundedCache<Snapshot>(
  1 << 20,
  (it) => 4 * it.bytes.length,
);

function takeSnapshot(data: Bytes): Snapshot {
  const copy = (): Snapshot => ({ bytes: new Uint8ClampedArray(data), contents: [] });
  if (data.length > SMALL_BYTES) return copy();
  const hash = colorsOf(data).reduce(
    (sum, it) => Math.imul(sum ^ (sum >>> 15) ^ it, 0x9e3779b1),
    1,
  );
  const known = smallSnapshots.find(hash >> 2);
  return known && sameBytes(known.bytes, data) ? known : smallSnapshots.set(hash >> 2, copy());
}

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
export const sealed = (image: Image): Image =>
  imageFrom(new Content(image, image.data as Bytes), true);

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
    snapshot = takeSnapshot(data);
    snapshots.set(data, snapshot);
  }
  compared?.add(data);
  const { bytes, contents } = snapshot;
  const found = contents.find((it) => sameFormat(it, image));
  if (found) return found;
  const content = new Content(image, bytes);
  contents.push(content);
  return content;
}

/** Whether two checked images hold the same values. */
export function sameImage(a: Image, b: Image): boolean {
  if (a === b) return true;
  if (!sameFormat(a, b)) return false;
  const [p, q] = [sealedContent(a) ?? a, sealedContent(b) ?? b];
  return sameBytes(p.data as Bytes, q.data as Bytes);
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

/** The mean colour of a Content, if all its pixels are opaque. */
export function opaqueColorOf({ data }: Content): Packed | undefined {
  if (!meanColors.has(data)) meanColors.set(data, meanIfOpaque(colorsOf(data)));
  return meanColors.get(data);
}

export const isOpaque = (content: Content): boolean => opaqueColorOf(content) !== undefined;
