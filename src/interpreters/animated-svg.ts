import { atPlace } from '../check/error';
import { Recording } from '../markup/animation/recording';
import { placeFrames, type PlacedFrame } from '../scene/animation/frames';
import { timingOf, type Timing, type TimingOptions } from '../scene/animation/timing';
import { sizeOptions, type SizeOptions } from '../scene/layout/size-options';
import type { Animator } from './interpreter';

/** The options of {@link animatedSvg}. */
export interface AnimatedSvgOptions extends SizeOptions, TimingOptions {}

function documentOf(frames: Iterable<PlacedFrame>, { hold, plays }: Timing): string {
  const recording = new Recording();
  let last: PlacedFrame | undefined;
  for (const frame of frames) {
    atPlace(frame.name, () => recording.add(frame.layout, frame.start));
    last = frame;
  }
  const { layout, end } = last as PlacedFrame;
  return recording.document(layout, end + hold, plays);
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
  const size = sizeOptions(options);
  const timing = timingOf(options);
  return {
    render: (frames, viewport) => documentOf(placeFrames(frames, viewport, size, timing), timing),
  };
}
