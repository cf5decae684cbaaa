// A Gaussian blur, for shadows and for `blur`. What is blurred has no fine detail, so it is painted and
// blurred at a lower resolution and then enlarged. The time is in step with the area, whatever the radius.
import { scratch } from '../codecs/bytes';
import type { Packed } from '../color/packed';
import type { Box, Point } from '../geometry/plane';

/** How far a blur reaches, in standard deviations. */
export const BLUR_REACH = 3;
/** A blur of this many pixels can be enlarged without a trace, so none is worked out much finer. */
const FINEST_SIGMA = 1.5;

/** The weights of a Gaussian, which add up to 1. */
function kernelOf(sigma: number, step: number): Float32Array {
  // Shrinking and enlarging blur a little too: their variances are 1/12 and 1/6 of a coarse pixel.
  const coarse = step > 1 ? Math.sqrt((sigma / step) ** 2 - 0.25) : sigma;
  const radius = Math.ceil(BLUR_REACH * coarse - 0.01);
  const weights = new Float32Array(2 * radius + 1).map((_, i) =>
    i === radius ? 1 : Math.exp(-0.5 * ((i - radius) / coarse) ** 2),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/**
 * Blurs each row, less the kernel's radius at both ends, and lays it down as a column. Doing that
 * twice blurs both ways.
 */
function blurRows(
  plane: Float32Array,
  width: number,
  rows: number,
  kernel: Float32Array,
  result: Float32Array,
): void {
  const columns = width - kernel.length + 1;
  const radius = kernel.length >> 1;
  for (let y = 0; y < rows; y++) {
    const start = y * width;
    // Most of a silhouette is flat, and needs no sum. `flat` counts the equal values up to the kernel's end.
    let flat = 1;
    for (let at = start + 1; at < start + 2 * radius; at++)
      flat = plane[at] === plane[at - 1] ? flat + 1 : 1;
    for (let x = 0, middle = start + radius, to = y; x < columns; x++, middle++, to += rows) {
      flat = plane[middle + radius] === plane[middle + radius - 1] ? flat + 1 : 1;
      let sum = plane[middle];
      if (flat <= 2 * radius) {
        sum *= kernel[radius];
        for (let i = 1; i <= radius; i++)
          sum += (plane[middle - i] + plane[middle + i]) * kernel[radius + i];
      }
      result[to] = sum;
    }
  }
}

const borrowPlane = /* @__PURE__ */ scratch(Float32Array);
const borrowColumns = /* @__PURE__ */ scratch(Float32Array);

/** One blurred channel at its coarse resolution, for the pixels of a window. */
export class Plane {
  /** One row of `values`, at the height of the row of pixels that was last asked for. */
  private readonly row: Float32Array;

  /** The centre of the window's first pixel lies at `left`, `top` among the centres of the coarse ones. */
  constructor(
    readonly values: Float32Array,
    private readonly stride: number,
    private readonly left: number,
    private readonly top: number,
    private readonly pitch: number,
  ) {
    this.row = new Float32Array(stride);
  }

  /** The columns of the window's row `y` outside which every pixel rounds to 0. */
  visibleIn(y: number): [from: number, to: number] {
    const { values, stride, left, top, pitch } = this;
    const start = ((top + y * pitch) | 0) * stride;
    let [first, last] = [start, start + stride - 1];
    while (first <= last && values[first] < 0.5 && values[first + stride] < 0.5) first++;
    while (first <= last && values[last] < 0.5 && values[last + stride] < 0.5) last--;
    return [
      Math.floor((first - start - 1 - left) / pitch),
      Math.ceil((last - start + 1 - left) / pitch),
    ];
  }

  /** Writes the pixels `from` up to `to` of the window's row `y`, each at its column plus `shift` in `target`. */
  enlarge(y: number, from: number, to: number, target: Float32Array, shift: number): void {
    const { values, stride, left, top, pitch, row } = this;
    const above = (top + y * pitch) | 0;
    const lower = top + y * pitch - above;
    const last = ((left + (to - 1) * pitch) | 0) + 1;
    for (let i = (left + from * pitch) | 0, at = above * stride + i; i <= last; i++, at++) {
      row[i] = values[at] + (values[at + stride] - values[at]) * lower;
    }
    for (let x = from; x < to; x++) {
      const place = left + x * pitch;
      const before = place | 0;
      target[x + shift] = row[before] + (row[before + 1] - row[before]) * (place - before);
    }
  }
}

export class Blur {
  /** The pixels along each side of a coarse pixel. The coarse grid starts at the origin. */
  readonly step: number;
  private readonly radius: Point;

  /** `sigma` is the standard deviation across and down, in pixels. */
  constructor(private readonly sigma: Point) {
    this.step = Math.max(1, Math.floor(Math.min(sigma.x, sigma.y) / FINEST_SIGMA));
    const radiusOf = (length: number): number => Math.ceil((BLUR_REACH * length) / this.step);
    this.radius = { x: radiusOf(sigma.x), y: radiusOf(sigma.y) };
  }

  /** The coarse pixels that the whole pixels of `window` depend on. */
  sourceOf(window: Box): Box {
    const { step, radius } = this;
    const x = Math.floor(window.x / step) - 1 - radius.x;
    const y = Math.floor(window.y / step) - 1 - radius.y;
    const right = Math.ceil((window.x + window.w) / step) + 1 + radius.x;
    const bottom = Math.ceil((window.y + window.h) / step) + 1 + radius.y;
    return { x, y, w: right - x, h: bottom - y };
  }

  /** The effort for `window`, in painted pixels. */
  costOf(window: Box, planes: number): number {
    const { w, h } = this.sourceOf(window);
    return planes * (w * h * (4 + this.radius.x + this.radius.y) + 2 * window.w * window.h);
  }

  /**
   * The packed colours of `window`, from those of `sourceOf(window)`. With an opaque `color`, only their
   * alpha counts, and the result is a shadow of that colour.
   */
  apply(source: Int32Array, window: Box, color?: Packed): Int32Array {
    const enlarged = (plane: Plane): Float32Array => {
      const pixels = new Float32Array(window.w * window.h);
      for (let y = 0; y < window.h; y++) plane.enlarge(y, 0, window.w, pixels, y * window.w);
      return pixels;
    };
    const alphas = enlarged(this.alphaOf(source, window));
    const colors = new Int32Array(alphas.length);
    const rgb = (color ?? 0) & 0xffffff;
    for (let i = 0; i < colors.length; i++) colors[i] = rgb | ((alphas[i] + 0.5) << 24);
    if (color !== undefined) return colors;

    const plane = borrowPlane(source.length);
    for (let shift = 0; shift < 24; shift += 8) {
      for (let i = 0; i < source.length; i++)
        plane[i] = (source[i] >>> 24) * ((source[i] >> shift) & 255);
      const sums = enlarged(this.blurPlane(plane, window));
      for (let i = 0; i < colors.length; i++) {
        if (alphas[i] >= 0.5) colors[i] |= Math.min(255, sums[i] / alphas[i] + 0.5) << shift;
      }
    }
    return colors;
  }

  /** The blurred alpha, from 0 to 255, of the packed colours of `sourceOf(window)`. */
  alphaOf(source: Int32Array, window: Box): Plane {
    const plane = borrowPlane(source.length);
    for (let i = 0; i < source.length; i++) plane[i] = source[i] >>> 24;
    return this.blurPlane(plane, window);
  }

  private blurPlane(plane: Float32Array, window: Box): Plane {
    const { step, sigma } = this;
    const source = this.sourceOf(window);
    const [across, down] = [kernelOf(sigma.x, step), kernelOf(sigma.y, step)];
    const [width, height] = [source.w - across.length + 1, source.h - down.length + 1];
    const columns = borrowColumns(width * source.h);
    const values = new Float32Array(width * height);
    blurRows(plane, source.w, source.h, across, columns);
    blurRows(columns, source.h, width, down, values);
    const left = (window.x + 0.5) / step - 0.5 - source.x - (across.length >> 1);
    const top = (window.y + 0.5) / step - 0.5 - source.y - (down.length >> 1);
    return new Plane(values, width, left, top, 1 / step);
  }
}
