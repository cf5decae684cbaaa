import { atPlace } from '../check/error';
import { Recording } from '../markup/animation/recording';
import {
  placeFrames,
  TIMING_OPTIONS,
  timingOf,
  type DeviceFrame,
  type Timing,
  type TimingOptions,
} from '../render/animation/frames';
import { sizeOptions, type SizeOptions } from '../render/size-options';
import type { Animator } from './interpreter';

/** The options of {@link animatedSvg}. */
export interface AnimatedSvgOptions extends SizeOptions, TimingOptions {}

function documentOf(frames: Iterable<DeviceFrame>, { hold, plays }: Timing): string {
  const recording = new Recording();
  let last: DeviceFrame | undefined;
  for (const frame of frames) {
    atPlace(frame.name, () => recording.add(frame));
    last = frame;
  }
  const { device, end } = last as DeviceFrame;
  return recording.document(device, end + hold, plays);
}

/**
 * An animator that writes an SVG document. It has no script, so it plays in an `<img>` and in a
 * README. Those who ask for reduced motion see its last frame.
 *
 * @example
 * ```ts
 * writeFileSync('game.svg', animatedSvg({ width: 400, delay: 80 }).render(states.map(view)));
 * ```
 */
export function animatedSvg(options: AnimatedSvgOptions = {}): Animator<string> {
  const size = sizeOptions(options, TIMING_OPTIONS);
  const timing = timingOf(options);
  return {
    render: (frames, viewport) => documentOf(placeFrames(frames, viewport, size, timing), timing),
  };
}
