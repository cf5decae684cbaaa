import { circle, rect } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal';

/** Each takes about a second to paint, and is within the limit for one picture. */
const HEAVY = ['#ff000010', '#0000ff10'].map((color) => [
  rect(0, 0, 1000, 1000, 'white'),
  ...Array(600).fill(circle(500, 500, 499, color)),
]);

test('an array of 100,000 heavy frames is refused after a few', () => {
  const frames = Array.from({ length: 100_000 }, (_, i) => HEAVY[i % 2]);
  let chunks = 0;
  const message = refusal(() => {
    for (const chunk of gif().stream(frames, { width: 1000, height: 1000 }))
      chunks += Math.sign(chunk.length);
  });
  expect(message).toMatch(/^LIMIT_EXCEEDED animation: .* pixels of painting is over the limit/);
  expect(chunks).toBeLessThan(5);
});

test('a heavy frame that stays costs no painting, however long it shows', () => {
  expect(gif().render(Array(200).fill(HEAVY[0])).length).toBeGreaterThan(0);
});
