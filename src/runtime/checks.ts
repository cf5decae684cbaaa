import { checked, functions, list, object, positive } from '../check/expect';
import type { Beep } from '../games/game';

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
