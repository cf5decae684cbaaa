import type { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { printable } from '../check/expect';

export interface Input extends Readable {
  readonly fd?: number;
  readonly isTTY?: boolean;
  readonly setRawMode?: (raw: boolean) => unknown;
}

export interface Output extends Writable {
  readonly fd?: number;
  readonly isTTY?: boolean;
  readonly columns?: number;
  readonly rows?: number;
}

/** What the command uses of `process`. Its events are the signals, and `exit`. */
export interface Host extends Pick<EventEmitter, 'on' | 'off'> {
  readonly stdin: Input;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: Readonly<Record<string, string | undefined>>;
}

/** Writes a message as one line of standard error, and under it the lines of any `detail`. */
export function tell({ stderr }: Host, message: string, detail?: string): void {
  const lines = [`sceneprint: ${message}`, ...(detail?.split(/\r?\n/) ?? [])];
  stderr.write(`${lines.map(printable).join('\n')}\n`);
}

/**
 * Writes to a stream, and returns whether anyone still reads it. A reader that has had enough, as
 * `head` does, is no failure.
 */
export const print = (stream: Output, data: string | Uint8Array): Promise<boolean> =>
  new Promise((resolve, reject) =>
    stream.write(data, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve(!error),
    ),
  );
