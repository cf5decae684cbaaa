import { checked, mismatch } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import { toDevice, type DeviceScene } from '../scene/device/device-scene';
import { sizeOptions, type SizeOptions } from '../scene/device/size-options';
import type { Pixels, Scene, Shape } from '../scene/shapes';
import { FONT_FAMILY } from '../scene/text-metrics';
import { pixelsPainter } from './canvas-bitmaps';
import type { CanvasContext } from './canvas-context';
import type { Interpreter } from './interpreter';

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

/** Returns a function that draws shapes. It sets a colour or a font only when that changes. */
function painter(ctx: CanvasContext): (shape: Shape) => void {
  let color = '';
  let size = 0;
  let paintPixels: ((shape: Pixels) => void) | undefined;
  return (shape) => {
    if (shape.tag !== 'Pixels' && shape.color !== color) ctx.fillStyle = color = shape.color;
    switch (shape.tag) {
      case 'Rect':
        return ctx.fillRect(shape.x, shape.y, shape.w, shape.h);
      case 'Text':
        if (size === 0) resetText(ctx);
        if (shape.size !== size) ctx.font = fontOf((size = shape.size));
        ctx.textAlign = shape.align;
        return ctx.fillText(shape.text, shape.x, shape.y);
      case 'Circle':
        ctx.beginPath();
        ctx.arc(shape.x, shape.y, shape.r, 0, 2 * Math.PI);
        return ctx.fill();
      case 'Polygon':
        ctx.beginPath();
        shape.points.forEach(({ x, y }, i) => (i === 0 ? ctx.moveTo(x, y) : ctx.lineTo(x, y)));
        return ctx.fill();
      case 'Pixels':
        return (paintPixels ??= pixelsPainter(ctx))(shape);
    }
  };
}

/**
 * Whether the backdrop will replace every pixel of the picture's box, so that clearing it first
 * would only paint it twice. The caller's transform or blending may prevent that.
 */
function isCovered(ctx: CanvasContext, { width, height, backdrop }: DeviceScene): boolean {
  const { globalAlpha, globalCompositeOperation, filter = 'none' } = ctx;
  return (
    backdrop.some(({ w, h, color }) => w === width && h === height && color.length === 7) &&
    globalAlpha === 1 &&
    globalCompositeOperation === 'source-over' &&
    filter === 'none' &&
    ctx.getTransform?.().isIdentity === true
  );
}

/** A canvas is easily passed in place of its context. */
function checkContext(ctx: CanvasContext): void {
  if (typeof ctx?.fillRect === 'function') return;
  checked('INVALID_OPTION', () => mismatch(ctx, 'ctx', "a 2D context, from getContext('2d')"));
}

function draw(ctx: CanvasContext, picture: DeviceScene): void {
  const { width, height, content, backdrop, shapes, overflows } = picture;
  const paint = painter(ctx);
  ctx.save();
  try {
    if (!isCovered(ctx, picture)) ctx.clearRect(0, 0, width, height);
    backdrop.forEach(paint);
    if (overflows) {
      ctx.beginPath();
      ctx.rect(content.x, content.y, content.w, content.h);
      ctx.clip();
    }
    shapes.forEach(paint);
  } finally {
    ctx.restore();
  }
}

/**
 * An interpreter that draws on a 2D context, from its origin and under its transform. It clears
 * the picture's box first, and leaves the context's state as it found it.
 *
 * @example
 * ```ts
 * canvas(ctx, { scale: devicePixelRatio }).render(view(state));
 * ```
 */
export function canvas(ctx: CanvasContext, options: SizeOptions = {}): Interpreter<void> {
  checkContext(ctx);
  const size = sizeOptions(options);
  return { render: (scene, viewport) => draw(ctx, toDevice(scene, viewport, size)) };
}

/** The options of {@link drawScene}. */
export interface DrawOptions extends SizeOptions {
  /** What to show. `viewportOf(scene)` by default. */
  readonly viewport?: Viewport | undefined;
}

/** Checks a scene now, and returns a function that draws it later, as `canvas` does. */
export function drawScene(scene: Scene, options: DrawOptions = {}): (ctx: CanvasContext) => void {
  const size = sizeOptions(options, ['viewport']);
  const picture = toDevice(scene, options.viewport, size);
  return (ctx) => {
    checkContext(ctx);
    // An image may have been written to since.
    const hasImages = picture.shapes.some(({ tag }) => tag === 'Pixels');
    draw(ctx, hasImages ? toDevice(scene, options.viewport, size) : picture);
  };
}
