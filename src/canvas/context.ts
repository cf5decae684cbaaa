// A 2D context, and the scratch canvases that go with one.
import { BoundedCache } from '../check/cache';
import type { Matrix } from '../geometry/matrix';
import type { Image } from '../image/image';

/**
 * What sceneprint needs of a 2D context. Those of the DOM, OffscreenCanvas and \@napi-rs/canvas
 * all fit, with or without the DOM's types.
 */
export interface CanvasContext {
  /** Only used to make a scratch canvas of the same kind, for Pixels and layers. */
  readonly canvas: unknown;
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  lineCap: string;
  lineJoin: string;
  miterLimit: number;
  lineDashOffset: number;
  shadowBlur: number;
  shadowColor: string;
  shadowOffsetX: number;
  shadowOffsetY: number;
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
    readonly e?: number;
    readonly f?: number;
  };
  save(): void;
  restore(): void;
  transform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  clearRect(x: number, y: number, w: number, h: number): void;
  fillRect(x: number, y: number, w: number, h: number): void;
  fillText(text: string, x: number, y: number): void;
  strokeText(text: string, x: number, y: number): void;
  beginPath(): void;
  closePath(): void;
  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  rect(x: number, y: number, w: number, h: number): void;
  arc(x: number, y: number, r: number, from: number, to: number): void;
  fill(rule?: 'nonzero' | 'evenodd'): void;
  clip(rule?: 'nonzero' | 'evenodd'): void;
  stroke(): void;
  setLineDash(lengths: number[]): void;
  createLinearGradient(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
  ): { addColorStop(offset: number, color: string): void };
  createRadialGradient(
    x1: number,
    y1: number,
    r1: number,
    x2: number,
    y2: number,
    r2: number,
  ): { addColorStop(offset: number, color: string): void };
  drawImage(image: never, x: number, y: number, w: number, h: number): void;
}

export function transformOf(ctx: CanvasContext): Matrix {
  const { a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 } = ctx.getTransform?.() ?? {};
  return [a, b, c, d, e, f];
}

/** A canvas, made by the document of a page's canvas or else by the canvas's own class. */
function canvasLike(like: unknown, width: number, height: number): HTMLCanvasElement {
  const { ownerDocument, constructor } = like as Partial<HTMLCanvasElement>;
  return ownerDocument
    ? Object.assign(ownerDocument.createElement('canvas'), { width, height })
    : new (constructor as new (w: number, h: number) => HTMLCanvasElement)(width, height);
}

/** The images of one context take this much. */
const MAX_BYTES = 64 << 20;
/** About what a canvas takes beside its pixels. */
const CANVAS_BYTES = 16_000;

const bytesOf = ({ width, height }: HTMLCanvasElement): number => CANVAS_BYTES + 4 * width * height;

/** A context draws only an image, a layer or a stamp that is on another canvas. These are the others of one context. */
export class Scratches {
  private readonly images = new BoundedCache(MAX_BYTES, bytesOf);

  constructor(private readonly like: unknown) {}

  /** A new, transparent canvas. */
  blank(width: number, height: number): CanvasRenderingContext2D {
    return canvasLike(this.like, width, height).getContext('2d') as CanvasRenderingContext2D;
  }

  /** A new canvas that shows an image. */
  showing({ width, height, data }: Image): HTMLCanvasElement {
    const ctx = this.blank(width, height);
    const imageData = ctx.createImageData(width, height);
    imageData.data.set(data);
    ctx.putImageData(imageData, 0, 0);
    return ctx.canvas;
  }

  /** The canvas that `key` describes. */
  named(key: string, make: () => HTMLCanvasElement): HTMLCanvasElement {
    return this.images.get(key, make);
  }
}

const scratches = new WeakMap<CanvasContext, Scratches>();

export function scratchesOf(ctx: CanvasContext): Scratches {
  const own = scratches.get(ctx) ?? new Scratches(ctx.canvas);
  scratches.set(ctx, own);
  return own;
}
