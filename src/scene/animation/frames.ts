// Every animator reads its frames through this file, so that no two disagree.
import { atPlace } from '../../check/error';
import {
  checked,
  fail,
  integer,
  isObject,
  limit,
  mismatch,
  nonNegative,
  within,
} from '../../check/expect';
import { MAX_DURATION, MAX_FRAMES } from '../../check/limits';
import type { Viewport } from '../../geometry/plane';
import { fitToDevice, type DeviceScene } from '../device/device-scene';
import type { SizeOptions } from '../device/size-options';
import { sceneAt } from '../parse';
import type { Scene } from '../shapes';
import { viewportFor } from '../viewport';

/** How long the frames of an animation show, and how often it plays. */
export interface TimingOptions {
  /** Milliseconds for each frame that has no delay of its own. 100 by default. */
  readonly delay?: number | undefined;
  /** Extra milliseconds on the last frame. 1000 by default. */
  readonly hold?: number | undefined;
  /** `true`, the default, plays for ever, and so does 0; `false` plays once; a number, that many times. */
  readonly loop?: boolean | number | undefined;
}

/** Checked timing options. */
export interface Timing {
  readonly delay: number;
  readonly hold: number;
  /** 0 is for ever. */
  readonly plays: number;
}

export const timingOf = ({ delay = 100, hold = 1000, loop = true }: TimingOptions): Timing =>
  checked('INVALID_OPTION', () => {
    const plays = typeof loop === 'boolean' ? Number(!loop) : integer(loop, 'loop', 0);
    limit(plays, 'loop', 0xffff, 'plays');
    return { delay: nonNegative(delay, 'delay'), hold: nonNegative(hold, 'hold'), plays };
  });

/** A checked frame, in output pixels. Its times are milliseconds from the start, without `hold`. */
export interface DeviceFrame {
  /** What an error calls it, such as `frames[3]`. */
  readonly name: string;
  readonly device: DeviceScene;
  readonly start: number;
  readonly end: number;
}

function readFrame(frame: unknown, usualDelay: number): { scene: Scene; delay: number } {
  if (!isObject(frame)) return { scene: sceneAt(frame, ''), delay: usualDelay };
  if (frame.scene === undefined) {
    fail(
      'scene',
      'expected an array, got nothing; frames are a list of scenes, such as states.map(view)',
    );
  }
  return {
    scene: sceneAt(frame.scene, 'scene'),
    delay: nonNegative(frame.delay ?? usualDelay, 'delay'),
  };
}

function* placeEach(
  frames: Iterable<unknown>,
  given: Viewport | undefined,
  size: SizeOptions,
  timing: Timing,
): Generator<DeviceFrame> {
  let viewport: Viewport | undefined;
  let count = 0;
  let start = 0;
  for (const frame of frames) {
    const name = `frames[${count++}]`;
    const { scene, delay } = checked('INVALID_SCENE', () => {
      limit(count, 'frames', MAX_FRAMES, 'frames');
      const read = within(name, () => readFrame(frame, timing.delay));
      limit(start + read.delay + timing.hold, 'animation', MAX_DURATION, 'ms');
      return read;
    });
    const shown = (viewport ??= viewportFor(scene, given));
    const device = atPlace(name, () => fitToDevice(scene, shown, size));
    yield { name, device, start, end: start + delay };
    start += delay;
  }
  if (count === 0) checked('INVALID_SCENE', () => fail('frames', 'there are none'));
}

/**
 * Checks and places frames, each only when it is asked for. All are cut to `viewport`, or else to
 * that of the first. It gives at least one frame, or throws.
 */
export function placeFrames(
  frames: Iterable<unknown>,
  viewport: Viewport | undefined,
  size: SizeOptions,
  timing: Timing,
): Iterable<DeviceFrame> {
  checked('INVALID_SCENE', () => {
    if (typeof frames?.[Symbol.iterator] !== 'function') mismatch(frames, 'frames', 'an iterable');
    if (Array.isArray(frames)) limit(frames.length, 'frames', MAX_FRAMES, 'frames');
  });
  return placeEach(frames, viewport, size, timing);
}
