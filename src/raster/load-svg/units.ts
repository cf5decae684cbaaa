// The lengths, view boxes and transforms of SVG's attributes.
import { mismatch } from '../../check/expect';
import { boxAround } from '../../geometry/boxes';
import { limitSize } from '../../geometry/path/subpath';
import type { Box } from '../../geometry/plane';
import { placeOf, type Element } from './xml';

const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/gi;

export const numbersIn = (text = ''): number[] => (text.match(NUMBER) ?? []).map(Number);

const PIXELS_IN = new Map(
  Object.entries({
    '': 1,
    px: 1,
    pt: 4 / 3,
    pc: 16,
    in: 96,
    cm: 96 / 2.54,
    mm: 96 / 25.4,
    em: 16,
    rem: 16,
    ex: 8,
  }),
);

/** A length in pixels. A percentage is of `whole`. NaN if it is absent or no length. */
export function pixelsOf(length: string | undefined, whole: number): number {
  const text = length?.trim() ?? '';
  const unit = /[a-z%]*$/i.exec(text.slice(-3))?.[0].toLowerCase() ?? '';
  return parseFloat(text) * (unit === '%' ? whole / 100 : (PIXELS_IN.get(unit) ?? NaN));
}

export const lengthOf = ({ attributes }: Element, name: string, whole = NaN): number =>
  pixelsOf(attributes.get(name), whole);

/** A property that an element sets in its `style`, or else as an attribute. */
export function propertyOf({ attributes }: Element, name: string): string | undefined {
  const declarations = (attributes.get('style') ?? '').split(';').map((it) => it.split(':'));
  return declarations.find(([key]) => key.trim() === name)?.[1] ?? attributes.get(name);
}

/** A view box with no area is refused, for resvg may end the process on it. */
export function viewBoxOf(element: Element): Box | undefined {
  const text = element.attributes.get('viewBox');
  const numbers = numbersIn(text).slice(0, 4);
  if (numbers.length < 4) return undefined;
  const place = `${placeOf(element)} viewBox`;
  for (const number of numbers) limitSize(Math.abs(number), place);
  const [x, y, w, h] = numbers;
  return w > 0 && h > 0 ? { x, y, w, h } : mismatch(text, place, 'a width and a height above 0');
}

/** As in SVG's `matrix(a b c d e f)`. */
export type Matrix = readonly number[];

export const translation = (x: number, y: number): Matrix => [1, 0, 0, 1, x, y];

/** The transform that applies `inner` and then `outer`. */
export const product = (outer: Matrix, inner: Matrix): Matrix =>
  inner.map((_, i) => {
    const [row, column] = [i % 2, i - (i % 2)];
    return outer[row] * inner[column] + outer[row + 2] * inner[column + 1] + (i < 4 ? 0 : outer[i]);
  });

function stepOf(name: string, values: number[]): Matrix {
  const [first = 0, second, third = 0] = values;
  const angle = (first * Math.PI) / 180;
  const [cos, sin, x] = [Math.cos(angle), Math.sin(angle), second ?? 0];
  if (name === 'matrix' && values.length === 6) return values;
  if (name === 'scale') return [first, 0, 0, second ?? first, 0, 0];
  if (name === 'rotate') return product([cos, sin, -sin, cos, x, third], translation(-x, -third));
  if (name === 'skewX') return [1, 0, sin / cos, 1, 0, 0];
  if (name === 'skewY') return [1, sin / cos, 0, 1, 0, 0];
  return translation(first, x);
}

/** resvg passes over a transform that has units, such as `px` or `deg`, and so does this. */
export const transformOf = (element: Element): Matrix =>
  Array.from(
    (propertyOf(element, 'transform') ?? '').matchAll(
      /(matrix|translate|scale|rotate|skew[XY])\s*\(([\d\s.,eE+-]*)\)/g,
    ),
    ([, name, values]) => stepOf(name, numbersIn(values)),
  ).reduce(product, translation(0, 0));

/** The transform that fits an element's view box into `port`, centred. */
export function fitting(element: Element, port: Box): Matrix {
  const view = viewBoxOf(element);
  if (!view) return translation(port.x, port.y);
  const ratio = element.attributes.get('preserveAspectRatio') ?? '';
  const scales = [port.w / view.w, port.h / view.h];
  const both = ratio.includes('slice') ? Math.max(...scales) : Math.min(...scales);
  const [across, down] = ratio.includes('none') ? scales : [both, both];
  const share = (axis: string): number =>
    ratio.includes(`${axis}Min`) ? 0 : ratio.includes(`${axis}Max`) ? 1 : 0.5;
  const x = port.x + (port.w - view.w * across) * share('x') - view.x * across;
  return [across, 0, 0, down, x, port.y + (port.h - view.h * down) * share('Y') - view.y * down];
}

export const transformed = ({ x, y, w, h }: Box, [a, b, c, d, e, f]: Matrix): Box =>
  boxAround(
    [x, x + w].flatMap((atX) =>
      [y, y + h].map((atY) => ({ x: a * atX + c * atY + e, y: b * atX + d * atY + f })),
    ),
  );
