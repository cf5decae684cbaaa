// Drawing Pixels on a 2D context, which can only draw an image that is on another canvas.
import { isUnchanging, type Image } from '../image/image';
import { resized } from '../image/resample';
import type { Pixels } from '../scene/shapes';
import type { CanvasContext } from './canvas-context';

/** An image on a scratch canvas, at its own size or shrunk. */
interface Bitmap {
  readonly imageWidth: number;
  readonly canvas: HTMLCanvasElement;
}

/** For each image's bytes, its bitmaps, newest first. */
type Bitmaps = WeakMap<Image['data'], readonly Bitmap[]>;

/** A tile that is snapped to whole pixels comes in four sizes. */
const MAX_SIZES = 8;

/** The bitmaps of unchanging images, kept for as long as both the context and the image live. */
const lastingBitmaps = new WeakMap<CanvasContext, Bitmaps>();

/** A scratch canvas, made by the document of a page's canvas or else by the canvas's own class. */
function canvasOf({ width, height, data }: Image, like: unknown): HTMLCanvasElement {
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
  const passing: Bitmaps = new WeakMap();
  const lasting: Bitmaps = lastingBitmaps.get(ctx) ?? new WeakMap();
  lastingBitmaps.set(ctx, lasting);
  const { a = 1, b = 0, c = 0, d = 1 } = ctx.getTransform?.() ?? {};
  const [scaleX, scaleY] = [Math.hypot(a, b), Math.hypot(c, d)];

  function canvasFor(image: Image, width: number, height: number): HTMLCanvasElement {
    const store = isUnchanging(image) ? lasting : passing;
    const known = store.get(image.data) ?? [];
    const found = known.find(
      ({ imageWidth, canvas }) =>
        imageWidth === image.width && canvas.width === width && canvas.height === height,
    );
    if (found) return found.canvas;
    const whole = width === image.width && height === image.height;
    const canvas = canvasOf(whole ? image : resized(image, width, height), ctx.canvas);
    store.set(image.data, [{ imageWidth: image.width, canvas }, ...known.slice(0, MAX_SIZES - 1)]);
    return canvas;
  }

  return ({ x, y, w, h, image }) => {
    // A canvas shrinks an image by skipping pixels, so one with `sampling` is averaged here first.
    const across = image.sampling ? wholeLength(w * scaleX) : Infinity;
    const down = image.sampling ? wholeLength(h * scaleY) : Infinity;
    const canvas = canvasFor(image, Math.min(across, image.width), Math.min(down, image.height));
    ctx.imageSmoothingEnabled =
      image.sampling === 'smooth' || (across < image.width && down < image.height);
    ctx.drawImage(canvas as never, x, y, w, h);
  };
}
