// Merges the frames of an animation into one list of elements, each with the time for which it shows.
import { differences } from '../../scene/diff/diff';
import { digest } from '../images';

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

// How an SVG plays with no script. One CSS animation counts the pictures in the variable `--t`, and
// each group shows while that is from its `--a` up to its `--b`. So all change at the same instant.
// A viewer that does not apply the rules, or that is asked for reduced motion, shows the last picture.

/** When the pictures of an animation start, in milliseconds, and how long and how often it plays. */
interface Schedule {
  readonly starts: readonly number[];
  readonly duration: number;
  /** 0 is for ever. */
  readonly plays: number;
}

/** Opacity is cut to the range from 0 to 1. This is at least 1 from `--a` up to `--b`, else at most 0. */
const OPACITY = 'calc((var(--t) + 1 - var(--a))*(var(--b) - var(--t)))';

function keyframes({ starts, duration }: Schedule): string {
  // A picture starts about a hundredth of a millisecond early. Otherwise, sought to its exact start,
  // a browser's rounding may show the one before.
  const precision = 10 ** Math.max(0, Math.ceil(Math.log10(duration)));
  const percent = (start: number): number =>
    Math.max(0, Math.floor((100 * start * precision) / duration - 0.1)) / precision;
  return starts.map((start, picture) => `${percent(start)}%{--t:${picture}}`).join('');
}

/** Markup from `timedMarkup`, with the rules that play it. */
export function playedMarkup(body: string, schedule: Schedule): string {
  const { starts, duration, plays } = schedule;
  if (starts.length === 1 || duration === 0) return body;
  // Rules reach a whole page. Named after the schedule, they can only meet their own equals there.
  const name = `frames-${digest(JSON.stringify(schedule))}`;
  return (
    '<style>@media (prefers-reduced-motion:no-preference){\n' +
    `.${name}{--t:${starts.length - 1};animation:${name} ${duration}ms step-end ${plays || 'infinite'}}\n` +
    `.${name} g[style]{display:inline;opacity:${OPACITY}}\n` +
    `@keyframes ${name}{${keyframes(schedule)}}\n}</style>\n<g class="${name}">${body}</g>`
  );
}

/** A line for each appearance of an animation of so many `pictures`. Neighbours may share a group. */
export function timedMarkup(appearances: Iterable<Appearance>, pictures: number): string {
  let markup = '';
  let group = '';
  for (const { markup: element, from, to } of appearances) {
    const lasts = to === Infinity;
    const times = `style="--a:${from};--b:${lasts ? pictures : to}"`;
    const next = lasts && from === 0 ? '' : `<g ${times}${lasts ? '' : ' display="none"'}>`;
    if (next !== group) markup += `${group && '</g>'}\n${next}`;
    else markup += '\n';
    markup += element;
    group = next;
  }
  return `${markup}${group && '</g>'}`;
}
