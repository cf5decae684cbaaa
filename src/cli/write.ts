import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  fstatSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type BigIntStats,
} from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { refuse } from './failure';
import type { Host } from './host';
import { STANDARD } from './read';

/** Files by device and inode, which stay the same through links and other spellings of a path. */
export type FileSet = ReadonlySet<string>;

const identity = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Those of `paths` that exist. Reading the others will say what is wrong with them. */
export const fileSet = ({ stdin }: Host, paths: readonly string[]): FileSet =>
  new Set(
    paths.flatMap((path) => {
      try {
        const options = { bigint: true } as const;
        return identity(
          path === STANDARD ? fstatSync(stdin.fd ?? -1, options) : statSync(path, options),
        );
      } catch {
        return [];
      }
    }),
  );

/** Writes beside `path` and renames, so that the file is never seen, or left, half written. */
function replace(path: string, data: string | Uint8Array, mode?: number): void {
  const temporary = join(dirname(path), `.sceneprint-${Math.random().toString(36).slice(2)}`);
  try {
    writeFileSync(temporary, data, { flag: 'wx', mode });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

export function checkFolder(folder: string): void {
  if (!existsSync(folder)) refuse(`the folder ${folder} does not exist`);
  accessSync(folder, constants.W_OK);
}

/** A way to write one file. */
export interface Destination {
  /** Whether it is a device or a pipe, which may keep a writer waiting. */
  readonly streams: boolean;
  readonly write: (data: string | Uint8Array) => void;
}

/** Checks that `path` can be written and is none of the `inputs`, before any work is spent on it. */
export function destination(path: string, inputs: FileSet): Destination {
  const old = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (old?.isDirectory() || path.endsWith(sep)) refuse('is a folder; name a file');
  if (!old) {
    checkFolder(dirname(path));
    return { streams: false, write: (data) => replace(path, data) };
  }
  accessSync(path, constants.W_OK);
  if (!old.isFile()) return { streams: true, write: (data) => writeFileSync(path, data) };
  if (inputs.has(identity(old))) refuse('is an input, and would be overwritten');
  const real = realpathSync.native(path);
  checkFolder(dirname(real));
  return { streams: false, write: (data) => replace(real, data, Number(old.mode) & 0o777) };
}
