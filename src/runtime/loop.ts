import { checked, functions, list, number, object, positive } from '../check/expect';
import { isTick, type Beep, type Game, type Replay, type Tick } from '../games/game';
import { driver, timestep, type Clock, type Driver } from './clock';
import { causedBy, currentCause, heldKeyQueue } from './held-keys';

export const checkGame = (game: unknown): void =>
  functions(game, 'game', ['newGame', 'update', 'view', 'delay'], ['beeps']);

const beepsOf = (value: unknown): Beep[] =>
  checked('INVALID_OPTION', () =>
    list(value, 'game.beeps(before, after)', (item) => {
      const { frequency, duration } = object(item, '');
      return {
        frequency: positive(frequency, 'frequency'),
        duration: positive(duration, 'duration'),
      };
    }),
  );

const TICK: Tick = { tag: 'Tick' };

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

/** Those that a game in a worker takes too. */
export const LOOP_OPTIONS = ['seed', 'clock', 'onError'];

/** A game that is being played. */
export interface Run<State, Action> {
  /** Updates the state now; the next frame draws it. Does nothing once the loop has stopped. */
  readonly dispatch: (action: Action | Tick) => void;
  /** The newest state. */
  readonly state: () => State;
  /** The seed and the actions that lead to `state()`. */
  readonly replay: () => Replay<Action>;
  /** Ends the loop and cancels its pending frame. `state` and `replay` still work. */
  readonly stop: () => void;
}

/** What a host does with a game's output. */
export interface LoopHost<State> {
  /** Called in each frame, before its Ticks. */
  readonly draw?: (state: State) => void;
  readonly onBeep?: ((beep: Beep) => void) | undefined;
  /** Called once when the loop stops, for whatever reason. */
  readonly onStop?: () => void;
}

/** The controls for the user, and those that only a host needs. */
export interface Loop<State, Action> extends Pick<Driver, 'pause' | 'resume' | 'stopped'> {
  readonly run: Run<State, Action>;
}

/** A held key waits for a Tick only in a game whose `delay` is at most this many milliseconds. */
const LONGEST_WAIT = 1000;

/** Starts a game, and keeps its state and time. */
export function loop<State, Action>(
  game: Game<State, Action>,
  options: LoopOptions<State>,
  { draw, onBeep, onStop }: LoopHost<State>,
): Loop<State, Action> {
  const seed = checked('INVALID_OPTION', () => {
    checkGame(game);
    functions(options, 'options', [], ['clock', 'onState', 'onError']);
    return number(options.seed ?? Math.floor(Math.random() * 2 ** 32), 'seed');
  });
  const { clock, onState, onError } = options;

  let state = game.newGame(seed);
  let actionCount = 0;
  /** The Ticks of the clock are only counted, so that a long game takes little memory. */
  const inputs: [index: number, action: Action | Tick][] = [];
  const delay = (): number =>
    checked('INVALID_OPTION', () => positive(game.delay(state), 'game.delay(state)'));
  const ticksDue = timestep(delay);
  const heldKeys = heldKeyQueue(update);
  const { resume, pause, stop, stopped, attempt } = driver(frame, { clock, onError, onStop });

  function update(action: Action | Tick): void {
    if (stopped()) return;
    const before = state;
    state = game.update(before, action);
    if (action !== TICK) inputs.push([actionCount, action]);
    actionCount++;
    if (onBeep && game.beeps) for (const beep of beepsOf(game.beeps(before, state))) onBeep(beep);
    if (state !== before) onState?.(state);
    if (isTick(action)) heldKeys.ticked();
  }

  function frame(elapsed: number): void {
    draw?.(state);
    const due = ticksDue(elapsed);
    while (!stopped() && !due.next().done) update(TICK);
    if (!stopped() && delay() > LONGEST_WAIT) heldKeys.flush();
  }

  function dispatch(action: Action | Tick): void {
    const cause = currentCause();
    if (!cause) return update(action);
    // What a callback such as `onState` dispatches in turn is not caused by the key.
    causedBy(undefined, () => {
      heldKeys.add(action, cause);
      if (delay() > LONGEST_WAIT) heldKeys.flush();
    });
  }

  function allActions(): (Action | Tick)[] {
    const actions = Array<Action | Tick>(actionCount).fill(TICK);
    for (const [index, action] of inputs) actions[index] = action;
    return actions;
  }

  onState?.(state);
  resume();

  const run: Run<State, Action> = {
    dispatch: (action) => attempt(() => dispatch(action)),
    state: () => state,
    replay: () => ({
      sceneprint: 1,
      game: game.name ?? 'unnamed',
      seed,
      ...(game.size && { size: game.size }),
      ...(game.options && { options: game.options }),
      actions: allActions(),
    }),
    stop,
  };
  return { run, pause, resume, stopped };
}
