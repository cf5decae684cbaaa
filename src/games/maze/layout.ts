// Mazes from outside, as people type them.
import { fail, limit, list, mismatch, show, string, within } from '../../check/expect';
import { MAX_BOARD_SIDE } from '../../check/limits';
import type { Point } from '../../geometry/plane';
import { ahead, cellsOf, DOT, EMPTY, exits, hasDots, MONSTER, PLAYER, POWER_DOT } from './cells';
import type { Rows } from './cells';

export const MOST_MONSTERS = 16;

const LEGEND = '"#" (wall), "." (dot), "o" (power dot), " " (empty), "P" (player) or "M" (monster)';

/** Reports a fault at a cell, counting from 1 as editors do. */
type Blame = (cell: Point, reason: string) => never;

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

function checkGrid(rows: Rows, blame: Blame): void {
  const width = rows[0].length;
  limit(rows.length, '', MAX_BOARD_SIDE, 'rows');
  limit(width, '', MAX_BOARD_SIDE, 'columns');
  rows.forEach((row, y) => {
    const odd = /[^#.oO pPmM]/u.exec(row);
    if (odd) blame({ x: odd.index, y }, `expected ${LEGEND}, got ${show(odd[0])}`);
    if (row.length === width) return;
    const x = Math.min(row.length, width);
    const hint = x < width && row[0] === EMPTY ? '; a tunnel needs its spaces at the end too' : '';
    blame({ x, y }, `this row is ${row.length} wide, but the first is ${width}${hint}`);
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

function checkPlayable(rows: Rows, blame: Blame): void {
  const [player, second] = cellsOf(rows, PLAYER);
  if (!player) fail('', 'there is no "P" for the player to start on');
  if (second) blame(second, 'a second "P"; a maze has one player');
  const extra = cellsOf(rows, MONSTER).at(MOST_MONSTERS);
  if (extra) blame(extra, `a maze has at most ${MOST_MONSTERS} monsters`);
  if (!hasDots(rows)) fail('', 'there is no dot to eat');

  const found = reachable(rows, player);
  for (const dot of [...cellsOf(rows, DOT), ...cellsOf(rows, POWER_DOT)]) {
    if (!found.has(dot.y * rows[0].length + dot.x)) blame(dot, 'the player cannot reach this dot');
  }
}

/** Checks a maze, and returns it without the blank lines around it and in the legend's case. */
export const readLayout = (value: unknown, place: string): Rows =>
  within(place, () => {
    const lines = linesOf(value);
    // A line of spaces as wide as the others is a corridor. Any other blank one is a margin.
    const width = lines.find((line) => line.trim())?.length ?? fail('', 'the maze is empty');
    const isRow = (line: string): boolean => line.trim() !== '' || line === EMPTY.repeat(width);
    const first = lines.findIndex(isRow);
    const filled = lines.slice(first, lines.findLastIndex(isRow) + 1);
    const typed = typeof value === 'string' ? withoutMargin(filled) : filled;
    const blame: Blame = ({ x, y }, reason) =>
      fail('', `row ${first + y + 1}, column ${x + 1}: ${reason}`);

    checkGrid(typed, blame);
    const rows = typed.map((row) => row.toUpperCase().replaceAll('O', POWER_DOT));
    checkPlayable(rows, blame);
    return rows;
  });
