// The files in fixtures/golden were drawn by 1.0.0. Never draw them again: they are what users have.
import { readFileSync } from 'node:fs';
import { apng, gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { playApng, playGif } from '../support/animations';
import { decodePng } from '../support/decode';
import { distance } from '../support/reference';
import { ANIMATIONS, STILLS } from './scenes';

const golden = (file: string) => readFileSync(`fixtures/golden/${file}`);

/** These have outlines that are placed to a quarter of a pixel, where 1.0.0 placed them exactly. */
const SNAPPED = ['sample-text-unicode', 'sample-text-controls', 'blocks-middle'];

test.each(STILLS)('$name is drawn as released', ({ name, scene, options, viewport }) => {
  const [now, then] = [png(options).render(scene, viewport), golden(`${name}.png`)].map(decodePng);
  expect([now.width, now.height]).toEqual([then.width, then.height]);
  expect(distance(now, then).worst).toBeLessThanOrEqual(SNAPPED.includes(name) ? 64 : 0);
});

describe.each([
  { extension: 'gif', animator: gif, play: playGif },
  { extension: 'apng', animator: apng, play: playApng },
])('as $extension', ({ extension, animator, play }) => {
  test.each(ANIMATIONS)('$name plays as released', ({ name, scenes, options }) => {
    const [now, then] = [animator(options).render(scenes), golden(`${name}.${extension}`)].map(
      play,
    );
    expect(now.map(({ delay }) => delay)).toEqual(then.map(({ delay }) => delay));
    now.forEach((frame, i) => expect(distance(frame, then[i]).worst).toBe(0));
  });
});
