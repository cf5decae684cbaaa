// Reads a board's fields, in either letter case, into a Frame.
import {
  array,
  integer,
  isObject,
  limit,
  list,
  number,
  object,
  string,
  within,
  type Fields,
} from '../../check/expect';
import type { Point, Viewport } from '../../geometry/plane';
import { boardSize } from '../shared/checks';
import { MAX_POINTS, MAX_SNAKES, type Death, type Frame, type Player, type Snake } from './frame';

/** A field by its name in move requests or in engine frames. Null counts as absent. */
export const field = (fields: Fields, name: string): unknown =>
  fields[name] ??
  fields[name[0].toUpperCase() + name.slice(1)] ??
  (name === 'id' ? fields.ID : undefined) ??
  undefined;

/** An id or a name. An empty one counts as absent. */
export function label(fields: Fields, name: string): string | undefined {
  const value = field(fields, name) ?? '';
  return (typeof value === 'number' ? String(value) : string(value, name)) || undefined;
}

export const sizeOf = (fields: Fields): Viewport =>
  boardSize({ width: field(fields, 'width'), height: field(fields, 'height') });

/** A function that returns each name it is given, numbered if it has returned that one before. */
export function uniqueNames(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    let unique = name;
    while (uses.has(unique)) {
      const nth = (uses.get(name) ?? 0) + 1;
      uses.set(name, nth);
      unique = `${name}-${nth}`;
    }
    uses.set(unique, 1);
    return unique;
  };
}

/** Reads a list of snakes. One with no id gets its name, or a number, as its id. */
function readSnakes<T>(
  value: unknown,
  place: string,
  read: (fields: Fields, player: Player) => T,
): T[] {
  limit(array(value, place).length, place, MAX_SNAKES, 'snakes');
  const unique = uniqueNames();
  return list(value, place, (item) => {
    const fields = object(item, '');
    const name = label(fields, 'name');
    const id = unique(label(fields, 'id') ?? name ?? 'snake');
    const customizations = field(fields, 'customizations');
    const color =
      (isObject(customizations) && field(customizations, 'color')) || field(fields, 'color');
    return read(fields, { id, name: name ?? id, color: typeof color === 'string' ? color : '' });
  });
}

export const readPlayers = (value: unknown): Player[] =>
  readSnakes(value, 'players', (_, player) => player);

function readDeath(value: unknown, turn: number): Death | null {
  if (value === undefined) return null;
  const death = object(value, '');
  return {
    cause: label(death, 'cause') ?? '',
    turn: integer(field(death, 'turn') ?? turn, 'turn', 0),
    eliminatedBy: label(death, 'eliminatedBy') ?? null,
  };
}

/** Engine frames have a `Death`, and the boards of the rules library three fields on the snake. */
function deathOf(snake: Fields, turn: number): Death | null {
  const cause = label(snake, 'eliminatedCause');
  if (cause === undefined) return within('death', () => readDeath(field(snake, 'death'), turn));
  return readDeath({ ...snake, cause, turn: field(snake, 'eliminatedOnTurn') }, turn);
}

/** The board at `turn`, with colours as the file spells them. `flip` mirrors it vertically. */
export function readBoard(board: Fields, turn: number, size: Viewport, flip: boolean): Frame {
  const { width, height } = size;
  const point = (value: unknown): Point => {
    const fields = object(value, '');
    const x = integer(fields.x ?? fields.X, 'x');
    const y = integer(fields.y ?? fields.Y, 'y');
    return { x, y: flip ? height - 1 - y : y };
  };
  let total = 0;
  const points = (value: unknown, place: string): Point[] => {
    total += array(value, place).length;
    limit(total, place, MAX_POINTS, 'points in a frame');
    return list(value, place, point);
  };
  const snake = (fields: Fields, { id, name, color }: Player): Snake => ({
    id,
    name,
    color,
    health: number(field(fields, 'health') ?? 100, 'health'),
    body: points(field(fields, 'body'), 'body'),
    death: deathOf(fields, turn),
  });
  return {
    turn,
    width,
    height,
    food: points(field(board, 'food') ?? [], 'food'),
    hazards: points(field(board, 'hazards') ?? [], 'hazards'),
    // Go writes an empty list as null.
    snakes: readSnakes(
      board.snakes === null || board.Snakes === null ? [] : field(board, 'snakes'),
      'snakes',
      snake,
    ),
  };
}
