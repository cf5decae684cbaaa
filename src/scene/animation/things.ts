// The keyed things of a scene, at any depth, and which thing of one scene is which of the next.
import { each, fail, show } from '../../check/expect';
import { IDENTITY, multiply, type Matrix } from '../../geometry/matrix';
import { keyOf, type Group, type Scene, type SceneNode } from '../nodes';

export type LeafNode = Exclude<SceneNode, Group>;
type Key = string | number;

/** The coordinates of some nodes: the transforms of the Groups around them, and the sum of their angles. */
export interface Space {
  readonly transform: Matrix;
  readonly angle: number;
}

export const ROOT: Space = { transform: IDENTITY, angle: 0 };

/** The space of a Group's children. */
export const spaceWithin = (outer: Space, { transform, angle = 0 }: Partial<Space>): Space =>
  transform
    ? { transform: multiply(outer.transform, transform), angle: outer.angle + angle }
    : outer;

/** A Group, with the things among its children. */
export interface Branch {
  readonly tag: 'Branch';
  readonly group: Group;
  readonly entries: readonly Entry[];
  /** The space of its children. */
  readonly space: Space;
  readonly holdsKeys: boolean;
}

export type Part = LeafNode | Branch;

/** The neighbouring nodes that have one key. */
export interface Thing {
  readonly tag: 'Thing';
  readonly key: Key;
  /** Its number among all the things of its scene. */
  readonly id: number;
  /** The index of its first node among its siblings. */
  readonly start: number;
  readonly parts: Part[];
  readonly space: Space;
  /** The things within it, if it holds a Group. */
  readonly inner: Scope | undefined;
}

export type Entry = Part | Thing;

/** The things directly within a scene or another thing, by name. A Group with no key hides none. */
class Scope extends Map<Key, Thing> {
  private copies: Map<Key, number> | undefined;

  /** A shadow or an outline repeats the keys of what it is made from, so each copy gets a numbered name. */
  nameForCopy(key: Key): string {
    this.copies ??= new Map();
    const count = (this.copies.get(key) ?? 0) + 1;
    this.copies.set(key, count);
    return `\0${count} ${typeof key} ${key}`;
  }
}

/** A checked scene, with its things. */
export interface KeyedScene extends Branch {
  readonly scope: Scope;
  readonly count: number;
}

export const nodeOf = (part: Part): SceneNode => (part.tag === 'Branch' ? part.group : part);

/** Whether a Group draws the shadow or the outline of its children, instead of them. */
export const isDerived = ({ shadow, stroke }: Group): boolean => !!(shadow ?? stroke);

export const holdsKeys = (entry: Entry): boolean =>
  entry.tag === 'Thing' || (entry.tag === 'Branch' && entry.holdsKeys);

/** Finds the things of a scene that lies at `place`. It fails if a key comes in two places. */
export function withThings(scene: Scene, place: string): KeyedScene {
  let count = 0;

  function branchOf(group: Group, outer: Space, scope: Scope, inCopy: boolean, at: string): Branch {
    const space = spaceWithin(outer, group);
    const isCopy = inCopy || isDerived(group);
    // Content that a `tween` was fading out is no longer any thing's.
    const nodes = group.tweened === 'previous' ? [] : group.children;
    const keyAt = (i: number): Key | undefined =>
      group.tweened && nodes[i].key === group.key ? undefined : keyOf(nodes[i]);
    const partOf = (node: SceneNode, within = scope): Part =>
      node.tag === 'Group' ? branchOf(node, space, within, isCopy, 'children') : node;

    const entries: Entry[] = [];
    let end = 0;
    each(nodes, at, (_, start) => {
      if (start < end) return;
      const key = keyAt(start);
      if (key === undefined) return void entries.push(partOf(nodes[start]));
      const name = isCopy ? scope.nameForCopy(key) : key;
      const other = scope.get(name);
      if (other) {
        const reason = `${show(key)} is also the key of the node at [${other.start}]`;
        fail('key', `${reason}; give each thing its own`);
      }
      end = start + 1;
      while (end < nodes.length && nodes[end].key === key) end++;
      const own = nodes.slice(start, end);
      const inner = own.some((it) => it.tag === 'Group') ? new Scope() : undefined;
      const parts = inner ? own.map((it) => partOf(it, inner)) : (own as LeafNode[]);
      const thing: Thing = { tag: 'Thing', key, id: count++, start, parts, space, inner };
      scope.set(name, thing);
      entries.push(thing);
    });
    return { tag: 'Branch', group, entries, space, holdsKeys: entries.some(holdsKeys) };
  }

  const scope = new Scope();
  // A generator of frames may fill the same array again.
  const root = branchOf({ tag: 'Group', children: [...scene] }, ROOT, scope, false, place);
  return { ...root, scope, count };
}

/** The things that two scenes have in common. */
export interface Pairing {
  /** By the id of a thing of the later scene, its earlier self. */
  readonly earlier: readonly (Thing | undefined)[];
  /** By the id of a thing of the earlier scene, its later self. */
  readonly later: readonly (Thing | undefined)[];
}

export function paired(before: KeyedScene, after: KeyedScene): Pairing {
  const earlier = new Array<Thing | undefined>(after.count);
  const later = new Array<Thing | undefined>(before.count);
  const arrivals: [name: Key, thing: Thing][] = [];
  /** The things that have left their scope. A name that several of them share has none. */
  const departures = new Map<Key, Thing | undefined>();

  function pair(old: Thing, thing: Thing): void {
    earlier[thing.id] = old;
    later[old.id] = thing;
    if (old.inner || thing.inner) pairScopes(old.inner, thing.inner);
  }

  function pairScopes(from: Scope | undefined, to: Scope | undefined): void {
    to?.forEach((thing, name) => {
      const old = from?.get(name);
      if (old) pair(old, thing);
      else arrivals.push([name, thing]);
    });
    from?.forEach((old, name) => {
      if (!later[old.id]) departures.set(name, departures.has(name) ? undefined : old);
    });
  }

  pairScopes(before.scope, after.scope);
  // A card that goes from a keyed hand to a keyed table is still the same card.
  for (const [name, thing] of arrivals) {
    const old = departures.get(name);
    if (old && !later[old.id]) pair(old, thing);
  }
  return { earlier, later };
}
