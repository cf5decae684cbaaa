import { checked, limit } from '../../check/expect';
import { MAX_OUTPUT_BYTES } from '../../check/limits';
import type { Bytes } from '../../codecs/bytes';

/** Writes an animation's file from a FrameBuffer. Times are milliseconds from the start. */
export interface AnimationWriter {
  /**
   * Takes the buffer as it is, as the frame that shows from `start` to `end`. Returns the part of
   * the file that is now complete, if there is any.
   */
  readonly add: (start: number, end: number) => Bytes | undefined;
  /** Returns the rest of the file. */
  readonly finish: (end: number) => Bytes;
}

/** Returns a function that counts the bytes of a file as it grows, and refuses too many. */
export function byteCounter(): (bytes: number) => void {
  let total = 0;
  return (bytes) =>
    checked('LIMIT_EXCEEDED', () =>
      limit((total += bytes), 'animation', MAX_OUTPUT_BYTES, 'bytes'),
    );
}

/** A delay in parts that each fit the 16 bits that GIF and APNG have for one. */
export function delayParts(delay: number): number[] {
  if (delay <= 0xffff) return [delay];
  const count = Math.ceil(delay / 0xffff);
  return Array.from({ length: count }, (_, i) => Math.floor((delay + i) / count));
}
