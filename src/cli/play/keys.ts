import { emitKeypressEvents, type Key } from 'node:readline';
import type { Bindings } from '../../games/game';
import { keyboard } from '../../runtime/keyboard';
import type { Input } from '../host';

/**
 * A terminal reports no releases, only a key and then its repeats. So a key counts as down for a
 * moment after each report: a tap is one step, and the repeats of a held key join up.
 */
const TAP_MS = 130;
const REPEAT_MS = 100;

/** Readline's names for keys, as the bindings have them. */
const NAMES: Readonly<Record<string, string>> = {
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  return: 'Enter',
  enter: 'Enter',
  space: ' ',
};

const hasKey = (table: object | undefined, key: string): boolean =>
  Object.keys(table ?? {}).some((it) => it.toLowerCase() === key.toLowerCase());

const isHeld = ({ hold = [] }: Bindings<unknown>, key: string): boolean =>
  hold.some(({ keys }) => hasKey(keys, key));

/** Q quits, unless the game has a use for it. */
export const quitsOnQ = (bindings: Bindings<unknown>): boolean =>
  !isHeld(bindings, 'q') && !hasKey(bindings.press, 'q') && !hasKey(bindings.repeat, 'q');

/** Turns what is typed into actions, until the function that it returns is called. */
export function listen<Action>(
  stdin: Input,
  bindings: Bindings<Action>,
  dispatch: (action: Action) => void,
  quit: () => void,
): () => void {
  const keys = keyboard(bindings, dispatch);
  const releases = new Map<string, NodeJS.Timeout>();

  function hold(key: string): void {
    const repeated = releases.has(key);
    clearTimeout(releases.get(key));
    const release = (): void => {
      releases.delete(key);
      keys.up(key);
    };
    releases.set(key, setTimeout(release, repeated ? REPEAT_MS : TAP_MS));
    keys.down(key);
  }

  function onKey(_: unknown, { name, sequence = '', ctrl, meta }: Key): void {
    // Alt+key is sent as Escape and the key, so Escape and then Ctrl+C may come as one.
    if (name === 'escape' || (ctrl && name === 'c')) return quit();
    if (ctrl || meta) return;
    const key = NAMES[name ?? ''] ?? name ?? sequence;
    if (isHeld(bindings, key)) hold(key);
    else if (key === 'q' && quitsOnQ(bindings)) quit();
    else keys.down(key);
  }

  emitKeypressEvents(stdin);
  stdin.on('keypress', onKey).resume();
  return () => {
    stdin.off('keypress', onKey).pause();
    releases.forEach(clearTimeout);
  };
}
