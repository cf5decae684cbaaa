import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blocks, changes, type BlocksAction, type BlocksState } from 'sceneprint/blocks';
import { cellsOf } from '../../src/games/blocks/well';

type Tag = BlocksAction['tag'];

const act = (state: BlocksState, ...tags: Tag[]) =>
  tags.reduce((it, tag) => blocks.update(it, { tag }), state);

/** A game with `rows` at the bottom of the well. */
const game = (rows: string[], piece: BlocksState['piece'], more = {}): BlocksState => ({
  ...blocks.newGame(1),
  well: [...Array(20 - rows.length).fill('..........'), ...rows],
  piece,
  ...more,
});

const covered = ({ piece }: BlocksState) =>
  (piece ? cellsOf(piece) : []).map(({ x, y }) => `${x},${y}`).sort();

/** The long piece, upright in the last column. */
const POLE = { kind: 'I', x: 7, y: 0, turns: 1 } as const;
const GAP = 'JJJLLLSSS.';

test('every seven pieces are the seven kinds, in an order that depends on the seed', () => {
  const orders = [1, 2, 3, 4].map((seed) => {
    let state = blocks.newGame(seed);
    const { well } = state;
    return Array.from({ length: 21 }, () => {
      const [{ kind }, next] = [state.piece!, state.next];
      state = { ...act(state, 'Drop'), well };
      expect(state.piece!.kind).toBe(next);
      return kind;
    }).join('');
  });
  for (const bag of orders.join('').match(/.{7}/g)!)
    expect([...bag].sort().join('')).toBe('IJLOSTZ');
  expect(new Set(orders).size).toBe(4);
});

describe('rotation', () => {
  test('RotR is clockwise and RotL anticlockwise', () => {
    const state = game([], { kind: 'T', x: 3, y: 5, turns: 0 });
    expect(covered(state)).toEqual(['3,6', '4,5', '4,6', '5,6']);
    expect(covered(act(state, 'RotR'))).toEqual(['4,5', '4,6', '4,7', '5,6']);
    expect(covered(act(state, 'RotL'))).toEqual(['3,6', '4,5', '4,6', '4,7']);
  });

  test.each(['RotL', 'RotR'] as const)('%s stands the long piece up as it appears', (tag) => {
    const state = act(game([], { kind: 'O', x: 0, y: 0, turns: 0 }, { next: 'I' }), 'Drop');
    expect(covered(state)).toEqual(['3,0', '4,0', '5,0', '6,0']);
    const x = tag === 'RotL' ? 4 : 5;
    expect(covered(act(state, tag))).toEqual([0, 1, 2, 3].map((y) => `${x},${y}`));
    expect(act(state, tag, 'Tick', 'Drop').status).toBe('Playing');
  });

  test('a piece is kicked off a wall and off the floor', () => {
    expect(covered(act(game([], POLE), 'RotR'))).toEqual(['6,2', '7,2', '8,2', '9,2']);
    const lying = game([], { kind: 'T', x: 3, y: 18, turns: 0 });
    expect(covered(act(lying, 'RotR'))).toEqual(['3,17', '3,18', '3,19', '4,18']);
  });

  test('a piece with no room stays as it is', () => {
    const state = game(Array(8).fill(GAP), { ...POLE, y: 16 });
    expect(act(state, 'RotL', 'RotR', 'MLeft', 'MRight', 'None')).toBe(state);
  });
});

test.each([
  [1, 100],
  [2, 300],
  [3, 500],
  [4, 800],
])('%i rows score %i times the level', (rows, points) => {
  const state = act(game(Array(rows).fill(GAP), POLE, { level: 3, lines: 20 }), 'Drop');
  expect(state).toMatchObject({ score: 3 * points, lines: 20 + rows });
  expect(state.well.join('').replaceAll('.', '')).toBe('I'.repeat(4 - rows));
});

test('the rows above a removed one fall, in order', () => {
  const { well } = act(game(['T.........', GAP, '.Z........', GAP], POLE), 'Drop');
  expect(well.slice(-3)).toEqual(['..........', 'T........I', '.Z.......I']);
});

test('the tenth line starts level 2, which is quicker', () => {
  const before = game([GAP], POLE, { lines: 9 });
  const after = act(before, 'Drop');
  expect(after).toMatchObject({ level: 2, score: 100 });
  expect([before, after, { ...after, level: 99 }].map(blocks.delay)).toEqual([800, 680, 50]);
});

test('a piece that has landed can slide until the next Tick', () => {
  const state = act(game([], { kind: 'O', x: 4, y: 17, turns: 0 }), 'Tick', 'MLeft', 'Tick');
  expect(state.well.slice(-2)).toEqual(['...OO.....', '...OO.....']);
});

test('a full well or Quit ends the game, and only Restart goes on', () => {
  for (const tags of [Array<Tag>(30).fill('Drop'), ['Quit' as const]]) {
    const over = act(blocks.newGame(1), ...tags);
    expect(over.status).toBe('GameOver');
    expect(act(over, 'Tick', 'Drop', 'RotR', 'TogglePause', 'Quit')).toBe(over);
    expect(act(over, 'Restart')).toMatchObject({ status: 'Playing', well: blocks.newGame(1).well });
  }
});

test('the view shows the landing place and the next piece', () => {
  const scene = blocks.view(game([], { kind: 'O', x: 0, y: 0, turns: 0 }, { next: 'I' }));
  const faces = scene.filter((it) => it.tag === 'Rect' && it.w === 16) as any[];
  const inWell = faces.filter(({ x }) => x < 300);
  expect(new Set(inWell.map(({ y }) => Math.floor(y / 20)))).toEqual(new Set([0, 1, 18, 19]));
  expect(faces.filter(({ x }) => x > 300).map(({ x }) => x)).toEqual([312, 332, 352, 372]);
});

describe('changes', () => {
  const lit = (state: BlocksState) =>
    new Set([
      ...state.well.flatMap((row, y) => [...row].flatMap((c, x) => (c === '.' ? [] : `${x},${y}`))),
      ...covered(state),
    ]);

  /** Applies the changes, none of which may be idle, and gives the squares lit at each Delay. */
  function apply(before: BlocksState, after: BlocksState) {
    const squares = lit(before);
    const pauses: string[][] = [];
    for (const change of changes(before, after)) {
      if (change.tag === 'Delay') pauses.push([...squares].sort());
      else if (squares.delete(`${change.x},${change.y}`) !== (change.tag === 'Off')) {
        expect.fail(`${JSON.stringify(change)} does nothing`);
      } else if (change.tag === 'On') squares.add(`${change.x},${change.y}`);
    }
    expect([...squares].sort()).toEqual([...lit(after)].sort());
    return pauses;
  }

  test('applied, they always give the new well, with a Delay for each removed row', () => {
    const tags = fc.constantFrom<Tag>(
      ...(['RotL', 'RotR', 'MDown', 'MLeft', 'MRight', 'Drop', 'Drop', 'Tick', 'None'] as const),
    );
    const rows = fc.array(fc.constantFrom('JJJ....LLL', 'JJJJ..LLLL', 'SSSS.ZZZZZ'), {
      maxLength: 16,
    });
    let removed = 0;
    fc.assert(
      fc.property(fc.nat(), rows, fc.array(tags, { maxLength: 30 }), (seed, stack, list) => {
        const first = { ...blocks.newGame(seed), well: game(stack, null).well };
        let state = first;
        for (const tag of [...list, 'Drop', 'Quit', 'Restart'] as const) {
          const next = act(state, tag);
          const lines = Math.max(0, next.lines - state.lines);
          expect(apply(state, next)).toHaveLength(lines);
          if (tag === 'Quit') apply(first, next);
          removed += lines;
          state = next;
        }
      }),
    );
    expect(removed).toBeGreaterThan(10);
  });

  test('at a Delay the row is gone, and what lay above has not yet fallen', () => {
    const before = game(['T.........', GAP], POLE);
    expect(apply(before, act(before, 'Drop'))).toEqual([['0,18', '9,16', '9,17', '9,18']]);
  });
});
