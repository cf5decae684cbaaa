/** Pixels as straight (not premultiplied) RGBA bytes, row by row, like `ImageData`. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number>;
  /**
   * How to scale it. Both kinds shrink it by averaging. Enlarged, `'smooth'` blends neighbouring
   * pixels, and `'sharp'` shows them as squares, for pixel art. Without it, scaling picks the
   * nearest pixel. It is a hint of quality, which an interpreter may ignore.
   */
  readonly sampling?: 'smooth' | 'sharp' | undefined;
}

export type Sampling = NonNullable<Image['sampling']>;

export const SAMPLINGS: readonly Sampling[] = ['smooth', 'sharp'];

/** An image of these fields alone. One without `sampling` does not have the key. */
export const imageOf = <Data extends Image['data']>(
  width: number,
  height: number,
  data: Data,
  sampling: Sampling | undefined,
): Image & { readonly data: Data } =>
  sampling ? { width, height, data, sampling } : { width, height, data };

/** Which of an image's `count` pixels, spread over `length`, lies at `offset` from its start. */
export const nearest = (offset: number, length: number, count: number): number =>
  Math.max(0, Math.min(count - 1, Math.floor((offset * count) / length)));

// The images that this library makes must not be changed, so what is worked out from one may be
// kept. Any other image may be overwritten between two pictures, as a framebuffer is.

/** The mark is on the bytes, because the record around them is copied freely. */
const marked = new WeakSet<Image['data']>();

/** Marks an image that we made, and whose bytes nobody will write to again. Returns it. */
export function unchanging<T extends Image>(image: T): T {
  marked.add(image.data);
  return image;
}

/** Whether the identity of `image.data` stands for its content. */
export const isUnchanging = (image: Image): boolean => marked.has(image.data);
