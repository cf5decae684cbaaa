import { loadImage } from 'sceneprint/image';
import sharp from 'sharp';
import { afterEach, expect, test, vi } from 'vitest';
import { randomFrom } from '../bench/scenes';
import { animation, fading, photo, throughSharp } from '../support/image-files';
import { photograph } from '../support/photograph';
import { sameBytes } from '../support/reference';
import { refusal } from '../support/refusal';
import { lossyWithAlpha, randomLossless, randomStream } from '../support/webp-files';

const lossy = await photo().webp().toBuffer();

async function expectAsLibwebp(file: Buffer, name: string) {
  expect(sameBytes(loadImage(file).data, (await throughSharp(file)).data), name).toBe(true);
}

afterEach(() => vi.unstubAllGlobals());

test('any transforms, codes, copies and cached colours give the pixels of libwebp', async () => {
  for (let seed = 0; seed < 150; seed++) await expectAsLibwebp(randomLossless(seed), `${seed}`);
});

test("what libwebp's encoder writes at each effort gives its pixels", async () => {
  const { data, ...size } = photograph(150, 90);
  for (const mask of [0xff, 0xe0, 0x80]) {
    const pixels = data.map((_, i) => data[i % 4 === 3 ? i - 1 : i] & mask);
    for (const options of [{ lossless: true }, { nearLossless: true }, { alphaQuality: 60 }]) {
      for (const effort of [0, 3, 5]) {
        const source = sharp(pixels, { raw: { ...size, channels: 4 } });
        await expectAsLibwebp(await source.webp({ ...options, effort }).toBuffer(), `${mask}`);
      }
    }
  }
});

test.each([0, 1, 2, 3])('alpha with the filter %i is that of libwebp', async (filter) => {
  const random = randomFrom(filter + 1);
  const plain = Uint8Array.from({ length: 45 * 27 }, () => 256 * random());
  await expectAsLibwebp(lossyWithAlpha(lossy, Buffer.of(filter << 2, ...plain)), 'plain');
  const compressed = Buffer.of((filter << 2) | 1, ...randomStream(filter, 45, 27));
  await expectAsLibwebp(lossyWithAlpha(lossy, compressed), 'compressed');
});

test('libwebp is handed one lossy chunk or nothing, whatever the file holds', async () => {
  const handed: string[] = [];
  function Instance(module: WebAssembly.Module, imports: WebAssembly.Imports) {
    const exports: any = new RealInstance(module, imports).exports;
    function WebPDecodeRGBA(address: number, length: number, ...rest: number[]) {
      const bytes = Buffer.from(exports.memory.buffer, address, length);
      expect(length - 8 - bytes.readUInt32LE(4)).toBeLessThan(2);
      handed.push(bytes.toString('latin1', 0, 4));
      return exports.WebPDecodeRGBA(address, length, ...rest);
    }
    return { exports: { ...exports, WebPDecodeRGBA } };
  }
  const RealInstance = WebAssembly.Instance;
  vi.stubGlobal('WebAssembly', Object.create(WebAssembly, { Instance: { value: Instance } }));
  for (const lossless of [true, false]) {
    for (const source of [photo(), fading(), animation(), fading().withIccProfile('p3')])
      loadImage(await source.webp({ lossless }).toBuffer());
    expect(handed).toEqual(lossless ? [] : Array(4).fill('VP8 '));
  }
});

test('a damaged lossless file is refused, or has the pixels of libwebp', async () => {
  const random = randomFrom(5);
  const wholes = [await fading().webp({ lossless: true }).toBuffer(), randomLossless(3)];
  let refused = 0;
  for (let i = 0; i < 300; i++) {
    const file = Buffer.from(wholes[i % 2]);
    // libwebp reads on into a chunk's padding, so that is made a part of the chunk.
    file.writeUInt32LE(file.length - 20, 16);
    file[25 + Math.floor(random() * (file.length - 25))] ^= 1 << (8 * random());
    const theirs = await throughSharp(file).catch(() => undefined);
    if (theirs) expect(sameBytes(loadImage(file).data, theirs.data)).toBe(true);
    else expect(refusal(() => loadImage(file))).toMatch(/^(INVALID_FILE|LIMIT_EXCEEDED)/);
    refused += Number(!theirs);
  }
  expect(Math.min(refused, 300 - refused)).toBeGreaterThan(10);
});

test('too little alpha, an unknown kind of it and too many codes are named', () => {
  const refused = (file: Buffer) => refusal(() => loadImage(file));
  expect(refused(lossyWithAlpha(lossy, Buffer.alloc(99)))).toMatch(/alpha has too few pixels/);
  expect(refused(lossyWithAlpha(lossy, Buffer.of(2)))).toMatch(/alpha has an unknown header/);
  expect(refused(randomLossless(1, 65_536))).toMatch(/^LIMIT_EXCEEDED.*groups of Huffman codes/);
});
