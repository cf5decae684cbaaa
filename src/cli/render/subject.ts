// Finds from a file's content what it is, and gives its turns.
import { isObject, show } from '../../check/expect';
import { jsonValues, type JsonValue } from '../../check/json';
import { gamesOf } from '../../games/battlesnake/parse';
import { isBattlesnake } from '../../games/battlesnake/records';
import { createView as battlesnakeView } from '../../games/battlesnake/view';
import { isState, recognise, statesOf, type AnyGame } from '../../games/catalog';
import type { Replay } from '../../games/game';
import { readReplay } from '../../games/replay/file';
import type { Board } from '../../games/snake/state';
import { createView as snakeView } from '../../games/snake/view';
import { parseScene } from '../../scene/parse';
import type { Scene } from '../../scene/shapes';
import { misuse, refuse } from '../failure';
import { longestGame, namedGame } from './choose-game';
import type { Flag, Request } from './request';
import type { Turn } from './turns';

/** What a file shows. */
export interface Subject {
  /** At least one. */
  readonly turns: Iterable<Turn>;
  readonly grain: Grain;
}

/** How finely a picture made of characters must look, to lose nothing that matters. */
export interface Grain {
  /** Scene units across one character of `ansi`. */
  readonly across: number;
  /** Whether all of it lies in cells of `CELL` units, so that one character a cell shows it. */
  readonly cells: boolean;
}

const BOARD: Grain = { across: 10, cells: true };

const TURN_FLAGS: readonly Flag[] = ['turn', 'from', 'to'];
const BATTLESNAKE_FLAGS: readonly Flag[] = ['game', 'y-axis', 'scoreboard', 'coordinates'];
const LIGHT_SNAKE = { background: '#fafafa', text: '#212121' };

function forbid({ given }: Request, flags: readonly Flag[], kind: string): void {
  const flag = flags.find((it) => given.includes(it));
  if (flag) misuse(`--${flag} does not apply to ${kind}`);
}

function sceneSubject(value: unknown, request: Request): Subject {
  const scene = parseScene(value);
  if (scene.length === 0) refuse('is an empty list, with nothing to draw');
  forbid(request, [...TURN_FLAGS, ...BATTLESNAKE_FLAGS, 'theme'], 'a Scene');
  return { turns: [{ number: 0, view: () => scene }], grain: BOARD };
}

/** How a shipped game is drawn. Of them, only Snake has a light theme. */
function lookOf(game: AnyGame, request: Request, kind: string) {
  forbid(request, BATTLESNAKE_FLAGS, kind);
  const isSnake = game.name === 'snake';
  const grain = isSnake || game.name === 'blocks' ? BOARD : { ...BOARD, cells: false };
  if (request.theme !== 'light') return { view: game.view, grain };
  if (!isSnake) misuse(`--theme light does not apply to ${kind}`);
  return { view: (state: unknown): Scene => snakeView(LIGHT_SNAKE)(state as Board), grain };
}

function stateSubject(game: AnyGame, state: unknown, request: Request): Subject {
  const kind = `a ${game.name} state`;
  forbid(request, TURN_FLAGS, kind);
  const { view, grain } = lookOf(game, request, kind);
  return { turns: [{ number: 0, view: () => view(state) }], grain };
}

/** Turn n of a replay is its last state with n Ticks behind it: other actions take no time. */
function replaySubject(replay: Replay, request: Request): Subject {
  const { game, states } = statesOf(replay);
  const { view, grain } = lookOf(game, request, `a ${game.name} replay`);
  function* turns(): Generator<Turn> {
    let [index, number] = [0, 0];
    let shown: unknown;
    for (const state of states) {
      const next = replay.actions.at(index++);
      if (isObject(next) && next.tag !== 'Tick') continue;
      const [delay, idle] = [game.delay(state), state === shown];
      yield { number: number++, view: () => view(state), delay, idle };
      shown = state;
    }
  }
  return { turns: turns(), grain };
}

function battlesnakeSubject(
  values: readonly JsonValue[],
  request: Request,
  note: (message: string) => void,
): Subject {
  const { yAxis, theme, scoreboard, coordinates } = request;
  const games = gamesOf(values, { yAxis });
  const { frames } = request.game ? namedGame(games, request.game) : longestGame(games, note);
  const view = battlesnakeView({ theme, scoreboard, coordinates, yAxis });
  return {
    turns: frames.map((frame) => ({ number: frame.turn, view: () => view(frame) })),
    // Food is under half a cell wide.
    grain: { across: 5, cells: !scoreboard && !coordinates },
  };
}

const isShape = (value: unknown): boolean => isObject(value) && 'tag' in value;

/** Reads a file. `note` gets what the user should know of a choice that was made for them. */
export function subjectOf(
  text: string,
  request: Request,
  note: (message: string) => void,
): Subject {
  const values = jsonValues(text);
  const [{ value }, second] = values;
  const alone = (kind: string): void => {
    if (second) refuse(`line ${second.line}: a second value, but the file of ${kind} holds one`);
  };
  if (Array.isArray(value) && (value.length === 0 || value.some(isShape))) {
    alone('a Scene');
    return sceneSubject(value, request);
  }
  if (isObject(value) && 'sceneprint' in value) {
    alone('a replay');
    return replaySubject(readReplay(value), request);
  }
  if (!isState(value) && values.some((it) => isBattlesnake(it.value))) {
    return battlesnakeSubject(values, request, note);
  }
  const known = recognise(value);
  if (!known) {
    const kinds = 'a game state, a Scene, a replay or a Battlesnake file';
    return refuse(`expected ${kinds}, got ${show(value)} that is none of them`);
  }
  alone('a state');
  return stateSubject(known.game, known.state, request);
}
