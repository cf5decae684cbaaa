import {
  closeSync,
  createReadStream,
  openSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import type { Readable } from 'node:stream';
import { TextDecoder } from 'node:util';
import { MAX_FILE_BYTES } from '../../check/limits';
import { refuse } from '../failure';
import type { Host } from '../host';
import { chunksOf, withScratchFile } from './scratch';

/** The path that means standard input or output. */
export const STANDARD = '-';

const NOT_UTF8 =
  "is not UTF-8 text; save it as UTF-8 (Windows PowerShell's > writes UTF-16, and Python's open needs encoding='utf-8')";

export const inputName = (path: string): string => (path === STANDARD ? 'standard input' : path);

function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuse(`is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
}

/** The stream to read, if `path` is a pipe or a device. A regular file has its size checked. */
function pipeAt(host: Host, path: string): Readable | undefined {
  if (path === STANDARD) return host.stdin;
  const stats = statSync(path);
  if (stats.isDirectory()) refuse('is a folder; name the files in it');
  checkSize(stats.size);
  return stats.isFile() ? undefined : createReadStream(path);
}

/** A pipe has no known size, so it is refused as soon as it passes the limit. */
async function drain(pipe: Readable, keep: (chunk: Uint8Array) => void): Promise<void> {
  let size = 0;
  for await (const chunk of pipe as AsyncIterable<Buffer>) {
    size += chunk.length;
    checkSize(size);
    keep(chunk);
  }
}

const utf8 = (): TextDecoder => new TextDecoder('utf-8', { fatal: true });

function decode(decoder: TextDecoder, bytes?: Uint8Array, more = false): string {
  try {
    return decoder.decode(bytes, { stream: more });
  } catch {
    return refuse(NOT_UTF8);
  }
}

function* decoded(chunks: Iterable<Uint8Array>): Generator<string, void> {
  const decoder = utf8();
  for (const chunk of chunks) yield decode(decoder, chunk, true);
  yield decode(decoder);
}

export async function readText(host: Host, path: string): Promise<string> {
  const pipe = pipeAt(host, path);
  if (!pipe) return decode(utf8(), readFileSync(path));
  const chunks: Uint8Array[] = [];
  await drain(pipe, (chunk) => chunks.push(chunk));
  return decode(utf8(), Buffer.concat(chunks));
}

/**
 * Gives `use` a function that reads a file from its start, in pieces, so that the text is never in
 * memory as a whole. Drawing cannot wait for a pipe, so a pipe is first copied to disk.
 */
export async function withText<T>(
  host: Host,
  path: string,
  use: (read: () => Iterable<string>) => Promise<T>,
): Promise<T> {
  const pipe = pipeAt(host, path);
  if (pipe) {
    return withScratchFile(tmpdir(), async (copy) => {
      await drain(pipe, (chunk) => writeFileSync(copy, chunk));
      return use(() => decoded(chunksOf(copy)));
    });
  }
  const descriptor = openSync(path, 'r');
  try {
    return await use(() => decoded(chunksOf(descriptor)));
  } finally {
    closeSync(descriptor);
  }
}
