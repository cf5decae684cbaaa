import { readFileSync } from 'node:fs';
import opentype from 'opentype.js';
import { measureText, rect, text } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { inShippedFont } from '../../src/text/shipped-fonts';
import { dejaVu } from '../support/peers';
import { distance, plainResvg, sameBytes } from '../support/reference';

const font = (name: string) => opentype.parse(new Uint8Array(readFileSync(dejaVu(name))).buffer);
const mapped: Record<number, number> = font('DejaVuSansMono').tables.cmap.glyphIndexMap;

/** Glyphs are placed to a quarter of a pixel. At these sizes each lies on one already. */
const [SIZE, SMALL] = [14.5, 9.75].map((advance) => (advance * 2048) / 1233);
const PAPER = rect(0, 0, 300, 60, 'white');
const line = (content: string, x = 10, align: any = 'left') =>
  text(x, 40, content, 'black', SIZE, align);
const draw = (shapes, options = {}) => rgba(options).render([PAPER, ...shapes]);

/** resvg samples coarsely, so it draws four times as large, and each pixel is the mean of sixteen. */
function finely(scene) {
  const large = plainResvg(scene, { scale: 4 });
  const data = new Float32Array(large.data.length / 16);
  for (let i = 0; i < large.data.length; i++) {
    const [x, y] = [(i >> 2) % large.width, Math.floor((i >> 2) / large.width)];
    data[4 * ((y >> 2) * (large.width / 4) + (x >> 2)) + (i & 3)] += large.data[i] / 16;
  }
  return { data };
}

test('the table of shipped glyphs equals the font file', () => {
  const wrong: number[] = [];
  for (let code = 0; code < 0x20000; code++) {
    if (inShippedFont(String.fromCodePoint(code)) !== mapped[code] > 0) wrong.push(code);
  }
  expect(wrong).toEqual([]);
});

/** Those that are emoji by nature are asked for in outline. */
const characters = Object.keys(mapped).map((code) =>
  String.fromCodePoint(Number(code)).replace(/\p{Emoji_Presentation}/u, '$&\ufe0e'),
);

test('measureText gives no character of the font more than its column', () => {
  expect(characters.filter((it) => measureText(it, 2048) > 1233)).toEqual([]);
});

test('every character of the font lands where resvg lays it in a line', () => {
  // resvg misplaces marks, of which the Lao vowel U+0EB3 holds one. The browser tests have those.
  const all = characters.filter((it) => !/\p{M}|\u0eb3/u.test(it));
  for (let from = 0; from < all.length; from += 400) {
    const lines = Array.from({ length: 40 }, (_, row) =>
      text(
        20,
        30 + 28 * row,
        `${all.slice(from + row * 10, from + row * 10 + 10).join('')}|`,
        'black',
        SMALL,
      ),
    );
    const scene = [rect(0, 0, 150, 1150, 'white'), ...lines];
    // Where two contours share an edge, as at the horn of ơ, the coverage of both is added up.
    expect(distance(rgba().render(scene), finely(scene)).worst).toBeLessThanOrEqual(96);
  }
});

test.each(['\u{10fffd}', '李', '뱀'.normalize('NFD'), 'ก้', 'खि'])(
  'with no font for it, %s is one box, and the rest of the line is intact',
  (missing) => {
    const [start, width] = [10 + measureText('Zoë ', SIZE), measureText(missing, SIZE)];
    const box = line('\u{10fffd}', start);
    const pieces = [line('Zoë'), box, line(' win', start + width)];
    const ours = draw([line(`Zoë ${missing} win`)]);
    expect(distance(ours, plainResvg([PAPER, ...pieces])).worst).toBeLessThanOrEqual(64);
  },
);

test('a box does not disturb the order of right-to-left words', () => {
  const expected = plainResvg([PAPER, line('ثعبان \u2e3a اخضر')]);
  expect(distance(draw([line('ثعبان \u2e3a\u1dc0 اخضر')]), expected).worst).toBeLessThanOrEqual(64);
});

test.each(['ễ', 'Ẫ', 'ắ', 'ổ', 'ự', 'B\u0336'])(
  'the marks of %s stay in its own column',
  (letter) => {
    const inkRightOf = (x: number, { data }) =>
      data.filter((byte, i) => byte < 128 && (i >> 2) % 300 > x).length;
    const picture = draw([line(letter)]);
    expect(inkRightOf(11 + measureText('x', SIZE), picture)).toBe(0);
    expect(inkRightOf(0, picture)).toBeGreaterThan(
      inkRightOf(0, draw([line(letter.normalize('NFD')[0])])),
    );
  },
);

test('spaces are kept', () => {
  const column = measureText('x', SIZE);
  const words = [line('7', 10 + 2 * column), line('pts', 10 + 6 * column)];
  expect(distance(draw([line('  7   pts')]), finely([PAPER, ...words])).worst).toBeLessThan(20);
});

test('control characters and lone surrogates draw as U+FFFD', () => {
  expect(sameBytes(draw([line('a\x07\x1b\ud800\uffff')]).data, draw([line('a����')]).data)).toBe(
    true,
  );
});
