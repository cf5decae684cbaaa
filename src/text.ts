/**
 * Text in your own fonts, wrapped and fitted, as Glyphs.
 *
 * @packageDocumentation
 */

import { bytesOf, checked, fail, mismatch, positive, string } from './check/expect';
import { optionsOf } from './check/options';
import { engine } from './text/engine';
import { fontOf, type Font } from './text/font';
import { openTypeface, type FontOptions } from './text/open';

export type { Font, FontOptions };
export { typeset, type Span, type Typeset, type TypesetOptions } from './text/typeset';
export { withFont } from './text/with-font';

/**
 * Reads a TTF, OTF, WOFF or WOFF2 file, or one face of a collection.
 *
 * @throws A `SceneprintError` with the code `INVALID_FONT`, if the bytes are no font that can be drawn.
 * @example
 * ```ts
 * const bold = loadFont(readFileSync('Inter.woff2'), { weight: 700 });
 * ```
 */
export function loadFont(bytes: Uint8Array | ArrayBuffer, options: FontOptions = {}): Font {
  const file = checked('INVALID_FONT', () => {
    if (typeof bytes === 'string')
      fail(
        'loadFont bytes',
        'got a string; read the file first, as with readFileSync(path) or fetch',
      );
    return (
      bytesOf(bytes) ??
      mismatch(bytes, 'loadFont bytes', 'a font file as a Uint8Array or an ArrayBuffer')
    );
  });
  checked('INVALID_OPTION', () => {
    const { weight, name } = optionsOf(options, ['weight', 'name'], 'loadFont options');
    if (weight !== undefined) positive(weight, 'loadFont weight');
    if (name !== undefined) string(name, 'loadFont name');
  });
  return fontOf(openTypeface(engine, file, 'the file', options));
}
