// An interpreter with any choice of handlers, which draws on Skia as the guide describes each node.
import { createCanvas, ImageData, Path2D } from '@napi-rs/canvas';
import { defineInterpreter, type Image } from 'sceneprint';
import { skiaContext } from './peers';

export const OPTIONAL = ['Circle', 'Polygon', 'Pixels', 'Path', 'Gradient', 'Glyphs', 'Group'];

/** The optional handlers whose bits are set. */
export const handlersOf = (bits: number) => OPTIONAL.filter((_, i) => (bits >> i) & 1);

export const DRAW: Record<string, (ctx: any, node: any, parts?: any) => void> = {
  Rect(ctx, { x, y, w, h, color }) {
    ctx.fillStyle = color;
    ctx.fillRect(x, y, w, h);
  },
  Text(ctx, { x, y, text, color, size, align }) {
    Object.assign(ctx, {
      fillStyle: color,
      font: `${size}px "DejaVu Sans Mono"`,
      textAlign: align,
    });
    ctx.fillText(text, x, y);
  },
  Circle(ctx, { x, y, r, color }) {
    ctx.fillStyle = color;
    ctx.beginPath();
    ctx.arc(x, y, r, 0, 2 * Math.PI);
    ctx.fill();
  },
  Polygon(ctx, { points, color }) {
    ctx.fillStyle = color;
    ctx.beginPath();
    for (const { x, y } of points) ctx.lineTo(x, y);
    ctx.fill();
  },
  Pixels(ctx, { x, y, w, h, image: { width, height, data, sampling } }) {
    const bitmap = createCanvas(width, height);
    bitmap.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
    ctx.imageSmoothingEnabled = sampling === 'smooth' || w < width;
    ctx.imageSmoothingQuality = 'medium';
    ctx.drawImage(bitmap, x, y, w, h);
  },
  Path(ctx, { x, y, scale, d, color, rule = 'nonzero', stroke }) {
    ctx.save();
    ctx.transform(scale, 0, 0, scale, x, y);
    Object.assign(ctx, { fillStyle: color, strokeStyle: color, miterLimit: 4 });
    if (stroke) {
      Object.assign(ctx, { lineWidth: stroke.width, lineCap: stroke.cap, lineJoin: stroke.join });
      ctx.setLineDash(stroke.dash);
      ctx.stroke(new Path2D(d));
    } else ctx.fill(new Path2D(d), rule);
    ctx.restore();
  },
  Gradient(ctx, { x, y, w, h, colors, angle, radial }) {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const reach = (Math.abs(w * cos) + Math.abs(h * sin)) / 2;
    const paint = radial
      ? ctx.createRadialGradient(0, 0, 0, 0, 0, w / 2)
      : ctx.createLinearGradient(-reach * cos, -reach * sin, reach * cos, reach * sin);
    colors.forEach((color, i) => paint.addColorStop(i / (colors.length - 1), color));
    const height = radial ? w : h;
    ctx.save();
    ctx.transform(1, 0, 0, h / height, x + w / 2, y + h / 2);
    ctx.fillStyle = paint;
    ctx.fillRect(-w / 2, -height / 2, w, height);
    ctx.restore();
  },
  Glyphs(ctx, run) {
    for (const { outline, x, y, scale = 1, color = run.color } of run.glyphs) {
      const at = { x: run.x + x * run.scale, y: run.y + y * run.scale, scale: run.scale * scale };
      DRAW.Path(ctx, { ...at, d: run.outlines[outline], color });
    }
  },
  Group(ctx, { clip, opacity, transform }, parts) {
    const layer = opacity < 1 ? skiaContext(ctx.canvas.width, ctx.canvas.height) : ctx;
    layer.save();
    layer.setTransform(ctx.getTransform());
    layer.transform(...transform);
    if (clip) layer.clip(new Path2D(clip.d), clip.rule);
    for (const part of parts) part(layer);
    layer.restore();
    if (layer === ctx) return;
    ctx.save();
    ctx.resetTransform();
    ctx.globalAlpha = opacity;
    ctx.drawImage(layer.canvas, 0, 0);
    ctx.restore();
  },
};

/** `faults` changes what a handler is given, to make a broken interpreter. */
export function onSkia(handlers: string[], faults: Record<string, (node: any) => object> = {}) {
  const shapes = ['Rect', 'Text', ...handlers].map((tag) => [
    tag,
    (node, parts) => (ctx) => DRAW[tag](ctx, { ...node, ...faults[tag]?.(node) }, parts),
  ]);
  return defineInterpreter<(ctx: unknown) => void, Image>({
    shapes: Object.fromEntries(shapes),
    combine(parts, { width, height }) {
      const ctx = skiaContext(width, height);
      for (const part of parts) part(ctx);
      return ctx.getImageData(0, 0, width, height);
    },
  });
}

/** An interpreter that returns what its handlers got. A Group has its `parts`. */
export const taking = (...handlers: string[]) =>
  defineInterpreter<any, any[]>({
    shapes: Object.fromEntries(
      ['Rect', 'Text', ...handlers].map((tag) => [
        tag,
        (it, parts) => (parts ? { ...it, parts } : it),
      ]),
    ) as any,
    combine: (parts) => [...parts],
  });

/** Renderers differ in how they smooth an edge, so pictures are compared in blocks of 4 by 4 pixels. */
export function blockDistance(a: Image, b: Image) {
  if (a.width !== b.width || a.height !== b.height) throw new Error('The pictures differ in size.');
  const { width, height, data } = a;
  const other = b.data;
  const columns = Math.ceil(width / 4);
  const sums = new Float64Array(4 * columns * Math.ceil(height / 4));
  for (let y = 0, i = 0; y < height; y++) {
    for (let at = 0; at < 4 * width; at++, i++) {
      sums[((y >> 2) * columns + (at >> 4)) * 4 + (at & 3)] += (data[i] - other[i]) / 16;
    }
  }
  const worst = sums.reduce((most, it) => Math.max(most, Math.abs(it)), 0);
  return { worst, mean: sums.reduce((sum, it) => sum + Math.abs(it), 0) / sums.length };
}
