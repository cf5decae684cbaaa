// A game sees a held key only in its Ticks. If the key goes down and comes up between two of them,
// the game never knows. So a loop makes the release wait until the press has met a Tick.

/** A change in a group of held keys, such as the two that steer a paddle. */
export interface HoldChange<Action> {
  /** The name of the group. Groups do not wait for each other. */
  readonly group: string;
  readonly action: Action;
  /** Whether a key went down, rather than came up. */
  readonly pressed: boolean;
}

export type Hold<Action> = (change: HoldChange<Action>) => void;

/** A group's name is made of its keys, so it is the same in a page and in its worker. */
export const groupName = (keys: Iterable<string>): string => [...keys].join().toLowerCase();

/** Four presses with their releases. With more, a player who taps fast would run far ahead of the game. */
const MAX_WAITING = 8;

export interface HeldKeyQueue<Action> {
  /** Applies a change now, or once the press before it has met a Tick. */
  readonly add: Hold<Action>;
  /** Says that a Tick has passed, and applies the changes that waited for it. */
  readonly ticked: () => void;
  /** Applies every change that waits. */
  readonly flush: () => void;
}

export function heldKeyQueue<Action>(apply: (action: Action) => void): HeldKeyQueue<Action> {
  /** For each group whose last press has met no Tick yet, the changes that came after it. */
  const waiting = new Map<string, HoldChange<Action>[]>();

  function add(change: HoldChange<Action>): void {
    const queue = waiting.get(change.group);
    if (queue) {
      if (queue.push(change) > MAX_WAITING) advance(change.group);
    } else {
      if (change.pressed) waiting.set(change.group, []);
      apply(change.action);
    }
  }

  function advance(group: string): void {
    const queue = waiting.get(group) ?? [];
    waiting.delete(group);
    queue.forEach(add);
  }

  const ticked = (): void => [...waiting.keys()].forEach(advance);

  return {
    add,
    ticked,
    flush: () => {
      while (waiting.size > 0) ticked();
    },
  };
}

type Dispatch<Action> = (action: Action) => void;

/** `keyboard` and `bindInput` are given only a loop's `dispatch`. This leads from it to the loop's queue. */
const holds = new WeakMap<Dispatch<never>, unknown>();

/** Returns `dispatch`, and notes that held keys which are bound to it go to `hold` instead. */
export function withHold<Action>(dispatch: Dispatch<Action>, hold: Hold<Action>): Dispatch<Action> {
  holds.set(dispatch, hold);
  return dispatch;
}

/** Where held keys go that are bound to `dispatch`. For a function that is no loop's, straight to it. */
export const holdOf = <Action>(dispatch: Dispatch<Action>): Hold<Action> =>
  (holds.get(dispatch) as Hold<Action> | undefined) ?? (({ action }) => dispatch(action));
