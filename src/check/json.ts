// The one reader of JSON and JSON Lines text. An error is reported with its line and column.
import { atPlace } from './error';
import { checked, fail, limit, show, string } from './expect';
import { MAX_FILE_BYTES } from './limits';

// Finds where a text stops being JSON. JSON.parse knows, but each engine words its error in its own
// way, and many give no position. This runs only after JSON.parse has failed.

const TOKENS = {
  space: /[ \t\r\n]*/y,
  scalar: /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y,
  nonFinite: /NaN|-?Infinity/y,
  // An escape, or a run of any characters but quotes, backslashes and control characters.
  stringPart: /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})|[ !#-[\]-\uffff]+/y,
};

interface SyntaxErrorAt {
  /** Where the first thing that does not belong starts. The text's length if it ends too early. */
  readonly offset: number;
  /** Whether a whole value stands before that place. */
  readonly afterValue: boolean;
}

/** The first error in a text that is not JSON. `nonFinite` lets `NaN` and `Infinity` pass. */
export function findSyntaxError(text: string, nonFinite = false): SyntaxErrorAt {
  let offset = 0;

  function skip(token: keyof typeof TOKENS): boolean {
    const pattern = TOKENS[token];
    pattern.lastIndex = offset;
    if (!pattern.test(text)) return false;
    offset = pattern.lastIndex;
    return true;
  }
  function skipSymbol(symbol: string | undefined): boolean {
    skip('space');
    if (symbol === undefined || text[offset] !== symbol) return false;
    offset++;
    return true;
  }
  function skipString(): boolean {
    if (!skipSymbol('"')) return false;
    while (skip('stringPart'));
    return text[offset] === '"' && skipSymbol('"');
  }
  const skipScalar = (): boolean =>
    text[offset] === '"' ? skipString() : skip('scalar') || (nonFinite && skip('nonFinite'));

  /** The brackets that must still be closed. A list, since nesting may be deeper than the stack. */
  const closers: string[] = [];
  for (;;) {
    if (closers.at(-1) === '}' && !(skipString() && skipSymbol(':'))) break;
    const closer = skipSymbol('{') ? '}' : skipSymbol('[') ? ']' : undefined;
    if (closer && !skipSymbol(closer)) {
      closers.push(closer);
      continue;
    }
    if (!closer && !skipScalar()) break;
    while (skipSymbol(closers.at(-1))) closers.pop();
    if (closers.length === 0) return { offset, afterValue: true };
    if (!skipSymbol(',')) break;
  }
  return { offset, afterValue: false };
}

/** One value of a file. Only the values of JSON Lines have a `line`, counted from 1. */
export interface JsonValue {
  readonly value: unknown;
  readonly line?: number;
}

const MAX_LINES = 1_000_000;
/** More than the largest file of boards holds. A file of bare brackets would exhaust the heap. */
const MAX_BRACKETS = 10_000_000;

const LINE_BREAK = /\r\n?|\n/g;
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|Infinity/g;
/** Replaces NaN while the text goes through JSON.parse. */
const NAN_MARK = '\0NaN';

function checkBrackets(text: string): void {
  if (text.length <= MAX_BRACKETS) return;
  let brackets = 0;
  for (let at = 0; at < text.length; at++) if (text[at] === '{' || text[at] === '[') brackets++;
  limit(brackets, '', MAX_BRACKETS, 'objects and arrays');
}

function parseNonFinite(text: string): unknown {
  const json = text.replace(STRING_OR_NON_FINITE, (token) =>
    token === 'NaN' ? JSON.stringify(NAN_MARK) : token === 'Infinity' ? '1e999' : token,
  );
  return JSON.parse(json, (_, value: unknown) => (value === NAN_MARK ? NaN : value));
}

/** The value of a text, or undefined if the text is not JSON. */
function parse(text: string, nonFinite: boolean): unknown {
  checkBrackets(text);
  try {
    return nonFinite && /NaN|Infinity/.test(text) ? parseNonFinite(text) : JSON.parse(text);
  } catch {
    return undefined;
  }
}

function advice(text: string, found: string, afterValue: boolean): string {
  if (text.slice(0, 8).includes('\0')) return '; if this is UTF-16, save it as UTF-8';
  if (/^('|True|False|None)/.test(found)) return '; from Python, write it with json.dumps';
  return afterValue ? '; several values need one line each' : '';
}

/** Reports the error in `text`, which is not JSON, and starts on line `firstLine` of its file. */
function refuseSyntax(text: string, firstLine: number, nonFinite: boolean): never {
  const content = text.trimEnd();
  const { offset, afterValue } = findSyntaxError(content, nonFinite);
  let [line, lineStart] = [firstLine, 0];
  for (const lineBreak of content.slice(0, offset).matchAll(LINE_BREAK)) {
    line++;
    lineStart = lineBreak.index + lineBreak[0].length;
  }
  const found = /^.[^\r\n]*/s.exec(text.slice(offset, offset + 16))?.[0] ?? '';
  const cause =
    offset < content.length || afterValue ? `unexpected ${show(found)}` : 'it ends too early';
  return fail(
    `line ${line}, column ${offset - lineStart + 1}`,
    `not valid JSON: ${cause}${advice(text, found, afterValue)}`,
  );
}

/** The lines of a text that comes in pieces, which may be cut anywhere. */
function* linesOf(pieces: Iterable<string>): Generator<string, void> {
  let [unfinished, afterReturn] = ['', false];
  for (const piece of pieces) {
    if (piece === '') continue;
    const text: string = afterReturn && piece[0] === '\n' ? piece.slice(1) : piece;
    let start = 0;
    for (const lineBreak of text.matchAll(LINE_BREAK)) {
      yield unfinished + text.slice(start, lineBreak.index);
      unfinished = '';
      start = lineBreak.index + lineBreak[0].length;
    }
    unfinished += text.slice(start);
    afterReturn = text.endsWith('\r');
  }
  yield unfinished;
}

/** Joins the lines that are left, a few thousand at a time: a list of them all could fill the heap. */
function joinLines(first: string, rest: Iterable<string>): string {
  let [text, batch] = ['', [first]];
  for (const line of rest) {
    if (batch.length === 4096) {
      text += `${batch.join('\n')}\n`;
      batch = [];
    }
    batch.push(line);
  }
  return text + batch.join('\n');
}

/**
 * The values of one JSON document or of JSON Lines, each parsed only when it is asked for, so that
 * a long log is never in memory as a whole. There is at least one. `nonFinite` also reads `NaN`,
 * `Infinity` and `-Infinity`, which are not JSON, but which Python's json.dumps writes.
 */
export function* streamJson(pieces: Iterable<string>, nonFinite = false): Generator<JsonValue> {
  const lines = linesOf(pieces);
  let [line, values] = [0, 0];
  for (const raw of lines) {
    line++;
    if (raw.trim() === '') continue;
    // Files that were joined together have a BOM at the start of each.
    const text = raw.replace(/^\ufeff+/, '');
    yield checked('INVALID_FILE', (): JsonValue => {
      const value = parse(text.trim(), nonFinite);
      if (value !== undefined) return { value, line };
      if (values > 0) refuseSyntax(text, line, nonFinite);
      // A first line that is not a value by itself is the start of one document.
      const document = joinLines(text, lines);
      const whole = parse(document, nonFinite);
      return whole === undefined ? refuseSyntax(document, line, nonFinite) : { value: whole };
    });
    values++;
  }
  if (values === 0) checked('INVALID_FILE', () => fail('', 'the file is empty'));
}

/** All the values of one JSON document or of JSON Lines: at least one. */
export const jsonValues = (text: string): readonly JsonValue[] =>
  checked('INVALID_FILE', () => {
    limit(string(text, 'text').length, '', MAX_FILE_BYTES, 'bytes');
    const whole = parse(text.replace(/^\ufeff/, ''), false);
    if (whole !== undefined) return [{ value: whole }];
    const values: JsonValue[] = [];
    for (const value of streamJson([text])) {
      values.push(value);
      limit(values.length, '', MAX_LINES, 'lines');
    }
    return values;
  });

/** Runs the checks in `read` on a value of a file, and adds its line to the place of a failure. */
export function atLine<T>(line: number | undefined, read: () => T): T {
  const checking = (): T => checked('INVALID_FILE', read);
  return line === undefined ? checking() : atPlace(`line ${line}`, checking);
}
