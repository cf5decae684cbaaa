/**
 * The game loop, its input, and the hosts that put it on a page or in a worker.
 *
 * @packageDocumentation
 */

export type { Clock } from './runtime/clock';
export { keyboard, type Keyboard } from './runtime/keyboard';
export { run, type LoopOptions, type Run, type RunOptions } from './runtime/run';
