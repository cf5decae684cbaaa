/**
 * Animated GIF and PNG files, on Node.
 *
 * @packageDocumentation
 */

export { apng } from './interpreters/apng';
export { gif } from './interpreters/gif';
export type { AnimationFrame, Animator } from './interpreters/interpreter';
export type { AnimationOptions } from './raster/animation/options';
