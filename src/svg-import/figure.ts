// One figure in pixels: where it may paint, how much work that is, and its markup.
import { limit } from '../check/expect';
import { boxAround, grown } from '../geometry/boxes';
import { determinant, IDENTITY, inverse, multiply, scaling } from '../geometry/matrix';
import { transformBox, transformPoint, type Matrix } from '../geometry/matrix';
import { isCurve } from '../geometry/path/subpath';
import type { Box, Point } from '../geometry/plane';
import { STEPS } from './budget';
import { colorAttributes, matrixText, pathData, tag, type Attributes } from './markup';
import type { Figure, GradientPaint, Paint } from './tree';

/** How far from the picture's corner a figure may reach, in pixels. resvg drops one that goes further. */
const MAX_REACH = 1e9;

/** resvg has 32-bit numbers and gives up on tiny ones, so every length that it gets is in pixels. */
export class PlacedFigure {
  /** It paints nothing outside this box, which may be larger than it need be. */
  readonly extent: Box;
  /** How far that box reaches from the picture's corner. */
  readonly reach: number;
  /** The points of its lines and curves, with their control points. */
  readonly points: Point[] = [];
  /** The transform that is left to resvg, because it distorts the stroke. It preserves areas. */
  private readonly distortion: Matrix = IDENTITY;
  /** From its own units to those in which it is written. */
  private readonly written: Matrix;
  /** What the lengths of its stroke are multiplied by. */
  private readonly strokeScale: number = 1;

  constructor(
    private readonly figure: Figure,
    matrix: Matrix,
  ) {
    const { subpaths, stroke, place } = figure;
    if (stroke && !stroke.isNonScaling) {
      const [a, b, c, d] = matrix;
      const scale = Math.sqrt(Math.abs(determinant(matrix)));
      this.strokeScale = scale;
      const isUniform = a * a + b * b + c * c + d * d < 2.000001 * scale * scale;
      if (!isUniform) this.distortion = multiply([a, b, c, d, 0, 0], scaling(1 / scale));
    }
    const { distortion, points } = this;
    const written = distortion === IDENTITY ? matrix : multiply(inverse(distortion), matrix);
    this.written = written;
    for (const { segments } of subpaths) {
      points.push(transformPoint(written, segments[0].from));
      for (const it of segments) {
        if (isCurve(it))
          points.push(transformPoint(written, it.c1), transformPoint(written, it.c2));
        points.push(transformPoint(written, it.to));
      }
    }
    const joinReach = Math.max(Math.SQRT2, stroke?.join === 'miter' ? stroke.miterLimit : 0);
    const box = grown(boxAround(points), (this.strokeWidth / 2) * Math.min(joinReach, 1000));
    this.extent = distortion === IDENTITY ? box : transformBox(distortion, box);
    const { x, y, w, h } = this.extent;
    this.reach = Math.max(-x, -y, x + w, y + h, box.w / 2, box.h / 2);
    limit(Math.ceil(this.reach), place, MAX_REACH, 'px from the picture');
  }

  /** A thin crisp line could fall between the centres of pixels. As in a browser, it is one pixel wide, and paler. */
  private get strokeWidth(): number {
    const { stroke, isCrisp } = this.figure;
    return stroke ? Math.max(stroke.width * this.strokeScale, isCrisp ? 1 : 0) : 0;
  }

  /** The steps that resvg takes to paint the part of it that lies in `shown`. */
  work(shown: Box): number {
    const { fill, stroke } = this.figure;
    const { points, distortion } = this;
    let [length, rows] = [0, 0];
    for (let i = 1; i < points.length; i++) {
      const [dx, dy] = [points[i].x - points[i - 1].x, points[i].y - points[i - 1].y];
      length += Math.abs(dx) + Math.abs(dy);
      rows += Math.min(shown.h, Math.abs(distortion[1] * dx + distortion[3] * dy));
    }
    const dash = stroke?.dash ?? [];
    const period = dash.reduce((sum, it) => sum + it, 0) * this.strokeScale;
    const dashes = dash.length > 0 ? (length / period) * dash.length : 0;
    // A stroke has two sides, and edges of its own at each join and at the ends of each dash.
    if (stroke) rows += 2 * rows + (points.length + dashes) * Math.min(shown.h, this.strokeWidth);
    const isFlat = [fill, stroke?.paint].every((it) => !it || it.kind === 'flat');
    return (
      dashes * STEPS.dash +
      rows * STEPS.edge +
      (rows / (shown.h || 1)) ** 2 * STEPS.crossing +
      shown.w * shown.h * (isFlat ? STEPS.fill : STEPS.blend)
    );
  }

  /** `define` adds an element to the document, and gives the `url()` that refers to it. */
  markup(define: (name: string, attributes: Attributes, children: string) => string): string {
    const { subpaths, fill, stroke, isEvenOdd, isCrisp } = this.figure;
    const { distortion, written, strokeScale } = this;
    const painted = (name: string, paint: Paint | undefined): Attributes => {
      if (!paint || paint.kind === 'pattern') return { [name]: 'none' };
      if (paint.kind === 'flat') return colorAttributes(name, paint.color, paint.opacity);
      const url = define(...gradientOf(paint, multiply(written, paint.matrix)));
      return { [name]: url, [`${name}-opacity`]: paint.opacity };
    };
    const dash = stroke?.dash.map((it) => it * strokeScale).join(' ') || undefined;
    const coverage = stroke && isCrisp ? Math.min(1, stroke.width * strokeScale) : 1;
    const strokeAttributes = stroke && {
      ...painted('stroke', { ...stroke.paint, opacity: stroke.paint.opacity * coverage }),
      'stroke-width': this.strokeWidth,
      'stroke-linecap': stroke.cap,
      'stroke-linejoin': stroke.join,
      'stroke-miterlimit': stroke.join === 'miter' ? Math.min(stroke.miterLimit, 1000) : undefined,
      'stroke-dasharray': dash,
      'stroke-dashoffset': dash && stroke.dashOffset * strokeScale,
    };
    return tag('path', {
      d: pathData(subpaths, written),
      transform: distortion === IDENTITY ? undefined : matrixText(distortion),
      'fill-rule': isEvenOdd ? 'evenodd' : undefined,
      'shape-rendering': isCrisp ? 'crispEdges' : undefined,
      ...painted('fill', fill),
      ...strokeAttributes,
    });
  }
}

function gradientOf(paint: GradientPaint, matrix: Matrix): [string, Attributes, string] {
  const { kind, focus, spread, stops } = paint;
  // One that is squashed to nothing has no inverse, without which resvg would leave the figure out.
  const isUsable =
    Math.abs(determinant(matrix)) > 1e-9 && matrix.every((it) => Math.abs(it) < 1e18);
  const shape = kind === 'linear' ? { x2: 1 } : { cx: 0, cy: 0, r: 1, fx: focus.x, fy: focus.y };
  const gradientTransform = isUsable ? matrixText(matrix) : undefined;
  const written = (isUsable ? stops : stops.slice(-1)).map(({ offset, color, opacity }) =>
    tag('stop', { offset, ...colorAttributes('stop-color', color, opacity) }),
  );
  const attributes = { gradientUnits: 'userSpaceOnUse', gradientTransform, spreadMethod: spread };
  return [`${kind}Gradient`, { ...attributes, ...shape }, written.join('')];
}
