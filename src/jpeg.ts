/**
 * JPEG files, on Node.
 *
 * @packageDocumentation
 */

import type { FileBytes } from './codecs/file';
import type { Interpreter } from './interpreters/interpreter';
import { jpegInterpreter, type JpegOptions } from './interpreters/jpeg';
import { nodeWorkspace } from './raster/resvg/native';

export type { JpegOptions };

/**
 * An interpreter that makes the bytes of a JPEG file, which suits a picture with a photograph in it.
 * What is transparent lies on `background`, or on white.
 *
 * @example
 * ```ts
 * writeFileSync('card.jpg', jpeg({ quality: 90 }).render(card));
 * ```
 */
export function jpeg(options?: JpegOptions): Interpreter<FileBytes> {
  return jpegInterpreter(nodeWorkspace(), options);
}
