// Placed items as calls to a 2D context.
import type { Budget } from '../check/limits';
import { multiplied, pack } from '../color/packed';
import { grown, hasArea, intersection, union, wholePixels } from '../geometry/boxes';
import { samePoint } from '../geometry/contours';
import { TURN } from '../geometry/curves';
import {
  determinant,
  inverse,
  isUniform,
  multiply,
  scaling,
  transformBox,
  type Matrix,
} from '../geometry/matrix';
import { outlineOf } from '../geometry/path/outline';
import { isCurve, type Subpath } from '../geometry/path/subpath';
import type { Box, Point } from '../geometry/plane';
import { MITER_LIMIT, scaledStyle, type StrokeStyle } from '../geometry/stroke/style';
import { Blur, BLUR_REACH } from '../image/blur';
import { bytesOfColors, colorsOf } from '../image/content';
import { resampled, shrunk } from '../image/resample';
import { drawnBounds, glyphPaths, isEvenOdd, matrixOf, orientationOf } from '../render/drawable';
import type { Drawable, Layer, PlacedFigure, PlacedGradient, PlacedPath } from '../render/drawable';
import type { PlacedPixels, PlacedText } from '../render/drawable';
import { rescaled, type PlacedGlyphs } from '../render/drawable';
import { lineOf, stopsOf } from '../render/gradient';
import { EM, isFigure } from '../scene/nodes';
import { FONT_FAMILY } from '../scene/text-metrics';
import { transformOf, type CanvasContext, type Scratches } from './context';

/** The last font's string is reused, because a browser looks up the very same string faster. */
let lastFont = { size: 0, css: '' };

function fontOf(size: number): string {
  if (size !== lastFont.size) lastFont = { size, css: `${+size.toFixed(4)}px ${FONT_FAMILY}` };
  return lastFont.css;
}

/** Lays text out as the other interpreters do: unhinted, and whatever the caller had set. */
function resetText(ctx: CanvasContext): void {
  ctx.textBaseline = 'alphabetic';
  if (ctx.textRendering) ctx.textRendering = 'geometricPrecision';
  if (ctx.direction) ctx.direction = 'ltr';
  if ((ctx.letterSpacing ?? '0px') !== '0px') ctx.letterSpacing = '0px';
  if ((ctx.wordSpacing ?? '0px') !== '0px') ctx.wordSpacing = '0px';
}

/** Adds subpaths to the current path. Transforming the points here saves three calls for each figure. */
function traceSubpaths(ctx: CanvasContext, subpaths: readonly Subpath[], matrix: Matrix): void {
  const [a, b, c, d, e, f] = matrix;
  const xOf = ({ x, y }: Point): number => a * x + c * y + e;
  const yOf = ({ x, y }: Point): number => b * x + d * y + f;
  for (const { segments, closed } of subpaths) {
    ctx.moveTo(xOf(segments[0].from), yOf(segments[0].from));
    // A canvas drops a line of no length, where SVG draws its caps as a dot.
    if (segments.every((it) => !isCurve(it) && samePoint(it.from, it.to))) {
      ctx.lineTo(xOf(segments[0].to) + 0.001, yOf(segments[0].to));
      continue;
    }
    for (const it of segments) {
      if (isCurve(it))
        ctx.bezierCurveTo(xOf(it.c1), yOf(it.c1), xOf(it.c2), yOf(it.c2), xOf(it.to), yOf(it.to));
      else ctx.lineTo(xOf(it.to), yOf(it.to));
    }
    if (closed) ctx.closePath();
  }
}

/** Makes a figure the current path. */
function trace(ctx: CanvasContext, figure: PlacedFigure): void {
  ctx.beginPath();
  switch (figure.tag) {
    case 'Rect':
      return ctx.rect(figure.x, figure.y, figure.w, figure.h);
    case 'Circle':
      return ctx.arc(figure.x, figure.y, figure.r, 0, TURN);
    case 'Polygon':
      return figure.points.forEach(({ x, y }, i) =>
        i === 0 ? ctx.moveTo(x, y) : ctx.lineTo(x, y),
      );
    case 'Path':
      return traceSubpaths(ctx, outlineOf(figure.d).subpaths, matrixOf(figure));
  }
}

/** What the painters of one picture share. */
interface Job {
  readonly scratches: Scratches;
  readonly budget: Budget;
}

/** Draws items on one context. It sets a colour, a line or a font only when that changes. */
export class CanvasPainter {
  private fill = '';
  private line = '';
  private size = 0;
  /** From the items' coordinates to the pixels of the canvas. It is read when it is first needed. */
  private matrix: Matrix | undefined;

  constructor(
    private readonly ctx: CanvasContext,
    private readonly job: Job,
  ) {}

  draw(item: Drawable): void {
    const { ctx } = this;
    switch (item.tag) {
      case 'Rect':
        this.setFill(item.color);
        return ctx.fillRect(item.x, item.y, item.w, item.h);
      case 'Text':
        return this.drawText(item);
      case 'Glyphs':
        return this.drawGlyphs(item);
      case 'Gradient':
        return this.drawGradient(item);
      case 'Pixels':
        return this.drawImage(item);
      case 'Layer':
        return this.drawLayer(item);
      default:
        trace(ctx, item);
        if (item.tag === 'Path' && item.stroke) return this.strokePath(item, item.stroke);
        this.setFill(item.color);
        return isEvenOdd(item) ? ctx.fill('evenodd') : ctx.fill();
    }
  }

  private toCanvas(): Matrix {
    return (this.matrix ??= transformOf(this.ctx));
  }

  /** Runs `draw` under a further transform. What it changes of the context is undone. */
  private under(matrix: Matrix, draw: () => void): void {
    this.ctx.save();
    try {
      this.ctx.transform(...matrix);
      draw();
    } finally {
      this.ctx.restore();
    }
  }

  private setFill(color: string): void {
    if (color !== this.fill) this.ctx.fillStyle = this.fill = color;
  }

  private setLine(color: string, { width, cap, join, dash }: StrokeStyle): void {
    const { ctx } = this;
    const line = `${color} ${width} ${cap} ${join} ${dash.join()}`;
    if (line === this.line) return;
    this.line = line;
    Object.assign(ctx, { strokeStyle: color, lineWidth: width, lineCap: cap, lineJoin: join });
    Object.assign(ctx, { miterLimit: MITER_LIMIT, lineDashOffset: 0 });
    ctx.setLineDash(dash.some(Boolean) ? [...dash] : []);
  }

  /** Strokes the current path. */
  private strokePath({ color, scale, linear }: PlacedPath, style: StrokeStyle): void {
    this.setLine(color, scaledStyle(style, scale));
    if (linear) this.under(linear, () => this.ctx.stroke());
    else this.ctx.stroke();
  }

  private drawText(item: PlacedText): void {
    const { ctx } = this;
    const { x, y, text, color, size, stroke } = item;
    if (this.size === 0) resetText(ctx);
    if (size !== this.size) ctx.font = fontOf((this.size = size));
    ctx.textAlign = item.align;
    if (stroke) this.setLine(color, scaledStyle(stroke, size / EM));
    else this.setFill(color);
    const write = (): void => (stroke ? ctx.strokeText(text, x, y) : ctx.fillText(text, x, y));
    if (item.linear) this.under(orientationOf(item), write);
    else write();
  }

  /** A glyph takes dozens of calls, so a small one that is not rotated is drawn once on a canvas of its own, and stamped. */
  private drawGlyphs(run: PlacedGlyphs): void {
    const { ctx } = this;
    const matrix = this.toCanvas();
    const [k, , , , dx, dy] = matrix;
    const isStamped =
      isUniform(matrix) && !run.linear && !run.stroke && k * run.scale * EM <= LARGEST_STAMP;
    if (!isStamped || !ctx.getTransform) return glyphPaths(run).forEach((path) => this.draw(path));
    ctx.imageSmoothingEnabled = false;
    for (const glyph of run.glyphs) {
      const { color = run.color } = glyph;
      const d = run.outlines[glyph.outline];
      const { id, bounds } = outlineOf(d);
      const scale = k * run.scale * (glyph.scale ?? 1);
      const x = Math.round(((run.x + glyph.x * run.scale) * k + dx) * PLACES) / PLACES;
      const y = Math.round(((run.y + glyph.y * run.scale) * k + dy) * PLACES) / PLACES;
      const box = wholePixels(transformBox([scale, 0, 0, scale, x, y], bounds));
      if (!hasArea(box)) continue;
      if (Math.max(box.w, box.h) > 2 * LARGEST_STAMP) {
        this.draw(glyphPaths({ ...run, glyphs: [glyph] })[0]);
        continue;
      }
      const stamp = this.job.scratches.named(
        `${id} ${scale} ${x - box.x} ${y - box.y} ${color}`,
        () => {
          const scratch = this.job.scratches.blank(box.w, box.h);
          new CanvasPainter(scratch, this.job).draw({
            tag: 'Path',
            x: x - box.x,
            y: y - box.y,
            scale,
            d,
            color,
          });
          return scratch.canvas;
        },
      );
      ctx.drawImage(stamp as never, (box.x - dx) / k, (box.y - dy) / k, box.w / k, box.h / k);
    }
  }

  private drawGradient(item: PlacedGradient): void {
    const { ctx } = this;
    this.under(matrixOf(item), () => {
      const paint = item.radial
        ? ctx.createRadialGradient(0.5, 0.5, 0, 0.5, 0.5, 0.5)
        : ctx.createLinearGradient(...lineOf(item));
      for (const [offset, color] of stopsOf(item)) paint.addColorStop(offset, color);
      ctx.fillStyle = paint;
      ctx.fillRect(0, 0, 1, 1);
    });
  }

  private drawImage(item: PlacedPixels): void {
    const { ctx } = this;
    const { image, opacity = 1 } = item;
    // A canvas shrinks an image by skipping pixels, so it is averaged here first.
    const [a, b, c, d] = multiply(this.toCanvas(), matrixOf(item));
    const [across, down] = [Math.hypot(a, b), Math.hypot(c, d)].map((it) => Math.ceil(it - 0.01));
    const [width, height] = [Math.min(across, image.width), Math.min(down, image.height)];
    const key = `${image.id} ${width} ${height}`;
    this.job.budget.spendOnce(key, image.data.length);
    const { scratches } = this.job;
    const canvas = scratches.named(key, () =>
      scratches.showing(shrunk(image, width, height)),
    ) as never;
    ctx.imageSmoothingEnabled =
      image.sampling === 'smooth' || (across < image.width && down < image.height);
    if (!item.linear && opacity === 1) return ctx.drawImage(canvas, item.x, item.y, item.w, item.h);
    this.under(orientationOf(item), () => {
      ctx.globalAlpha *= opacity;
      ctx.drawImage(canvas, item.x, item.y, item.w, item.h);
    });
  }

  private drawLayer(layer: Layer): void {
    const { ctx } = this;
    const { children, clip, opacity } = layer;
    const matrix = this.toCanvas();
    if (clip && opacity === 1) {
      return this.under([1, 0, 0, 1, 0, 0], () => {
        trace(ctx, clip);
        ctx.clip(isEvenOdd(clip) ? 'evenodd' : 'nonzero');
        const inner = new CanvasPainter(ctx, this.job);
        for (const child of children) inner.draw(child);
      });
    }
    const { width, height } = ctx.canvas as HTMLCanvasElement;
    const box = intersection(wholePixels(transformBox(matrix, layer.bounds)), {
      x: 0,
      y: 0,
      w: width,
      h: height,
    });
    if (!hasArea(box) || determinant(matrix) === 0) return;
    this.under(inverse(matrix), () => {
      ctx.globalAlpha *= opacity;
      if (layer.blur) return this.drawBlurred(layer, layer.blur, box);
      const scratch = this.offscreen(clip ? [{ ...layer, opacity: 1 }] : children, box, 1);
      const { tint } = layer;
      if (tint)
        this.drawPixels(
          colorsOn(scratch).map((it) => multiplied(it, pack(tint))),
          box,
        );
      else ctx.drawImage(scratch.canvas as never, box.x, box.y, box.w, box.h);
    });
  }

  /** A new canvas with the pixels `box` of this one, once its picture is enlarged `k` times. */
  private offscreen(items: readonly Drawable[], box: Box, k: number): CanvasRenderingContext2D {
    this.job.budget.spend(8 * box.w * box.h);
    const scratch = this.job.scratches.blank(box.w, box.h);
    scratch.transform(...multiply([k, 0, 0, k, -box.x, -box.y], this.toCanvas()));
    const painter = new CanvasPainter(scratch, this.job);
    for (const item of items) painter.draw(item);
    return scratch;
  }

  private drawPixels(colors: Int32Array, { x, y, w, h }: Box): void {
    const canvas = this.job.scratches.showing({ width: w, height: h, data: bytesOfColors(colors) });
    this.ctx.drawImage(canvas as never, x, y, w, h);
  }

  /** Draws the pixels `box` of a blurred layer, while the context has no transform. */
  private drawBlurred(
    { children }: Layer,
    { sigma, color }: NonNullable<Layer['blur']>,
    box: Box,
  ): void {
    const { ctx } = this;
    const [a, b, c, d] = this.toCanvas();
    const x = Math.hypot(a * sigma.x, c * sigma.y);
    const y = Math.hypot(b * sigma.x, d * sigma.y);
    if (!color || Math.abs(x - y) > x / 50 || x > WIDEST_SHADOW) {
      // A context's `filter` is missing in Safari, and its shadows are the same in both directions.
      const blur = new Blur({ x, y });
      this.job.budget.spend(blur.costOf(box, color ? 1 : 4));
      // A context would snap an image's edges to the coarse pixels, so it draws finer ones to average.
      const coarse = blur.sourceOf(box);
      const k = Math.min(blur.step, OVERSAMPLING);
      const fine = transformBox(scaling(k), coarse);
      const { data } = this.offscreen(children, fine, k / blur.step).getImageData(
        0,
        0,
        fine.w,
        fine.h,
      );
      const source = resampled({ width: fine.w, height: fine.h, data }, coarse, coarse);
      return this.drawPixels(blur.apply(source, box, color ? pack(color) : undefined), box);
    }
    // A context draws no shadow alone. So what casts it lies off the canvas, and the offset brings it back.
    const own = transformBox(this.toCanvas(), children.map(drawnBounds).reduce(union));
    const source = wholePixels(intersection(own, grown(box, BLUR_REACH * x)));
    if (!hasArea(source)) return;
    const away = Math.ceil(own.x + own.w) + 1;
    // Without a clip, a context may blur all of the canvas.
    trace(ctx, { tag: 'Rect', ...box, color });
    ctx.clip();
    Object.assign(ctx, {
      shadowColor: color,
      shadowBlur: 2 * x,
      shadowOffsetX: away,
      shadowOffsetY: 0,
    });
    const [only] = children;
    const [k, , , , dx, dy] = this.toCanvas();
    if (children.length === 1 && isFigure(only) && isUniform(this.toCanvas())) {
      return new CanvasPainter(ctx, this.job).draw(rescaled(only, k, dx - away, dy));
    }
    const { canvas } = this.offscreen(children, source, 1);
    ctx.drawImage(canvas as never, source.x - away, source.y, source.w, source.h);
  }
}

/** The largest em of a glyph that is stamped, in pixels, and its places along each side of a pixel. */
const [LARGEST_STAMP, PLACES] = [64, 4];
/** In pixels. Browsers limit how far a shadow is blurred. */
const WIDEST_SHADOW = 64;
const OVERSAMPLING = 4;

function colorsOn(ctx: CanvasRenderingContext2D): Int32Array {
  return colorsOf(ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height).data);
}
