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

/** These have outlines that are placed to a quarter of a pixel, where 1.0.0 placed them exactly. */
const SNAPPED = ['sample-text-unicode', 'sample-text-controls', 'blocks-middle'];

/** 1.0.0 gave a wide character too little room, so only the rows above the first are compared. */
const RIGHT_ROWS = { 'sample-text-unicode': 40 };

test.each(STILLS)('$name is drawn as released', ({ name, scene, options, viewport }) => {
  const [now, then] = [png(options).render(scene, viewport), golden(`${name}.png`)].map(decodePng);
  expect([now.width, now.height]).toEqual([then.width, then.height]);
  const length = 4 * then.width * (RIGHT_ROWS[name] ?? then.height);
  const [drawn, released] = [now, then].map(({ data }) => ({ data: data.subarray(0, length) }));
  expect(distance(drawn, released).worst).toBeLessThanOrEqual(SNAPPED.includes(name) ? 64 : 0);
});

const delays = (frames: Shown[]) => frames.map(({ delay }) => delay);

describe.each(ANIMATIONS)('$name', ({ name, scenes, options }) => {
  const exact = playApng(golden(`${name}.apng`));

  test('plays as released, as an APNG', () => {
    const now = playApng(apng(options).render(scenes));
    expect(delays(now)).toEqual(delays(exact));
    now.forEach((frame, i) => expect(distance(frame, exact[i]).worst).toBe(0));
  });

  test('plays as released, as a GIF, or in truer colours where it has too many', () => {
    const [now, then] = [gif(options).render(scenes), golden(`${name}.gif`)].map(playGif);
    expect(delays(now)).toEqual(delays(then));
    const [error, released] = [now, then].map((frames) =>
      Math.max(...frames.map((frame, i) => distance(frame, exact[i]).worst)),
    );
    expect(error).toBeLessThanOrEqual(released);
  });
});
