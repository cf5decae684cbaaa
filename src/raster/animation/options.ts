import { timingOf, type Timing, type TimingOptions } from '../../scene/animation/timing';
import { rasterSettings, type RasterOptions, type RasterSettings } from '../options';
import type { Workspace } from '../workspace';

/** The options that {@link gif} and {@link apng} share. */
export interface AnimationOptions extends RasterOptions, TimingOptions {}

/** Checked options. */
export interface AnimationSettings extends RasterSettings, Timing {}

export const animationSettings = (
  workspace: Workspace,
  options: AnimationOptions,
): AnimationSettings => ({ ...rasterSettings(workspace, options), ...timingOf(options) });
