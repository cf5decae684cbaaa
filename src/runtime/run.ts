import { checked, functions } from '../check/expect';
import type { Beep, Game } from '../games/game';
import type { Viewport } from '../geometry/plane';
import type { Interpreter } from '../interpreters/interpreter';
import { drawChanges } from './draw-changes';
import { loop, type LoopOptions, type Run } from './loop';

/** The options of {@link run}. */
export interface RunOptions<State> extends LoopOptions<State> {
  /** Draws each scene that differs from the one before. What it returns is not used. */
  readonly interpreter: Interpreter<unknown>;
  /** What to show. `viewportOf(scene)` by default. */
  readonly viewport?: Viewport | undefined;
  /** Called with each of the game's `beeps`. */
  readonly onBeep?: ((beep: Beep) => void) | undefined;
}

/**
 * Plays a game in real time. Each frame draws the state, if its scene has changed, and then sends
 * the Ticks that `delay` says are due. An error stops the loop.
 *
 * @example
 * ```ts
 * const interpreter = { render: (scene: Scene) => console.log(ascii().render(scene)) };
 * const { dispatch, stop } = run(snake, { interpreter, seed: 42 });
 * dispatch({ tag: 'Turn', direction: 'Up' });
 * setTimeout(stop, 1000);
 * ```
 */
export function run<State, Action>(
  game: Game<State, Action>,
  options: RunOptions<State>,
): Run<State, Action> {
  checked('INVALID_OPTION', () => {
    functions(options, 'options', [], ['onBeep']);
    functions(options.interpreter, 'interpreter', ['render']);
  });
  const { interpreter, viewport, onBeep } = options;
  return loop(
    game,
    options,
    drawChanges(game, (scene) => interpreter.render(scene, viewport)),
    onBeep,
  );
}
