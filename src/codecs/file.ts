// Files in the forms that a host takes. The types name no global, because a project may have the
// types of Node, of the DOM, of Cloudflare Workers or of none.
import type { Bytes } from './bytes';

/**
 * The bytes of a file. On Node, Bun and Deno they are a `Buffer`, and elsewhere a `Uint8Array`. The
 * type is `Buffer` in a project that has Node's types.
 */
export type FileBytes = typeof globalThis extends { Buffer: { alloc(size: number): infer B } }
  ? B extends Uint8Array // Cloudflare's types declare `Buffer` as `any`.
    ? B
    : Bytes
  : Bytes;

/** A file in chunks. It is both an iterator and a `ReadableStream`, and can be read once. */
export type FileStream = IterableIterator<FileBytes> &
  (typeof globalThis extends { Response: { prototype: { body: infer Body } } }
    ? NonNullable<Body>
    : unknown);

/** The same memory as the host's own kind of bytes, which Express and discord.js insist on. */
export const asFile = (bytes: Bytes): FileBytes =>
  globalThis.Buffer?.from(bytes.buffer, bytes.byteOffset, bytes.length) ?? bytes;

function* asFiles(chunks: Iterable<Bytes>): Generator<FileBytes, void> {
  for (const chunk of chunks) yield asFile(chunk);
}

/** Reads a chunk only when one is asked for, and closes `chunks` when the reader stops. */
export function asFileStream(chunks: Iterable<Bytes>): FileStream {
  const files = asFiles(chunks);
  // Jest's jsdom environment has no streams.
  if (typeof ReadableStream === 'undefined') return files as unknown as FileStream;
  const stream = new ReadableStream<FileBytes>(
    {
      pull(controller) {
        const { done, value } = files.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: () => void files.return(),
    },
    { highWaterMark: 0 },
  );
  return Object.assign(stream, {
    next: () => files.next(),
    return: () => files.return(),
    [Symbol.iterator]: () => files,
  });
}
