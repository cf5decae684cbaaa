import fc from 'fast-check';
import opentype from 'opentype.js';
import { circle, parseScene, rect, text, type Polygon, type Scene } from 'sceneprint';
import { typeset, withFont } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { font, fontBytes } from '../support/fonts';
import { refusal } from '../support/refusal';

const style = { font: font('dejaVu'), size: 20, color: 'red' };
const set = (content: string, more = {}) => typeset(100, 50, content, { ...style, ...more });
const widthOf = (content: string, more = {}) => set(content, more).box.w;

function inkOf(scene: Scene) {
  const points = scene.flatMap((shape) => (shape as Polygon).points);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { x1: Math.min(...xs), y1: Math.min(...ys), x2: Math.max(...xs), y2: Math.max(...ys) };
}

describe('a line', () => {
  test('has the advance and the ink that another font reader finds', () => {
    const reference = opentype.parse(new Uint8Array(fontBytes('dejaVu')).buffer).charToGlyph('g');
    const { scene, box } = set('g');
    expect(box.w).toBeCloseTo((reference.advanceWidth * 20) / 2048, 3);
    const expected = reference.getPath(100, 50, 20).getBoundingBox();
    for (const [side, at] of Object.entries(inkOf(scene)))
      expect(at).toBeCloseTo(expected[side], 1);
  });

  test('is a normal scene that survives JSON', () => {
    const { scene } = set('é 🐍', { font: [style.font, font('twemoji')] });
    expect(parseScene(JSON.parse(JSON.stringify(scene)))).toEqual(scene);
  });

  test.each([
    ['left', 0],
    ['center', 0.5],
    ['right', 1],
  ])('lies %s of x, each line by itself', (align, share) => {
    const { scene, box } = set('H\nHHH', { align });
    expect(box.x).toBeCloseTo(100 - share * box.w);
    expect(inkOf([scene[0]]).x1).toBeCloseTo(inkOf(set('H').scene).x1 - share * widthOf('H'));
  });

  test('hangs from its top or middle, by the height that the font gives it', () => {
    // DejaVu Sans has an ascent of 1901 and a descent of 483, of 2048.
    expect(set('H').box).toMatchObject({ y: 50 - 18, h: 23 });
    expect(set('H\nH', { anchor: 'top' }).box).toMatchObject({ y: 50, h: 46 });
    expect(inkOf(set('H', { anchor: 'top' }).scene).y2).toBe(68);
    const { scene, box } = set('H\nH', { anchor: 'middle', lineHeight: 2 });
    expect(box).toMatchObject({ y: 10, h: 80 });
    expect(scene.map((it) => inkOf([it]).y2)).toEqual([37, 77]);
  });

  test('keeps exact heights in a scene of small units', () => {
    expect(set('H', { size: 0.5 }).box.h).toBeCloseTo((0.5 * 2384) / 2048);
  });

  test('may be empty, and its breaks and controls are as people save them', () => {
    expect(set('')).toMatchObject({ scene: [], lines: [''], box: { w: 0, h: 23 } });
    expect(set('\ufeffa\tb\r\nc\rd\u2028\0').lines).toEqual(['\ufeffa b', 'c', 'd', '\ufffd']);
    expect(set('\ufeffa\u200b').scene).toEqual(set('a').scene);
  });

  test('runs right to left only if all its letters do, or if it is told to', () => {
    expect(set('שלום!').scene).toEqual(set('שלום!', { direction: 'rtl' }).scene);
    expect(set('שלום won').scene).toEqual(set('שלום won', { direction: 'ltr' }).scene);
    expect(set('שלום!', { direction: 'ltr' }).scene).not.toEqual(set('שלום!').scene);
  });

  test.each(['🇮🇱', '🅰️', 'ℹ️'])('is not turned left to right by the emoji %s', (emoji) => {
    const content = `שלום ${emoji}!`;
    expect(set(content).scene).toEqual(set(content, { direction: 'rtl' }).scene);
  });
});

describe('several fonts', () => {
  test('draw a character that none has by another spelling of it', () => {
    const inter = { font: font('inter') };
    expect(set('Jean\u2011Luc\u2010\u212bke', inter).scene).toEqual(
      set('Jean-Luc-Åke', inter).scene,
    );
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
    expect(scene).toHaveLength(1);
    expect(inkOf(scene).x2).toBeLessThan(100 + box.w);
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
      expect(set(name, icons)).toMatchObject({ scene: { length: 1 }, box: { w: 20 }, missing: [] });
    expect(set('home', icons).scene).toEqual(set('\ue88a', icons).scene);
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
  expect(atLeast.scene[0]).toEqual(set('H', { ...optical, size: 16 }).scene[0]);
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
    const { y1, y2 } = inkOf([scene[0]]);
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
  [{ maxLines: 0 }, 'maxLines: expected a whole number from 1 up, got 0'],
  [{ maxWidth: -1 }, 'maxWidth: expected 0 or more, got -1'],
])('a bad option is named: %#', (more, message) => {
  expect(refusal(() => set('a', more))).toBe(`INVALID_OPTION ${message}`);
});

test('a text that is no string is named', () => {
  expect(refusal(() => set(2048 as any))).toContain('typeset text: expected a string, got 2048');
});
