// The plain form of SVG that resvg is given. Its values are numbers and words of our own, so nothing
// that a file wrote is passed on, and nothing needs escaping.
import type { Matrix } from '../geometry/matrix';
import { isCurve, type Subpath } from '../geometry/path/subpath';
import type { Box, Point } from '../geometry/plane';

export type Attributes = Readonly<Record<string, string | number | undefined>>;

export function tag(name: string, attributes: Attributes, children = ''): string {
  let markup = `<${name}`;
  for (const key in attributes) {
    if (attributes[key] !== undefined) markup += ` ${key}="${attributes[key]}"`;
  }
  return children ? `${markup}>${children}</${name}>` : `${markup}/>`;
}

export const boxAttributes = ({ x, y, w, h }: Box): Attributes => ({ x, y, width: w, height: h });

/**
 * The region of a filter, which is a box of whole pixels. resvg rounds it outwards more than once,
 * and aborts if the results differ. Edges that lie well within pixels always round alike.
 */
export const regionAttributes = ({ x, y, w, h }: Box): Attributes =>
  boxAttributes({ x: x + 1 / 8, y: y + 1 / 8, w: w - 1 / 4, h: h - 1 / 4 });

export const matrixText = (matrix: Matrix): string => `matrix(${matrix.join(' ')})`;

/** A normalised colour as two attributes, with its own alpha as part of the opacity. */
export function colorAttributes(name: string, color: string, opacity: number): Attributes {
  const alpha = color.length > 7 ? (opacity * parseInt(color.slice(7), 16)) / 255 : opacity;
  const opacityName = `${name.replace('-color', '')}-opacity`;
  return { [name]: color.slice(0, 7), [opacityName]: alpha < 1 ? alpha : undefined };
}

/** Path data after a transform. Each number is in whole thousandths, which are quick to write. */
export function pathData(subpaths: readonly Subpath[], [a, b, c, d, e, f]: Matrix): string {
  const at = ({ x, y }: Point): string =>
    `${Math.round(1000 * (a * x + c * y + e))}e-3 ${Math.round(1000 * (b * x + d * y + f))}e-3 `;
  let data = '';
  for (const { segments, closed } of subpaths) {
    data += `M${at(segments[0].from)}`;
    for (const it of segments)
      data += isCurve(it) ? `C${at(it.c1)}${at(it.c2)}${at(it.to)}` : `L${at(it.to)}`;
    if (closed) data += 'Z';
  }
  return data;
}
