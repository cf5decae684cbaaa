import { checked, fail, limit, object, oneOf } from '../../check/expect';
import { jsonValues, type JsonValue } from '../../check/json';
import { distinctColors } from './colors';
import { uniqueNames } from './fields';
import { MAX_SNAKES, type Frame, type Player, type RecordedGame, type YAxis } from './frame';
import { group, type Group } from './group';
import { sightings } from './records';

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

function framesOf({ turns }: Group): Frame[] {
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
  const yAxis = checked('INVALID_OPTION', () =>
    oneOf(object(options, 'options').yAxis ?? 'up', 'yAxis', ['up', 'down']),
  );
  return checked('INVALID_FILE', () => {
    const groups = group(sightings(values, yAxis));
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
