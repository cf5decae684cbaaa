// What happens to each node on the way from one scene to the next. `tween`, the frames of a GIF and
// the CSS of an animated SVG all come from this one tree, so they agree.
import { hasArea } from '../../geometry/boxes';
import { IDENTITY, inverse, multiply, transformPoint, translation } from '../../geometry/matrix';
import type { Matrix } from '../../geometry/matrix';
import type { Box, Point } from '../../geometry/plane';
import { layoutBounds } from '../builders/arguments';
import { match } from '../diff/diff';
import { hashNode, sameNode, sameScene } from '../diff/equality';
import { withoutKey, type Group, type Scene, type SceneNode } from '../nodes';
import { INVISIBLE, isMove, isNear, ORIGIN, poseOf, stretching } from './moves';
import type { GroupMove, Step } from './moves';
import { boxOf, leafSteps, moved, offsetOf, partSteps } from './parts';
import { holdsKeys, isDerived, nodeOf, paired, ROOT, spaceWithin } from './things';
import type { Branch, Entry, KeyedScene, Pairing, Part, Space, Thing } from './things';

/** In painter's order. */
export type Transition = readonly Step[];

const sameMatrix = (a = IDENTITY, b = IDENTITY): boolean => a.every((it, i) => isNear(it, b[i]));

const nodesOf = (entry: Entry): Scene =>
  entry.tag === 'Thing' ? entry.parts.map(nodeOf) : [nodeOf(entry)];

/** The only entry, if it is a Group that draws its children. */
function onlyBranch(entries: readonly Entry[]): Branch | undefined {
  const only = entries[0];
  return entries.length === 1 && only.tag === 'Branch' && !isDerived(only.group) ? only : undefined;
}

/** Entries as one Group. They lie in `space`. */
function asBranch(entries: readonly Entry[], space: Space): Branch {
  const group: Group = { tag: 'Group', children: entries.flatMap(nodesOf) };
  const made: Branch = { tag: 'Branch', group, entries, space, holdsKeys: entries.some(holdsKeys) };
  return onlyBranch(entries) ?? made;
}

/** The parts of a thing as one Group, which takes their key. */
function asKeyedBranch({ parts, key, space }: Thing): Branch {
  const branch = asBranch(parts, space);
  if (branch === parts[0]) return branch;
  const plain = parts.map((it) =>
    it.tag === 'Branch' ? { ...it, group: withoutKey(it.group) } : withoutKey(it),
  );
  const inner = asBranch(plain, space);
  return { ...inner, group: { ...inner.group, key } };
}

/** From the coordinates of `old` to those of `start`. It is `ROOT` if they are the same. */
function relative(old: Space, start: Space): Space {
  if (old === start) return ROOT;
  const transform = multiply(inverse(start.transform), old.transform);
  if (!transform.every(Number.isFinite) || sameMatrix(transform)) return ROOT;
  return { transform, angle: old.angle - start.angle };
}

/** A thing's parts, in the coordinates of `start`. */
function partsIn({ parts, space }: Thing, start: Space): readonly Part[] {
  const change = relative(space, start);
  if (change === ROOT) return parts;
  const [k, b, c, d] = change.transform;
  if (k > 0 && isNear(k, d) && isNear(b, 0) && isNear(c, 0)) {
    return parts.map((it) => moved(it, change.transform));
  }
  const branch = asBranch(parts, space);
  return [{ ...branch, group: { ...branch.group, ...spaceWithin(change, branch.group) } }];
}

/** The uniform transform that takes the box `end` back to `start`, as nearly as one can. */
function shiftBetween(start: Box, end: Box, mayScale = true): Matrix {
  const isSimilar = hasArea(start) && hasArea(end) && isNear(start.w / end.w, start.h / end.h);
  if (mayScale && isSimilar) return stretching(end, start);
  const { x, y } = offsetOf(start, end);
  return translation(x, y);
}

/**
 * From the coordinates of a Group's children to those that they had before. A view may move a thing by
 * drawing its children elsewhere, and that is as much a move of the Group as a new transform is.
 */
function shiftOfChildren(old: Branch, branch: Branch): Matrix {
  const [before, after] = [old, branch].map(({ entries }) =>
    entries.filter((it): it is Part => !holdsKeys(it)).map(nodeOf),
  );
  if (before.length === 0 || after.length === 0 || sameScene(before, after)) return IDENTITY;
  if (!sameMatrix(old.group.transform, branch.group.transform)) {
    // Under a camera, the tiles that are drawn may change while most stay where they are.
    const staying = match(before, after, hashNode, sameNode).filter((index) => index >= 0);
    if (2 * staying.length >= after.length) return IDENTITY;
  }
  return shiftBetween(layoutBounds(before), layoutBounds(after), before.length === after.length);
}

/** The same, for a Group whose children have moves of their own. It goes by the clip or the pivot. */
function shiftOfEffects(old: Group, group: Group): Matrix {
  if (old.clip && group.clip) return shiftBetween(boxOf([old.clip]), boxOf([group.clip]));
  if (!old.pivot || !group.pivot) return IDENTITY;
  return translation(old.pivot.x - group.pivot.x, old.pivot.y - group.pivot.y);
}

/**
 * How the children of a Group get to the next scene:
 *
 * - `parts`: as the parts of a thing. A shadow, an outline or a clipped bar then changes as its figure does.
 * - `chain`: as one more Group. Functions of scenes that were applied in turn then all move.
 * - `rigid`: with the Group.
 */
function treatmentOf(old: Branch, branch: Branch): 'parts' | 'chain' | 'rigid' {
  const { group } = branch;
  const isClipped = !!(old.group.clip && group.clip);
  const isBar = isClipped && group.children.length === 1 && 'color' in group.children[0];
  if ((isBar || isDerived(group)) && !old.holdsKeys && !branch.holdsKeys) return 'parts';
  return isClipped || onlyBranch(old.entries) || onlyBranch(branch.entries) ? 'chain' : 'rigid';
}

function centerOf(nodes: Scene): Point {
  const { x, y, w, h } = layoutBounds(nodes);
  return { x: x + w / 2, y: y + h / 2 };
}

/** A Group that stays where it is. `space` is from the coordinates around it to those of the step. */
function atRest(group: Group, steps: readonly Step[], space: Space): GroupMove {
  const { pivot = ORIGIN, opacity = 1 } = group;
  const pose = poseOf(spaceWithin(space, group), opacity, pivot);
  return { tag: 'GroupMove', group, pivot, from: pose, to: pose, steps };
}

/** A thing that is transparent at one end of the motion. It fades as one. */
function fading(thing: Thing, end: 'from' | 'to', space: Space): GroupMove {
  const children = nodesOf(thing);
  const [first] = children;
  const isGroup = children.length === 1 && first.tag === 'Group';
  const group: Group = isGroup
    ? first
    : { tag: 'Group', children, key: thing.key, tweened: 'current' };
  const move = atRest(group, group.children, space);
  return { ...move, [end]: { ...move[end], opacity: 0 } };
}

/** Works out one transition. A `start` is the space of some nodes as the motion begins. */
class Planner {
  constructor(private readonly pairing: Pairing) {}

  /** The steps for the children of a Group. Given its `old` self, they include what leaves that. */
  steps(branch: Branch, start: Space, old?: Branch, given = branch.group.children): Step[] {
    const steps: Step[] = [];
    const leaving = old && this.leavingSteps(old, branch, start);
    let index = 0;
    for (const entry of branch.entries) {
      leaving?.get(index)?.forEach((it) => steps.push(it));
      const end = index + (entry.tag === 'Thing' ? entry.parts.length : 1);
      const own = this.entrySteps(entry, start);
      if (own?.some(isMove)) for (const step of own) steps.push(step);
      else for (let i = index; i < end; i++) steps.push(given[i]);
      index = end;
    }
    leaving?.get(index)?.forEach((it) => steps.push(it));
    return steps;
  }

  private entrySteps(entry: Entry, start: Space): Step[] | undefined {
    if (entry.tag === 'Thing') return this.thingSteps(entry, start);
    if (entry.tag !== 'Branch' || !entry.holdsKeys) return undefined;
    const { group } = entry;
    const steps = this.steps(entry, spaceWithin(start, group));
    return steps.some(isMove) ? [atRest(group, steps, ROOT)] : undefined;
  }

  private thingSteps(thing: Thing, start: Space): Step[] {
    const old = this.pairing.earlier[thing.id];
    if (!old) return [fading(thing, 'from', ROOT)];
    const before = partsIn(old, start);
    const steps = leafSteps(before, thing.parts);
    if (steps) return steps;
    const oldGroup = onlyBranch(before)?.group;
    if (onlyBranch(thing.parts) || (oldGroup && !oldGroup.tweened)) {
      return [this.groupStep(asBranch(before, start), asKeyedBranch(thing), start)];
    }
    return this.partSteps(before, thing.parts, thing.key, start);
  }

  private partSteps(
    before: readonly Part[],
    after: readonly Part[],
    key: Group['key'],
    start: Space,
    expected?: Point,
  ): Step[] {
    const groupStep = (old: Branch, branch: Branch, offset: Point): Step =>
      this.groupStep(old, branch, start, offset);
    return partSteps(before, after, key, groupStep, expected);
  }

  /** `offset` is how far back the whole thing starts, if the Group is one of several parts. */
  private groupStep(old: Branch, branch: Branch, start: Space, offset?: Point): Step {
    const { group } = branch;
    const treatment = treatmentOf(old, branch);
    const shift =
      treatment === 'rigid' ? shiftOfChildren(old, branch) : shiftOfEffects(old.group, group);
    const unshift = inverse(shift);
    const { transform = IDENTITY, angle = 0, opacity = 1, pivot: oldPivot } = old.group;
    const first = { transform: multiply(transform, shift), angle };
    const rotates = angle !== (group.angle ?? 0);
    const pivot =
      group.pivot ??
      (oldPivot ? transformPoint(unshift, oldPivot) : rotates ? centerOf(group.children) : ORIGIN);

    const inner = spaceWithin(start, first);
    let steps: Step[];
    if (treatment === 'parts') {
      const before = (old.entries as Part[]).map((it) => moved(it, unshift));
      const expected = isDerived(group) ? offset : undefined;
      steps = this.partSteps(before, branch.entries as Part[], undefined, inner, expected);
    } else if (treatment === 'chain') {
      const link = moved(asBranch(old.entries, old.space), unshift);
      steps = [this.groupStep(link, asBranch(branch.entries, branch.space), inner)];
    } else steps = this.steps(branch, inner, old);

    const [from, to] = [poseOf(first, opacity, pivot), poseOf(group, group.opacity ?? 1, pivot)];
    const isStill =
      !rotates && from.opacity === to.opacity && sameMatrix(first.transform, group.transform);
    if (isStill && !steps.some(isMove)) return group;
    return { tag: 'GroupMove', group, pivot, from, to, steps };
  }

  /** The step of an entry that leaves, or of a Group with only those of its things that do. */
  private exitOf(entry: Entry, space: Space): Step | undefined {
    if (entry.tag === 'Thing') {
      const move = this.pairing.later[entry.id] ? undefined : fading(entry, 'to', space);
      return move && move.from.opacity >= INVISIBLE ? move : undefined;
    }
    if (entry.tag !== 'Branch' || !entry.holdsKeys) return undefined;
    const steps = entry.entries.flatMap((it) => this.exitOf(it, ROOT) ?? []);
    return steps.length > 0 ? atRest(entry.group, steps, space) : undefined;
  }

  /**
   * What fades out, by the index among the later children that it lies just under. Each stays under the
   * next node that both scenes have, so it is neither hidden nor brought to the front.
   */
  private leavingSteps(old: Branch, branch: Branch, start: Space): Map<number, Step[]> | undefined {
    if (!old.holdsKeys) return undefined;
    const space = relative(old.space, start);
    const exits = old.entries.map((it) => this.exitOf(it, space));
    if (!exits.some(Boolean)) return undefined;
    const { children } = branch.group;
    const isUnkeyed = (node: SceneNode): boolean => node.key === undefined;
    const indices = children.map((_, i) => i).filter((i) => isUnkeyed(children[i]));
    const oldUnkeyed = old.entries.filter((it) => it.tag !== 'Thing').map(nodeOf);
    const unkeyed = indices.map((i) => children[i]);
    const partners = match(unkeyed, oldUnkeyed, hashNode, sameNode);

    const byIndex = new Map<number, Step[]>();
    let waiting: Step[] = [];
    const putUnder = (index: number): void => {
      byIndex.set(index, (byIndex.get(index) ?? []).concat(waiting));
      waiting = [];
    };
    let unkeyedSoFar = 0;
    old.entries.forEach((entry, i) => {
      const exit = exits[i];
      if (exit) waiting.push(exit);
      const index: number | undefined =
        entry.tag === 'Thing' ? this.indexIn(branch, entry) : indices[partners[unkeyedSoFar++]];
      if (index !== undefined && waiting.length > 0) putUnder(index);
    });
    putUnder(children.length);
    return byIndex;
  }

  /** Where the later self of a thing starts among the children of a Group, if it is one of them. */
  private indexIn({ group }: Branch, old: Thing): number | undefined {
    const thing = this.pairing.later[old.id];
    return thing && group.children[thing.start] === nodeOf(thing.parts[0])
      ? thing.start
      : undefined;
  }
}

/** The way from one scene to another. Nodes that stay are taken from `given`, as the user wrote them. */
export const transition = (before: KeyedScene, after: KeyedScene, given?: Scene): Transition =>
  new Planner(paired(before, after)).steps(after, ROOT, before, given);
