import { BoundedCache } from '../check/cache';
import { checked, mismatch } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import { contentOf, type Content } from '../image/content';
import { Budget } from '../image/cost';
import { poseOf } from '../image/recipes';
import { toDevice, type DeviceScene } from '../render/device-scene';
import { sizeOptions, type SizeOptions } from '../render/size-options';
import type { Pixels, Scene, Shape } from '../scene/nodes';
import { FONT_FAMILY } from '../scene/text-metrics';
import type { Interpreter } from './interpreter';

/**
 * What sceneprint needs of a 2D context. Those of the DOM, OffscreenCanvas and \@napi-rs/canvas
 * all fit, with or without the DOM's types.
 */
export interface CanvasContext {
  /** Only used to make a scratch canvas of the same kind, for Pixels. */
  readonly canvas: unknown;
  fillStyle: unknown;
  font: string;
  textAlign: string;
  textBaseline: string;
  textRendering?: string;
  direction?: string;
  letterSpacing?: string;
  wordSpacing?: string;
  imageSmoothingEnabled: boolean;
  globalAlpha: number;
  /** These three are only read, to learn whether clearing can be skipped and how far images shrink. */
  readonly globalCompositeOperation?: string;
  readonly filter?: string;
  getTransform?(): {
    readonly isIdentity?: boolean;
    readonly a?: number;
    readonly b?: number;
    readonly c?: number;
    readonly d?: number;
  };
  save(): void;
  restore(): void;
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  clearRect(x: number, y: number, w: number, h: number): void;
  fillRect(x: number, y: number, w: number, h: number): void;
  fillText(text: string, x: number, y: number): void;
  beginPath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  rect(x: number, y: number, w: number, h: number): void;
  arc(x: number, y: number, r: number, from: number, to: number): void;
  fill(): void;
  clip(): void;
  drawImage(image: never, x: number, y: number, w: number, h: number): void;
}

/** A context draws only an image that is on another canvas. Those of one context take this much. */
const MAX_BYTES = 64 << 20;
/** About what a canvas takes beside its pixels. */
const CANVAS_BYTES = 16_000;

/** The scratch canvases of each context, by their Content's key and their size. */
const scratches = new WeakMap<CanvasContext, BoundedCache<HTMLCanvasElement>>();

const bytesOf = ({ width, height }: HTMLCanvasElement): number => CANVAS_BYTES + 4 * width * height;

/** A scratch canvas, made by the document of a page's canvas or else by the canvas's own class. */
function canvasOf({ width, height, data }: Content, like: unknown): HTMLCanvasElement {
  const { ownerDocument, constructor } = like as Partial<HTMLCanvasElement>;
  const canvas = ownerDocument
    ? Object.assign(ownerDocument.createElement('canvas'), { width, height })
    : new (constructor as new (w: number, h: number) => HTMLCanvasElement)(width, height);
  const ctx = canvas.getContext('2d') as CanvasRenderingContext2D;
  const imageData = ctx.createImageData(width, height);
  imageData.data.set(data);
  ctx.putImageData(imageData, 0, 0);
  return canvas;
}

/** The whole pixels that a length needs, overlooking the noise of arithmetic. */
const wholeLength = (length: number): number => Math.max(1, Math.ceil(length - 0.01));

/** Returns a function that draws the Pixels shapes of one picture. */
function pixelsPainter(ctx: CanvasContext): (shape: Pixels) => void {
  const canvases = scratches.get(ctx) ?? new BoundedCache(MAX_BYTES, bytesOf);
  scratches.set(ctx, canvases);
  const budget = new Budget();
  const { a = 1, b = 0, c = 0, d = 1 } = ctx.getTransform?.() ?? {};
  const [scaleX, scaleY] = [Math.hypot(a, b), Math.hypot(c, d)];

  return (shape) => {
    const { source, matrix, w, h, opacity } = poseOf(contentOf(shape.image), shape);
    // A canvas shrinks an image by skipping pixels, so it is averaged here first.
    const [across, down] = [wholeLength(w * scaleX), wholeLength(h * scaleY)];
    const width = source.recipe ? across : Math.min(across, source.width);
    const height = source.recipe ? down : Math.min(down, source.height);
    const canvas = canvases.get(`${source.key} ${width} ${height}`, () =>
      canvasOf(budget.bitmapFor(source, width, height), ctx.canvas),
    ) as never;
    const isUpright = matrix[0] > 0 && matrix[1] === 0;
    ctx.imageSmoothingEnabled =
      source.sampling === 'smooth' || (across < source.width && down < source.height);
    if (isUpright && opacity === 1) return ctx.drawImage(canvas, matrix[4], matrix[5], w, h);
    ctx.save();
    ctx.globalAlpha *= opacity;
    ctx.transform(...matrix);
    ctx.drawImage(canvas, 0, 0, 1, 1);
    ctx.restore();
  };
}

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
