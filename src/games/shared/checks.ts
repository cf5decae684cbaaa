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
  const given = number(value, place);
  if (given >= least && given <= most) return given;
  return mismatch(given, place, `a number from ${least} to ${most}`);
}

export const wholeBetween = (value: unknown, place: string, least: number, most: number): number =>
  between(integer(value, place), place, least, most);

export const count = (value: unknown, place: string): number => integer(value, place, 0);

export const randomState = (value: unknown, place: string): number =>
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

export const readSize = (value: unknown): Viewport =>
  within('size', () => boardSize(object(value, '')));

/** A game's actions by tag, each with the values that its other fields may take. */
export type ActionTable<Action extends { readonly tag: string } = { readonly tag: string }> = {
  readonly [Tag in Action['tag']]: Readonly<Record<string, readonly unknown[]>>;
};

/** What the replay files of a shipped game may hold. */
export interface ReplayFormat {
  readonly name: string;
  readonly actions: ActionTable;
  /** For a game whose board can be set: converts a file's `size` to the one that the game keeps. */
  readonly size?: (size: Viewport | undefined) => Viewport | undefined;
  /** The game's one option. `read` checks a file's `options`, and gives those that the game keeps. */
  readonly option?: {
    readonly name: string;
    readonly read: (options: Fields) => Fields | undefined;
  };
}

/** Checks an action against a table. Fields that the table does not name are left alone. */
export function readAction(value: unknown, table: ActionTable): { readonly tag: string } {
  const action = object(value, '');
  const fields = table[oneOf(action.tag, 'tag', Object.keys(table))];
  for (const name in fields) oneOf(action[name], name, fields[name]);
  return value as { readonly tag: string };
}

/** Throws `INVALID_ACTION` for an action that is not in the table. */
export function checkAction(action: unknown, table: ActionTable): void {
  checked('INVALID_ACTION', () => within('action', () => readAction(action, table)));
}
