// Drawing Pixels on a 2D context, which can only draw an image that is on another canvas.
import { BoundedCache } from '../check/cache';
import { contentOf, type Content } from '../image/content';
import { Budget, poseOf } from '../image/recipes';
import type { Pixels } from '../scene/shapes';
import type { CanvasContext } from './canvas-context';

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
export function pixelsPainter(ctx: CanvasContext): (shape: Pixels) => void {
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
