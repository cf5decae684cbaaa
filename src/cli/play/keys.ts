import { emitKeypressEvents, type Key } from 'node:readline';
import { isObject, printable } from '../../check/expect';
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

function keyName(key: string): string {
  const name = key === ' ' ? 'Space' : key.replace(/^arrow/i, '');
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function actionName(action: unknown): string {
  const name = isObject(action) ? (action.tag ?? action.type) : action;
  return typeof name === 'string' ? name : '';
}

/** The keys of a user's game in words, such as `Left/Right Move`: one hint for each action's tag. */
export function keyHints({ press, repeat, hold = [] }: Bindings<unknown>): string[] {
  const tables = [press, repeat, ...hold.map(({ keys }) => keys)];
  const keysByAction = new Map<string, string[]>();
  for (const [key, action] of tables.flatMap((table) => Object.entries(table ?? {}))) {
    const name = actionName(action);
    keysByAction.set(name, [...(keysByAction.get(name) ?? []), keyName(key)]);
  }
  return [...keysByAction].map(([action, names]) =>
    printable(`${names.join('/')} ${action}`.trim()),
  );
}

/** Q quits, unless the game binds it. */
export function quitHint(bindings: Bindings<unknown>): string {
  const bindsQ = keyboard(bindings, () => {}).down('q');
  return bindsQ ? 'Esc quit' : 'Q quit';
}

/** Turns what is typed into actions, until the function that it returns is called. */
export function listen<Action>(
  stdin: Input,
  bindings: Bindings<Action>,
  dispatch: (action: Action) => void,
  quit: () => void,
): () => void {
  const keys = keyboard(bindings, dispatch);
  const releases = new Map<string, NodeJS.Timeout>();

  /** Presses a key, and releases it a moment later. Returns whether it is bound. */
  function tap(key: string): boolean {
    const repeated = releases.has(key);
    clearTimeout(releases.get(key));
    const release = (): void => {
      releases.delete(key);
      keys.up(key);
    };
    releases.set(key, setTimeout(release, repeated ? REPEAT_MS : TAP_MS));
    return keys.down(key);
  }

  function onKey(_: unknown, { name, sequence = '', ctrl, meta }: Key): void {
    // Alt+key is sent as Escape and the key, so Escape and then Ctrl+C may come as one.
    if (name === 'escape' || (ctrl && name === 'c')) return quit();
    if (ctrl || meta) return;
    const key = NAMES[name ?? ''] ?? name ?? sequence;
    const bound = tap(key);
    if (!bound && key === 'q') quit();
  }

  emitKeypressEvents(stdin);
  stdin.on('keypress', onKey).resume();
  return () => {
    stdin.off('keypress', onKey).pause();
    releases.forEach(clearTimeout);
  };
}
