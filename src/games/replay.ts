// Reads and writes replay files, format 1.
import { SceneprintError } from '../check/error';
import {
  checked,
  fail,
  integer,
  isObject,
  limit,
  list,
  mismatch,
  number,
  object,
  show,
  string,
  within,
  type Fields,
} from '../check/expect';
import { jsonValues } from '../check/json';
import { MAX_FILE_BYTES } from '../check/limits';
import { BLOCKS_FORMAT } from './blocks/checks';
import type { AnyGame, Game, Replay } from './game';
import { MAZE_FORMAT } from './maze/checks';
import { PONG_FORMAT } from './pong/checks';
import { readAction, readSize, type ReplayFormat } from './shared/checks';
import { SNAKE_FORMAT } from './snake/checks';

const VERSION = 1;

const shippedFormat = (name: string): ReplayFormat | undefined =>
  [SNAKE_FORMAT, BLOCKS_FORMAT, PONG_FORMAT, MAZE_FORMAT].find((it) => it.name === name);

function json(
  value: unknown,
  replacer?: (key: string, part: unknown) => unknown,
): string | undefined {
  try {
    return JSON.stringify(value, replacer);
  } catch (cause) {
    const reason = 'it is circular, nested too deeply, too large, or holds a bigint';
    throw new SceneprintError('INVALID_FILE', `replay: not JSON data: ${reason}`, { cause });
  }
}

const keysSorted = (_: string, part: unknown): unknown =>
  isObject(part)
    ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
    : part;

const sameJson = (a: unknown, b: unknown): boolean => json(a, keysSorted) === json(b, keysSorted);

function checkVersion(version: unknown): void {
  if (version === undefined) fail('', `not a replay file: it has no "sceneprint": ${VERSION}`);
  if (integer(version, 'sceneprint', 1) === VERSION) return;
  const reason = `format ${show(version)} is newer than this release reads (${VERSION})`;
  fail('sceneprint', `${reason}; upgrade sceneprint`, 'UNSUPPORTED_FORMAT');
}

const refuseSetting = (field: string): never =>
  fail(field, 'not what the given game was created with');

function sizeOf(file: Fields, format?: ReplayFormat, game?: AnyGame): Replay['size'] {
  if (file.size != null && format && !format.size && !game?.size) {
    fail('size', `${format.name} has no size to set`);
  }
  const size = file.size == null ? undefined : readSize(file.size);
  if (!game || sameJson(size, game.size)) return size;
  return format?.size && sameJson(format.size(size), game.size) ? size : refuseSetting('size');
}

/** An option that a shipped game does not know may mean other rules, so it is not skipped. */
function shippedOptions(options: Fields, { name, option }: ReplayFormat): Fields | undefined {
  const unknown = Object.keys(options).find((it) => it !== option?.name);
  if (unknown !== undefined) fail('', `${name} has no option ${show(unknown)}`);
  return option?.read(options);
}

function savedOptions(file: Fields, format?: ReplayFormat, game?: AnyGame): Fields | undefined {
  const given = file.options == null ? undefined : object(file.options, 'options');
  if (game && sameJson(given, game.options)) return given;
  const options = given && format ? within('options', () => shippedOptions(given, format)) : given;
  return !game || sameJson(options, game.options) ? options : refuseSetting('options');
}

const JSON_TYPES = ['object', 'string', 'number', 'boolean'];

const anyAction = (value: unknown): unknown =>
  JSON_TYPES.includes(typeof value) ? value : mismatch(value, '', 'JSON data');

/**
 * Whether a game knows an action that the shipped game of its name does not. Only its `update` can
 * tell: that of a shipped game throws INVALID_ACTION, also from inside a user's wrapper.
 */
function isOwnAction(game: AnyGame, firstState: () => unknown, action: unknown): boolean {
  try {
    game.update(firstState(), action);
    return true;
  } catch (error) {
    // Any other error may only mean that the action is not allowed as a first move.
    return !(isObject(error) && error.code === 'INVALID_ACTION');
  }
}

function actionsOf(file: Fields, seed: number, format?: ReplayFormat, game?: AnyGame): unknown[] {
  if (!format) return list(file.actions, 'actions', anyAction);
  let first: unknown;
  const firstState = (): unknown => (first ??= game?.newGame(seed));
  return list(file.actions, 'actions', (action) => {
    try {
      return readAction(action, format.actions);
    } catch (error) {
      if (game?.update && isOwnAction(game, firstState, action)) return anyAction(action);
      throw error;
    }
  });
}

/**
 * Checks a replay that is already parsed from JSON. A replay with the name of a shipped game must
 * have that game's format, except where `game` shows that it has settings or actions of its own.
 */
export const readReplay = (value: unknown, game?: AnyGame): Replay =>
  checked('INVALID_FILE', () => {
    const file = object(value, 'replay');
    checkVersion(file.sceneprint);
    const name = string(file.game, 'game') || mismatch(file.game, 'game', 'a name');
    const seed = number(file.seed, 'seed');
    const expected = game ? (game.name ?? 'unnamed') : name;
    if (name !== expected) mismatch(name, 'game', show(expected));
    const format = shippedFormat(name);
    const [size, options] = [sizeOf(file, format, game), savedOptions(file, format, game)];
    return {
      sceneprint: VERSION,
      game: name,
      seed,
      ...(size && { size }),
      ...(options && { options }),
      actions: actionsOf(file, seed, format, game),
    };
  });

/** As a callback of `map`, the functions below get an index in place of a game. */
const gameIfAny = (value: unknown): AnyGame | undefined =>
  isObject(value) ? (value as unknown as AnyGame) : undefined;

/**
 * Reads the text of a replay file. The options and actions of a shipped game are checked in full;
 * those of any other game may be any JSON data.
 *
 * @throws A {@link SceneprintError} that names the place and the cause: `UNSUPPORTED_FORMAT` for a
 * newer format, `LIMIT_EXCEEDED`, or else `INVALID_FILE`.
 * @example
 * ```ts
 * const { game, actions } = parseReplay(json);
 * console.log(`${actions.length} actions of ${game}`);
 * ```
 */
export function parseReplay(text: string): Replay;
/**
 * Reads the text of a replay file that must be of `game`, by its `name`, `options` and `size`.
 * The actions then have that game's type. A game of your own may have the name of a shipped one.
 *
 * @example
 * ```ts
 * const { seed, actions } = parseReplay(json, blocks);
 * const last = actions.reduce(blocks.update, blocks.newGame(seed));
 * ```
 */
export function parseReplay<State, Action>(text: string, game: Game<State, Action>): Replay<Action>;
export function parseReplay(text: string, game?: unknown): Replay {
  const [{ value }, second] = jsonValues(text);
  const replay = readReplay(value, gameIfAny(game));
  if (!second) return replay;
  const reason = 'a replay file holds one replay, and more follows';
  throw new SceneprintError('INVALID_FILE', `line ${second.line}: ${reason}`);
}

function checkedForSaving(replay: Replay, game: AnyGame | undefined): Replay {
  try {
    return readReplay(replay, game);
  } catch (error) {
    if (game || !(error instanceof SceneprintError)) throw error;
    const isAboutRules = /^(actions\[|options|size)/.test(error.message);
    if (!isAboutRules || !shippedFormat(replay.game)) throw error;
    const advice = `if this ${replay.game} is your own game, give it as the second argument`;
    throw new SceneprintError(error.code, `${error.message}; ${advice}`);
  }
}

/**
 * The text of a replay file of `game`. What `parseReplay(text, game)` would refuse is refused here.
 * Give the game if it is your own and is named `snake`, `blocks`, `pong` or `maze`: without it, the
 * replay is checked as one of the shipped game.
 *
 * @example
 * ```ts
 * const solo = createPong({ computer: true });
 * const json = stringifyReplay(run(solo, { interpreter }).replay(), solo);
 * ```
 */
export function stringifyReplay<State, Action>(
  replay: Replay<Action>,
  game: Game<State, Action>,
): string;
/**
 * The text of a replay file: one line of JSON. What `parseReplay` would refuse is refused here.
 *
 * @example
 * ```ts
 * const json = stringifyReplay({ sceneprint: 1, game: 'snake', seed: 42, actions: [] });
 * ```
 */
export function stringifyReplay(replay: Replay): string;
export function stringifyReplay(replay: Replay, game?: unknown): string {
  const text = `${json(checkedForSaving(replay, gameIfAny(game)))}\n`;
  checked('LIMIT_EXCEEDED', () => limit(text.length, 'replay', MAX_FILE_BYTES, 'bytes'));
  return text;
}
