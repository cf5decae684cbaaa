import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Host } from './host';

/** The signals that end the command, with the status that a shell reports for each. */
export const ENDINGS = { SIGHUP: 129, SIGINT: 130, SIGQUIT: 131, SIGTERM: 143 } as const;

/** Thrown to end the command, in silence, after a signal. */
export class Interrupted extends Error {
  constructor(readonly status: number) {
    super('interrupted');
  }
}

/** Calls `end` in place of dying of a signal, until the function that it returns is called. */
export function onEnding(host: Host, end: (status: number) => void): () => void {
  const listeners = Object.entries(ENDINGS).map(([name, status]) => {
    const listener = (): void => end(status);
    host.on(name, listener);
    return () => host.off(name, listener);
  });
  return () => listeners.forEach((remove) => remove());
}

/** Runs `work`, which a signal can end only where it calls `check`, or after it. */
export async function undisturbed<T>(
  host: Host,
  work: (check: () => void) => T | Promise<T>,
): Promise<T> {
  let ending: number | undefined;
  const check = (): void => {
    if (ending !== undefined) throw new Interrupted(ending);
  };
  const release = onEnding(host, (status) => (ending = status));
  try {
    const result = await work(check);
    // A signal is heard when the event loop polls, which it does between any two turns.
    await nextTurn();
    await nextTurn();
    check();
    return result;
  } finally {
    release();
  }
}
