import { isObject, printable } from '../../check/expect';
import type { AnyGame } from '../../games/game';

function keyName(key: string): string {
  const name = key === ' ' ? 'Space' : key.replace(/^arrow/i, '');
  return name.charAt(0).toUpperCase() + name.slice(1);
}

const actionName = (action: unknown): string => {
  const name = isObject(action) ? (action.tag ?? action.type) : action;
  return typeof name === 'string' ? name : '';
};

/** The keys of a user's game in words, such as `Left/Right Move`: one hint for each action's tag. */
export function keyHints({ keys = {} }: AnyGame): string[] {
  const tables = [keys.press, keys.repeat, ...(keys.hold ?? []).map((group) => group.keys)];
  const keysByAction = new Map<string, string[]>();
  for (const [key, action] of tables.flatMap((table) => Object.entries(table ?? {}))) {
    const name = actionName(action);
    keysByAction.set(name, [...(keysByAction.get(name) ?? []), keyName(key)]);
  }
  return [...keysByAction].map(([action, names]) =>
    printable(`${names.join('/')} ${action}`.trim()),
  );
}
