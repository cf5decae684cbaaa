import { checked, number } from '../../check/expect';
import { mixed, pack, unpack } from '../../color/packed';
import { multiply, rotation, transformPoint, type Matrix } from '../../geometry/matrix';
import { blockAt } from '../builders/arguments';
import type { Block, Group, Polygon, Rect, Scene } from '../nodes';
import type { GroupMove, LeafMove } from './moves';
import { withThings, type LeafNode } from './things';
import { transition, type Transition } from './transition';

const mix = (from: number, to: number, t: number): number =>
  from === to ? to : from * (1 - t) + to * t;

const mixColors = (from: string, to: string, t: number): string =>
  from === to ? to : unpack(mixed(pack(from), pack(to), t));

function leafAt({ from, to }: LeafMove, t: number): LeafNode {
  // The two ends of a move are of one kind.
  const old = from as Record<'x' | 'y' | 'w' | 'h' | 'r' | 'size' | 'scale', number> & Rect;
  if (to.tag === 'Polygon') {
    const starts = (from as Polygon).points;
    const points = to.points.map(({ x, y }, i) => ({
      x: mix(starts[i].x, x, t),
      y: mix(starts[i].y, y, t),
    }));
    return { ...to, points, color: mixColors(old.color, to.color, t) };
  }
  const x = mix(old.x, to.x, t);
  const y = mix(old.y, to.y, t);
  if (to.tag === 'Pixels' || to.tag === 'Gradient') {
    return { ...to, x, y, w: mix(old.w, to.w, t), h: mix(old.h, to.h, t) };
  }
  const color = mixColors(old.color, to.color, t);
  switch (to.tag) {
    case 'Rect':
      return { ...to, x, y, w: mix(old.w, to.w, t), h: mix(old.h, to.h, t), color };
    case 'Circle':
      return { ...to, x, y, r: mix(old.r, to.r, t), color };
    case 'Text':
      return { ...to, x, y, size: mix(old.size, to.size, t), color };
    default:
      return { ...to, x, y, scale: mix(old.scale, to.scale, t), color };
  }
}

/** A moving Group's transform at a fraction `t` of its way. */
export function transformAt({ pivot, from, to }: GroupMove, t: number): Matrix {
  const at = (i: number): number => mix(from.stretch[i], to.stretch[i], t);
  const angle = mix(from.angle, to.angle, t);
  const linear = multiply(rotation(angle), [at(0), at(1), at(2), at(3), 0, 0]);
  const { x, y } = transformPoint(linear, pivot);
  const [a, b, c, d] = linear;
  return [a, b, c, d, mix(from.x, to.x, t) - x, mix(from.y, to.y, t) - y];
}

function groupAt(move: GroupMove, t: number): Group {
  const { group, pivot, from, to, steps } = move;
  // As in `withHints`, a spread would give each Group a hidden class of its own.
  return Object.assign({}, group, {
    children: partWay(steps, t),
    opacity: mix(from.opacity, to.opacity, t),
    transform: transformAt(move, t),
    angle: mix(from.angle, to.angle, t),
    // A Group with no pivot of its own must not gain one, or the next `tween` would follow that.
    pivot: group.pivot ?? (from.angle === to.angle ? undefined : pivot),
  });
}

/** The scene at a fraction `t` of the way, which is above 0 and below 1. */
export const partWay = (way: Transition, t: number): Scene =>
  way.map((step) =>
    step.tag === 'LeafMove' ? leafAt(step, t) : step.tag === 'GroupMove' ? groupAt(step, t) : step,
  );

/**
 * The scene at a fraction `t` of the way from `before` to `after`. It is linear, and `t` is clamped from
 * 0 to 1. A thing whose key is in both scenes moves, rotates, grows and changes colour; one whose key is
 * in only one fades in or out. Nodes with no key are those of `after`. The result may be the `before` of
 * another call, to go on from a motion that was interrupted.
 *
 * @throws A {@link SceneprintError} if a key comes in two separate places of one scene.
 * @example
 * ```ts
 * const ball = (x: number) => keyed('ball', circle(x, 20, 9, 'red'));
 * const halfway = tween(ball(20), ball(80), 0.5);
 * ```
 */
export function tween(before: Block, after: Block, t: number): Scene {
  return checked('INVALID_SCENE', () => {
    if (t !== Infinity && t !== -Infinity) number(t, 'tween t');
    const [first, last] = [blockAt(before, 'tween before'), blockAt(after, 'tween after')];
    const from = withThings(first.scene, 'tween before');
    const to = withThings(last.scene, 'tween after');
    if (t <= 0) return first.given;
    return t >= 1 ? last.given : partWay(transition(from, to, last.given), t);
  });
}
