// The two kinds of move, and how a node that holds no others gets from one scene to the next.
import { boxAround, hasArea } from '../../geometry/boxes';
import { IDENTITY, multiply, rotation, transformPoint } from '../../geometry/matrix';
import { transformPoints, type Matrix } from '../../geometry/matrix';
import type { Box, Point } from '../../geometry/plane';
import { sameStyle } from '../../geometry/stroke/style';
import { sameImage } from '../../image/content';
import { layoutBounds } from '../builders/arguments';
import { sameNode } from '../diff/equality';
import type { Group, Path, Polygon, SceneNode } from '../nodes';
import { transformed } from '../transformed';
import type { LeafNode, Space } from './things';

/** `from` and `to` are the same node but for their place, their size and their colour. */
export interface LeafMove {
  readonly tag: 'LeafMove';
  readonly from: LeafNode;
  readonly to: LeafNode;
}

/** A Group's transform, in the parts that are interpolated. It stretches, then rotates, about the pivot. */
export interface Pose {
  /** Where the pivot lies. */
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly stretch: Matrix;
  readonly opacity: number;
}

export interface GroupMove {
  readonly tag: 'GroupMove';
  /** Its key and its effects. The transform and the opacity come from the poses. */
  readonly group: Omit<Group, 'children'>;
  /** In the units of the children. */
  readonly pivot: Point;
  readonly from: Pose;
  readonly to: Pose;
  readonly steps: readonly Step[];
}

export type Move = LeafMove | GroupMove;

/** A node that stays as it is, or the move of one that changes. */
export type Step = SceneNode | Move;

export const isMove = (step: Step): step is Move =>
  step.tag === 'LeafMove' || step.tag === 'GroupMove';

export const ORIGIN: Point = { x: 0, y: 0 };

/** What is fading out is dropped below this opacity, so that a chain of `tween`s does not pile it up. */
export const INVISIBLE = 1 / 512;

export const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 1e-6;

export function poseOf(
  { transform = IDENTITY, angle = 0 }: Partial<Space>,
  opacity: number,
  pivot: Point,
): Pose {
  const [a, b, c, d] = transform;
  const { x, y } = transformPoint(transform, pivot);
  return { x, y, angle, stretch: multiply(rotation(-angle), [a, b, c, d, 0, 0]), opacity };
}

export type Placement = Pick<Group, 'transform' | 'opacity'>;

/** Some of a thing's steps, which go from one placement to another as one, without rotating. */
export const slide = (
  steps: readonly Step[],
  key: Group['key'],
  from: Placement,
  to: Placement,
  tweened: Group['tweened'] = 'current',
): GroupMove => ({
  tag: 'GroupMove',
  group: { tag: 'Group', key, tweened },
  pivot: ORIGIN,
  from: poseOf(from, from.opacity ?? 1, ORIGIN),
  to: poseOf(to, to.opacity ?? 1, ORIGIN),
  steps,
});

/** The transform that stretches one box, which has an area, to another. */
export function stretching(from: Box, to: Box): Matrix {
  const [across, down] = [to.w / from.w, to.h / from.h];
  return [across, 0, 0, down, to.x - from.x * across, to.y - from.y * down];
}

const commandsOf = ({ d }: Path): string => d.replace(/[^a-df-z]/gi, '');

/** Whether two nodes show the same, apart from their place, their size and their colour. */
export function sameContent(old: LeafNode, to: LeafNode): boolean {
  switch (to.tag) {
    case 'Text':
      return old.tag === 'Text' && old.text === to.text && old.align === to.align;
    case 'Glyphs':
      return old.tag === 'Glyphs' && old.text === to.text;
    case 'Pixels':
      return old.tag === 'Pixels' && sameImage(old.image, to.image);
    case 'Gradient':
      return (
        old.tag === 'Gradient' && sameNode(old, { ...to, x: old.x, y: old.y, w: old.w, h: old.h })
      );
    case 'Polygon':
      return old.tag === 'Polygon' && old.points.length === to.points.length;
    case 'Path':
      if (old.tag !== 'Path' || !old.stroke !== !to.stroke) return false;
      return old.d === to.d || commandsOf(old) === commandsOf(to);
    default:
      return old.tag === to.tag;
  }
}

/**
 * Whether a figure ends too small to be stretched back to the box where it starts. The short end of a
 * bar is a disc, which would become a long ellipse; and what has no size cannot be stretched at all.
 */
function isSqueezed(start: Box, end: Box): boolean {
  const ratios = [start.w / end.w, start.h / end.h];
  const [least, most] = [Math.min(...ratios), Math.max(...ratios)];
  return !hasArea(end) || (least > 0.99 && most > 2 * least);
}

const leafMove = (from: LeafNode, to: LeafNode): Step =>
  sameNode(from, to) ? to : { tag: 'LeafMove', from, to };

/** A figure keeps one form all the way, and is stretched from the one box to the other. */
function polygonMove(old: Polygon, to: Polygon): Step {
  const [start, end] = [boxAround(old.points), boxAround(to.points)];
  if (!isSqueezed(start, end)) {
    return leafMove({ ...old, points: transformPoints(stretching(end, start), to.points) }, to);
  }
  return hasArea(start)
    ? leafMove(old, { ...to, points: transformPoints(stretching(start, end), old.points) })
    : to;
}

function pathMove(old: Path, to: Path): Step {
  if (old.d === to.d && (!old.stroke || !to.stroke || sameStyle(old.stroke, to.stroke)))
    return leafMove(old, to);
  const [start, end] = [layoutBounds([old]), layoutBounds([to])];
  if (isSqueezed(start, end)) {
    const shrunk = hasArea(start) && { transform: stretching(start, end) };
    return shrunk ? slide([leafMove(old, { ...old, color: to.color })], to.key, {}, shrunk) : to;
  }
  const transform = stretching(end, start);
  const [across, , , down, dx, dy] = transform;
  const recolored = { ...to, color: old.color };
  if (isNear(across, down)) return leafMove(transformed(recolored, across, dx, dy), to);
  return slide([leafMove(recolored, to)], to.key, { transform }, {});
}

/** The move of a node from the place, the size and the colour of one that has the same content. */
export function moveBetween(old: LeafNode, to: LeafNode): Step {
  if (old.tag === 'Polygon' && to.tag === 'Polygon')
    return sameNode(old, to) ? to : polygonMove(old, to);
  if (old.tag === 'Path' && to.tag === 'Path') return pathMove(old, to);
  if (old.tag !== 'Glyphs' || to.tag !== 'Glyphs') return leafMove(old, to);
  return leafMove({ ...to, x: old.x, y: old.y, scale: old.scale, color: old.color }, to);
}
