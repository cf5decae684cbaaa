// Finds the view or the Game among the exports of the module of `--module`.
import { checked, isObject, object, show, string, type Fields } from '../../check/expect';
import type { AnyGame } from '../../games/game';
import { readSize } from '../../games/shared/checks';
import { keyboard } from '../../runtime/keyboard';
import { inFile, refuse } from '../failure';
import { guardedGame, guardedView } from './guard';
import { importModule } from './import';

export interface UserModule {
  readonly view: AnyGame['view'];
  /** The `delay` of its Game, if it exports one. */
  readonly delay: AnyGame['delay'] | undefined;
  /** Its Game. Fails if it exports only a view. */
  readonly game: () => AnyGame;
}

const GAME_FUNCTIONS = ['newGame', 'update', 'view', 'delay'];

/** Checks now what would otherwise fail only in the middle of play, or when it is recorded. */
function checkedGame(game: AnyGame): AnyGame {
  checked('INVALID_OPTION', () => {
    if (game.name !== undefined && !string(game.name, 'name')) refuse('name: it is empty');
    if (game.options) object(game.options, 'options');
    if (game.size) readSize(game.size);
  });
  keyboard(game.keys ?? {}, () => {});
  return game;
}

function refuseExports(exports: Fields): never {
  const found = Object.entries(exports).map(([name, value]) => `${name} (${show(value)})`);
  const others = found.length > 0 ? found.slice(0, 8).join(', ') : 'nothing';
  return refuse(
    `exports neither a function named view nor a Game as its default; it exports ${others}`,
  );
}

function readExports(path: string, exports: Fields): UserModule {
  const main = isObject(exports.default) ? exports.default : undefined;
  const missing = GAME_FUNCTIONS.filter((name) => typeof main?.[name] !== 'function');
  const game =
    missing.length === 0 ? guardedGame(path, checkedGame(main as unknown as AnyGame)) : undefined;
  const owner = [exports, main].find((it) => typeof it?.view === 'function');
  if (!owner) refuseExports(exports);
  const lack = main ? `its default export lacks ${missing.join(', ')}` : 'it exports only a view';
  return {
    view: game?.view ?? guardedView(path, owner as Pick<AnyGame, 'view'>),
    delay: game?.delay,
    game: () => game ?? refuse(`needs a Game as the default export of ${path}, but ${lack}`),
  };
}

export const loadModule = (path: string): Promise<UserModule> =>
  inFile(path, async () => readExports(path, await importModule(path)));
