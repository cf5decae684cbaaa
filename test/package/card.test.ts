// The share card example, in every output. Needs pdftoppm (Debian: poppler-utils).
import { execFileSync } from 'node:child_process';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { canvas, svg } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { avatar, fonts } from '../../examples/card/assets';
import { SAMPLE } from '../../examples/card/sample';
import { view } from '../../examples/card/view';
import { pdf } from '../../examples/pdf';
import { launchChromium } from '../support/chromium';
import { decodePng } from '../support/decode';

const card = view({ ...SAMPLE, avatar }, fonts);
const expected = rgba().render(card);

/** The most that the mean colour of any square of 6 px differs by. Renderers smooth edges differently. */
function worstSquare({ data }: { data: ArrayLike<number> }): number {
  expect(data.length).toBe(expected.data.length);
  const sums = new Float64Array(200 * 105 * 4);
  for (let i = 0; i < data.length; i++) {
    const [x, y] = [(i >> 2) % 1200, Math.floor(i / 4800)];
    sums[(Math.floor(y / 6) * 200 + Math.floor(x / 6)) * 4 + (i & 3)] += data[i] - expected.data[i];
  }
  return sums.reduce((worst, sum) => Math.max(worst, Math.abs(sum) / 36), 0);
}

test('the comparison sees one wrong letter', () => {
  const caption = SAMPLE.caption.replace('players', 'player');
  expect(worstSquare(rgba().render(view({ ...SAMPLE, caption, avatar }, fonts)))).toBeGreaterThan(
    80,
  );
});

test('is the same on a canvas', () => {
  const ctx = createCanvas(1200, 630).getContext('2d');
  canvas(ctx).render(card);
  expect(worstSquare(ctx.getImageData(0, 0, 1200, 630))).toBeLessThan(20);
});

test('is the same as SVG in Chromium', async () => {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 630 } });
    await page.setContent(`<body style="margin:0;overflow:hidden">${svg().render(card)}`);
    expect(worstSquare(decodePng(await page.screenshot()))).toBeLessThan(20);
  } finally {
    await browser.close();
  }
});

test('is the same as a PDF, as Poppler sees it', async () => {
  // Poppler fattens every edge by a part of a pixel, so it draws larger and the picture is shrunk.
  const options = { input: await pdf.render(card), maxBuffer: 1 << 26 };
  const image = await loadImage(execFileSync('pdftoppm', ['-r', '144', '-png', '-'], options));
  const ctx = createCanvas(1200, 630).getContext('2d');
  ctx.drawImage(image, 0, 0, 1200, 630);
  expect(worstSquare(ctx.getImageData(0, 0, 1200, 630))).toBeLessThan(40);
});
