// The one reader of JSON and JSON Lines text. JSON.parse does the parsing; this finds the place.
import { atPlace } from './error';
import { checked, fail, limit, show, string } from './expect';
import { MAX_FILE_BYTES } from './limits';

/** One value of a file. Only the values of JSON Lines have a `line`, counted from 1. */
export interface JsonValue {
  readonly value: unknown;
  readonly line?: number;
}

const MAX_LINES = 1_000_000;
/** More than the largest file of boards holds. A file of bare brackets would exhaust the heap. */
const MAX_BRACKETS = 10_000_000;
/** The longest text that is parsed again and again to find a fault that the engine did not place. */
const LONGEST_SEARCH = 2_000_000;

function attempt(text: string): { readonly value: unknown } | { readonly message: string } {
  try {
    return { value: JSON.parse(text) as unknown };
  } catch (error) {
    return { message: (error as Error).message };
  }
}

function count(text: string, from: number, to: number, test: (at: number) => boolean): number {
  let found = 0;
  for (let at = from; at < to; at++) if (test(at)) found++;
  return found;
}

const breaks = (text: string, from: number, to: number): number =>
  count(text, from, to, (at) => text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n'));

/** V8 quotes a stray character but gives no position: it ends the shortest start that has one. */
function strayOffset(text: string): number {
  let [clean, faulty] = [0, text.length];
  while (faulty - clean > 1) {
    const middle = (clean + faulty) >> 1;
    const result = attempt(text.slice(0, middle));
    if ('message' in result && result.message.startsWith('Unexpected token')) faulty = middle;
    else clean = middle;
  }
  return clean;
}

function faultOffset(text: string, message: string): number | undefined {
  if (message.startsWith('Unexpected token')) {
    return text.length <= LONGEST_SEARCH ? strayOffset(text) : undefined;
  }
  if (message.startsWith('Unexpected end')) return text.length;
  const position = /at position (\d+)/.exec(message);
  return position ? Number(position[1]) : undefined;
}

function hintFor(text: string, message: string): string {
  if (text.slice(0, 8).includes('\0')) return '; if this is UTF-16, save it as UTF-8';
  return message.includes('after JSON') ? '; several values need one line each' : '';
}

/** Reports that `piece`, which starts at `start` in `text`, is not JSON. */
function syntaxError(text: string, start: number, piece: string, message: string): never {
  const [offset, end] = [faultOffset(piece, message), piece.trimEnd().length];
  const at = start + Math.min(offset ?? 0, end);
  const line = `line ${breaks(text, 0, at) + 1}`;
  if (offset === undefined) return fail(piece === text ? '' : line, 'not valid JSON');
  const before = text.slice(0, at);
  const column = at - Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r'));
  const found = offset < end ? /^.[^\r\n]*/s.exec(piece.slice(offset, offset + 16)) : null;
  const cause = found ? `unexpected ${show(found[0])}` : 'it ends too early';
  return fail(`${line}, column ${column}`, `not valid JSON: ${cause}${hintFor(text, message)}`);
}

function read(text: string): JsonValue[] {
  limit(text.length, '', MAX_FILE_BYTES, 'bytes');
  if (text.length > MAX_BRACKETS) {
    const brackets = count(text, 0, text.length, (at) => text[at] === '{' || text[at] === '[');
    limit(brackets, '', MAX_BRACKETS, 'objects and arrays');
  }
  const whole = attempt(text);
  if ('value' in whole) return [whole];

  const values: JsonValue[] = [];
  let [line, counted] = [1, 0];
  for (const { 0: piece, index } of text.matchAll(/\S[^\r\n]*/g)) {
    const result = attempt(piece.trimEnd());
    if ('message' in result) {
      // A first line that is no value by itself is the start of one document.
      if (values.length === 0) syntaxError(text, 0, text, whole.message);
      syntaxError(text, index, piece.trimEnd(), result.message);
    }
    line += breaks(text, counted, index);
    counted = index + piece.length;
    limit(values.push({ value: result.value, line }), '', MAX_LINES, 'lines');
  }
  return values.length > 0 ? values : fail('', 'the file is empty');
}

/** The values of one JSON document or of JSON Lines: at least one. */
export const jsonValues = (text: string): readonly JsonValue[] =>
  checked('INVALID_FILE', () => read(string(text, 'text').replace(/^\ufeff/, '')));

/** Runs the checks in `read` on a value of a file, and adds its line to the place of a failure. */
export function atLine<T>(line: number | undefined, read: () => T): T {
  const checking = (): T => checked('INVALID_FILE', read);
  return line === undefined ? checking() : atPlace(`line ${line}`, checking);
}
