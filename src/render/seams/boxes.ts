// Seams between boxes, one axis at a time. An edge that boxes share snaps to the nearest pixel boundary.
// That would lose a box that is thinner than a pixel, so there boxes extend under their neighbours.
/* eslint-disable purity/no-argument-mutation, no-param-reassign -- Spans and Lines are made here. */
import { opacityOf } from '../../color/packed';
import { inBox, isBox, type BoxItem, type Drawable } from '../drawable';
import { isWhole, solidColor, TOUCH } from './solids';

/** A box along one axis. It is `from` and `to` on the other. */
interface Span {
  readonly index: number;
  readonly item: BoxItem;
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
  /** A span that ends where this one starts, and one that starts where it ends. */
  previous: Span | undefined;
  next: Span | undefined;
  newStart: number;
  newEnd: number;
}

/** By the index of their items. */
type Spans = readonly (Span | undefined)[];

/** The spans that start or end at one place within a pixel. */
interface Line {
  readonly place: number;
  readonly spans: Span[];
}

/** A rule is long and narrow, so that half a pixel more or less would be seen. */
const isRule = ({ start, end, from, to }: Span): boolean => end - start < 4 && to - from > 16;
const isThin = ({ start, end }: Span): boolean => end - start < 1;
const endsOn = ({ start, end }: Span, { place }: Line): boolean => end - place < place - start;
const overlap = (a: Span, b: Span): boolean =>
  Math.min(a.to, b.to) - Math.max(a.from, b.from) > TOUCH;

/** Places that touch have the same key, or neighbouring ones. */
const keyOf = (place: number): number => Math.round((2 * place) / TOUCH);

function lineAt(lines: Map<number, Line>, place: number): Line {
  const key = keyOf(place);
  const known = lines.get(key) ?? lines.get(key - 1) ?? lines.get(key + 1);
  if (known) return known;
  const line = { place, spans: [] };
  lines.set(key, line);
  return line;
}

const START = 1;
const END = 2;

/**
 * Returns a quick test of whether some box may start, or end, at a place within a pixel. Most edges
 * meet nothing, and need no closer look.
 */
function edgeTest(
  items: readonly Drawable[],
  axis: 'x' | 'y',
): ((place: number, kind: number) => boolean) | undefined {
  const mask = Math.min(2 ** 16, 32 * 2 ** Math.ceil(Math.log2(items.length))) - 1;
  let marks: Uint8Array | undefined;
  for (const item of items) {
    if (!isBox(item)) continue;
    const start = axis === 'x' ? item.x : item.y;
    const end = start + (axis === 'x' ? item.w : item.h);
    if (isWhole(start) && isWhole(end)) continue;
    marks ??= new Uint8Array(mask + 1);
    marks[keyOf(start) & mask] |= START;
    marks[keyOf(end) & mask] |= END;
  }
  const table = marks;
  return (
    table &&
    ((place, kind) => {
      const key = keyOf(place);
      const near = table[(key - 1) & mask] | table[key & mask] | table[(key + 1) & mask];
      return (near & kind) !== 0 && !isWhole(place);
    })
  );
}

/** Links the spans that meet on a line. Returns whether there are any. */
function link(line: Line): boolean {
  line.spans.sort((a, b) => a.from - b.from);
  // On each side of the line, the span so far that reaches furthest along it.
  let before: Span | undefined;
  let after: Span | undefined;
  let found = false;
  for (const span of line.spans) {
    const ends = endsOn(span, line);
    const [left, right] = ends ? [span, after] : [before, span];
    if (left && right && overlap(left, right)) {
      left.next ??= right;
      right.previous ??= left;
      found = true;
    }
    if (ends && !(before && before.to > span.to)) before = span;
    if (!ends && !(after && after.to > span.to)) after = span;
  }
  return found;
}

/** The spans of a line, in runs with no gap. A run snaps as one, so a straight outline stays straight. */
function runsOf({ spans }: Line): Span[][] {
  const runs: Span[][] = [];
  let reach = -Infinity;
  for (const span of spans) {
    if (span.from > reach + TOUCH) runs.push([]);
    runs[runs.length - 1].push(span);
    reach = Math.max(reach, span.to);
  }
  return runs;
}

/** The length along which boxes that are not thin meet in a run. */
function sharedLength(run: readonly Span[], line: Line): number {
  let endsReach = -Infinity;
  let startsReach = -Infinity;
  let shared = 0;
  for (const span of run) {
    if (isThin(span)) continue;
    const ends = endsOn(span, line);
    shared += Math.max(0, Math.min(span.to, ends ? startsReach : endsReach) - span.from);
    if (ends) endsReach = Math.max(endsReach, span.to);
    else startsReach = Math.max(startsReach, span.to);
  }
  return shared;
}

/** Snaps a run, unless that would lose a thin cell, or change the weight of a rule that is barely touched. */
function snap(run: readonly Span[], line: Line): void {
  const shared = sharedLength(run, line);
  const wouldSuffer = (span: Span): boolean =>
    isThin(span)
      ? span.previous !== undefined && span.next !== undefined
      : isRule(span) && span.to - span.from > 4 * shared;
  if (shared <= TOUCH || run.some(wouldSuffer)) return;
  const place = Math.round(line.place);
  const wideEnds = run.some((span) => !isRule(span) && !isThin(span) && endsOn(span, line));
  const wideStarts = run.some((span) => !isRule(span) && !isThin(span) && !endsOn(span, line));
  for (const span of run) {
    const ends = endsOn(span, line);
    const isFreeRule = isRule(span) && !(ends ? span.previous : span.next) && !hasMoved(span);
    // A rule beside wider boxes keeps its weight: it stays if it lies over them, and else moves whole.
    if (isThin(span) || (isFreeRule && (ends ? wideEnds : wideStarts))) continue;
    const shift = isFreeRule && !isWhole(ends ? span.start : span.end) ? place - line.place : 0;
    span.newStart = ends ? span.newStart + shift : place;
    span.newEnd = ends ? place : span.newEnd + shift;
  }
  for (const span of run) {
    if (span.newStart === place) span.previous = undefined;
    if (span.newEnd === place) span.next = undefined;
  }
}

/** How well `other` hides what `span` paints in its place, from 0 to 1. */
function hiding(span: Span, other: Span): number {
  if (other.from > span.from + TOUCH || other.to < span.to - TOUCH) return 0;
  const isLater = other.index > span.index;
  if (other.item.tag !== 'Rect') return isLater && solidColor(other.item) ? 1 : 0;
  // Among the bars of a histogram, the shorter extends, whichever is painted first.
  const isLonger = other.to - other.from > span.to - span.from + TOUCH;
  const isAlike = span.item.tag === 'Rect' && span.item.color === other.item.color;
  return isLater || (isLonger && isAlike) ? opacityOf(other.item.color) : 0;
}

/** Whether `span` extends sideways where `other` has no neighbour, so that their corner is empty. */
const overhangs = (span?: Span, other?: Span): boolean =>
  span !== undefined &&
  ((!!span.previous && span.newStart < span.start && !other?.previous) ||
    (!!span.next && span.newEnd > span.end && !other?.next));

/** The fraction of the pixel at one end of a span that its neighbours on that side hide. */
function hiddenBeside(span: Span, side: 'previous' | 'next', sideways: Spans): number {
  let room = side === 'next' ? Math.ceil(span.end) - span.end : span.start - Math.floor(span.start);
  let hidden = 0;
  for (let other = span[side]; other && room > 0; other = other[side]) {
    const opacity = hiding(span, other);
    if (opacity === 0 || overhangs(sideways[span.index], sideways[other.index])) break;
    const length = Math.min(room, other.end - other.start);
    hidden += opacity * length;
    room -= length;
  }
  return hidden;
}

/** Extends a span by as much as its neighbours take from it when they are blended over it. */
function extend(span: Span, sideways: Spans): void {
  const { start, end } = span;
  const before = hiddenBeside(span, 'previous', sideways);
  const after = hiddenBeside(span, 'next', sideways);
  const firstEnd = Math.floor(start) + 1;
  const inOnePixel = end <= firstEnd;
  const first = inOnePixel ? end - start : firstEnd - start;
  const last = inOnePixel ? end - start : end - Math.floor(end);
  span.newStart -= (before * first) / Math.max(first, 1 - before - (inOnePixel ? after : 0));
  if (after > 0)
    span.newEnd += (after * last) / Math.max(last, 1 - after - (inOnePixel ? before : 0));
}

/** The boxes along one axis, once joined, or none if none meet. `sideways` is from the other axis. */
function joinedSpans(items: readonly Drawable[], axis: 'x' | 'y', sideways: Spans): Spans {
  const hasEdge = edgeTest(items, axis);
  if (!hasEdge) return [];
  const lines = new Map<number, Line>();
  const spans = new Array<Span | undefined>(items.length);
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (!isBox(item)) continue;
    const start = axis === 'x' ? item.x : item.y;
    const end = start + (axis === 'x' ? item.w : item.h);
    const first = hasEdge(start, END) ? lineAt(lines, start) : undefined;
    const last = hasEdge(end, START) ? lineAt(lines, end) : undefined;
    if (first === last) continue;
    const from = axis === 'x' ? item.y : item.x;
    const to = from + (axis === 'x' ? item.h : item.w);
    // prettier-ignore
    const span: Span = {
      index, item, start, end, from, to,
      previous: undefined, next: undefined, newStart: start, newEnd: end,
    };
    spans[index] = span;
    first?.spans.push(span);
    last?.spans.push(span);
  }
  const seams = [...lines.values()].filter(link);
  if (seams.length === 0) return [];
  for (const line of seams) for (const run of runsOf(line)) snap(run, line);
  for (const span of spans) if (span?.previous ?? span?.next) extend(span, sideways);
  return spans;
}

const hasMoved = (span?: Span): boolean =>
  span !== undefined && (span.newStart !== span.start || span.newEnd !== span.end);

/** The items, in the same order, with no seam between boxes. */
export function withBoxesJoined(items: readonly Drawable[]): readonly Drawable[] {
  const across = joinedSpans(items, 'x', []);
  const down = joinedSpans(items, 'y', across);
  if (across.length + down.length === 0) return items;
  return items.map((item, index) => {
    const column = across[index];
    const row = down[index];
    if (!isBox(item) || !(hasMoved(column) || hasMoved(row))) return item;
    const x = column ? column.newStart : item.x;
    const y = row ? row.newStart : item.y;
    const w = column ? column.newEnd - x : item.w;
    const h = row ? row.newEnd - y : item.h;
    return inBox(item, x, y, w, h);
  });
}
