// Checks mazes as people type them, and Maze's options, replays and states.
import {
  array,
  boolean,
  checked,
  fail,
  integer,
  limit,
  list,
  mismatch,
  object,
  oneOf,
  show,
  string,
  within,
  type Fields,
} from '../../check/expect';
import { MAX_BOARD_SIDE } from '../../check/limits';
import type { Point } from '../../geometry/plane';
import { count, randomState, wholeBetween, type ReplayFormat } from '../shared/checks';
import { STATUSES, STEERING_ACTIONS } from '../shared/controls';
import { DIRECTIONS } from '../shared/grid';
import {
  ahead,
  cellsOf,
  DOT,
  EMPTY,
  exits,
  hasDots,
  MONSTER,
  PLAYER,
  POWER_DOT,
  type Rows,
} from './cells';
import { MONSTER_KINDS, type MazeState, type Monster, type Runner } from './rules';

const MAX_MONSTERS = 16;

const LEGEND = '"#" (wall), "." (dot), "o" (power dot), " " (empty), "P" (player) or "M" (monster)';

/** Reports a fault at a cell, counting from 1 as editors do. */
type FailAt = (cell: Point, reason: string) => never;

function linesOf(value: unknown): string[] {
  if (typeof value !== 'string' && !Array.isArray(value)) {
    mismatch(value, '', 'text or an array of rows');
  }
  const lines = typeof value === 'string' ? value.split(/\r\n?|\n/) : value;
  return list(lines, '', (line) => string(line, '').replace(/^\ufeff|\r$/g, ''));
}

/** Drops the white space that editors leave past a text's last column. A tunnel's spaces stay. */
function withoutMargin(rows: Rows): Rows {
  const width = rows.reduce((most, row) => Math.max(most, row.trimEnd().length), 0);
  return rows.map((row) => row.slice(0, width));
}

function checkGrid(rows: Rows, failAt: FailAt): void {
  const width = rows[0].length;
  limit(rows.length, '', MAX_BOARD_SIDE, 'rows');
  limit(width, '', MAX_BOARD_SIDE, 'columns');
  rows.forEach((row, y) => {
    const unknown = /[^#.oO pPmM]/u.exec(row);
    if (unknown) failAt({ x: unknown.index, y }, `expected ${LEGEND}, got ${show(unknown[0])}`);
    if (row.length === width) return;
    const x = Math.min(row.length, width);
    const hint = x < width && row[0] === EMPTY ? '; a tunnel needs its spaces at the end too' : '';
    failAt({ x, y }, `this row is ${row.length} wide, but the first is ${width}${hint}`);
  });
}

/** The cells that can be reached from `start`, each as `y * width + x`. */
function reachable(rows: Rows, start: Point): Set<number> {
  const width = rows[0].length;
  const found = new Set([start.y * width + start.x]);
  for (const index of found) {
    const cell = { x: index % width, y: Math.floor(index / width) };
    for (const direction of exits(rows, cell)) {
      const { x, y } = ahead(rows, cell, direction);
      found.add(y * width + x);
    }
  }
  return found;
}

function checkPlayable(rows: Rows, failAt: FailAt): void {
  const [player, second] = cellsOf(rows, PLAYER);
  if (!player) fail('', 'there is no "P" for the player to start on');
  if (second) failAt(second, 'a second "P"; a maze has one player');
  const extra = cellsOf(rows, MONSTER).at(MAX_MONSTERS);
  if (extra) failAt(extra, `a maze has at most ${MAX_MONSTERS} monsters`);
  if (!hasDots(rows)) fail('', 'there is no dot to eat');

  const found = reachable(rows, player);
  for (const dot of [...cellsOf(rows, DOT), ...cellsOf(rows, POWER_DOT)]) {
    if (!found.has(dot.y * rows[0].length + dot.x)) failAt(dot, 'the player cannot reach this dot');
  }
}

/** Checks a maze, and returns it without the blank lines around it and in the legend's case. */
const readLayout = (value: unknown, place: string): Rows =>
  within(place, () => {
    const lines = linesOf(value);
    // A line of spaces as wide as the others is a corridor. Any other blank one is a margin.
    const width = lines.find((line) => line.trim())?.length ?? fail('', 'the maze is empty');
    const isRow = (line: string): boolean => line.trim() !== '' || line === EMPTY.repeat(width);
    const first = lines.findIndex(isRow);
    const filled = lines.slice(first, lines.findLastIndex(isRow) + 1);
    const typed = typeof value === 'string' ? withoutMargin(filled) : filled;
    const failAt: FailAt = ({ x, y }, reason) =>
      fail('', `row ${first + y + 1}, column ${x + 1}: ${reason}`);

    checkGrid(typed, failAt);
    const rows = typed.map((row) => row.toUpperCase().replaceAll('O', POWER_DOT));
    checkPlayable(rows, failAt);
    return rows;
  });

/** The options of {@link createMaze}. */
export interface MazeOptions {
  /**
   * A maze of your own, as rows or as one text: `#` is a wall, `.` a dot, `o` a power dot, a space
   * is empty, `P` is where the player starts and `M` where a monster does.
   */
  readonly rows?: string | readonly string[] | undefined;
}

/** The options as a game and its replays keep them: none for the built-in maze. */
export const mazeOptions = ({ rows }: Fields): { rows: Rows } | undefined =>
  rows === undefined ? undefined : { rows: readLayout(rows, 'rows') };

export const MAZE_FORMAT: ReplayFormat = {
  name: 'maze',
  actions: STEERING_ACTIONS,
  option: { name: 'rows', read: mazeOptions },
};

function eatenRows(value: unknown, layout: Rows): Rows {
  const rows = list(value, 'rows', (row) => string(row, ''));
  if (rows.length !== layout.length) {
    fail('rows', `expected ${layout.length} rows, as in the layout, got ${rows.length}`);
  }
  layout.forEach((row, y) => {
    const follows = (cell: string, x: number): boolean =>
      rows[y][x] === cell || (rows[y][x] === EMPTY && (cell === DOT || cell === POWER_DOT));
    if (rows[y].length !== row.length || ![...row].every(follows)) {
      fail(`rows[${y}]`, 'it differs from the layout by more than eaten dots');
    }
  });
  return rows;
}

function cell(value: unknown, layout: Rows): Point {
  const { x, y } = object(value, '');
  return {
    x: wholeBetween(x, 'x', 0, layout[0].length - 1),
    y: wholeBetween(y, 'y', 0, layout.length - 1),
  };
}

const runner = (value: unknown, layout: Rows): Runner => ({
  ...cell(value, layout),
  direction: oneOf(object(value, '').direction, 'direction', DIRECTIONS),
});

function monster(value: unknown, layout: Rows): Monster {
  const { kind, home, sleep, scared } = object(value, '');
  return {
    ...runner(value, layout),
    kind: oneOf(kind, 'kind', MONSTER_KINDS),
    home: within('home', () => cell(home, layout)),
    sleep: count(sleep, 'sleep'),
    scared: boolean(scared, 'scared'),
  };
}

/** Checks a state of a maze chase from outside. */
export const parseMazeState = (value: unknown): MazeState =>
  checked('INVALID_STATE', () => {
    const state = object(value, 'state');
    const layout = readLayout(state.layout, 'layout');
    limit(array(state.monsters, 'monsters').length, 'monsters', MAX_MONSTERS, 'monsters');
    return {
      layout,
      rows: eatenRows(state.rows, layout),
      player: within('player', () => runner(state.player, layout)),
      turn: oneOf(state.turn, 'turn', [...DIRECTIONS, null]),
      mouthOpen: boolean(state.mouthOpen, 'mouthOpen'),
      monsters: list(state.monsters, 'monsters', (it) => monster(it, layout)),
      power: count(state.power, 'power'),
      eaten: count(state.eaten, 'eaten'),
      ticks: count(state.ticks, 'ticks'),
      wait: count(state.wait, 'wait'),
      caught: boolean(state.caught, 'caught'),
      lives: count(state.lives, 'lives'),
      score: count(state.score, 'score'),
      level: integer(state.level, 'level', 1),
      status: oneOf(state.status, 'status', STATUSES),
      random: randomState(state.random, 'random'),
    };
  });
