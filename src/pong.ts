/**
 * Pong, for two players or against the computer.
 *
 * @packageDocumentation
 */

export type { PaddleMove, PongAction } from './games/pong/actions';
export { createPong, pong } from './games/pong/game';
export type { PongOptions } from './games/pong/options';
export type { Ball, Paddle, PongState } from './games/pong/state';
