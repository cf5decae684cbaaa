import type { Bytes } from '../codecs/bytes';
import { encodeFrames } from '../raster/animation/frames';
import { gifWriter } from '../raster/animation/gif';
import { animationSettings, type AnimationOptions } from '../raster/animation/options';
import type { Workspace } from '../raster/workspace';
import type { Animator } from './interpreter';

export function gifAnimator(workspace: Workspace, options: AnimationOptions = {}): Animator<Bytes> {
  const settings = animationSettings(workspace, options);
  return { render: (frames, viewport) => encodeFrames(frames, viewport, settings, gifWriter) };
}
