import { parseScene, rect, text, tile } from 'sceneprint';
import { expect, test } from 'vitest';

test('lowered, a wide character is cut by its own width, and a joined emoji stays whole', () => {
  const line = text(-12, 15, '王王👩‍🚀王王', 'black', 10);
  expect(parseScene(tile([[rect(0, 0, 20, 20, 'white'), line]])).at(-1)).toMatchObject({
    x: -2,
    text: '王👩‍🚀',
  });
});
