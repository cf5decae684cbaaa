import fc from 'fast-check';
import { history, initialState, newGame, replay, snake, update } from 'sceneprint';
import type { Action, Direction, GameState } from 'sceneprint';
import { thumbnail } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { decodePng } from '../../support/decode';
import { freeze } from '../../support/freeze';
import { refusal } from '../../support/refusal';

const TICK: Action = { tag: 'Tick' };
const turn = (direction: Direction): Action => ({ tag: 'Turn', direction });
const ACTIONS: Record<string, Action> = {
  '.': TICK,
  P: { tag: 'TogglePause' },
  '!': { tag: 'Restart' },
  U: turn('Up'),
  D: turn('Down'),
  L: turn('Left'),
  R: turn('Right'),
};

/** Plays a script such as `U.L.`, in which a dot is a Tick. Every input is frozen. */
const play = (state: GameState, script: string) =>
  [...script].reduce((before, key) => update(freeze(before), freeze(ACTIONS[key])), state);

const cells = (list: string) =>
  list.split(' ').map((cell) => ({ x: +cell.split(',')[0], y: +cell.split(',')[1] }));
const given = (body: string, more: Partial<GameState> = {}): GameState => ({
  ...initialState(1),
  snake: cells(body),
  ...more,
});
const START = initialState(1);

describe('a new game', () => {
  test('starts in the middle of 20×20, heading right, with no apple', () => {
    expect(START).toMatchObject({ width: 20, height: 20, snake: cells('10,10 9,10 8,10') });
    expect(START).toMatchObject({ direction: 'Right', apple: null, score: 0, status: 'Playing' });
  });

  test('first apples spread over the board, for seeds that are close', () => {
    const apples = Array.from({ length: 103 }, (_, i) => newGame(i - 2).apple!);
    // 103 draws from 397 cells hit 91 of them on average, and 26 in each quarter.
    expect(new Set(apples.map(({ x, y }) => y * 20 + x)).size).toBeGreaterThan(80);
    expect(new Set(apples.slice(0, 3).map(({ x, y }) => y * 20 + x)).size).toBe(3);
    for (const quarter of [0, 1, 2, 3]) {
      const within = apples.filter(({ x, y }) => Number(x > 9) + 2 * Number(y > 9) === quarter);
      expect(within.length).toBeGreaterThan(13);
    }
  });

  test('every free cell can get the apple, and no other', () => {
    const games = Array.from({ length: 200 }, (_, seed) => newGame(seed, { width: 4, height: 2 }));
    const found = new Set(games.map(({ apple }) => `${apple!.x},${apple!.y}`));
    expect([...found].sort()).toEqual(['0,0', '1,0', '2,0', '3,0', '3,1']);
  });

  test.each([
    [NaN, undefined, 'INVALID_OPTION seed'],
    [1, { width: 0, height: 5 }, 'INVALID_OPTION size.width'],
    [1, { width: 5, height: 2.5 }, 'INVALID_OPTION size.height'],
    [1, { width: 513, height: 5 }, 'LIMIT_EXCEEDED size.width'],
  ])('seed %s and size %j are refused', (seed, size, start) => {
    expect(refusal(() => newGame(seed, size))).toContain(start);
  });
});

describe('steering', () => {
  test.each([
    ['a Tick moves one cell', '.', '11,10 10,10 9,10'],
    ['a turn waits for the Tick', 'U', '10,10 9,10 8,10'],
    ['of Up then Left, Up comes first', 'UL.', '10,9 10,10 9,10'],
    ['of Up then Left, Left comes on the next Tick', 'UL..', '9,9 10,9 10,10'],
    ['repeats of the heading do not fill the queue', 'RRRRRU.', '10,9 10,10 9,10'],
    ['a reversal is dropped', 'L.', '11,10 10,10 9,10'],
    ['a reversal of a waiting turn is dropped', 'UD..', '10,8 10,9 10,10'],
    ['a third turn is dropped', 'ULD...', '8,9 9,9 10,9'],
    ['a pause holds the snake', 'P...P.', '11,10 10,10 9,10'],
  ])('%s', (_, script, body) => {
    expect(play(START, script)).toMatchObject({ snake: cells(body), status: 'Playing' });
  });
});

describe('eating and dying', () => {
  test('an apple scores 1, grows the snake and moves', () => {
    const after = play({ ...START, apple: { x: 11, y: 10 } }, '.');
    expect(after).toMatchObject({ score: 1, snake: cells('11,10 10,10 9,10 8,10') });
    expect([null, ...after.snake]).not.toContainEqual(after.apple);
  });

  test('the last apple on a 3×2 board wins, and it renders', () => {
    const board = { width: 3, height: 2, apple: { x: 2, y: 0 } };
    const won = play(given('1,0 0,0 0,1 1,1 2,1', board), '.');
    expect(won).toMatchObject({ status: 'Won', apple: null, score: 1 });
    expect(decodePng(thumbnail(won))).toMatchObject({ width: 60, height: 40 });
    expect(play(won, 'D.P.')).toEqual(won);
  });

  test('a snake of four circles a 2×2 block', () => {
    const coiled = given('1,0 0,0 0,1 1,1');
    const after = play(coiled, 'D.L.U.R.'.repeat(3));
    expect(after).toMatchObject({ status: 'Playing', snake: coiled.snake });
  });

  test('a snake of five bites itself there, and stays where it was', () => {
    const coiled = given('1,0 0,0 0,1 1,1 2,1');
    expect(play(coiled, 'D.')).toMatchObject({ status: 'GameOver', snake: coiled.snake });
  });

  test.each([
    ['Right', '19,5 18,5 17,5 16,5'],
    ['Left', '0,5 1,5 2,5 3,5'],
    ['Up', '5,0 5,1 5,2 5,3'],
    ['Down', '5,19 5,18 5,17 5,16'],
  ] as const)('a wall to the %s ends the game for good', (direction, body) => {
    const over = play(given(body, { direction }), '.');
    expect(over).toMatchObject({ status: 'GameOver', snake: cells(body) });
    expect(play(over, '..U.L.P.')).toEqual(over);
  });

  test('Restart starts again on the same board, with an apple', () => {
    const size = { width: 9, height: 7 };
    const again = play({ ...newGame(3, size), score: 8 }, '........!');
    expect(again).toMatchObject({ ...size, score: 0, status: 'Playing', direction: 'Right' });
    expect(again.snake).toEqual(initialState(3, size).snake);
    expect(again.apple).not.toBeNull();
  });
});

const scripts = fc.string({
  unit: fc.constantFrom(...'......UDLRUDLR!'),
  minLength: 150,
  maxLength: 200,
});
const sizes = fc.record({
  width: fc.integer({ min: 1, max: 6 }),
  height: fc.integer({ min: 1, max: 6 }),
});

test('a state that goes through JSON at tick 50 goes on as the same game', () => {
  fc.assert(
    fc.property(fc.integer(), sizes, scripts, (seed, size, script) => {
      const cut = script.split('.').slice(0, 50).join('.').length + 1;
      const saved = JSON.stringify(play(newGame(seed, size), script.slice(0, cut)));
      expect(play(JSON.parse(saved), script.slice(cut))).toEqual(play(newGame(seed, size), script));
    }),
  );
});

test('in any game, the snake is one chain on the board and the apple is on a free cell', () => {
  fc.assert(
    fc.property(fc.integer(), sizes, scripts, (seed, size, script) => {
      const first = newGame(seed, size);
      return [
        ...history(
          first,
          [...script].map((key) => ACTIONS[key]),
        ),
      ].every((state) => {
        const all = state.apple ? [...state.snake, state.apple] : state.snake;
        const steps = state.snake
          .slice(1)
          .map(({ x, y }, i) => Math.hypot(x - all[i].x, y - all[i].y));
        return (
          new Set(all.map(({ x, y }) => `${x},${y}`)).size === all.length &&
          all.every(({ x, y }) => x >= 0 && y >= 0 && x < size.width && y < size.height) &&
          steps.every((step) => step === 1) &&
          state.snake.length === first.snake.length + state.score &&
          (state.status === 'Won') === (state.snake.length === size.width * size.height)
        );
      });
    }),
  );
});

test('history is lazy and starts with the state given; replay gives the last state', () => {
  function* forever() {
    for (;;) yield TICK;
  }
  const [first, second] = history(START, forever());
  expect([first, second]).toEqual([START, play(START, '.')]);
  expect(replay(START, [turn('Up'), TICK, TICK]).snake).toEqual(cells('10,8 10,9 10,10'));
  expect(replay(START, [])).toBe(START);
});

test('an action that Snake does not have is refused by name', () => {
  expect(refusal(() => update(START, { tag: 'Jump' } as any))).toMatch(/^INVALID_ACTION .*"Jump"/);
  expect(refusal(() => update(START, turn('up' as any)))).toContain('action.direction');
});

test('the Game is the same core, and speeds up with the score', () => {
  expect(snake.update(snake.newGame(5), TICK)).toEqual(update(newGame(5), TICK));
  expect([0, 1000].map((score) => snake.delay({ ...START, score }))).toEqual([150, 70]);
});
