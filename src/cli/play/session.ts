import type { Game, Replay } from '../../games/game';
import { loop } from '../../runtime/loop';
import { drawChanges } from '../../runtime/run';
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

/**
 * Plays a game on the whole terminal, and restores the terminal however play ends. `keep` then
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
  // The game waits while the window is too small to show it.
  const screen = display(host, style, (fits) => (fits ? resume() : pause()));
  const onError = (error: unknown): void => end({ error });
  const { run, pause, resume } = loop(
    game,
    { seed, onError },
    { draw: drawChanges(game, screen.render) },
  );
  const leave = (status: number): void => {
    run.stop();
    end({ status });
  };

  const hangUp = (): void => leave(SIGNAL_STATUSES.SIGHUP);
  stdin.on('end', hangUp).on('error', hangUp);
  stdout.on('resize', screen.redraw);
  const releaseSignals = onSignal(host, leave);
  const restore = takeTerminal(host);
  const releaseKeys = listen(stdin, game.keys ?? {}, run.dispatch, () => leave(0));

  const ending = await ended;
  let kept: Promise<void>;
  try {
    stdout.off('resize', screen.redraw);
    releaseKeys();
    restore();
    kept = keep(run.replay());
  } finally {
    releaseSignals();
  }
  await kept;
  return ending;
}
