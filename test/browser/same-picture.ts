// Holds what a browser drew of a sample against what `png` draws.
import { viewportOf, type Image } from 'sceneprint';
import { png } from 'sceneprint/png';
import type { samples } from 'sceneprint/testing';
import { expect } from 'vitest';
import { decodePng } from '../support/decode';

type Sample = (typeof samples)[number];

/** The ways in which a browser draws each sample, and at what scale. */
export const WAYS = [
  ['canvas', 1],
  ['canvas', 1.5],
  ['offscreen', 1],
  ['svg', 1],
  ['svg', 1.5],
] as const;

export function sizeOf({ scene, viewport }: Sample, scale: number) {
  const { width, height } = viewport ?? viewportOf(scene);
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

const places = ({ width, height }: Image) =>
  Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);

const apart = (a: Image, i: number, b: Image, j: number) =>
  Math.max(...[0, 1, 2, 3].map((c) => Math.abs(a.data[i * 4 + c] - b.data[j * 4 + c])));

/** The largest difference among the pixels that `reference` shows no edge or border near. */
function worstAwayFromEdges(reference: Image, other: Image, reach: number) {
  const { width, height } = reference;
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  const inside = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height;
  let worst = 0;
  for (const [x, y] of places(reference)) {
    const at = y * width + x;
    const difference = apart(reference, at, other, at);
    const differs = (dx: number, dy: number) =>
      !inside(x + dx, y + dy) || apart(reference, at, reference, at + dy * width + dx) > 0;
    if (difference > worst && !offsets.some((dy) => offsets.some((dx) => differs(dx, dy)))) {
      worst = difference;
    }
  }
  return worst;
}

/** Left, top, right and bottom of the light pixels in some rows. Samples write on black. */
export function inkEdges(image: Image, from: number, to: number) {
  const ink = places(image).filter(
    ([x, y]) => y >= from && y < to && image.data[(y * image.width + x) * 4] > 64,
  );
  const [xs, ys] = [ink.map(([x]) => x), ink.map(([, y]) => y)];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** `sent` is a picture from pictures.page.ts, with its bytes in base64. Text may lie `slack` pixels off. */
export function expectSamePicture(sample: Sample, scale: number, sent: any, slack = 1) {
  const { scene, viewport } = sample;
  const { height } = viewport ?? viewportOf(scene);
  const size = sizeOf(sample, scale);
  const reference = decodePng(png(size).render(scene, viewport));
  const drawn = { ...sent, data: Buffer.from(sent.data, 'base64') };
  expect(drawn).toMatchObject(size);

  // For a glyph that the font lacks, a browser takes one from the machine, where png draws a box.
  const lines = scene.filter((it) => it.tag === 'Text' && it.size > 0 && it.text !== '');
  const borrowed = lines.filter((it) => /[🐍得]/u.test(it.text));
  const end = Math.floor(Math.min(height, ...borrowed.map((it) => it.y - it.size * 1.25)) * scale);
  const reach = lines.length > 0 ? 2 : 1;
  // A shadow's faint end passes for flat colour, and a browser's blur is only near a Gaussian.
  const most = sample.name === 'shadow' ? 3 : 2;
  expect(worstAwayFromEdges({ ...reference, height: end }, drawn, reach)).toBeLessThanOrEqual(most);

  for (const line of lines.filter((it) => !borrowed.includes(it))) {
    const rows = [(line.y - line.size) * scale, (line.y + line.size * 0.3) * scale] as const;
    const [expected, found] = [inkEdges(reference, ...rows), inkEdges(drawn, ...rows)];
    const off = Math.max(...expected.map((edge, i) => Math.abs(edge - found[i])));
    expect(off, `ink at ${found}, against ${expected}`).toBeLessThanOrEqual(slack);
  }
}
