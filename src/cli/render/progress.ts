import { tell, type Host } from '../host';

const ERASE_LINE = '\r\x1b[K';
/** Milliseconds between updates. */
const INTERVAL = 100;

export interface Progress {
  readonly show: (done: number) => void;
  readonly clear: () => void;
  /** Writes a line that stays, in place of the count. */
  readonly tell: (message: string) => void;
}

/** A count of files on the last line of a terminal. A log gets only the messages. */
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
    tell: (message) => {
      clear();
      tell(host, message);
    },
  };
}
