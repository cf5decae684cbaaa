/**
 * A maze chase.
 *
 * @packageDocumentation
 */

export type { MazeAction } from './games/maze/rules';
export { createMaze, maze } from './games/maze/game';
export type { MazeOptions } from './games/maze/checks';
export type { MazeState, Monster, MonsterKind, Runner } from './games/maze/rules';
