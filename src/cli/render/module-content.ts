// Reads a file of a user's own game: one state, a log with a state on each line, or a replay.
import { isObject } from '../../check/expect';
import { streamJson, type JsonValue } from '../../check/json';
import type { GameDescription } from '../../games/description';
import { readReplay } from '../../games/replay';
import { failureOf, refuse } from '../failure';
import { textScaleOf, type Content } from './content';
import { replayTurns, turnRule, type Turn } from './turns';

function stateTurn(game: GameDescription, value: unknown, number: number, place: string): Turn {
  const { view, delay, readState } = game;
  const state = readState(value);
  return { number, place, view: () => view(state), ...(delay && { delay: () => delay(state) }) };
}

/** A list of states that was saved as one array is a common slip, but a state may be an array too. */
function soleTurn(game: GameDescription, value: unknown): Turn {
  const turn = stateTurn(game, value, 0, '');
  if (!Array.isArray(value)) return turn;
  function view(): ReturnType<Turn['view']> {
    try {
      return turn.view();
    } catch (error) {
      const { message, facts } = failureOf(error);
      const advice = 'the whole array was taken as one state; a log has a state on each line';
      return refuse(`${message} (${advice})`, facts.detail);
    }
  }
  return { ...turn, view };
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

function turnsOf(pieces: Iterable<string>, game: GameDescription): Iterable<Turn> {
  const values = streamJson(pieces, true);
  const first = values.next().value as JsonValue;
  const second = values.next().value as JsonValue | undefined;
  if (!(isObject(first.value) && 'sceneprint' in first.value)) {
    return second ? logTurns(game, [first, second], values) : [soleTurn(game, first.value)];
  }
  if (second) refuse(`line ${second.line}: a second value, but the file of a replay holds one`);
  const rules = game.create({});
  const replay = readReplay(first.value, rules);
  return replayTurns(replay, rules, turnRule(replay, rules));
}

/** A log is read as its turns are asked for, so `pieces` must last as long as they do. */
export const moduleContent = (pieces: Iterable<string>, game: GameDescription): Content => ({
  turns: turnsOf(pieces, game),
  textScale: textScaleOf(game),
});
