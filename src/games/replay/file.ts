// Replay files, format 1. This file knows what each shipped game accepts, and none of their rules.
import { SceneprintError } from '../../check/error';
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
} from '../../check/expect';
import { jsonValues } from '../../check/json';
import { MAX_FILE_BYTES } from '../../check/limits';
import { BLOCKS_ACTIONS } from '../blocks/actions';
import type { Game, Replay } from '../game';
import { mazeOptions } from '../maze/options';
import { PONG_ACTIONS } from '../pong/actions';
import { pongOptions } from '../pong/options';
import { readAction, type ActionTable } from '../shared/actions';
import { STEERING_ACTIONS } from '../shared/controls';
import { readSize, snakeSize } from '../snake/options';

const FORMAT = 1;

interface Accepts {
  readonly actions: ActionTable;
  /** The game's one option, and the reader that gives `options` as the game itself has them. */
  readonly option?: readonly [name: string, read: (options: Fields) => Fields | undefined];
}

const SHIPPED: Readonly<Record<string, Accepts>> = {
  snake: { actions: STEERING_ACTIONS },
  blocks: { actions: BLOCKS_ACTIONS },
  pong: { actions: PONG_ACTIONS, option: ['computer', pongOptions] },
  maze: { actions: STEERING_ACTIONS, option: ['rows', mazeOptions] },
};

function checkFormat(version: unknown): void {
  if (version === undefined) fail('', `not a replay file: it has no "sceneprint": ${FORMAT}`);
  if (integer(version, 'sceneprint', 1) === FORMAT) return;
  const reason = `format ${show(version)} is newer than this release reads (${FORMAT})`;
  fail('sceneprint', `${reason}; upgrade sceneprint`, 'UNSUPPORTED_FORMAT');
}

/** An option that a shipped game does not know may stand for other rules, so it is not skipped. */
function shippedOptions(options: Fields, game: string): Fields | undefined {
  const [known, read] = SHIPPED[game].option ?? [];
  const unknown = Object.keys(options).find((name) => name !== known);
  if (unknown !== undefined) fail('', `${game} has no option ${show(unknown)}`);
  return read?.(options);
}

const JSON_TYPES = ['object', 'string', 'number', 'boolean'];

const anyAction = (value: unknown): unknown =>
  JSON_TYPES.includes(typeof value) ? value : mismatch(value, '', 'JSON data');

function read(value: unknown): Replay {
  const file = object(value, 'replay');
  checkFormat(file.sceneprint);
  const game = string(file.game, 'game') || mismatch(file.game, 'game', 'a name');
  const shipped = Object.hasOwn(SHIPPED, game);
  const seed = number(file.seed, 'seed');

  if (file.size != null && shipped && game !== 'snake') fail('size', `${game} has no size to set`);
  const size = file.size == null ? undefined : readSize(file.size);

  const given = file.options == null ? undefined : object(file.options, 'options');
  const options = given && shipped ? within('options', () => shippedOptions(given, game)) : given;

  const actions = list(file.actions, 'actions', (action) =>
    shipped ? readAction(action, SHIPPED[game].actions) : anyAction(action),
  );
  return { sceneprint: 1, game, seed, ...(size && { size }), ...(options && { options }), actions };
}

/** Checks a replay that is already parsed from JSON. */
export const readReplay = (value: unknown): Replay => checked('INVALID_FILE', () => read(value));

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

function checkPlayedWith(replay: Replay, game: Fields): void {
  const { name = 'unnamed' } = game;
  if (replay.game !== name) mismatch(replay.game, 'game', show(name));
  const kept = {
    options: replay.options,
    size: name === 'snake' ? snakeSize(replay.size) : replay.size,
  };
  for (const [field, value] of Object.entries(kept)) {
    if (json(value, keysSorted) === json(game[field], keysSorted)) continue;
    fail(field, 'not what the given game was created with');
  }
}

/**
 * Reads the text of a replay file. The options and actions of a shipped game are checked in full;
 * those of any other game may be any JSON data.
 *
 * @throws A {@link SceneprintError} that names the place and the cause: `UNSUPPORTED_FORMAT` for a
 * newer format, `LIMIT_EXCEEDED`, or else `INVALID_FILE`.
 * @example
 * ```ts
 * const { game, actions } = parseReplay(text);
 * console.log(`${actions.length} actions of ${game}`);
 * ```
 */
export function parseReplay(text: string): Replay;
/**
 * Reads the text of a replay file that must be of `game`, by its `name`, `options` and `size`.
 * The actions then have that game's type.
 *
 * @example
 * ```ts
 * const { seed, actions } = parseReplay(text, blocks);
 * const last = actions.reduce(blocks.update, blocks.newGame(seed));
 * ```
 */
export function parseReplay<State, Action>(text: string, game: Game<State, Action>): Replay<Action>;
export function parseReplay(text: string, game?: unknown): Replay {
  const [{ value }, second] = jsonValues(text);
  return checked('INVALID_FILE', () => {
    const replay = read(value);
    if (second) fail(`line ${second.line}`, 'a replay file holds one replay, and more follows');
    if (isObject(game)) checkPlayedWith(replay, game);
    return replay;
  });
}

/**
 * The text of a replay file: one line of JSON. What `parseReplay` would refuse is refused here.
 *
 * @example
 * ```ts
 * const text = stringifyReplay({ sceneprint: 1, game: 'snake', seed: 42, actions: [] });
 * ```
 */
export function stringifyReplay(replay: Replay): string {
  const text = `${json(readReplay(replay))}\n`;
  checked('LIMIT_EXCEEDED', () => limit(text.length, 'replay', MAX_FILE_BYTES, 'bytes'));
  return text;
}
