import type { Bindings, Direction, Status } from '../game';
import type { ActionTable } from './checks';
import { DIRECTIONS } from './grid';

/** An action that steers a snake or a runner. */
export interface Turn {
  readonly tag: 'Turn';
  readonly direction: Direction;
}

/** The actions that every shipped game takes. */
export type CommonAction =
  { readonly tag: 'Tick' } | { readonly tag: 'TogglePause' } | { readonly tag: 'Restart' };

/** The actions of Snake and of the maze chase. */
export const STEERING_ACTIONS: ActionTable<Turn | CommonAction> = {
  Tick: {},
  Turn: { direction: DIRECTIONS },
  TogglePause: {},
  Restart: {},
};

const UP: Turn = { tag: 'Turn', direction: 'Up' };
const DOWN: Turn = { tag: 'Turn', direction: 'Down' };
const LEFT: Turn = { tag: 'Turn', direction: 'Left' };
const RIGHT: Turn = { tag: 'Turn', direction: 'Right' };
const PAUSE: CommonAction = { tag: 'TogglePause' };
const RESTART: CommonAction = { tag: 'Restart' };

export const COMMON_KEYS: Readonly<Record<string, CommonAction>> = { ' ': PAUSE, r: RESTART };

/** Arrows, WASD and swipes steer; Space pauses; R restarts. */
export const STEERING: Bindings<Turn | CommonAction> = {
  press: {
    ArrowUp: UP,
    ArrowDown: DOWN,
    ArrowLeft: LEFT,
    ArrowRight: RIGHT,
    w: UP,
    s: DOWN,
    a: LEFT,
    d: RIGHT,
    ' ': PAUSE,
    r: RESTART,
  },
  swipe: { Up: UP, Down: DOWN, Left: LEFT, Right: RIGHT },
};

export const STATUSES: readonly Status[] = ['Playing', 'Paused', 'GameOver', 'Won'];

/** Pauses a game that is in progress, or resumes it. A finished game stays finished. */
export function togglePause<State extends { readonly status: Status }>(state: State): State {
  if (state.status === 'Playing') return { ...state, status: 'Paused' };
  return state.status === 'Paused' ? { ...state, status: 'Playing' } : state;
}
