/**
 * A maze chase.
 *
 * @packageDocumentation
 */

export type { MazeAction } from './games/maze/actions';
export { createMaze, maze } from './games/maze/game';
export type { MazeOptions } from './games/maze/options';
export type { MazeState, Monster, MonsterKind, Runner } from './games/maze/state';
