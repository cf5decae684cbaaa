// Reads the flags of `render`, and finds all that can be wrong with them before a file is opened.
import { integer, limit, nonNegative, oneOf, positive } from '../../check/expect';
import { checkQuality } from '../../codecs/jpeg/dct';
import { sizeOptions, type SizeOptions } from '../../render/size-options';
import { misuse } from '../failure';
import { STANDARD } from '../files/read';
import { flagValues, numeric, parseFlags } from '../flags';
import type { Host } from '../host';
import { BATTLESNAKE_FLAGS, forbid } from './content';
import {
  ANIMATED,
  CHARACTERS,
  formatOfFile,
  formatOfStream,
  FORMATS,
  RASTER,
  type Format,
} from './formats';

const TEXT = { type: 'string' } as const;
const SWITCH = { type: 'boolean' } as const;

export const FLAGS = {
  module: TEXT,
  as: TEXT,
  out: { type: 'string', short: 'o' },
  'out-dir': TEXT,
  format: TEXT,
  scale: TEXT,
  width: TEXT,
  height: TEXT,
  background: TEXT,
  crisp: SWITCH,
  font: { type: 'string', multiple: true },
  dither: SWITCH,
  quality: TEXT,
  columns: TEXT,
  theme: TEXT,
  scoreboard: SWITCH,
  coordinates: SWITCH,
  'y-axis': TEXT,
  game: TEXT,
  turn: TEXT,
  from: TEXT,
  to: TEXT,
  delay: TEXT,
  hold: TEXT,
  loop: TEXT,
  tween: TEXT,
} as const;

export type Flag = keyof typeof FLAGS;

const allBut = (left: readonly Format[]): Format[] => FORMATS.filter((it) => !left.includes(it));

/** The flags that only some formats take. */
const LIMITED: readonly (readonly [readonly Flag[], readonly Format[]])[] = [
  [['scale', 'width', 'height', 'crisp'], allBut(CHARACTERS)],
  [['background'], allBut(['txt'])],
  [['font'], RASTER],
  [['dither'], ['gif']],
  [['quality'], ['jpeg']],
  [['columns'], CHARACTERS],
  [['turn'], allBut(ANIMATED)],
  [['from', 'to', 'delay', 'hold', 'loop', 'tween'], ANIMATED],
];

export interface Request {
  readonly files: readonly string[];
  /** The path of the user's own game. */
  readonly module: string | undefined;
  /** What a file that is one array holds, if the user said. */
  readonly as: 'log' | 'state' | undefined;
  /** A path, or `STANDARD`. Not used with `outDir`. */
  readonly out: string;
  readonly outDir: string | undefined;
  readonly format: Format;
  /** The flags that the user gave. */
  readonly given: readonly Flag[];
  readonly size: SizeOptions;
  readonly fonts: readonly string[] | undefined;
  readonly dither: boolean | undefined;
  readonly quality: number | undefined;
  readonly columns: number | undefined;
  readonly theme: 'light' | 'dark' | undefined;
  readonly scoreboard: boolean | undefined;
  readonly coordinates: boolean | undefined;
  readonly yAxis: 'up' | 'down' | undefined;
  readonly game: string | undefined;
  readonly turn: number | undefined;
  readonly from: number | undefined;
  readonly to: number | undefined;
  readonly delay: number | undefined;
  readonly hold: number | undefined;
  readonly loop: number | undefined;
  readonly tween: number | undefined;
}

function plays(value: unknown, place: string): number {
  limit(integer(value, place, 0), place, 0xffff, 'plays');
  return value as number;
}

function checkPlaces(files: readonly string[], out?: string, outDir?: string): void {
  if (files.length === 0) misuse('render needs a file, or - for standard input');
  if (files.includes('')) misuse('the name of a file is empty');
  if (out !== undefined && outDir !== undefined) misuse('give -o or --out-dir, not both');
  if (outDir === undefined && files.length > 1) {
    misuse(`${files.length} files need --out-dir; to name the output of one, use -o`);
  }
  if (outDir !== undefined && files.includes(STANDARD)) {
    misuse('standard input has no name for --out-dir to use; give -o');
  }
}

function checkApplies(given: readonly Flag[], format: Format): void {
  for (const [flags, formats] of LIMITED) {
    const flag = flags.find((it) => given.includes(it));
    if (flag && !formats.includes(format)) {
      misuse(`--${flag} does not apply to ${format} output, only to ${formats.join(', ')}`);
    }
  }
}

export function parseRequest(args: readonly string[], host: Host): Request {
  const { values, positionals: files } = parseFlags(args, FLAGS);
  const { out = STANDARD, 'out-dir': outDir, background, crisp } = values;
  checkPlaces(files, values.out, outDir);

  const amount = (flag: Flag, check: (value: unknown, place: string) => number) =>
    flag in values ? check(numeric(values[flag] as string), flag) : undefined;
  const count = (flag: Flag) => amount(flag, (value) => integer(value, flag, 0));
  const choice = <const T>(flag: Flag, choices: readonly T[]) =>
    flag in values ? oneOf((values[flag] as string).toLowerCase(), flag, choices) : undefined;

  return flagValues(() => {
    const chosen = values.format?.toLowerCase() === 'jpg' ? 'jpeg' : choice('format', FORMATS);
    const format = outDir
      ? (chosen ?? 'png')
      : out === STANDARD
        ? formatOfStream(host, chosen)
        : formatOfFile(out, chosen);
    const given = Object.keys(values) as Flag[];
    checkApplies(given, format);
    if (values.module) forbid({ given }, [...BATTLESNAKE_FLAGS, 'theme'], 'a game from --module');
    else if (values.as !== undefined) misuse('--as applies only with --module');
    const [from, to] = [count('from'), count('to')];
    if ((from ?? 0) > (to ?? Infinity)) misuse(`--from ${from} is after --to ${to}`);
    const [scale, width, height] = [values.scale, values.width, values.height].map(numeric);
    return {
      files,
      module: values.module,
      as: choice('as', ['log', 'state']),
      out,
      outDir,
      format,
      given,
      size: sizeOptions({ scale, width, height, background, crisp } as SizeOptions),
      fonts: values.font,
      dither: values.dither,
      quality: amount('quality', checkQuality),
      columns: amount('columns', (value) => integer(value, 'columns', 1)),
      theme: choice('theme', ['light', 'dark']),
      scoreboard: values.scoreboard,
      coordinates: values.coordinates,
      yAxis: choice('y-axis', ['up', 'down']),
      game: values.game,
      turn: count('turn'),
      from,
      to,
      delay: amount('delay', positive),
      hold: amount('hold', nonNegative),
      loop: amount('loop', plays),
      tween: amount('tween', nonNegative),
    };
  });
}
