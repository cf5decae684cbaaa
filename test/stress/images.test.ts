import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  animatedPng,
  animation,
  fading,
  gifOf,
  noisePng,
  photo,
  PNG_KINDS,
} from '../support/image-files';
import { gamma, profileChunk, PROFILES, withChunks, withProfile } from '../support/profiles';
import { lossyWithAlpha, randomLossless } from '../support/webp-files';
import { program } from './child';

const INPUTS = Number(process.env.FUZZ ?? 10_000) / 2;
const SECONDS = 120 + INPUTS / 100;
const run = program('images');
const folder = mkdtempSync(join(tmpdir(), 'sceneprint-images-'));

const ARTWORK = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">
  <style>.faint { opacity: 0.5 }</style>
  <clipPath id="c"><circle cx="20" cy="20" r="18"/></clipPath>
  <symbol id="a" viewBox="0 0 10 10"><path class="faint" d="M 1 1 H 9 A 4 4 0 0 1 1 9 Z"/></symbol>
  <g clip-path="url(#c)" transform="translate( 2 3) rotate( 10)">
    <rect x="4" y="4" width="30" height="9" opacity="0.8"/>
    <use href="#a" x="10" y="20" width="12" height="12"/>
    <polygon points="1 1 9 2 5 8" class="faint" stroke="red" stroke-width="2"/>
  </g>
</svg>`;

beforeAll(async () => {
  const small = () => photo(19, 11);
  const files = {
    ...Object.fromEntries(PNG_KINDS.map((kind, i) => [`${i}.png`, noisePng(kind, 9, 5)])),
    'baseline.jpg': await small().jpeg().toBuffer(),
    'progressive.jpg': await small().jpeg({ progressive: true }).toBuffer(),
    'grey.jpg': await small().toColourspace('b-w').jpeg().toBuffer(),
    'cmyk.jpg': await small().toColourspace('cmyk').jpeg().toBuffer(),
    'turned.jpg': await small().withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    'p3.jpg': withProfile(await small().jpeg().toBuffer(), PROFILES['a formula for each channel']),
    'tables.png': withChunks(noisePng(PNG_KINDS[0], 9, 5), profileChunk(PROFILES.tables), gamma(1)),
    'animated.png': animatedPng(false),
    'lossy.webp': await fading().webp().toBuffer(),
    'lossless.webp': await fading().webp({ lossless: true }).toBuffer(),
    'animated.webp': await animation().webp().toBuffer(),
    'animated-lossless.webp': await animation().webp({ lossless: true }).toBuffer(),
    'raw-alpha.webp': lossyWithAlpha(
      await small().webp().toBuffer(),
      Buffer.alloc(1 + 19 * 11, 12),
    ),
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((seed) => [`${seed}.webp`, randomLossless(seed)])),
    'p3.webp': await small().withIccProfile('p3').webp().toBuffer(),
    'interlaced.gif': await small().gif({ progressive: true, colours: 16 }).toBuffer(),
    'animated.gif': await animation().gif({ colours: 16 }).toBuffer(),
    'small-frame.gif': gifOf(4, 3, 1, 1),
    'artwork.svg': ARTWORK,
  };
  for (const format of ['png', 'jpeg', 'webp', 'gif'] as const)
    files[`${format}-avatar`] = await photo(64, 64)[format]().toBuffer();
  for (const [name, file] of Object.entries(files)) writeFileSync(join(folder, name), file);
});

afterAll(() => rmSync(folder, { recursive: true }));

test.each(['png', 'jpeg', 'webp', 'gif', 'svg'])(
  'a damaged %s file gives an image or a SceneprintError, and prints nothing',
  async (format) => {
    const { faults, ...counts } = await run(
      [format, folder, INPUTS, process.env.SEED ?? 1],
      SECONDS,
    );
    console.log(format, counts);
    expect(faults).toEqual([]);
    expect(Math.min(counts.drawn, counts.refused)).toBeGreaterThan(INPUTS / 100);
    expect(counts.megabytes).toBeLessThan(1024);
  },
  SECONDS * 1000 + 10_000,
);

test('a decoder is compiled when its format is first met, and a PNG or a GIF needs none', async () => {
  expect(await run(['compilations', folder])).toEqual([0, 1, 1, 2, 2, 2]);
});

test('20,000 pictures with a new avatar in each stay under 250 MB, and memory levels off', async () => {
  const { start, middle, end } = await run(['avatars', folder, 20_000]);
  console.log(`avatars: ${start} MB before, ${middle} MB halfway, ${end} MB at the end`);
  expect(end).toBeLessThan(250);
  // Keeping only the scaled copies would add 180 MB in the second half.
  expect(end - middle).toBeLessThan(25);
});

test.each([
  [12, 4000, 3000, 250],
  [48, 8000, 6000, 600],
])(
  "a phone's photo of %i MP, turned and in Display P3, loads in bounded memory",
  async (_, width, height, most) => {
    const file = join(folder, 'photo');
    await sharp({ create: { width, height, channels: 3, background: '#c08040' } })
      .withMetadata({ orientation: 6 })
      .withIccProfile('p3')
      .jpeg()
      .toFile(file);
    const { megabytes, last, ...size } = await run(['photo', file]);
    console.log(`${width}×${height}: ${megabytes} MB`);
    expect(size).toEqual({ width: height, height: width });
    [0xc0, 0x80, 0x40, 255].forEach((value, i) =>
      expect(Math.abs(last[i] - value)).toBeLessThan(3),
    );
    expect(megabytes).toBeLessThan(most);
  },
);

test('200 Pixels that share a 64 MB image and overhang the picture take bounded memory', async () => {
  const { megabytes, ...ended } = await run(['overhanging']);
  console.log(`overhanging: ${megabytes} MB`);
  expect(ended).toEqual({
    png: 'drawn',
    far: 'drawn',
    smooth: 'drawn',
    tile: 'drawn',
  });
  // The image, and the one copy by which a change to it is noticed, take 128 MB of this.
  expect(megabytes).toBeLessThan(364);
});
