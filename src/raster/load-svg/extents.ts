// Roughly where each element of an SVG is drawn, without its markers and filters.
import { fail, limit, within } from '../../check/expect';
import { boxAround, grown, union } from '../../geometry/boxes';
import { parsePath } from '../../geometry/path/parse';
import { flattened } from '../../geometry/path/subpath';
import type { Box } from '../../geometry/plane';
import {
  fitting,
  lengthOf,
  numbersIn,
  pixelsOf,
  product,
  propertyOf,
  transformed,
  transformOf,
  translation,
  viewBoxOf,
  type Matrix,
} from './units';
import {
  elementsIn,
  everyElement,
  linkTo,
  MAX_ELEMENTS,
  placeOf,
  textIn,
  type Element,
} from './xml';

/** One drawing of an element. What `<use>` repeats has one for each time. */
export interface Extent {
  readonly element: Element;
  /** In the image's pixels. */
  readonly box: Box;
  /** The same, with room for strokes. */
  readonly outer: Box;
  /** A generous box, outside which it paints nothing. Of a text, the other two hold only its start. */
  readonly most: Box;
  readonly parts: readonly Extent[];
  /** What is drawn in its mask. */
  readonly mask: readonly Extent[];
}

/** What an element gets from those around it. */
interface Context {
  readonly matrix: Matrix;
  readonly stroke: number;
  readonly depth: number;
  /** The `<use>` that refers to it, if one does. */
  readonly user?: Element | undefined;
}

const GROUPS = ['svg', 'g', 'a', 'switch'];
const MAX_DEPTH = 512;
const DEFAULT_FONT_SIZE = 16;

/** Bad data is refused, where resvg would draw only what comes before the fault. */
function pathBox(element: Element): Box {
  const data = element.attributes.get('d') ?? '';
  if (data.trim() === '') return boxAround([]);
  return within(`${placeOf(element)} d`, () => boxAround(flattened(parsePath(data)).flat()));
}

/** The width of stroke that an element sets. NaN if it sets none. */
const strokeWidthOf = (element: Element, view: Box): number =>
  pixelsOf(propertyOf(element, 'stroke-width'), Math.max(view.w, view.h));

/** The largest font size that any of the elements sets, in an attribute or in CSS. */
function largestFont(elements: readonly Element[]): number {
  let largest = DEFAULT_FONT_SIZE;
  for (const element of elements) {
    const { name, attributes } = element;
    const css = name === 'style' ? textIn(element) : (attributes.get('style') ?? '');
    const values = [attributes.get('font-size'), ...(css.match(/font(-size)?\s*:[^;}]*/g) ?? [])];
    for (const length of values.join().match(/[\d.]+[a-z%]*/gi) ?? []) {
      largest = Math.max(largest, pixelsOf(length, DEFAULT_FONT_SIZE) || 0);
    }
  }
  return largest;
}

/** The box of a shape in its own units. `view` is what its percentages are of. */
function shapeBox(element: Element, view: Box): Box | undefined {
  const across = (name: string): number => lengthOf(element, name, view.w) || 0;
  const down = (name: string): number => lengthOf(element, name, view.h) || 0;
  switch (element.name) {
    case 'rect':
    case 'image':
      return { x: across('x'), y: down('y'), w: across('width'), h: down('height') };
    case 'circle':
    case 'ellipse': {
      const [rx, ry] = [across('r') || across('rx'), down('r') || down('ry')];
      return { x: across('cx') - rx, y: down('cy') - ry, w: 2 * rx, h: 2 * ry };
    }
    case 'line':
      return boxAround([1, 2].map((end) => ({ x: across(`x${end}`), y: down(`y${end}`) })));
    case 'polygon':
    case 'polyline': {
      const numbers = numbersIn(element.attributes.get('points'));
      return boxAround(numbers.flatMap((y, i) => (i % 2 ? { x: numbers[i - 1], y } : [])));
    }
    case 'path':
      return pathBox(element);
    case 'text': {
      // Only where it starts is known.
      const placed =
        [...elementsIn(element), element].find((it) => it.attributes.has('x')) ?? element;
      const first = (name: string, whole: number): number =>
        lengthOf(placed, name, whole) || (numbersIn(placed.attributes.get(name))[0] ?? 0);
      const x = first('x', view.w) + first('dx', view.w);
      return { x, y: first('y', view.h) + first('dy', view.h), w: 0, h: 0 };
    }
    default:
      return undefined;
  }
}

/** The extent of a document's root, whose size has been set to that of `image`. */
export function extentsOf(root: Element, image: Box): Extent | undefined {
  const elements = everyElement(root);
  const fontSize = largestFont(elements);
  // Of several elements with one id, the first counts.
  const byId = new Map(elements.reverse().map((it) => [linkTo(it), it]));
  const view = viewBoxOf(root) ?? image;
  const shapeBoxes = new Map<Element, Box | undefined>();
  let count = 0;

  /** The elements that one draws, and the transform from their units to its own. */
  function contentOf(element: Element, user: Element | undefined): [Element[], Matrix] {
    const [x, y] = [lengthOf(element, 'x', view.w) || 0, lengthOf(element, 'y', view.h) || 0];
    if (element.name === 'use') {
      const target = byId.get(element.attributes.get('href') ?? '');
      return [target ? [target] : [], translation(x, y)];
    }
    if (element.name === 'svg' || (element.name === 'symbol' && user)) {
      const side = (name: string, whole: number): number =>
        (user && lengthOf(user, name, whole)) || lengthOf(element, name, whole) || whole;
      const port =
        element === root ? image : { x, y, w: side('width', view.w), h: side('height', view.h) };
      return [elementsIn(element), fitting(element, port)];
    }
    return [GROUPS.includes(element.name) ? elementsIn(element) : [], translation(0, 0)];
  }

  /** The extents of what an element's mask holds, if that is in the element's own units. */
  function maskOf(element: Element, matrix: Matrix, depth: number): Extent[] {
    const mask = byId.get(/#[^\s"')]+/.exec(propertyOf(element, 'mask') ?? '')?.[0] ?? '');
    if (!mask || mask.attributes.get('maskContentUnits') === 'objectBoundingBox') return [];
    return elementsIn(mask).flatMap((it) => extentOf(it, { matrix, stroke: 0, depth: depth + 1 }));
  }

  function extentOf(element: Element, context: Context): Extent[] {
    limit(++count, 'svg', MAX_ELEMENTS, 'elements, with those that <use> repeats,');
    if (context.depth > MAX_DEPTH)
      fail(placeOf(element), 'it contains itself, through <use> or a mask');
    const matrix = product(context.matrix, transformOf(element));
    const stroke = Math.abs(strokeWidthOf(element, view)) || context.stroke;
    if (!shapeBoxes.has(element)) shapeBoxes.set(element, shapeBox(element, view));
    const own = shapeBoxes.get(element);
    const mask = maskOf(element, matrix, context.depth);
    if (own) {
      if (own.w === -Infinity) return []; // It has no points.
      // A mitred corner reaches up to twice the stroke's width.
      const outer = transformed(grown(own, 2 * stroke), matrix);
      const letters = element.name === 'text' ? textIn(element).trim().length : 0;
      const most = transformed(grown(own, 2 * stroke + letters * fontSize), matrix);
      return [{ element, box: transformed(own, matrix), outer, most, parts: [], mask }];
    }

    const [content, fit] = contentOf(element, context.user);
    const user = element.name === 'use' ? element : undefined;
    const inner = { matrix: product(matrix, fit), stroke, depth: context.depth + 1, user };
    const parts = content.flatMap((it) => extentOf(it, inner));
    if (parts.length === 0) return [];
    const around = (key: 'box' | 'outer' | 'most'): Box => parts.map((it) => it[key]).reduce(union);
    return [
      { element, box: around('box'), outer: around('outer'), most: around('most'), parts, mask },
    ];
  }

  return extentOf(root, { matrix: translation(0, 0), stroke: 0, depth: 0 }).at(0);
}
