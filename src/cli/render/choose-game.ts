// Which game of a Battlesnake file to draw.
import { show } from '../../check/expect';
import type { RecordedGame } from '../../games/battlesnake/frame';
import { refuse } from '../failure';
import type { Note } from './content';

/** The most games that a message lists. */
const LISTED = 5;

const listOf = (games: readonly RecordedGame[]): string =>
  games
    .slice(0, LISTED)
    .map(({ id, frames }, i) => `${i + 1} is ${show(id)} (${frames.length} turns)`)
    .concat(games.length > LISTED ? `and ${games.length - LISTED} more` : [])
    .join(', ');

/** The game with this id, or number, or start of an id. */
export function namedGame(games: readonly RecordedGame[], name: string): RecordedGame {
  const exact = games.find(({ id }) => id === name) ?? games.find((_, i) => `${i + 1}` === name);
  const found = exact ? [exact] : games.filter(({ id }) => id.startsWith(name));
  if (found.length === 1) return found[0];
  const what = found.length > 0 ? 'several games that start with' : 'no game';
  return refuse(`has ${what} ${show(name)}; ${listOf(games)}`);
}

export function longestGame(games: readonly RecordedGame[], note: Note): RecordedGame {
  const game = games.reduce((best, it) => (it.frames.length > best.frames.length ? it : best));
  if (games.length > 1) {
    const choice = `showing the longest, ${games.indexOf(game) + 1}; --game picks another`;
    note(`holds ${games.length} games: ${listOf(games)}; ${choice}`);
  }
  return game;
}
