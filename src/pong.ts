/**
 * Pong, for two players or against the computer.
 *
 * @packageDocumentation
 */

export type { PaddleMove, PongAction } from './games/pong/rules';
export { createPong, pong } from './games/pong/game';
export type { PongOptions } from './games/pong/checks';
export type { Ball, Paddle, PongState } from './games/pong/rules';
