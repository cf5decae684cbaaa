import { limit } from '../../check/expect';
import type { Contour } from '../contours';
import { toleranceAt } from '../curves';
import { limitPoints, sizeOf, type Subpath } from '../path/subpath';
import { dashesOf, lengthOf } from './dashes';
import { EdgeTracer, type Nib } from './edge';
import { trackOf } from './track';

/** Dashes in one stroke. */
const MAX_DASHES = 100_000;

export interface StrokeStyle extends Pick<Nib, 'cap' | 'join'> {
  readonly width: number;
  /** The lengths of dashes and gaps in turn. With none above 0, the line is solid. */
  readonly dash: readonly number[];
}

/** The contours that, filled by the non-zero rule, make the stroke along a figure. */
export function stroked(subpaths: readonly Subpath[], style: StrokeStyle): Contour[] {
  const { width, cap, join, dash } = style;
  if (width === 0) return [];
  const [size, reach] = [sizeOf(subpaths), width / 2];
  const tracer = new EdgeTracer({ reach, cap, join, tolerance: toleranceAt(size + width) });
  const period = dash.reduce((sum, length) => sum + length, 0);
  let [pieces, dashes] = [0, 0];
  for (const subpath of subpaths) {
    const track = trackOf(subpath, reach, toleranceAt(size));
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
