// How the parts of one thing get to the next scene: which of them move, and which cross-fade.
import { contains } from '../../geometry/boxes';
import { IDENTITY, isUniform, multiply, transformBox, translation } from '../../geometry/matrix';
import type { Matrix } from '../../geometry/matrix';
import type { Box, Point } from '../../geometry/plane';
import { layoutBounds } from '../builders/arguments';
import type { Group, Scene } from '../nodes';
import { transformed } from '../transformed';
import { INVISIBLE, isNear, moveBetween, ORIGIN, sameContent, slide } from './moves';
import type { Placement, Step } from './moves';
import { isDerived, nodeOf, type Branch, type LeafNode, type Part } from './things';

type Parts = readonly Part[];

export const boxOf = (parts: Parts): Box => layoutBounds(parts.map(nodeOf));

/** A part under a uniform transform. */
export function moved<T extends Part>(part: T, [k, , , , dx, dy]: Matrix): T {
  if (k === 1 && dx === 0 && dy === 0) return part;
  if (part.tag !== 'Branch') return transformed<LeafNode>(part, k, dx, dy) as T;
  return { ...part, group: transformed(part.group, k, dx, dy) };
}

/**
 * How far the box `old` lies from `box`. Boxes of different sizes are taken to share their middle, unless
 * a side is about `expected` away. Text that grows in place then does not slide, however it is aligned.
 */
export function offsetOf(old: Box, box: Box, expected: Point = ORIGIN): Point {
  const along = (start: number, growth: number, wanted: number): number => {
    const offsets = [start, start + growth / 2, start + growth];
    const isExpected = offsets.some((it) => Math.abs(it - wanted) <= Math.abs(growth) / 8);
    return isExpected ? wanted : offsets[1];
  };
  return {
    x: along(old.x - box.x, old.w - box.w, expected.x),
    y: along(old.y - box.y, old.h - box.h, expected.y),
  };
}

const isText = ({ tag }: Part): boolean => tag === 'Text' || tag === 'Glyphs';
const isDerivedPart = (part: Part): boolean => part.tag === 'Branch' && isDerived(part.group);

function corresponds(old: Part | undefined, part: Part): boolean {
  if (!old) return false;
  if (old.tag !== 'Branch' && part.tag !== 'Branch') return sameContent(old, part);
  return old.tag === part.tag && isDerivedPart(old) === isDerivedPart(part);
}

/** The steps of the most common thing: one of leaves that all keep their content. */
export function leafSteps(before: Parts, after: Parts): Step[] | undefined {
  if (before.length !== after.length) return undefined;
  const steps = new Array<Step>(after.length);
  for (let i = 0; i < after.length; i++) {
    const old = before[i];
    const part = after[i];
    if (old.tag === 'Branch' || part.tag === 'Branch' || !sameContent(old, part)) return undefined;
    steps[i] = moveBetween(old, part);
  }
  return steps;
}

/** How far back a thing starts. A first part that stays says so best, whatever was added to it. */
function offsetOfThing(before: Parts, after: Parts): Point {
  const [old, first] = [before, after].map((parts) => parts.find((it) => !isDerivedPart(it)));
  return old && first && corresponds(old, first)
    ? offsetOf(boxOf([old]), boxOf([first]))
    : offsetOf(boxOf(before), boxOf(after));
}

/** For each later part, whether it moves from the earlier one of its index. The others cross-fade. */
function movingParts(before: Parts, after: Parts, offset: Point): boolean[] {
  const moves = after.map((part, i) => corresponds(before.at(i), part));
  if (before.length !== after.length) {
    // Parts were added or removed, so the indices hold only as long as the parts move with the thing.
    const movesWithThing = (part: Part, i: number): boolean => {
      if (!moves[i] || isDerivedPart(part)) return moves[i];
      const own = offsetOf(boxOf([before[i]]), boxOf([part]), offset);
      return isNear(own.x, offset.x) && isNear(own.y, offset.y);
    };
    const first = after.findIndex((part, i) => !movesWithThing(part, i));
    return first < 0 ? moves : moves.fill(false, first);
  }
  const changed = after.flatMap((part, i) =>
    isText(part) && !moves[i] ? [{ from: boxOf([before[i]]), to: boxOf([part]) }] : [],
  );
  if (changed.length === 0) return moves;
  // A badge that is made to fit its text cross-fades with it, or the text would spill out.
  const isBadge = (old: Box, box: Box): boolean =>
    changed.some(
      ({ from, to }) =>
        (to.w > old.w || from.w > box.w) && contains(old, from) && contains(box, to),
    );
  return after.map(
    (part, i) => moves[i] && (isText(part) || !isBadge(boxOf([before[i]]), boxOf([part]))),
  );
}

/** A thing without the Groups that an interrupted `tween` put around its parts. */
class Unwrapped {
  readonly parts: Part[] = [];
  /** For each part, how it was still stretched or faded. */
  readonly placements: (Placement | undefined)[] = [];
  /** The content that was fading out, by the index of the part that it lies under. */
  readonly remnants: { nodes: Scene; placement: Placement }[][] = [];

  constructor(parts: Parts) {
    this.add(parts, IDENTITY, 1);
  }

  private add(parts: Parts, transform: Matrix, opacity: number): void {
    const isExact = isUniform(transform);
    const placement = isExact ? { opacity } : { transform, opacity };
    for (const part of parts) {
      if (part.tag !== 'Branch' || !part.group.tweened) {
        this.parts.push(isExact ? moved(part, transform) : part);
        this.placements.push(isExact && opacity === 1 ? undefined : placement);
        continue;
      }
      const { group, entries } = part;
      const own = {
        transform: multiply(transform, group.transform ?? IDENTITY),
        opacity: opacity * (group.opacity ?? 1),
      };
      if (group.tweened === 'current') {
        const inner = entries.flatMap((it) => (it.tag === 'Thing' ? it.parts : it));
        this.add(inner, own.transform, own.opacity);
      } else {
        this.remnants[this.parts.length] ??= [];
        this.remnants[this.parts.length].push({ nodes: group.children, placement: own });
      }
    }
  }
}

/**
 * The steps of a thing's parts. `groupStep` gives the step of one that is a Group. `expected` is how far
 * back the whole thing starts, if these parts are only its shadow or its outline.
 */
export function partSteps(
  given: Parts,
  after: Parts,
  key: Group['key'],
  groupStep: (old: Branch, branch: Branch, offset: Point) => Step,
  expected?: Point,
): Step[] {
  const [first] = given;
  if (given.length === 1 && first.tag === 'Branch' && first.group.tweened) {
    // A thing that was fading as one goes on doing so.
    const { opacity = 1, ...group } = first.group;
    const opaque = (): Step[] => partSteps([{ ...first, group }], after, key, groupStep, expected);
    if (opacity < 1) return [slide(opaque(), key, { opacity }, {})];
  }
  const { parts: before, placements, remnants } = new Unwrapped(given);
  const offset = expected ?? offsetOfThing(before, after);
  const moves = movingParts(before, after, offset);
  const steps: Step[] = [];

  const fadeOut = (nodes: Scene, from: Placement, { x, y }: Point): void => {
    if (nodes.length === 0 || (from.opacity ?? 1) < INVISIBLE) return;
    const transform = multiply(translation(-x, -y), from.transform ?? IDENTITY);
    steps.push(slide(nodes, key, from, { transform, opacity: 0 }, 'previous'));
  };
  const addRemnants = (index: number): void =>
    remnants[index]?.forEach(({ nodes, placement }) => fadeOut(nodes, placement, offset));

  /** The old parts fade out and the new ones fade in, while both go the same way. Neither is stretched. */
  const crossFade = (old: Parts, parts: Parts, placement: Placement = {}): void => {
    const box = transformBox(placement.transform ?? IDENTITY, boxOf(old));
    const own = old.length > 0 && parts.length > 0 ? offsetOf(box, boxOf(parts), offset) : offset;
    fadeOut(old.map(nodeOf), placement, own);
    const from = { transform: translation(own.x, own.y), opacity: 0 };
    if (parts.length > 0) steps.push(slide(parts.map(nodeOf), key, from, {}));
  };
  const move = (old: Part, part: Part): Step =>
    part.tag === 'Branch'
      ? groupStep(old as Branch, part, offset)
      : moveBetween(old as LeafNode, part);

  // Each iteration takes a run of parts that all cross-fade, or that all move from one placement.
  const count = Math.max(before.length, after.length);
  for (let from = 0, to = 1; from < count; from = to++) {
    const placement = placements[from];
    const isInRun = (i: number): boolean =>
      !moves[i] === !moves[from] && placements[i] === placement && !remnants[i];
    while (to < count && isInRun(to)) to++;
    addRemnants(from);
    const [old, parts] = [before.slice(from, to), after.slice(from, to)];
    if (!moves[from]) {
      crossFade(old, parts, placement);
      continue;
    }
    const own = parts.map((part, i) => move(old[i], part));
    for (const step of placement ? [slide(own, key, placement, {})] : own) steps.push(step);
  }
  addRemnants(count);
  return steps;
}
