/**
 * Reads Battlesnake files, and draws their boards.
 *
 * @packageDocumentation
 */

export type { Death, Frame, Player, RecordedGame, Snake, YAxis } from './games/battlesnake/frame';
export { parseGames, type ParseOptions } from './games/battlesnake/parse';
export { createView, view, type ViewOptions } from './games/battlesnake/view';
