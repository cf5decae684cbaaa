import { isObject } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import type { Scene } from '../scene/nodes';

/** A direction on a board. */
export type Direction = 'Up' | 'Down' | 'Left' | 'Right';

/** Whether a game is in progress, and if it is over, how it ended. */
export type Status = 'Playing' | 'Paused' | 'GameOver' | 'Won';

/** The action by which the loop tells a game that its `delay` has passed. */
export interface Tick {
  readonly tag: 'Tick';
}

export const isTick = (action: unknown): boolean => isObject(action) && action.tag === 'Tick';

/** Keys that steer one thing, such as a paddle, for as long as they are down. */
export interface HeldKeys<Action> {
  /** The action for each key. Of those that are down, the one pressed last counts. */
  readonly keys: Readonly<Record<string, Action>>;
  /** The action for when none of them is down any more. */
  readonly release: Action;
}

/**
 * Which input means which action. A key is named as `KeyboardEvent.key` names it, with letters in
 * lower case: `'ArrowUp'`, `'w'`, `' '`.
 */
export interface Bindings<Action> {
  /** Sent once when the key goes down. */
  readonly press?: Readonly<Record<string, Action>>;
  /** Sent when the key goes down, and again as the keyboard repeats it. */
  readonly repeat?: Readonly<Record<string, Action>>;
  /** Groups of keys whose release matters too. */
  readonly hold?: readonly HeldKeys<Action>[];
  /** Sent for a swipe on a touch screen. */
  readonly swipe?: Readonly<Partial<Record<Direction, Action>>>;
  /** Sent for a touch that does not move. */
  readonly tap?: Action;
}

/** A tone for a host to play. */
export interface Beep {
  /** In hertz. */
  readonly frequency: number;
  /** In milliseconds. */
  readonly duration: number;
}

/** A game as pure functions over a state that is JSON data. */
export interface Game<State, Action> {
  /** The first state. The same seed gives the same game. */
  readonly newGame: (seed: number) => State;
  /** The state after an action. It leaves its arguments as they are. */
  readonly update: (state: State, action: Action | Tick) => State;
  /** The picture of a state. */
  readonly view: (state: State) => Scene;
  /** Milliseconds until the next Tick. */
  readonly delay: (state: State) => number;
  /** The default controls. */
  readonly keys?: Bindings<Action>;
  /** The tones for one update. */
  readonly beeps?: (before: State, after: State) => readonly Beep[];
  /** What replay files call this game. */
  readonly name?: string;
  /** The JSON settings that this game was created with, which a replay file must keep. */
  readonly options?: Readonly<Record<string, unknown>>;
  /** The board that it was created with, in cells, which a replay file must keep too. */
  readonly size?: Viewport;
}

/** A game of any state and action, for code that learns at run time which game it has. */
export type AnyGame = Game<unknown, unknown>;

/** A recorded game, as a replay file of format 1 holds it. */
export interface Replay<Action = unknown> {
  /** The format's version. */
  readonly sceneprint: 1;
  /** The `name` of the game. */
  readonly game: string;
  /** For `newGame`. */
  readonly seed: number;
  /** The `size` of the game, if it had one: for Snake, a board other than 20×20. */
  readonly size?: Viewport;
  /** The `options` of the game, if it had any. */
  readonly options?: Readonly<Record<string, unknown>>;
  /** Every action in order, Ticks included. */
  readonly actions: readonly (Action | Tick)[];
}
