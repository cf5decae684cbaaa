import { fade, rect, text } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { withFont } from 'sceneprint/text';
import { expect, test } from 'vitest';

const paper = rect(0, 0, 200, 80, 'white');
const line = (color: string) => [text(10, 60, 'a🦊❤️', color, 50)];

test.each([
  ['a Text', line],
  ['Glyphs', (color: string) => withFont(line(color))],
])('the layers of a translucent emoji in %s do not show through each other', (_, build) => {
  const { data } = rgba().render([paper, ...build('#00000066')]);
  const expected = rgba().render([paper, ...fade(build('#000000'), 0.4)]).data;
  const worst = data.reduce((most, value, i) => Math.max(most, Math.abs(value - expected[i])), 0);
  expect(worst).toBeLessThanOrEqual(1);
});
