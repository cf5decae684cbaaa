// Drawing is synchronous, so it happens in a pool of threads while the main one goes on answering.
import { Piscina } from 'piscina';
import { SceneprintError } from 'sceneprint';
import type { Job, Outcome } from './pictures';

export interface PoolOptions {
  readonly threads: number;
  /** Jobs that may wait for a thread. */
  readonly maxQueue?: number;
  /** Milliseconds for a job, with its wait. A thread that takes longer is replaced. */
  readonly timeLimit?: number;
}

export interface Pool {
  readonly draw: (job: Job) => Promise<Buffer>;
  readonly close: () => Promise<void>;
}

/** The pool cannot serve a job now, though it might later. */
export class Unavailable extends Error {}

export function createPool({ threads, maxQueue = 32, timeLimit = 10_000 }: PoolOptions): Pool {
  const piscina = new Piscina<Job, Outcome>({
    filename: new URL('thread.mjs', import.meta.url).href,
    // The threads stay, and so do their fonts and caches.
    minThreads: threads,
    maxThreads: threads,
    maxQueue,
  });

  async function draw(job: Job): Promise<Buffer> {
    if (piscina.queueSize >= maxQueue) throw new Unavailable('too many pictures are waiting');
    const signal = AbortSignal.timeout(timeLimit);
    const outcome = await piscina.run(job, { signal }).catch((error: unknown) => {
      throw signal.aborted ? new Unavailable(`the picture took over ${timeLimit} ms`) : error;
    });
    if ('code' in outcome) throw new SceneprintError(outcome.code, outcome.message);
    // A Buffer arrives from another thread as a plain Uint8Array.
    const { buffer, byteOffset, length } = outcome.bytes;
    return Buffer.from(buffer, byteOffset, length);
  }

  return { draw, close: () => piscina.destroy() };
}
