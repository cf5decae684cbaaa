// Makes the description of a user's game from what the module of `--module` exports.
import {
  checked,
  isObject,
  object,
  printable,
  show,
  string,
  type Fields,
} from '../../check/expect';
import type { GameDescription } from '../../games/description';
import type { AnyGame } from '../../games/game';
import { readSize } from '../../games/snake/checks';
import { keyboard } from '../../runtime/keyboard';
import { inFile, refuse } from '../failure';
import { guardedGame, guardedView } from './guard';
import { importModule } from './import';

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

function describe(path: string, exports: Fields): GameDescription {
  const main = isObject(exports.default) ? exports.default : undefined;
  const missing = GAME_FUNCTIONS.filter((name) => typeof main?.[name] !== 'function');
  const game =
    missing.length === 0 ? guardedGame(path, checkedGame(main as unknown as AnyGame)) : undefined;
  const owner = [exports, main].find((it) => typeof it?.view === 'function');
  if (!owner) refuseExports(exports);
  const lack = main ? `its default export lacks ${missing.join(', ')}` : 'it exports only a view';
  return {
    name: game?.name ?? path,
    create: () => game ?? refuse(`needs a Game as the default export of ${path}, but ${lack}`),
    readState: (value) => value,
    view: game?.view ?? guardedView(path, owner as Pick<AnyGame, 'view'>),
    ...(game && { delay: game.delay }),
    onGrid: true,
    keyHints,
  };
}

export const describeModule = (path: string): Promise<GameDescription> =>
  inFile(path, async () => describe(path, await importModule(path)));
