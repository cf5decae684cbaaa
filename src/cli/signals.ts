import { setImmediate as nextIteration } from 'node:timers/promises';
import type { Host } from './host';

/** The signals that end the command, with the exit status that a shell reports for each. */
export const SIGNAL_STATUSES = { SIGHUP: 129, SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 } as const;

/** Thrown to end the command, with no message, after a signal. */
export class Interrupted extends Error {
  constructor(readonly status: number) {
    super('interrupted');
  }
}

/** Calls `end` instead of exiting on a signal, until the function that it returns is called. */
export function onSignal(host: Host, end: (status: number) => void): () => void {
  const removers = Object.entries(SIGNAL_STATUSES).map(([name, status]) => {
    const listener = (): void => end(status);
    host.on(name, listener);
    return () => host.off(name, listener);
  });
  return () => removers.forEach((remove) => remove());
}

/**
 * Runs `work` so that a signal cannot stop it in the middle of synchronous code. As soon as `work`
 * waits or ends, the signal is thrown as Interrupted, and `stopped` tells `work` to do no more.
 */
export async function deferringSignals<T>(
  host: Host,
  work: (stopped: () => boolean) => T | Promise<T>,
): Promise<T> {
  let stopped = false;
  let release = (): void => {};
  const signalled = new Promise<never>((_, reject) => {
    release = onSignal(host, (status) => {
      stopped = true;
      reject(new Interrupted(status));
    });
  });
  async function finished(): Promise<T> {
    const result = await work(() => stopped);
    // Node handles a signal when its event loop polls, which it does between any two iterations.
    await nextIteration();
    await nextIteration();
    return result;
  }
  try {
    return await Promise.race([finished(), signalled]);
  } finally {
    release();
  }
}
