// Checks for values from outside. Each takes the value and its place within its parent. Parents
// add their own place as a failure unwinds, so a good value costs no string building.
import { SceneprintError, type ErrorCode } from './error';

/** A failure on its way out to `checked`, which turns it into a SceneprintError. */
class Fault extends Error {
  constructor(
    readonly place: string,
    reason: string,
    readonly code?: ErrorCode,
  ) {
    super(reason);
  }
}

/** Runs `read`, and reports a failed check inside it as a SceneprintError of the kind `code`. */
export function checked<T>(code: ErrorCode, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // The path to a node that lies very deep is given by its two ends.
    const place = error.place && `${error.place.replace(/^(.{80}).{20,}(.{80})$/, '$1…$2')}: `;
    throw new SceneprintError(error.code ?? code, place + error.message);
  }
}

export function fail(place: string, reason: string, code?: ErrorCode): never {
  throw new Fault(place, reason, code);
}

/** Text from outside, such as a file's name, with control characters escaped. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** A value as a message shows it: short, on one line, and safe to print to a terminal. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    const short = value.length > 60 ? `${value.slice(0, 60)}…` : value;
    return printable(JSON.stringify(short));
  }
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'object') return value ? 'an object' : 'null';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return value === undefined ? 'nothing' : `a ${typeof value}`;
}

export function mismatch(value: unknown, place: string, expected: string): never {
  return fail(place, `expected ${expected}, got ${show(value)}`);
}

const withCommas = (count: number): string => count.toLocaleString('en-US');

export function limit(count: number, place: string, most: number, unit: string): void {
  if (count <= most) return;
  const amount = count < 1e15 ? withCommas(count) : String(count);
  fail(place, `${amount} ${unit} is over the limit of ${withCommas(most)}`, 'LIMIT_EXCEEDED');
}

export const number = (value: unknown, place: string): number =>
  Number.isFinite(value)
    ? (value as number)
    : mismatch(value, place, typeof value === 'number' ? 'a finite number' : 'a number');

export const positive = (value: unknown, place: string): number =>
  number(value, place) > 0 ? (value as number) : mismatch(value, place, 'a number above 0');

export const nonNegative = (value: unknown, place: string): number =>
  number(value, place) >= 0 ? (value as number) : mismatch(value, place, '0 or more');

export function integer(value: unknown, place: string, least = -Infinity): number {
  const whole = number(value, place);
  if (Number.isInteger(whole) && whole >= least) return whole;
  return mismatch(value, place, `a whole number${least > -Infinity ? ` from ${least} up` : ''}`);
}

export const string = (value: unknown, place: string): string =>
  typeof value === 'string' ? value : mismatch(value, place, 'a string');

export const boolean = (value: unknown, place: string): boolean =>
  typeof value === 'boolean' ? value : mismatch(value, place, 'true or false');

export const oneOf = <const T>(value: unknown, place: string, choices: readonly T[]): T =>
  choices.includes(value as T)
    ? (value as T)
    : mismatch(value, place, `one of ${choices.map(show).join(', ')}`);

export type Fields = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const object = (value: unknown, place: string): Fields =>
  isObject(value) ? value : mismatch(value, place, 'an object');

export const array = (value: unknown, place: string): readonly unknown[] =>
  Array.isArray(value) ? value : mismatch(value, place, 'an array');

function under(parent: string, error: unknown): unknown {
  if (!(error instanceof Fault)) return error;
  const dot = parent && error.place && !/^[[.]/.test(error.place) ? '.' : '';
  return new Fault(parent + dot + error.place, error.message, error.code);
}

/** Runs `read`, whose places are relative to `place`. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw under(place, error);
  }
}

/** Visits each item of an array. The places that `visit` gives are relative to the item. */
export function each(
  value: unknown,
  place: string,
  visit: (item: unknown, index: number) => void,
): void {
  const items = array(value, place);
  let i = 0;
  try {
    for (; i < items.length; i++) visit(items[i], i);
  } catch (error) {
    throw under(`${place}[${i}]`, error);
  }
}

/** Reads each item of an array. The places that `read` gives are relative to the item. */
export function list<T>(value: unknown, place: string, read: (item: unknown) => T): T[] {
  const result: T[] = [];
  each(value, place, (item) => result.push(read(item)));
  return result;
}

/** Checks that the `required` fields of an object are functions, and the `optional` ones if given. */
export function functions(
  value: unknown,
  place: string,
  required: readonly string[],
  optional: readonly string[] = [],
): void {
  const fields = object(value, place);
  within(place, () => {
    for (const name of [...required, ...optional.filter((it) => fields[it] !== undefined)]) {
      if (typeof fields[name] !== 'function') mismatch(fields[name], name, 'a function');
    }
  });
}

/** The bytes of a typed array or an ArrayBuffer, even one from another realm, as under Jest. */
export function bytesOf(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) {
    return value.byteLength === 0
      ? new Uint8Array()
      : new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (!/ArrayBuffer]$/.test(Object.prototype.toString.call(value))) return undefined;
  // A buffer that was handed to a worker is empty, and can no longer be viewed.
  return (value as ArrayBuffer).byteLength === 0
    ? new Uint8Array()
    : new Uint8Array(value as ArrayBuffer);
}
