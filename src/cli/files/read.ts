import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { MAX_FILE_BYTES } from '../../check/limits';
import { refuse } from '../failure';
import type { Host } from '../host';

/** The path that stands for standard input or output. */
export const STANDARD = '-';

const CHUNK_BYTES = 1 << 16;

const NOT_UTF8 =
  "is not UTF-8 text; save it as UTF-8 (Windows PowerShell's > writes UTF-16, and Python's open needs encoding='utf-8')";

export const inputName = (path: string): string => (path === STANDARD ? 'standard input' : path);

function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuse(`is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
}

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

/** A pipe tells no size, so it is given up as soon as it passes the limit. */
async function drain(stream: Readable): Promise<Uint8Array[]> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    checkSize((size += chunk.length));
    chunks.push(chunk);
  }
  return chunks;
}

function* decoded(chunks: Iterable<Uint8Array>): Generator<string, void> {
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  function decode(chunk?: Uint8Array): string {
    try {
      return utf8.decode(chunk, { stream: chunk !== undefined });
    } catch {
      return refuse(NOT_UTF8);
    }
  }
  for (const chunk of chunks) yield decode(chunk);
  yield decode();
}

/**
 * Gives `use` the text of a file in pieces, which it may go through once. A regular file is read
 * only as far as `use` goes, and is never in memory as a whole.
 */
export async function withText<T>(
  host: Host,
  path: string,
  use: (pieces: Iterable<string>) => T | Promise<T>,
): Promise<T> {
  if (path === STANDARD) return use(decoded(await drain(host.stdin)));
  const stats = statSync(path);
  if (stats.isDirectory()) refuse('is a folder; name the files in it');
  if (!stats.isFile()) return use(decoded(await drain(createReadStream(path))));
  checkSize(stats.size);
  const descriptor = openSync(path, 'r');
  try {
    return await use(decoded(chunksOf(descriptor)));
  } finally {
    closeSync(descriptor);
  }
}

export const readText = (host: Host, path: string): Promise<string> =>
  withText(host, path, (pieces) => [...pieces].join(''));
