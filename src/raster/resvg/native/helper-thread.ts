import type { ResvgRenderOptions } from '@resvg/resvg-js';
import type { MessagePort, Worker } from 'node:worker_threads';
import { resvgPath } from './binary';

/** An SVG document to draw, and about how many bytes resvg will hold for it. */
export interface Job {
  readonly svg: string;
  readonly options: ResvgRenderOptions;
  readonly bytes: number;
}

/** The pixels, or what resvg threw. Deno is very slow to send a typed array, so it is a bare buffer. */
type Reply = ArrayBuffer | string;

/** What the thread is doing. Both sides see it, in shared memory. */
const STARTING = 0;
const READY = 1;
const BUSY = 2;
const GONE = 3;

/** Longer than any scene within the limits takes. */
const PATIENCE_MS = 120_000;

/**
 * The thread's whole program. It is a string so that no bundler has a second file to find.
 *
 * The garbage collector cannot see resvg's memory, so it would come too seldom. Asking for an eager
 * measurement is Node's one way to call it that needs no flag.
 */
const PROGRAM = `
const { port, state, resvg } = require('node:worker_threads').workerData;
const become = (next) => {
  Atomics.store(state, 0, next);
  Atomics.notify(state, 0);
};
const collect = async () => require('node:vm').measureMemory({ execution: 'eager' });
process.on('exit', () => become(${GONE}));
process.emitWarning = () => {};
const { Resvg } = require(resvg);
let held = 0;
port.on('message', ({ svg, options, bytes }) => {
  try {
    const { buffer } = new Uint8Array(new Resvg(svg, options).render().pixels);
    port.postMessage(buffer, [buffer]);
  } catch (error) {
    port.postMessage(error.message);
  }
  become(${READY});
  if ((held += bytes) < 16 << 20) return;
  held = 0;
  collect().catch(() => {});
});
become(${READY});`;

/** A thread reserves far more address space than this by default, which `ulimit -v` may not have. */
const RESOURCE_LIMITS = { codeRangeSizeMb: 4, maxYoungGenerationSizeMb: 2, stackSizeMb: 8 };

/**
 * Runs resvg on a worker thread while the caller waits. That thread's event loop turns between jobs,
 * so resvg frees its memory there. Nothing depends on the thread: until it is ready, and if it ever
 * fails, `draw` gives nothing, and the caller draws for itself.
 */
export class HelperThread {
  private running: { worker: Worker; port: MessagePort; state: Int32Array } | undefined;

  constructor() {
    try {
      const { MessageChannel, Worker } = process.getBuiltinModule('node:worker_threads');
      const { port1, port2 } = new MessageChannel();
      const state = new Int32Array(new SharedArrayBuffer(4)).fill(STARTING);
      const worker = new Worker(PROGRAM, {
        eval: true,
        // The program's preloaded modules are left out, but under Yarn one of them finds packages.
        ...(process.versions.pnp ? {} : { execArgv: [], env: {} }),
        resourceLimits: RESOURCE_LIMITS,
        workerData: { port: port2, state, resvg: resvgPath() },
        transferList: [port2],
      });
      worker.on('error', () => Atomics.store(state, 0, GONE)).unref();
      this.running = { worker, port: port1, state };
    } catch {
      // Threads are forbidden here, as under Node's permission model.
    }
  }

  /** The job's pixels, or undefined if the thread cannot take it. It throws what resvg threw. */
  draw(job: Job): Uint8Array | undefined {
    if (!this.running) return undefined;
    const { port, state } = this.running;
    if (Atomics.compareExchange(state, 0, READY, BUSY) !== READY) return undefined;
    port.postMessage(job);
    // A notice meant for the job before may come late, so the state decides.
    while (Atomics.load(state, 0) === BUSY) {
      if (Atomics.wait(state, 0, BUSY, PATIENCE_MS) !== 'timed-out') continue;
      this.stop();
      return undefined;
    }
    const { receiveMessageOnPort } = process.getBuiltinModule('node:worker_threads');
    const reply = receiveMessageOnPort(port)?.message as Reply | undefined;
    if (typeof reply === 'string') throw new Error(reply);
    return reply && new Uint8Array(reply);
  }

  stop(): void {
    this.running?.port.close();
    void this.running?.worker.terminate();
    this.running = undefined;
  }
}
