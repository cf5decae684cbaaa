import type * as Timers from 'node:timers';
import { hasText, resvgFailed, type Rasterizer } from '../rasterizer';
import { loadResvg, resvgOptions, shippedFontFile } from './binary';
import { drawInChild } from './child-process';
import { HelperThread } from './helper-thread';

/** The most bytes that resvg is left to hold on the calling thread before a helper is started. */
const MAX_HELD = 32 << 20;
/** How long a helper is kept after the last turn of the event loop that needed it. */
const IDLE_MS = 10_000;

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
  /** The bytes drawn since the event loop last turned. */
  private held = 0;
  private helper: HelperThread | undefined;
  private idle: NodeJS.Timeout | undefined;

  readonly drawApart = drawInChild;

  draw(svg: string, pixels: number): Uint8Array {
    const Resvg = loadResvg();
    const text = hasText(svg);
    const options = resvgOptions(text ? [shippedFontFile()] : []);
    const bytes = bytesFor(svg, pixels, text);
    const helper = this.held > MAX_HELD ? (this.helper ??= new HelperThread()) : undefined;
    if (this.held === 0) timers().setImmediate(this.onLoopTurn).unref();
    this.held += bytes;
    try {
      return helper?.draw({ svg, options, bytes }) ?? new Resvg(svg, options).render().pixels;
    } catch (cause) {
      throw resvgFailed(cause);
    }
  }

  private readonly onLoopTurn = (): void => {
    if (this.helper && this.held > MAX_HELD) {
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
