import { describe, expect, test } from 'vitest';
import { ascii, rect, type Direction } from 'sceneprint';
import { createMaze, maze, type MazeState, type Monster } from 'sceneprint/maze';

const start = (...rows: string[]) => ({ ...createMaze({ rows }).newGame(1), wait: 0 });
const turn = (state: MazeState, direction: Direction) =>
  maze.update(state, { tag: 'Turn', direction });
const tick = (state: MazeState, count = 1): MazeState =>
  Array.from({ length: count }).reduce<MazeState>((it) => maze.update(it, { tag: 'Tick' }), state);
const corridor = (row: string) => start('#'.repeat(row.length), row, '#'.repeat(row.length));
const withMonster = (state: MazeState, more: Partial<Monster>): MazeState => ({
  ...state,
  monsters: state.monsters.map((it) => ({ ...it, ...more })),
});

describe('the player', () => {
  test('waits six Ticks before the start', () => {
    expect([6, 7].map((count) => tick(maze.newGame(1), count).player.x)).toEqual([10, 11]);
  });

  test('moves each Tick, eats dots, and opens and shuts its mouth', () => {
    const states = [1, 2, 3].map((count) => tick(corridor('#P. ..#'), count));
    expect(states.map(({ player, score }) => [player.x, score])).toEqual([
      [2, 10],
      [3, 10],
      [4, 20],
    ]);
    expect(states[2].rows[1]).toBe('#P   .#');
    const mouths = states.map((it) => maze.view({ ...states[0], mouthOpen: it.mouthOpen }));
    expect(mouths[0]).not.toEqual(mouths[1]);
    expect(mouths[0]).toEqual(mouths[2]);
  });

  test('stops at a wall, with its mouth still', () => {
    const { player, mouthOpen } = tick(corridor('#.P #'));
    expect(tick(corridor('#.P #'), 2)).toMatchObject({ player, mouthOpen });
    expect(player.x).toBe(3);
  });

  test('cannot turn into a wall, and takes the turn at the next opening', () => {
    const state = turn(start('######', '#P...#', '###.##', '######'), 'Down');
    expect(tick(state).player).toEqual({ x: 2, y: 1, direction: 'Right' });
    expect(tick(state, 3).player).toEqual({ x: 3, y: 2, direction: 'Down' });
  });

  test('wraps through tunnels, across and down', () => {
    expect(tick(corridor(' ..P')).player.x).toBe(0);
    expect(tick(turn(start('#P#', '#.#', '# #'), 'Up')).player.y).toBe(2);
  });

  test('starts the next level, quicker, with the last dot', () => {
    const first = corridor('#P.o#');
    const next = tick(first, 2);
    expect(next).toMatchObject({ level: 2, score: 60, rows: first.rows, player: first.player });
    expect(maze.delay(next)).toBeLessThan(maze.delay(first));
  });
});

describe('monsters', () => {
  test.each([
    ['swap cells', '#.PM#'],
    ['meet on one cell', '#.P M#'],
  ])('catch the player when the two %s', (_, row) => {
    expect(tick(corridor(row))).toMatchObject({ lives: 2, caught: true });
  });

  test('after a catch everyone starts again, and eaten dots stay eaten', () => {
    const first = corridor('#.P.M#');
    const { player, monsters } = first;
    expect(tick(first, 7)).toMatchObject({ player, monsters, caught: false, score: 10 });
    expect(tick(first, 7).rows[1]).toBe('#.P M#');
  });

  test('the third catch ends the game', () => {
    const over = tick(corridor('#.PM#'), 40);
    expect(over).toMatchObject({ lives: 0, status: 'GameOver' });
    expect(tick(over)).toBe(over);
    expect(maze.update(over, { tag: 'Restart' })).toMatchObject({ lives: 3, layout: over.layout });
  });

  test('are eaten after a power dot, for twice the points each, and go home', () => {
    const state = tick(withMonster(corridor('#.Po MM#'), { sleep: 0 }), 5);
    expect(state).toMatchObject({ lives: 3, score: 50 + 200 + 400 });
    expect(state.monsters).toMatchObject([
      { x: 5, scared: false },
      { x: 6, scared: false },
    ]);
  });

  test('are scared for 40 Ticks at level 1', () => {
    const state = corridor('#.Po#M #');
    expect([39, 40].map((count) => tick(state, count).monsters[0].scared)).toEqual([true, false]);
  });

  test('that sleep through a power dot wake scared', () => {
    const state = tick(withMonster(corridor('#.Po#M #'), { sleep: 3 }), 5);
    expect(state.monsters).toMatchObject([{ sleep: 0, scared: true }]);
  });

  test('do not wake under the player', () => {
    const state = tick(withMonster(corridor('#.PM#'), { sleep: 2 }), 9);
    expect(state).toMatchObject({ lives: 3, player: { x: 3 }, monsters: [{ x: 3, sleep: 1 }] });
  });

  test('look unlike each other, the player and the dots in plain characters', () => {
    const scene = maze.view(withMonster(maze.newGame(1), { sleep: 0 }));
    const colors = new Set(
      scene.flatMap((it) => (it.tag === 'Text' || it.tag === 'Pixels' ? [] : it.color)),
    );
    const glyphs = [...colors].map((color) => ascii().render([rect(0, 0, 20, 20, color)]));
    expect(new Set(glyphs).size).toBe(colors.size);
  });

  test('hunt in different ways', () => {
    const room = ['P', ...Array(8).fill('')].map((it) => `#${it.padEnd(9)}#`);
    const first = start('#'.repeat(11), ...room, '#.       M#', '#'.repeat(11));
    const heading = (more: Partial<Monster>, random = 1) => {
      const state = withMonster({ ...first, random }, { x: 3, y: 1, direction: 'Up', ...more });
      // The player is at (1, 1), held by the wall above.
      return tick({ ...state, player: { x: 1, y: 1, direction: 'Up' } }).monsters[0].direction;
    };
    expect(heading({ kind: 'Chaser' })).toBe('Left');
    expect(heading({ kind: 'Chaser', scared: true })).toBe('Right');
    expect(heading({ kind: 'Chaser', x: 6, y: 3 })).toBe('Left');
    expect(heading({ kind: 'Ambusher', x: 6, y: 3 })).toBe('Up');
    expect(heading({ kind: 'Lurker' })).toBe('Right');
    expect(heading({ kind: 'Lurker', x: 8 })).toBe('Left');
    const wandering = Array.from({ length: 20 }, (_, i) => heading({ kind: 'Wanderer' }, i));
    expect(new Set(wandering)).toEqual(new Set(['Left', 'Right']));
  });

  test('find a player who stands still', () => {
    for (const seed of [1, 2, 3]) expect(tick(maze.newGame(seed), 150).lives).toBeLessThan(3);
  });
});

describe('createMaze', () => {
  const ROWS = ['#####', '#P.o#', '# M #', '#####'];

  test('accepts the built-in maze', () => {
    expect(createMaze({ rows: maze.newGame(1).layout }).newGame(1)).toEqual(maze.newGame(1));
  });

  test.each([
    ['one text', ROWS.join('\n')],
    ['a BOM, CRLF and blank lines', `\ufeff\r\n${ROWS.join('\r\n')}\r\n  \r\n`],
    ['spaces after every line', ROWS.map((row) => `${row} `).join('\n')],
    ['white space after one line', `${ROWS[0]} \t\n${ROWS.slice(1).join('\n')}`],
    ['CRLF split at LF', `${ROWS.join('\r\n')}\r\n`.split('\n')],
    ['other letter cases', ['#####', '#p.O#', '# m #', '#####']],
  ])('reads %s as the clean rows', (_, rows) => {
    expect(createMaze({ rows }).options).toEqual({ rows: ROWS });
  });

  test('keeps a row of spaces as a corridor', () => {
    const rows = ['     ', '.###.', 'P###M'];
    for (const given of [rows, rows.join('\n')]) {
      expect(createMaze({ rows: given }).options).toEqual({ rows });
    }
  });

  test('keeps the spaces of a tunnel at the end of a line', () => {
    expect(createMaze({ rows: '#### \n P.  \n####' }).options).toEqual({
      rows: ['####', ' P. ', '####'],
    });
  });

  test.each([
    [['#P.#', '#.x#'], /^rows: row 2, column 3: expected .* got "x"$/],
    ['\n\n#P.#\n#\t.#', /row 4, column 2: .* got "\\t"/],
    [['#P🐍'], /row 1, column 3: .* got "🐍"/],
    [['#P.#', '##'], 'row 2, column 3: this row is 2 wide, but the first is 4'],
    [['#P.#', '', '####'], 'row 2, column 1: this row is 0 wide'],
    ['####\n P.\n####', 'a tunnel needs its spaces'],
    [['#P.P'], 'row 1, column 4: a second "P"'],
    [['#P.#.#'], 'row 1, column 5: the player cannot reach this dot'],
    [[`P.${'M'.repeat(17)}`], 'row 1, column 19: a maze has at most 16 monsters'],
    [['#..#'], 'no "P"'],
    [['#P #'], 'no dot'],
    [[], 'the maze is empty'],
    [['P.', 7], 'rows[1]: expected a string, got 7'],
    [7, 'expected text or an array of rows'],
    [[`P${'.'.repeat(512)}`], '513 columns is over the limit of 512'],
  ])('refuses bad maze %#', (rows, message) => {
    expect(() => createMaze({ rows } as any)).toThrow(message);
  });
});
