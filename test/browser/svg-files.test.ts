// loadSvg against Chromium: each feature, and the real files of five sets on npm.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { SceneprintError, type Image } from 'sceneprint';
import { loadSvg, type LoadSvgOptions } from 'sceneprint/png';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium';
import { FONT_FILES } from '../support/fonts';
import { dejaVu } from '../support/peers';
import { distance } from '../support/reference';
import { doc, FEATURES } from '../support/svg-files';

/** One file in so many of the large sets is compared. `EVERY=1` takes them all. */
const EVERY = Number(process.env.EVERY ?? 16);
const WIDTH = 128;

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await launchChromium(['--font-render-hinting=none', '--disable-lcd-text']);
  page = await browser.newPage();
});
afterAll(() => browser.close());

async function inChromium(markup: string, { width, height }: { width: number; height: number }) {
  const url = await page.evaluate(
    async ({ markup, width, height }) => {
      const image = document.createElement('img');
      image.src = URL.createObjectURL(new Blob([markup], { type: 'image/svg+xml' }));
      await image.decode();
      // An embedded font or SVG is ready only a moment after the image.
      if (/@font-face|image\/svg/.test(markup)) await new Promise((done) => setTimeout(done, 500));
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      canvas.getContext('2d')!.drawImage(image, 0, 0, width, height);
      return canvas.toDataURL();
    },
    { markup, width, height },
  );
  const file = Buffer.from(url.split(',')[1], 'base64');
  return { width, height, data: await sharp(file).ensureAlpha().raw().toBuffer() };
}

/** The most by which the mean of 3 by 3 pixels differs. Two ways of smoothing an edge stay low. */
function worstPatch(a: Image, b: Image) {
  const apart = (i: number) =>
    (i & 3) === 3
      ? a.data[i] - b.data[i]
      : (a.data[i] * a.data[i | 3] - b.data[i] * b.data[i | 3]) / 255;
  let worst = 0;
  for (let i = 0; i < a.data.length; i++) {
    if (Math.abs(apart(i)) <= worst) continue;
    let sum = 0;
    for (const down of [-4 * a.width, 0, 4 * a.width])
      for (const across of [-4, 0, 4]) sum += apart(i + down + across) || 0;
    worst = Math.max(worst, Math.abs(sum) / 9);
  }
  return worst;
}

/** What is wrong, if the pictures differ. Both are then left in out/svg-files. */
async function mismatch(name: string, ours: Image, theirs: Image) {
  const [{ mean }, patch] = [distance(ours, theirs), worstPatch(ours, theirs)];
  if (mean < 2 && patch < 56) return undefined;
  mkdirSync('out/svg-files', { recursive: true });
  const raw = { width: ours.width, height: 2 * ours.height, channels: 4 } as const;
  const both = Buffer.concat([ours, theirs].map(({ data }) => Buffer.from(data as Uint8Array)));
  await sharp(both, { raw }).toFile(`out/svg-files/${name.replace(/\W+/g, '-')}.png`);
  return `${name}: ${mean.toFixed(1)} on average, and ${Math.round(patch)} in one place`;
}

/** An image in a page cannot load a font, so Chromium gets those of the `fonts` option embedded. */
function withFonts(markup: string, faces: Record<string, string>) {
  const rules = Object.entries(faces).map(
    ([descriptors, file]) =>
      `@font-face { ${descriptors}; src: url(data:font/ttf;base64,${readFileSync(file, 'base64')}) }`,
  );
  // Without this, Chromium moves each letter to a whole pixel.
  rules.push('text { text-rendering: geometricPrecision }');
  return markup.replace(/<\/svg>\s*$/, `<style>${rules.join('')}</style></svg>`);
}

test.each(Object.entries(FEATURES))('%s', async (name, markup) => {
  const faces = {
    'font-family: "DejaVu Sans"': FONT_FILES.dejaVu,
    'font-family: "DejaVu Sans Mono"': FONT_FILES.shipped,
  };
  const ours = loadSvg(markup, { fonts: [FONT_FILES.dejaVu] });
  const theirs = await inChromium(/DejaVu/.test(markup) ? withFonts(markup, faces) : markup, ours);
  expect(theirs.data.some(Boolean)).toBe(true);
  expect(await mismatch(name, ours, theirs)).toBeUndefined();
});

test('the comparison sees a dot of three pixels that is missing', async () => {
  const dotted = FEATURES.shapes.replace('</svg>', '<circle cx="55" cy="60" r=".75"/></svg>');
  const ours = loadSvg(FEATURES.shapes);
  expect(worstPatch(ours, await inChromium(dotted, ours))).toBeGreaterThan(56);
});

test('noise displaces a shape as far as in Chromium', async () => {
  const displaced = (scale: number) =>
    doc(
      `<filter id="f"><feTurbulence baseFrequency=".03" numOctaves="2"/><feDisplacementMap in="SourceGraphic" scale="${scale}" xChannelSelector="R" yChannelSelector="G"/></filter><circle cx="100" cy="100" r="70" filter="url(#f)"/>`,
      'width="200" height="200"',
    );
  const ours = loadSvg(displaced(24));
  // The edge is ragged and not smoothed, so single pixels differ. Half as far is well outside that.
  const apart = async (scale: number) => distance(ours, await inChromium(displaced(scale), ours));
  expect((await apart(24)).mean).toBeLessThan(0.5);
  expect((await apart(12)).mean).toBeGreaterThan(1);
});

test("every one of Chromium's CSS properties is drawn, changes nothing, or is refused", async () => {
  const values = [
    ...['7px', '30%', '.5', '30deg', 'red', '5px 5px red', '3px solid red', 'url(#a)', 'scale(.5)'],
    ...['none', 'normal', 'auto', 'initial', 'hidden', 'center', 'both', 'contents', 'dark'],
  ];
  const declarations = await page.evaluate((values) => {
    const names: string[] = [];
    for (const key in document.body.style)
      names.push(
        key.replace(/^webkit/, 'Webkit').replace(/[A-Z]/g, (it) => `-${it.toLowerCase()}`),
      );
    return names.flatMap((name) =>
      values.filter((it) => CSS.supports(name, it)).map((it) => `${name}:${it}`),
    );
  }, values);
  expect(declarations.length).toBeGreaterThan(2000);
  const art =
    '<path d="M8 8h30v20z" fill="teal" stroke="gold" stroke-width="3"/><circle cx="30" cy="34" r="10"/>';
  const sized = 'width="48" height="48"';
  const differing: string[] = [];
  let drawn = 0;
  for (const [i, declaration] of declarations.entries()) {
    if (i % Math.ceil(EVERY / 4) !== 0) continue;
    const onRoot = doc(art, `${sized} style="${declaration}"`);
    for (const markup of [onRoot, doc(`<style>path { ${declaration} }</style>${art}`, sized)]) {
      let ours: Image;
      try {
        ours = loadSvg(markup);
      } catch (error) {
        expect(error).toMatchObject({ code: 'UNSUPPORTED_FORMAT' });
        continue;
      }
      drawn++;
      const name = `${markup === onRoot ? 'svg' : 'path'} ${declaration}`;
      const fault = await mismatch(name, ours, await inChromium(markup, ours));
      if (fault) differing.push(fault);
    }
  }
  expect(drawn).toBeGreaterThan(500);
  expect(differing).toEqual([]);
});

interface Sample {
  name: string;
  markup: string;
  options?: LoadSvgOptions;
  /** The document that shows the same to Chromium. */
  shown?: () => Promise<string>;
}

const filesIn = (folder: string, every = EVERY): Sample[] =>
  readdirSync(`node_modules/${folder}`, { recursive: true, encoding: 'utf8' })
    .filter((it) => it.endsWith('.svg'))
    .sort()
    .filter((_, i) => i % every === 0)
    .map((it) => `${folder}/${it}`)
    .map((name) => ({ name, markup: readFileSync(`node_modules/${name}`, 'utf8') }));

/** A document of one part of a sheet, cut to the pixels that Chromium paints for it. */
async function partAlone(sheet: string, id: string) {
  const inside = sheet.replace(/^[^]*?<svg[^>]*>/, '').replace(/<\/svg>\s*$/, '');
  const namespaces = sheet.match(/xmlns(:\w+)?="[^"]*"/g)!;
  const viewing = (box: number[]) =>
    `<svg ${[...new Set(namespaces)].join(' ')} viewBox="${box}" preserveAspectRatio="none"><defs>${inside}</defs><use id="part" href="#${id}"/></svg>`;
  const view = await page.evaluate(
    (markup) => {
      document.body.innerHTML = markup;
      const { x, y, width, height } = document.querySelector<SVGUseElement>('#part')!.getBBox();
      return [x - 4, y - 4, width + 8, height + 8];
    },
    viewing([0, 0, 1, 1]),
  );
  const SIDE = 3000;
  const { data } = await inChromium(viewing(view), { width: SIDE, height: SIDE });
  let [left, top, right, bottom] = [SIDE, SIDE, 0, 0];
  for (let i = 0; i < SIDE * SIDE; i++) {
    if (data[4 * i + 3] < 128) continue;
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
    [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
  }
  const [across, down] = [view[2] / SIDE, view[3] / SIDE];
  const [x, y] = [view[0] + left * across, view[1] + top * down];
  return viewing([x, y, (right - left) * across, (bottom - top) * down]);
}

function partsOf(file: string, ids: string[], font?: string): Sample[] {
  const markup = readFileSync(`node_modules/${file}`, 'utf8');
  const faces = font && { 'font-family: "DejaVu Serif"; font-weight: bold': font };
  return ids.map((id) => ({
    name: `${file}#${id}`,
    markup,
    options: font ? { id, fonts: [font], width: 3 * WIDTH } : { id },
    shown: () => partAlone(markup, id).then((it) => (faces ? withFonts(it, faces) : it)),
  }));
}

test('real files match or are refused by name, and at least 99% match', async () => {
  const pieces = ['wk', 'wn', 'wp', 'bq', 'bb', 'br'];
  const cards = ['spade_king', 'heart_queen', 'club_10', 'diamond_1', 'joker_red', 'back'];
  const samples = [
    ...filesIn('lucide-static/icons', 2 * EVERY - 1),
    ...filesIn('heroicons', 2 * EVERY - 1),
    ...filesIn('devicon/icons', Math.ceil(EVERY / 2)),
    ...filesIn('cm-chessboard/assets/pieces', 1),
    ...partsOf('cm-chessboard/assets/pieces/standard.svg', pieces),
    ...partsOf('cm-chessboard/assets/pieces/staunty.svg', pieces),
    ...partsOf('svg-cards/svg-cards.svg', cards, dejaVu('DejaVuSerif-Bold')),
  ];
  const [refused, differing]: string[][] = [[], []];
  for (const { name, markup, options, shown } of samples) {
    try {
      const ours = loadSvg(markup, { width: WIDTH, ...options });
      const fault = await mismatch(name, ours, await inChromium((await shown?.()) ?? markup, ours));
      if (fault) differing.push(fault);
    } catch (error) {
      if (!(error instanceof SceneprintError)) throw error;
      refused.push(`${name}: ${error.message}`);
    }
  }
  console.log(`${samples.length} files, of which these are refused:`, refused);
  expect(samples.length).toBeGreaterThan(300);
  expect(differing).toEqual([]);
  for (const message of refused) expect(message).toMatch(/: svg line \d+, </);
  expect(refused.length).toBeLessThanOrEqual(samples.length / 100);
}, 1_200_000);
