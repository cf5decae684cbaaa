import { SceneprintError } from '../../check/error';
import { checked, functions, number } from '../../check/expect';
import { optionsOf } from '../../check/options';
import type { Replay, Tick } from '../../games/game';
import type { Scene } from '../../scene/nodes';
import { listen, undoAll, type Dom, type Undo } from '../browser/dom';
import type { MountOptions } from '../browser/mount';
import { HOST_OPTIONS, stage } from '../browser/stage';
import { driver } from '../clock';
import { currentCause } from '../held-keys';
import { LOOP_OPTIONS } from '../loop';
import {
  fromFailure,
  type Hello,
  type Question,
  type Start,
  type ToPage,
  type ToWorker,
} from './messages';

/** The options of {@link mountWorker}. States stay in the worker, so there is no `onState`. */
export type MountWorkerOptions<Action> = Omit<MountOptions<unknown, Action>, 'onState'>;

/** A game that is being played in a worker. */
export interface MountedWorker<State, Action> {
  /** Sends an action to the worker. Does nothing once the loop has stopped. */
  readonly dispatch: (action: Action | Tick) => void;
  /** A copy of the state after every action sent so far. Ask before `stop`. */
  readonly state: () => Promise<State>;
  /** The seed and the actions so far, also after an error. Ask before `stop`. */
  readonly replay: () => Promise<Replay<Action>>;
  /** Turns the beeps off, or with `false` on again. */
  readonly mute: (muted?: boolean) => void;
  /** Ends the game and removes every listener. The worker is yours to reuse or terminate. */
  readonly stop: () => void;
}

const HELLO_INTERVAL = 50;

/**
 * Calls `start` once, when the worker listens or when the returned function is called. A worker
 * loses what is posted during a top-level `await`, so it is asked again until it answers.
 */
function whenListening(worker: Worker, start: () => void): Undo {
  let waiting = true;
  function finish(): void {
    clearInterval(timer);
    if (waiting) start();
    waiting = false;
  }
  function hello(): void {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      finish();
    };
    worker.postMessage({ sceneprint: 'Hello' } satisfies Hello, [port2]);
  }
  const timer = setInterval(hello, HELLO_INTERVAL);
  hello();
  return finish;
}

/**
 * Plays the game of a worker that has called `serveGame`. The page only takes input and draws the
 * newest finished scene, so a slow `update` or `view` cannot block it.
 *
 * @example
 * ```ts
 * const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
 * const { stop } = mountWorker(document.querySelector('canvas')!, worker);
 * ```
 */
export function mountWorker<State = unknown, Action = unknown>(
  canvas: Dom<'HTMLCanvasElement'>,
  worker: Dom<'Worker'>,
  options: MountWorkerOptions<Action> = {},
): MountedWorker<State, Action> {
  checked('INVALID_OPTION', () => {
    functions(worker, 'worker', ['postMessage', 'addEventListener']);
    optionsOf(options, [...HOST_OPTIONS, ...LOOP_OPTIONS]);
    functions(options, 'options', [], ['clock', 'onError']);
    if (options.seed !== undefined) number(options.seed, 'seed');
  });
  const { seed, keys, clock, onError } = options;
  const page = stage(canvas, options, dispatch);
  const { port1: port, port2 } = new MessageChannel();
  const post = (message: ToWorker): void => port.postMessage(message);
  /** The open questions in the order asked, which is the order of the answers. */
  const questions: { resolve: (value: never) => void; reject: (error: unknown) => void }[] = [];
  /** Why no more questions can be answered. */
  let closedBy: SceneprintError | undefined;
  /** The last scene from the worker, until it is drawn. */
  let newest: Scene | undefined;
  /** Whether the worker has finished its last frame. */
  let ready = false;
  let time = 0;

  function dispatch(action: Action | Tick): void {
    if (!frames.stopped()) post({ tag: 'Dispatch', action, cause: currentCause() });
  }

  const ask = <T>(question: Question): Promise<T> =>
    new Promise((resolve, reject) => {
      if (closedBy) throw closedBy;
      questions.push({ resolve, reject });
      post({ tag: 'Ask', question });
    });

  /** The worker gets a frame only once it has finished the last, so no queue can build up. */
  function frame(elapsed: number): void {
    time += elapsed;
    if (newest) page.show(newest);
    if (ready) post({ tag: 'Frame', now: time });
    newest = undefined;
    ready = false;
  }

  const fail = (error: Error): void =>
    frames.attempt(() => {
      throw error;
    });

  port.onmessage = ({ data }: MessageEvent<ToPage<Action>>): void => {
    switch (data.tag) {
      case 'Keys':
        return frames.attempt(() => page.set({ keys: keys ?? data.keys }));
      case 'Scene':
        newest = data.scene;
        return;
      case 'Beep':
        return frames.attempt(() => page.beep(data.beep));
      case 'Ready':
        ready = true;
        return;
      case 'Answer':
        return questions.shift()?.resolve(data.value as never);
      case 'NoAnswer':
        return questions.shift()?.reject(fromFailure(data.failure));
      case 'Failed':
        return fail(fromFailure(data.failure));
    }
  };

  const stopListening = listen(worker, 'error', (event: ErrorEvent) => {
    event.preventDefault();
    // A script that cannot be fetched gives a bare Event, with no message.
    const reason = event.message || 'its script could not be loaded';
    closedBy = new SceneprintError('WORKER_FAILED', `worker: ${reason}`);
    for (const { reject } of questions.splice(0)) reject(closedBy);
    fail(closedBy);
  });
  const stopWaiting = whenListening(worker, () =>
    worker.postMessage({ sceneprint: 'Start', seed } satisfies Start, [port2]),
  );
  const onStop = undoAll(stopWaiting, stopListening, page.close);
  const frames = driver(frame, { clock, onError, onStop });
  frames.resume();

  return {
    dispatch,
    state: () => ask('state'),
    replay: () => ask('replay'),
    mute: (muted = true) => page.set({ muted }),
    stop: () => {
      frames.stop();
      closedBy ??= new SceneprintError('WORKER_FAILED', 'worker: the game was stopped');
      post({ tag: 'Stop' });
    },
  };
}
