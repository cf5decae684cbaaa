// Finds the turns in the values of a file, whichever format holds them.
import {
  each,
  fail,
  integer,
  isObject,
  limit,
  mismatch,
  object,
  within,
  type Fields,
} from '../../check/expect';
import { atLine, type JsonValue } from '../../check/json';
import { MAX_FRAMES } from '../../check/limits';
import type { Viewport } from '../../geometry/plane';
import { field, label, readBoard, sizeOf } from './fields';
import type { Frame, YAxis } from './frame';

/** A turn as the file has it, with the id of its game if the file gives one. */
export interface RecordedTurn {
  readonly id: string | undefined;
  readonly frame: Frame;
}

/** What a game object says of the turns that follow it. */
interface Header {
  readonly id?: string | undefined;
  readonly size?: Viewport | undefined;
}

/** Fields that hold turns: a test's `state`, and those of the engine's answers and events. */
const WRAPPERS = ['frames', 'lastFrame', 'state', 'data'];
const MAX_DEPTH = 8;
const EXPECTED = 'a Battlesnake move request, frame or game';

const has = (fields: Fields, name: string): boolean => field(fields, name) !== undefined;

const isBoard = (fields: Fields): boolean => 'snakes' in fields || 'Snakes' in fields;

const isResult = (fields: Fields): boolean => has(fields, 'isDraw') || has(fields, 'winnerId');

const isHeader = (fields: Fields): boolean =>
  has(fields, 'ruleset') ||
  'Width' in fields ||
  (has(fields, 'id') && (has(fields, 'timeout') || has(fields, 'map')));

const wrapperOf = (fields: Fields): string | undefined =>
  WRAPPERS.find((name) => typeof field(fields, name) === 'object');

/** Whether a file that starts with this value is meant as Battlesnake, valid or not. */
export function isBattlesnake(value: unknown, depth = 0): boolean {
  if (depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) return isBattlesnake(value[0], depth + 1);
  if (!isObject(value)) return false;
  if (has(value, 'board') || isBoard(value) || isHeader(value) || isResult(value)) return true;
  const inner = [field(value, 'game'), field(value, wrapperOf(value) ?? 'game')];
  return [...new Set(inner)].some((part) => isBattlesnake(part, depth + 1));
}

function refuseRetired(board: Fields): void {
  const { snakes } = board;
  const first: unknown = Array.isArray(snakes) ? snakes[0] : undefined;
  const is2018 = isObject(snakes) && 'data' in snakes;
  const is2017 = (isObject(first) && 'coords' in first) || 'dead_snakes' in board;
  if (!is2018 && !is2017) return;
  const format = is2018
    ? '2018 format (lists as { object, data })'
    : '2017 format (bodies as coords)';
  const reason = `this is Battlesnake's retired ${format}; only files from 2019 on can be read`;
  fail('', reason, 'UNSUPPORTED_FORMAT');
}

/** Whether this is a Frame that was saved as JSON, whose y already goes down. */
const isSavedFrame = ({ width, snakes, players }: Fields): boolean =>
  width !== undefined &&
  (Array.isArray(players) ||
    (Array.isArray(snakes) && snakes.some((snake) => isObject(snake) && 'death' in snake)));

function readHeader(game: Fields): Header {
  return {
    id: label(game, 'id'),
    size: has(game, 'width') || has(game, 'height') ? sizeOf(game) : undefined,
  };
}

/** The header that a record carries in its `game`, if it has one. */
function ownHeader(record: Fields): Header | undefined {
  const game = field(record, 'game');
  if (isObject(game)) {
    // This may be the engine's whole answer, with the game inside.
    const inner = field(game, 'game');
    return within('game', () => readHeader(isObject(inner) ? inner : game));
  }
  const id = label(record, 'gameId') ?? label(record, 'game_id') ?? label(record, 'game');
  if (id === undefined && has(record, 'frames') && has(record, 'id')) return readHeader(record);
  return id === undefined ? undefined : { id };
}

/** Every turn of a file, in the file's order. */
export function recordedTurns(values: readonly JsonValue[], yAxis: YAxis): RecordedTurn[] {
  const found: RecordedTurn[] = [];
  /** The last game object that was a value by itself. */
  let lastHeader: Header = {};

  function addTurn(record: Fields, header: Header): void {
    const inner = field(record, 'board');
    const board = inner === undefined ? record : object(inner, 'board');
    refuseRetired(board);
    const turn = integer(field(record, 'turn') ?? 0, 'turn', 0);
    const flip = yAxis === 'up' && (inner !== undefined || !isSavedFrame(board));
    const frame = within(inner === undefined ? '' : 'board', () => {
      const size = inner !== undefined || has(board, 'width') ? sizeOf(board) : header.size;
      if (size) return readBoard(board, turn, size, flip);
      const advice = 'put the game object, with its Width and Height, before it';
      return fail('', `an engine frame has no size: ${advice}`);
    });
    found.push({ id: header.id, frame });
    limit(found.length, '', MAX_FRAMES, 'frames');
  }

  function visit(value: unknown, outer: Header | undefined, depth: number): void {
    if (depth > MAX_DEPTH) fail('', 'nested too deeply to be a Battlesnake file');
    if (Array.isArray(value)) return each(value, '', (item) => visit(item, outer, depth + 1));
    if (!isObject(value)) mismatch(value, '', EXPECTED);
    const own = ownHeader(value);
    const header = own ?? outer;
    const wrapper = wrapperOf(value);
    if (has(value, 'board') || isBoard(value)) addTurn(value, header ?? lastHeader);
    else if (wrapper) {
      // The engine answers with the game and its last frame, and then with the frames alone.
      if (own?.size) lastHeader = own;
      within(wrapper, () => visit(field(value, wrapper), header, depth + 1));
    } else if (isHeader(value)) lastHeader = readHeader(value);
    else if (isResult(value)) lastHeader = {};
    else if (own && isObject(field(value, 'game')) && !has(value, 'turn')) lastHeader = own;
    else fail('', `expected ${EXPECTED}, but it has no "board" or "Snakes"`);
  }

  for (const { value, line } of values) atLine(line, () => visit(value, undefined, 0));
  return found;
}
