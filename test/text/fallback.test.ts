// What is drawn for a character that the user's fonts lack.
import { readdirSync, readFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-js';
import opentype from 'opentype.js';
import { measureText, rect, text } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { typeset, withFont } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { font, fontBytes, type FontName } from '../support/fonts';
import { colorsIn, glyphsIn } from '../support/glyphs';
import { distance, sameBytes } from '../support/reference';

const set = (content: string, fonts: FontName[] = ['inter'], more = {}) =>
  typeset(10, 40, content, { font: fonts.map(font), size: 32, color: 'black', ...more });
const colorsOf = ({ scene }) => new Set(colorsIn(scene));
const drawn = (...args: Parameters<typeof set>) => glyphsIn(set(...args).scene);
const draw = (shapes, options = {}) =>
  rgba(options).render([rect(0, 0, 400, 60, 'white'), ...shapes]);
const line = (content: string, x = 10, align: any = 'left') =>
  text(x, 40, content, 'black', 32, align);

const TWEMOJI = new URL('../../node_modules/@discordapp/twemoji/dist/svg/', import.meta.url);
const textOf = (file: string) =>
  String.fromCodePoint(...file.split('-').map((it) => parseInt(it, 16)));
const files = readdirSync(TWEMOJI).filter((it) => !/\p{Private_Use}/u.test(textOf(it)));
/** A single character is asked for in colour. */
const emojiOf = (file: string) => textOf(file) + (file.includes('-') ? '' : '\ufe0f');

describe('the shipped emoji', () => {
  test("look as resvg draws Twemoji's own files", () => {
    // These have a stroke, clip paths, the even-odd rule, and translucent parts.
    const odd = [
      '1faae.svg',
      '1fae8.svg',
      '1fa87.svg',
      '1f60e.svg',
      '1f1e6-1f1f1.svg',
      '1f576.svg',
    ];
    const options = {
      font: { loadSystemFonts: false },
      fitTo: { mode: 'width', value: 72 },
      background: 'gray',
    } as const;
    const pixels = (svg: string | Buffer) => ({ data: new Resvg(svg, options).render().pixels });
    for (const file of [...odd, ...files.filter((_, i) => i % 25 === 0)]) {
      const paths = drawn(emojiOf(file)).map(({ d, color }) => `<path fill="${color}" d="${d}"/>`);
      const ours = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -1792 2048 2048">${paths.join('')}</svg>`;
      const expected = pixels(readFileSync(new URL(file, TWEMOJI)));
      expect(distance(pixels(ours), expected).worst, file).toBeLessThanOrEqual(96);
    }
  });

  test('are all there, and measureText gives each that is drawn in colour an em', () => {
    const all = files.map(emojiOf);
    const isOneEmoji = ({ box, missing }) => box.w === 32 && missing.length === 0;
    expect(all).toEqual(expect.arrayContaining(['🐦‍🔥', '🪏\ufe0f', '🇨🇶']));
    expect(all.filter((it) => !isOneEmoji(set(it)) || measureText(it, 1) !== 1)).toEqual([]);
    const shipped = opentype.parse(new Uint8Array(fontBytes('shipped')).buffer);
    const isPlain = (it: string) =>
      !/\p{Emoji_Presentation}/u.test(it) && shipped.charToGlyphIndex(it) > 0;
    const singles = files.filter((it) => !it.includes('-')).map(textOf);
    expect(singles.filter((it) => (measureText(it, 1) === 1) === isPlain(it))).toEqual([]);
  });

  test.each(['🏳️‍🌈', '❤️‍🔥', '1️⃣', '🤷‍♂️'])('%s is the same without its U+FE0F', (emoji) => {
    expect(drawn(emoji.replaceAll('\ufe0f', ''))).toEqual(drawn(emoji));
  });

  test('follow the selectors, and otherwise the nature of the character', () => {
    const isColored = (it: string) => !colorsOf(set(it, ['hebrew'])).has('#000000');
    expect(['⚡', '❤\ufe0f', '⛏', '🐍\ufe0e'].filter((it) => !isColored(it))).toEqual([]);
    expect(['⚡\ufe0e', '❤', '©', '1', '1\ufe0f', '#'].filter(isColored)).toEqual([]);
  });

  test("come after the user's fonts, unless only they are in colour and that is asked for", () => {
    expect(colorsOf(set('😀', ['dejaVu']))).toEqual(new Set(['#000000']));
    expect(drawn('❤\ufe0f🐈‍⬛', ['dejaVu'])).toEqual(drawn('❤\ufe0f🐈‍⬛'));
    expect(drawn('😀', ['inter', 'notoEmoji'])).toEqual(drawn('😀', ['notoEmoji']));
  });

  test('list a sequence that they do not know, and show its parts, which a Text fits in one em', () => {
    expect(drawn('🐍\u200d🔥')).toEqual(drawn('🐍🔥'));
    expect(set('🐍\u200d🔥 🇦🇦 🐦‍🔥🪏').missing).toEqual(['🐍\u200d🔥', '🇦🇦']);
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
  expect(glyphsIn(scene)[0]).toEqual(drawn('Ł', ['shipped'])[0]);
  expect(set('Łukasz').box.w).toBeCloseTo(measureText('Ł', 32) + set('ukasz').box.w);
  expect(drawn('Иван')).toEqual(drawn('Иван', ['shipped']));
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
  expect(set(written)).toMatchObject({ lines: [written], missing: [] });
  expect(drawn(written)).toEqual(drawn(shown));
  expect(distance(draw([line(written)]), draw([line(shown)])).worst).toBeLessThanOrEqual(64);
});

test('a letter keeps its font if that lacks only the stroke through it', () => {
  expect(drawn('B\u0336')).toEqual(drawn('B'));
});

test('missing lists the boxes that show, once each and as they were written', () => {
  expect(set('李 a 뱀 李\u3000\u200b שלו खि').missing).toEqual(['李', '뱀', 'ש', 'ל', 'ו', 'खि']);
  expect(set('李\n뱀', ['inter'], { maxLines: 1 }).missing).toEqual(['李']);
  expect(set('李 뱀', ['inter', 'korean', 'chinese']).missing).toEqual([]);
});
