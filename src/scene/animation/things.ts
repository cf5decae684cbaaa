// The keyed things of a scene, at any depth, and which thing of one scene is which of the next.
import { each, fail, show } from '../../check/expect';
import { IDENTITY, multiply, type Matrix } from '../../geometry/matrix';
import { keyOf, type Group, type Scene, type SceneNode } from '../nodes';

export type LeafNode = Exclude<SceneNode, Group>;
type Key = string | number;

/** Where some nodes lie in their scene: the transform of the Groups around them, and the sum of their angles. */
export interface Frame {
  readonly matrix: Matrix;
  readonly angle: number;
}

export const ROOT: Frame = { matrix: IDENTITY, angle: 0 };

/** The frame of a Group's children. */
export const frameWithin = (
  outer: Frame,
  { transform, angle = 0 }: Pick<Group, 'transform' | 'angle'>,
): Frame =>
  transform ? { matrix: multiply(outer.matrix, transform), angle: outer.angle + angle } : outer;

/** A Group, with the things among its children. */
export interface Branch {
  readonly tag: 'Branch';
  readonly group: Group;
  readonly entries: readonly Entry[];
  /** That of its children. */
  readonly frame: Frame;
  readonly holdsKeys: boolean;
}

export type Part = LeafNode | Branch;

/** The neighbouring nodes that have one key. */
export interface Thing {
  readonly tag: 'Thing';
  readonly key: Key;
  /** The index of its first node among its siblings. */
  readonly start: number;
  readonly parts: Part[];
  readonly frame: Frame;
  /** The things within it, if it holds a Group. */
  inner: Scope | undefined;
}

export type Entry = Part | Thing;

/**
 * The things directly within a scene or another thing. A Group with no key hides none. A shadow or an
 * outline repeats the keys of what it is made from, so those are kept apart, in the order they come.
 */
interface Scope {
  readonly things: Map<Key, Thing>;
  readonly repeats: Map<Key, Thing[]>;
}

/** A checked scene, with its things. */
export interface KeyedScene extends Branch {
  readonly scope: Scope;
}

export const nodeOf = (part: Part): SceneNode => (part.tag === 'Branch' ? part.group : part);

const newScope = (): Scope => ({ things: new Map(), repeats: new Map() });

/** Reads the things of some nodes into a scope. */
class Indexer {
  constructor(
    private readonly scope: Scope,
    private readonly isRepeat: boolean,
  ) {}

  branch(group: Group, outer: Frame, place = 'children'): Branch {
    const frame = frameWithin(outer, group);
    const indexer = group.shadow || group.stroke ? new Indexer(this.scope, true) : this;
    const entries = indexer.entries(group.children, frame, place);
    const holdsKeys = entries.some(
      (it) => it.tag === 'Thing' || (it.tag === 'Branch' && it.holdsKeys),
    );
    return { tag: 'Branch', group, entries, frame, holdsKeys };
  }

  private entries(nodes: Scene, frame: Frame, place: string): Entry[] {
    const entries: Entry[] = [];
    each(nodes, place, (_, start) => {
      const node = nodes[start];
      const key = keyOf(node);
      if (key === undefined) {
        entries.push(node.tag === 'Group' ? this.branch(node, frame) : node);
        return;
      }
      let thing = entries.at(-1);
      if (thing?.tag !== 'Thing' || thing.key !== key) {
        thing = { tag: 'Thing', key, start, parts: [], frame, inner: undefined };
        this.add(thing);
        entries.push(thing);
      }
      if (node.tag !== 'Group') thing.parts.push(node);
      else thing.parts.push(new Indexer((thing.inner ??= newScope()), false).branch(node, frame));
    });
    return entries;
  }

  private add(thing: Thing): void {
    const { things, repeats } = this.scope;
    const { key } = thing;
    if (this.isRepeat) {
      const earlier = repeats.get(key);
      if (earlier) earlier.push(thing);
      else repeats.set(key, [thing]);
      return;
    }
    const other = things.get(key);
    if (other) {
      fail(
        'key',
        `${show(key)} is also the key of the node at [${other.start}]; give each thing its own`,
      );
    }
    things.set(key, thing);
  }
}

/** Finds the things of a scene that lies at `place`. It fails if a key comes in two places. */
export function withThings(scene: Scene, place: string): KeyedScene {
  const scope = newScope();
  // A generator of frames may fill the same array again.
  const root = new Indexer(scope, false).branch(
    { tag: 'Group', children: [...scene] },
    ROOT,
    place,
  );
  return { ...root, scope };
}

/** The things of two scenes that are the same. */
export class Pairing {
  /** For each thing of the later scene, its earlier self. */
  readonly earlier = new Map<Thing, Thing>();
  /** The things of the earlier scene that the later one lacks. */
  readonly leaving = new Set<Thing>();
  /** The things of each scene that have no partner in their own scope, apart from shadows and outlines. */
  private readonly arriving: Thing[] = [];
  private readonly strays: Thing[] = [];

  constructor(before: KeyedScene, after: KeyedScene) {
    this.pairScopes(before.scope, after.scope);
    // A card that goes from a keyed hand to a keyed table is still the same card, if no other has its key.
    const strays = new Map<Key, Thing | undefined>();
    for (const thing of this.strays)
      strays.set(thing.key, strays.has(thing.key) ? undefined : thing);
    for (const thing of this.arriving) {
      const old = strays.get(thing.key);
      if (old && this.leaving.delete(old)) this.pair(old, thing);
    }
  }

  private pair(old: Thing, thing: Thing): void {
    this.earlier.set(thing, old);
    if (old.inner || thing.inner)
      this.pairScopes(old.inner ?? newScope(), thing.inner ?? newScope());
  }

  private pairScopes(before: Scope, after: Scope): void {
    for (const [key, thing] of after.things) {
      const old = before.things.get(key);
      if (old) this.pair(old, thing);
      else this.arriving.push(thing);
    }
    for (const [key, old] of before.things) {
      if (after.things.has(key)) continue;
      this.leaving.add(old);
      this.strays.push(old);
    }
    for (const [key, olds] of before.repeats) {
      const things = after.repeats.get(key) ?? [];
      olds.forEach((old, i) => (things[i] ? this.pair(old, things[i]) : this.leaving.add(old)));
    }
  }
}
