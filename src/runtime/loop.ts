import { checked, functions, list, number, object, positive } from '../check/expect';
import type { Beep, Game, Replay, Tick } from '../games/game';
import { defaultClock, timestep, type Clock } from './clock';
import { heldKeyQueue, withHold, type HoldChange } from './held-keys';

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

export const TICK: Tick = { tag: 'Tick' };

export interface ActionLog<Action> {
  readonly add: (action: Action | Tick) => void;
  readonly actions: () => (Action | Tick)[];
}

/** Records every action of a run. Ticks are only counted, so a long game with little input takes little memory. */
function actionLog<Action>(): ActionLog<Action> {
  const inputs: { readonly index: number; readonly action: Action | Tick }[] = [];
  let length = 0;
  return {
    add: (action) => {
      if (action !== TICK) inputs.push({ index: length, action });
      length++;
    },
    actions: () => {
      const all = Array<Action | Tick>(length).fill(TICK);
      for (const { index, action } of inputs) all[index] = action;
      return all;
    },
  };
}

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

/** A held key waits for a Tick only in a game whose `delay` is at most this many milliseconds. */
const LONGEST_WAIT = 1000;

/** Keeps a game's state and time. Each frame calls `draw` first, and ticks after. */
export function loop<State, Action>(
  game: Game<State, Action>,
  options: LoopOptions<State>,
  draw: (state: State) => void,
  onBeep?: (beep: Beep) => void,
): Run<State, Action> {
  const seed = checked('INVALID_OPTION', () => {
    checkGame(game);
    functions(options, 'options', [], ['clock', 'onState', 'onError']);
    return number(options.seed ?? Math.floor(Math.random() * 2 ** 32), 'seed');
  });
  const { clock = defaultClock, onState, onError } = options;

  let state = game.newGame(seed);
  let running = true;
  let stopClock: (() => void) | undefined = undefined;
  const log = actionLog<Action>();
  const delay = (): number =>
    checked('INVALID_OPTION', () => positive(game.delay(state), 'game.delay(state)'));
  const ticksDue = timestep(delay);
  const heldKeys = heldKeyQueue<Action | Tick>((action) => running && update(action));

  function update(action: Action | Tick): void {
    const before = state;
    state = game.update(before, action);
    log.add(action);
    if (onBeep && game.beeps) for (const beep of beepsOf(game.beeps(before, state))) onBeep(beep);
    if (state !== before) onState?.(state);
  }

  function frame(now: number): void {
    draw(state);
    const due = ticksDue(checked('INVALID_OPTION', () => number(now, "the clock's time")));
    while (running && !due.next().done) {
      update(TICK);
      heldKeys.ticked();
    }
    if (running && delay() > LONGEST_WAIT) heldKeys.flush();
  }

  function hold(change: HoldChange<Action | Tick>): void {
    heldKeys.add(change);
    if (delay() > LONGEST_WAIT) heldKeys.flush();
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
    dispatch: withHold(guarded(update), guarded(hold)),
    state: () => state,
    replay: () => ({
      sceneprint: 1,
      game: game.name ?? 'unnamed',
      seed,
      ...(game.size && { size: game.size }),
      ...(game.options && { options: game.options }),
      actions: log.actions(),
    }),
    stop,
  };
}
