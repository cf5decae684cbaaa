// Reads a file of a user's own game: one state, a log of states, or a replay.
import { isObject } from '../../check/expect';
import { streamJson, type JsonValue } from '../../check/json';
import type { GameDescription } from '../../games/description';
import { readReplay } from '../../games/replay';
import { failureOf, refuse } from '../failure';
import { textScaleOf, type Content, type Note } from './content';
import { ANIMATED } from './formats';
import type { Request } from './request';
import { replayTurns, turnRule, type Turn } from './turns';

const LOG_ADVICE = 'if it is a log of states, add --as log';

function stateTurn(game: GameDescription, value: unknown, number: number, place: string): Turn {
  const { view, delay, readState } = game;
  const state = readState(value);
  return { number, place, view: () => view(state), ...(delay && { delay: () => delay(state) }) };
}

const isGrid = (value: unknown): boolean => Array.isArray(value) && value.every(Array.isArray);

/**
 * Whether a file that is one array holds a log. A list of objects may as well be one state, such
 * as the pieces on a board, so it is a log only if what is asked for needs turns.
 */
function isLog(items: readonly unknown[], request: Request, note: Note): boolean {
  if (request.as !== undefined) return request.as === 'log';
  if (items.length === 0) return false;
  const needsTurns = ANIMATED.includes(request.format) || request.turn !== undefined;
  const [ofObjects, ofGrids] = [items.every(isObject), items.every(isGrid)];
  if (needsTurns && (ofObjects || ofGrids)) return true;
  if (ofObjects) {
    refuse(
      'an array of objects could be a log of states, or one state; add --as log or --as state',
    );
  }
  if (needsTurns || ofGrids) note(`the array is drawn as one state; ${LOG_ADVICE}`);
  return false;
}

/** An array that is taken for one state may have been meant as a log, so a failure says so. */
function arrayTurn(game: GameDescription, value: readonly unknown[]): Turn {
  const turn = stateTurn(game, value, 0, '');
  function view(): ReturnType<Turn['view']> {
    try {
      return turn.view();
    } catch (error) {
      const { message, facts } = failureOf(error);
      return refuse(`${message} (the array was taken as one state; ${LOG_ADVICE})`, facts.detail);
    }
  }
  return { ...turn, view };
}

function soleValueTurns(
  game: GameDescription,
  value: unknown,
  request: Request,
  note: Note,
): Turn[] {
  if (!Array.isArray(value)) return [stateTurn(game, value, 0, '')];
  if (!isLog(value, request, note)) return [arrayTurn(game, value)];
  if (value.length === 0) refuse('the log is an empty array');
  return value.map((state, number) => stateTurn(game, state, number, `turn ${number}`));
}

function* logTurns(game: GameDescription, ...parts: Iterable<JsonValue>[]): Generator<Turn, void> {
  let number = 0;
  for (const part of parts) {
    for (const { value, line } of part) {
      yield stateTurn(game, value, number, `line ${line} (turn ${number})`);
      number++;
    }
  }
}

function turnsOf(
  pieces: Iterable<string>,
  game: GameDescription,
  request: Request,
  note: Note,
): Iterable<Turn> {
  const values = streamJson(pieces, true);
  const first = values.next().value as JsonValue;
  const second = values.next().value as JsonValue | undefined;
  if (!(isObject(first.value) && 'sceneprint' in first.value)) {
    if (!second) return soleValueTurns(game, first.value, request, note);
    if (request.as === 'state')
      refuse(`line ${second.line}: a second value, but --as state takes one`);
    return logTurns(game, [first, second], values);
  }
  if (second) refuse(`line ${second.line}: a second value, but the file of a replay holds one`);
  const rules = game.create({});
  const replay = readReplay(first.value, rules);
  return replayTurns(replay, rules, turnRule(replay, rules));
}

/** A log is read as its turns are asked for, so the file must stay open as long as they are. */
export const moduleContent = (
  read: () => Iterable<string>,
  game: GameDescription,
  request: Request,
  note: Note,
): Content => ({
  turns: () => turnsOf(read(), game, request, note),
  textScale: textScaleOf(game),
});
