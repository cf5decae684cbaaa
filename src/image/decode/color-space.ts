// Converting a file's colours to sRGB.
import type { ClampedBytes } from '../../codecs/bytes';

type Vector = readonly number[];
/** Three columns. For a colour space, they are its full red, green and blue. */
export type Matrix = readonly Vector[];

/** From a stored value to linear light, both from 0 to 1. */
export type Curve = (value: number) => number;

export interface ColorSpace {
  /** For red, green and blue. */
  readonly curves: readonly Curve[];
  /** Its primaries in CIE XYZ, adapted to the white D50 as in an ICC profile. */
  readonly primaries: Matrix;
}

const transform = ([a, b, c]: Matrix, [x, y, z]: Vector): Vector =>
  [0, 1, 2].map((i) => a[i] * x + b[i] * y + c[i] * z);

const multiply = (left: Matrix, right: Matrix): Matrix => right.map((it) => transform(left, it));

const cross = (a: Vector, b: Vector): Vector =>
  [0, 1, 2].map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

function inverse([a, b, c]: Matrix): Matrix {
  const rows = [cross(b, c), cross(c, a), cross(a, b)];
  const determinant = a.reduce((sum, value, i) => sum + value * rows[0][i], 0);
  return [0, 1, 2].map((i) => rows.map((row) => row[i] / determinant));
}

const scaleColumns = (matrix: Matrix, factors: Vector): Matrix =>
  matrix.map((column, i) => column.map((value) => value * factors[i]));

const D50 = [0.9642, 1, 0.8249];

/** From XYZ to the responses of the eye's cones, in which one white is adapted to another. */
const BRADFORD = [
  [0.8951, -0.7502, 0.0389],
  [0.2664, 1.7135, -0.0685],
  [-0.1614, 0.0367, 1.0296],
];

/** The primaries that have these chromaticities: x and y of white, red, green and blue. */
export function primariesOf(xy: Vector): Matrix {
  const [white, ...colors] = [0, 2, 4, 6].map((i) => [xy[i], xy[i + 1], 1 - xy[i] - xy[i + 1]]);
  const fullWhite = white.map((value) => value / white[1]);
  const toXyz = scaleColumns(colors, transform(inverse(colors), fullWhite));
  const [from, to] = [transform(BRADFORD, fullWhite), transform(BRADFORD, D50)];
  const gains = to.map((response, i) => response / from[i]);
  return multiply(scaleColumns(inverse(BRADFORD), gains), multiply(BRADFORD, toXyz));
}

export const SRGB_CHROMATICITIES = [0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06];

export const srgbCurve: Curve = (value) =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

/** From linear light to its sRGB value, from 0 to 255. */
const encodeSrgb = (light: number): number =>
  255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

/** Light is rounded to this many steps, which is five for each of the darkest values of sRGB. */
const STEPS = 16_384;
let encodedSteps: Uint8ClampedArray | undefined;

/** `lights` holds the light of each byte of red, then of green, then of blue. */
function convert(data: ClampedBytes, lights: Float32Array, toSrgb: Matrix): void {
  encodedSteps ??= new Uint8ClampedArray(STEPS + 1).map((_, step) => encodeSrgb(step / STEPS));
  const bytes = encodedSteps;
  const byteOf = (light: number): number =>
    bytes[Math.min(STEPS, Math.max(0, (light * STEPS + 0.5) | 0))];
  const [[rr, rg, rb], [gr, gg, gb], [br, bg, bb]] = toSrgb;
  for (let at = 0; at < data.length; at += 4) {
    const red = lights[data[at]];
    const green = lights[256 + data[at + 1]];
    const blue = lights[512 + data[at + 2]];
    data[at] = byteOf(rr * red + gr * green + br * blue);
    data[at + 1] = byteOf(rg * red + gg * green + bg * blue);
    data[at + 2] = byteOf(rb * red + gb * green + bb * blue);
  }
}

/** Profiles of sRGB itself round its primaries in different ways, and by less than this. */
const TOLERANCE = 0.002;

const isIdentity = (matrix: Matrix): boolean =>
  matrix.every((column, i) => column.every((it, j) => Math.abs(it - Number(i === j)) < TOLERANCE));

/**
 * Converts RGBA pixels in place, and clips the colours that sRGB lacks. It leaves them alone if the
 * space is sRGB already, or makes no sense.
 */
export function convertToSrgb(data: ClampedBytes, { curves, primaries }: ColorSpace): void {
  const toSrgb = multiply(inverse(primariesOf(SRGB_CHROMATICITIES)), primaries);
  const lights = new Float32Array(3 * 256).map((_, i) => curves[i >> 8]((i & 255) / 255));
  const isSrgb =
    isIdentity(toSrgb) && lights.every((light, i) => Math.abs(encodeSrgb(light) - (i & 255)) < 1);
  const isValid = inverse(toSrgb).flat().every(Number.isFinite) && lights.every(Number.isFinite);
  if (isValid && !isSrgb) convert(data, lights, toSrgb);
}
