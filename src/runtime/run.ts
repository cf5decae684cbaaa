import { checked, functions } from '../check/expect';
import { optionsOf } from '../check/options';
import type { Beep, Game } from '../games/game';
import type { Viewport } from '../geometry/plane';
import type { Interpreter } from '../interpreters/interpreter';
import { sameScene } from '../scene/diff/equality';
import { snapshotOf } from '../scene/snapshot';
import type { Scene } from '../scene/nodes';
import { loop, LOOP_OPTIONS, type LoopOptions, type Run } from './loop';

/**
 * Returns a function that views each new state, and renders its scene unless that equals the last
 * by value. `render` gets the scene as `view` made it, and a copy that is safe to keep.
 */
export function drawChanges<State>(
  game: Pick<Game<State, never>, 'view'>,
  render: (scene: Scene, copy: Scene) => void,
): (state: State) => void {
  let last: { readonly state: State; readonly copy: Scene } | undefined;
  return (state) => {
    const before = last;
    if (before && before.state === state) return;
    const scene = game.view(state);
    last = { state, copy: snapshotOf(scene) };
    if (!before || !sameScene(before.copy, last.copy)) render(scene, last.copy);
  };
}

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
    const own = [...LOOP_OPTIONS, 'onState', 'interpreter', 'viewport', 'onBeep'];
    // One object may serve `mount` too, whose `keys` and `muted` change no picture.
    optionsOf(options, own, 'options', ['keys', 'muted']);
    functions(options, 'options', [], ['onBeep']);
    functions(options.interpreter, 'interpreter', ['render']);
  });
  const { interpreter, viewport, onBeep } = options;
  const draw = drawChanges(game, (scene) => interpreter.render(scene, viewport));
  return loop(game, options, { draw, onBeep }).run;
}
