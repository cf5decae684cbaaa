import type { Viewport } from '../../geometry/plane';
import { circle, rect, text } from '../../scene/builders/shapes';
import { charactersOf } from '../../scene/characters';
import type { Scene } from '../../scene/nodes';
import { ADVANCE, advanceOf, oneLine } from '../../scene/text-metrics';
import type { Death, Frame, Player, Snake } from './frame';
import type { Palette } from './colors';

const WIDTH = 140;
const PADDING = 10;
const HEADING = 28;
const ROW = 24;
/** Where a row's words and bar start, after the dot of the snake's colour. */
const INDENT = 22;
const BAR = 88;

const CAUSES: Readonly<Record<string, string>> = {
  'head-collision': 'lost head-on',
  'snake-collision': 'hit a snake',
  'snake-self-collision': 'hit itself',
  'wall-collision': 'hit a wall',
  'out-of-health': 'starved',
  starvation: 'starved',
  hazard: 'killed by hazard',
  'squad-eliminated': 'squad eliminated',
};

/** No name needs more code units than this for each column that it fills. */
const UNITS_PER_COLUMN = 32;

/** A line cut between whole characters to the width of `most` columns, with an ellipsis if it was longer. */
function shortened(line: string, most: number): string {
  const characters = charactersOf(oneLine(line.slice(0, most * UNITS_PER_COLUMN)).trim());
  let used = 0;
  /** The characters that leave room for the ellipsis. */
  let start = '';
  for (const character of characters) {
    used += columnsFor(character);
    if (used < most) start += character;
  }
  return used <= most ? characters.join('') : `${start}…`;
}

/** Emoji fonts differ in width, so any wide character, or one in colour, is given two columns. */
const columnsFor = (character: string): number =>
  character.includes('\ufe0f') ? 2 : Math.ceil(advanceOf(character) / ADVANCE - 0.01);

function causeOfDeath({ cause, turn }: Death): string {
  const words = Object.hasOwn(CAUSES, cause) ? CAUSES[cause] : cause || 'eliminated';
  const when = `, turn ${turn}`;
  return shortened(words, Math.max(8, 27 - when.length)) + when;
}

function row(player: Player, snake: Snake | undefined, y: number, palette: Palette): Scene {
  const { text: ink, faintText, grid } = palette;
  const right = WIDTH - PADDING;
  const alive = snake !== undefined && !snake.death;
  const heading = [
    circle(PADDING + 4, y + 6, 4, player.color),
    text(INDENT, y + 9, shortened(player.name, 16), alive ? ink : faintText, 9),
    ...(snake
      ? [text(right, y + 9, String(snake.body.length), alive ? ink : faintText, 9, 'right')]
      : []),
  ];
  if (!alive) {
    const words = snake?.death ? causeOfDeath(snake.death) : 'eliminated';
    return [...heading, text(INDENT, y + 18, words, faintText, 6.5)];
  }
  const health = Math.min(100, Math.max(0, Math.round(snake.health)));
  return [
    ...heading,
    rect(INDENT, y + 14, BAR, 3, grid),
    rect(INDENT, y + 14, (BAR * health) / 100, 3, player.color),
    text(right, y + 18, String(health), faintText, 6.5, 'right'),
  ];
}

/** The scoreboard's size depends on the players alone, so it stays the same through a game. */
export const scoreboardSize = (players: readonly Player[]): Viewport => ({
  width: WIDTH,
  height: HEADING + players.length * ROW,
});

/** The turn, and for each player its name, its length, and its health or how it died. */
export function scoreboard(frame: Frame, players: readonly Player[], palette: Palette): Scene {
  const snakes = new Map(frame.snakes.map((snake) => [snake.id, snake]));
  return [
    text(PADDING, 18, shortened(`Turn ${frame.turn}`, 11), palette.text, 11),
    text(WIDTH - PADDING, 18, 'length', palette.faintText, 6.5, 'right'),
    ...players.flatMap((player, i) =>
      row(player, snakes.get(player.id), HEADING + i * ROW, palette),
    ),
  ];
}
