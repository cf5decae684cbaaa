import { checked, functions } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import type { Interpreter } from '../interpreters/interpreter';
import type { Scene } from '../scene/nodes';

/** An interpreter that keeps what it was given, oldest first. */
export interface Recorder<T = void> extends Interpreter<T> {
  /** The scene of each call, as it was passed. */
  readonly scenes: readonly Scene[];
  /** The viewport of each call, or `undefined` where none was passed. */
  readonly viewports: readonly (Viewport | undefined)[];
}

export const expectInterpreter = (value: unknown): void =>
  checked('INVALID_OPTION', () => functions(value, 'interpreter', ['render']));

/**
 * An interpreter that records each call, even one that throws, and passes it on.
 *
 * @example
 * ```ts
 * const watched = spy(svg());
 * const markup = watched.render(scene);
 * watched.scenes; // [scene]
 * ```
 */
export function spy<T>(interpreter: Interpreter<T>): Recorder<T> {
  expectInterpreter(interpreter);
  const scenes: Scene[] = [];
  const viewports: (Viewport | undefined)[] = [];
  return {
    scenes,
    viewports,
    render: (scene, viewport) => {
      scenes.push(scene);
      viewports.push(viewport);
      return interpreter.render(scene, viewport);
    },
  };
}

/**
 * An interpreter that draws nothing, and keeps the scenes that it was given.
 *
 * @example
 * ```ts
 * const screen = recorder();
 * run(snake, { interpreter: screen, clock });
 * screen.scenes.at(-1); // what a player would see
 * ```
 */
export const recorder = (): Recorder => spy({ render: () => undefined });
