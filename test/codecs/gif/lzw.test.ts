// The dictionary's edge cases show only in pictures of particular lengths, so many lengths are tried.
import fc from 'fast-check';
import { pixels } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { randomFrom } from '../../bench/scenes';
import { playGif } from '../../support/animations';

/** Runs of up to `longest` pixels in so many colours, some of them transparent. */
function picture(width: number, height: number, colors: number, longest: number, seed: number) {
  const random = randomFrom(seed);
  const packed = new Int32Array(width * height);
  for (let at = 0; at < packed.length;) {
    const color = random() < 0.3 ? 0 : Math.floor(random() * colors) | 0xff000000;
    packed.fill(color, at, (at += 1 + Math.floor(random() * longest)));
  }
  return { width, height, data: new Uint8Array(packed.buffer) };
}

const encode = (image) => gif().render([[pixels(0, 0, image.width, image.height, image)]]);

test('omggif reads back a row of every length as the codes widen', () => {
  for (let width = 1; width < 300; width++) {
    const image = picture(width, 1, 3, 2, 1);
    expect(Buffer.compare(playGif(encode(image))[0].data, image.data)).toBe(0);
  }
});

test('libvips reads back pictures that fill the dictionary again and again', () => {
  const side = fc.noBias(fc.integer({ min: 60, max: 300 }));
  const pictures = fc
    .tuple(side, side, fc.constantFrom(1, 3, 40, 255), fc.constantFrom(1, 4, 300), fc.nat())
    .map((it) => picture(...it));
  return fc.assert(
    fc.asyncProperty(pictures, async (image) => {
      const read = await sharp(encode(image)).ensureAlpha().raw().toBuffer();
      expect(Buffer.compare(read, image.data)).toBe(0);
    }),
    { numRuns: Number(process.env.RUNS ?? 15) },
  );
});
