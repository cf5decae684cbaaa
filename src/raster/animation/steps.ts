// A file of pixels shows a motion as a row of pictures.
import { atPlace } from '../../check/error';
import type { DeviceFrame } from '../../render/animation/frames';
import { partWay } from '../../scene/animation/tween';

/** In milliseconds. It is the shortest frame that browsers show of a GIF. */
const MIN_STEP = 20;
/** So many pictures make any motion smooth, however long it takes. */
const MAX_STEPS = 500;

/** Starts and ends slowly. As a CSS curve, it is `cubic-bezier(1/3, 0, 2/3, 1)`. */
const eased = (t: number): number => t * t * (3 - 2 * t);

/**
 * The frames, each led by the pictures of its motion. A step shows how far things get by its end, so
 * the last is the frame itself, even if the motion takes all of its time.
 */
export function* inSteps(frames: Iterable<DeviceFrame>): Generator<DeviceFrame> {
  for (const frame of frames) {
    const { name, motion, budget } = frame;
    let { start } = frame;
    const steps = Math.min(MAX_STEPS, Math.floor((motion?.duration ?? 0) / MIN_STEP));
    for (let step = 1; motion && step < steps; step++) {
      const scene = atPlace(name, () => partWay(motion.way, eased(step / steps)));
      const end = frame.start + (motion.duration * step) / steps;
      budget.read(scene);
      yield { ...frame, device: motion.toDevice(scene), start, end };
      start = end;
    }
    yield { ...frame, start };
  }
}
