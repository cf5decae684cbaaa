// The PDF example on real pictures. Needs Poppler's tools (Debian: poppler-utils).
import { execFileSync } from 'node:child_process';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { circle, clip, fade, gradient, rect, text, viewportOf, type Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { pdf } from '../../examples/pdf';
import { EVERYDAY, go } from '../bench/everyday-scenes';
import { blockDistance } from '../support/handlers';
import { nestedScene } from '../support/nested-scenes';

const poppler = async (scene: Scene, tool: string, ...flags: string[]) =>
  execFileSync(tool, flags, { input: await pdf.render(scene), maxBuffer: 1 << 27 });

/** Poppler fattens every edge by a part of a pixel, so it draws larger and the picture is shrunk. */
async function expectDrawn(scene: Scene) {
  const image = await loadImage(
    await poppler(scene, 'pdftoppm', '-r', '288', '-jpeg', '-jpegopt', 'quality=100', '-'),
  );
  const { width, height } = viewportOf(scene);
  const ctx = createCanvas(width, height).getContext('2d');
  ctx.imageSmoothingQuality = 'medium';
  ctx.drawImage(image, 0, 0, width, height);
  const { worst, mean } = blockDistance(
    ctx.getImageData(0, 0, width, height),
    rgba().render(scene),
  );
  expect(worst).toBeLessThan(48);
  expect(mean).toBeLessThan(2);
}

test.each(EVERYDAY)('draws $name', ({ scene }) => expectDrawn(scene(0)));

test.each(Array.from({ length: 24 }, (_, i) => i))('draws nested scene %i', (seed) =>
  expectDrawn(nestedScene(seed)),
);

test('draws an emoji in a Text, and keeps the words', async () => {
  const scene = [rect(0, 0, 240, 80, 'white'), text(10, 60, 'Zoë 🦊', 'black', 60)];
  await expectDrawn(scene);
  expect(`${await poppler(scene, 'pdftotext', '-', '-')}`.trim()).toBe('Zoë 🦊');
});

test('keeps curves, gradients, clips and opacity as vectors', async () => {
  const sky = [gradient(10, 30, 80, 60, ['red', '#0000ff40']), circle(30, 30, 20, 'gold')];
  const scene = [rect(0, 0, 100, 120, 'white'), ...fade(clip(sky, circle(50, 50, 40, 'red')), 0.7)];
  await expectDrawn(scene);
  expect(Buffer.from(await pdf.render(scene)).includes('/Subtype /Image')).toBe(false);
});

test('a Go board is under 150 KB', async () => {
  expect((await pdf.render(go.scene(0))).length).toBeLessThan(150_000);
});
