// Files that exist only while the command runs.
import { closeSync, openSync, readSync, rmSync } from 'node:fs';
import { sep } from 'node:path';
import { failureAt } from '../failure';

const CHUNK_BYTES = 1 << 16;

/** A new name in `folder`. `path.join` would misread a `..` that follows a symbolic link. */
export const temporaryIn = (folder: string): string =>
  `${folder}${sep}.sceneprint-${Math.random().toString(36).slice(2)}`;

/** The bytes of an open file from its start, each chunk read when it is asked for. */
export function* chunksOf(descriptor: number): Generator<Uint8Array, void> {
  for (let position = 0; ;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = readSync(descriptor, chunk, 0, CHUNK_BYTES, position);
    if (length === 0) return;
    position += length;
    yield chunk.subarray(0, length);
  }
}

/**
 * Gives `use` an open file in `folder`, to keep bytes out of memory. The file has no name, so
 * nothing is left of it even if the command is killed.
 */
export async function withScratchFile<T>(
  folder: string,
  use: (descriptor: number) => Promise<T>,
): Promise<T> {
  const path = temporaryIn(folder);
  let descriptor: number;
  try {
    descriptor = openSync(path, 'wx+', 0o600);
  } catch (error) {
    throw failureAt(`cannot make a temporary file in ${folder}`, error);
  }
  try {
    rmSync(path);
    return await use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
