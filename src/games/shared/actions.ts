import { checked, isObject, object, oneOf, within } from '../../check/expect';

/** A game's actions by tag, each with the values that its other fields may take. */
export type ActionTable<Action extends { readonly tag: string } = { readonly tag: string }> = {
  readonly [Tag in Action['tag']]: Readonly<Record<string, readonly unknown[]>>;
};

export const isTick = (action: unknown): boolean => isObject(action) && action.tag === 'Tick';

/** Checks an action against a table. Fields that the table does not name are left alone. */
export function readAction(value: unknown, table: ActionTable): { readonly tag: string } {
  const action = object(value, '');
  const fields = table[oneOf(action.tag, 'tag', Object.keys(table))];
  for (const name in fields) oneOf(action[name], name, fields[name]);
  return value as { readonly tag: string };
}

/** Throws `INVALID_ACTION` for what is no action of the table. */
export function checkAction(action: unknown, table: ActionTable): void {
  checked('INVALID_ACTION', () => within('action', () => readAction(action, table)));
}
