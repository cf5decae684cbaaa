import { createReadStream, readFileSync, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { MAX_FILE_BYTES } from '../check/limits';
import { refuse } from './failure';
import type { Host } from './host';

/** The path that stands for standard input or output. */
export const STANDARD = '-';

export const inputName = (path: string): string => (path === STANDARD ? 'standard input' : path);

function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuse(`is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`);
}

/** A pipe tells no size, so it is given up as soon as it passes the limit. */
async function drain(stream: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    checkSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function bytesOf(host: Host, path: string): Buffer | Promise<Buffer> {
  if (path === STANDARD) return drain(host.stdin);
  const stats = statSync(path);
  if (stats.isDirectory()) refuse('is a folder; name the files in it');
  checkSize(stats.size);
  return stats.isFile() ? readFileSync(path) : drain(createReadStream(path));
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

export async function readText(host: Host, path: string): Promise<string> {
  const bytes = await bytesOf(host, path);
  try {
    return utf8.decode(bytes);
  } catch {
    return refuse('is not UTF-8 text; if it is text in another encoding, save it as UTF-8');
  }
}
