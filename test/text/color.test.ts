import { rect } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { loadFont, typeset, type Font } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../support/decode';
import { font, fontBytes } from '../support/fonts';
import { colorsIn, glyphsIn } from '../support/glyphs';
import { refusal } from '../support/refusal';
import { fileOf, tablesOf, words } from '../support/sfnt';

const set = (content: string, fonts: Font | Font[], color = 'black') =>
  typeset(0, 90, content, { font: fonts, size: 100, color });
const colorsOf = (...args: Parameters<typeof set>) => colorsIn(set(...args).scene);

describe('COLR version 0 from WOFF2', () => {
  const emoji = font('twemoji');

  test('draws a flag in its colours', () => {
    const picture = rgba().render([rect(0, 0, 100, 100, 'gray'), ...set('🇫🇷', emoji).scene]);
    const stripes = [15, 50, 85].map((x) => pixelAt(picture, x, 50).slice(0, 3));
    expect(stripes).toEqual([
      [0x00, 0x24, 0x95],
      [0xee, 0xee, 0xee],
      [0xed, 0x29, 0x39],
    ]);
  });

  test.each(['👍🏽', '👩‍🚀', '1️⃣', '1\u20e3', '❤️‍🔥', '🏳️‍🌈', '🏳\u200d🌈', '⛹️‍♀️', '👨‍👩‍👧‍👦', '🏴󠁧󠁢󠁳󠁣󠁴󠁿'])(
    'draws %s as one character',
    (sequence) => {
      const fonts = [font('inter'), emoji];
      expect(set(sequence, fonts).box.w).toBe(100);
      expect(colorsOf(sequence, fonts, '#010203')).not.toContain('#010203');
      expect(glyphsIn(set(sequence, fonts).scene)).not.toEqual(
        glyphsIn(set([...sequence][0], fonts).scene),
      );
    },
  );

  test('leaves a sequence that it does not know to the shipped emoji', () => {
    expect(set('🐦‍🔥', emoji).scene).toEqual(set('🐦‍🔥', font('inter')).scene);
  });

  test('leaves digits, which it has only as blanks, to the next font', () => {
    expect(set('#1', [emoji, font('inter')]).scene).toEqual(set('#1', font('inter')).scene);
  });

  test('obeys the selectors for emoji and for text, whichever font is first', () => {
    expect(colorsOf('❤\ufe0f', [font('dejaVu'), emoji])).toEqual(['#dd2e44']);
    expect(colorsOf('❤\ufe0e', [emoji, font('dejaVu')])).toEqual(['#000000']);
  });

  test('takes the alpha of the text', () => {
    expect(colorsOf('❤', emoji, '#00000080')).toEqual(['#dd2e4480']);
  });
});

describe('a TTF whose A is made colourful', () => {
  const tables = tablesOf(fontBytes('shipped'));
  const [A, B] = [36, 37];
  /** Red, and half-transparent blue. */
  const CPAL = words(0, 2, 1, 2, 0, 14, 0, 0x0000, 0xffff, 0xff00, 0x0080);
  const withColr = (COLR: Buffer) => loadFont(fileOf({ ...tables, COLR, CPAL }));
  const firstGlyph = (letter: string, fonts = font('shipped')) =>
    glyphsIn(set(letter, fonts).scene)[0];

  test('in version 0 has its layers, of which one may take the colour of the text', () => {
    const colorful = withColr(words(0, 1, 0, 14, 0, 20, 3, A, 0, 3, B, 0, A, 1, B, 0xffff));
    expect(colorsOf('AC', colorful, 'lime')).toEqual([
      '#ff0000',
      '#0000ff80',
      '#00ff00',
      '#00ff00',
    ]);
    expect(firstGlyph('A', colorful).d).toBe(firstGlyph('B').d);
  });

  /** A table of version 1, in which A is the first of `paints`. Each is a format and its fields. */
  const painted = (...paints: number[]) =>
    withColr(
      Buffer.concat([
        words(1, 0, 0, 0, 0, 0, 0, 0, 34, ...Array(8).fill(0), 0, 1, A, 0, 10),
        Buffer.from(paints),
      ]),
    );
  const RED_B = [10, 0, 0, 6, 0, B, 2, 0, 0, 0x40, 0];

  test.each<[string, number[], (x: number, y: number) => number[]]>([
    ['moved', [14, 0, 0, 8, 4, 0, 2, 0], (x, y) => [x + 50, y + 25]],
    ['scaled about a point', [22, 0, 0, 10, 0x20, 0, 8, 0, 0, 0], (x, y) => [50 + x / 2, y / 2]],
    ['turned', [24, 0, 0, 6, 0x20, 0], (x, y) => [-y, x]],
    ['skewed', [28, 0, 0, 8, 0x10, 0, 0, 0], (x, y) => [x - y, y]],
  ])('in version 1 may be %s', (_, transform, expected) => {
    const startOf = ({ d, scale }) =>
      d
        .match(/-?\d+/g)
        .slice(0, 2)
        .map((it: string) => Number(it) * scale);
    const [before, after] = [firstGlyph('B'), firstGlyph('A', painted(...transform, ...RED_B))].map(
      startOf,
    );
    const [x, up] = expected(before[0], -before[1]);
    expect([after[0], -after[1]]).toEqual([expect.closeTo(x, 1), expect.closeTo(up, 1)]);
  });

  test('is refused if its paints have no end, or cannot be made of plain outlines', () => {
    expect(refusal(() => set('A', painted(11, 0, A)))).toMatch(/^INVALID_FONT .* is damaged/);
    expect(refusal(() => set('A', painted(10, 0, 0, 6, 0, A, ...RED_B)))).toMatch(
      /^INVALID_FONT .* one outline clipped by another, which cannot be drawn/,
    );
  });
});
