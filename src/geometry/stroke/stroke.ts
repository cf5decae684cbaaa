// The outline of a stroke, whole or cut into dashes.
import { limit } from '../../check/expect';
import type { Contour } from '../contours';
import { toleranceAt } from '../curves';
import { limitPoints, sizeOf, type Subpath } from '../path/subpath';
import type { Point } from '../plane';
import { EdgeTracer } from './edge';
import type { StrokeStyle } from './style';
import { direction, trackOf, type Chord, type Track } from './track';

const between = (a: Point, b: Point, fraction: number): Point =>
  fraction === 1 ? b : { x: a.x + (b.x - a.x) * fraction, y: a.y + (b.y - a.y) * fraction };

function headingAt({ entry, exit }: Chord, fraction: number): Point {
  if (entry === exit) return entry;
  const { x, y } = between(entry, exit, fraction);
  return direction(x, y);
}

/** The part of a chord between two distances from its start. */
function part(chord: Chord, start: number, end: number): Chord {
  const [first, last] = [start / chord.length, end / chord.length];
  return {
    from: between(chord.from, chord.to, first),
    to: between(chord.from, chord.to, last),
    entry: headingAt(chord, first),
    exit: headingAt(chord, last),
    length: end - start,
    smooth: chord.smooth,
  };
}

const lengthOf = ({ chords }: Track): number => chords.reduce((sum, { length }) => sum + length, 0);

/** The dashes of a track. `pattern` has the lengths of dashes and gaps in turn, and is not all 0. */
function dashesOf(track: Track, pattern: readonly number[]): Track[] {
  if (track.chords[0].length === 0) return [track];
  const dashes: Track[] = [];
  let drawn: Chord[] = [];
  /** Which dash or gap of the endless pattern this is, and how much of it is still to come. */
  let index = 0;
  let left = pattern[0];
  for (const chord of track.chords) {
    // What is left of a chord after rounding errors alone starts no new dash.
    for (let at = 0; at < chord.length * (1 - 1e-9);) {
      if (left <= chord.length * 1e-12 && (index % 2 === 1 || drawn.length > 0)) {
        if (drawn.length > 0) dashes.push({ chords: drawn, closed: false });
        drawn = [];
        index++;
        left = pattern[index % pattern.length];
        continue;
      }
      const step = Math.min(left, chord.length - at);
      if (index % 2 === 0) drawn.push(part(chord, at, at + step));
      at += step;
      left -= step;
    }
  }
  if (drawn.length === 0) return dashes;
  if (dashes.length === 0) return [{ chords: drawn, closed: track.closed }];
  // A dash that runs on over the start of a closed track is joined there, and has no caps.
  if (track.closed && pattern[0] > 0) {
    dashes[0] = { chords: drawn.concat(dashes[0].chords), closed: false };
  } else {
    dashes.push({ chords: drawn, closed: false });
  }
  return dashes;
}

/** Dashes in one stroke. */
const MAX_DASHES = 100_000;

/**
 * The contours that, filled by the non-zero rule, make the stroke along a figure. By default they are
 * smooth in proportion to its size.
 */
export function stroked(
  subpaths: readonly Subpath[],
  style: StrokeStyle,
  tolerance = toleranceAt(sizeOf(subpaths) || style.width),
): Contour[] {
  const { width, cap, join, dash } = style;
  if (width === 0) return [];
  const radius = width / 2;
  const tracer = new EdgeTracer({ radius, cap, join, tolerance });
  const period = dash.reduce((sum, length) => sum + length, 0);
  let [chords, dashes] = [0, 0];
  for (const subpath of subpaths) {
    const track = trackOf(subpath, radius, tolerance);
    chords += track.chords.length;
    limitPoints(chords);
    if (period === 0) tracer.trace(track);
    else {
      dashes += Math.ceil((Math.ceil(lengthOf(track) / period) * dash.length) / 2);
      limit(dashes, '', MAX_DASHES, 'dashes');
      for (const part of dashesOf(track, dash)) tracer.trace(part);
    }
  }
  return tracer.contours;
}
