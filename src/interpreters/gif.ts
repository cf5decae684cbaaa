import { film } from '../raster/animation/film';
import { gifReel } from '../raster/animation/gif';
import { animationSettings, type AnimationOptions } from '../raster/animation/options';
import type { Bytes } from '../scene/bytes';
import type { Animator } from './interpreter';

/**
 * An animator that makes the bytes of a GIF file. A frame is exact up to 255 colours. A GIF has no
 * partial transparency, and browsers show no frame for under 20 ms, so a shorter one gives its time
 * to the next.
 *
 * @example
 * ```ts
 * writeFileSync('game.gif', gif({ width: 400, delay: 80 }).render(states.map(view)));
 * ```
 */
export function gif(options: AnimationOptions = {}): Animator<Bytes> {
  const settings = animationSettings(options);
  return { render: (frames, viewport) => film(frames, viewport, settings, gifReel) };
}
