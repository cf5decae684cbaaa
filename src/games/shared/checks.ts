// Checks of states, sizes and actions that several games share.
import {
  checked,
  integer,
  limit,
  mismatch,
  number,
  object,
  oneOf,
  within,
  type Fields,
} from '../../check/expect';
import { MAX_BOARD_SIDE } from '../../check/limits';
import type { Viewport } from '../../geometry/plane';

export function between(value: unknown, place: string, least: number, most: number): number {
  const it = number(value, place);
  return it >= least && it <= most ? it : mismatch(it, place, `a number from ${least} to ${most}`);
}

export const wholeBetween = (value: unknown, place: string, least: number, most: number): number =>
  between(integer(value, place), place, least, most);

export const count = (value: unknown, place: string): number => integer(value, place, 0);

export const generator = (value: unknown, place: string): number =>
  wholeBetween(value, place, 0, 2 ** 32 - 1);

function side(value: unknown, place: string): number {
  const cells = integer(value, place, 1);
  limit(cells, place, MAX_BOARD_SIDE, 'cells');
  return cells;
}

/** Checks the `width` and `height` of a board, in cells. */
export const boardSize = ({ width, height }: Fields): Viewport => ({
  width: side(width, 'width'),
  height: side(height, 'height'),
});

/** A game's actions by tag, each with the values that its other fields may take. */
export type ActionTable<Action extends { readonly tag: string } = { readonly tag: string }> = {
  readonly [Tag in Action['tag']]: Readonly<Record<string, readonly unknown[]>>;
};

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
