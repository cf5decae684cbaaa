// The images that this library makes must not be changed, so what is worked out from one may be
// kept. Any other image may be overwritten between two pictures, as a framebuffer is.
import type { Image } from './image';

/** The mark is on the bytes, because the record around them is copied freely. */
const marked = new WeakSet<Image['data']>();

/** Marks an image that we made, and whose bytes nobody will write to again. Returns it. */
export function unchanging<T extends Image>(image: T): T {
  marked.add(image.data);
  return image;
}

/** Whether the identity of `image.data` stands for its content. */
export const isUnchanging = (image: Image): boolean => marked.has(image.data);
