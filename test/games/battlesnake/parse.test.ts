import fc from 'fast-check';
import { SceneprintError, parseScene } from 'sceneprint';
import { createView, parseGames } from 'sceneprint/battlesnake';
import { describe, expect, test } from 'vitest';
import { isBattlesnake } from '../../../src/games/battlesnake/records';
import { jsonValues } from '../../../src/check/json';
import { board, fixture, points, snake } from './boards';

const FIXTURES = ['move.json', 'export.jsonl', 'engine.json', 'log.jsonl'];
const lines = (...values: unknown[]) => values.map((value) => JSON.stringify(value)).join('\n');
const turn = (turn: number, snakes: any[], more = {}) => ({ turn, board: board(snakes, more) });
const outline = (text: string) =>
  parseGames(text).map(({ id, frames }) => `${id}: ${frames.map(({ turn }) => turn).join(' ')}`);
const move = () => JSON.parse(fixture('move.json'));
const engine = () => JSON.parse(fixture('engine.json'));

const PLAYERS = [
  { id: 'ada', name: 'Ada', color: '#3e8ff0' },
  { id: 'bo', name: 'Bo 🐍', color: '#f0a030' },
];
const TURN_2 = {
  turn: 2,
  width: 7,
  height: 7,
  food: points('5,1'),
  hazards: points('6,6 6,5 6,5'),
  snakes: [
    { ...PLAYERS[0], health: 99, body: points('4,4 3,4 3,5 3,5'), death: null },
    { ...PLAYERS[1], health: 98, body: points('0,2 0,1 1,1'), death: null },
  ],
  players: PLAYERS,
};

describe('formats', () => {
  test('a move request is one frame, with y turned to go down', () => {
    expect(parseGames(fixture('move.json'))).toEqual([{ id: 'duel', frames: [TURN_2] }]);
  });

  test("the engine's two answers read as one game, on two lines or in one object", () => {
    const { game, frames } = engine();
    const first = { Game: game, LastFrame: frames.at(-1) };
    for (const text of [
      lines(first, { Count: 9, Frames: frames }),
      lines({ game: first, frames }),
    ]) {
      expect(parseGames(text)).toEqual(parseGames(fixture('engine.json')));
    }
  });

  test('a board of the rules library keeps its eliminations', () => {
    const Snakes = [
      {
        ID: 'a',
        Body: [{ X: 0, Y: 0 }],
        EliminatedCause: '',
        EliminatedOnTurn: 0,
        EliminatedBy: '',
      },
      {
        ID: 'b',
        Body: [{ X: 1, Y: 0 }],
        EliminatedCause: 'head-collision',
        EliminatedOnTurn: 3,
        EliminatedBy: 'a',
      },
    ];
    const [{ frames }] = parseGames(lines({ Turn: 5, Width: 3, Height: 3, Snakes }));
    expect(frames[0].snakes.map(({ death }) => death)).toEqual([
      null,
      { cause: 'head-collision', turn: 3, eliminatedBy: 'a' },
    ]);
  });

  test('two cases with one head but different bodies are two games', () => {
    const cases = ['1,1 1,2', '1,1 2,1'].map((body) => turn(4, [snake('a', body)]));
    expect(outline(JSON.stringify(cases))).toEqual(['game-1: 4', 'game-2: 4']);
  });

  test('values that are spread over lines are told to take one each', () => {
    const pretty = JSON.stringify(move(), null, 2);
    expect(() => parseGames(`${pretty}\n${pretty}`)).toThrow('several values need one line each');
  });

  test('a file whose y goes down is left as it is', () => {
    const [{ frames }] = parseGames(fixture('move.json'), { yAxis: 'down' });
    expect(frames[0].food).toEqual(points('5,5'));
  });

  test('an export has a frame a turn, and lists no dead `you`', () => {
    const [{ frames }] = parseGames(fixture('export.jsonl'));
    expect(outline(fixture('export.jsonl'))).toEqual(['duel: 0 1 2 3']);
    expect(frames[2]).toEqual(TURN_2);
    expect(frames[3].snakes.map(({ id }) => id)).toEqual(['ada']);
    expect(frames[3].players).toEqual(PLAYERS);
  });

  test('engine frames keep dead snakes, with their head off the board', () => {
    const [{ id, frames }] = parseGames(fixture('engine.json'));
    expect([id, frames[2]]).toEqual(['duel', TURN_2]);
    expect(frames[3].snakes[1]).toMatchObject({
      body: points('-1,2 0,2 0,1'),
      death: { cause: 'wall-collision', turn: 3, eliminatedBy: null },
    });
  });

  const { game, frames } = engine();
  const { Snakes: snakes, Food: food, Hazards: hazards } = frames[2];
  test.each([
    ['a state', lines({ state: move(), expected: ['up'] })],
    ['an array', lines([move()])],
    ['a BOM and CRLF', `\ufeff${fixture('move.json').replaceAll('\n', '\r\n')}`],
    [
      'capitals within',
      lines({ ...move(), board: { width: 7, height: 7, snakes, food, hazards } }),
    ],
    ['a null ruleset', lines({ ...move(), game: { id: 'duel', ruleset: null } })],
    ['a game line, then frames', lines(game, frames[2])],
    ["the engine's two answers", lines({ Game: game }, { Count: 1, Frames: [frames[2]] })],
    ['a last frame', lines({ Game: game, LastFrame: frames[2] })],
    ['events', lines(game, { Type: 'frame', Data: frames[2] }, { Type: 'game_end', Data: game })],
    ['what parseGames returned', lines(parseGames(fixture('move.json')))],
  ])('the same turn is found in %s', (_, text) => {
    expect(parseGames(text)).toEqual([{ id: 'duel', frames: [TURN_2] }]);
    expect(isBattlesnake(jsonValues(text)[0].value)).toBe(true);
  });

  test('other files are not taken for Battlesnake', () => {
    const others = [
      [{ tag: 'Rect' }],
      { sceneprint: 1, game: 'snake' },
      { width: 3, snake: [] },
      7,
    ];
    expect(others.filter((value) => isBattlesnake(value))).toEqual([]);
  });

  test('what is absent or null has a default, and snakes with no id stay apart', () => {
    const snakes = [{ body: [] }, { body: [] }];
    const [{ frames }] = parseGames(
      lines({ board: { width: 3, height: 3, hazards: null, snakes } }),
    );
    expect(frames[0]).toMatchObject({ turn: 0, food: [], hazards: [] });
    expect(frames[0].snakes.map(({ id }) => id)).toEqual(['snake', 'snake-2']);
  });
});

describe('games', () => {
  const [a, b, c] = [snake('a', '0,0'), snake('b', '1,1'), snake('c', '2,2')];

  test('a log comes apart, with repeats collapsed and turns in order', () => {
    expect(outline(fixture('log.jsonl'))).toEqual(['game-1: 0 1 2 3', 'game-2: 10 11 12']);
  });

  test('the same snakes on another size are another game', () => {
    const text = lines(turn(0, [a]), turn(1, [a], { width: 7 }), turn(2, [a]));
    expect(outline(text)).toEqual(['game-1: 0 2', 'game-2: 1']);
  });

  test('one snake against two opponents is in two games', () => {
    const text = lines(turn(0, [a, b]), turn(5, [a, c]), turn(1, [a, b]), turn(6, [c]));
    expect(outline(text)).toEqual(['game-1: 0 1', 'game-2: 5 6']);
  });

  test('a last turn with no snakes ends the game that led up to it', () => {
    const text = lines(turn(3, [a]), turn(8, [b]), turn(4, []));
    expect(outline(text)).toEqual(['game-1: 3 4', 'game-2: 8']);
  });

  test('a rematch from the same start is a game of its own, start included', () => {
    const game = (to: string) => [turn(0, [a]), turn(1, [snake('a', to)])];
    expect(outline(lines(...game('0,1'), ...game('1,0')))).toEqual(['game-1: 0 1', 'game-2: 0 1']);
  });

  test('two positions under one id and turn are both kept', () => {
    const cases = ['0,1', '1,0'].map((at) => ({ game: { id: 't' }, ...turn(9, [snake('a', at)]) }));
    expect(outline(lines(cases))).toEqual(['t: 9', 't-2: 9']);
  });
});

describe('colours', () => {
  const colorsOf = (wanted: unknown[]) =>
    parseGames(
      lines(
        turn(
          0,
          wanted.map((color, i) => snake(`s${i}`, '', { color })),
        ),
      ),
    )[0].frames[0].snakes.map(({ color }) => color);

  test('a snake keeps its own, however it is spelt', () => {
    expect(colorsOf(['#F00', '00ff00', 'Navy', '#ffffff80'])).toEqual([
      '#ff0000',
      '#00ff00',
      '#000080',
      '#ffffff',
    ]);
  });

  test('equal, nearly equal and unusable ones are replaced', () => {
    const colors = colorsOf([null, '#38a3f5', '#38a3f5', '#3aa5f0', 'gren', 7, 'transparent']);
    expect(colors[1]).toBe('#38a3f5');
    expect(colors).not.toContain('#3aa5f0');
    expect(new Set(colors).size).toBe(7);
    for (const color of colors) expect(color).toMatch(/^#[\da-f]{6}$/);
  });

  test('there are enough for the most snakes allowed', () => {
    expect(new Set(colorsOf(Array(256).fill('#888888'))).size).toBe(256);
  });

  test('they stay when an earlier snake leaves', () => {
    const [a, b] = [snake('a', '0,0', { color: '' }), snake('b', '1,1', { color: '' })];
    const [{ frames }] = parseGames(lines(turn(0, [a, b]), turn(1, [b])));
    expect(frames[1].snakes[0].color).toBe(frames[0].snakes[1].color);
  });
});

describe('bad input', () => {
  const crowd = (size: number) => Array.from({ length: size }, (_, i) => snake(`s${i}`, ''));
  test.each([
    [
      lines(turn(0, []), turn(1, [snake('a', '0,0 1,1.5')])),
      'INVALID_FILE',
      'line 2: board.snakes[0].body[1].y: expected a whole number, got 1.5',
    ],
    [lines({ state: turn(0, [], { width: '7' }) }), 'INVALID_FILE', 'state.board.width: expected'],
    [lines({ board: { width: 3, height: 3 } }), 'INVALID_FILE', 'board.snakes: expected an array'],
    [lines(engine().frames), 'INVALID_FILE', '[0]: an engine frame has no size'],
    [lines(move().game), 'INVALID_FILE', 'holds no turn'],
    [lines(turn(0, []), { hello: 1 }), 'INVALID_FILE', 'line 2: expected a Battlesnake'],
    [lines(turn(0, []), { game: move().game, turn: 1 }), 'INVALID_FILE', 'no "board"'],
    ['['.repeat(100_000) + ']'.repeat(100_000), 'INVALID_FILE', 'nested too deeply'],
    [lines({ width: 9, height: 9, snakes: [{ coords: [[0, 0]] }] }), 'UNSUPPORTED_FORMAT', '2017'],
    [lines({ width: 9, snakes: { object: 'list', data: [] } }), 'UNSUPPORTED_FORMAT', '2018'],
    [lines(turn(0, [], { height: 513 })), 'LIMIT_EXCEEDED', 'board.height: 513 cells'],
    [lines(turn(0, crowd(257))), 'LIMIT_EXCEEDED', '257 snakes'],
    [lines(turn(0, [], { food: Array(300_001).fill(0) })), 'LIMIT_EXCEEDED', '300,001 points'],
  ])('case %# names its place and cause', (text, code, words) => {
    expect(() => parseGames(text)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(words) }),
    );
  });

  test('a bad option is named', () => {
    expect(() => parseGames('{}', { yAxis: 'left' as any })).toThrow(/^yAxis: expected one of/);
  });

  test('with any one value replaced, a file gives scenes or a SceneprintError', () => {
    const view = createView({ scoreboard: true, coordinates: true });
    const junk = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.integer({ min: -2, max: 9 }));
    fc.assert(
      fc.property(fc.constantFrom(...FIXTURES), fc.nat(600), junk, (name, nth, value) => {
        let seen = 0;
        const text = jsonValues(fixture(name))
          .map((line) => JSON.stringify(line.value, (_, old) => (seen++ === nth ? value : old)))
          .join('\n');
        let games;
        try {
          games = parseGames(text);
        } catch (error) {
          expect(error).toBeInstanceOf(SceneprintError);
          return;
        }
        for (const frame of games.flatMap(({ frames }) => frames)) parseScene(view(frame));
      }),
      { numRuns: 2 * fc.readConfigureGlobal().numRuns! },
    );
  });
});
