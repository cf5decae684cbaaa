// Path data is a string, so what is worked out from it can be kept under the string itself. That is why
// the hundredth copy of a glyph or a stone costs the same however detailed it is.
import { BoundedCache } from '../../check/cache';
import { checked, within } from '../../check/expect';
import { grown } from '../boxes';
import type { Contour } from '../contours';
import { toleranceAt } from '../curves';
import { clamp, type Box } from '../plane';
import { stroked } from '../stroke/stroke';
import { reachOf, sameStyle, type StrokeStyle } from '../stroke/style';
import { parsePath } from './parse';
import { boundsOfSubpaths, flattened, limitSize, type Subpath } from './subpath';

/** Parsed path data, filled or stroked. */
export interface Outline {
  /** No other outline has it. The same path data may get another later. */
  readonly id: number;
  readonly subpaths: readonly Subpath[];
  readonly segmentCount: number;
  /** Holds all that it paints. That of a fill is the smallest such box. */
  readonly bounds: Box;
  readonly stroke: StrokeStyle | undefined;
}

interface Parsed {
  readonly fill: Outline;
  /** The strokes that were last asked for, newest first. */
  strokes: readonly Outline[];
}

const SEGMENT_BYTES = 250;
const POINT_BYTES = 70;
const MAX_STROKES = 8;

const parsed = /* @__PURE__ */ new BoundedCache<Parsed>(
  8 << 20,
  ({ fill }) => 600 + SEGMENT_BYTES * fill.segmentCount,
);
let lastId = 0;

function parse(d: string): Parsed {
  const subpaths = parsePath(d);
  const bounds = boundsOfSubpaths(subpaths);
  limitSize(Math.max(bounds.w, bounds.h));
  const segmentCount = subpaths.reduce((sum, it) => sum + it.segments.length, 0);
  return { fill: { id: ++lastId, subpaths, segmentCount, bounds, stroke: undefined }, strokes: [] };
}

/** The outline of path data. A failed check has the index of the bad character as its place. */
export function outlineOf(d: string, style?: StrokeStyle): Outline {
  const entry = parsed.find(d) ?? parsed.set(d, parse(d));
  if (!style) return entry.fill;
  for (const known of entry.strokes) {
    if (sameStyle(known.stroke as StrokeStyle, style)) return known;
  }
  const { subpaths, segmentCount, bounds } = entry.fill;
  const stroke = { ...style, dash: [...style.dash] };
  const reach = grown(bounds, reachOf(style));
  const outline = { id: ++lastId, subpaths, segmentCount, bounds: reach, stroke };
  entry.strokes = [outline, ...entry.strokes.slice(0, MAX_STROKES - 1)];
  return outline;
}

/** How far a straight edge may stray from its curve, in pixels. It changes a pixel by 8/255 at most. */
const TOLERANCE = 1 / 32;

const DEFAULT_LEVEL = 64;

const flattenings = /* @__PURE__ */ new BoundedCache<readonly Contour[]>(2 << 20, (contours) =>
  contours.reduce((sum, { length }) => sum + POINT_BYTES * length, 0),
);

/**
 * The contours that an outline fills, in its own units. They are smooth when enlarged `scale` times,
 * or by default until the outline is about 1,000 px large.
 */
export function flatten(outline: Outline, scale?: number): readonly Contour[] {
  const { id, subpaths, bounds, stroke } = outline;
  // Sizes within a factor of two share their contours.
  const level = scale === undefined ? DEFAULT_LEVEL : clamp(Math.ceil(Math.log2(scale)), -63, 63);
  return flattenings.get(128 * id + level, () => {
    const tolerance =
      level === DEFAULT_LEVEL ? toleranceAt(Math.max(bounds.w, bounds.h)) : TOLERANCE / 2 ** level;
    const trace = (): Contour[] =>
      stroke ? stroked(subpaths, stroke, tolerance) : flattened(subpaths, tolerance);
    return checked('LIMIT_EXCEEDED', () => within(stroke ? 'stroke' : 'path', trace));
  });
}
