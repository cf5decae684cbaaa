/** Pixels as straight (not premultiplied) RGBA bytes, row by row, like `ImageData`. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number>;
}

/** Which of an image's `count` pixels, spread over `length`, lies at `offset` from its start. */
export const nearest = (offset: number, length: number, count: number): number =>
  Math.max(0, Math.min(count - 1, Math.floor((offset * count) / length)));
