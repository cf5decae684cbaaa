// Writes a file whole or not at all.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
  type BigIntStats,
} from 'node:fs';
import { dirname } from 'node:path';
import { chunksOf, temporaryIn, withScratchFile } from './scratch';

/** What goes into a file: all of it, or chunks that are made one by one, and may fail part way. */
export type Contents = string | Uint8Array | Iterable<Uint8Array>;

export const isWhole = (contents: Contents): contents is string | Uint8Array =>
  typeof contents === 'string' || contents instanceof Uint8Array;

export const partsOf = (contents: Contents): Iterable<string | Uint8Array> =>
  isWhole(contents) ? [contents] : contents;

export function writeAll(descriptor: number, contents: Contents): void {
  for (const part of partsOf(contents)) writeFileSync(descriptor, part);
}

/** Calls `use` once all of the contents have been made. Until then, chunks wait in `folder`. */
export async function whenComplete(
  contents: Contents,
  folder: string,
  use: (complete: Contents) => void | Promise<void>,
): Promise<void> {
  if (isWhole(contents)) return use(contents);
  return withScratchFile(folder, async (descriptor) => {
    writeAll(descriptor, contents);
    await use(chunksOf(descriptor));
  });
}

/** Only root may give a file to another user, and others may give it only to a group of theirs. */
function keepOwner(descriptor: number, { uid, gid }: BigIntStats): void {
  for (const owner of [Number(uid), -1]) {
    try {
      return fchownSync(descriptor, owner, Number(gid));
    } catch {
      // The file is still written, and belongs to whoever wrote it.
    }
  }
}

/**
 * Writes beside `path` and renames, so that the file is never seen, or left, half written. It takes
 * over the owner and the permissions of the `old` file.
 */
export function replaceFile(path: string, contents: Contents, old?: BigIntStats): void {
  const temporary = temporaryIn(dirname(path));
  const mode = old ? Number(old.mode) & 0o777 : 0o666;
  const descriptor = openSync(temporary, 'wx', mode);
  try {
    try {
      writeAll(descriptor, contents);
      if (old) {
        fchmodSync(descriptor, mode);
        keepOwner(descriptor, old);
      }
    } finally {
      closeSync(descriptor);
    }
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
