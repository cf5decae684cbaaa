import { animatedSvg, rect } from 'sceneprint';
import { expect, test } from 'vitest';
import { AnimationBudget } from '../../../src/render/animation/budget';
import { refusal } from '../../support/refusal';

/** How many of 100,000 frames are drawn, if each takes so much work. */
function framesDrawn(work: number, length?: number) {
  const budget = new AnimationBudget(length);
  let drawn = 0;
  try {
    for (; drawn < (length ?? 100_000); drawn++) {
      budget.beginFrame();
      budget.spend(work);
    }
  } catch (error) {
    expect(error.code).toBe('LIMIT_EXCEEDED');
  }
  return drawn;
}

test.each([
  ['light frames, without end', 5e6, undefined, 100_000],
  ['a few frames that take seconds', 9e8, 10, 10],
  ['very many of them', 9e8, 100_000, 2],
  ['an iterator of them', 9e8, undefined, 11],
])('%s', (_, work, length, drawn) => {
  expect(framesDrawn(work, length)).toBe(drawn);
});

test('very many frames of very many shapes are refused, though nothing changes', () => {
  const frames = Array(100_000).fill(Array(200_000).fill(rect(0, 0, 1, 1, '#ff0000')));
  expect(refusal(() => animatedSvg().render(frames))).toMatch(/^LIMIT_EXCEEDED animation: /);
});
