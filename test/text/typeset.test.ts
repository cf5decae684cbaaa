import fc from 'fast-check';
import opentype from 'opentype.js';
import { circle, keyed, rect, text } from 'sceneprint';
import { typeset, withFont } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { font, fontBytes } from '../support/fonts';
import { colorsIn, glyphsIn, inkOf } from '../support/glyphs';
import { refusal } from '../support/refusal';

const style = { font: font('dejaVu'), size: 20, color: 'red' };
const set = (content, more = {}) => typeset(100, 50, content, { ...style, ...more });
const widthOf = (content, more = {}) => set(content, more).box.w;

const drawn = (content, more = {}) => glyphsIn(set(content, more).scene);

describe('a line', () => {
  test('has the advance and the ink that another font reader finds', () => {
    const reference = opentype.parse(new Uint8Array(fontBytes('dejaVu')).buffer).charToGlyph('g');
    const { scene, box } = set('g');
    expect(box.w).toBeCloseTo((reference.advanceWidth * 20) / 2048, 3);
    const expected = reference.getPath(100, 50, 20).getBoundingBox();
    for (const [side, at] of Object.entries(inkOf(glyphsIn(scene))))
      expect(at).toBeCloseTo(expected[side], 1);
  });

  test('is one node for each line that draws, which has each outline once and survives JSON', () => {
    const { scene } = set('eye 🐍\n \nee');
    expect(scene.map(({ tag, text }) => `${tag} ${text}`)).toEqual(['Glyphs eye 🐍', 'Glyphs ee']);
    expect(scene[0].glyphs.slice(0, 3).map(({ outline }) => outline)).toEqual([0, 1, 0]);
    expect(scene[1].outlines).toEqual([scene[0].outlines[0]]);
    expect(JSON.parse(JSON.stringify(scene))).toEqual(scene);
  });

  test.each([
    ['left', 0],
    ['center', 0.5],
    ['right', 1],
  ])('lies %s of x, each line by itself', (align, share) => {
    const { scene, box } = set('H\nHHH', { align });
    expect(box.x).toBeCloseTo(100 - share * box.w);
    expect(inkOf([glyphsIn(scene)[0]]).x1).toBeCloseTo(inkOf(drawn('H')).x1 - share * widthOf('H'));
  });

  test('hangs from its top or middle, by the height that the font gives it', () => {
    // DejaVu Sans has an ascent of 1901 and a descent of 483, of 2048.
    expect(set('H').box).toMatchObject({ y: 50 - 18, h: 23 });
    expect(set('H\nH', { anchor: 'top' }).box).toMatchObject({ y: 50, h: 46 });
    expect(inkOf(drawn('H', { anchor: 'top' })).y2).toBe(68);
    const { scene, box } = set('H\nH', { anchor: 'middle', lineHeight: 2 });
    expect(box).toMatchObject({ y: 10, h: 80 });
    expect(scene.map(({ y }) => y)).toEqual([37, 77]);
  });

  test('keeps exact heights in a scene of small units', () => {
    expect(set('H', { size: 0.5 }).box.h).toBeCloseTo((0.5 * 2384) / 2048);
  });

  test('may be empty, and its breaks and controls are as people save them', () => {
    expect(set('')).toMatchObject({ scene: [], lines: [''], box: { w: 0, h: 23 } });
    expect(set('\ufeffa\tb\r\nc\rd\u2028\0').lines).toEqual(['\ufeffa b', 'c', 'd', '\ufffd']);
    expect(drawn('\ufeffa\u200b')).toEqual(drawn('a'));
  });

  test('runs right to left only if all its letters do, or if it is told to', () => {
    expect(set('שלום!').scene).toEqual(set('שלום!', { direction: 'rtl' }).scene);
    expect(set('שלום won').scene).toEqual(set('שלום won', { direction: 'ltr' }).scene);
    expect(set('שלום!', { direction: 'ltr' }).scene).not.toEqual(set('שלום!').scene);
  });

  test.each([
    ['שלום won!', 'rtl'],
    ['12 (won) שלום!', 'ltr'],
    ['\u2068Ada\u2069 שלום!', 'rtl'],
    ['12!', 'ltr'],
  ])("with 'auto', %s runs %s as its first letter does", (content, direction) => {
    expect(set(content, { direction: 'auto' })).toEqual(set(content, { direction }));
    expect(drawn(content, { direction: 'ltr' })).not.toEqual(drawn(content, { direction: 'rtl' }));
  });

  test.each(['🇮🇱', '🅰️', 'ℹ️'])('is not turned left to right by the emoji %s', (emoji) => {
    const content = `שלום ${emoji}!`;
    expect(set(content).scene).toEqual(set(content, { direction: 'rtl' }).scene);
  });
});

describe('several fonts', () => {
  test('draw a character that none has by another spelling of it', () => {
    const inter = { font: font('inter') };
    expect(drawn('Jean\u2011Luc\u2010\u212bke', inter)).toEqual(drawn('Jean-Luc-Åke', inter));
  });

  test('keep a word in the one that has all of it', () => {
    const both = { font: [font('inter'), font('dejaVu')] };
    expect(set('thắng', both).scene).toEqual(set('thắng').scene);
    expect(set('thang', both).scene).toEqual(set('thang', { font: font('inter') }).scene);
  });

  test('share a word that none has all of', () => {
    const split = { font: [font('inter'), font('interVietnamese')] };
    expect(widthOf('hắn', split)).toBeCloseTo(
      widthOf('h', split) + widthOf('ắ', { font: font('interVietnamese') }) + widthOf('n', split),
    );
  });

  test.each(['李', 'खि', '\u0e49'])('draw %s, which none has, as one box', (missing) => {
    const { scene, box } = set(missing, { font: font('inter') });
    expect(glyphsIn(scene)).toHaveLength(1);
    expect(inkOf(glyphsIn(scene)).x2).toBeLessThan(100 + box.w);
  });

  test('draw a space that none has as a space', () => {
    const { scene, box } = set(' \u3000', { font: font('twemoji') });
    expect([scene, box.w]).toEqual([[], 25]);
  });
});

describe('an icon font', () => {
  const icons = { font: [font('icons'), font('inter')] };

  test('draws each name as one icon, and leaves other words to the next font', () => {
    for (const name of ['home', 'arrow_back', '3d_rotation', '360'])
      expect(set(name, icons)).toMatchObject({
        scene: [{ glyphs: { length: 1 } }],
        box: { w: 20 },
        missing: [],
      });
    expect(drawn('home', icons)).toEqual(drawn('\ue88a', icons));
    expect(drawn('home', { ...icons, letterSpacing: 2 })).toEqual(drawn('home', icons));
    expect(set('homey', icons).scene).toEqual(set('homey', { font: font('inter') }).scene);
    expect(set('home', { font: [style.font, font('icons')] })).toEqual(set('home'));
  });

  test('has no name broken or cut', () => {
    expect(set('home search', { ...icons, maxWidth: 5 }).lines).toEqual(['home', 'search']);
  });
});

test('a font with optical sizes is set for the size that it shrinks to', () => {
  const optical = { font: font('interOptical'), maxLines: 1 };
  const shrunk = set('Hamburgefonstiv', { ...optical, size: 64, minSize: 16, maxWidth: 140 });
  expect(shrunk.lines).toEqual(['Hamburgefonstiv']);
  expect(shrunk.box.w).toBeLessThanOrEqual(140);
  const atLeast = set('Hamburgefonstiv', { ...optical, size: 64, minSize: 16, maxWidth: 100 });
  expect(glyphsIn(atLeast.scene)[0]).toEqual(drawn('H', { ...optical, size: 16 })[0]);
});

describe('maxWidth', () => {
  test('wraps at spaces, after hyphens and at soft hyphens, and breaks a longer word', () => {
    const maxWidth = widthOf('two three');
    expect(set('one two   three well-known', { maxWidth }).lines).toEqual([
      'one two',
      'three',
      'well-',
      'known',
    ]);
    expect(set('under\xadstanding', { maxWidth }).lines).toEqual(['under-', 'standing']);
    expect(set('a 00000000000000 b', { maxWidth }).lines).toEqual(['a', '0000000', '0000000', 'b']);
    expect(set('a 10\xa0km away', { maxWidth: widthOf('10 km') }).lines).toEqual([
      'a',
      '10\xa0km',
      'away',
    ]);
  });

  test('makes no blank line of the spaces before a first word', () => {
    const maxWidth = widthOf('0000') + 1;
    expect(set('  0000', { maxWidth }).lines).toEqual(['  000', '0']);
    expect(set('  0000', { maxWidth, minSize: 5 }).lines).toEqual(['  0000']);
  });

  test('leaves one character on a line that has room for none', () => {
    expect(set('ab 👩‍🚀', { maxWidth: 0 }).lines).toEqual(['a', 'b', '👩‍🚀']);
  });

  test('fills each line as far as it can, and loses nothing', () => {
    const words = fc.array(fc.stringMatching(/^[A-Za-z]{1,6}$/), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(words, fc.integer({ min: 130, max: 400 }), (list, maxWidth) => {
        const { lines, box } = set(list.join(' '), { maxWidth });
        expect(lines.join(' ')).toBe(list.join(' '));
        expect(box.w).toBeLessThanOrEqual(maxWidth);
        lines.slice(1).forEach((next, i) => {
          expect(widthOf(`${lines[i]} ${next.split(' ')[0]}`)).toBeGreaterThan(maxWidth);
        });
      }),
      { numRuns: 30 },
    );
  });
});

test.each([
  ['AVATAR To, Wave P.A. office Y fluff-ffi Tokyo', 'dejaVu'],
  ['AVATAR To, Wave -> P.A. 1x2 Y-A T-V Tokyo', 'inter'],
  ['الثعبان الأخضر فاز في اللعبة لا إله', 'arabic'],
  ['खिलाड़ी विजेता क्षत्रिय श्री कर्म हिन्दी', 'devanagari'],
] as const)(
  'each line of %s is shaped as if it stood alone, wherever it is broken',
  (content, name) => {
    for (let maxWidth = 10; maxWidth < 200; maxWidth += 7) {
      for (const line of set(content, { font: font(name), maxWidth }).scene)
        expect([{ ...line, y: 50 }]).toEqual(set(line.text, { font: font(name) }).scene);
    }
  },
);

describe('spans', () => {
  const uncolored = (glyphs) => glyphs.map((glyph) => ({ ...glyph, color: '' }));

  test.each([
    ['A', 'V', 'A'],
    ['الث', 'عب', 'ان'],
  ])('of another colour leave %s%s%s kerned and joined', (before, middle, after) => {
    const glyphs = drawn([before, { text: middle, color: 'gold' }, after]);
    expect(uncolored(glyphs)).toEqual(uncolored(drawn(before + middle + after)));
    expect(glyphs.filter(({ color }) => color === '#ffd700')).toHaveLength(middle.length);
  });

  test('of another size keep Arabic letters joined', () => {
    const outlines = (content) => drawn(content).map(({ d }) => d);
    expect(outlines(['الث', { text: 'عب', size: 30 }, 'ان'])).toEqual(outlines('الثعبان'));
  });

  test('have their own font and size, on one baseline and in one node', () => {
    const own = { font: font('interOptical'), size: 40, color: 'blue' };
    const { scene, box } = set(['H', { text: 'x', ...own }]);
    const [expected] = drawn('x', own);
    expect(scene).toHaveLength(1);
    expect(glyphsIn(scene)[1]).toEqual({ ...expected, x: expect.closeTo(100 + widthOf('H'), 1) });
    expect(box.w).toBeCloseTo(widthOf('H') + widthOf('x', own));
  });

  test('make only their own line taller', () => {
    const { scene, box } = set(['a\r', '\nb', { text: 'B', size: 40 }, '\nc'], { lineHeight: 1 });
    expect(box.h).toBeCloseTo(80);
    expect(scene.map(({ text }) => text)).toEqual(['a', 'bB', 'c']);
    expect(glyphsIn(scene).map(({ scale }) => scale * 2048)).toEqual([20, 20, 40, 20]);
  });

  test('wrap and are cut as one text, with an ellipsis in the style before it', () => {
    const spans = ['one t', { text: 'wo three four', color: 'blue' }];
    const more = { maxWidth: widthOf('two three') - 1, maxLines: 2 };
    expect(set(spans, more).lines).toEqual(set('one two three four', more).lines);
    expect(set(spans, more).lines[1]).toMatch(/…$/);
    expect(colorsIn(set(spans, more).scene).at(-1)).toBe('#0000ff');
  });

  test('shrink in proportion', () => {
    const { scene, box, lines } = set(['000', { text: '000', size: 40 }], {
      maxWidth: 60,
      minSize: 5,
    });
    const glyphs = glyphsIn(scene);
    expect([lines, glyphs[5].scale / glyphs[0].scale]).toEqual([['000000'], 2]);
    expect(box.w).toSatisfy((w: number) => w > 58 && w <= 60);
  });

  test('never part a character, and may be empty', () => {
    expect(drawn(['e', { text: '\u0301', size: 90 }, { text: '' }])).toEqual(drawn('é'));
    expect(set([])).toEqual(set(''));
  });
});

describe('letterSpacing', () => {
  test.each([3, -1])(
    'adds %i between characters, and none within one or at the end',
    (letterSpacing) => {
      expect(widthOf('q\u0323 x🐍', { letterSpacing })).toBeCloseTo(
        widthOf('q\u0323 x🐍') + 3 * letterSpacing,
      );
      expect(drawn('q\u0323', { letterSpacing })).toEqual(drawn('q\u0323'));
      expect(widthOf('שלום', { letterSpacing })).toBeCloseTo(widthOf('שלום') + 3 * letterSpacing);
    },
  );

  test('parts a ligature, but no Arabic word', () => {
    expect([drawn('fi').length, drawn('fi', { letterSpacing: 1 }).length]).toEqual([1, 2]);
    expect(drawn('ثعبان', { letterSpacing: 5 })).toEqual(drawn('ثعبان'));
  });

  test('counts in wrapping', () => {
    const maxWidth = widthOf('ab cd', { letterSpacing: 9 });
    expect(set('ab cd ab', { letterSpacing: 9, maxWidth }).lines).toEqual(['ab cd', 'ab']);
    expect(set('ab cd', { letterSpacing: 10, maxWidth }).lines).toEqual(['ab', 'cd']);
  });
});

describe('maxLines', () => {
  test('cuts with an ellipsis only when something is lost', () => {
    const one = { maxLines: 1, maxWidth: widthOf('Ada Lovelace') };
    expect(set('Ada Lovelace', one).lines).toEqual(['Ada Lovelace']);
    expect(set('Ada Lovelace\n', one).lines).toEqual(['Ada Lovelace']);
    expect(set('Ada Lovelace', { ...one, maxWidth: widthOf('Ada Lov…') + 1 }).lines).toEqual([
      'Ada Lov…',
    ]);
    expect(set('a\nb\nc', { maxLines: 2 }).lines).toEqual(['a', 'b…']);
  });

  test('cuts between whole characters, and drops a space before the ellipsis', () => {
    const fonts = { font: [style.font, font('twemoji')], maxLines: 1 };
    expect(set('👩‍🚀'.repeat(9), { ...fonts, maxWidth: 75 }).lines).toEqual(['👩‍🚀👩‍🚀…']);
    expect(set('ab WWW', { maxLines: 1, maxWidth: widthOf('ab …') + 1 }).lines).toEqual(['ab…']);
  });

  test('puts the ellipsis of right-to-left text on its left', () => {
    const { scene } = set('שלום עולם גדול', { maxLines: 1, maxWidth: 80 });
    const { y1, y2 } = inkOf([glyphsIn(scene)[0]]);
    expect(y2 - y1).toBeLessThan(4);
  });
});

describe('minSize', () => {
  const sizeOf = (content: string, more: object) =>
    (20 * widthOf(content, more)) / widthOf(set(content, more).lines[0]);

  test('shrinks a number into its tile, and no further than it must', () => {
    const tile = { maxWidth: 50, minSize: 5 };
    expect(set('131072', tile).lines).toEqual(['131072']);
    expect(widthOf('131072', tile)).toBeLessThanOrEqual(50);
    expect(widthOf('131072', tile)).toBeGreaterThan(48.9);
    expect(sizeOf('2', tile)).toBeCloseTo(20);
  });

  test('shrinks before it cuts, and cuts at the smallest size', () => {
    const name = { maxWidth: 100, maxLines: 1, minSize: 14 };
    expect(set('Ada Lovelace', name).lines).toEqual(['Ada Lovelace']);
    expect(set('Ada King, Countess of Lovelace', name).lines[0]).toMatch(/^Ada King.*…$/);
    expect(sizeOf('Ada King, Countess of Lovelace', name)).toBeCloseTo(14);
  });

  test('wraps rather than shrinks while there are lines to spare', () => {
    expect(sizeOf('Lovelace Ada', { maxWidth: 100, minSize: 5 })).toBeCloseTo(20);
  });
});

test('withFont sets each Text where it stands, and leaves the other shapes', () => {
  const [before, after] = [rect(0, 0, 9, 9, '#ffffff'), circle(1, 1, 1, '#000000')];
  const scene = [before, text(100, 50, 'a\nb', 'red', 20, 'right'), after];
  expect(withFont(scene, style.font)).toEqual([
    before,
    ...set('a b', { align: 'right' }).scene,
    after,
  ]);
});

test('withFont reaches into Groups, keeps keys, and by default uses the shipped font', () => {
  const [{ children }]: any = withFont({
    tag: 'Group',
    children: keyed('a', [text(100, 50, 'Hi 🐍', 'red', 20)]),
  });
  expect(children).toEqual([{ ...set('Hi 🐍', { font: font('shipped') }).scene[0], key: 'a' }]);
});

test.each([
  [{ font: 'Inter' }, 'font: expected a Font from loadFont, got "Inter"'],
  [
    { font: [style.font, { tag: 'Font' }] },
    'font[1]: expected a Font from loadFont, got an object',
  ],
  [{ font: [] }, 'font: expected at least one Font'],
  [{ size: NaN }, 'size: expected a finite number, got NaN'],
  [{ color: 'gren' }, 'color: "gren" is not a CSS colour'],
  [{ anchor: 'bottom' }, 'anchor: expected one of "baseline", "top", "middle", got "bottom"'],
  [
    { weight: 700 },
    'weight: belongs to the font: use loadFont(bytes, { weight }), or load a bold file',
  ],
  [{ letterSpacing: '2px' }, 'letterSpacing: expected a number, got "2px"'],
  [{ maxLines: 0 }, 'maxLines: expected a whole number from 1 up, got 0'],
  [{ maxWidth: -1 }, 'maxWidth: expected 0 or more, got -1'],
])('a bad option is named: %#', (more, message) => {
  expect(refusal(() => set('a', more))).toBe(`INVALID_OPTION typeset ${message}`);
});

test("another function's option is refused", () => {
  expect(refusal(() => set('a', { width: 90 }))).toContain(
    'INVALID_OPTION typeset options: there is no option "width"',
  );
});

test.each([
  [2048, 'typeset text: expected a string, or an array of strings and spans, got 2048'],
  [['a', 7], 'typeset text[1]: expected a string, or a span such as { text, color }, got 7'],
  [[{ color: 'red' }], 'typeset text[0].text: expected a string, got nothing'],
  [[{ text: 'a', size: 0 }], 'typeset text[0].size: expected a number above 0, got 0'],
  [[{ text: 'a', font: 'Inter' }], 'typeset text[0].font: expected a Font from loadFont'],
  [
    [{ text: 'a', colour: 'red' }],
    'typeset text[0]: there is no option "colour"; did you mean color?',
  ],
  [['a'.repeat(6000), 'a'.repeat(6000)], 'typeset text: 12,000 characters is over the limit'],
])('a bad text is named: %#', (content, message) => {
  expect(refusal(() => set(content))).toContain(message);
});
