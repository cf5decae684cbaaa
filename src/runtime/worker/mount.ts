import { SceneprintError } from '../../check/error';
import { checked, functions, number } from '../../check/expect';
import { optionsOf } from '../../check/options';
import type { Replay, Tick } from '../../games/game';
import type { Scene } from '../../scene/nodes';
import { listen, type Dom, type Undo } from '../browser/dom';
import type { MountOptions } from '../browser/mount';
import { HOST_OPTIONS, stage } from '../browser/stage';
import { defaultClock } from '../clock';
import { withHold } from '../held-keys';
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

/** A script that cannot be fetched gives a bare Event, with no message. */
const crash = ({ message }: Partial<ErrorEvent>): SceneprintError =>
  new SceneprintError('WORKER_FAILED', `worker: ${message || 'its script could not be loaded'}`);

const HELLO_INTERVAL = 50;

/**
 * Calls `start` once, when the worker listens or when the returned function is called. A worker
 * loses what is posted while it awaits its artwork, so it is asked again until it answers.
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
    optionsOf(options, [...HOST_OPTIONS, 'seed', 'clock', 'onError']);
    functions(options, 'options', [], ['clock', 'onError']);
    if (options.seed !== undefined) number(options.seed, 'seed');
  });
  const { seed, keys, clock = defaultClock, onError } = options;
  const send = (message: ToWorker): void => void (running && post(message));
  const dispatch = withHold<Action | Tick>(
    (action) => send({ tag: 'Dispatch', action }),
    (change) => send({ tag: 'Hold', change }),
  );
  const page = stage(canvas, options, dispatch);
  const { port1: port, port2 } = new MessageChannel();
  const post = (message: ToWorker): void => port.postMessage(message);
  /** Questions in the order asked, which is the order of the answers. */
  const asked: { resolve: (value: never) => void; reject: (error: unknown) => void }[] = [];
  /** Why no more questions can be answered. */
  let gone: SceneprintError | undefined;
  /** The last scene from the worker, until it is drawn. */
  let newest: Scene | undefined;
  /** Whether the worker has finished its last frame. */
  let ready = false;
  let running = true;
  let stopClock: Undo | undefined = undefined;

  const ask = <T>(question: Question): Promise<T> =>
    new Promise((resolve, reject) => {
      if (gone) throw gone;
      asked.push({ resolve, reject });
      post({ tag: 'Ask', question });
    });

  function halt(): void {
    if (!running) return;
    running = false;
    stopClock?.();
    stopWaiting();
    unlisten();
    page.close();
  }

  function fail(error: unknown): void {
    if (!running) return;
    halt();
    if (!onError) throw error;
    onError(error);
  }

  const guarded =
    <T>(step: (value: T) => void) =>
    (value: T): void => {
      try {
        step(value);
      } catch (error) {
        fail(error);
      }
    };

  /** The worker gets a frame only once it has finished the last, so no queue can build up. */
  function frame(now: number): void {
    if (newest) page.show(newest);
    if (ready && running) post({ tag: 'Frame', now });
    [newest, ready] = [undefined, false];
  }

  function receive({ data }: MessageEvent<ToPage<Action>>): unknown {
    switch (data.tag) {
      case 'Keys':
        return page.set({ keys: keys ?? data.keys });
      case 'Scene':
        return (newest = data.scene);
      case 'Beep':
        return page.beep(data.beep);
      case 'Ready':
        return (ready = true);
      case 'Answer':
        return asked.shift()?.resolve(data.value as never);
      case 'NoAnswer':
        return asked.shift()?.reject(fromFailure(data.failure));
      case 'Failed':
        throw fromFailure(data.failure);
    }
  }

  const unlisten = listen(worker, 'error', (event: ErrorEvent) => {
    event.preventDefault();
    gone = crash(event);
    for (const { reject } of asked.splice(0)) reject(gone);
    fail(gone);
  });
  port.onmessage = guarded(receive);
  const stopWaiting = whenListening(worker, () =>
    worker.postMessage({ sceneprint: 'Start', seed } satisfies Start, [port2]),
  );
  stopClock = clock(guarded(frame));

  return {
    dispatch,
    state: () => ask('state'),
    replay: () => ask('replay'),
    mute: (muted = true) => page.set({ muted }),
    stop: () => {
      halt();
      gone ??= new SceneprintError('WORKER_FAILED', 'worker: the game was stopped');
      post({ tag: 'Stop' });
    },
  };
}
