import { ascii, circle, polygon, rect, sprite, text, view, type Board } from 'sceneprint';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { freeze } from '../support/freeze';
import { refusal } from '../support/refusal';

const snake = [
  [1, 1],
  [1, 0],
  [0, 0],
  [0, 1],
].map(([x, y]) => ({ x, y }));
const COILED: Board = freeze({
  width: 10,
  height: 2,
  snake,
  apple: { x: 2, y: 1 },
  score: 1,
  status: 'Playing',
});
const glyphs = { black: '.', red: 'r', '#00F': 'b', '#800000': 'h' };
const grid = (...shapes: any[]) =>
  ascii({ cell: 10, glyphs })
    .render(freeze([rect(0, 0, 50, 30, 'black'), ...shapes]))
    .split('\n');

test('head, body, apple and floor have different glyphs, and the score hides none', () => {
  const [top, bottom, caption] = ascii().render(view(COILED)).split('\n');
  const [body, head, apple, floor] = bottom;
  expect(new Set([body, head, apple, floor]).size).toBe(4);
  expect([top, caption.trim()]).toEqual([body.repeat(2) + floor.repeat(8), 'Score: 1']);
});

test('a glyph depends on its colour alone', () => {
  const colors = ['gold', 'teal', 'hotpink', 'gray', '#123456'];
  const row = (list: string[]) =>
    ascii().render(
      list.map((it, i) => rect(i * 20, 0, 20, 20, it)),
      { width: list.length * 20, height: 20 },
    );
  expect(row(colors)).toBe(colors.map((it) => row([it])).join(''));
});

test.each([
  [circle(25, 15, 12, 'red'), ['..r..', '.rrr.', '..r..']],
  [
    polygon(
      [
        { x: 0, y: 0 },
        { x: 32, y: 0 },
        { x: 0, y: 32 },
      ],
      'red',
    ),
    ['rrr..', 'rr...', 'r....'],
  ],
  [sprite(30, 10, ['rbr', '.r.'], { r: 'red', b: 'blue' }, 10), ['.....', '...rb', '....r']],
  [rect(50, 0, -20, 10, '#ff000080'), ['...hh', '.....', '.....']],
])('a $tag shows in the cells whose centres it covers', (shape, rows) => {
  expect(grid(shape)).toEqual(rows);
});

test('a cell need not be square, and text can be left out', () => {
  const scene = [rect(0, 0, 40, 40, 'red'), text(0, 20, 'hi', 'red', 9)];
  expect(ascii({ cell: { width: 10, height: 20 }, glyphs, text: false }).render(scene)).toBe(
    'rrrr\nrrrr',
  );
});

test.each([
  ['得点 5', 0],
  ['得点 5', 40],
  ['e\u0301🐍', 0],
])('every row has the same display width with %j at %i', (line, x) => {
  const picture = ascii({ cell: 5 }).render([
    rect(0, 0, 50, 30, 'black'),
    text(x, 20, line, 'red', 10),
  ]);
  const widths = picture.split('\n').map((row) => stringWidth(row));
  expect(widths).toEqual(widths.map(() => widths[0]));
});

test('no raw control character reaches the output', () => {
  expect(grid(text(0, 20, '\x07\x1b[2J\x9b\ud800\u202e', 'red', 9)).join('')).not.toMatch(
    /[\p{Cc}\p{Cs}\u202e]/u,
  );
});

test.each<[any, string]>([
  [{ cell: 0 }, 'INVALID_OPTION cell'],
  [{ cell: { width: 1 } }, 'INVALID_OPTION cell.height'],
  [{ glyphs: { gren: 'g' } }, 'glyphs["gren"]'],
  [{ glyphs: { red: '\x1b' } }, 'glyphs["red"]'],
  [{ cell: 1e-9 }, 'LIMIT_EXCEEDED'],
])('%j is refused', (options, words) => {
  expect(refusal(() => ascii(options).render(view(COILED)))).toContain(words);
});

test('text that is wider than the picture stays whole, on one line', () => {
  const scene = [rect(0, 0, 60, 20, 'black'), text(0, 15, 'Press Space', 'red', 8)];
  expect(ascii().render(scene)).toBe('...\nPress Space');
});

test('transparent text is not listed', () => {
  expect(ascii().render([rect(0, 0, 20, 20, 'red'), text(0, 9, 'hidden', '#fff0', 9)])).toBe('@');
});
