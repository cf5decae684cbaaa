import type * as Timers from 'node:timers';
import { SceneprintError } from '../../../check/error';
import { resvgFailed, type Rasterizer } from '../rasterizer';
import { loadResvg, RESVG_OPTIONS } from './binary';
import { drawInChild } from './child-process';
import { HelperThread } from './helper-thread';

/** The most bytes that resvg is left to hold on the calling thread before a helper is started. */
const MAX_HELD = 32 << 20;
/** After so many calls a long loop is likely, so a helper is started at a quarter of those bytes. */
const LOOP_CALLS = 16;
/** How long a helper is kept after the last turn of the event loop that needed it. */
const IDLE_MS = 10_000;
/** The address space that a thread reserves, with room to work in. */
const THREAD_SPACE = 560 << 20;

/** Node's own timers, for a test environment may remove or fake the global ones. */
const timers = (): typeof Timers => process.getBuiltinModule('node:timers');

/** An estimate of what resvg holds for a document: three copies of its pixels, and its tree. */
const bytesFor = (svg: string, pixels: number): number => 4096 + 12 * pixels + svg.length * 8;

/**
 * The bytes of address space that `ulimit -v` still allows this process. Running out is no error
 * that can be caught: both Node and resvg abort. It is Infinity with no limit, or outside Linux.
 */
function addressSpaceLeft(): number {
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const figure = (file: string, line: RegExp): number =>
    Number(line.exec(readFileSync(`/proc/self/${file}`, 'latin1'))?.[1]);
  try {
    const limit = figure('limits', /^Max address space +(\d+)/m);
    return limit ? limit - 1024 * figure('status', /^VmSize:\s+(\d+)/m) : Infinity;
  } catch {
    return Infinity;
  }
}

/**
 * resvg's native binary. It frees a call's memory only when its thread's event loop turns, which in
 * a synchronous loop is never. So once it holds much, the rest of that loop goes to a helper thread.
 */
export class NativeRasterizer implements Rasterizer {
  /** The bytes drawn and the calls made since the event loop last turned. */
  private held = 0;
  private calls = 0;
  private helper: HelperThread | undefined;
  private idle: NodeJS.Timeout | undefined;

  readonly drawApart = drawInChild;

  draw(svg: string, pixels: number): Uint8Array {
    const Resvg = loadResvg();
    const options = RESVG_OPTIONS;
    const bytes = bytesFor(svg, pixels);
    const helper = this.holdsMuch() ? this.helperFor(bytes) : undefined;
    if (this.held === 0) timers().setImmediate(this.onLoopTurn).unref();
    this.held += bytes;
    this.calls++;
    try {
      return helper?.draw({ svg, options, bytes }) ?? new Resvg(svg, options).render().pixels;
    } catch (cause) {
      throw resvgFailed(cause);
    }
  }

  private holdsMuch(): boolean {
    return this.held > (this.calls < LOOP_CALLS ? MAX_HELD : MAX_HELD / 4);
  }

  /** Starts the helper if there is room for it. With no room, the loop may go on until it is full. */
  private helperFor(bytes: number): HelperThread | undefined {
    if (this.helper) return this.helper;
    const left = addressSpaceLeft();
    if (left > THREAD_SPACE) return (this.helper = new HelperThread());
    if (left > bytes + MAX_HELD) return undefined;
    const message =
      'the address space that "ulimit -v" allows is nearly used up: raise that limit, ' +
      'or let the event loop turn between pictures, so that resvg frees its memory';
    throw new SceneprintError('RASTERIZER_FAILED', message);
  }

  private readonly onLoopTurn = (): void => {
    if (this.helper && this.holdsMuch()) {
      timers().clearTimeout(this.idle);
      this.idle = timers().setTimeout(this.stopHelper, IDLE_MS).unref();
    }
    this.held = 0;
    this.calls = 0;
  };

  private readonly stopHelper = (): void => {
    this.helper?.stop();
    this.helper = undefined;
  };
}
