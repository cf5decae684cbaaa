import { readFileSync } from 'node:fs';
import { deflateSync, gunzipSync } from 'node:zlib';
import { runInNewContext } from 'node:vm';
import { loadImage } from 'sceneprint/image';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import packed from '../../src/image/decode/wasm/packed.json';
import { decodePng, pixelAt } from '../support/decode';
import {
  animatedPng,
  animation,
  chunk,
  fading,
  gifOf,
  header,
  noisePng,
  ODD_JPEGS,
  photo,
  PNG_KINDS,
  pngOf,
  throughSharp,
} from '../support/image-files';
import {
  chromaticities,
  gamma,
  profileChunk,
  PROFILES,
  withChunks,
  withProfile,
} from '../support/profiles';
import { distance, sameBytes } from '../support/reference';
import { refusal } from '../support/refusal';

const aPng = await photo().png().toBuffer();
const aJpeg = await photo().jpeg().toBuffer();
const progressive = await photo().jpeg({ progressive: true }).toBuffer();
const plainJpeg = await photo().jpeg({ optimiseCoding: false }).toBuffer();
const aWebp = await photo().webp().toBuffer();
const aGif = await photo().gif().toBuffer();
const refused = (bytes: any, options?: any) => refusal(() => loadImage(bytes, options));
const markerAt = (file: Buffer, marker: number) => file.indexOf(Buffer.of(0xff, marker));

function throws(act: () => unknown) {
  try {
    act();
    return false;
  } catch {
    return true;
  }
}

describe('PNG', () => {
  test('with no end chunk is read', () => {
    expect(loadImage(aPng.subarray(0, -12))).toEqual(loadImage(aPng));
  });

  test('that is animated gives its first frame, and not a still that is none of them', () => {
    expect([...loadImage(animatedPng(true)).data]).toEqual([255, 0, 0, 255, 255, 0, 0, 255]);
    expect([...loadImage(animatedPng(false)).data]).toEqual([0, 0, 0, 0, 0, 0, 255, 255]);
  });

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
    ['baseline', () => photo().jpeg({ chromaSubsampling: '4:4:4' })],
    ['with half the colour', () => photo().jpeg()],
    ['progressive', () => photo().jpeg({ progressive: true, chromaSubsampling: '4:4:4' })],
    ['from mozjpeg', () => photo().jpeg({ mozjpeg: true })],
    ['grey', () => photo().toColourspace('b-w').jpeg()],
    ['grey and progressive', () => photo().toColourspace('b-w').jpeg({ progressive: true })],
    ['of one pixel', () => photo(1, 1).jpeg()],
  ])('%s is as in sharp', async (_, make) => {
    const file = await make().toBuffer();
    expect(distance(loadImage(file), await throughSharp(file)).worst).toBe(0);
  });

  test('that is progressive and has restart markers is as in sharp', async () => {
    // sharp cannot write one. This is `photo()` through `cjpeg -progressive -restart 1B`.
    const file = readFileSync('fixtures/restarts.jpg');
    expect(distance(loadImage(file), await throughSharp(file)).worst).toBe(0);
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
        expect(distance(image, expected).worst).toBe(0);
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

  test.each(Object.keys(ODD_JPEGS))('with %s gives the pixels of a plain one', (name) => {
    expect(loadImage(ODD_JPEGS[name](plainJpeg))).toEqual(loadImage(plainJpeg));
  });

  test('that lacks its second half is refused, even if it has an end marker', () => {
    const oddities = ['zeros in the header of its scan', 'an unknown version of JFIF'];
    for (const whole of [plainJpeg, ...oddities.map((name) => ODD_JPEGS[name](plainJpeg))]) {
      const file = Buffer.concat([whole.subarray(0, -60), Buffer.of(0xff, 0xd9)]);
      expect(refused(file)).toMatch(/^INVALID_FILE.*damaged.*premature end of data/);
    }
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

describe('WebP and GIF', () => {
  test.each([
    ['a lossy WebP', () => photo().webp()],
    ['a lossy WebP with alpha', () => fading().webp()],
    ['a lossless WebP', () => fading().webp({ lossless: true })],
    ['a WebP of one pixel', () => photo(1, 1).webp()],
    ['an animated lossy WebP', () => animation().webp()],
    ['an animated lossless WebP', () => animation().webp({ lossless: true })],
    ['a GIF with transparency', () => fading().gif()],
    ['a GIF of two colours', () => photo().gif({ colours: 2 })],
    ['an interlaced GIF', () => photo().gif({ progressive: true })],
    ['an interlaced GIF of three rows', () => photo(9, 3).gif({ progressive: true })],
    ['a GIF of 640×480', () => photo(640, 480).gif({ effort: 1 })],
    [
      'a GIF of noise, which fills its dictionary',
      () => sharp(noisePng(PNG_KINDS.at(-2), 150, 150)).gif(),
    ],
    ['an animated GIF', () => animation().gif()],
  ])('%s is as in sharp', async (_, make) => {
    const file = await make().toBuffer();
    const [image, expected] = [loadImage(file), await throughSharp(file)];
    expect(image.width).toBe(expected.width);
    expect(distance(image, expected).worst).toBe(0);
  });

  test('an animation needs only its first frame', async () => {
    for (const format of ['webp', 'gif'] as const) {
      const file = await animation()[format]().toBuffer();
      expect(loadImage(file.subarray(0, -20))).toEqual(loadImage(file));
    }
  });

  test('a first frame that covers a part of a GIF lies on transparency', () => {
    const [clear, red] = [
      [0, 0, 0, 0],
      [255, 0, 0, 255],
    ];
    expect([...loadImage(gifOf(2, 2, 1, 1)).data]).toEqual([clear, clear, clear, red].flat());
    expect(loadImage(gifOf(1, 1, 2, 0))).toMatchObject({ width: 3, height: 1 });
  });

  test('a GIF with too few pixels for its frame is damaged', () => {
    for (const codes of [[0x44, 0x01], [0x04]]) {
      const file = gifOf(9, 9, 0, 0, codes);
      file[file.indexOf(0x2c) + 5] = 9;
      expect(refused(file)).toMatch(/^INVALID_FILE.*GIF file is damaged/);
    }
  });

  test('a GIF with transparency is damaged too if it lacks a row', async () => {
    const file = await fading().gif().toBuffer();
    const height = file.indexOf(Buffer.of(0x2c, 0, 0, 0, 0, 45, 0, 27)) + 7;
    file[height]++;
    expect(refused(file)).toMatch(/^INVALID_FILE.*GIF file is damaged/);
  });

  test('a WebP whose pixels are larger than it declares is damaged', async () => {
    const file = await fading().webp().toBuffer();
    file.fill(0, 24, 30);
    expect(refused(file, { maxPixels: 1 })).toMatch(/^INVALID_FILE.*does not lie within/);
  });
});

describe('colours', () => {
  test.each(['png', 'jpeg', 'webp'] as const)(
    'of a %s in Display P3 are as in sharp',
    async (format) => {
      const file = await photo().withIccProfile('p3')[format]().toBuffer();
      expect(distance(loadImage(file), await throughSharp(file)).worst).toBeLessThanOrEqual(1);
    },
  );

  test.each(Object.keys(PROFILES))('with a profile of %s are as in sharp', async (name) => {
    const source = name.startsWith('grey') ? photo().toColourspace('b-w') : photo();
    const plain = await source.jpeg().toBuffer();
    const file = withProfile(plain, PROFILES[name]);
    expect(distance(loadImage(file), await throughSharp(file)).worst).toBeLessThanOrEqual(1);
    expect(distance(loadImage(file), loadImage(plain)).worst).toBeGreaterThan(5);
  });

  test('of a file that says it is sRGB are not touched', async () => {
    const profile = (await sharp(await photo().withIccProfile('srgb').png().toBuffer()).metadata())
      .icc!;
    expect(loadImage(withProfile(aJpeg, profile))).toEqual(loadImage(aJpeg));
    for (const chunks of [
      [gamma(0.45455)],
      [gamma(0.45455), chromaticities(0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)],
      [gamma(1), chunk('sRGB', [0])],
      [gamma(0)],
    ])
      expect(loadImage(withChunks(aPng, ...chunks))).toEqual(loadImage(aPng));
  });

  test('with a damaged profile are left as they are stored', () => {
    const profile = PROFILES['Adobe RGB'];
    for (let length = 0; length < profile.length - 4; length += 7)
      expect(
        sameBytes(
          loadImage(withProfile(aJpeg, profile.subarray(0, length))).data,
          loadImage(aJpeg).data,
        ),
      ).toBe(true);
  });

  test('of a PNG follow its cICP before its profile, as in Chromium', () => {
    const rows = chunk('IDAT', deflateSync(Buffer.of(0, 200, 80, 40, 255)));
    const profile = profileChunk(PROFILES['Adobe RGB']);
    const shown = (...points: number[]) => [
      ...loadImage(pngOf(header(1, 1), chunk('cICP', points), profile, rows)).data.slice(0, 3),
    ];
    expect(shown(1, 13, 0, 1)).toEqual([200, 80, 40]);
    expect(shown(9, 13, 0, 1)).toEqual([245, 37, 16]);
    expect(shown(2, 13, 0, 1)).toEqual([230, 79, 32]);
    expect(refused(pngOf(header(1, 1), chunk('cICP', [9, 16, 0, 1]), rows))).toMatch(
      /^UNSUPPORTED_FORMAT.*an HDR PNG/,
    );
  });

  test.each([
    ['a gamma of 1', gamma(1), [128, 0, 255], [188, 0, 255]],
    ['the code points of Display P3', chunk('cICP', [12, 13, 0, 1]), [234, 51, 34], [255, 0, 0]],
  ])('of a PNG with %s are converted, and its alpha is not', (_, space, stored, expected) => {
    const rows = chunk('IDAT', deflateSync(Buffer.of(0, ...stored, 99)));
    expect([...loadImage(pngOf(header(1, 1), space, rows)).data]).toEqual([...expected, 99]);
  });
});

test('the size is refused from the header alone', () => {
  expect(refused(pngOf(header(100_000, 1)))).toMatch(/^LIMIT_EXCEEDED.*PNG of 100000×1.*16,384/);
  expect(refused(pngOf(header(9000, 9000)))).toMatch(/^LIMIT_EXCEEDED.*64,000,000/);
  const huge = Buffer.from(aJpeg);
  huge.set([0x20, 0, 0x20, 0], markerAt(huge, 0xc0) + 5);
  expect(refused(huge)).toMatch(/^LIMIT_EXCEEDED.*JPEG of 8192×8192/);
  for (const file of [aPng, aJpeg, aWebp, aGif]) {
    expect(refused(file, { maxPixels: 45 * 27 - 1 })).toMatch(/^LIMIT_EXCEEDED/);
    expect(loadImage(file, { maxPixels: 45 * 27 }).width).toBe(45);
  }
});

test.each([
  ['PNG', () => photo(19, 11).png()],
  ['JPEG', () => photo().jpeg()],
  ['progressive JPEG', () => photo().jpeg({ progressive: true })],
  ['lossy WebP', () => photo().ensureAlpha(0.5).webp()],
  ['lossless WebP', () => photo().webp({ lossless: true })],
  ['GIF', () => photo(19, 11).gif()],
])('a %s that is cut off anywhere says so, unless its picture is whole', async (_, make) => {
  const file = await make().toBuffer();
  const whole = loadImage(file);
  let length = file.length - 1;
  for (; !throws(() => loadImage(file.subarray(0, length))); length--)
    expect(sameBytes(loadImage(file.subarray(0, length)).data, whole.data)).toBe(true);
  // No format has more than an end marker and checksums after its pixels.
  expect(file.length - length).toBeLessThan(25);
  for (; length > 0; length--)
    expect(refused(file.subarray(0, length))).toMatch(/^INVALID_FILE.*is cut off after/);
  expect(sameBytes(loadImage(file).data, whole.data)).toBe(true);
});

test('the packed decoders are those of their packages', () => {
  for (const [format, name] of [
    ['JPEG', 'jpeg-turbo'],
    ['WebP', 'webp'],
  ]) {
    const wasm = readFileSync(`node_modules/@cwasm/${name}/${name}.wasm`);
    expect(gunzipSync(Buffer.from(packed[format], 'base64')).equals(wasm)).toBe(true);
  }
});

test.each([
  ['avif', 'an AVIF'],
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
  [aJpeg.toString('utf8'), /handled as text/],
  [aJpeg.toString('latin1'), /handled as text/],
  ['RIFF\ufffd\x01\0\0WEBPVP8 ', /handled as text/],
  ['Not found', /not a PNG, JPEG, WebP or GIF.*4e 6f 74/],
  ['', /empty/],
])('text in place of an image is named (%#)', (text, message) => {
  expect(refused(Buffer.from(text))).toMatch(message);
});

test('bytes may be a view into a larger buffer, or an ArrayBuffer of any realm', () => {
  for (const file of [aPng, aJpeg, aWebp, aGif]) {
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
