import { checked } from '../../check/expect';
import { optionsOf } from '../../check/options';
import type { Game } from '../game';
import { STEERING } from '../shared/controls';
import { seeded } from '../shared/random';
import type { Rows } from './cells';
import { mazeOptions, type MazeOptions } from './checks';
import { start, update, type MazeAction, type MazeState } from './rules';
import { view } from './view';

// A replay with no options is played on this maze, so it never changes.
const LAYOUT: Rows = [
  '#####################',
  '#o....#.......#....o#',
  '#.###.#.#####.#.###.#',
  '#.#...............#.#',
  '#.#.###.## ##.###.#.#',
  '#...#...MM MM...#...#',
  '###.#.#.#####.#.#.###',
  '   ...#.......#...   ',
  '###.###.#####.###.###',
  '#.........#.........#',
  '#.###.###.#.###.###.#',
  '#o........P........o#',
  '#####################',
];

/**
 * A maze chase on the built-in maze. A move takes 180 ms at level 1, and 10 ms less at each further
 * level, down to 100 ms.
 *
 * @example
 * ```ts
 * const state = maze.update(maze.newGame(42), { tag: 'Tick' });
 * const markup = svg().render(maze.view(state));
 * ```
 */
export const maze: Game<MazeState, MazeAction> = {
  name: 'maze',
  newGame: (seed) => start(seeded(seed), LAYOUT),
  update,
  view,
  delay: ({ level }) => Math.max(100, 190 - 10 * level),
  keys: STEERING,
};

/**
 * A maze chase on a maze of your own.
 *
 * @throws A {@link SceneprintError} that gives the row and column of a fault, counted from 1.
 * @example
 * ```ts
 * const ring = createMaze({ rows: ['#######', '#P...o#', '#.###.#', '#....M#', '#######'] });
 * ```
 */
export function createMaze(options: MazeOptions = {}): Game<MazeState, MazeAction> {
  const kept = checked('INVALID_OPTION', () => mazeOptions(optionsOf(options, ['rows'])));
  return kept
    ? { ...maze, options: kept, newGame: (seed) => start(seeded(seed), kept.rows) }
    : maze;
}
