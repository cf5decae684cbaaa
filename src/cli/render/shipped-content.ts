// Reads the kinds of file that the command knows by itself. The kind is found from the content.
import { SceneprintError } from '../../check/error';
import { isObject, show } from '../../check/expect';
import { jsonValues, type JsonValue } from '../../check/json';
import type { RecordedGame } from '../../games/battlesnake/frame';
import { gamesOf } from '../../games/battlesnake/parse';
import { isBattlesnake } from '../../games/battlesnake/records';
import { createView } from '../../games/battlesnake/view';
import { GAME_NAMES, gameNamed, gameOfState, type ShippedGame } from '../../games/catalog';
import type { AnyGame } from '../../games/game';
import { readReplay } from '../../games/replay';
import { checkScene } from '../../scene/check';
import { misuse, refuse } from '../failure';
import { BATTLESNAKE_FLAGS, forbid, TURN_FLAGS, type Request } from './request';
import { actionWords, respell, SCENE_WORDS } from './respell';
import { replayTurns, type Content, type Note } from './turns';

/** The most games that a message lists. */
const LISTED = 5;

const listOf = (games: readonly RecordedGame[]): string =>
  games
    .slice(0, LISTED)
    .map(({ id, frames }, i) => `${i + 1} is ${show(id)} (${frames.length} turns)`)
    .concat(games.length > LISTED ? `and ${games.length - LISTED} more` : [])
    .join(', ');

/** The game with this id, or number, or start of an id. */
function namedGame(games: readonly RecordedGame[], name: string): RecordedGame {
  const exact = games.find(({ id }) => id === name) ?? games.find((_, i) => `${i + 1}` === name);
  const found = exact ? [exact] : games.filter(({ id }) => id.startsWith(name));
  if (found.length === 1) return found[0];
  const what = found.length > 0 ? 'several games that start with' : 'no game';
  return refuse(`has ${what} ${show(name)}; ${listOf(games)}`);
}

function longestGame(games: readonly RecordedGame[], note: Note): RecordedGame {
  const game = games.reduce((best, it) => (it.frames.length > best.frames.length ? it : best));
  if (games.length > 1) {
    const choice = `showing the longest, ${games.indexOf(game) + 1}; --game picks another`;
    note(`holds ${games.length} games: ${listOf(games)}; ${choice}`);
  }
  return game;
}

const OWN_GAME = 'for a game of your own, add --module';

/** A user's own file may look like one of ours, so the message of a bad one points to `--module`. */
function orOwnGame<T>(kind: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SceneprintError) || error.code === 'LIMIT_EXCEEDED') throw error;
    return refuse(`${error.message} (read as ${kind}; ${OWN_GAME})`);
  }
}

/** A field of an object, by its name in any letter case. */
const fieldOf = (value: unknown, name: string): unknown =>
  isObject(value)
    ? (value[name] ?? Object.entries(value).find(([it]) => it.toLowerCase() === name)?.[1])
    : undefined;

function sceneContent(value: unknown, request: Request): Content {
  const scene = checkScene(respell(value, SCENE_WORDS));
  if (scene.length === 0) refuse('is an empty list, with nothing to draw');
  forbid(request, [...TURN_FLAGS, ...BATTLESNAKE_FLAGS, 'theme'], 'a Scene');
  return { turns: () => [{ number: 0, view: () => scene }], onGrid: true };
}

function viewOf(game: ShippedGame, request: Request, kind: string): AnyGame['view'] {
  forbid(request, BATTLESNAKE_FLAGS, kind);
  if (request.theme !== 'light') return game.create({}).view;
  return game.lightView ?? misuse(`--theme light does not apply to ${kind}`);
}

function stateContent(game: ShippedGame, value: unknown, request: Request): Content {
  const kind = `a ${game.name} state`;
  const state = orOwnGame(kind, () => game.readState(respell(value, game.stateWords)));
  forbid(request, TURN_FLAGS, kind);
  const view = viewOf(game, request, kind);
  return { turns: () => [{ number: 0, view: () => view(state) }], onGrid: game.onGrid };
}

function replayContent(value: unknown, request: Request): Content {
  const typed = fieldOf(value, 'game');
  const game = typeof typed === 'string' ? gameNamed(typed.trim()) : undefined;
  if (!game) {
    const name = readReplay(respell(value, {})).game;
    const names = GAME_NAMES.map(show).join(', ');
    return refuse(`game: expected one of ${names}, got ${show(name)}; ${OWN_GAME}`);
  }
  const kind = `a ${game.name} replay`;
  const words = { ...actionWords(game.actions), game: [game.name] };
  const replay = orOwnGame(kind, () => readReplay(respell(value, words)));
  const rules = game.create({ ...replay.options, size: replay.size });
  const view = viewOf(game, request, kind);
  return { turns: () => replayTurns(replay, { ...rules, view }), onGrid: game.onGrid };
}

function battlesnakeContent(values: readonly JsonValue[], request: Request, note: Note): Content {
  const { 'y-axis': yAxis, theme, scoreboard, coordinates } = request;
  const games = orOwnGame('Battlesnake', () => gamesOf(values, { yAxis }));
  const { frames } = request.game ? namedGame(games, request.game) : longestGame(games, note);
  const view = createView({ theme, scoreboard, coordinates, yAxis });
  return {
    turns: () => frames.map((frame) => ({ number: frame.turn, view: () => view(frame) })),
    onGrid: !scoreboard && !coordinates,
    // Food is under half a cell wide.
    unitsPerColumn: 5,
  };
}

export function shippedContent(text: string, request: Request, note: Note): Content {
  const values = jsonValues(text);
  const [{ value }, second] = values;
  const checkAlone = (kind: string, advice = ''): void => {
    if (!second) return;
    refuse(`line ${second.line}: a second value, but the file of ${kind} holds one${advice}`);
  };
  const logAdvice = '; to draw a log of them, add --module';
  const hasTag = (item: unknown): boolean => fieldOf(item, 'tag') !== undefined;
  if (Array.isArray(value) && (value.length === 0 || value.some(hasTag))) {
    checkAlone('a Scene', logAdvice);
    return sceneContent(value, request);
  }
  if (fieldOf(value, 'sceneprint') !== undefined) {
    checkAlone('a replay');
    return replayContent(value, request);
  }
  const game = gameOfState(value);
  // A state from a database may have other columns, with names that Battlesnake uses too.
  const isState =
    game && Array.isArray(fieldOf(value, game.stateField)) && fieldOf(value, 'board') === undefined;
  if (!isState && values.some((it) => isBattlesnake(it.value))) {
    return battlesnakeContent(values, request, note);
  }
  if (!game) {
    const kinds = 'a game state, a Scene, a replay or a Battlesnake file';
    refuse(`expected ${kinds}, got ${show(value)} that is none of them; ${OWN_GAME}`);
  }
  checkAlone('a state', logAdvice);
  return stateContent(game, value, request);
}
