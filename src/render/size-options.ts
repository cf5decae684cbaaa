import { boolean, checked, fail, integer, limit, positive } from '../check/expect';
import { MAX_SIDE } from '../check/limits';
import { optionsOf, OUTPUT_OPTIONS } from '../check/options';
import { color } from '../color/normal';

/** How large a picture is, and what lies under it. Every interpreter that makes pixels takes these. */
export interface SizeOptions {
  /** Output pixels to a scene unit. 1 by default. An error together with `width` or `height`. */
  readonly scale?: number | undefined;
  /** Output pixels. Alone, it keeps the aspect ratio; with `height`, the picture is fitted inside and centred. */
  readonly width?: number | undefined;
  /** Output pixels. Alone, it keeps the aspect ratio; with `width`, the picture is fitted inside and centred. */
  readonly height?: number | undefined;
  /** Fills the padding and lies under the scene. By default the padding takes the scene's background colour, if it has one. */
  readonly background?: string | undefined;
  /** Snaps boxes, and horizontal and vertical lines, to whole pixels, for hard edges and a smaller file. Off by default. */
  readonly crisp?: boolean | undefined;
}

function side(value: unknown, place: string): number | undefined {
  if (value === undefined) return undefined;
  limit(integer(value, place, 1), place, MAX_SIDE, 'px');
  return value as number;
}

const SIZE_OPTIONS = ['scale', 'width', 'height', 'background', 'crisp'];

/**
 * A checked copy of the size options, so that a later change to the caller's has no effect.
 * `others` names the caller's further options, for the message about an unknown one.
 */
export const sizeOptions = (options: SizeOptions, others: readonly string[] = []): SizeOptions =>
  checked('INVALID_OPTION', () => {
    if (Array.isArray(options)) fail('options', 'got an array; a scene goes to .render(scene)');
    const given = optionsOf(options, [...SIZE_OPTIONS, ...others], 'options', OUTPUT_OPTIONS);
    const { scale, width, height, background, crisp = false } = given;
    if (scale !== undefined && (width !== undefined || height !== undefined)) {
      fail('scale', `cannot be given together with ${width === undefined ? 'height' : 'width'}`);
    }
    return {
      scale: scale === undefined ? undefined : positive(scale, 'scale'),
      width: side(width, 'width'),
      height: side(height, 'height'),
      background: background === undefined ? undefined : color(background, 'background'),
      crisp: boolean(crisp, 'crisp'),
    };
  });
