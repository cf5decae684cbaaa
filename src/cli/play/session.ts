import type { Game, Replay } from '../../games/game';
import { defaultClock, type Clock } from '../../runtime/clock';
import { run } from '../../runtime/run';
import type { Scene } from '../../scene/shapes';
import { changedCells } from '../../terminal/redraw';
import type { Screen } from '../../terminal/screen';
import type { Host } from '../host';
import { ENDINGS, onEnding } from '../signals';
import { listen } from './keys';
import { takeTerminal } from './terminal';
import { windowOf, type Look } from './window';

/** Why play ended: with an exit status, or with what the game threw. */
export type Ending = { readonly status: number } | { readonly error: unknown };

/** Shows scenes, sending only the cells that changed. */
function display({ stdout }: Host, look: Look) {
  let scene: Scene | undefined;
  let shown: Screen | undefined;
  let visible = true;
  function render(next: Scene): void {
    // A terminal that does not know its size says 0.
    const size = { columns: stdout.columns || 80, rows: stdout.rows || 24 };
    const { screen, fits } = windowOf(next, size, look);
    const text = changedCells(shown, screen);
    if (text) stdout.write(text);
    [scene, shown, visible] = [next, screen, fits];
  }
  function redraw(): void {
    shown = undefined;
    if (scene) render(scene);
  }
  return { render, redraw, visible: () => visible };
}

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
 * Plays a game on the whole terminal, and gives the terminal back however that ends. `keep` gets
 * the replay then, while a second signal still cannot cut it short.
 */
export async function session<State, Action>(
  host: Host,
  game: Game<State, Action>,
  { seed, ...look }: Look & { readonly seed: number | undefined },
  keep: (replay: Replay<Action>) => void,
): Promise<Ending> {
  const { stdin, stdout } = host;
  let end: (ending: Ending) => void = () => {};
  const ended = new Promise<Ending>((resolve) => (end = resolve));
  const screen = display(host, look);
  // The game waits while the player cannot see it.
  const clock = stoppable(screen.visible);
  const loop = run(game, { interpreter: screen, seed, clock, onError: (error) => end({ error }) });
  const leave = (status: number): void => {
    loop.stop();
    end({ status });
  };

  const hangUp = (): void => leave(ENDINGS.SIGHUP);
  stdin.on('end', hangUp).on('error', hangUp);
  stdout.on('resize', screen.redraw);
  const releaseSignals = onEnding(host, leave);
  const restore = takeTerminal(host);
  const releaseKeys = listen(stdin, game.keys ?? {}, loop.dispatch, () => leave(0));

  const ending = await ended;
  try {
    stdout.off('resize', screen.redraw);
    releaseKeys();
    restore();
    keep(loop.replay());
  } finally {
    releaseSignals();
  }
  return ending;
}
