import { newGame } from 'sceneprint';
import { thumbnail } from 'sceneprint/png';
import { expect } from 'vitest';
import { decodePng, pixelAt } from '../../support/decode';

export const ESM = `import { newGame } from 'sceneprint'; import { thumbnail } from 'sceneprint/png';`;
export const CJS = `const { newGame } = require('sceneprint'), { thumbnail } = require('sceneprint/png');`;
export const THUMBNAIL = `thumbnail(newGame(42)).toString('base64')`;

/** Holds what `THUMBNAIL` gave against the specification, and against the source's own bytes. */
export function expectThumbnail(base64: string) {
  const image = decodePng(Buffer.from(base64, 'base64'));
  expect(image).toMatchObject({ width: 400, height: 400 });
  expect(pixelAt(image, 210, 210)).toEqual([0x7c, 0xb3, 0x42, 255]);
  const scoreRow = Array.from({ length: 80 }, (_, x) => pixelAt(image, x, 12)[2]);
  expect(Math.max(...scoreRow), 'the score is drawn').toBeGreaterThan(200);
  expect(base64).toBe(thumbnail(newGame(42)).toString('base64'));
}
