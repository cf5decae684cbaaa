// Finds what kind of thing an output path names, and so how to write to it.
import {
  accessSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
  type BigIntStats,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, sep } from 'node:path';
import { refuse } from '../failure';
import { print, type Host, type Output } from '../host';
import { deferringSignals } from '../signals';
import { STANDARD } from './read';
import { partsOf, replaceFile, whenComplete, writeAll, type Contents } from './write';

/** Files by device and inode, so that another path to the same file matches too. */
export type FileSet = ReadonlySet<string>;

const identity = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Those of `paths` that are given and exist. Reading the others will say what is wrong with them. */
export const fileSet = ({ stdin }: Host, paths: readonly (string | undefined)[]): FileSet =>
  new Set(
    paths.flatMap((path = '') => {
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

export type Write = (contents: Contents) => Promise<void>;

export const outputName = (path: string): string => (path === STANDARD ? 'standard output' : path);

export function checkFolder(folder: string): void {
  if (!existsSync(folder)) refuse(`the folder ${folder} does not exist`);
  accessSync(folder, constants.W_OK);
}

/** The number of the open file that a path such as /dev/fd/1 names, if it is such a path. */
function descriptorNamed(path: string): number | undefined {
  if (!/^\d+$/.test(basename(path)) || !existsSync(path)) return undefined;
  const ownFolders = ['/dev/fd', `/proc/${process.pid}/fd`];
  const isOwn = ownFolders.includes(realpathSync.native(dirname(path)));
  return isOwn ? Number(basename(path)) : undefined;
}

/** Follows symbolic links to a path, which need not exist, or to the number of an open file. */
function followLinks(path: string): string | number {
  const descriptor = descriptorNamed(path);
  if (descriptor !== undefined) return descriptor;
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = readlinkSync(path);
  // Joined as text, because `..` after a linked folder is for the system to resolve.
  return followLinks(isAbsolute(target) ? target : dirname(path) + sep + target);
}

/** Writes to a file once all of the contents are made, and lets no signal cut that short. */
function wholeWriter(host: Host, folder: string, write: (all: Contents) => unknown): Write {
  return (contents) =>
    whenComplete(contents, folder, async (all) => {
      await deferringSignals(host, () => write(all));
    });
}

/** The stream gets all of the contents or none. A pipe may keep us waiting, so a signal ends that. */
function streamWriter(host: Host, stream: Output): Write {
  async function send(contents: Contents): Promise<void> {
    for (const part of partsOf(contents)) if (!(await print(stream, part))) return;
  }
  const isFile = stream.fd !== undefined && fstatSync(stream.fd).isFile();
  return isFile ? wholeWriter(host, tmpdir(), send) : (it) => whenComplete(it, tmpdir(), send);
}

/** Checks that `path` can be written and is none of the `inputs`, before any work is spent on it. */
export function destination(host: Host, path: string, inputs: FileSet): Write {
  if (path === STANDARD) return streamWriter(host, host.stdout);
  // This also refuses a loop of links, before `followLinks` meets it.
  const old = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (old?.isDirectory() || path.endsWith(sep)) refuse('is a folder; name a file');
  if (old?.isFile() && inputs.has(identity(old))) refuse('is an input, and would be overwritten');

  // A file that the shell has opened is written where the shell left off, so `>>` appends.
  const target = followLinks(path);
  if (target === 1) return streamWriter(host, host.stdout);
  if (target === 2) return streamWriter(host, host.stderr);
  if (typeof target === 'number' && old?.isFile()) {
    return wholeWriter(host, tmpdir(), (all) => writeAll(target, all));
  }
  if (old) accessSync(path, constants.W_OK);
  if (typeof target === 'number' || (old && !old.isFile())) {
    // A named pipe may keep its writer waiting, and meanwhile a signal must be handled.
    return (contents) => whenComplete(contents, tmpdir(), (all) => writeFile(path, partsOf(all)));
  }
  checkFolder(dirname(target));
  return wholeWriter(host, dirname(target), (all) => replaceFile(target, all, old));
}
