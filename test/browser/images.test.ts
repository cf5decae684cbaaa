import type { Browser, Page } from 'playwright-core';
import { pixels, polygon, rect, svg, text, type Scene } from 'sceneprint';
import { loadImage } from 'sceneprint/image';
import { png, rgba } from 'sceneprint/png';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { pieces } from '../../examples/chess/pieces';
import { areaAverage, bricks, imageFrom, ringAvatar } from '../support/artwork';
import { launchChromium } from '../support/chromium';
import { decodePng } from '../support/decode';
import {
  animatedPng,
  animation,
  chunk,
  fading,
  gifOf,
  noisePng,
  ODD_JPEGS,
  photo,
  PNG_KINDS,
} from '../support/image-files';
import { bundle } from '../support/page';
import {
  chromaticities,
  gamma,
  profileChunk,
  PROFILES,
  withChunks,
  withProfile,
} from '../support/profiles';
import { distance, plainResvg } from '../support/reference';

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage();
});

afterAll(() => browser?.close());

const fileOf = (image) => [...png().render([pixels(0, 0, image.width, image.height, image)])];

describe('sceneprint/image in a page', () => {
  const call = (name: string, ...args: unknown[]) =>
    page.evaluate(([name, args]) => (window as any).images[name](...args), [name, args] as const);

  beforeAll(async () => {
    await page.addScriptTag({
      type: 'module',
      content: await bundle(new URL('images.page.ts', import.meta.url)),
    });
    await page.waitForFunction(() => 'images' in window);
  });

  test('decodes every kind of PNG as Chromium does', async () => {
    for (const kind of PNG_KINDS) {
      const [ours, theirs] = await call('decoded', [...noisePng(kind, 19, 11)]);
      // A canvas premultiplies, and Chromium cuts 16 bits to 8 where we round.
      expect(distance(ours, theirs).worst, JSON.stringify(kind)).toBeLessThanOrEqual(
        kind.depth === 16 ? 3 : 1,
      );
    }
  });

  test('decodes turned and CMYK JPEGs as Chromium does', async () => {
    const turned = [1, 2, 3, 4, 5, 6, 7, 8].map((orientation) =>
      photo().withMetadata({ orientation }),
    );
    for (const source of [...turned, photo().toColourspace('cmyk')]) {
      const [ours, theirs] = await call('decoded', [
        ...(await source.jpeg({ chromaSubsampling: '4:4:4' }).toBuffer()),
      ]);
      expect(ours.width).toBe(theirs.width);
      expect(distance(ours, theirs).worst).toBeLessThanOrEqual(4);
    }
  });

  async function expectAsChromium(files: Record<string, Buffer | Promise<Buffer>>, most: number) {
    for (const [name, file] of Object.entries(files)) {
      const [ours, theirs] = await call('decoded', [...(await file)]);
      expect.soft(ours.width, name).toBe(theirs.width);
      expect.soft(distance(ours, theirs).worst, name).toBeLessThanOrEqual(most);
    }
  }

  test('decodes WebP, GIF and the first frame of an animation as Chromium does', () =>
    expectAsChromium(
      {
        lossy: fading().webp().toBuffer(),
        lossless: fading().webp({ lossless: true }).toBuffer(),
        'a WebP whose EXIF would turn it': photo()
          .withMetadata({ orientation: 6 })
          .webp()
          .toBuffer(),
        'animated WebP': animation().webp().toBuffer(),
        'animated GIF': animation().gif().toBuffer(),
        'a small frame': gifOf(4, 3, 1, 1),
        'a frame that sticks out': gifOf(1, 1, 2, 0),
        'animated PNG': animatedPng(true),
        'animated PNG with a still': animatedPng(false),
      },
      // A canvas premultiplies.
      2,
    ));

  test('decodes the JPEGs of careless writers as Chromium does', async () => {
    const plain = await photo().jpeg({ optimiseCoding: false }).toBuffer();
    const files = Object.entries(ODD_JPEGS).map(([name, change]) => [name, change(plain)]);
    await expectAsChromium(Object.fromEntries(files), 0);
  });

  test('applies profiles and gamma as Chromium does', async () => {
    const [png, jpeg] = [await photo().png().toBuffer(), await photo().jpeg().toBuffer()];
    const grey = await photo().toColourspace('b-w').png().toBuffer();
    const proPhoto = chromaticities(0.3457, 0.3585, 0.7347, 0.2653, 0.1596, 0.8404, 0.0366, 0.0001);
    await expectAsChromium(
      {
        'P3 JPEG': photo().withIccProfile('p3').jpeg({ chromaSubsampling: '4:4:4' }).toBuffer(),
        'P3 WebP': photo().withIccProfile('p3').webp({ lossless: true }).toBuffer(),
        'P3 by code points': withChunks(png, chunk('cICP', [12, 13, 0, 1])),
        'Adobe RGB JPEG': withProfile(jpeg, PROFILES['Adobe RGB']),
        'Adobe RGB PNG': withChunks(png, profileChunk(PROFILES['Adobe RGB']), gamma(1)),
        grey: withChunks(grey, profileChunk(PROFILES['grey with a gamma of 1.8'])),
        'gamma 1': withChunks(png, gamma(1)),
        'gamma 1/1.8': withChunks(png, gamma(1 / 1.8)),
        'gamma 1/2.2': withChunks(png, gamma(1 / 2.2)),
        chromaticities: withChunks(png, gamma(1 / 1.8), proPhoto),
        'chromaticities alone': withChunks(png, proPhoto),
        'chromaticities and a gamma of 1/2.2': withChunks(png, gamma(1 / 2.2), proPhoto),
      },
      2,
    );
  });

  test('applies each code point of a cICP chunk as Chromium does', async () => {
    const png = withChunks(await photo().png().toBuffer(), profileChunk(PROFILES['Adobe RGB']));
    const points = Array.from({ length: 24 }, (_, n) => [
      [n, 13, 0, 1],
      // 16 and 18 are HDR, which Chromium tone-maps.
      n === 16 || n === 18 ? [9, 13, 0, 0] : [1, n, 0, 1],
    ]).flat();
    const files = points.map((it) => [it.join(), withChunks(png, chunk('cICP', it))]);
    await expectAsChromium(Object.fromEntries(files), 2);
  });

  test.each(['smooth', 'sharp'] as const)('canvas obeys %s sampling', async (sampling) => {
    const shrunk = await call('drawn', fileOf(ringAvatar()), sampling, 48);
    expect(distance(shrunk, areaAverage(ringAvatar(), 48, 48)).worst).toBeLessThanOrEqual(1);
    const enlarged = await call('drawn', fileOf(bricks()), sampling, 64);
    expect(
      distance(enlarged, rgba().render([pixels(0, 0, 64, 64, bricks(sampling))])).worst,
    ).toBeLessThanOrEqual(2);
  });
});

describe('inline SVG', () => {
  /** The screenshot of the picture in the element with the id `shown`. */
  async function shown(html: string, tab = page) {
    await tab.setContent(`<!doctype html>${html}`, { waitUntil: 'load' });
    const clip = (await tab.locator('#shown > svg').boundingBox())!;
    return decodePng(await tab.screenshot({ clip }));
  }
  const inline = (scene: Scene, style = '') =>
    `<div id="shown" style='${style}'>${svg().render(scene)}</div>`;
  const onWhite = (w: number, h: number, ...shapes: Scene) => [
    rect(0, 0, w, h, 'white'),
    ...shapes,
  ];
  const twice = (image, side: number) =>
    onWhite(2 * side, side, pixels(0, 0, side, side, image), pixels(side, 0, side, side, image));

  test.each([undefined, 'sharp', 'smooth'] as const)(
    'enlarges a shared image with sampling %s as png does',
    async (sampling) => {
      const scene = twice(bricks(sampling), 64);
      expect(distance(await shown(inline(scene)), rgba().render(scene)).worst).toBeLessThanOrEqual(
        2,
      );
    },
  );

  test('shrinks an avatar, with sampling or without, to about the average of the area', async () => {
    const apart = async (sampling?: 'sharp') =>
      distance(
        await shown(inline(twice(ringAvatar(sampling), 48))),
        rgba().render(twice(ringAvatar('sharp'), 48)),
      ).mean;
    expect(await apart('sharp')).toBeLessThan(5);
    expect(await apart()).toBeLessThan(5);
  });

  test('holds a chess position of 180 px sprites in under 250 KB, and shows it', async () => {
    const sprite = (name: string) =>
      loadImage(png({ width: 180 }).render(pieces[name], { width: 100, height: 100 }));
    const army = (color: string, ranks: string[], top: number) =>
      [...ranks.join('')].map((kind, i) =>
        pixels((i % 8) * 50, top + (i >> 3) * 50, 50, 50, sprite(color + kind)),
      );
    const [officers, pawns] = ['rnbqkbnr', 'pppppppp'];
    const scene = onWhite(
      400,
      400,
      ...army('b', [officers, pawns], 0),
      ...army('w', [pawns, officers], 300),
    );
    const markup = svg().render(scene);
    expect(markup.match(/data:image/g)).toHaveLength(12);
    expect(markup.length).toBeLessThan(250_000);
    for (const picture of [await shown(inline(scene)), plainResvg(scene)]) {
      expect(distance(picture, rgba().render(scene)).mean).toBeLessThan(3);
    }
  });

  test('shows its own images after other documents, hidden ones too', async () => {
    const blue = imageFrom(16, 16, () => [0, 0, 255, 255]);
    const scene = twice(bricks(), 64);
    const others = [twice(blue, 64), twice(bricks('smooth'), 20)]
      .map((it) => svg().render(it))
      .join('');
    for (const before of [others, `<div hidden>${others}</div>`]) {
      expect(distance(await shown(before + inline(scene)), rgba().render(scene)).worst).toBe(0);
    }
  });

  test("keeps Pixels sharp under the policy style-src 'self'", async () => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="style-src 'self'">`;
    const scene = [
      ...twice(bricks(), 64),
      pixels(
        8,
        8,
        32,
        32,
        imageFrom(2, 1, (x) => [x * 255, 0, 0, 255]),
      ),
    ];
    // The filter shows if the policy is not in force. A policy outlasts its document, so it gets a tab.
    const picture = await shown(
      policy + inline(scene, 'filter:invert(1)'),
      await browser.newPage(),
    );
    expect(distance(picture, rgba().render(scene)).worst).toBe(0);
  });

  describe('is not changed by an inherited', () => {
    const star = [0, 2, 4, 1, 3].map((i) => ({
      x: 170 + 20 * Math.sin(i * 1.2566),
      y: 30 - 20 * Math.cos(i * 1.2566),
    }));
    const scene = onWhite(
      200,
      90,
      text(30, 30, 'fi 1/2  l0', 'navy', 18),
      polygon(star, 'teal'),
      pixels(8, 40, 48, 48, bricks('smooth')),
    );
    let plain;
    beforeAll(async () => void (plain = await shown(inline(scene))));

    test.each([
      'stroke:red',
      'text-shadow:2px 2px red',
      'text-anchor:end',
      'writing-mode:vertical-rl',
      'font-size-adjust:0.9',
      'fill-rule:evenodd;fill-opacity:0.3',
      'image-rendering:pixelated',
      'dominant-baseline:hanging;direction:rtl;text-transform:uppercase;text-emphasis:dot',
      'font:italic small-caps bold condensed 40px serif;letter-spacing:3px;word-spacing:9px;text-decoration:underline',
    ])('%s', async (style) => {
      expect(distance(await shown(inline(scene, `width:200px;${style}`)), plain).worst).toBe(0);
    });

    test('feature of the font, even one that this font lacks', async () => {
      await page.setContent(inline(scene, 'font-feature-settings:"smcp";font-kerning:none'));
      const style = await page.$eval('text', (it) => {
        const { fontFeatureSettings, fontKerning } = getComputedStyle(it);
        return [fontFeatureSettings, fontKerning];
      });
      expect(style).toEqual(['normal', 'auto']);
    });
  });
});
