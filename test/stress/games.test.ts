import { test } from 'vitest';
import { CASES, expectSoundPlay } from '../support/random-play';

test.each(CASES)('%s: 100,000 random actions give valid scenes of one size', (...entry) => {
  expectSoundPlay(entry, 1);
});
