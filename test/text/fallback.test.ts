// What is drawn for a character that the user's fonts lack.
import { create } from 'fontkit';
import { measureText, rect, text } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { typeset, withFont } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { hasEmoji } from '../../src/text/emoji';
import { font, fontBytes, type FontName } from '../support/fonts';
import { distance, sameBytes } from '../support/reference';

const set = (content: string, fonts: FontName[] = ['inter'], more = {}) =>
  typeset(10, 40, content, { font: fonts.map(font), size: 32, color: 'black', ...more });
const colorsOf = ({ scene }) => new Set(scene.map(({ color }) => color));
const draw = (shapes, options = {}) =>
  rgba(options).render([rect(0, 0, 400, 60, 'white'), ...shapes]);
const line = (content: string, x = 10, align: any = 'left') =>
  text(x, 40, content, 'black', 32, align);

const SEQUENCES = ['👍🏽', '☝🏿', '👩‍🚀', '👨‍👩‍👧‍👦', '👩🏻‍❤️‍💋‍👨🏿', '🇧🇷', '🏴󠁧󠁢󠁳󠁣󠁴󠁿', '🏳️‍🌈', '❤️‍🔥', '1️⃣', '#️⃣', '❤️', '©️'];
const singles = (create(fontBytes('twemoji')) as any).characterSet
  .map((code: number) => String.fromCodePoint(code))
  .filter((it: string) => it > '\x7f' && /\p{Emoji}/u.test(it)) as string[];

describe('the shipped emoji', () => {
  test("have the layers that fontkit finds in Twemoji's own file", () => {
    const sample = singles.filter((_, i) => i % 12 === 0).map((it) => `${it}\ufe0f`);
    for (const emoji of [...SEQUENCES, ...sample]) {
      const [ours, expected] = [set(emoji), set(emoji, ['twemoji'])];
      expect(ours.box.w, emoji).toBe(32);
      expect(
        ours.scene.map((it: any) => it.color),
        emoji,
      ).toEqual(expected.scene.map((it: any) => it.color));
      expect(distance(draw(ours.scene), draw(expected.scene)).worst, emoji).toBeLessThanOrEqual(64);
    }
  });

  test('are all there, and measureText gives each that is drawn in colour an em', () => {
    expect(singles.length).toBeGreaterThan(1400);
    expect(singles.filter((it) => !hasEmoji(it))).toEqual([]);
    const shipped = create(fontBytes('shipped')) as any;
    const isPlain = (it: string) =>
      !/\p{Emoji_Presentation}/u.test(it) && shipped.hasGlyphForCodePoint(it.codePointAt(0));
    expect(singles.filter((it) => (measureText(it, 1) === 1) === isPlain(it))).toEqual([]);
    expect(SEQUENCES.filter((it) => measureText(it, 1) !== 1)).toEqual([]);
  });

  test.each(['🏳️‍🌈', '❤️‍🔥', '1️⃣', '🤷‍♂️'])('%s is the same without its U+FE0F', (emoji) => {
    expect(set(emoji.replaceAll('\ufe0f', '')).scene).toEqual(set(emoji).scene);
  });

  test('follow the selectors, and otherwise the nature of the character', () => {
    const isColored = (it: string) => !colorsOf(set(it, ['hebrew'])).has('#000000');
    expect(['⚡', '❤\ufe0f', '⛏', '🐍\ufe0e'].filter((it) => !isColored(it))).toEqual([]);
    expect(['⚡\ufe0e', '❤', '©', '1', '1\ufe0f', '#'].filter(isColored)).toEqual([]);
  });

  test("come after the user's fonts, unless only they are in colour and that is asked for", () => {
    expect(colorsOf(set('😀', ['dejaVu']))).toEqual(new Set(['#000000']));
    expect(set('❤\ufe0f🐈‍⬛', ['dejaVu']).scene).toEqual(set('❤\ufe0f🐈‍⬛').scene);
    expect(set('😀', ['inter', 'notoEmoji']).scene).toEqual(set('😀', ['notoEmoji']).scene);
  });

  test('show a sequence that they do not know as its parts, which a Text fits in one em', () => {
    expect(set('🐍\u200d🔥').scene).toEqual(set('🐍🔥').scene);
    const parts = text(10, 40, '🐍🔥', 'black', 16);
    expect(sameBytes(draw([line('🐍\u200d🔥')]).data, draw([parts]).data)).toBe(true);
  });

  test('take the alpha of the text', () => {
    expect(colorsOf(set('🟩', ['inter'], { color: '#ff000080' }))).toEqual(new Set(['#78b15980']));
  });

  test.each(['left', 'center', 'right'])(
    'lie in a Text where measureText puts them, aligned %s',
    (align) => {
      const content = 'Bo 💣🚩🟩⬛ 1️⃣ ❤️ ok';
      const scene = [line(content, { left: 5, center: 200, right: 395 }[align], align)];
      const expected = withFont(scene, [font('shipped'), font('twemoji')]);
      expect(distance(draw(scene), draw(expected)).worst).toBeLessThanOrEqual(80);
    },
  );

  test('are drawn in a right-to-left Text, and behind the fonts option', () => {
    for (const [content, options] of [
      ['ثعبان 🐍 اخضر', {}],
      ['שלום 🐍', { fonts: [font('hebrew')] }],
    ] as const) {
      const expected = withFont(
        [line(content)],
        [font('shipped'), font('hebrew'), font('twemoji')],
      );
      expect(distance(draw([line(content)], options), draw(expected)).worst).toBeLessThanOrEqual(
        64,
      );
    }
  });
});

test("the shipped font has what the user's lack, and only that", () => {
  const { scene, missing } = set('Łukasz Иван');
  expect(missing).toEqual([]);
  expect(scene[0]).toEqual(set('Ł', ['shipped']).scene[0]);
  expect(set('Łukasz').box.w).toBeCloseTo(measureText('Ł', 32) + set('ukasz').box.w);
  expect(set('Иван').scene).toEqual(set('Иван', ['shipped']).scene);
  expect(withFont([line('Иван')], font('inter'))).toEqual(set('Иван').scene);
});

test.each([
  ['𝐁𝐨𝐛', 'Bob'],
  ['𝓑𝓸𝓫 ①', 'Bob 1'],
  ['𝐁\u1dc0', 'B'],
  ['a\u1dc0\u20ddb', 'ab'],
  ['e\u1dc0\u0301', 'é'],
  ['🐍\u1dc0', '🐍'],
])('%s is drawn as %s', (written, shown) => {
  expect(set(written)).toMatchObject({ scene: set(shown).scene, lines: [written], missing: [] });
  expect(distance(draw([line(written)]), draw([line(shown)])).worst).toBeLessThanOrEqual(64);
});

test('a letter keeps its font if that lacks only the stroke through it', () => {
  expect(set('B\u0336').scene).toEqual(set('B').scene);
});

test('missing lists the boxes that show, once each and as they were written', () => {
  expect(set('李 a 뱀 李\u3000\u200b שלו खि').missing).toEqual(['李', '뱀', 'ש', 'ל', 'ו', 'खि']);
  expect(set('李\n뱀', ['inter'], { maxLines: 1 }).missing).toEqual(['李']);
  expect(set('李 뱀', ['inter', 'korean', 'chinese']).missing).toEqual([]);
});
