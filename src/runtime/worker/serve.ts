import { SceneprintError } from '../../check/error';
import { checked, isObject } from '../../check/expect';
import type { Beep, Game } from '../../games/game';
import { FRAME, type Clock } from '../clock';
import { causedBy } from '../held-keys';
import { checkGame, loop, type Run } from '../loop';
import { drawChanges } from '../run';
import { toFailure, type Question, type Start, type ToPage, type ToWorker } from './messages';

function attempt(step: () => void, otherwise: (error: unknown) => void): void {
  try {
    step();
  } catch (error) {
    otherwise(error);
  }
}

/** Runs one game for the page at the other end of `port`. Time passes only when that page sends a Frame. */
function serve<State, Action>(game: Game<State, Action>, { seed }: Start, port: MessagePort): void {
  const post = (message: ToPage<Action>): void => port.postMessage(message);
  const draw = drawChanges(game, (_, scene) => post({ tag: 'Scene', scene }));
  let running: Run<State, Action> | undefined;
  let sendFrame: ((now: number) => void) | undefined;
  /** When the current work began, or last sent a scene. It is Infinity while there is no work. */
  let busySince = Infinity;

  const clock: Clock = (onFrame) => {
    sendFrame = onFrame;
    return () => (sendFrame = undefined);
  };

  /** One frame may hold several slow ticks. The page gets the scenes between them too, so that it keeps moving. */
  function onState(state: State): void {
    if (performance.now() - busySince < FRAME) return;
    draw(state);
    busySince = performance.now();
  }

  /** Does some work, then sends the resulting scene. */
  const work = (step: () => void): void =>
    attempt(() => {
      busySince = performance.now();
      step();
      busySince = Infinity;
      if (running && sendFrame) draw(running.state());
      post({ tag: 'Ready' });
    }, fail);

  function fail(error: unknown): void {
    running?.stop();
    post({ tag: 'Failed', failure: toFailure(error) });
  }

  const answer = (question: Question): void =>
    attempt(
      () => {
        if (!running) throw new SceneprintError('WORKER_FAILED', 'worker: the game did not start');
        post({ tag: 'Answer', value: running[question]() });
      },
      (error) => post({ tag: 'NoAnswer', failure: toFailure(error) }),
    );

  port.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
    switch (data.tag) {
      case 'Frame':
        return work(() => sendFrame?.(data.now));
      case 'Dispatch':
        return causedBy(data.cause, () =>
          attempt(() => running?.dispatch(data.action as Action), fail),
        );
      case 'Ask':
        return answer(data.question);
      case 'Stop':
        return port.close();
    }
  };

  work(() => {
    post({ tag: 'Keys', keys: game.keys });
    const onBeep = (beep: Beep): void => post({ tag: 'Beep', beep });
    running = loop(game, { seed, clock, onState }, { onBeep }).run;
  });
}

/**
 * The worker's side of `mountWorker`: runs the game's `update` and `view` for each page that
 * asks.
 *
 * @example
 * ```ts
 * // worker.ts
 * serveGame(snake);
 * ```
 */
export function serveGame<State, Action>(game: Game<State, Action>): void {
  checked('INVALID_OPTION', () => checkGame(game));
  if (!('WorkerGlobalScope' in globalThis)) {
    throw new SceneprintError('WORKER_FAILED', 'serveGame: must be called in a Web Worker');
  }
  addEventListener('message', ({ data, ports }: MessageEvent<unknown>) => {
    if (!isObject(data)) return;
    if (data.sceneprint === 'Hello') ports[0].postMessage(null);
    if (data.sceneprint === 'Start') serve(game, data as unknown as Start, ports[0]);
  });
}
