import type { Bytes } from '../codecs/bytes';
import { apngWriter } from '../raster/animation/apng';
import { encodeFrames } from '../raster/animation/frames';
import { animationSettings, type AnimationOptions } from '../raster/animation/options';
import type { Workspace } from '../raster/workspace';
import type { Animator } from './interpreter';

export function apngAnimator(
  workspace: Workspace,
  options: AnimationOptions = {},
): Animator<Bytes> {
  const settings = animationSettings(workspace, options);
  return {
    render: (frames, viewport) =>
      encodeFrames(frames, viewport, settings, (buffer, plays) =>
        apngWriter(buffer, plays, workspace.png),
      ),
  };
}
