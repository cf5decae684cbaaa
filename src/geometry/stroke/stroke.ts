// The outline of a stroke, whole or cut into dashes.
import { limit } from '../../check/expect';
import type { Contour } from '../contours';
import { toleranceAt } from '../curves';
import { limitPoints, sizeOf, type Subpath } from '../path/subpath';
import type { Point } from '../plane';
import { EdgeTracer } from './edge';
import type { StrokeStyle } from './style';
import { direction, trackOf, type Piece, type Track } from './track';

const between = (a: Point, b: Point, share: number): Point =>
  share === 1 ? b : { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };

function headingAt({ entry, exit }: Piece, share: number): Point {
  if (entry === exit) return entry;
  const { x, y } = between(entry, exit, share);
  return direction(x, y);
}

/** The part of a piece between two distances from its start. */
function part(piece: Piece, start: number, end: number): Piece {
  const [first, last] = [start / piece.length, end / piece.length];
  return {
    from: between(piece.from, piece.to, first),
    to: between(piece.from, piece.to, last),
    entry: headingAt(piece, first),
    exit: headingAt(piece, last),
    length: end - start,
    smooth: piece.smooth,
  };
}

export const lengthOf = ({ pieces }: Track): number =>
  pieces.reduce((sum, { length }) => sum + length, 0);

/** The dashes of a track. `pattern` has the lengths of dashes and gaps in turn, and is not all 0. */
function dashesOf(track: Track, pattern: readonly number[]): Track[] {
  if (track.pieces[0].length === 0) return [track];
  const dashes: Track[] = [];
  let drawn: Piece[] = [];
  /** Which dash or gap of the endless pattern this is, and how much of it is still to come. */
  let turn = 0;
  let left = pattern[0];
  for (const piece of track.pieces) {
    // What is left of a piece after rounding errors alone starts no new dash.
    for (let at = 0; at < piece.length * (1 - 1e-9);) {
      if (left <= piece.length * 1e-12 && (turn % 2 === 1 || drawn.length > 0)) {
        if (drawn.length > 0) dashes.push({ pieces: drawn, closed: false });
        drawn = [];
        left = pattern[++turn % pattern.length];
        continue;
      }
      const step = Math.min(left, piece.length - at);
      if (turn % 2 === 0) drawn.push(part(piece, at, at + step));
      at += step;
      left -= step;
    }
  }
  if (drawn.length === 0) return dashes;
  if (dashes.length === 0) return [{ pieces: drawn, closed: track.closed }];
  // A dash that runs on over the start of a closed track is joined there, and has no caps.
  if (track.closed && pattern[0] > 0)
    dashes[0] = { pieces: drawn.concat(dashes[0].pieces), closed: false };
  else dashes.push({ pieces: drawn, closed: false });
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
  const reach = width / 2;
  const tracer = new EdgeTracer({ reach, cap, join, tolerance });
  const period = dash.reduce((sum, length) => sum + length, 0);
  let [pieces, dashes] = [0, 0];
  for (const subpath of subpaths) {
    const track = trackOf(subpath, reach, tolerance);
    limitPoints((pieces += track.pieces.length));
    if (period === 0) tracer.trace(track);
    else {
      dashes += Math.ceil((Math.ceil(lengthOf(track) / period) * dash.length) / 2);
      limit(dashes, '', MAX_DASHES, 'dashes');
      for (const part of dashesOf(track, dash)) tracer.trace(part);
    }
  }
  return tracer.contours;
}
