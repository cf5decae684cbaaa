// Telling what a file is from its first bytes.
import { fail } from '../../check/expect';
import { latin1, type Format } from './file';

/** How each format starts. A `?` stands for any byte. */
const SIGNATURES: readonly (readonly [string, Format])[] = [
  ['\x89PNG\r\n\x1a\n', 'PNG'],
  ['\xff\xd8\xff', 'JPEG'],
  ['RIFF????WEBP', 'WebP'],
  ['GIF8?a', 'GIF'],
];

const CONVERT =
  'only PNG, JPEG, WebP and GIF are read, so convert it, or ask its server for one of those';
const CHECK_REQUEST = 'check the address and the status of the response that it came from';

/** Pictures that we do not read. */
const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^.{4}ftyp(.{4}){0,8}avi[fs]/s, `an AVIF file: ${CONVERT}`],
  [/^.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)/s, `a HEIC file: ${CONVERT}`],
  [/^(\xff\n|.{4}JXL )/s, `a JPEG XL file: ${CONVERT}`],
  [/^(II\*\0|MM\0\*)/, `a TIFF file: ${CONVERT}`],
  [/^BM.{4}\0{4}/s, `a BMP file: ${CONVERT}`],
  [/^%PDF-/, `a PDF file: ${CONVERT}`],
];

/** Things that are no picture, and that come in place of one. */
const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [
    /^(<!--.*?-->\s*)?<(!doctype html|html|head|body|title|h1)\b/is,
    `an HTML page, not an image: ${CHECK_REQUEST}`,
  ],
  [/^<.*<(!doctype )?html\b/is, `an HTML page, not an image: ${CHECK_REQUEST}`],
  [/^</, `XML or HTML, not an image: ${CHECK_REQUEST}`],
  [/^[{[]/, `JSON, not an image: ${CHECK_REQUEST}`],
  [
    /^(data:|iVBORw0KGgo|\/9j\/|UklGR|R0lGOD)/,
    'an image written as text: decode its base64 to bytes first',
  ],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the image: run "git lfs pull"'],
  [
    // The starts of PNG, JPEG and WebP after a pass through UTF-8, or after a change of line ends.
    /^(.{0,3}PNG\r*\n|(\xef\xbf\xbd){3}|\xc3\xbf\xc3\x98|RIFF.{5,12}WEBP)/s,
    'an image that was damaged by being handled as text: read and copy it as bytes',
  ],
];

/** Names what the bytes are instead, and what to do. */
function refuse(bytes: Uint8Array, start: string): never {
  const other = OTHER_FORMATS.find(([signature]) => signature.test(start));
  if (other) fail('image', `this is ${other[1]}`, 'UNSUPPORTED_FORMAT');
  const text = latin1(bytes, 0, 2048).replace(/^(\xef\xbb\xbf)?\s*/, '');
  if (
    text.startsWith('<') &&
    /<(\w+:|!doctype )?svg\b/i.test(text) &&
    !/<(!doctype )?html\b/i.test(text)
  ) {
    const advice = 'use loadSvg of sceneprint/png or sceneprint/wasm';
    fail('image', `this is an SVG file: ${advice}`, 'UNSUPPORTED_FORMAT');
  }
  const mistake = MISTAKES.find(([signature]) => signature.test(text));
  if (mistake) fail('image', `this is ${mistake[1]}`);
  const hex = Array.from(bytes.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0'));
  return fail(
    'image',
    `this is not a PNG, JPEG, WebP or GIF file: it starts with the bytes ${hex.join(' ')}`,
    'UNSUPPORTED_FORMAT',
  );
}

/** The format of a file that we can read. Anything else is refused by name. */
export function formatOf(bytes: Uint8Array): Format {
  if (bytes.length === 0) fail('image', 'the file is empty');
  const start = latin1(bytes, 0, 64);
  // A file that ends within its signature counts, so that it is reported as cut off.
  const found = SIGNATURES.find(([signature]) =>
    [...signature].every((byte, i) => byte === '?' || i >= start.length || byte === start[i]),
  );
  return found ? found[1] : refuse(bytes, start);
}
