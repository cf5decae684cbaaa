// What moves in the chess and 2048 examples.
import { boundsOf, parseScene, svg, tween } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { play, push } from '../../examples/2048/game';
import { view as tiles } from '../../examples/2048/view';
import { pieces } from '../../examples/chess/pieces';
import { positionsOf, view as chess } from '../../examples/chess/view';
import { sameBytes } from '../support/reference';

/** The pieces that are not at rest halfway through the last move: where they are, or that they fade. */
function halfway(pgn: string) {
  const [before, after] = positionsOf(pgn).slice(-2).map(chess);
  const changing = tween(before, after, 0.5).filter((shape) => !after.includes(shape));
  const keys = new Set(changing.map(({ key }) => key));
  return Object.fromEntries(
    [...keys].map((key) => {
      const nodes = changing.filter((it) => it.key === key);
      const { x, w } = boundsOf(nodes);
      const file = Math.round((2 * x + w) / 100) / 2;
      const opacities = nodes.map((it: any) => it.opacity).filter((it) => it < 1);
      return [key, opacities.length === 1 && nodes.length === 1 ? 'fades' : file];
    }),
  );
}

const OPENING = '1. e4 Nf6 2. e5 d5 3. exd6';

// A piece is named by its first square, and its place is in files from the board's left edge.
test.each([
  ['a move', '1. Nf3', { g1: 6 }],
  ['a capture', '1. e4 d5 2. exd5', { e2: 4, d7: 'fades' }],
  ['en passant', OPENING, { e2: 4, d7: 'fades' }],
  ['a promotion', `${OPENING} e6 4. dxc7 Be7 5. cxb8=Q`, { e2: 2, b8: 'fades' }],
  ['castling short', `${OPENING} e6 4. a3 Be7 5. a4 O-O`, { e8: 5.5, h8: 6.5 }],
  ['castling long', '1. d4 a6 2. Nc3 a5 3. Bf4 a4 4. Qd2 h6 5. O-O-O', { e1: 3.5, a1: 2 }],
])('chess slides %s', (_, pgn, expected) => {
  expect(halfway(pgn)).toEqual(expected);
});

test('the overlapping contours of a pawn are not taken for a seam', () => {
  expect(svg({ width: 20 }).render(pieces.wp, { width: 100, height: 100 })).not.toContain(
    '<polygon',
  );
});

const row = (values: number[]) => ({
  tiles: values.flatMap((value, x) => (value ? { id: x, value, x, y: 0 } : [])),
  merged: [],
  nextId: 9,
  seed: 5,
});

test('2048 merges each tile once, and a push that moves nothing is no move', () => {
  const pushed = push(row([2, 2, 4, 4]), 'right').tiles.slice(0, -1);
  expect(pushed.map(({ value, x }) => [value, x])).toEqual([
    [8, 3],
    [4, 2],
  ]);
  const full = row([2, 4, 2, 4]);
  expect(push(full, 'left')).toBe(full);
  expect(play(7, 60)).toHaveLength(61);
});

test('in 2048 a tile slides into its twin, a new one fades in, and nothing is left behind', () => {
  const first = row([2, 0, 0, 2]);
  const second = push(first, 'left');
  const scene = tween(tiles(first), tiles(second), 0.5);
  const labels = parseScene(scene).filter((it) => it.tag === 'Text');
  // The twin that slides in, the old and the new value of the merged tile, and the new tile.
  expect(labels.map(({ text, color }) => [text, color.slice(7)])).toEqual([
    ['2', '80'],
    ['2', '80'],
    ['4', '80'],
    [String(second.tiles[1].value), '80'],
  ]);
  expect(labels.slice(0, 3).map(({ x }) => x)).toEqual([185, 50, 50]);

  const next = (state) => rgba().render(tween(tiles(state), tiles(push(second, 'down')), 0.5)).data;
  expect(sameBytes(next(second), next({ ...second, merged: [] }))).toBe(true);
});
