// The numbers, lengths, transforms and view boxes in attributes and in CSS. A reader gives undefined
// for what it does not understand.
import { mismatch } from '../check/expect';
import { TURN } from '../geometry/curves';
import { IDENTITY, multiply, rotation, scaling, translation } from '../geometry/matrix';
import type { Matrix } from '../geometry/matrix';
import type { Box, Viewport } from '../geometry/plane';
import type { Element } from './xml';

export const NUMBER = '[+-]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][+-]?\\d+)?';
const NUMBERS = new RegExp(NUMBER, 'gi');
const DIMENSION = new RegExp(`^(${NUMBER})([a-z]*|%)$`, 'i');
const DIMENSIONS = new RegExp(`${NUMBER}(?:[a-z]+|%)?`, 'gi');

export const numbersIn = (text = ''): number[] => (text.match(NUMBERS) ?? []).map(Number);

/** A number times the size of its unit, if that is one of `units`. */
function measure(text: string, units: ReadonlyMap<string, number>): number | undefined {
  const found = DIMENSION.exec(text.trim());
  const value = found ? Number(found[1]) * (units.get(found[2].toLowerCase()) ?? NaN) : NaN;
  return Number.isFinite(value) ? value : undefined;
}

const table = (units: Record<string, number>): Map<string, number> =>
  new Map(Object.entries(units));
const FRACTIONS = table({ '': 1, '%': 0.01 });
const RADIANS = table({ '': TURN / 360, deg: TURN / 360, grad: TURN / 400, rad: 1, turn: TURN });
const [INCH, CM] = [96, 96 / 2.54];
const PIXELS = table({ '': 1, px: 1, pt: INCH / 72, pc: 16, in: INCH, cm: CM, mm: CM / 10 });
PIXELS.set('q', CM / 40).set('rem', 16);
const EMS = table({ em: 1 });

/** A number, or a percentage as a fraction of 1. */
export const fractionOf = (text = ''): number | undefined => measure(text, FRACTIONS);

/** In radians. With no unit it is written in degrees. */
export const angleOf = (text = ''): number | undefined => measure(text, RADIANS);

/** A length in user units, or a percentage of a whole that is not yet known. */
export type Length = number | { readonly fraction: number };

export function lengthOf(text: string, fontSize: number): Length | undefined {
  const pixels = measure(text, PIXELS);
  if (pixels !== undefined) return pixels;
  const ems = measure(text, EMS);
  if (ems !== undefined) return ems * fontSize;
  const fraction = fractionOf(text);
  return fraction === undefined ? undefined : { fraction };
}

export const resolved = (length: Length, whole: number): number =>
  typeof length === 'number' ? length : length.fraction * whole;

/** The normalised diagonal, to which percentages of radii and stroke widths refer. */
export const diagonalOf = ({ w, h }: Box): number => Math.hypot(w, h) / Math.SQRT2;

/** The parts of a value between the separators that lie outside all brackets and quotes. */
export function split(text: string, separators: string): string[] {
  const parts: string[] = [];
  let [start, depth, quote] = [0, 0, ''];
  for (let i = 0; i <= text.length; i++) {
    const character = text[i];
    if (i === text.length || (depth === 0 && !quote && separators.includes(character))) {
      parts.push(text.slice(start, i).trim());
      start = i + 1;
    } else if (quote) quote = character === quote ? '' : quote;
    else if (character === '"' || character === "'") quote = character;
    else if (character === '(' || character === ')') depth += character === '(' ? 1 : -1;
  }
  return parts.filter((it) => it !== '');
}

export const SPACES = ' \t\r\n\f';
export const wordsIn = (text: string): string[] => split(text, SPACES);

export const unquoted = (text: string): string =>
  /^["']/.test(text) && text.endsWith(text[0]) ? text.slice(1, -1) : text;

/** The name, in lower case, and what lies between the brackets of a function such as `blur(2px)`. */
export function callOf(text: string): [name: string, inside: string] | undefined {
  const name = /^[\w-]+(?=\()/.exec(text)?.[0];
  if (!name || !text.endsWith(')')) return undefined;
  return [name.toLowerCase(), text.slice(name.length + 1, -1).trim()];
}

export function urlOf(text: string): string | undefined {
  const call = callOf(text);
  return call?.[0] === 'url' ? unquoted(call[1]).trim() : undefined;
}

/** `matrix`, applied about a point. */
export const about = (matrix: Matrix, x: number, y: number): Matrix =>
  multiply(multiply(translation(x, y), matrix), translation(-x, -y));

/** One function of a transform. A missing or bad argument makes the result NaN. */
function matrixOf(name: string, args: readonly string[], box: Box, fontSize: number): Matrix {
  const length = (i: number, whole: number): number =>
    resolved(lengthOf(args[i] ?? (i > 0 ? '0' : ''), fontSize) ?? NaN, whole);
  const number = (i: number): number => fractionOf(args[i]) ?? NaN;
  const slope = (i: number): number => Math.tan(angleOf(args[i]) ?? NaN);
  switch (`${name} ${args.length}`) {
    case 'matrix 6':
      return [number(0), number(1), number(2), number(3), number(4), number(5)];
    case 'translate 1':
    case 'translate 2':
    case 'translate3d 3':
    case 'translatex 1':
      return translation(length(0, box.w), length(1, box.h));
    case 'translatey 1':
      return translation(0, length(0, box.h));
    case 'translatez 1':
      return IDENTITY;
    case 'scale 1':
    case 'scale 2':
    case 'scale3d 3':
      return scaling(number(0), number(args.length > 1 ? 1 : 0));
    case 'scalex 1':
      return scaling(number(0), 1);
    case 'scaley 1':
      return scaling(1, number(0));
    case 'rotate 1':
    case 'rotatez 1':
      return rotation(angleOf(args[0]) ?? NaN);
    case 'rotate 3':
      return about(rotation(angleOf(args[0]) ?? NaN), number(1), number(2));
    case 'skew 1':
    case 'skewx 1':
      return [1, 0, slope(0), 1, 0, 0];
    case 'skewy 1':
      return [1, slope(0), 0, 1, 0, 0];
    case 'skew 2':
      return [1, slope(1), slope(0), 1, 0, 0];
    default:
      return scaling(NaN);
  }
}

/** A list of transforms. Its percentages are of `box`. */
export function transformOf(text: string, box: Box, fontSize: number): Matrix | undefined {
  const calls = text.split(')');
  if (calls.pop()?.trim() !== '') return undefined;
  let matrix = IDENTITY;
  for (const call of calls) {
    const [name, inside = ''] = call.split('(');
    const args = inside.match(DIMENSIONS) ?? [];
    const step = matrixOf(name.replace(',', '').trim().toLowerCase(), args, box, fontSize);
    matrix = multiply(matrix, step);
  }
  return matrix.some(Number.isNaN) ? undefined : matrix;
}

export function viewBoxOf(text: string | undefined, { place }: Element): Box | undefined {
  const numbers = numbersIn(text);
  if (numbers.length !== 4) return undefined;
  const [x, y, w, h] = numbers;
  if (w > 0 && h > 0 && Number.isFinite(x + y + w + h)) return { x, y, w, h };
  return mismatch(text, `${place} viewBox`, 'a width and a height above 0');
}

/** The transform that fits `view` into `viewport`, as a value of `preserveAspectRatio` says. */
export function fitViewBox(view: Box, viewport: Box, ratio = ''): Matrix {
  const scales = [viewport.w / view.w, viewport.h / view.h];
  const both = ratio.includes('slice') ? Math.max(...scales) : Math.min(...scales);
  const [sx, sy] = ratio.includes('none') ? scales : [both, both];
  const align = (axis: string): number =>
    ratio.includes(`${axis}Min`) ? 0 : ratio.includes(`${axis}Max`) ? 1 : 0.5;
  const x = viewport.x + (viewport.w - view.w * sx) * align('x') - view.x * sx;
  const y = viewport.y + (viewport.h - view.h * sy) * align('Y') - view.y * sy;
  return [sx, 0, 0, sy, x, y];
}

/** What a browser assumes for a file that has no size. */
export const DEFAULT_SIZE: Viewport = { width: 300, height: 150 };

export const UNIT_BOX: Box = { x: 0, y: 0, w: 1, h: 1 };

/** The transform from the units of `objectBoundingBox` to user units. */
export const boxUnits = ({ x, y, w, h }: Box): Matrix => [w, 0, 0, h, x, y];

/** The region of a mask or a filter. It is in fractions of `box` if there is one, or else in user units. */
export function regionOf(
  attribute: (name: string) => string | undefined,
  box: Box | undefined,
  view: Box,
  fontSize: number,
): Box {
  const { w, h } = box ? UNIT_BOX : view;
  const side = (name: string, whole: number, fraction: number): number =>
    resolved(lengthOf(attribute(name) ?? '', fontSize) ?? { fraction }, whole);
  const units = box ?? UNIT_BOX;
  return {
    x: units.x + units.w * side('x', w, -0.1),
    y: units.y + units.h * side('y', h, -0.1),
    w: Math.max(0, units.w * side('width', w, 1.2)),
    h: Math.max(0, units.h * side('height', h, 1.2)),
  };
}

const SIDES = table({ left: 0, top: 0, center: 0.5, right: 1, bottom: 1 });

/** The two offsets that a value of `transform-origin` names. */
export function originOf(text: string, fontSize: number): [x: Length, y: Length] | undefined {
  const [first = '', second = 'center', depth = '0', ...rest] = wordsIn(text.toLowerCase());
  const isSwapped = /top|bottom/.test(first) || /left|right/.test(second);
  const [x, y] = (isSwapped ? [second, first] : [first, second]).map((word) => {
    const fraction = SIDES.get(word);
    return fraction === undefined ? lengthOf(word, fontSize) : { fraction };
  });
  if (x === undefined || y === undefined) return undefined;
  return rest.length === 0 && lengthOf(depth, fontSize) === 0 ? [x, y] : undefined;
}
