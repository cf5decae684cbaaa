// The shipped games, for programs that learn from a file or a flag which game they have.
import { isObject } from '../check/expect';
import { BLOCKS_DESCRIPTION } from './blocks/description';
import type { ShippedDescription } from './description';
import { MAZE_DESCRIPTION } from './maze/description';
import { PONG_DESCRIPTION } from './pong/description';
import { SNAKE_DESCRIPTION } from './snake/description';

/** Each `view` is only ever given what the `readState` or the game beside it has made. */
export const SHIPPED_GAMES = [
  SNAKE_DESCRIPTION,
  BLOCKS_DESCRIPTION,
  PONG_DESCRIPTION,
  MAZE_DESCRIPTION,
] as readonly ShippedDescription[];

export const GAME_NAMES: readonly string[] = SHIPPED_GAMES.map(({ name }) => name);

/** The shipped game of this name, in any letter case. */
export const gameNamed = (name: string): ShippedDescription | undefined =>
  SHIPPED_GAMES.find((it) => it.name === name.toLowerCase());

/** The shipped game that a JSON value is meant as a state of, sound or not. */
export function gameOfState(value: unknown): ShippedDescription | undefined {
  const fields = isObject(value) ? Object.keys(value).map((name) => name.toLowerCase()) : [];
  return SHIPPED_GAMES.find(({ stateField }) => fields.includes(stateField));
}
