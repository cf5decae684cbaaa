import { measureText, parseScene, svg, text, viewportOf } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/decode';
import { skiaContext, throughResvg, throughSkia } from '../support/peers';

test.each([
  ['  7   pts ', '  7   pts '],
  ['a\tb\nc\r\nd\re\u2028f', 'a b c d e f'],
  ['a\vb\fc\x85d', 'a b c d'],
  ['\0\x07\x1b\x7f\x9b', '\ufffd'.repeat(5)],
  ['\ud83d.\udc0d', '\ufffd.\ufffd'],
  ['Zoë 🐍 得点', 'Zoë 🐍 得点'],
])('%j is shown as %j', (raw, shown) => {
  expect(parseScene([text(0, 0, raw, 'red', 1)])[0]).toMatchObject({ text: shown });
});

test.each(['', 'Score: 7', '  a ', 'Ωμέγα Игрок', 'e\u0301', 'a\u200db'])(
  'measureText agrees with Skia on %j',
  (line) => {
    const ctx = Object.assign(skiaContext(1, 1), { font: '64px "DejaVu Sans Mono"' });
    expect(measureText(line, 64)).toBeCloseTo(ctx.measureText(line).width, 0);
  },
);

test('a tab and a missing letter are each one column of 1233/2048 em', () => {
  expect(measureText('a\tא', 2048)).toBe(3 * 1233);
});

test('an East Asian character is one em, so the automatic viewport holds a line of them', () => {
  expect(measureText('贪吃蛇の得点표', 28)).toBe(196);
  expect(measureText('뱀'.normalize('NFD'), 28)).toBe(28);
  expect(viewportOf([text(0, 28, '贪吃蛇の得点표', 'red', 28)]).width).toBe(196);
});

test.each(['🐍', '👍🏽', '👩‍🚀', '🇧🇷', '1️⃣', '👨‍👩‍👧‍👦', '⭐'])('%s is one character of one em', (emoji) => {
  expect(measureText(`a${emoji}`, 2048)).toBe(1233 + 2048);
});

test('spaces keep the same columns in SVG, canvas and PNG', () => {
  const scene = [text(0, 30, '  7   pts', 'red', 20 / (1233 / 2048))];
  const size = { width: 200, height: 40 };
  const pictures = [
    throughResvg(svg().render(scene, size)),
    throughSkia(scene, size),
    rgba().render(scene, size),
  ];
  for (const image of pictures) {
    const inked = (column: number) =>
      Array.from({ length: 18 * 40 }).some(
        (_, i) => pixelAt(image, column * 20 + 1 + (i % 18), Math.floor(i / 18))[3] > 128,
      );
    expect(Array.from({ length: 10 }, (_, i) => (inked(i) ? '#' : ' ')).join('')).toBe(
      '  #   ### ',
    );
  }
});
