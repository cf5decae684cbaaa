import { ERASE_LINE } from '../../terminal/escape-codes';
import { tell, type Host } from '../host';

/** Milliseconds between updates. */
const INTERVAL = 100;

export interface Progress {
  readonly show: (done: number) => void;
  readonly clear: () => void;
  /** Writes a line that stays, in place of the count. */
  readonly tell: (message: string, detail?: string) => void;
}

/** Shows a count of files on the last line of a terminal. A file or a pipe gets only the messages. */
export function progress(host: Host, total: number): Progress {
  const live = host.stderr.isTTY === true && host.env.TERM !== 'dumb';
  let shownAt: number | undefined;
  const clear = (): void => {
    if (shownAt !== undefined) host.stderr.write(ERASE_LINE);
    shownAt = undefined;
  };
  return {
    show: (done) => {
      if (!live || performance.now() - (shownAt ?? -Infinity) < INTERVAL) return;
      host.stderr.write(`${ERASE_LINE}Rendering ${done + 1} of ${total}`);
      shownAt = performance.now();
    },
    clear,
    tell: (message, detail) => {
      clear();
      tell(host, message, detail);
    },
  };
}
