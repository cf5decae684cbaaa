// The files in fixtures/golden were drawn by 1.0.0. Never draw them again: they are what users have.
import { readFileSync } from 'node:fs';
import { apng, gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { playApng, playGif, type Shown } from '../support/animations';
import { decodePng } from '../support/decode';
import { distance } from '../support/reference';
import { ANIMATIONS, STILLS } from './scenes';

const golden = (file: string) => readFileSync(`fixtures/golden/${file}`);

/** These have letters that are placed to a quarter of a pixel, or a seam that 1.0.0 left open. */
const RETOUCHED = ['sample-text-unicode', 'sample-text-controls', 'blocks-middle', 'pong-middle'];

/** The edge of a Circle or a small Polygon may lie one of resvg's samples from where 1.0.0 had it. */
const hasFigures = (scene) => scene.some(({ tag }) => tag === 'Circle' || tag === 'Polygon');

/** 1.0.0 gave a wide character too little room, so only the rows above the first are compared. */
const RIGHT_ROWS = { 'sample-text-unicode': 40 };

test.each(STILLS)('$name is drawn as released', ({ name, scene, options, viewport }) => {
  const [now, then] = [png(options).render(scene, viewport), golden(`${name}.png`)].map(decodePng);
  expect([now.width, now.height]).toEqual([then.width, then.height]);
  const length = 4 * then.width * (RIGHT_ROWS[name] ?? then.height);
  const [drawn, released] = [now, then].map(({ data }) => ({ data: data.subarray(0, length) }));
  const { worst, mean } = distance(drawn, released);
  const allowed = RETOUCHED.includes(name) || hasFigures(scene) ? 64 : 0;
  // An edge that two blocks share snaps by up to half a pixel.
  expect(worst).toBeLessThanOrEqual(name === 'blocks-middle' ? 128 : allowed);
  expect(mean).toBeLessThan(0.3);
});

const delays = (frames: Shown[]) => frames.map(({ delay }) => delay);

describe.each(ANIMATIONS)('$name', ({ name, scenes, options }) => {
  const exact = playApng(golden(`${name}.apng`));

  test('plays as released, as an APNG', () => {
    const now = playApng(apng(options).render(scenes));
    expect(delays(now)).toEqual(delays(exact));
    now.forEach((frame, i) => {
      const { worst, mean } = distance(frame, exact[i]);
      expect(worst).toBeLessThanOrEqual(name === 'blocks' || hasFigures(scenes[0]) ? 96 : 0);
      expect(mean).toBeLessThan(0.3);
    });
  });

  test('plays as released, as a GIF, or in truer colours where it has too many', () => {
    const [now, then] = [gif(options).render(scenes), golden(`${name}.gif`)].map(playGif);
    expect(delays(now)).toEqual(delays(then));
    const errorOf = (frames: Shown[], truth: Shown[]) =>
      Math.max(...frames.map((frame, i) => distance(frame, truth[i]).worst));
    const exactNow = playApng(apng(options).render(scenes));
    expect(errorOf(now, exactNow)).toBeLessThanOrEqual(errorOf(then, exact));
  });
});
