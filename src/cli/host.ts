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

/** The colour depth of output that has no colour. */
export const NO_COLOR = 1;

/** The bits of colour that standard output can show: 1, 4, 8 or 24. */
export function colorDepth({ stdout, env }: Host): number {
  const depthIn = (variables: object): number =>
    process.getBuiltinModule('node:tty').WriteStream.prototype.getColorDepth(variables);
  const { FORCE_COLOR } = env;
  if (FORCE_COLOR !== undefined) return depthIn({ FORCE_COLOR });
  if (!stdout.isTTY) return NO_COLOR;
  // GNU screen, which sets STY, passes on the variables of the terminal around it, but not that
  // terminal's 24-bit colour.
  const outerTerminal = env.STY ? { COLORTERM: undefined, TERM_PROGRAM: undefined } : {};
  // An empty NO_COLOR counts as unset, as its convention says.
  return depthIn({ ...env, ...outerTerminal, NO_COLOR: env.NO_COLOR || undefined });
}
