/**
 * Falling blocks.
 *
 * @packageDocumentation
 */

export type { BlocksAction } from './games/blocks/actions';
export { changes, type Change } from './games/blocks/changes';
export { blocks } from './games/blocks/game';
export type { Piece, PieceKind } from './games/blocks/pieces';
export type { BlocksState } from './games/blocks/state';
