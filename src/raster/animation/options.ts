import { checked, integer, limit, nonNegative } from '../../check/expect';
import { rasterSettings, type RasterOptions, type RasterSettings } from '../options';
import type { Workspace } from '../workspace';

/** The options of {@link gif} and {@link apng}. */
export interface AnimationOptions extends RasterOptions {
  /** Milliseconds for each frame that has no delay of its own. 100 by default. */
  readonly delay?: number | undefined;
  /** Extra milliseconds on the last frame. 1000 by default. */
  readonly hold?: number | undefined;
  /** `true`, the default, plays for ever, and so does 0; `false` plays once; a number, that many times. */
  readonly loop?: boolean | number | undefined;
}

/** Checked options. */
export interface AnimationSettings extends RasterSettings {
  readonly delay: number;
  readonly hold: number;
  /** 0 is for ever. */
  readonly plays: number;
}

export function animationSettings(
  workspace: Workspace,
  options: AnimationOptions,
): AnimationSettings {
  const raster = rasterSettings(workspace, options);
  const { delay = 100, hold = 1000, loop = true } = options;
  return checked('INVALID_OPTION', () => {
    const plays = typeof loop === 'boolean' ? Number(!loop) : integer(loop, 'loop', 0);
    limit(plays, 'loop', 0xffff, 'plays');
    return {
      ...raster,
      delay: nonNegative(delay, 'delay'),
      hold: nonNegative(hold, 'hold'),
      plays,
    };
  });
}
