import {
  array,
  boolean,
  checked,
  fail,
  integer,
  limit,
  list,
  object,
  oneOf,
  string,
  within,
} from '../../check/expect';
import type { Point } from '../../geometry/plane';
import { count, generator, wholeBetween } from '../shared/fields';
import { DIRECTIONS } from '../shared/grid';
import { STATUSES } from '../shared/status';
import { DOT, EMPTY, POWER_DOT, type Rows } from './cells';
import { MOST_MONSTERS, readLayout } from './layout';
import { MONSTER_KINDS, type MazeState, type Monster, type Runner } from './state';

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
    limit(array(state.monsters, 'monsters').length, 'monsters', MOST_MONSTERS, 'monsters');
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
      random: generator(state.random, 'random'),
    };
  });
