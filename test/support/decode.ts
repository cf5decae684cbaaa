import { PNG } from 'pngjs';

/** A PNG as straight RGBA, read by a decoder that shares no code with ours. */
export function decodePng(bytes: Uint8Array) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  return { width, height, data: new Uint8Array(data) };
}

/** One pixel as `[r, g, b, a]`. */
export const pixelAt = (image: { width: number; data: ArrayLike<number> }, x: number, y: number) =>
  [0, 1, 2, 3].map((channel) => image.data[(y * image.width + x) * 4 + channel]);
