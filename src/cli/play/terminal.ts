import type { Host } from '../host';

/** The alternate screen, no cursor, and no wrapping at the last column; then all of it undone. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';

/** Takes the whole terminal, until the function that it returns is called or the process exits. */
export function takeTerminal(host: Host): () => void {
  const restore = (): void => {
    host.off('exit', restore);
    host.stdout.write(LEAVE);
    host.stdin.setRawMode?.(false);
  };
  host.on('exit', restore);
  host.stdin.setRawMode?.(true);
  host.stdout.write(ENTER);
  return restore;
}
