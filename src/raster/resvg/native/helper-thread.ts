import type { ResvgRenderOptions } from '@resvg/resvg-js';
import type * as Threads from 'node:worker_threads';

/** An SVG document to draw, or else to find the left edge of. */
export interface Job {
  readonly svg: string;
  readonly options: ResvgRenderOptions;
  readonly draws: boolean;
}

interface Reply {
  readonly result?: Uint8Array | number;
  readonly error?: unknown;
}

const PATIENCE_MS = 120_000;

/** The thread's whole program. It is a string so that no bundler has a second file to find. */
const PROGRAM = `
const { port, replied, resvg } = require('node:worker_threads').workerData;
port.on('message', ({ svg, options, draws }) => {
  try {
    const tree = new (require(resvg).Resvg)(svg, options);
    port.postMessage({ result: draws ? tree.render().pixels : (tree.getBBox()?.x ?? 0) });
  } catch (error) {
    port.postMessage({ error });
  }
  Atomics.store(replied, 0, 1);
  Atomics.notify(replied, 0);
});`;

/** Loaded on first need: most processes never start a helper. */
const threads = (): typeof Threads => process.getBuiltinModule('node:worker_threads');

/** Runs resvg on a worker thread while the caller waits. Stopping it frees all that resvg held. */
export class HelperThread {
  private readonly replied = new Int32Array(new SharedArrayBuffer(4));
  private readonly port: Threads.MessagePort;
  private readonly worker: Threads.Worker;

  private constructor(resvg: string) {
    const { MessageChannel, Worker } = threads();
    const { port1, port2: port } = new MessageChannel();
    const workerData = { port, replied: this.replied, resvg };
    this.port = port1;
    this.worker = new Worker(PROGRAM, {
      eval: true,
      execArgv: [],
      env: {},
      workerData,
      transferList: [port],
    });
    this.worker.unref();
  }

  /** `resvg` is the path of that package. Undefined where threads are forbidden. */
  static start(resvg: string): HelperThread | undefined {
    try {
      return new HelperThread(resvg);
    } catch {
      return undefined;
    }
  }

  run(job: Job): Uint8Array | number {
    Atomics.store(this.replied, 0, 0);
    this.port.postMessage(job);
    // A notice meant for the job before may come late, so the flag decides.
    while (Atomics.load(this.replied, 0) === 0) {
      if (Atomics.wait(this.replied, 0, 0, PATIENCE_MS) !== 'timed-out') continue;
      this.stop();
      throw new Error('no answer from its thread');
    }
    const { result, error } = threads().receiveMessageOnPort(this.port)?.message as Reply;
    if (result === undefined) throw error;
    return result;
  }

  stop(): void {
    this.port.close();
    void this.worker.terminate();
  }
}
