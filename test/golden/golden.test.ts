// The files in fixtures/golden were drawn by 3.0.0, and every pixel must stay. After a change that is
// meant to alter them, RECORD=1 draws them again. Look at what changed before you commit it.
import { readFileSync, writeFileSync } from 'node:fs';
import { apng, gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { playApng, playGif } from '../support/animations';
import { decodePng } from '../support/decode';
import { distance } from '../support/reference';
import { ANIMATIONS, STILLS } from './scenes';

function golden(file: string, drawn: Uint8Array) {
  if (process.env.RECORD) writeFileSync(`fixtures/golden/${file}`, drawn);
  return readFileSync(`fixtures/golden/${file}`);
}

test.each(STILLS)('$name is drawn as released', ({ name, scene, options, viewport }) => {
  const drawn = png(options).render(scene, viewport);
  const [now, then] = [drawn, golden(`${name}.png`, drawn)].map(decodePng);
  expect([now.width, now.height]).toEqual([then.width, then.height]);
  expect(distance(now, then).worst).toBe(0);
});

describe.each(ANIMATIONS)('$name', ({ name, scenes, options }) => {
  test.each([
    ['apng', apng, playApng],
    ['gif', gif, playGif],
  ])('plays as released, as %s', (format, animator, play) => {
    const drawn = animator(options).render(scenes);
    const [now, then] = [drawn, golden(`${name}.${format}`, drawn)].map((it) => play(it));
    expect(now.map(({ delay }) => delay)).toEqual(then.map(({ delay }) => delay));
    now.forEach((frame, i) => expect(distance(frame, then[i]).worst).toBe(0));
  });
});
