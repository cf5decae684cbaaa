import { joinBytes } from '../codecs/bytes';
import { asFile, type FileBytes } from '../codecs/file';
import { apngWriter } from '../raster/animation/apng';
import type { FrameBuffer } from '../raster/animation/frame-buffer';
import {
  animationSettings,
  encodeFrames,
  type AnimationOptions,
  type AnimationWriter,
} from '../raster/animation/writer';
import type { Workspace } from '../raster/workspace';
import type { Animator } from './interpreter';

export function apngAnimator(
  workspace: Workspace,
  options: AnimationOptions = {},
): Animator<FileBytes> {
  const settings = animationSettings(workspace, options);
  const writerFor = (buffer: FrameBuffer): AnimationWriter =>
    apngWriter(buffer, settings.plays, workspace.png);
  return {
    render: (frames, viewport) =>
      asFile(joinBytes([...encodeFrames(frames, viewport, settings, writerFor)])),
  };
}
