// How an SVG plays with no script. One CSS animation counts the pictures in the variable `--t`, and
// each group shows while that is from its `--a` up to its `--b`. So all change at the same instant.
// A viewer that does not apply the rules, or that is asked for reduced motion, shows the last picture.
import { digest } from '../../image/digest';
import { AT_END, AT_START, MOTION_PROPERTY, motionRules } from './motion';
import type { Appearance } from './timeline';

/** When a picture starts and, if things move in it, when they arrive. Both are in milliseconds. */
export interface Cue {
  readonly start: number;
  readonly arrival?: number;
}

/** The pictures of an animation, and how long and how often it plays. */
interface Schedule {
  readonly cues: readonly Cue[];
  readonly duration: number;
  /** 0 is for ever. */
  readonly plays: number;
}

/** CSS clamps opacity to between 0 and 1. This is at least 1 from `--a` up to `--b`, else at most 0. */
const OPACITY = 'calc((var(--t) + 1 - var(--a))*(var(--b) - var(--t)))';

function keyframes({ cues, duration }: Schedule): string {
  // A tick is about a hundredth of a millisecond, and a picture starts up to one early. Otherwise,
  // sought to its exact start, a browser's rounding may show the one before.
  const precision = 10 ** Math.max(0, Math.ceil(Math.log10(duration)));
  const tickOf = (time: number): number =>
    Math.max(0, Math.floor((100 * time * precision) / duration - 0.1));
  const styles = new Map<number, string>();
  cues.forEach(({ start, arrival = start }, picture) => {
    // A motion ends a tick before the next picture can start.
    const [first, last] = [tickOf(start), tickOf(arrival) - 1];
    const shows = `--t:${picture}`;
    styles.set(first, last > first ? `${shows};${AT_START}` : shows);
    if (last > first) styles.set(last, `${shows};${AT_END}`);
  });
  return Array.from(styles, ([tick, style]) => `${tick / precision}%{${style}}`).join('');
}

/** Markup from `timedMarkup`, with the rules that play it. */
export function playedMarkup(body: string, schedule: Schedule): string {
  const { cues, duration, plays } = schedule;
  if (cues.length === 1 || duration === 0) return body;
  // Rules apply to a whole page. They are named after the schedule, so any two of one name are equal.
  const name = `frames-${digest(JSON.stringify(schedule))}`;
  const moves = cues.some(({ arrival }) => arrival !== undefined);
  return (
    `<style>${moves ? MOTION_PROPERTY : ''}@media (prefers-reduced-motion:no-preference){\n` +
    `.${name}{--t:${cues.length - 1};animation:${name} ${duration}ms step-end ${plays || 'infinite'}}\n` +
    `.${name} g[style]{display:inline;opacity:${OPACITY}}\n` +
    (moves ? motionRules(name) : '') +
    `@keyframes ${name}{${keyframes(schedule)}}\n}</style>\n<g class="${name}">${body}</g>`
  );
}

/** A line for each appearance of an animation of so many `pictures`. Neighbours may share a group. */
export function timedMarkup(appearances: Iterable<Appearance>, pictures: number): string {
  let markup = '';
  let group = '';
  for (const { markup: element, motion = '', from, to } of appearances) {
    const lasts = to === Infinity;
    const times = `style="--a:${from};--b:${lasts ? pictures : to}${motion}"`;
    const next = lasts && from === 0 ? '' : `<g ${times}${lasts ? '' : ' display="none"'}>`;
    if (next !== group) markup += `${group && '</g>'}\n${next}`;
    else markup += '\n';
    markup += element;
    group = next;
  }
  return `${markup}${group && '</g>'}`;
}
