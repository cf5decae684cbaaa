import type { Game, Replay } from '../../games/game';
import { defaultClock, type Clock } from '../../runtime/clock';
import { run } from '../../runtime/run';
import { ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN } from '../../terminal/escape-codes';
import type { Host } from '../host';
import { onSignal, SIGNAL_STATUSES } from '../signals';
import { display, type DisplayStyle } from './display';
import { listen } from './keys';

/** Takes the whole terminal, until the function that it returns is called or the process exits. */
function takeTerminal(host: Host): () => void {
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

/** Why play ended: with an exit status, or with what the game threw. */
export type Ending = { readonly status: number } | { readonly error: unknown };

/** A clock whose time passes only while `going`. */
const stoppable =
  (going: () => boolean): Clock =>
  (onFrame) => {
    let [time, last] = [0, performance.now()];
    return defaultClock((now) => {
      if (going()) time += now - last;
      last = now;
      onFrame(time);
    });
  };

/**
 * Plays a game on the whole terminal, and gives the terminal back however that ends. `keep` then
 * gets the replay. A second signal cannot stop `keep` from starting, but can end a wait in it.
 */
export async function session<State, Action>(
  host: Host,
  game: Game<State, Action>,
  { seed, ...style }: DisplayStyle & { readonly seed: number | undefined },
  keep: (replay: Replay<Action>) => Promise<void>,
): Promise<Ending> {
  const { stdin, stdout } = host;
  let end: (ending: Ending) => void = () => {};
  const ended = new Promise<Ending>((resolve) => (end = resolve));
  const screen = display(host, style);
  // The game waits while the player cannot see it.
  const clock = stoppable(screen.visible);
  const loop = run(game, { interpreter: screen, seed, clock, onError: (error) => end({ error }) });
  const leave = (status: number): void => {
    loop.stop();
    end({ status });
  };

  const hangUp = (): void => leave(SIGNAL_STATUSES.SIGHUP);
  stdin.on('end', hangUp).on('error', hangUp);
  stdout.on('resize', screen.redraw);
  const releaseSignals = onSignal(host, leave);
  const restore = takeTerminal(host);
  const releaseKeys = listen(stdin, game.keys ?? {}, loop.dispatch, () => leave(0));

  const ending = await ended;
  let kept: Promise<void>;
  try {
    stdout.off('resize', screen.redraw);
    releaseKeys();
    restore();
    kept = keep(loop.replay());
  } finally {
    releaseSignals();
  }
  await kept;
  return ending;
}
