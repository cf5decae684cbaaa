import { parseGames } from 'sceneprint/battlesnake';
import { expect, test } from 'vitest';
import { CASES, expectSoundPlay } from '../support/random-play';

test.each(CASES)('%s: 100,000 random actions give valid scenes of one size', (...entry) => {
  expectSoundPlay(entry, 1);
});

test('a Battlesnake file with too many frames is refused', () => {
  const text = JSON.stringify(Array(100_001).fill({ width: 1, height: 1, snakes: [] }));
  expect(() => parseGames(text)).toThrow(
    expect.objectContaining({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining('frames') }),
  );
});
