// The rules of Dots as a pure state machine. It knows nothing of any one transition.

export type Color = 'yellow' | 'red' | 'blue';
export type Side = 'left' | 'right';

/** All that transitions read and change. Where the dots are is the business of the physics. */
export interface World {
  readonly dots: readonly Color[];
  readonly tappable: boolean;
  /** The side that gravity pulls to. With none, the dots float. */
  readonly tilt: Side | null;
  readonly lastTurn: Side | null;
  readonly shakes: number;
}

export interface Transition {
  /** The name of what the player must do, such as `'shake'`. */
  readonly gesture: string;
  /** The label of a button that stands in for the gesture. */
  readonly button?: string;
  readonly allowed: (world: World) => boolean;
  readonly prompt: (world: World) => string;
  readonly apply: (world: World) => World;
}

export interface State {
  readonly world: World;
  /** The gesture that the player is asked for, and the words that ask. */
  readonly asked: string;
  readonly prompt: string;
  /** How many instructions were followed. */
  readonly steps: number;
  readonly random: number;
}

const FIRST: World = {
  dots: ['yellow', 'red', 'blue'],
  tappable: true,
  tilt: null,
  lastTurn: null,
  shakes: 0,
};

/** Picks the next instruction among those that are allowed. */
function ask(transitions: readonly Transition[], world: World, steps: number, seed: number): State {
  const choices = transitions.filter(({ allowed }) => allowed(world));
  if (choices.length === 0) throw new Error(`No transition is allowed in ${JSON.stringify(world)}`);
  const random = (Math.imul(seed, 2_891_336_453) + 12_345) >>> 0;
  const { gesture, prompt } = choices[Math.floor((random / 2 ** 32) * choices.length)];
  return { world, asked: gesture, prompt: prompt(world), steps, random };
}

export const start = (transitions: readonly Transition[], seed: number): State =>
  ask(transitions, FIRST, 0, seed);

/** The state after a gesture. Any but the one asked for changes nothing. */
export function perform(transitions: readonly Transition[], state: State, gesture: string): State {
  const done = gesture === state.asked && transitions.find((it) => it.gesture === gesture);
  return done ? ask(transitions, done.apply(state.world), state.steps + 1, state.random) : state;
}
