/**
 * Falling blocks.
 *
 * @packageDocumentation
 */

export type { BlocksAction } from './games/blocks/rules';
export { changes, type Change } from './games/blocks/rules';
export { blocks } from './games/blocks/game';
export type { Piece, PieceKind } from './games/blocks/well';
export type { BlocksState } from './games/blocks/rules';
