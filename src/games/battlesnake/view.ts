import { boolean, checked, integer, object, oneOf, within } from '../../check/expect';
import { optionsOf } from '../../check/options';
import { rect } from '../../scene/builders/shapes';
import { scale, translate } from '../../scene/builders/groups';
import type { Scene } from '../../scene/nodes';
import { CELL } from '../shared/grid';
import { coordinates, food, background, MARGIN } from './board';
import { distinctColors, mix, PALETTES, visibleOn, type Palette } from './colors';
import { readBoard, readPlayers, sizeOf } from './fields';
import type { Frame, Player, YAxis } from './frame';
import { scoreboard, scoreboardSize } from './scoreboard';
import { drawSnake } from './snake';

/** What a view of Battlesnake shows beside the board, and in which colours. */
export interface ViewOptions {
  /** `'dark'` by default. */
  readonly theme?: 'dark' | 'light' | undefined;
  /** Numbers the columns and rows. Off by default. */
  readonly coordinates?: boolean | undefined;
  /** Adds the turn, and each snake's name, length, and health or cause of death. Off by default. */
  readonly scoreboard?: boolean | undefined;
  /** The way the row numbers grow: `'up'` by default, as in Battlesnake's own coordinates. */
  readonly yAxis?: YAxis | undefined;
}

/** The height of board that the scoreboard is laid out for. Beside a taller one it grows. */
const STANDARD_HEIGHT = 11 * CELL;

/** A checked copy of a frame, and all its players in the colours that they are drawn in. */
const prepare = (value: Frame, palette: Palette): [Frame, Player[]] =>
  checked('INVALID_STATE', () =>
    within('frame', () => {
      const fields = object(value, '');
      const frame = readBoard(fields, integer(fields.turn ?? 0, 'turn', 0), sizeOf(fields), false);
      const everyone = [...readPlayers(fields.players ?? []), ...frame.snakes];
      const players = [...new Map(everyone.map((player) => [player.id, player])).values()];
      const colors = distinctColors(
        players.map(({ color }) => color),
        (color) => visibleOn(palette.board, color),
      );
      return [frame, players.map(({ id, name }, i) => ({ id, name, color: colors[i] }))];
    }),
  );

function board(frame: Frame, players: readonly Player[], palette: Palette): Scene {
  const colors = new Map(players.map(({ id, color }) => [id, color]));
  const snakes = (dead: boolean): Scene =>
    frame.snakes
      .filter(({ death }) => (death !== null) === dead)
      .flatMap((snake) => {
        const color = colors.get(snake.id) ?? palette.text;
        const faded = mix(palette.board, color, 0.35);
        return drawSnake(snake, frame, dead ? faded : color, palette.faintText);
      });
  return [...background(frame, palette), ...snakes(true), ...food(frame), ...snakes(false)];
}

/**
 * The picture of a Battlesnake board, `CELL` units a cell.
 *
 * @example
 * ```ts
 * const [{ frames }] = parseGames(requestBody);
 * const bytes = png({ width: 256 }).render(view(frames[0]));
 * ```
 */
export const view = (frame: Frame): Scene => board(...prepare(frame, PALETTES.dark), PALETTES.dark);

/**
 * A `view` of Battlesnake with a theme, coordinates or a scoreboard. All the frames of a game from
 * `parseGames` give scenes of one size.
 *
 * @example
 * ```ts
 * const view = createView({ theme: 'light', coordinates: true, scoreboard: true });
 * ```
 */
export function createView(options: ViewOptions = {}): (frame: Frame) => Scene {
  const { palette, numbered, scored, yAxis } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['theme', 'coordinates', 'scoreboard', 'yAxis']);
    return {
      palette: PALETTES[oneOf(given.theme ?? 'dark', 'theme', ['dark', 'light'])],
      numbered: boolean(given.coordinates ?? false, 'coordinates'),
      scored: boolean(given.scoreboard ?? false, 'scoreboard'),
      yAxis: oneOf(given.yAxis ?? 'up', 'yAxis', ['up', 'down']),
    };
  });
  return (value) => {
    const [frame, players] = prepare(value, palette);
    const picture = board(frame, players, palette);
    if (!numbered && !scored) return picture;

    const margin = numbered ? MARGIN : 0;
    const [right, bottom] = [margin + frame.width * CELL, margin + frame.height * CELL];
    const zoom = Math.max(1, Math.floor((4 * frame.height * CELL) / STANDARD_HEIGHT) / 4);
    const panel = scored ? scoreboardSize(players) : { width: 0, height: 0 };
    const width = right + (scored ? panel.width * zoom : margin);
    const labels = numbered ? coordinates(frame, palette, yAxis) : [];
    const scores = scored ? scoreboard(frame, players, palette) : [];
    return [
      rect(0, 0, width, margin + Math.max(bottom, panel.height * zoom), palette.page),
      ...translate([...picture, ...labels], margin, margin),
      ...translate(scale(scores, zoom), right, margin),
    ];
  };
}
