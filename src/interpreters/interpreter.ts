import type { Viewport } from '../geometry/plane';
import type { Scene } from '../scene/nodes';

/**
 * Turns any Scene into a `T`. Options go to the function that makes the interpreter; this one
 * member is all that the interface will ever have.
 */
export interface Interpreter<T> {
  /**
   * Draws the shapes in order, cut to `viewport`, which is `viewportOf(scene)` by default.
   * It leaves its arguments as they are, and the same arguments give the same result.
   */
  readonly render: (scene: Scene, viewport?: Viewport) => T;
}

/** A scene, or a scene with the milliseconds for which it shows. */
export type AnimationFrame = Scene | { readonly scene: Scene; readonly delay: number };

/** Turns a sequence of scenes into a `T`. */
export interface Animator<T> {
  /**
   * Takes the frames one at a time, and cuts all to `viewport`. With none, an array gets the size that
   * holds every frame. Any other iterable gets that of its first, and a frame that needs more is an error.
   */
  readonly render: (frames: Iterable<AnimationFrame>, viewport?: Viewport) => T;
}
