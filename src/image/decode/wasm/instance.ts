// Running a decoder that is written in C. Each file gets a new instance, so a damaged one cannot
// corrupt or read the next, and the memory that a large one took is given back.
import { fail } from '../../../check/expect';
import type { ClampedBytes } from '../../../codecs/bytes';
import { decoderOf } from '../../../lazy/decoders';
import type { WasmFormat } from './packed';

interface Exports {
  readonly memory: WebAssembly.Memory;
  malloc(length: number): number;
}

/** A decoder's own `Functions`, and its memory. Addresses count bytes from the memory's start. */
export interface Instance<Functions> {
  readonly functions: Functions;
  allocate(length: number): number;
  /** Copies the parts into the memory, one after another. */
  write(parts: readonly Uint8Array[]): { address: number; length: number };
  /** A view of the memory, which lasts until the decoder next allocates. */
  view(address: number, length?: number): ClampedBytes;
}

const stop = (): never => {
  throw new WebAssembly.RuntimeError('the decoder gave up');
};

/** What the C library asks of its host. It has no files and no environment, so it prints nothing. */
const IMPORTS = {
  env: { setjmp: () => 0, longjmp: stop },
  wasi_snapshot_preview1: {
    environ_sizes_get: () => 0,
    environ_get: stop,
    fd_close: stop,
    fd_seek: stop,
    fd_write: stop,
    proc_exit: stop,
  },
};

function start(format: WasmFormat): WebAssembly.Instance {
  try {
    return new WebAssembly.Instance(decoderOf(format), IMPORTS);
  } catch (error) {
    const reason = `a ${format} file needs WebAssembly, which cannot start here (${String(error)})`;
    return fail('image', reason, 'UNSUPPORTED_FORMAT');
  }
}

export function instanceOf<Functions>(format: WasmFormat): Instance<Functions> {
  const functions = start(format).exports as Functions & Exports;
  const view = (address: number, length?: number): ClampedBytes =>
    new Uint8ClampedArray(functions.memory.buffer, address, length);
  const allocate = (length: number): number =>
    functions.malloc(length) ||
    fail('image', `there is not enough memory for this ${format} file`, 'LIMIT_EXCEEDED');
  const write = (parts: readonly Uint8Array[]): { address: number; length: number } => {
    const address = allocate(parts.reduce((sum, part) => sum + part.length, 0));
    const memory = view(address);
    let length = 0;
    for (const part of parts) {
      memory.set(part, length);
      length += part.length;
    }
    return { address, length };
  };
  return { functions, allocate, write, view };
}

/** The result of a call into a decoder, or `undefined` if the decoder gave up or crashed. */
export function attempt(call: () => number): number | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) return undefined;
    throw error;
  }
}
