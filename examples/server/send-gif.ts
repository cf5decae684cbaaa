// Sends a GIF while it is being made.
import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';

/**
 * Makes chunks only as fast as the client reads them, and stops when it leaves. The headers go out
 * with the first chunk, so an error before that can still be answered with a status.
 */
export async function sendGif(response: ServerResponse, chunks: IterableIterator<Uint8Array>) {
  const first = chunks.next().value as Uint8Array;
  response.writeHead(200, { 'Content-Type': 'image/gif' }).write(first);

  /** Drawing is synchronous, so other requests get their turn between chunks. */
  async function* paced() {
    for (const chunk of chunks) yield await setImmediate(chunk);
  }
  try {
    await pipeline(paced, response);
  } catch (error) {
    const hasLeft = (error as NodeJS.ErrnoException).code === 'ERR_STREAM_PREMATURE_CLOSE';
    if (!hasLeft) throw error;
  }
}
