/** Pixels as straight (not premultiplied) RGBA bytes, row by row, like `ImageData`. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number>;
  /**
   * How to enlarge it: `'smooth'` blends neighbouring pixels, and `'sharp'`, the default, shows
   * them as squares. An image is always shrunk by averaging. It is a hint of quality, which an
   * interpreter may ignore.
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
