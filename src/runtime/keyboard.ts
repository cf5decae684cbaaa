import { checked, functions, list, object, within } from '../check/expect';
import type { Bindings } from '../games/game';
import { causedBy, keyChange } from './held-keys';

/** Where a host reports keys, named as `KeyboardEvent.key` names them, in any letter case. */
export interface Keyboard {
  /** A key went down, or the keyboard `repeated` it. Returns whether the key is bound. */
  readonly down: (key: string, repeated?: boolean) => boolean;
  /** A key came up. */
  readonly up: (key: string) => void;
  /** Releases every held key, as when the window loses focus. */
  readonly clear: () => void;
}

/** Actions by key, in lower case so that Shift and Caps Lock make no difference. */
const table = <Action>(keys: unknown, place: string): Map<string, Action> =>
  new Map(
    Object.entries(object(keys, place)).map(([key, it]) => [key.toLowerCase(), it as Action]),
  );

function tables<Action>(bindings: Bindings<Action>) {
  const { press = {}, repeat = {}, hold = [] } = object(bindings, '');
  return {
    press: table<Action>(press, 'press'),
    repeat: table<Action>(repeat, 'repeat'),
    hold: list(hold, 'hold', (group) => {
      const { keys, release } = object(group, '');
      return { keys: table<Action>(keys, 'keys'), release: release as Action };
    }),
  };
}

/**
 * Turns keys into actions, for a host of your own. It depends on no platform and no clock.
 *
 * @example
 * ```ts
 * const keys = keyboard({ press: { w: 'jump' } }, console.log);
 * keys.down('W'); // logs "jump"
 * ```
 */
export function keyboard<Action>(
  bindings: Bindings<Action>,
  dispatch: (action: Action) => void,
): Keyboard {
  const { press, repeat, hold } = checked('INVALID_OPTION', () => {
    functions({ dispatch }, '', ['dispatch']);
    return within('keys', () => tables(bindings));
  });
  /** The keys that are held, in the order in which they went down. */
  let held: readonly string[] = [];

  function setHeld(next: readonly string[], pressed = false): void {
    const before = held;
    held = next;
    for (const { keys, release } of hold) {
      const newest = next.findLast((key) => keys.has(key));
      if (newest === before.findLast((key) => keys.has(key))) continue;
      const action = newest === undefined ? release : (keys.get(newest) as Action);
      causedBy(keyChange(keys.keys(), pressed), () => dispatch(action));
    }
  }

  const without = (key: string): string[] => held.filter((other) => other !== key);

  return {
    down: (name, repeated = false) => {
      const key = name.toLowerCase();
      const holds = hold.some(({ keys }) => keys.has(key));
      if (holds && !(repeated && held.includes(key))) setHeld([...without(key), key], true);
      if (press.has(key) && !repeated) dispatch(press.get(key) as Action);
      if (repeat.has(key)) dispatch(repeat.get(key) as Action);
      return holds || press.has(key) || repeat.has(key);
    },
    up: (name) => setHeld(without(name.toLowerCase())),
    clear: () => setHeld([]),
  };
}
