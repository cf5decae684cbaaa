import { boolean, checked } from '../check/expect';
import { joinBytes, type Bytes } from '../codecs/bytes';
import { asFile, asFileStream, type FileBytes, type FileStream } from '../codecs/file';
import type { Viewport } from '../geometry/plane';
import { GifWriter } from '../raster/animation/gif';
import { animationSettings, encodeFrames, type AnimationOptions } from '../raster/animation/writer';
import type { Workspace } from '../raster/workspace';
import type { AnimationFrame, Animator } from './interpreter';

/** The options of {@link gif}. */
export interface GifOptions extends AnimationOptions {
  /**
   * In a frame of over 255 colours, mixes pixels in a fixed pattern so that gradients look smooth.
   * Flat colours stay flat. It makes a larger file, and is off by default.
   */
  readonly dither?: boolean | undefined;
}

/** Makes a GIF file, whole or in chunks. */
export interface GifAnimator extends Animator<FileBytes> {
  /**
   * The bytes of `render`, in chunks. It reads frames only as chunks are asked for, and keeps none
   * of them, so a bad frame throws after earlier chunks have been given out.
   *
   * @example
   * ```ts
   * new Response(gif().stream(states.map(view)), { headers: { 'Content-Type': 'image/gif' } });
   * ```
   */
  readonly stream: (frames: Iterable<AnimationFrame>, viewport?: Viewport) => FileStream;
}

export function gifAnimator(workspace: Workspace, options: GifOptions = {}): GifAnimator {
  const settings = animationSettings(workspace, options, ['dither']);
  const { dither = false } = options;
  checked('INVALID_OPTION', () => boolean(dither, 'dither'));
  const chunks = (frames: Iterable<AnimationFrame>, viewport?: Viewport): Iterable<Bytes> =>
    encodeFrames(
      frames,
      viewport,
      settings,
      (buffer) => new GifWriter(buffer, settings.plays, dither),
    );
  return {
    render: (frames, viewport) => asFile(joinBytes([...chunks(frames, viewport)])),
    stream: (frames, viewport) => asFileStream(chunks(frames, viewport)),
  };
}
