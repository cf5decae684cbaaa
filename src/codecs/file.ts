import type { Bytes } from './bytes';

/**
 * The bytes of a file. On Node, Bun and Deno they are a `Buffer`, and elsewhere a `Uint8Array`. The
 * type is `Buffer` in a project that has Node's types.
 */
export type FileBytes = typeof globalThis extends { Buffer: { alloc(size: number): infer B } }
  ? B
  : Bytes;

/** The same memory as the host's own kind of bytes, which Express and discord.js insist on. */
export const asFile = (bytes: Bytes): FileBytes =>
  globalThis.Buffer?.from(bytes.buffer, bytes.byteOffset, bytes.length) ?? bytes;
