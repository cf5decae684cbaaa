// The last step of lowering, for an interpreter that lacks a handler for one of the five shapes.
// Figures and images are rasterised on a grid of about one cell to a unit, and equal cells become a Rect.
import { SceneprintError } from '../check/error';
import { checked, limit } from '../check/expect';
import { MAX_PIECES } from '../check/limits';
import { pack, unpack, withOpacity, type Packed } from '../color/packed';
import { asBox, boxAround, hasArea, intersection, wholePixels } from '../geometry/boxes';
import type { Contour } from '../geometry/contours';
import { eachSpan } from '../geometry/coverage';
import { arc, TURN } from '../geometry/curves';
import { circleNear, cutToBox } from '../geometry/cut';
import {
  scaling,
  transformBox,
  transformPoints,
  translation,
  type Matrix,
} from '../geometry/matrix';
import type { Box } from '../geometry/plane';
import { resampled, scalingCost } from '../image/resample';
import { hasSize } from '../scene/bounds';
import { polygon, rect } from '../scene/builders/shapes';
import { withHints } from '../scene/nodes';
import type { Circle, Gradient, Pixels, Polygon, Rect } from '../scene/nodes';
import { gradientImage } from './gradient';

type Size = Pick<Box, 'w' | 'h'>;

/** Past this radius, an outline of the whole circle has too few points to stay near it. */
const LARGEST_WHOLE = 2048;
/** Reading this many pixels takes as long as making one Rect. */
const PIXELS_PER_PIECE = 64;

/** Does work that a handler for `tag` would save. If that exceeds a limit, the error names the handler. */
export function forLackOf<T>(tag: string, work: () => T): T {
  try {
    return checked('LIMIT_EXCEEDED', work);
  } catch (error) {
    if (!(error instanceof SceneprintError)) throw error;
    throw new SceneprintError(error.code, `${error.message}; add a ${tag} handler`);
  }
}

/** A Circle as a Polygon; a huge one as its part in `window`. */
export function circleToPolygon(circle: Circle, window: Box): Polygon {
  const { r, color } = circle;
  const points =
    r <= LARGEST_WHOLE
      ? arc(circle, r, 0, TURN, Math.min(0.05, r / 200)).slice(1)
      : cutToBox(circleNear(circle, window), window);
  return withHints(polygon(points, color), circle);
}

/** One unit, or else the power of two that cuts `length` into 16 to 4,096 cells. */
export function cellSize(length: number): number {
  if (length < 16) return 2 ** Math.max(-1022, Math.floor(Math.log2(length) - 4));
  return 2 ** Math.max(0, Math.ceil(Math.log2(length / 4096)));
}

/** The nearest whole cells, and one at least. */
function rounded({ x, y, w, h }: Box): Box {
  const [left, top] = [Math.round(x), Math.round(y)];
  const [right, bottom] = [Math.round(x + w), Math.round(y + h)];
  return { x: left, y: top, w: Math.max(1, right - left), h: Math.max(1, bottom - top) };
}

/** Collects runs of equal cells from the top down, and joins each to an equal one just above it. */
class Runs {
  readonly all: { x: number; y: number; w: number; h: number; color: Packed }[] = [];
  /** For each column, the last run that started in it. */
  private readonly latest: (Runs['all'][number] | undefined)[] = [];

  add(row: number, from: number, to: number, color: Packed): void {
    if (color >>> 24 === 0) return;
    const above = this.latest[from];
    if (above?.color === color && above.w === to - from && above.y + above.h === row) {
      above.h++;
      return;
    }
    const run = { x: from, y: row, w: to - from, h: 1, color };
    this.all.push(run);
    this.latest[from] = run;
  }

  /** The runs were counted from the corner of `part`, in cells of this size. */
  toRects(part: Box, cell: Size): Rect[] {
    return this.all.map(({ x, y, w, h, color }) => {
      const left = (part.x + x) * cell.w;
      const top = (part.y + y) * cell.h;
      return rect(left, top, w * cell.w, h * cell.h, unpack(color));
    });
  }
}

/** Cuts the shapes of one picture into Rects that do not overlap. It refuses to make too many. */
export class RectCutter {
  private readonly cell: Size;
  private readonly toCells: Matrix;
  private pieces = 0;

  constructor(private readonly window: Box) {
    this.cell = { w: cellSize(window.w), h: cellSize(window.h) };
    this.toCells = scaling(1 / this.cell.w, 1 / this.cell.h);
  }

  /** Counts the work for a shape and returns it undone, so that too much is refused before any is done. */
  plan(shape: Polygon | Pixels | Gradient): () => Rect[] {
    if (shape.tag !== 'Polygon') return this.planImage(shape);
    const visible = cutToBox(shape.points, this.window);
    const box = asBox(visible);
    if (box) return () => [rect(box.x, box.y, box.w, box.h, shape.color)].filter(hasSize);
    if (visible.length < 3) return () => [];
    const points = transformPoints(this.toCells, visible);
    this.count(cellsAlong(points), 'Polygon');
    return () => this.figureRects(points, pack(shape.color));
  }

  private count(pieces: number, tag: string): void {
    this.pieces += pieces;
    forLackOf(tag, () =>
      limit(Math.ceil(this.pieces), 'scene', MAX_PIECES, 'pieces when it is lowered'),
    );
  }

  /** A cell that is partly covered is translucent, so that thin lines and small glyphs still show. */
  private figureRects(points: Contour, color: Packed): Rect[] {
    const part = wholePixels(boxAround(points));
    const moved = transformPoints(translation(-part.x, -part.y), points);
    const runs = new Runs();
    eachSpan([moved], part.w, part.h, false, (row, from, to, coverage) => {
      runs.add(row, from, to, withOpacity(color, coverage / 255));
    });
    return runs.toRects(part, this.cell);
  }

  private planImage(shape: Pixels | Gradient): () => Rect[] {
    const image = shape.tag === 'Pixels' ? shape.image : gradientImage(shape);
    const box = transformBox(this.toCells, shape);
    const part = intersection(rounded(box), wholePixels(transformBox(this.toCells, this.window)));
    if (!hasArea(part)) return () => [];
    this.count((part.w * part.h + scalingCost(image, box, part) / 8) / PIXELS_PER_PIECE, 'Pixels');
    return () => this.imageRuns(resampled(image, box, part), part).toRects(part, this.cell);
  }

  private imageRuns(colors: Int32Array, { w, h }: Box): Runs {
    const runs = new Runs();
    for (let row = 0; row < h; row++) {
      const before = runs.all.length;
      for (let from = 0, to = 1; to <= w; to++) {
        const color = colors[row * w + from];
        if (to < w && colors[row * w + to] === color) continue;
        runs.add(row, from, to, color);
        from = to;
      }
      this.count(runs.all.length - before, 'Pixels');
    }
    return runs;
  }
}

/** About how many cells the edges of a contour pass through. */
function cellsAlong(points: Contour): number {
  let cells = 0;
  let from = points[points.length - 1];
  for (const to of points) {
    cells += Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
    from = to;
  }
  return cells;
}
