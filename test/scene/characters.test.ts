import fc from 'fast-check';
import { expect, test } from 'vitest';
import { charactersOf } from '../../src/scene/characters';

const segmenter = new Intl.Segmenter();
const whole = (line: string) => Array.from(segmenter.segment(line), ({ segment }) => segment);

test('a long text is cut as the platform cuts it in one go', () => {
  const pieces = fc.constantFrom(
    'a',
    'e\u0301',
    '👩‍🚀',
    '🇧🇷',
    '🇺',
    '👍🏽',
    'क्षि',
    '\u1107\u1162\u11b7',
    '李',
  );
  fc.assert(
    fc.property(fc.array(pieces, { minLength: 100, maxLength: 300 }), (list) => {
      expect(charactersOf(list.join(''))).toEqual(whole(list.join('')));
    }),
    { numRuns: 20 },
  );
});

test('no mark, joiner, skin tone or flag letter is taken for a character by itself', () => {
  const joining = /[\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}\p{RI}\u200d]/u;
  const all = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code));
  const twice = all.filter((it) => joining.test(it)).map((it) => `李${it}${it}`);
  expect(twice.filter((line) => charactersOf(line).length !== whole(line).length)).toEqual([]);
});
