// Reads a file of a user's own game: one state, a log of states, or a replay.
import { isObject } from '../../check/expect';
import { streamJson, type JsonValue } from '../../check/json';
import { readReplay } from '../../games/replay';
import { failureOf, refuse } from '../failure';
import type { UserModule } from '../module/load';
import { ANIMATED } from './formats';
import type { Request } from './request';
import { replayTurns, turnRule, type Content, type Note, type Turn } from './turns';

const LOG_ADVICE = 'if it is a log of states, add --as log';

function stateTurn(
  { view, delay }: UserModule,
  state: unknown,
  number: number,
  place: string,
): Turn {
  return { number, place, view: () => view(state), delay: delay && (() => delay(state)) };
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
function arrayTurn(module: UserModule, value: readonly unknown[]): Turn {
  const turn = stateTurn(module, value, 0, '');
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

function soleValueTurns(module: UserModule, value: unknown, request: Request, note: Note): Turn[] {
  if (!Array.isArray(value)) return [stateTurn(module, value, 0, '')];
  if (!isLog(value, request, note)) return [arrayTurn(module, value)];
  if (value.length === 0) refuse('the log is an empty array');
  return value.map((state, number) => stateTurn(module, state, number, `turn ${number}`));
}

function* logTurns(module: UserModule, ...parts: Iterable<JsonValue>[]): Generator<Turn, void> {
  let number = 0;
  for (const part of parts) {
    for (const { value, line } of part) {
      yield stateTurn(module, value, number, `line ${line} (turn ${number})`);
      number++;
    }
  }
}

function turnsOf(
  pieces: Iterable<string>,
  module: UserModule,
  request: Request,
  note: Note,
): Iterable<Turn> {
  const values = streamJson(pieces, true);
  const first = values.next().value as JsonValue;
  const second = values.next().value as JsonValue | undefined;
  if (!(isObject(first.value) && 'sceneprint' in first.value)) {
    if (!second) return soleValueTurns(module, first.value, request, note);
    if (request.as === 'state') {
      refuse(`line ${second.line}: a second value, but --as state takes one`);
    }
    return logTurns(module, [first, second], values);
  }
  if (second) refuse(`line ${second.line}: a second value, but the file of a replay holds one`);
  const game = module.game();
  const replay = readReplay(first.value, game);
  return replayTurns(replay, game, turnRule(replay, game));
}

/** A log is read as its turns are asked for, so the file must stay open as long as they are. */
export const moduleContent = (
  read: () => Iterable<string>,
  module: UserModule,
  request: Request,
  note: Note,
): Content => ({
  turns: () => turnsOf(read(), module, request, note),
  onGrid: true,
});
