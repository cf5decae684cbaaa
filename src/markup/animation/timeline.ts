// Merges the frames of an animation into one list of elements, each with the time for which it shows.
import { differences } from '../../scene/diff/match';

/** An element that shows from the picture numbered `from` until just before the one numbered `to`. */
export interface Appearance {
  readonly markup: string;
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

const sameMarkup = (a: Link, b: Link): boolean => a.markup === b.markup;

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
  show(elements: readonly string[], picture: number): boolean {
    const links = elements.map((markup): Link => ({
      markup,
      from: picture,
      to: Infinity,
      next: undefined,
    }));
    const [gone, come] = differences(this.showing, links, hashMarkup, sameMarkup);
    for (const link of gone) link.to = picture;
    const staying = this.showing.filter(({ to }) => to === Infinity);
    let [before, stayed, came] = [this.head, 0, 0];
    this.showing = links.map((link) => {
      if (link !== come[came]) return (before = staying[stayed++]);
      came++;
      this.length += link.markup.length;
      link.next = before.next;
      before.next = link;
      return (before = link);
    });
    return gone.length + come.length > 0;
  }

  *appearances(): Generator<Appearance> {
    for (let link = this.head.next; link; link = link.next) yield link;
  }
}
