// Reads the flags of `render`, and finds all that can be wrong with them before a file is opened.
import { integer, limit, nonNegative, oneOf, positive } from '../../check/expect';
import { checkQuality } from '../../codecs/jpeg/dct';
import { sizeOptions, type SizeOptions } from '../../render/size-options';
import { misuse } from '../failure';
import { STANDARD } from '../files/read';
import { flagValues, numeric, parseFlags, type Parsed } from '../flags';
import type { Host } from '../host';
import {
  ANIMATED,
  CHARACTERS,
  formatOfFile,
  formatOfStream,
  FORMATS,
  RASTER,
  type Format,
} from './formats';

type Check<T> = (value: unknown, flag: string) => T;

const count: Check<number> = (value, flag) => integer(value, flag, 0);

function plays(value: unknown, flag: string): number {
  limit(count(value, flag), flag, 0xffff, 'plays');
  return value as number;
}

/** A flag that takes a number, for some output formats only. */
const amount = <T>(check: Check<T>, formats: readonly Format[]) => ({
  type: 'string' as const,
  formats,
  read: (text: string, flag: string): T => check(numeric(text), flag),
});

/** A flag that takes one of some words, in any letter case. */
const choice = <const T>(choices: readonly T[]) => ({
  type: 'string' as const,
  read: (text: string, flag: string): T => oneOf(text.toLowerCase(), flag, choices),
});

const allBut = (left: readonly Format[]): Format[] => FORMATS.filter((it) => !left.includes(it));
const SIZED = allBut(CHARACTERS);

/** For `parseArgs`. A flag may also have the `formats` that take it, and a `read` for its text. */
export const FLAGS = {
  module: { type: 'string' },
  as: choice(['log', 'state']),
  out: { type: 'string', short: 'o' },
  'out-dir': { type: 'string' },
  format: { type: 'string' },
  // `sizeOptions` checks these five together.
  scale: { type: 'string', formats: SIZED },
  width: { type: 'string', formats: SIZED },
  height: { type: 'string', formats: SIZED },
  crisp: { type: 'boolean', formats: SIZED },
  background: { type: 'string', formats: allBut(['txt']) },
  font: { type: 'string', multiple: true, formats: RASTER },
  dither: { type: 'boolean', formats: ['gif'] },
  quality: amount(checkQuality, ['jpeg']),
  columns: amount((value, flag) => integer(value, flag, 1), CHARACTERS),
  theme: choice(['light', 'dark']),
  scoreboard: { type: 'boolean' },
  coordinates: { type: 'boolean' },
  'y-axis': choice(['up', 'down']),
  game: { type: 'string' },
  turn: amount(count, allBut(ANIMATED)),
  from: amount(count, ANIMATED),
  to: amount(count, ANIMATED),
  delay: amount(positive, ANIMATED),
  hold: amount(nonNegative, ANIMATED),
  loop: amount(plays, ANIMATED),
  tween: amount(nonNegative, ANIMATED),
} as const;

type Flag = keyof typeof FLAGS;
type Given = Parsed<typeof FLAGS>['values'];

/** The flags that the user gave, each as its `read` returned it. */
type Flags = {
  readonly [F in Flag]?: (typeof FLAGS)[F] extends { read: (...args: never) => infer Value }
    ? Value
    : Given[F];
};

export interface Request extends Flags {
  readonly files: readonly string[];
  /** A path, or `STANDARD`. Not used with `--out-dir`. */
  readonly out: string;
  readonly format: Format;
  readonly size: SizeOptions;
}

export const TURN_FLAGS: readonly Flag[] = ['turn', 'from', 'to'];
export const BATTLESNAKE_FLAGS: readonly Flag[] = ['game', 'y-axis', 'scoreboard', 'coordinates'];

/** Refuses any of `flags` that the user gave, since they mean nothing for this `kind` of file. */
export function forbid(given: Flags, flags: readonly Flag[], kind: string): void {
  const flag = flags.find((it) => given[it] !== undefined);
  if (flag) misuse(`--${flag} does not apply to ${kind}`);
}

function checkPaths(files: readonly string[], { out, 'out-dir': outDir }: Given): void {
  if (files.length === 0) misuse('render needs a file, or - for standard input');
  if (files.includes('')) misuse('the name of a file is empty');
  if (out && outDir) misuse('give -o or --out-dir, not both');
  if (!outDir && files.length > 1) {
    misuse(`${files.length} files need --out-dir; to name the output of one, use -o`);
  }
  if (outDir && files.includes(STANDARD)) {
    misuse('standard input has no name for --out-dir to use; give -o');
  }
}

function outputFormat({ format, out = STANDARD, 'out-dir': outDir }: Given, host: Host): Format {
  const name = format?.toLowerCase().replace(/^jpg$/, 'jpeg');
  const chosen = name === undefined ? undefined : oneOf(name, 'format', FORMATS);
  if (outDir) return chosen ?? 'png';
  return out === STANDARD ? formatOfStream(host, chosen) : formatOfFile(out, chosen);
}

function readFlag(flag: Flag, value: unknown, format: Format): unknown {
  const rules = FLAGS[flag];
  const formats: readonly Format[] = 'formats' in rules ? rules.formats : FORMATS;
  if (!formats.includes(format)) {
    misuse(`--${flag} does not apply to ${format} output, only to ${formats.join(', ')}`);
  }
  return 'read' in rules ? rules.read(value as string, flag) : value;
}

export function parseRequest(args: readonly string[], host: Host): Request {
  const { values, positionals: files } = parseFlags(args, FLAGS);
  checkPaths(files, values);
  return flagValues(() => {
    const format = outputFormat(values, host);
    const flags: Flags = Object.fromEntries(
      Object.entries(values).map(([flag, value]) => [flag, readFlag(flag as Flag, value, format)]),
    );
    const { module, out = STANDARD, from = 0, to = Infinity, background, crisp } = flags;
    if (module) forbid(flags, [...BATTLESNAKE_FLAGS, 'theme'], 'a game from --module');
    else if (flags.as) misuse('--as applies only with --module');
    if (from > to) misuse(`--from ${from} is after --to ${to}`);
    const [scale, width, height] = [flags.scale, flags.width, flags.height].map(numeric);
    const size = sizeOptions({ scale, width, height, background, crisp } as SizeOptions);
    return { ...flags, files, out, format, size };
  });
}
