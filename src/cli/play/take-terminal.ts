import { ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN } from '../../terminal/escape-codes';
import type { Host } from '../host';

/** Takes the whole terminal, until the function that it returns is called or the process exits. */
export function takeTerminal(host: Host): () => void {
  const restore = (): void => {
    host.off('exit', restore);
    host.stdout.write(LEAVE_FULL_SCREEN);
    host.stdin.setRawMode?.(false);
  };
  host.on('exit', restore);
  host.stdin.setRawMode?.(true);
  host.stdout.write(ENTER_FULL_SCREEN);
  return restore;
}
