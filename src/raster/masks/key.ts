// A mask's key is a list of whole numbers: the kind of outline, the size of its box, and its geometry
// within that box. It holds neither the colour nor the place of the box. resvg is given what the key
// says and no more, so equal keys have equal pixels.
import { TURN } from '../../geometry/curves';
import { shapeMarkup } from '../../markup/shape';
import { text } from '../../scene/builders/shapes';
import type { MaskRequest, Outline } from './mask';

/**
 * Circles and Polygons count in 256ths of a pixel, as resvg does when it fills them. Its 32-bit floats
 * hold those exactly, so a figure has the same pixels wherever on a surface it is drawn.
 */
const FIGURE_UNITS = 256;
/** Texts count in ten-thousandths of a pixel, as markup does. */
const TEXT_UNITS = 10_000;
const ALIGNS = ['left', 'center', 'right'] as const;
const KINDS = { left: 0, center: 1, right: 2, Circle: 3, Polygon: 4 };
/** The index of the first number of the geometry. */
const GEOMETRY = 3;

// Round values are common, so the line between two units lies a little off them, out of reach of noise.
const figureUnits = (pixels: number): number => Math.floor(pixels * FIGURE_UNITS + 0.001);
const textUnits = (pixels: number): number => Math.floor(pixels * TEXT_UNITS + 0.501);

export function keyLength(shape: Outline): number {
  if (shape.tag === 'Polygon') return GEOMETRY + 2 * shape.points.length;
  return GEOMETRY + 3 + (shape.tag === 'Circle' ? 0 : shape.text.length);
}

/** Writes the key of a request at the start of `key`. */
export function writeKey({ shape, box, dx, dy }: MaskRequest, key: Float64Array): void {
  const left = box.x - dx;
  const top = box.y - dy;
  key[0] = KINDS[shape.tag === 'Text' ? shape.align : shape.tag];
  key[1] = box.w;
  key[2] = box.h;
  let at = GEOMETRY;
  if (shape.tag === 'Polygon') {
    const { points } = shape;
    for (let i = 0; i < points.length; i++) {
      key[at++] = figureUnits(points[i].x - left);
      key[at++] = figureUnits(points[i].y - top);
    }
    return;
  }
  const units = shape.tag === 'Circle' ? figureUnits : textUnits;
  key[at++] = units(shape.x - left);
  key[at++] = units(shape.y - top);
  key[at++] = units(shape.tag === 'Circle' ? shape.r : shape.size);
  if (shape.tag === 'Circle') return;
  for (let i = 0; i < shape.text.length; i++) key[at++] = shape.text.charCodeAt(i);
}

export function hashOf(key: Float64Array, length: number): number {
  let hash = 0;
  for (let i = 0; i < length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ key[i], 0x9e3779b1);
  return hash >>> 3;
}

/** Whether `known` is the key of that length at the start of `key`. */
export function sameKey(known: Float64Array, key: Float64Array, length: number): boolean {
  if (known.length !== length) return false;
  for (let i = 0; i < length; i++) if (known[i] !== key[i]) return false;
  return true;
}

export const isText = (key: Float64Array): boolean => key[0] < KINDS.Circle;
export const sizeOf = (key: Float64Array): { w: number; h: number } => ({ w: key[1], h: key[2] });

/** The element for a Text's key, in black, with the corner of its box at the origin. */
export function textMarkup(key: Float64Array): string {
  const [x, y, size] = key.subarray(GEOMETRY, GEOMETRY + 3).map((units) => units / TEXT_UNITS);
  const line = String.fromCharCode(...key.subarray(GEOMETRY + 3));
  return shapeMarkup(text(x, y, line, '#000000', size, ALIGNS[key[0]]));
}

/** How far the sides of a Circle's polygon stray from it, inwards and outwards, in 256ths of a pixel. */
const STRAY = 3;

/**
 * A Circle goes to resvg as a polygon of the same area. resvg's own is less exact, and is made with the
 * host's sine, which differs between native code and WebAssembly.
 */
function circlePath(x: number, y: number, r: number): string {
  const sides = 4 * Math.max(3, Math.ceil((Math.PI / 8) * Math.sqrt(r / STRAY)));
  const step = TURN / sides;
  const reach = r * Math.sqrt(step / Math.sin(step));
  let path = 'M';
  // Half a step keeps the corners within the Circle's box.
  for (let i = 0.5; i < sides; i++) {
    const [dx, dy] = [Math.cos(i * step), Math.sin(i * step)];
    path += ` ${x + Math.round(reach * dx)} ${y + Math.round(reach * dy)}`;
  }
  return path;
}

/** The path data for the key of a Circle or a Polygon whose box lies at the pixel `left`, `top`. */
export function figurePath(key: Float64Array, left: number, top: number): string {
  const [x, y] = [left * FIGURE_UNITS, top * FIGURE_UNITS];
  if (key[0] === KINDS.Circle) {
    return circlePath(x + key[GEOMETRY], y + key[GEOMETRY + 1], key[GEOMETRY + 2]);
  }
  let path = 'M';
  for (let at = GEOMETRY; at < key.length; at += 2) path += ` ${x + key[at]} ${y + key[at + 1]}`;
  return path;
}

/** The group that `<path>` elements with such data go in. */
export const figuresMarkup = (paths: string): string =>
  `<g transform="scale(${1 / FIGURE_UNITS})">${paths}</g>`;
