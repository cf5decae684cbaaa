import { circle, clip, rect, svg } from 'sceneprint';
import { expect, test } from 'vitest';

const scene = [rect(0, 0, 10, 10, 'red')];

test.each([
  ['a scene as the options', () => svg(scene as any), '.render(scene)'],
  [
    'a size in pixels as the viewport',
    () => svg().render(scene, { width: 256 } as any),
    'png({ width })',
  ],
  ['a scene to clip', () => clip(scene as any, circle(5, 5, 5, 'red')), 'not a scene'],
])('the error for %s says what to write', (_, mistake, hint) => {
  expect(mistake).toThrow(hint);
});
