import { scratchesOf, type CanvasContext } from '../canvas/context';
import { CanvasPainter } from '../canvas/painter';
import { checked, mismatch } from '../check/expect';
import { Budget } from '../check/limits';
import type { Viewport } from '../geometry/plane';
import { toDevice, type DeviceScene } from '../render/device-scene';
import type { Drawable } from '../render/drawable';
import { sizeOptions, type SizeOptions } from '../render/size-options';
import type { Scene } from '../scene/nodes';
import type { Interpreter } from './interpreter';

export type { CanvasContext };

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
  const { width, height, content, backdrop, items, overflows } = picture;
  const painter = new CanvasPainter(ctx, { scratches: scratchesOf(ctx), budget: new Budget() });
  ctx.save();
  try {
    if (!isCovered(ctx, picture)) ctx.clearRect(0, 0, width, height);
    for (const item of backdrop) painter.draw(item);
    if (overflows) {
      ctx.beginPath();
      ctx.rect(content.x, content.y, content.w, content.h);
      ctx.clip();
    }
    for (const item of items) painter.draw(item);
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

const hasImage = (item: Drawable): boolean =>
  item.tag === 'Pixels' || (item.tag === 'Layer' && item.children.some(hasImage));

/** Checks a scene now, and returns a function that draws it later, as `canvas` does. */
export function drawScene(scene: Scene, options: DrawOptions = {}): (ctx: CanvasContext) => void {
  const size = sizeOptions(options, ['viewport']);
  const picture = toDevice(scene, options.viewport, size);
  return (ctx) => {
    checkContext(ctx);
    // An image may have been written to since.
    draw(ctx, picture.items.some(hasImage) ? toDevice(scene, options.viewport, size) : picture);
  };
}
