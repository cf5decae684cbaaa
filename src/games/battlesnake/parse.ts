// Reads a Battlesnake file, and sorts its turns into games.
import { checked, fail, limit, oneOf } from '../../check/expect';
import { jsonValues, type JsonValue } from '../../check/json';
import { optionsOf } from '../../check/options';
import { sameCell } from '../shared/grid';
import { distinctColors } from './colors';
import { uniqueNames } from './fields';
import { MAX_SNAKES, type Frame, type Player, type RecordedGame, type YAxis } from './frame';
import { recordedTurns, type RecordedTurn } from './records';

/** The turns found so far of one game. */
interface GameTurns {
  readonly id: string | undefined;
  readonly turns: Map<number, Frame>;
  readonly snakeIds: Set<string>;
  /** The turns seen again since the last new one. They may prove to be the start of a rematch. */
  readonly repeats: Map<number, Frame>;
}

/** Snakes only ever leave, so of two turns of one game, one has all the snakes of the other. */
function fits({ snakeIds }: GameTurns, { snakes }: Frame): boolean {
  const known = snakes.filter(({ id }) => snakeIds.has(id)).length;
  return known === snakes.length || known === snakeIds.size;
}

/** Whether some snake is in two places, so that these cannot be the same turn of one game. */
function disagree(a: Frame, b: Frame): boolean {
  const bodies = new Map(a.snakes.map(({ id, body }) => [id, body]));
  return b.snakes.some(({ id, body }) =>
    bodies.get(id)?.some((cell, i) => i < body.length && !sameCell(cell, body[i])),
  );
}

/** The games of a file, in order of first appearance. Of a repeated turn, the first is kept. */
function groupByGame(recordedTurns: readonly RecordedTurn[]): GameTurns[] {
  const groups: GameTurns[] = [];
  /** For each clue (a game's id, a snake's id, a turn or a size), the game that last had it. */
  const latest = new Map<string, GameTurns>();

  function start(id: string | undefined, frames: readonly Frame[]): GameTurns {
    const turns = new Map(frames.map((frame) => [frame.turn, frame]));
    const snakeIds = new Set(frames.flatMap(({ snakes }) => snakes.map((snake) => snake.id)));
    const game: GameTurns = { id, turns, snakeIds, repeats: new Map() };
    groups.push(game);
    return game;
  }

  for (const { id, frame } of recordedTurns) {
    const { turn, snakes } = frame;
    const size = `${frame.width}x${frame.height}`;
    const marks = id ? [`${size} game ${id}`] : snakes.map((snake) => `${size} snake ${snake.id}`);
    // A turn with no id and no snakes is the last of the game that had the turn before it.
    const clues = marks.length > 0 ? marks : [`${size} turn ${turn - 1}`, size];
    const candidates = [...new Set(clues.map((clue) => latest.get(clue)))];
    let game = candidates.find((known) => known && (id || fits(known, frame))) ?? start(id, []);

    const earlier = game.turns.get(turn);
    if (earlier && disagree(earlier, frame)) {
      const opening = [...game.repeats.values()].filter((repeat) => repeat.turn < turn);
      game.repeats.clear();
      game = start(id, opening);
    }
    if (game.turns.has(turn)) game.repeats.set(turn, frame);
    else {
      game.turns.set(turn, frame);
      game.repeats.clear();
      for (const snake of snakes) game.snakeIds.add(snake.id);
    }
    const newClues = id ? marks : [...marks, `${size} turn ${turn}`, size];
    for (const clue of newClues) latest.set(clue, game);
  }
  return groups;
}

/** How to read a Battlesnake file. */
export interface ParseOptions {
  /** `'up'` by default. Files from 2019 need `'down'`, and nothing in them says so. */
  readonly yAxis?: YAxis | undefined;
}

/** Each snake of a game, in order of first appearance, with its colour for the whole game. */
function playersOf(frames: readonly Frame[]): Player[] {
  const seen = new Map<string, Player>();
  for (const { snakes } of frames) {
    for (const snake of snakes) if (!seen.get(snake.id)?.color) seen.set(snake.id, snake);
  }
  limit(seen.size, '', MAX_SNAKES, 'snakes in a game');
  const colors = distinctColors([...seen.values()].map(({ color }) => color));
  return [...seen.values()].map(({ id, name }, i) => ({ id, name, color: colors[i] }));
}

function framesOf({ turns }: GameTurns): Frame[] {
  const frames = [...turns.values()].sort((a, b) => a.turn - b.turn);
  const players = playersOf(frames);
  const colors = new Map(players.map(({ id, color }) => [id, color]));
  return frames.map((frame) => ({
    ...frame,
    snakes: frame.snakes.map((snake) => ({ ...snake, color: colors.get(snake.id) ?? '' })),
    players,
  }));
}

/** `parseGames` for a file that is already parsed. */
export function gamesOf(
  values: readonly JsonValue[],
  options: ParseOptions = {},
): readonly RecordedGame[] {
  const yAxis = checked('INVALID_OPTION', () => {
    // One object may serve `createView` too.
    const given = optionsOf(options, ['yAxis'], 'options', ['theme', 'coordinates', 'scoreboard']);
    return oneOf(given.yAxis ?? 'up', 'yAxis', ['up', 'down']);
  });
  return checked('INVALID_FILE', () => {
    const groups = groupByGame(recordedTurns(values, yAxis));
    if (groups.length === 0) fail('', 'the file holds no turn of a Battlesnake game');
    const unique = uniqueNames();
    return groups.map((game, i) => ({
      id: unique(game.id ?? `game-${i + 1}`),
      frames: framesOf(game),
    }));
  });
}

/**
 * The games in the text of a Battlesnake file: move requests, an export of the rules command line,
 * engine frames or a bot's log. The format is found from the content. There is at least one game.
 *
 * @example
 * ```ts
 * const [{ frames }] = parseGames(readFileSync('game.jsonl', 'utf8'));
 * writeFileSync('game.gif', gif({ width: 440 }).render(frames.map(view)));
 * ```
 */
export const parseGames = (text: string, options?: ParseOptions): readonly RecordedGame[] =>
  gamesOf(jsonValues(text), options);
