// The animators whose every frame is exact.
import { joinBytes } from '../codecs/bytes';
import { asFile, type FileBytes } from '../codecs/file';
import { apngFormat } from '../raster/animation/apng';
import { patchWriter, type PatchFormat } from '../raster/animation/patches';
import { webpFormat } from '../raster/animation/webp';
import {
  animationSettings,
  encodeFrames,
  type AnimationOptions,
  type AnimationSettings,
} from '../raster/animation/writer';
import type { Workspace } from '../raster/workspace';
import type { Animator } from './interpreter';

const animator = (settings: AnimationSettings, format: PatchFormat): Animator<FileBytes> => ({
  render: (frames, viewport) => {
    const chunks = encodeFrames(frames, viewport, settings, (it) => patchWriter(it, format));
    return asFile(joinBytes([...chunks]));
  },
});

export function apngAnimator(
  workspace: Workspace,
  options: AnimationOptions = {},
): Animator<FileBytes> {
  const settings = animationSettings(workspace, options);
  return animator(settings, apngFormat(settings.plays));
}

export function webpAnimator(
  workspace: Workspace,
  options: AnimationOptions = {},
): Animator<FileBytes> {
  const settings = animationSettings(workspace, options);
  return animator(settings, webpFormat(settings.plays));
}
