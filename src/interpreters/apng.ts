import { apngReel } from '../raster/animation/apng';
import { film } from '../raster/animation/film';
import { animationSettings, type AnimationOptions } from '../raster/animation/options';
import type { Bytes } from '../scene/bytes';
import type { Animator } from './interpreter';

/** An animator that makes the bytes of an animated PNG file. Every frame is exact. */
export function apng(options: AnimationOptions = {}): Animator<Bytes> {
  const settings = animationSettings(options);
  return { render: (frames, viewport) => film(frames, viewport, settings, apngReel) };
}
