/**
 * Animated GIF, PNG and WebP files, on Node.
 *
 * @packageDocumentation
 */

import type { FileBytes } from './codecs/file';
import { gifAnimator, type GifAnimator, type GifOptions } from './interpreters/gif';
import type { AnimationFrame, Animator } from './interpreters/interpreter';
import { apngAnimator, webpAnimator } from './interpreters/lossless';
import type { AnimationOptions } from './raster/animation/writer';
import { nodeWorkspace } from './raster/resvg/native';

export type { AnimationFrame, AnimationOptions, Animator, GifAnimator, GifOptions };

/**
 * An animator that makes the bytes of a GIF file. A frame is exact up to 255 colours; with more,
 * no channel of any pixel is off by over 32. A GIF has no partial transparency, and browsers show no
 * frame for under 20 ms, so a shorter one gives its time to the next.
 *
 * @example
 * ```ts
 * writeFileSync('game.gif', gif({ width: 400, delay: 80 }).render(states.map(view)));
 * ```
 */
export function gif(options?: GifOptions): GifAnimator {
  return gifAnimator(nodeWorkspace(), options);
}

/** An animator that makes the bytes of an animated PNG file. Every frame is exact. */
export function apng(options?: AnimationOptions): Animator<FileBytes> {
  return apngAnimator(nodeWorkspace(), options);
}

/** An animator that makes the bytes of an animated WebP file. It is as exact as `apng`, and smaller. */
export function animatedWebp(options?: AnimationOptions): Animator<FileBytes> {
  return webpAnimator(nodeWorkspace(), options);
}
