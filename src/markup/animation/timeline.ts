// Merges the frames of an animation into one list of elements, each with the time for which it shows.
import { differences } from '../../scene/diff/diff';

/** One element of a picture. */
export interface Element {
  readonly markup: string;
  /** If it moves during this picture: the style that says how. */
  readonly motion?: string;
  /** Whether it is gone at the end of that motion. */
  readonly leaves?: boolean;
}

/** An element that shows from the picture numbered `from` until just before the one numbered `to`. */
export interface Appearance extends Element {
  readonly from: number;
  /** Infinity while it still shows. */
  to: number;
}

/** A link in the list of all appearances, which is in painter's order. */
interface Link extends Appearance {
  next: Link | undefined;
}

function hashMarkup({ markup }: Link): number {
  let hash = 0;
  for (let i = 0; i < markup.length; i++) hash = Math.imul(hash ^ markup.charCodeAt(i), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** A motion belongs to an appearance's first picture, so an element that moves starts a new one. */
const continues = (old: Link, link: Link): boolean =>
  old.markup === link.markup && !old.leaves && link.motion === undefined;

/**
 * An element that stays from one picture to the next, in the same order among the others that stay,
 * is one appearance. A new one goes straight after the element that is painted before it. So those
 * that show at any one time are in that picture's order.
 */
export class Timeline {
  /** The characters of all appearances. */
  length = 0;
  private readonly head: Link = { markup: '', from: 0, to: 0, next: undefined };
  private showing: Link[] = [];

  /** Makes these elements the picture numbered `picture`. False if they are those of the last. */
  show(elements: readonly Element[], picture: number): boolean {
    const links = elements.map((element): Link => ({
      from: picture,
      to: Infinity,
      next: undefined,
      ...element,
    }));
    const [gone, come] = differences(this.showing, links, hashMarkup, continues);
    for (const link of gone) link.to = picture;
    const staying = this.showing.filter(({ to }) => to === Infinity);
    let previous = this.head;
    let [stayed, added] = [0, 0];
    this.showing = [];
    for (const link of links) {
      if (link === come[added]) {
        added++;
        this.length += link.markup.length + (link.motion?.length ?? 0);
        link.next = previous.next;
        previous.next = link;
        previous = link;
      } else {
        previous = staying[stayed];
        stayed++;
      }
      this.showing.push(previous);
    }
    return gone.length + come.length > 0;
  }

  *appearances(): Generator<Appearance> {
    for (let link = this.head.next; link; link = link.next) yield link;
  }
}
