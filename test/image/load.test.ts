import { deflateSync } from 'node:zlib';
import { runInNewContext } from 'node:vm';
import { loadImage } from 'sceneprint/image';
import { describe, expect, test } from 'vitest';
import { decodePng, pixelAt } from '../support/decode';
import {
  chunk,
  header,
  noisePng,
  photo,
  PNG_KINDS,
  pngOf,
  throughSharp,
} from '../support/image-files';
import { distance } from '../support/reference';
import { refusal } from '../support/refusal';

const aPng = await photo().png().toBuffer();
const aJpeg = await photo().jpeg().toBuffer();
const progressive = await photo().jpeg({ progressive: true }).toBuffer();
const refused = (bytes: any, options?: any) => refusal(() => loadImage(bytes, options));
const markerAt = (file: Buffer, marker: number) => file.indexOf(Buffer.of(0xff, marker));

describe('PNG', () => {
  test.each(PNG_KINDS)(
    'of type $colorType, $depth bits, interlace $interlace, tRNS $tRNS is as in pngjs and sharp',
    async (kind) => {
      for (const [width, height] of [
        [1, 1],
        [3, 2],
        [19, 11],
      ]) {
        const file = noisePng(kind, width, height);
        const image = loadImage(file);
        expect(image).toMatchObject({ width, height });
        expect(distance(image, decodePng(file)).worst).toBe(0);
        // sharp cuts 16 bits to 8, where we round.
        if (width > 3)
          expect(distance(image, await throughSharp(file)).worst).toBeLessThanOrEqual(
            kind.depth === 16 ? 2 : 0,
          );
      }
    },
  );

  test('that is large, and stored without compression, is read whole', async () => {
    const file = await photo(400, 300).png({ compressionLevel: 0 }).toBuffer();
    expect(distance(loadImage(file), decodePng(file)).worst).toBe(0);
  });

  test('is decompressed only as far as its size needs', () => {
    // What follows the first 100 KB is no deflate at all, so reading on would fail.
    const bomb = deflateSync(Buffer.alloc(40e6), { level: 1 }).fill(0xff, 100_000);
    const profile = chunk('iCCP', Buffer.concat([Buffer.from('p\0\0'), bomb]));
    expect(loadImage(pngOf(header(1, 1), profile, chunk('IDAT', bomb))).data).toHaveLength(4);
  });

  test('is turned only by EXIF that comes before its pixels', () => {
    const exif = chunk(
      'eXIf',
      Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex'),
    );
    const rows = chunk('IDAT', deflateSync(Buffer.alloc(9)));
    expect(loadImage(pngOf(header(2, 1), exif, rows)).width).toBe(1);
    expect(loadImage(pngOf(header(2, 1), rows, exif)).width).toBe(2);
  });

  test('with too few rows, a changed byte or no palette is damaged', () => {
    const rows = chunk('IDAT', deflateSync(Buffer.alloc(10)));
    expect(refused(pngOf(header(9, 9), rows))).toMatch(/^INVALID_FILE.*too few pixels/);
    expect(refused(pngOf(header(9, 1, 8, 3), rows))).toMatch(/no palette/);
    const changed = Buffer.from(aPng);
    changed[changed.length - 30] ^= 1;
    expect(refused(changed)).toMatch(/checksum of its IDAT/);
  });
});

describe('JPEG', () => {
  test.each([
    ['baseline', () => photo().jpeg({ chromaSubsampling: '4:4:4' }), 3],
    ['with half the colour', () => photo().jpeg(), 10],
    ['progressive', () => photo().jpeg({ progressive: true, chromaSubsampling: '4:4:4' }), 3],
    ['from mozjpeg', () => photo().jpeg({ mozjpeg: true }), 10],
    ['grey', () => photo().toColourspace('b-w').jpeg(), 2],
    ['grey and progressive', () => photo().toColourspace('b-w').jpeg({ progressive: true }), 2],
    ['of one pixel', () => photo(1, 1).jpeg(), 2],
  ])('%s is as in sharp', async (_, make, most) => {
    const file = await make().toBuffer();
    expect(distance(loadImage(file), await throughSharp(file)).worst).toBeLessThanOrEqual(most);
  });

  test('in CMYK has about its colours, though no profile is applied', async () => {
    const file = await photo().toColourspace('cmyk').jpeg().toBuffer();
    expect(distance(loadImage(file), await throughSharp(file)).mean).toBeLessThan(20);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'with orientation %i is upright, and so is a PNG',
    async (orientation) => {
      for (const format of ['jpeg', 'png'] as const) {
        const file = await photo().withMetadata({ orientation })[format]().toBuffer();
        const [image, expected] = [loadImage(file), await throughSharp(file)];
        expect([image.width, expected.width]).toEqual(orientation > 4 ? [27, 27] : [45, 45]);
        expect(distance(image, expected).worst).toBeLessThanOrEqual(10);
      }
    },
  );

  test('reads big-endian EXIF, and passes over padding and what follows the end', () => {
    const exif = Buffer.from(
      'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000',
      'hex',
    );
    const file = Buffer.concat([
      aJpeg.subarray(0, 2),
      exif,
      Buffer.of(0, 0, 0xff),
      aJpeg.subarray(2),
      aPng,
    ]);
    expect(loadImage(file)).toMatchObject({ width: 27, height: 45 });
  });

  test('whose channels are red, green and blue is as in sharp', async () => {
    const adobe = Buffer.from('ffee000e41646f626500640000000000', 'hex');
    const plain = await photo().jpeg({ chromaSubsampling: '4:4:4' }).toBuffer();
    const file = Buffer.concat([
      plain.subarray(0, 2),
      adobe,
      plain.subarray(markerAt(plain, 0xdb)),
    ]);
    expect(distance(loadImage(file), await throughSharp(file)).worst).toBeLessThanOrEqual(2);
  });

  test('with both a JFIF and an Adobe header has the colours that JFIF gives it', async () => {
    const jfif = 'ffe000104a46494600010100000100010000';
    const start = Buffer.from(`ffd8${jfif}ffee000e41646f626500640000000000`, 'hex');
    const plain = await photo().jpeg({ chromaSubsampling: '4:4:4' }).toBuffer();
    const file = Buffer.concat([start, plain.subarray(markerAt(plain, 0xdb))]);
    expect(distance(loadImage(file), await throughSharp(file)).worst).toBeLessThanOrEqual(3);
  });

  test('of a kind that is not read is named', () => {
    const file = Buffer.from(aJpeg);
    file[markerAt(file, 0xc0) + 1] = 0xc9;
    expect(refused(file)).toMatch(/^UNSUPPORTED_FORMAT.*arithmetic-coded/);
  });

  test('with scans without end is refused', () => {
    const last = progressive.subarray(progressive.lastIndexOf(Buffer.of(0xff, 0xda)), -2);
    const file = Buffer.concat([
      progressive.subarray(0, -2),
      ...Array(500).fill(last),
      progressive.subarray(-2),
    ]);
    expect(refused(file)).toMatch(/^LIMIT_EXCEEDED.*JPEG scans/);
  });
});

test('the size is refused from the header alone', () => {
  expect(refused(pngOf(header(100_000, 1)))).toMatch(/^LIMIT_EXCEEDED.*PNG of 100000×1.*16,384/);
  expect(refused(pngOf(header(9000, 9000)))).toMatch(/^LIMIT_EXCEEDED.*64,000,000/);
  const huge = Buffer.from(aJpeg);
  huge.set([0x20, 0, 0x20, 0], markerAt(huge, 0xc0) + 5);
  expect(refused(huge)).toMatch(/^LIMIT_EXCEEDED.*JPEG of 8192×8192/);
  for (const file of [aPng, aJpeg]) {
    expect(refused(file, { maxPixels: 45 * 27 - 1 })).toMatch(/^LIMIT_EXCEEDED/);
    expect(loadImage(file, { maxPixels: 45 * 27 }).width).toBe(45);
  }
});

test('a file that is cut off anywhere says so', () => {
  for (const file of [noisePng(PNG_KINDS[0], 9, 9), aJpeg, progressive]) {
    for (let length = 1; length < file.length; length++) {
      expect(refused(file.subarray(0, length))).toMatch(/^INVALID_FILE.*is cut off after/);
    }
  }
});

test.each([
  ['webp', 'a WebP'],
  ['avif', 'an AVIF'],
  ['gif', 'a GIF'],
  ['tiff', 'a TIFF'],
] as const)('%s is named, with what to do', async (format, name) => {
  const file = await photo(8, 8).toFormat(format, { effort: 1 }).toBuffer();
  expect(refused(file)).toMatch(
    new RegExp(`^UNSUPPORTED_FORMAT image: this is ${name} file.*convert it`),
  );
});

test.each([
  ['\ufeff\r\n<!DOCTYPE HTML><html><svg></svg>', /an HTML page.*status/],
  ['<h1>404</h1>', /an HTML page/],
  ['<?xml version="1.0"?>\n<!-- a -->\n<svg/>', /an SVG file.*loadSvg/],
  ['<?xml version="1.0"?><Error>AccessDenied</Error>', /XML/],
  ['{"message":"404"}', /JSON/],
  [aPng.toString('base64'), /base64/],
  [aPng.toString('utf8'), /handled as text/],
  ['Not found', /neither a PNG nor a JPEG.*4e 6f 74/],
  ['', /empty/],
])('text in place of an image is named (%#)', (text, message) => {
  expect(refused(Buffer.from(text))).toMatch(message);
});

test('bytes may be a view into a larger buffer, or an ArrayBuffer of any realm', () => {
  for (const file of [aPng, aJpeg]) {
    const foreign = runInNewContext(`new Uint8Array([${[...file]}]).buffer`);
    const view = Buffer.concat([Buffer.of(1, 2, 3), file]).subarray(3);
    for (const bytes of [foreign, view])
      expect(pixelAt(loadImage(bytes), 9, 9)).toEqual(pixelAt(loadImage(file), 9, 9));
  }
});

test('sampling is smooth unless asked, and bad arguments are named', () => {
  expect(Object.keys(loadImage(aJpeg))).toEqual(['width', 'height', 'data', 'sampling']);
  expect(loadImage(aPng).sampling).toBe('smooth');
  expect(loadImage(aPng, { sampling: 'sharp' }).sampling).toBe('sharp');
  expect(refused(aPng, { sampling: 'nearest' })).toMatch(
    /^INVALID_OPTION sampling: expected one of/,
  );
  expect(refused('knight.png')).toMatch(/^INVALID_OPTION bytes:.*readFileSync/);
});
