import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import opentype from 'opentype.js';
import { measureText, rect, text } from 'sceneprint';
import { png, rgba } from 'sceneprint/png';
import { withFont } from 'sceneprint/text';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { fontLoader } from '../../src/raster/fonts/loader';
import { glyphsOf } from '../../src/text/text-nodes';
import { fontFile } from '../../src/raster/resvg/native';
import { engine } from '../../src/text/engine';
import { pixelAt } from '../support/decode';
import { font, fontBytes, FONT_FILES } from '../support/fonts';
import { distance, plainResvg, sameBytes } from '../support/reference';
import { refusal } from '../support/refusal';
import { collectionOf, tablesOf, without } from '../support/sfnt';

const PAPER = rect(0, 0, 400, 60, 'white');
const line = (content: string, x = 10, align: any = 'left') =>
  text(x, 40, content, 'black', 24, align);
const draw = (shapes, options = {}) => rgba(options).render([PAPER, ...shapes]);
const fonts = [FONT_FILES.dejaVu];

const folder = mkdtempSync(join(tmpdir(), 'fonts-'));
afterAll(() => rmSync(folder, { recursive: true }));

describe('fonts', () => {
  test('supply the glyphs that the shipped font lacks, and only those', () => {
    const wide = opentype.parse(new Uint8Array(fontBytes('dejaVu')).buffer);
    const [start, face] = [10 + measureText('Hi ', 24), '😀'];
    const ours = draw([line(`Hi ${face} ok`)], { fonts });
    const shipped = plainResvg([
      PAPER,
      line('Hi'),
      line(' ok', start + wide.getAdvanceWidth(face, 24)),
    ]);
    const supplied = plainResvg([PAPER, line(face, start)], {}, undefined, 'DejaVuSans');
    const both = { data: shipped.data.map((byte, i) => Math.min(byte, supplied.data[i])) };
    expect(distance(ours, both).worst).toBeLessThanOrEqual(96);
  });

  test('keep a right-to-left word on its anchor', () => {
    const scene = [PAPER, line('שלום', 290, 'right')];
    const whole = plainResvg(scene, {}, undefined, 'DejaVuSans');
    expect(distance(rgba({ fonts }).render(scene), whole).worst).toBeLessThanOrEqual(64);
  });

  // The browser tests compare withFont with Chromium on these lines.
  test.each(['खिलाड़ी विजेता', '1. נחש ירוק (42) won!', 'נחש 🐍 ירוק ثعبان', 'Rắn thắng: điểm số'])(
    'draw %s as withFont does with the shipped font first',
    (content) => {
      const own = [font('devanagari'), font('dejaVu')];
      const expected = draw(withFont([line(content)], [font('shipped'), ...own]));
      expect(distance(draw([line(content)], { fonts: own }), expected).worst).toBe(0);
    },
  );

  test('draw emoji in colour, also one that the shipped font has if U+FE0F asks', () => {
    const heart = (content: string) =>
      pixelAt(draw([line(content)], { fonts: [font('twemoji')] }), 19, 31);
    expect(heart('❤\ufe0f')).toEqual([0xdd, 0x2e, 0x44, 255]);
    expect(heart('❤')).toEqual([0, 0, 0, 255]);
  });

  test('leave a Text of the shipped font as it is, and no trace in a later picture', () => {
    const plain = [line('Zoë ثعبان')];
    expect(sameBytes(draw(plain, { fonts }).data, draw(plain).data)).toBe(true);
    const before = draw([line('😀')]);
    expect(sameBytes(draw([line('😀')], { fonts }).data, before.data)).toBe(false);
    expect(sameBytes(draw([line('😀')]).data, before.data)).toBe(true);
  });

  test('draw a letter that is far larger than the picture', () => {
    const picture = draw([text(0, 9e3, 'ו', 'red', 6e4, 'center')], { fonts });
    expect(pixelAt(picture, 200, 30)).toEqual([255, 0, 0, 255]);
  });

  test('may be a path, a file URL, bytes or a Font', () => {
    const [url, bytes] = [pathToFileURL(FONT_FILES.hebrew), fontBytes('hebrew')];
    const forms = [FONT_FILES.hebrew, url, url.href, bytes, new Uint8Array(bytes).buffer];
    const expected = draw(withFont([line('שלום')], font('hebrew')));
    for (const form of [...forms, font('hebrew')])
      expect(sameBytes(draw([line('שלום')], { fonts: [form] }).data, expected.data)).toBe(true);
  });

  test('may be a collection, of which every face that can be drawn is used', () => {
    const inter = tablesOf(fontBytes('interWoff'));
    const faces = [inter, without(inter, 'cmap'), tablesOf(fontBytes('devanagariWoff'))];
    const expected = draw([line('विजेता')], { fonts: [font('devanagariWoff')] });
    const picture = draw([line('विजेता')], { fonts: [collectionOf(...faces)] });
    expect(sameBytes(picture.data, expected.data)).toBe(true);
  });

  test('are not needed for a wide space, which is no box', () => {
    const apart = [line('A'), line('B', 10 + measureText('A\u3000', 24))];
    expect(sameBytes(draw([line('A\u3000B')]).data, draw(apart).data)).toBe(true);
    expect(sameBytes(draw([line('س\u3000')]).data, draw([line('س李')]).data)).toBe(false);
  });

  test('are read when they are given, so a file may go afterwards', () => {
    const file = join(folder, 'gone.woff2');
    writeFileSync(file, fontBytes('hebrew'));
    const { render } = rgba({ fonts: [file] });
    rmSync(file);
    const expected = draw([line('שלום')], { fonts: [font('hebrew')] });
    expect(sameBytes(render([PAPER, line('שלום')]).data, expected.data)).toBe(true);
  });

  test.each([
    ['missing.ttf', undefined, 'does not exist'],
    ['empty.ttf', Buffer.alloc(0), 'is not a TTF, OTF, WOFF or WOFF2 font'],
    ['half.ttf', fontBytes('dejaVu').subarray(0, 50_000), 'is damaged or cut short'],
    ['svg.woff', fontBytes('svgEmoji'), 'has colour glyphs made of SVG'],
  ])('refuse %s by name', (name, bytes, reason) => {
    const file = join(folder, name);
    if (bytes) writeFileSync(file, bytes);
    expect(refusal(() => png({ fonts: [...fonts, file] }))).toContain(
      `INVALID_FONT fonts[1]: "${file}" ${reason}`,
    );
  });

  test('refuse what is no font, and never fetch', () => {
    expect(refusal(() => png({ fonts: [7 as any] }))).toBe(
      'INVALID_OPTION fonts[0]: expected a path, a URL, bytes or a Font, got 7',
    );
    expect(refusal(() => png({ fonts: [new URL('https://fonts.invalid/a.ttf')] }))).toContain(
      'fetch it',
    );
  });
});

describe('the loader', () => {
  function counting() {
    const facesOf = vi.fn(engine.facesOf);
    const sources = {
      engine: () => ({ ...engine, facesOf }),
      fontFile,
    };
    return { load: fontLoader(sources), facesOf };
  }

  test('parses the same file, or equal bytes, once', () => {
    const { load, facesOf } = counting();
    for (let i = 0; i < 3; i++) load([FONT_FILES.hebrew, fontBytes('thai')]);
    expect(facesOf).toHaveBeenCalledTimes(2);
  });

  test('notices a file that has changed, and bytes that differ only at the end', () => {
    const { load, facesOf } = counting();
    const file = join(folder, 'changing.woff2');
    const names = (['hebrew', 'thai'] as const).map((name) => {
      writeFileSync(file, fontBytes(name));
      return load([file]).own[0].face.name;
    });
    expect(names).toEqual([font('hebrew').name, font('thai').name]);
    const other = fontBytes('shipped');
    other[other.length - 1] ^= 1;
    facesOf.mockClear();
    load([fontBytes('shipped'), other]);
    expect(facesOf).toHaveBeenCalledTimes(2);
  });

  test('notices an array that another font has been read into', () => {
    const { load } = counting();
    const bytes = new Uint8Array(100_000);
    const names = (['hebrew', 'thai'] as const).map((name) => {
      bytes.set(fontBytes(name));
      return load([bytes]).own[0].face.name;
    });
    expect(names).toEqual([font('hebrew').name, font('thai').name]);
  });

  test('needs no engine for a Text of common characters and emoji, which look as the engine draws them', () => {
    const content = line('José ×3 Łódź Жук ♞ ★ 🐍');
    const withoutEngine = fontLoader({ engine: () => expect.unreachable() })(undefined);
    const normal = { ...content, color: '#000000' };
    expect([glyphsOf(normal, withoutEngine, 1)]).toEqual(withFont([content], font('shipped')));
  });

  test('needs no engine without a font, and points to bytes where there are no files', () => {
    const never = () => expect.unreachable();
    const load = fontLoader({ engine: never });
    expect([load(undefined).own, load([]).own]).toEqual([[], []]);
    expect(refusal(() => load(['a.ttf']))).toContain('fonts[0]: files cannot be read here');
  });
});
