import type * as Timers from 'node:timers';
import { SceneprintError } from '../../../check/error';
import { hasText, resvgFailed, type Rasterizer } from '../rasterizer';
import { addressSpaceLeft } from './address-space';
import { loadBinary, resvgOptions, type Binary } from './binary';
import { HelperThread } from './helper-thread';
import type { ShippedFont } from './shipped-font';

/** The most bytes that resvg is left to hold on the calling thread before a helper is started. */
const MOST_HELD = 32 << 20;
/** How long a helper is kept after the last turn of the event loop that needed it. */
const IDLE_MS = 10_000;
/** The address space that a thread reserves, with room to work in. */
const THREAD_SPACE = 560 << 20;

/** Node's own timers, for a test environment may remove or fake the global ones. */
const timers = (): typeof Timers => process.getBuiltinModule('node:timers');

/** An estimate of what resvg holds for a document: three copies of its pixels, and its tree. */
const bytesFor = (svg: string, pixels: number, text: boolean): number =>
  4096 + 12 * pixels + svg.length * (text ? 24 : 8);

/**
 * resvg's native binary. It frees a call's memory only when its thread's event loop turns, which in
 * a synchronous loop is never. So once it holds much, the rest of that loop goes to a helper thread.
 */
export class NativeRasterizer implements Rasterizer {
  private binary: Binary | undefined;
  /** The bytes drawn since the event loop last turned. */
  private held = 0;
  private helper: HelperThread | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(private readonly font: ShippedFont) {}

  draw(svg: string, pixels: number): Uint8Array {
    const { Tree, path } = (this.binary ??= loadBinary());
    const text = hasText(svg);
    const options = resvgOptions(text ? [this.font.file(Tree)] : []);
    const bytes = bytesFor(svg, pixels, text);
    const helper = this.held > MOST_HELD ? this.helperFor(path, bytes) : undefined;
    if (this.held === 0) timers().setImmediate(this.onLoopTurn).unref();
    this.held += bytes;
    try {
      return helper?.draw({ svg, options, bytes }) ?? new Tree(svg, options).render().pixels;
    } catch (cause) {
      throw resvgFailed(cause);
    }
  }

  /** Starts the helper if there is room for it. With no room, the loop may go on until it is full. */
  private helperFor(path: string, bytes: number): HelperThread | undefined {
    if (this.helper) return this.helper;
    const left = addressSpaceLeft();
    if (left > THREAD_SPACE) return (this.helper = new HelperThread(path));
    if (left > bytes + MOST_HELD) return undefined;
    const message =
      'the address space that "ulimit -v" allows is nearly used up: raise that limit, ' +
      'or let the event loop turn between pictures, so that resvg frees its memory';
    throw new SceneprintError('RASTERIZER_FAILED', message);
  }

  private readonly onLoopTurn = (): void => {
    if (this.helper && this.held > MOST_HELD) {
      timers().clearTimeout(this.idle);
      this.idle = timers().setTimeout(this.stopHelper, IDLE_MS).unref();
    }
    this.held = 0;
  };

  private readonly stopHelper = (): void => {
    this.helper?.stop();
    this.helper = undefined;
  };
}
