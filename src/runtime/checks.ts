import type { Beep } from '../games/game';
import { checked, list, mismatch, object, positive, within } from '../scene/expect';

/** Checks that the `required` fields of an object are functions, and the `optional` ones if given. */
export function functions(
  value: unknown,
  place: string,
  required: readonly string[],
  optional: readonly string[] = [],
): void {
  const fields = object(value, place);
  within(place, () => {
    for (const name of [...required, ...optional.filter((it) => fields[it] !== undefined)]) {
      if (typeof fields[name] !== 'function') mismatch(fields[name], name, 'a function');
    }
  });
}

export const checkGame = (game: unknown): void =>
  functions(game, 'game', ['newGame', 'update', 'view', 'delay'], ['beeps']);

export const beepsOf = (value: unknown): Beep[] =>
  checked('INVALID_OPTION', () =>
    list(value, 'game.beeps(before, after)', (item) => {
      const { frequency, duration } = object(item, '');
      return {
        frequency: positive(frequency, 'frequency'),
        duration: positive(duration, 'duration'),
      };
    }),
  );
