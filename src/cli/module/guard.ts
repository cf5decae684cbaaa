// Wraps the functions of a user's module, so that each error names the function and its file.
import { checked, positive, show } from '../../check/expect';
import type { AnyGame } from '../../games/game';
import { checkScene } from '../../scene/check';
import type { Scene } from '../../scene/nodes';
import { failureOf, refuse } from '../failure';
import { refuseThrown } from './import';

/** Calls a function of the module, which `who` names, and expects a value from it at once. */
function resultOf(who: string, call: () => unknown, expected: string): unknown {
  let result: unknown;
  try {
    result = call();
  } catch (error) {
    refuseThrown(who, error);
  }
  if (result instanceof Promise) {
    // Nobody will await it, and an unhandled rejection would end the process with no message of ours.
    result.catch(() => {});
    refuse(`${who} returned a Promise, not ${expected}; it must not be async`);
  }
  return result === undefined ? refuse(`${who} returned nothing, not ${expected}`) : result;
}

export function guardedView(path: string, owner: Pick<AnyGame, 'view'>): (state: unknown) => Scene {
  const who = `view in ${path}`;
  return (state) => {
    const result = resultOf(who, () => owner.view(state), 'a Scene');
    if (!Array.isArray(result)) {
      refuse(`${who} returned ${show(result)}, not a Scene, which is an array of shapes`);
    }
    try {
      return checkScene(result);
    } catch (error) {
      return refuse(`${who} returned a bad Scene: ${failureOf(error).message}`);
    }
  };
}

/** The game without its `beeps`, which the command does not play. */
export function guardedGame(path: string, game: AnyGame): AnyGame {
  const { name, options, size, keys } = game;
  return {
    ...(name !== undefined && { name }),
    ...(options && { options }),
    ...(size && { size }),
    ...(keys && { keys }),
    newGame: (seed) => resultOf(`newGame in ${path}`, () => game.newGame(seed), 'a state'),
    update: (state, action) =>
      resultOf(`update in ${path}`, () => game.update(state, action), 'a state'),
    view: guardedView(path, game),
    delay: (state) => {
      const who = `delay in ${path}`;
      const delay = resultOf(who, () => game.delay(state), 'milliseconds');
      return checked('INVALID_OPTION', () => positive(delay, who));
    },
  };
}
