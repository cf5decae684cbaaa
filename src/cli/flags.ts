import { parseArgs, type ParseArgsConfig } from 'node:util';
import { SceneprintError } from '../check/error';
import { checked } from '../check/expect';
import { misuse } from './failure';

type Options = NonNullable<ParseArgsConfig['options']>;

export type Parsed<T extends Options> = ReturnType<
  typeof parseArgs<{ options: T; allowPositionals: true }>
>;

/** parseArgs takes the `-1` of `--seed -1` for a flag, and wants `--seed=-1`. */
function withNegatives(args: readonly string[]): string[] {
  const joined: string[] = [];
  for (const arg of args) {
    const isValue = /^-[\d.]+$/.test(arg) && /^--[a-z-]+$/.test(joined.at(-1) ?? '');
    if (isValue) joined[joined.length - 1] += `=${arg}`;
    else joined.push(arg);
  }
  return joined;
}

export function parseFlags<T extends Options>(args: readonly string[], options: T): Parsed<T> {
  try {
    const parsed = parseArgs({ args: withNegatives(args), options, allowPositionals: true });
    const empty = Object.entries(parsed.values).find(([, value]) => value === '');
    if (empty) throw new Error(`--${empty[0]} needs a value`);
    return parsed;
  } catch (error) {
    return misuse(`${(error as Error).message.split(/\.\s/)[0]}; see sceneprint --help`);
  }
}

/** Runs the library's own checks on the values of flags, whose names are those of its options. */
export function flagValues<T>(read: () => T): T {
  try {
    return checked('INVALID_OPTION', read);
  } catch (error) {
    if (error instanceof SceneprintError) misuse(`--${error.message}`);
    throw error;
  }
}

/** A flag's text as a number. Text that is not a number stays as it is, so a message can quote it. */
export const numeric = (text: string | undefined): unknown =>
  text?.trim() && !Number.isNaN(Number(text)) ? Number(text) : text;
