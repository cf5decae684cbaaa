import { brotliCompressSync, constants } from 'node:zlib';
import opentype from 'opentype.js';
import { loadFont, typeset, type Font } from 'sceneprint/text';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { font, fontBytes } from '../support/fonts';
import { glyphsIn, inkOf } from '../support/glyphs';
import { refusal } from '../support/refusal';
import { collectionOf, fileOf, tablesOf, without, withTransformedHmtx } from '../support/sfnt';

const set = (loaded: Font, content = 'AVé 1') =>
  typeset(0, 0, content, { font: loaded, size: 100, color: 'red' });
const inter = () => tablesOf(fontBytes('interWoff'));

test('WOFF, TTF and an ArrayBuffer of one font give the same shapes, and WOFF2 the same box', () => {
  const ttf = fileOf(inter());
  for (const bytes of [fontBytes('interWoff'), ttf, new Uint8Array(ttf).buffer])
    expect(set(loadFont(bytes))).toEqual(set(font('interWoff')));
  expect(set(font('inter')).box).toEqual(set(font('interWoff')).box);
  expect(font('inter')).toEqual({ tag: 'Font', name: 'Inter Regular' });
});

test.each([
  ['inter', 'interWoff', 0x20, 0x17f],
  ['arabic', 'arabicWoff', 0x600, 0x6ff],
  ['devanagari', 'devanagariWoff', 0x900, 0x97f],
] as const)(
  'each glyph of %s as WOFF2 has the ink that another reader finds in the WOFF',
  (woff2, woff, first, last) => {
    const reference = opentype.parse(new Uint8Array(fontBytes(woff)).buffer);
    const letters = Array.from({ length: last - first }, (_, i) => String.fromCodePoint(first + i))
      .filter(
        (it) =>
          /\p{L}/u.test(it) && it === it.normalize('NFC') && reference.charToGlyphIndex(it) > 0,
        // Shaping makes some letters of two glyphs.
      )
      .filter((it) => glyphsIn(set(font(woff2), it).scene).length === 1);
    expect(letters.length).toBeGreaterThan(25);
    for (const letter of letters) {
      const expected = reference.charToGlyph(letter).getPath(0, 0, 100).getBoundingBox();
      for (const [side, at] of Object.entries(inkOf(glyphsIn(set(font(woff2), letter).scene))))
        expect(Math.abs(at - expected[side]), letter).toBeLessThan(0.2);
    }
  },
);

test('a font that asks for its typographic heights gets those', () => {
  const { tables, unitsPerEm } = opentype.parse(new Uint8Array(fontBytes('shipped')).buffer);
  const { sTypoAscender, sTypoDescender, sTypoLineGap } = tables.os2;
  const asking = tablesOf(fontBytes('shipped'));
  asking['OS/2'][63] |= 0x80;
  const expected = (100 * (sTypoAscender - sTypoDescender + sTypoLineGap)) / unitsPerEm;
  expect(set(loadFont(fileOf(asking))).box.h).toBe(Math.round(expected));
  expect(set(font('shipped')).box.h).not.toBe(Math.round(expected));
});

test('an old font is kerned by its kern table', () => {
  const tables = tablesOf(fontBytes('dejaVu'));
  const widthWithout = (...tags: string[]) =>
    set(loadFont(fileOf(without(tables, ...tags))), 'AVATo').box.w;
  expect(widthWithout('GPOS')).toBeCloseTo(widthWithout('kern'));
  expect(widthWithout()).toBeCloseTo(widthWithout('kern'));
  expect(widthWithout('GPOS', 'kern')).toBeGreaterThan(widthWithout('GPOS') + 10);
});

test("a font that joins letters only by Apple's tables leaves them to the next font", () => {
  const tables = { ...without(tablesOf(fontBytes('arabicWoff')), 'GSUB'), morx: Buffer.alloc(8) };
  const glyphs = (loaded: Font) => glyphsIn(set(loaded, 'ثعبان').scene);
  expect(glyphs(loadFont(fileOf(tables)))).toEqual(glyphs(font('shipped')));
});

test('a WOFF2 whose widths are transformed gives the same shapes, at any weight', () => {
  for (const [name, weight] of [
    ['inter', 400],
    ['interVariable', 800],
  ] as const) {
    const [plain, transformed] = [fontBytes(name), withTransformedHmtx(fontBytes(name))];
    expect(set(loadFont(transformed, { weight }))).toEqual(set(loadFont(plain, { weight })));
  }
});

test('an OTF with cubic curves is drawn, whatever its style', () => {
  const path = new opentype.Path();
  path.moveTo(0, 0);
  path.curveTo(0, 800, 600, 800, 600, 0);
  const glyphs = [
    new opentype.Glyph({ name: '.notdef', advanceWidth: 500, path: new opentype.Path() }),
    new opentype.Glyph({ name: 'n', unicode: 110, advanceWidth: 700, path }),
  ];
  const names = { familyName: 'Arch', styleName: 'Condensed Bold Oblique' };
  const otf = new opentype.Font({
    ...names,
    unitsPerEm: 1000,
    ascender: 800,
    descender: -200,
    glyphs,
  });
  const { scene, box } = set(loadFont(otf.toArrayBuffer()), 'n');
  expect(box.w).toBe(70);
  expect(inkOf(glyphsIn(scene)).y1).toBeCloseTo(-60, 0);
});

test('a font with no names is drawn', () => {
  expect(set(loadFont(fileOf(without(inter(), 'name', 'post', 'OS/2')))).scene).toEqual(
    set(font('interWoff')).scene,
  );
});

test('the bytes may be reused afterwards', () => {
  const bytes = fileOf(inter());
  const loaded = loadFont(bytes);
  bytes.fill(0);
  expect(set(loaded)).toEqual(set(font('interWoff')));
});

test('a host that refuses WebAssembly is named as the cause, and the next call works', () => {
  const refusing = vi.spyOn(WebAssembly, 'Instance').mockImplementationOnce(function () {
    throw new RangeError('Out of memory');
  });
  onTestFinished(() => refusing.mockRestore());
  expect(refusal(() => loadFont(fontBytes('inter')))).toBe(
    'UNSUPPORTED_FORMAT a font needs WebAssembly, which cannot start here (RangeError: Out of memory)',
  );
  refusing.mockRestore();
  expect(loadFont(fontBytes('inter')).name).toBe('Inter Regular');
});

describe('weight', () => {
  test('makes a variable font as wide as the fixed one of that weight', () => {
    const at = (weight?: number) => set(loadFont(fontBytes('interVariable'), { weight })).box.w;
    expect(at(700)).toBeCloseTo(set(font('interBold')).box.w, 0);
    expect(at()).toBeCloseTo(set(font('inter')).box.w, 0);
  });

  test('is refused if the font does not have it', () => {
    expect(loadFont(fontBytes('interBold'), { weight: 700 }).name).toBe('Inter Bold');
    expect(refusal(() => loadFont(fontBytes('inter'), { weight: 700 }))).toBe(
      'INVALID_OPTION loadFont weight: this font is not variable, and has only the weight 400',
    );
    expect(refusal(() => loadFont(fontBytes('interVariable'), { weight: 950 }))).toBe(
      'INVALID_OPTION loadFont weight: this font has weights from 100 to 900, not 950',
    );
  });
});

test('name picks a face of a collection, in any letter case', () => {
  const both = collectionOf(inter(), tablesOf(fontBytes('shipped')));
  expect(loadFont(both).name).toBe('Inter Regular');
  for (const name of ['dejavu sans mono', 'DejaVuSansMono'])
    expect(set(loadFont(both, { name }))).toEqual(set(font('shipped')));
  expect(refusal(() => loadFont(both, { name: 'Arial' }))).toBe(
    'INVALID_OPTION loadFont name: the file has no face "Arial", only "Inter Regular", "DejaVu Sans Mono"',
  );
});

describe('INVALID_FONT', () => {
  const zeroed = (tag: string) => fileOf({ ...inter(), [tag]: inter()[tag].fill(0) });
  const bitmaps = { ...without(inter(), 'glyf', 'loca'), CBDT: Buffer.alloc(8) };

  test.each<[string, any, string]>([
    ['a path', 'Inter.ttf', 'bytes: got a string; read the file first, as with readFileSync'],
    ['a number', 7, 'bytes: expected a font file as a Uint8Array or an ArrayBuffer'],
    ['nothing', new Uint8Array(), 'is not a TTF, OTF, WOFF or WOFF2 font: it is empty'],
    ['an error page', Buffer.from('\ufeff<!doctype html>404'), 'font: it is HTML'],
    ['half a WOFF2', fontBytes('inter').subarray(0, 9000), 'the file is cut short'],
    ['half a TTF', fileOf(inter()).subarray(0, 9000), 'cut short'],
    ['a spoilt WOFF2', fontBytes('inter').fill(7, 200, 900), 'the file is damaged'],
    ['zeroed glyf', zeroed('glyf'), 'all its glyphs are blank'],
    ['zeroed loca', zeroed('loca'), 'all its glyphs are blank'],
    ['zeroed head', zeroed('head'), 'its em has no sensible size'],
    ['zeroed cmap', zeroed('cmap'), 'the file is damaged'],
    ['zeroed hhea', zeroed('hhea'), 'its glyphs have no widths'],
    ['zeroed hmtx', zeroed('hmtx'), 'its glyphs have no widths'],
    ['no cmap', fileOf(without(inter(), 'cmap')), 'has no cmap table'],
    ['bitmap emoji', fileOf(bitmaps), 'made of bitmaps (CBDT), which cannot be drawn: use a COLR'],
    [
      'SVG emoji',
      fontBytes('svgEmoji'),
      'made of SVG documents, which cannot be drawn: use a COLR',
    ],
  ])('is thrown for %s', (_, bytes, reason) => {
    const message = refusal(() => loadFont(bytes));
    expect(message).toMatch(/^INVALID_FONT /);
    expect(message).toContain(reason);
  });

  test('is thrown for a WOFF2 that unpacks to more than it states', () => {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 2 };
    const packed = brotliCompressSync(Buffer.alloc(40 << 20), { params });
    // The directory has one table: a cmap of 100 bytes.
    const file = Buffer.concat([Buffer.alloc(48), Buffer.of(0, 100), packed]);
    file.write('wOF2');
    file.writeUInt32BE(file.length, 8);
    file.writeUInt16BE(1, 12);
    file.writeUInt32BE(packed.length, 20);
    const cause = expect.objectContaining({ message: 'its tables are larger than it states' });
    expect(() => loadFont(file)).toThrow(expect.objectContaining({ code: 'INVALID_FONT', cause }));
  });

  test('is thrown for bytes that were handed to a worker', () => {
    const bytes = new Uint8Array(fontBytes('inter'));
    structuredClone(bytes, { transfer: [bytes.buffer] });
    for (const gone of [bytes, bytes.buffer])
      expect(refusal(() => loadFont(gone))).toMatch(/^INVALID_FONT .* it is empty/);
  });

  test('is thrown at a damaged glyph, and the others still draw', () => {
    const tables = inter();
    const id = opentype.parse(new Uint8Array(fileOf(tables)).buffer).charToGlyphIndex('z');
    const at = 2 * tables.loca.readUInt16BE(2 * id);
    // The glyph now consists of itself.
    tables.glyf.writeInt16BE(-1, at);
    tables.glyf.writeUInt32BE(id, at + 10);
    const loaded = loadFont(fileOf(tables));
    expect(refusal(() => set(loaded, 'z'))).toMatch(
      /^INVALID_FONT the font "Inter Regular" is damaged/,
    );
    expect(set(loaded)).toEqual(set(font('interWoff')));
  });

  test('is thrown for offsets that would be followed until the memory is gone', () => {
    // Each of 8,224 scripts has as many languages, and each of those as many features.
    const GSUB = Buffer.alloc(100_000, 0x20).fill(Buffer.from([0, 1, 0, 0]), 0, 4);
    expect(refusal(() => loadFont(fileOf({ ...inter(), GSUB })))).toContain(
      'its GSUB table cannot be read',
    );
  });
});
