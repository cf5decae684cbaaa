import type { Beep, Game, Replay, Tick } from '../games/game';
import type { Interpreter } from '../interpreters/interpreter';
import { checked, number, positive } from '../scene/expect';
import { changeDetector } from './changes';
import { checkGame, functions } from './checks';
import { defaultClock, type Clock } from './clock';
import { actionLog, TICK } from './log';
import { timestep } from './timestep';

/** The options of every loop, whatever it draws on. */
export interface LoopOptions<State> {
  /** For `newGame`. Random by default; the replay holds it either way. */
  readonly seed?: number | undefined;
  /** `requestAnimationFrame` by default, or a 60 Hz timer where there is none. */
  readonly clock?: Clock | undefined;
  /** Called at once with the first state, and then with each new one, drawn or not. */
  readonly onState?: ((state: State) => void) | undefined;
  /** Gets the error that stopped the loop. Without it, the frame or the `dispatch` throws. */
  readonly onError?: ((error: unknown) => void) | undefined;
}

/** The options of {@link run}. */
export interface RunOptions<State> extends LoopOptions<State> {
  /** Draws each scene that differs from the one before. What it returns is not used. */
  readonly interpreter: Interpreter<unknown>;
  /** Called with each of the game's `beeps`. */
  readonly onBeep?: ((beep: Beep) => void) | undefined;
}

/** A game that is being played. */
export interface Run<State, Action> {
  /** Updates the state now; the next frame draws it. Does nothing once the loop has stopped. */
  readonly dispatch: (action: Action | Tick) => void;
  /** The newest state. */
  readonly state: () => State;
  /** The seed and the actions that lead to `state()`. */
  readonly replay: () => Replay<Action>;
  /** Ends the loop and cancels its pending frame. `state` and `replay` go on working. */
  readonly stop: () => void;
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
  const seed = checked('INVALID_OPTION', () => {
    checkGame(game);
    functions(options, 'options', [], ['clock', 'onState', 'onBeep', 'onError']);
    functions(options.interpreter, 'interpreter', ['render']);
    return number(options.seed ?? Math.floor(Math.random() * 2 ** 32), 'seed');
  });
  const { interpreter, clock = defaultClock, onState, onBeep, onError } = options;

  let state = game.newGame(seed);
  let viewed = false;
  let running = true;
  let stopClock: (() => void) | undefined = undefined;
  const log = actionLog<Action>();
  const changed = changeDetector();
  const ticksDue = timestep(() =>
    checked('INVALID_OPTION', () => positive(game.delay(state), 'game.delay(state)')),
  );

  function draw(): void {
    if (viewed) return;
    viewed = true;
    const scene = game.view(state);
    if (changed(scene)) interpreter.render(scene);
  }

  function update(action: Action | Tick): void {
    const before = state;
    state = game.update(before, action);
    log.add(action);
    if (onBeep) for (const beep of game.beeps?.(before, state) ?? []) onBeep(beep);
    if (state === before) return;
    viewed = false;
    onState?.(state);
  }

  function frame(now: number): void {
    draw();
    const due = ticksDue(checked('INVALID_OPTION', () => number(now, "the clock's time")));
    while (running && !due.next().done) update(TICK);
  }

  function stop(): void {
    if (running) stopClock?.();
    running = false;
  }

  const guarded =
    <T>(step: (value: T) => void) =>
    (value: T): void => {
      try {
        if (running) step(value);
      } catch (error) {
        stop();
        if (!onError) throw error;
        onError(error);
      }
    };

  onState?.(state);
  stopClock = clock(guarded(frame));
  // A clock may give its first frame before it returns, and that frame may fail.
  if (!running) stopClock();

  return {
    dispatch: guarded(update),
    state: () => state,
    replay: () => ({
      sceneprint: 1,
      game: game.name ?? 'unnamed',
      seed,
      ...(game.options && { options: game.options }),
      actions: log.actions(),
    }),
    stop,
  };
}
