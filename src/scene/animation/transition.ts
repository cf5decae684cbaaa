// What happens to each node on the way from one scene to the next. `tween`, the frames of a GIF and
// the CSS of an animated SVG all come from this one tree, so they agree.
import { contains, hasArea } from '../../geometry/boxes';
import { IDENTITY, inverse, isUniform, multiply, translation } from '../../geometry/matrix';
import type { Matrix } from '../../geometry/matrix';
import type { Box, Point } from '../../geometry/plane';
import { layoutBounds } from '../builders/arguments';
import { match } from '../diff/diff';
import { hashNode, sameNode, sameScene } from '../diff/equality';
import type { Group, Scene, SceneNode } from '../nodes';
import { transformed } from '../transformed';
import { isMove, moveBetween, poseOf, sameContent, slide, stretching, transformOf } from './moves';
import type { Step } from './moves';
import { frameWithin, nodeOf, Pairing, ROOT } from './things';
import type { Branch, Entry, Frame, KeyedScene, LeafNode, Part, Thing } from './things';

/** In painter's order. */
export type Transition = readonly Step[];

const ORIGIN = { x: 0, y: 0 };

const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 1e-6;
const sameMatrix = (a = IDENTITY, b = IDENTITY): boolean => a.every((it, i) => isNear(it, b[i]));
const boxOf = (parts: readonly Part[]): Box => layoutBounds(parts.map(nodeOf));
const isText = ({ tag }: Part): boolean => tag === 'Text' || tag === 'Glyphs';
const isShadow = (part: Part | undefined): part is Branch =>
  part?.tag === 'Branch' && !!part.group.shadow;
const onlyBranch = (entries: readonly Entry[]): Branch | undefined =>
  entries.length === 1 && entries[0].tag === 'Branch' && !entries[0].group.shadow
    ? entries[0]
    : undefined;

/**
 * How far the box `old` lies from `box`. Boxes of different sizes may share a side or their middle, so of
 * those three offsets it takes the nearest to `expected`. Text that grows in place then does not slide.
 */
function offsetOf(old: Box, box: Box, expected: Point = ORIGIN): Point {
  const along = (start: number, growth: number, wanted: number): number =>
    [start, start + growth / 2, start + growth].reduce((best, it) =>
      Math.abs(it - wanted) < Math.abs(best - wanted) ? it : best,
    );
  return {
    x: along(old.x - box.x, old.w - box.w, expected.x),
    y: along(old.y - box.y, old.h - box.h, expected.y),
  };
}

/** From the coordinates of `old` to those of `start`. It is undefined if they are the same. */
function relative(old: Frame, start: Frame): Pick<Group, 'transform' | 'angle'> | undefined {
  if (old === start) return undefined;
  const transform = multiply(inverse(start.matrix), old.matrix);
  if (!transform.every(Number.isFinite) || sameMatrix(transform)) return undefined;
  return { transform, angle: old.angle - start.angle };
}

/** Entries as the children of a Group. `frame` is where they lie. */
function wrapped(entries: readonly Entry[], frame: Frame, fields: Partial<Group> = {}): Branch {
  const children = entries.flatMap((it) =>
    it.tag === 'Thing' ? it.parts.map(nodeOf) : nodeOf(it),
  );
  return {
    tag: 'Branch',
    group: { tag: 'Group', children, ...fields },
    entries,
    frame,
    holdsKeys: true,
  };
}

/** A thing's parts, in the coordinates of `start`. */
function partsIn({ parts, frame }: Thing, start: Frame): readonly Part[] {
  const change = relative(frame, start);
  if (!change?.transform) return parts;
  const [k, b, c, d, dx, dy] = change.transform;
  if (!isNear(b, 0) || !isNear(c, 0) || !isUniform([k, 0, 0, isNear(k, d) ? k : d, 0, 0])) {
    const only = onlyBranch(parts);
    if (!only) return [wrapped(parts, frame, change)];
    const { matrix, angle } = frameWithin(frameWithin(ROOT, change), only.group);
    return [{ ...only, group: { ...only.group, transform: matrix, angle } }];
  }
  return parts.map((it) =>
    it.tag === 'Branch'
      ? { ...it, group: transformed(it.group, k, dx, dy) }
      : transformed(it, k, dx, dy),
  );
}

/** The children that move only with their Group. */
const unkeyed = ({ entries }: Branch): Scene =>
  entries.flatMap((it) =>
    it.tag === 'Thing' || (it.tag === 'Branch' && it.holdsKeys) ? [] : nodeOf(it),
  );

/**
 * From the coordinates of a Group's children to those that they had before. A view may move a thing by
 * drawing its children elsewhere, and that is as much a move of the Group as a new transform is.
 */
function shiftOf(old: Branch, branch: Branch): Matrix {
  const [before, after] = [unkeyed(old), unkeyed(branch)];
  if (before.length === 0 || after.length === 0 || sameScene(before, after)) return IDENTITY;
  if (!sameMatrix(old.group.transform, branch.group.transform)) {
    // Under a camera, the tiles that are drawn may change while most stay where they are.
    const staying = match(before, after, hashNode, sameNode).filter((index) => index >= 0);
    if (2 * staying.length >= after.length) return IDENTITY;
  }
  const [start, end] = [layoutBounds(before), layoutBounds(after)];
  const isSimilar =
    before.length === after.length &&
    hasArea(start) &&
    hasArea(end) &&
    isNear(start.w / end.w, start.h / end.h);
  if (isSimilar) return stretching(end, start);
  const { x, y } = offsetOf(start, end);
  return translation(x, y);
}

/** The indices of the parts that move one to one, though the others cross-fade. */
function movingParts(
  before: readonly Part[],
  after: readonly Part[],
  offset: () => Point,
): boolean[] {
  const moves = after.map((part, i) => {
    const old = before.at(i);
    if (!old || old.tag === 'Branch' || part.tag === 'Branch') return old?.tag === part.tag;
    return sameContent(old, part);
  });
  if (before.length !== after.length) {
    // Parts have come or gone, so those after the first that does not move with the thing are others.
    const isRigid = (part: Part, i: number): boolean => {
      const own = moves[i] && offsetOf(boxOf([before[i]]), boxOf([part]), offset());
      return own && isNear(own.x, offset().x) && isNear(own.y, offset().y);
    };
    const first = after.findIndex((part, i) => !isRigid(part, i));
    return first < 0 ? moves : moves.fill(false, first);
  }
  // A badge that is made to fit its text changes with it, or the text would spill out.
  const changed = after.flatMap((part, i) => (isText(part) && !moves[i] ? boxOf([part]) : []));
  return moves.map((isSame, i) => {
    if (!isSame || changed.length === 0 || isText(after[i])) return isSame;
    const [old, box] = [boxOf([before[i]]), boxOf([after[i]])];
    const isResized = !isNear(old.w * box.h, old.h * box.w);
    const fits = (text: Box): boolean => text.w <= old.w && text.h <= old.h;
    return (
      !isResized || !changed.some((text) => contains(box, text) && (!fits(text) || box.w < old.w))
    );
  });
}

/** Works out one transition. A `start` is the frame of some nodes as the motion begins. */
class Planner {
  constructor(private readonly pairing: Pairing) {}

  /** The steps for the children of a Group. With its `old` self, they include what leaves that. */
  steps(branch: Branch, start: Frame, old?: Branch, given = branch.group.children): Step[] {
    const steps: Step[] = [];
    const gone = old && this.leaving(old, branch, start);
    let index = 0;
    for (const entry of branch.entries) {
      for (const step of gone?.get(index) ?? []) steps.push(step);
      const count = entry.tag === 'Thing' ? entry.parts.length : 1;
      const own = this.stepsOf(entry, start);
      for (const step of own?.some(isMove) ? own : given.slice(index, index + count))
        steps.push(step);
      index += count;
    }
    return steps.concat(gone?.get(index) ?? []);
  }

  private stepsOf(entry: Entry, start: Frame): Step[] | undefined {
    if (entry.tag === 'Thing') {
      const old = this.pairing.earlier.get(entry);
      if (old) return this.partSteps(partsIn(old, start), entry.parts, entry.key, start);
      return [slide(entry.parts.map(nodeOf), entry.key, { opacity: 0 }, {})];
    }
    if (entry.tag !== 'Branch' || !entry.holdsKeys) return undefined;
    const { group } = entry;
    const steps = this.steps(entry, frameWithin(start, group));
    const pose = poseOf(group, ORIGIN);
    return steps.some(isMove)
      ? [{ tag: 'GroupMove', group, pivot: ORIGIN, from: pose, to: pose, steps }]
      : undefined;
  }

  private partSteps(
    before: readonly Part[],
    after: readonly Part[],
    key: Thing['key'],
    start: Frame,
  ): Step[] {
    const [old, part] = [before[0], after[0]];
    if (isShadow(old) && isShadow(part) && before.length > 1 && after.length > 1) {
      return [
        this.groupStep(old, part, start),
        ...this.partSteps(before.slice(1), after.slice(1), key, start),
      ];
    }
    const [oldGroup, group] = [onlyBranch(before), onlyBranch(after)];
    if (oldGroup || group) {
      return [
        this.groupStep(
          oldGroup ?? wrapped(before, start),
          group ?? wrapped(after, start, { key }),
          start,
        ),
      ];
    }

    let known: Point | undefined;
    const offset = (): Point => (known ??= offsetOf(boxOf(before), boxOf(after)));
    const moves = movingParts(before, after, offset);
    const steps: Step[] = [];
    for (let from = 0, to = 1; from < Math.max(before.length, after.length); from = to++) {
      const [a, b] = [before[from], after[from]];
      if (moves[from]) {
        steps.push(
          b.tag === 'Branch'
            ? this.groupStep(a as Branch, b, start)
            : moveBetween(a as LeafNode, b),
        );
        continue;
      }
      while (to < Math.max(before.length, after.length) && !moves[to]) to++;
      steps.push(...crossFade(before.slice(from, to), after.slice(from, to), key, offset()));
    }
    return steps;
  }

  private groupStep(old: Branch, branch: Branch, start: Frame): Step {
    const { group } = branch;
    // Functions of scenes that were applied one after another make a chain of Groups, which all move.
    const isChain =
      onlyBranch(old.entries) !== undefined || onlyBranch(branch.entries) !== undefined;
    const [oldPivot, ownPivot] = [old.group.pivot, group.pivot];
    let shift = IDENTITY;
    if (!isChain) shift = shiftOf(old, branch);
    else if (oldPivot && ownPivot)
      shift = translation(oldPivot.x - ownPivot.x, oldPivot.y - ownPivot.y);
    const [k, , , , dx, dy] = inverse(shift);
    const pivot =
      ownPivot ?? (oldPivot ? { x: oldPivot.x * k + dx, y: oldPivot.y * k + dy } : ORIGIN);
    const from = poseOf(
      { ...old.group, transform: multiply(old.group.transform ?? IDENTITY, shift) },
      pivot,
    );
    const to = poseOf(group, pivot);

    const inner = frameWithin(start, { transform: transformOf(from, pivot), angle: from.angle });
    const linkOf = ({ entries, frame }: Branch): Branch =>
      onlyBranch(entries) ?? wrapped(entries, frame);
    const oldLink = isChain && linkOf(old);
    const steps = oldLink
      ? [
          this.groupStep(
            { ...oldLink, group: transformed(oldLink.group, k, dx, dy) },
            linkOf(branch),
            inner,
          ),
        ]
      : this.steps(branch, inner, old);
    const isStill =
      from.angle === to.angle &&
      from.opacity === to.opacity &&
      sameMatrix(transformOf(from, pivot), group.transform);
    return isStill && !steps.some(isMove)
      ? group
      : { tag: 'GroupMove', group, pivot, from, to, steps };
  }

  /** The nodes of an entry that leave, in the Groups that they lie in. */
  private leavingNodes(entry: Entry): SceneNode[] {
    if (entry.tag === 'Thing')
      return this.pairing.leaving.has(entry) ? entry.parts.map(nodeOf) : [];
    if (entry.tag !== 'Branch' || !entry.holdsKeys) return [];
    const children = entry.entries.flatMap((it) => this.leavingNodes(it));
    return children.length > 0 ? [{ ...entry.group, children }] : [];
  }

  /**
   * What fades out, by the index among the later children that it lies just under. Each stays under the
   * next node that both scenes have, so it is neither hidden nor brought to the front.
   */
  private leaving(old: Branch, branch: Branch, start: Frame): Map<number, Step[]> | undefined {
    if (this.pairing.leaving.size === 0 || !old.holdsKeys) return undefined;
    const { children } = branch.group;
    const starts = new Map<Thing | undefined, number>();
    for (const it of branch.entries)
      if (it.tag === 'Thing') starts.set(this.pairing.earlier.get(it), it.start);
    const partners = match(
      children,
      old.group.children,
      hashNode,
      (a, b) => a.key === b.key && sameNode(a, b),
    );
    const place = relative(old.frame, start);

    const byIndex = new Map<number, Step[]>();
    let [above, index] = [children.length, old.group.children.length];
    for (const entry of [...old.entries].reverse()) {
      index -= entry.tag === 'Thing' ? entry.parts.length : 1;
      const partner = entry.tag === 'Thing' ? (starts.get(entry) ?? -1) : partners[index];
      if (partner >= 0) above = partner;
      const nodes = this.leavingNodes(entry);
      if (nodes.length === 0) continue;
      const steps = byIndex.get(above) ?? [];
      steps.push(
        slide(
          nodes,
          entry.tag === 'Thing' ? entry.key : undefined,
          { ...place },
          { ...place, opacity: 0 },
        ),
      );
      byIndex.set(above, steps);
    }
    for (const steps of byIndex.values()) steps.reverse();
    return byIndex;
  }
}

/** The old parts fade out and the new ones fade in, while both go the same way. Neither is stretched. */
function crossFade(
  before: readonly Part[],
  after: readonly Part[],
  key: Thing['key'],
  expected: Point,
): Step[] {
  const { x, y } =
    before.length > 0 && after.length > 0
      ? offsetOf(boxOf(before), boxOf(after), expected)
      : expected;
  const out = slide(before.map(nodeOf), key, {}, { transform: translation(-x, -y), opacity: 0 });
  const into = slide(after.map(nodeOf), key, { transform: translation(x, y), opacity: 0 }, {});
  return [out, into].filter(({ steps }) => steps.length > 0);
}

/** The way from one scene to another. Nodes that stay are taken from `given`, as the user wrote them. */
export const transition = (before: KeyedScene, after: KeyedScene, given?: Scene): Transition =>
  new Planner(new Pairing(before, after)).steps(after, ROOT, before, given);
