// A game sees a held key only in its Ticks, so it would miss a press that starts and ends between
// two of them. The loop therefore delays a release until the press has lasted one Tick.

/** A key of a group, such as the two that steer a paddle, went down or came up. */
export interface KeyChange {
  /** Tells one change from the next, since a change may lead to several actions. */
  readonly id: number;
  /** The name of the group. Groups do not wait for each other. */
  readonly group: string;
  readonly pressed: boolean;
}

let lastId = 0;
let current: KeyChange | undefined;

/** A change in the group of `keys`. */
export const keyChange = (keys: Iterable<string>, pressed: boolean): KeyChange => ({
  id: ++lastId,
  group: [...keys].join().toLowerCase(),
  pressed,
});

/**
 * Runs `work`, and marks every action that it dispatches as caused by `change`. The mark is not an
 * argument, so it passes through a user's function that logs, translates or forwards actions.
 */
export function causedBy(change: KeyChange | undefined, work: () => void): void {
  const outer = current;
  current = change;
  try {
    work();
  } finally {
    current = outer;
  }
}

/** The change that caused the action now being dispatched, if a held key caused it. */
export const currentCause = (): KeyChange | undefined => current;

/** Four presses with their releases. With more, a player who taps fast would get far ahead of the game. */
const MAX_WAITING = 8;

export interface HeldKeyQueue<Action> {
  /** Applies an action now, or once the press before it has lasted one Tick. */
  readonly add: (action: Action, cause: KeyChange) => void;
  /** Reports a Tick, and applies the actions that waited for it. */
  readonly ticked: () => void;
  /** Applies every action that waits. */
  readonly flush: () => void;
}

export function heldKeyQueue<Action>(apply: (action: Action) => void): HeldKeyQueue<Action> {
  /** For each group whose last press no Tick has seen yet: its id, and the actions since. */
  const unseen = new Map<string, { id: number; waiting: [Action, KeyChange][] }>();

  function add(action: Action, cause: KeyChange): void {
    const { id, group, pressed } = cause;
    const press = unseen.get(group);
    if (press && press.id !== id) {
      press.waiting.push([action, cause]);
      if (press.waiting.length > MAX_WAITING) advance(group);
      return;
    }
    if (pressed && !press) unseen.set(group, { id, waiting: [] });
    apply(action);
  }

  function advance(group: string): void {
    const waiting = unseen.get(group)?.waiting ?? [];
    unseen.delete(group);
    for (const [action, cause] of waiting) add(action, cause);
  }

  const ticked = (): void => [...unseen.keys()].forEach(advance);

  function flush(): void {
    while (unseen.size > 0) ticked();
  }

  return { add, ticked, flush };
}
