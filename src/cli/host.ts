import type { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { printable } from '../check/expect';

export interface Input extends Readable {
  readonly fd?: number;
  readonly isTTY?: boolean;
  readonly setRawMode?: (raw: boolean) => unknown;
}

export interface Output extends Writable {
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

export const hasColor = ({ stdout, env }: Host): boolean =>
  stdout.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb';

/** Writes one line to standard error. */
export const tell = ({ stderr }: Host, message: string): void =>
  void stderr.write(`sceneprint: ${printable(message)}\n`);

/** Writes to standard output. A reader that has had enough, as `head` does, is no failure. */
export const print = ({ stdout }: Host, data: string | Uint8Array): Promise<void> =>
  new Promise((resolve, reject) =>
    stdout.write(data, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== 'EPIPE' ? reject(error) : resolve(),
    ),
  );
