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
import { fitToDevice, type DeviceScene } from '../device-scene';
import type { SizeOptions } from '../size-options';
import { sceneAt } from '../../scene/check';
import type { Scene } from '../../scene/nodes';
import { viewportFor } from '../../scene/viewport';
import { AnimationBudget } from './budget';
import { AnimationSize } from './size';
import { isMove } from '../../scene/animation/moves';
import { withThings, type KeyedScene } from '../../scene/animation/things';
import { transition, type Transition } from '../../scene/animation/transition';

/** How long the frames of an animation show, and how often it plays. */
export interface TimingOptions {
  /** Milliseconds for each frame that has no delay of its own. 100 by default. */
  readonly delay?: number | undefined;
  /** Extra milliseconds on the last frame. 1000 by default. */
  readonly hold?: number | undefined;
  /** `true`, the default, plays for ever, and so does 0; `false` plays once; a number, that many times. */
  readonly loop?: boolean | number | undefined;
  /**
   * Milliseconds in which the things that `keyed` names move to each frame from the one before. They
   * ease in and out, at the start of the frame's delay. 0 by default, so that they jump.
   */
  readonly tween?: number | undefined;
}

export const TIMING_OPTIONS = ['delay', 'hold', 'loop', 'tween'];

/** Checked timing options. */
export interface Timing {
  readonly delay: number;
  readonly hold: number;
  readonly tween: number;
  /** 0 is for ever. */
  readonly plays: number;
}

export const timingOf = ({
  delay = 100,
  hold = 1000,
  loop = true,
  tween = 0,
}: TimingOptions): Timing =>
  checked('INVALID_OPTION', () => {
    const plays = typeof loop === 'boolean' ? Number(!loop) : integer(loop, 'loop', 0);
    limit(plays, 'loop', 0xffff, 'plays');
    return {
      delay: nonNegative(delay, 'delay'),
      hold: nonNegative(hold, 'hold'),
      tween: nonNegative(tween, 'tween'),
      plays,
    };
  });

/** How things reach a frame from the one before, in the first `duration` milliseconds of it. */
export interface Motion {
  readonly way: Transition;
  readonly duration: number;
  /** Puts a scene on the way into output pixels, as the frame itself was. */
  readonly toDevice: (scene: Scene) => DeviceScene;
}

/** A checked frame, in output pixels. Its times are milliseconds from the start, without `hold`. */
export interface DeviceFrame {
  /** What an error calls it, such as `frames[3]`. */
  readonly name: string;
  readonly device: DeviceScene;
  readonly start: number;
  readonly end: number;
  /** It is undefined if nothing moves. */
  readonly motion: Motion | undefined;
  /** The whole animation's. Whoever paints the frame counts that work here. */
  readonly budget: AnimationBudget;
}

interface Frame extends Omit<DeviceFrame, 'device' | 'motion'> {
  readonly scene: Scene;
  readonly delay: number;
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

function* readEach(frames: Iterable<unknown>, timing: Timing): Generator<Frame> {
  const budget = new AnimationBudget(Array.isArray(frames) ? frames.length : undefined);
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
    budget.beginFrame();
    budget.read(scene);
    yield { name, scene, delay, start, end: start + delay, budget };
    start += delay;
  }
  if (count === 0) checked('INVALID_SCENE', () => fail('frames', 'there are none'));
}

/** Reads the frames, and returns the viewport that holds every one. */
export function viewportOfAll(frames: Iterable<unknown>, timing: Timing): Viewport {
  const size = new AnimationSize();
  for (const { scene } of readEach(frames, timing)) size.include(scene);
  return size.viewport;
}

/**
 * Returns a function that gives each frame, in order, the viewport of the animation. An array is read
 * beforehand to find one that holds every frame. Anything else can be read only once, so the first
 * frame decides, and a later one that needs more is an error.
 */
function viewportRule(
  frames: Iterable<unknown>,
  given: Viewport | undefined,
  timing: Timing,
): (frame: Frame) => Viewport {
  if (given !== undefined || Array.isArray(frames)) {
    const viewport = given === undefined ? viewportOfAll(frames, timing) : viewportFor([], given);
    return () => viewport;
  }
  const size = new AnimationSize();
  let isFirst = true;
  return ({ name, scene }) => {
    if (isFirst) size.include(scene);
    else size.expectRoomFor(scene, name);
    isFirst = false;
    return size.viewport;
  };
}

function* placeEach(
  frames: Iterable<unknown>,
  given: Viewport | undefined,
  size: SizeOptions,
  timing: Timing,
): Generator<DeviceFrame> {
  const viewportOf = viewportRule(frames, given, timing);
  /** The frame before, if things may move from it. */
  let before: KeyedScene | undefined;
  for (const frame of readEach(frames, timing)) {
    const { name, scene, delay, start, end, budget } = frame;
    const viewport = viewportOf(frame);
    const toDevice = (it: Scene): DeviceScene =>
      atPlace(name, () => fitToDevice(it, viewport, size));
    let motion: Motion | undefined;
    if (timing.tween > 0) {
      const after = checked('INVALID_SCENE', () => withThings(scene, name));
      const way = before && delay > 0 ? transition(before, after) : [];
      if (way.some(isMove)) motion = { way, duration: Math.min(timing.tween, delay), toDevice };
      before = after;
    }
    yield { name, device: toDevice(scene), start, end, motion, budget };
  }
}

/**
 * Checks and places frames, each only when it is asked for. All are cut to `viewport`, if there is
 * one. It gives at least one frame, or throws.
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
