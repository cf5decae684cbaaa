import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createSnake, parseReplay, parseScene, snake, stringifyReplay } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { createMaze, maze } from 'sceneprint/maze';
import { createPong, pong } from 'sceneprint/pong';
import { run } from 'sceneprint/runtime';
import { recorder } from 'sceneprint/testing';
import { gameNamed, gameOfState } from '../../src/games/catalog';
import { statesOf } from '../support/replay-states';

const fixture = (name: string) => readFileSync(`fixtures/replays/${name}.json`, 'utf8');
const NAMES = readdirSync('fixtures/replays').flatMap(
  (it) => /^([\w-]+)\.json$/.exec(it)?.[1] ?? [],
);
const BASE = { sceneprint: 1, game: 'snake', seed: 42, actions: [{ tag: 'Tick' }] };
const file = (more: object) => JSON.stringify({ ...BASE, ...more });
const failure = (code: string, message: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(message) });

// People keep replays. If one of these fails, mend the code: the fixtures are never written again.
describe.each(NAMES)('the fixture %s', (name) => {
  const last = JSON.parse(fixture(`${name}.state`));

  test('plays to its recorded state', () => {
    expect([...statesOf(parseReplay(fixture(name))).states].at(-1)).toStrictEqual(last);
  });

  test('is written as it was read', () => {
    expect(stringifyReplay(parseReplay(fixture(name)))).toBe(fixture(name));
  });

  test('has a state that is known for its game', () => {
    const game = gameOfState(last)!;
    expect(game.name).toBe(name.split('-')[0]);
    const { view } = game.create({});
    expect(view(game.readState(last))).toEqual(view(last));
  });
});

describe('parseReplay', () => {
  test('reads a file with a BOM, CRLF, blank lines, nulls and fields of its own', () => {
    const saved = JSON.stringify({ ...BASE, size: null, options: null, by: 'me' }, null, 2);
    expect(parseReplay(`\ufeff\n${saved}\n\n`.replaceAll('\n', '\r\n'))).toStrictEqual(BASE);
  });

  test("keeps another game's options and actions whole", () => {
    for (const game of ['chess', 'constructor', 'Snake']) {
      const other = {
        ...BASE,
        game,
        options: { a: [1] },
        actions: [{ tag: 'Move', to: 'e4' }, 'resign', 7],
      };
      expect(parseReplay(JSON.stringify(other))).toStrictEqual(other);
    }
  });

  test('says that a newer format needs a newer release, whatever else it holds', () => {
    expect(() => parseReplay('{ "sceneprint": 2 }')).toThrow(
      failure('UNSUPPORTED_FORMAT', 'format 2 is newer than this release reads'),
    );
  });

  test.each([
    [{ sceneprint: undefined }, 'not a replay file'],
    [{ sceneprint: '1' }, 'sceneprint: expected a number, got "1"'],
    [{ game: '' }, 'game: expected a name'],
    [{ seed: '42' }, 'seed: expected a number'],
    [{ size: { width: 0, height: 5 } }, 'size.width: expected a whole number from 1 up, got 0'],
    [{ game: 'maze', size: { width: 5, height: 5 } }, 'size: maze has no size to set'],
    [{ options: { computer: true } }, 'options: snake has no option "computer"'],
    [{ game: 'pong', options: { computer: 1 } }, 'options.computer: expected true or false'],
    [{ game: 'maze', options: { rows: ['P.x'] } }, 'options.rows: row 1, column 3'],
    [{ actions: undefined }, 'actions: expected an array, got nothing'],
    [{ actions: ['Tick'] }, 'actions[0]: expected an object, got "Tick"'],
    [{ actions: [{ tag: 'Tick' }, { tag: 'Drop' }] }, 'actions[1].tag: expected one of "Tick"'],
    [{ actions: [{ tag: 'Turn', direction: 'up' }] }, 'actions[0].direction: expected one of "Up"'],
    [{ game: 'pong', actions: [{ tag: 'Paddle', player: 1 }] }, 'actions[0].move'],
  ])('refuses %j', (more, message) => {
    expect(() => parseReplay(file(more))).toThrow(failure('INVALID_FILE', message));
  });

  test('refuses a huge board, a cut file and a second replay', () => {
    expect(() => parseReplay(file({ size: { width: 513, height: 1 } }))).toThrow(
      failure('LIMIT_EXCEEDED', 'size.width'),
    );
    expect(() => parseReplay(file({}).slice(0, -3))).toThrow(failure('INVALID_FILE', 'line 1'));
    expect(() => parseReplay(`${file({})}\n${file({})}`)).toThrow(
      'line 2: a replay file holds one',
    );
  });

  test('given a game, refuses a replay of another game or of other options', () => {
    const { seed, actions } = parseReplay(fixture('blocks'), blocks);
    expect(actions.reduce(blocks.update, blocks.newGame(seed)).lines).toBeGreaterThan(20);
    expect(() => parseReplay(fixture('blocks'), snake)).toThrow('game: expected "snake"');
    expect(() => parseReplay(fixture('pong-computer'), pong)).toThrow('options:');
    expect(() => parseReplay(fixture('maze-custom'), maze)).toThrow('options:');
    expect(parseReplay(fixture('pong-computer'), createPong({ computer: true })).seed).toBe(4);
    expect(parseReplay(file({ game: 'pong', options: { computer: false } }), pong).seed).toBe(42);
    const custom = file({ game: 'maze', options: { rows: 'p.\n##' } });
    expect(parseReplay(custom, createMaze({ rows: ['P.', '##'] })).seed).toBe(42);
  });

  test('given a game, compares options by value', () => {
    const game = { ...snake, name: 'mine', options: { b: 2, a: { d: 1, c: 0 } } };
    const sorted = file({ game: 'mine', options: { a: { c: 0, d: 1 }, b: 2 } });
    expect(parseReplay(sorted, game).seed).toBe(42);
  });

  test('a run of Snake on another board keeps its size', () => {
    const small = createSnake({ size: { width: 10, height: 10 } });
    const played = run(small, { interpreter: recorder(), clock: () => () => {} });
    for (let i = 0; i < 7; i++) played.dispatch({ tag: 'Tick' });
    const text = stringifyReplay(played.replay());
    expect(played.state().status).toBe('GameOver');
    expect([...statesOf(parseReplay(text, small)).states].at(-1)).toEqual(played.state());
    expect(() => parseReplay(text, snake)).toThrow('size:');
    expect(parseReplay(file({ size: { width: 20, height: 20 } }), snake).seed).toBe(42);
  });

  test('whatever it accepts plays and draws, and the rest is a SceneprintError', () => {
    const rows = fc.array(fc.stringMatching(/^[#.o M]{3}$/), { maxLength: 3 });
    const action = fc.constantFrom(
      ...['Tick', 'Tick', 'Tick', 'Restart', 'TogglePause'].map((tag) => ({ tag })),
    );
    const replays = fc.record({
      game: fc.constantFrom('snake', 'blocks', 'pong', 'maze'),
      seed: fc.double({ noNaN: true }),
      actions: fc.array(action, { maxLength: 30 }),
    });
    const extras = fc.oneof(
      fc.dictionary(fc.constantFrom('size', 'options', 'seed', 'actions'), fc.jsonValue()),
      rows.map((it) => ({ game: 'maze', options: { rows: ['P.M', ...it] } })),
      fc.nat(8).map((n) => ({ game: 'snake', size: { width: 1 + (n % 3), height: n >> 1 } })),
    );
    let played = 0;
    fc.assert(
      fc.property(replays, extras, (replay, extra) => {
        let read;
        try {
          read = parseReplay(file({ ...replay, ...extra }));
        } catch (error: any) {
          return void expect(error.name).toBe('SceneprintError');
        }
        const { game, states } = statesOf(read);
        for (const state of states) parseScene(game.view(state));
        played++;
      }),
    );
    expect(played).toBeGreaterThan(20);
  });
});

test('stringifyReplay refuses what could not be read back', () => {
  const circular: any = { tag: 'Move' };
  circular.self = circular;
  for (const more of [
    { seed: NaN },
    { actions: [{ tag: 'Fly' }] },
    { game: 'x', actions: [circular] },
    { game: 'x', actions: [undefined] },
  ]) {
    expect(() => stringifyReplay({ ...BASE, ...more } as any)).toThrow(failure('INVALID_FILE', ''));
  }
});

describe("a user's game with the name of a shipped one", () => {
  const own = (name: string, more = {}) => ({
    name,
    newGame: () => 0,
    update: (n: number, action: any) => (action.tag === 'Undo' && n === 0 ? action.fail() : n + 1),
    view: () => [],
    delay: () => 100,
    ...more,
  });

  test.each([
    own('pong'),
    own('pong', { options: { computer: false } }),
    own('snake', { size: { width: 20, height: 20 }, options: { walls: 'none' } }),
    own('blocks', { size: { width: 4, height: 9 } }),
    own('maze', { options: { rows: 12 } }),
  ])('is saved and read whole: %j', (game) => {
    const played = run(game, { interpreter: recorder(), clock: () => () => {} });
    const actions = [{ tag: 'Tick' }, { tag: 'Turn', direction: 'NE' }, 'serve', { tag: 'Undo' }];
    actions.forEach(played.dispatch);
    expect(parseReplay(stringifyReplay(played.replay(), game), game)).toStrictEqual(
      played.replay(),
    );
  });

  test('is refused without the game, with advice', () => {
    expect(() => stringifyReplay({ ...BASE, actions: ['serve'] } as any)).toThrow(
      failure('INVALID_FILE', 'if this snake is your own game, give it as the second argument'),
    );
  });

  test.each([snake, blocks, pong, maze])(
    'leaves $name checked in full, also in a wrapper',
    (game: any) => {
      const wrapped = { ...game, update: (state, action) => game.update(state, action) };
      const halves = [
        { tag: 'Turn', direction: 'up' },
        { tag: 'Paddle', player: 3, move: 'Up' },
      ];
      for (const action of [null, 'Tick', { tag: 'Fly' }, ...halves]) {
        const replay: any = { ...BASE, game: game.name, actions: [action] };
        for (const given of [game, wrapped]) {
          const refusal = failure('INVALID_FILE', 'actions[0]');
          expect(() => parseReplay(JSON.stringify(replay), given)).toThrow(refusal);
          expect(() => stringifyReplay(replay, given)).toThrow(refusal);
        }
      }
    },
  );
});

test('both functions serve as callbacks of map', () => {
  expect([BASE, BASE].map(stringifyReplay as any).map(parseReplay as any)).toEqual([BASE, BASE]);
});

test('the catalogue knows no other games or states', () => {
  expect(gameNamed('toString')).toBeUndefined();
  for (const value of [null, 3, [], {}, { snakes: [] }]) expect(gameOfState(value)).toBeUndefined();
});
