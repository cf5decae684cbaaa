import fc from 'fast-check';
import { ansi, circle, initialState, pixels, polygon, rect, text, view } from 'sceneprint';
import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { emulator } from '../support/terminal';

async function shown(output: string) {
  const screen = emulator(60, 30);
  await screen.write(output);
  return screen;
}
const wordsOf = async (scene, options?) =>
  (await shown(ansi(options).render(scene))).lines().slice(0, 3);
const strip = (width: number) => rect(0, 0, width * 10, 20, 'black');

describe('the picture', () => {
  it('shows a Snake board as 40 columns by 20 rows, two characters a cell', async () => {
    const output = ansi().render(view({ ...initialState(1), apple: { x: 19, y: 19 } }));
    expect(output.split('\n').map((row) => stringWidth(row))).toEqual(Array(20).fill(40));
    const { pixel, lines } = await shown(output);
    expect([15, 16, 19, 20, 21, 22].map((x) => pixel(x, 20))).toEqual([
      ...['#111111', '#43a047', '#43a047', '#7cb342', '#7cb342', '#111111'],
    ]);
    expect([pixel(38, 38), pixel(39, 39), pixel(40, 39)]).toEqual(['#e53935', '#e53935', null]);
    expect(lines()[0].trim()).toBe('Score: 0');
  });

  it('shows any image pixel for pixel, with the terminal behind its holes', async () => {
    const color = fc.option(fc.constantFrom('#ff0000', '#000000', '#0180fe'), { freq: 3 });
    const rows = fc.array(fc.array(color, { minLength: 5, maxLength: 5 }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(rows, async (colors) => {
        const data = colors
          .flat()
          .flatMap((it) => (it ? [...Buffer.from(it.slice(1), 'hex'), 255] : [0, 0, 0, 0]));
        const image = { width: 5, height: colors.length, data };
        const { pixel } = await shown(ansi().render([pixels(0, 0, 50, image.height * 10, image)]));
        // One more column and row show that no colour spills over.
        const expected = [...colors.map((row) => [...row, null]), Array(6).fill(null)];
        expect(expected.map((row, y) => row.map((_, x) => pixel(x, y)))).toEqual(expected);
      }),
      { numRuns: 30 },
    );
  });

  it('paints curves and slants in order, with alpha', async () => {
    const corner = [
      { x: 0, y: 0 },
      { x: 40, y: 0 },
      { x: 0, y: 40 },
    ];
    const scene = [
      rect(0, 0, 100, 100, 'white'),
      circle(50, 50, 30, 'red'),
      polygon(corner, 'blue'),
      rect(50, 0, 50, 100, '#00000080'),
    ];
    const { pixel } = await shown(ansi().render(scene));
    expect([pixel(0, 0), pixel(2, 7), pixel(4, 5), pixel(5, 5), pixel(9, 9)]).toEqual([
      ...['#0000ff', '#ffffff', '#ff0000', '#7f0000', '#7f7f7f'],
    ]);
  });

  it('lays a translucent scene over the background, or else over black', async () => {
    const scene = [rect(10, 0, 10, 20, '#ff000080')];
    const [plain, onWhite] = await Promise.all(
      [ansi(), ansi({ background: 'white' })].map((it) => shown(it.render(scene))),
    );
    expect([plain.pixel(0, 0), plain.pixel(1, 0)]).toEqual([null, '#800000']);
    expect([onWhite.pixel(0, 0), onWhite.pixel(1, 0)]).toEqual(['#ffffff', '#ff7f7f']);
  });

  it('takes the size of a character as ascii does', () => {
    const rows = ansi({ cell: 20 }).render(view(initialState(1)));
    expect(rows.split('\n').map((row) => stringWidth(row))).toEqual(Array(20).fill(20));
  });

  it.each([
    [{ cell: 0 }, 'cell: expected a number above 0'],
    [{ cell: { width: 1 } }, 'cell.height'],
    [{ background: 'gren' }, 'background: "gren" is not a CSS colour'],
    [{ text: 'no' }, 'text: expected true or false'],
  ])('refuses %j', (options: any, message) => {
    expect(() => ansi(options)).toThrow(message);
  });
});

describe('text', () => {
  it('is anchored by its alignment', async () => {
    const scene = [
      strip(12),
      text(0, 16, 'ab', 'white', 16),
      text(60, 16, 'cd', 'white', 16, 'center'),
      text(120, 16, 'ef', 'white', 16, 'right'),
    ];
    expect((await wordsOf(scene))[0]).toBe('ab   cd   ef');
    expect((await wordsOf(scene, { text: false }))[0].trim()).toBe('');
  });

  it('has its own colour on that of the picture, unless it would be lost there', async () => {
    const scene = [strip(2), rect(10, 0, 10, 20, 'yellow'), text(0, 16, 'ab', 'yellow', 16)];
    const { cell } = await shown(ansi().render(scene));
    expect(cell(0, 0)).toEqual({ text: 'a', ink: '#ffff00', paper: '#000000' });
    expect(cell(1, 0)).toEqual({ text: 'b', ink: '#7f7f00', paper: '#ffff00' });
  });

  it('stays whole if it is whole in the scene, and is cut if it is cut there', async () => {
    expect((await wordsOf([strip(6), text(40, 12, 'tiny', 'white', 6)]))[0]).toBe('  tiny');
    expect((await wordsOf([strip(6), text(40, 16, 'large', 'white', 16)]))[0]).toBe('    la');
    expect((await wordsOf([strip(6), text(-20, 16, 'large', 'white', 16)]))[0]).toBe('rge   ');
  });

  it('is left out if it is transparent or outside', async () => {
    const scene = [strip(3), text(0, 16, 'a', 'transparent', 16), text(0, 90, 'b', 'red', 16)];
    expect((await wordsOf(scene))[0]).toBe('   ');
  });

  it('keeps two close lines apart, and a line on its own shadow', async () => {
    const page = rect(0, 0, 30, 60, 'black');
    const lines = [page, text(0, 8, 'one', 'white', 8), text(0, 18, 'two', 'white', 8)];
    expect(await wordsOf(lines)).toEqual(['one', 'two', '   ']);
    const shadowed = [page, text(1, 17, 'one', 'gray', 16), text(0, 16, 'one', 'white', 16)];
    expect(await wordsOf(shadowed)).toEqual(['one', '   ', '   ']);
  });

  it('gives a wide character two cells, and leaves no half of one', async () => {
    const score = (x: number) => text(x, 16, '得点 5', 'white', 16);
    expect((await wordsOf([strip(7), score(0)]))[0]).toBe('得点 5 ');
    expect((await wordsOf([strip(7), score(40)]))[0]).toBe('    得 ');
    expect((await wordsOf([strip(7), score(-10)]))[0]).toBe(' 点 5  ');
    expect((await wordsOf([strip(7), score(0), text(10, 16, 'ab', 'red', 16)]))[0]).toBe(' ab  5 ');
  });

  it('never changes the width of a row, nor sends a control character', () => {
    const unit = fc.constantFrom(
      ...['a', ' ', '得', 'ｱ', '🐍', '👨‍👩‍👧', '👍🏽', '❤️', 'e\u0301', '\u0301', '1️⃣', '한', 'Ж'],
      ...['\x1b[2J', '\x07', '\x9b', '\r\n', '\t', '\u202e', '\ud800', '\u200b', '\u00ad'],
    );
    const line = fc
      .tuple(fc.integer({ min: -40, max: 120 }), fc.integer({ min: 0, max: 60 }), fc.array(unit))
      .map(([x, y, units]) => text(x, y, units.join(''), 'white', 16));
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        const rows = ansi()
          .render([rect(0, 0, 110, 60, 'navy'), ...lines])
          .split('\n');
        expect(rows.map((row) => stringWidth(row))).toEqual([11, 11, 11]);
        expect(rows.join('').replace(/\p{Cc}\[[\d;]+m/gu, '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
      }),
      { numRuns: 300 },
    );
  });
});
