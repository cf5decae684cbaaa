import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import opentype from 'opentype.js';
import { measureText, rect, text } from 'sceneprint';
import { png, rgba } from 'sceneprint/png';
import { afterAll, describe, expect, test } from 'vitest';
import { inShippedFont } from '../../src/raster/fonts/coverage';
import { dejaVu } from '../support/peers';
import { distance, plainResvg, sameBytes } from '../support/reference';

const font = (name: string) => opentype.parse(new Uint8Array(readFileSync(dejaVu(name))).buffer);
const mapped: Record<number, number> = font('DejaVuSansMono').tables.cmap.glyphIndexMap;

const PAPER = rect(0, 0, 300, 60, 'white');
const line = (content: string, x = 10, align: any = 'left') =>
  text(x, 40, content, 'black', 24, align);
const draw = (shapes, options = {}) => rgba(options).render([PAPER, ...shapes]);

test('the table of shipped glyphs equals the font file', () => {
  const wrong: number[] = [];
  for (let code = 0; code < 0x20000; code++) {
    if (inShippedFont(String.fromCodePoint(code)) !== mapped[code] > 0) wrong.push(code);
  }
  expect(wrong).toEqual([]);
});

test('every character of the font, and of Vietnamese, lands where resvg lays it in a line', () => {
  const vietnamese = Array.from({ length: 90 }, (_, i) => 0x1ea0 + i);
  const all = [...Object.keys(mapped).map(Number), ...vietnamese].map((code) =>
    String.fromCodePoint(code),
  );
  for (let from = 0; from < all.length; from += 400) {
    const lines = Array.from({ length: 40 }, (_, row) =>
      text(
        20,
        30 + 28 * row,
        `${all.slice(from + row * 10, from + row * 10 + 10).join('')}|`,
        'black',
        16,
      ),
    );
    const scene = [rect(0, 0, 150, 1150, 'white'), ...lines];
    expect(distance(rgba().render(scene), plainResvg(scene)).worst).toBeLessThanOrEqual(64);
  }
});

test('a missing glyph is one box, and the rest of the line is intact', () => {
  const column = measureText('x', 24);
  const pieces = [line('Zoë'), line('\u{10fffd}', 10 + 4 * column), line('7', 10 + 6 * column)];
  expect(distance(draw([line('Zoë 🐍 7')]), plainResvg([PAPER, ...pieces])).worst).toBeLessThan(20);
  expect(distance(draw([line('Zoë 🐍 7')]), draw([line('Zoë   7')])).worst).toBe(255);
});

test('spaces are kept', () => {
  const column = measureText('x', 24);
  const words = [line('7', 10 + 2 * column), line('pts', 10 + 6 * column)];
  expect(distance(draw([line('  7   pts')]), plainResvg([PAPER, ...words])).worst).toBeLessThan(20);
});

test('control characters and lone surrogates draw as U+FFFD', () => {
  expect(sameBytes(draw([line('a\x07\x1b\ud800\uffff')]).data, draw([line('a����')]).data)).toBe(
    true,
  );
});

describe('fonts', () => {
  const fonts = [dejaVu('DejaVuSans')];
  const wide = font('DejaVuSans');
  const widthIn = (run: string) => wide.getAdvanceWidth(run, 24);

  test('supply the glyphs that the shipped font lacks, and only those', () => {
    const [start, face] = [10 + measureText('Hi ', 24), '😀'];
    const ours = draw([line(`Hi ${face} ok`)], { fonts });
    const shipped = plainResvg([PAPER, line('Hi'), line(' ok', start + widthIn(face))]);
    const supplied = plainResvg([PAPER, line(face, start)], {}, undefined, 'DejaVuSans');
    const both = { data: shipped.data.map((byte, i) => Math.min(byte, supplied.data[i])) };
    expect(distance(ours, both).worst).toBeLessThanOrEqual(64);
  });

  test('keep right-to-left words in their order, and the line on its anchor', () => {
    const scene = [PAPER, line('שלום עולם', 290, 'right')];
    const whole = plainResvg(scene, {}, undefined, 'DejaVuSans');
    expect(distance(rgba({ fonts }).render(scene), whole).worst).toBeLessThanOrEqual(64);
  });

  test('leave no trace in a later picture without them', () => {
    const before = draw([line('😀')]);
    expect(sameBytes(draw([line('😀')], { fonts }).data, before.data)).toBe(false);
    expect(sameBytes(draw([line('😀')]).data, before.data)).toBe(true);
  });

  const folder = mkdtempSync(join(tmpdir(), 'fonts-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('refuse a file that has gone since it was given', () => {
    const file = join(folder, 'gone.ttf');
    writeFileSync(file, readFileSync(fonts[0]));
    const { render } = png({ fonts: [file] });
    rmSync(file);
    expect(() => render([PAPER, line('שלום')])).toThrow('gone.ttf" does not exist');
  });

  test.each([
    ['missing.ttf', undefined, 'does not exist'],
    ['web.woff2', Buffer.from('wOF2 and so on'), 'is a WOFF font'],
    ['empty.ttf', Buffer.alloc(0), 'is not a TTF or OTF font'],
    ['half.ttf', readFileSync(fonts[0]).subarray(0, 50_000), 'is cut short'],
  ])('refuse %s by name', (name, bytes, reason) => {
    const file = join(folder, name);
    if (bytes) writeFileSync(file, bytes);
    const message = expect.stringContaining(`fonts[1]: "${file}" ${reason}`);
    expect(() => png({ fonts: [...fonts, file] })).toThrow(
      expect.objectContaining({ code: 'INVALID_FONT', message }),
    );
  });
});
