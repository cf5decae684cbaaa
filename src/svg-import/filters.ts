// Filters and CSS filter functions, as primitives whose every length is written in pixels.
import { show } from '../check/expect';
import { grown, intersection, union, wholePixels } from '../geometry/boxes';
import { IDENTITY, multiply, transformBox, type Matrix } from '../geometry/matrix';
import { clamp, type Box } from '../geometry/plane';
import { STEPS } from './budget';
import { colorAttributes, regionAttributes, tag, type Attributes } from './markup';
import type { Instance, Source } from './source';
import { colorOf, lacksUnit, type Style } from './properties';
import { usedColor } from './style';
import { checkSkipped, refuseElement } from './support';
import { inkBox, type Filter, type FilterSpace, type Node } from './tree';
import { angleOf, lengthOf, numbersIn, regionOf, resolved, fractionOf, boxUnits } from './values';
import { UNIT_BOX, unquoted, wordsIn } from './values';
import { cannotDraw, type Element } from './xml';

const SOURCE = 'SourceGraphic';

/**
 * Gives a primitive's own attributes and children, or nothing if it leaves its input as it is.
 * Both matrices lead to pixels, and only scale and translate.
 */
type Writer = (units: Matrix, userUnits: Matrix) => [Attributes, children?: string] | undefined;

interface Primitive {
  readonly name: string;
  /** Each is `SourceGraphic`, `SourceAlpha`, or the position of an earlier primitive. */
  readonly inputs: readonly (string | number)[];
  readonly write: Writer;
  /** How far it moves or spreads a pixel, in x and in y, in its units. */
  readonly reach?: readonly [number, number];
  /** Its work for a pixel, at a scale of so many pixels a unit. The default is 1. */
  readonly weight?: (scale: number) => number;
  readonly subregion?: Box;
  readonly isLinear?: boolean;
}

type Input = Primitive['inputs'][number];

interface Shadow {
  readonly dx: number;
  readonly dy: number;
  readonly deviation: readonly [x: number, y: number];
  readonly paint: Primitive;
}

function simple(name: string, inputs: Input[], attributes: Attributes, children = ''): Primitive {
  return { name, inputs, write: () => [attributes, children] };
}

const blur = (input: Input, x: number, y: number): Primitive => ({
  name: 'feGaussianBlur',
  inputs: [input],
  write: ([a, , , d]) => [{ stdDeviation: x < 0 || y < 0 ? 0 : `${x * a} ${y * d}` }],
  reach: [3 * Math.abs(x), 3 * Math.abs(y)],
  weight: () => 4,
});

const offset = (input: Input, dx: number, dy: number): Primitive => ({
  name: 'feOffset',
  inputs: [input],
  write: ([a, , , d]) => [{ dx: Math.round(dx * a), dy: Math.round(dy * d) }],
  reach: [Math.abs(dx), Math.abs(dy)],
});

const flood = (color: string, opacity: number): Primitive =>
  simple('feFlood', [], colorAttributes('flood-color', color, opacity));

/** resvg's own drop shadow has the wrong colour, so it is composed. `at` is its first position. */
function dropShadow(input: Input, at: number, shadow: Shadow): Primitive[] {
  return [
    blur(input, ...shadow.deviation),
    offset(at, shadow.dx, shadow.dy),
    shadow.paint,
    simple('feComposite', [at + 2, at + 1], { operator: 'in' }),
    simple('feMerge', [at + 3, input], {}),
  ];
}

/** resvg's window lacks its last row and column. A second pass of radius 1 and a step back add them. */
function morphology(fields: Fields, input: Input, at: number): Primitive[] {
  const [x, y] = fields.pair('radius');
  if (x > 0 !== y > 0) cannotDraw(fields.element.place, 'a radius in one direction only');
  const operator = fields.copied('operator');
  const step = (name: string, from: Input, own: Attributes): Primitive => {
    const write: Writer = ([a, , , d]) => {
      const radii = [Math.round(x * a), Math.round(y * d)];
      return radii.every((it) => it > 0) ? [{ radius: radii.join(' '), ...own }] : undefined;
    };
    return { name, inputs: [from], write };
  };
  const reach = [Math.abs(x), Math.abs(y)] as const;
  const weight = (scale: number): number => (Math.abs(x * y) * scale * scale) / 2;
  return [
    { ...step('feMorphology', input, operator), reach, weight },
    step('feMorphology', at, { ...operator, radius: 1 }),
    step('feOffset', at + 1, { radius: undefined, dx: -1, dy: -1 }),
  ];
}

/**
 * resvg reads the map premultiplied, and has one scale for both axes. So a colour matrix first puts
 * the two channels, each scaled for its axis, into the red and the green of an opaque map.
 */
function displacement(fields: Fields, input: Input, map: Input, at: number): Primitive[] {
  const scale = fields.number('scale');
  const row = (selector: string, factor: number): number[] => {
    const channel = /^[RGB]$/.exec(fields.text(selector) ?? '')?.[0] ?? 'A';
    return [...['R', 'G', 'B', 'A'].map((it) => (it === channel ? factor : 0)), (1 - factor) / 2];
  };
  const writeMap: Writer = ([a, , , d]) => {
    const red = row('xChannelSelector', Math.min(1, a / d));
    const green = row('yChannelSelector', Math.min(1, d / a));
    return [{ values: [...red, ...green, '0 0 0 0 0', '0 0 0 0 1'].join(' ') }];
  };
  const write: Writer = ([a, , , d]) => [
    { xChannelSelector: 'R', yChannelSelector: 'G', scale: scale * Math.max(a, d) },
  ];
  const reach = [Math.abs(scale), Math.abs(scale)] as const;
  return [
    { name: 'feColorMatrix', inputs: [map], write: writeMap },
    { name: 'feDisplacementMap', inputs: [input, at], write, reach },
  ];
}

const colorMatrix = (input: Input, type: string, values: readonly number[]): Primitive[] => [
  simple('feColorMatrix', [input], { type, values: values.join(' ') }),
];

// Matrices that mix red, green and blue.
const UNCHANGED = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const GREY = [0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072];
const SEPIA = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];

/** Interpolates from no change to the matrix `mix`. */
const towards = (mix: readonly number[], amount: number): number[] =>
  UNCHANGED.map((it, i) => it + (mix[i] - it) * amount);
const gain = (factor: number): number[] => UNCHANGED.map((it) => it * factor);

/** Mixes red, green and blue, adds `shift` to each, and multiplies alpha. */
function recolored(input: Input, mix: readonly number[], shift = 0, alpha = 1): Primitive[] {
  const rows = [0, 3, 6].flatMap((start) => [...mix.slice(start, start + 3), 0, shift]);
  return colorMatrix(input, 'matrix', [...rows, 0, 0, 0, alpha, 0]);
}

/** The primitives of a function such as `blur(2px)`. Undefined if its arguments are not valid. */
function functionPrimitives(name: string, inside: string, style: Style): Primitive[] | undefined {
  if (name === 'blur' || name === 'drop-shadow') {
    const words = wordsIn(inside);
    const color = usedColor(words.map(colorOf).find(Boolean) ?? 'currentcolor', style);
    const lengths = words
      .filter((it) => !colorOf(it))
      .map((it) => lengthOf(it, style['font-size']));
    if (!lengths.every((it) => typeof it === 'number') || words.some(lacksUnit)) return undefined;
    if (name === 'blur' ? words.length > 1 : ![2, 3].includes(lengths.length)) return undefined;
    if (name === 'blur') return [blur(SOURCE, lengths[0] ?? 0, lengths[0] ?? 0)];
    const [dx, dy, radius = 0] = lengths;
    return dropShadow(SOURCE, 0, { dx, dy, deviation: [radius, radius], paint: flood(color, 1) });
  }
  const amount = name === 'hue-rotate' ? angleOf(inside || '0') : fractionOf(inside || '1');
  if (amount === undefined || (name === 'hue-rotate' ? lacksUnit(inside) : amount < 0))
    return undefined;
  if (name === 'hue-rotate') return colorMatrix(SOURCE, 'hueRotate', [(amount * 180) / Math.PI]);
  const fraction = Math.min(amount, 1);
  if (name === 'saturate') return recolored(SOURCE, towards(GREY, 1 - amount));
  if (name === 'grayscale') return recolored(SOURCE, towards(GREY, fraction));
  if (name === 'sepia') return recolored(SOURCE, towards(SEPIA, fraction));
  if (name === 'invert') return recolored(SOURCE, gain(1 - 2 * fraction), fraction);
  if (name === 'opacity') return recolored(SOURCE, UNCHANGED, 0, fraction);
  return recolored(SOURCE, gain(amount), name === 'contrast' ? (1 - amount) / 2 : 0);
}

/** The attributes of a primitive's element, as numbers and words that are safe to write again. */
class Fields {
  readonly style: Style;

  constructor(
    readonly element: Element,
    private readonly source: Source,
  ) {
    this.style = source.styleOf(element);
  }

  text(name: string): string | undefined {
    return this.source.attribute(this.element, name)?.trim();
  }

  numbers(name: string): number[] {
    const text = this.text(name);
    if (text && /[a-df-z%]|e\b/i.test(text))
      cannotDraw(this.element.place, `the attribute ${name}=${show(text)}`);
    return numbersIn(text).map((it) => clamp(it, -1e9, 1e9));
  }

  number(name: string, otherwise = 0): number {
    return this.numbers(name)[0] ?? otherwise;
  }

  /** A number for x and one for y. One number serves for both. */
  pair(name: string, otherwise = 0): [number, number] {
    const [x = otherwise, y = x] = this.numbers(name);
    return [x, y];
  }

  /** Those of `names` that the element has, and that do not depend on the units. */
  copied(names: string): Attributes {
    const entries = names.split(' ').map((name) => {
      const text = this.text(name) ?? '';
      return [name, /^[a-z-]+$/i.test(text) ? text : this.numbers(name).join(' ') || undefined];
    });
    return Object.fromEntries(entries) as Attributes;
  }

  children(name: RegExp): Fields[] {
    const { children, place } = this.element;
    this.source.budget.spend(children.length * STEPS.element, place);
    children.filter((it) => !name.test(it.name)).forEach(checkSkipped);
    return children.filter((it) => name.test(it.name)).map((it) => new Fields(it, this.source));
  }
}

/** The primitives that implement one element. The first of them will have the position `at`. */
function primitivesOf(fields: Fields, inputOf: (name?: string) => Input, at: number): Primitive[] {
  const { element, style } = fields;
  const { name } = element;
  const [input, second] = [inputOf(fields.text('in')), inputOf(fields.text('in2'))];
  const paint = flood(usedColor(style['flood-color'], style), style['flood-opacity']);
  switch (name) {
    case 'feFlood':
      return [paint];
    case 'feGaussianBlur':
      return [blur(input, ...fields.pair('stdDeviation'))];
    case 'feOffset':
      return [offset(input, fields.number('dx'), fields.number('dy'))];
    case 'feDropShadow': {
      const [dx, dy] = [fields.number('dx', 2), fields.number('dy', 2)];
      return dropShadow(input, at, { dx, dy, deviation: fields.pair('stdDeviation', 2), paint });
    }
    case 'feBlend':
      return [simple(name, [input, second], fields.copied('mode'))];
    case 'feComposite': {
      const sum = { operator: 'arithmetic', k2: 1, k3: 1 };
      const isSum = fields.text('operator') === 'lighter';
      return [simple(name, [input, second], isSum ? sum : fields.copied('operator k1 k2 k3 k4'))];
    }
    case 'feMerge': {
      const inputs = fields.children(/^feMergeNode$/).map((it) => inputOf(it.text('in')));
      return [simple(name, inputs, {})];
    }
    case 'feColorMatrix':
      // resvg's own saturation stops at 1.
      if (fields.text('type') === 'saturate')
        return recolored(input, towards(GREY, 1 - fields.number('values', 1)));
      return [simple(name, [input], fields.copied('type values'))];
    case 'feComponentTransfer': {
      const names = 'type tableValues slope intercept amplitude exponent offset';
      const curves = fields
        .children(/^feFunc[RGBA]$/)
        .map((it) => tag(it.element.name, it.copied(names)));
      return [{ ...simple(name, [input], {}, curves.join('')), weight: () => 3 }];
    }
    case 'feConvolveMatrix': {
      const names = 'order kernelMatrix divisor targetX targetY edgeMode preserveAlpha';
      const size = fields.numbers('kernelMatrix').length;
      return [{ ...simple(name, [input], fields.copied(names)), weight: () => 1 + size / 4 }];
    }
    case 'feMorphology':
      return morphology(fields, input, at);
    case 'feDisplacementMap':
      return displacement(fields, input, second, at);
    case 'feTurbulence': {
      const [x, y] = fields.pair('baseFrequency');
      const fixed = fields.copied('numOctaves seed type');
      const write: Writer = (_, [a, , , d]) => [{ ...fixed, baseFrequency: `${x / a} ${y / d}` }];
      const octaves = Math.max(1, fields.number('numOctaves', 1));
      return [{ name, inputs: [], write, weight: () => 5 * octaves }];
    }
    case 'feTile':
      return [{ ...simple(name, [input], {}), reach: [Infinity, Infinity] }];
    default:
      return refuseElement(element);
  }
}

function markupOf(primitives: readonly Primitive[], units: Matrix, space: FilterSpace): string {
  const nameOf = (input: Input | undefined): string | undefined =>
    typeof input === 'number' ? `r${input}` : input;
  const inPixels = multiply(space.matrix, units);
  const written = primitives.map(({ name, inputs, write, subregion, isLinear }, i) => {
    const box =
      subregion && wholePixels(intersection(transformBox(space.matrix, subregion), space.area));
    const colorSpace = isLinear ? 'linearRGB' : 'sRGB';
    const common = { result: nameOf(i), 'color-interpolation-filters': colorSpace };
    // resvg gives up on the whole filter if one subregion is empty.
    if (box && !(box.w > 0 && box.h > 0)) return tag('feFlood', { ...common, 'flood-opacity': 0 });
    const all = { ...common, ...regionAttributes(box ?? space.area) };
    if (name === 'feMerge')
      return tag(name, all, inputs.map((it) => tag('feMergeNode', { in: nameOf(it) })).join(''));
    const own = write(inPixels, space.matrix);
    const wired = { ...all, in: nameOf(inputs[0]), in2: nameOf(inputs[1]) };
    return own ? tag(name, { ...wired, ...own[0] }, own[1]) : tag('feOffset', wired);
  });
  return written.join('');
}

function filterFrom(primitives: Primitive[], place: string, region: Box, units = IDENTITY): Filter {
  // The reach of a result is its own and that of its furthest input.
  const reaches: number[] = [];
  for (const { inputs, reach: [x, y] = [0, 0] } of primitives) {
    const before = inputs.map((it) => (typeof it === 'number' ? reaches[it] : 0));
    reaches.push(Math.max(x * units[0], y * units[3]) + before.reduce((a, b) => Math.max(a, b), 0));
  }
  const stretch = Math.max(units[0], units[3]);
  const weightOf = ({ inputs, weight }: Primitive, scale: number): number =>
    inputs.length + (weight?.(scale * stretch) ?? 1);
  return {
    place,
    region,
    reach: reaches.at(-1) || 0,
    results: primitives.length + 3,
    weight: (scale) => primitives.reduce((sum, it) => sum + weightOf(it, scale), 0),
    write: (space) => markupOf(primitives, units, space),
  };
}

/** One function of the `filter` property, applied to `node`. `box` is the element's bounding box. */
export function filterOf(
  [name, inside]: readonly [string, string],
  { element, style, scope }: Instance,
  node: Node,
  box: Box,
  source: Source,
): Filter | undefined {
  if (name !== 'url') {
    const primitives = functionPrimitives(name, inside, style);
    if (!primitives) return cannotDraw(element.place, show(`filter: ${name}(${inside})`));
    // A function has no region: it spreads as far as it reaches.
    const ink = inkBox(node, source.budget);
    const filter = ink && filterFrom(primitives, element.place, ink);
    return filter && { ...filter, region: grown(filter.region, filter.reach) };
  }
  const filter = source.find(unquoted(inside), element, 'filter');
  if (!filter) return undefined;
  const attribute = (key: string): string | undefined => source.attribute(filter, key);
  const fontSize = source.styleOf(filter)['font-size'];
  const isAbsolute = attribute('filterUnits') === 'userSpaceOnUse';
  const region = regionOf(attribute, isAbsolute ? undefined : box, scope.view, fontSize);
  const isRelative = attribute('primitiveUnits') === 'objectBoundingBox';
  const [units, whole] = isRelative ? [boxUnits(box), UNIT_BOX] : [IDENTITY, scope.view];

  const primitives: Primitive[] = [];
  const results = new Map<string | undefined, Input>([SOURCE, 'SourceAlpha'].map((it) => [it, it]));
  const inputOf = (key: string | undefined): Input =>
    results.get(key) ?? (primitives.length > 0 ? primitives.length - 1 : SOURCE);

  /** A side that is not given is that of the inputs together. */
  function subregionOf(child: Element, inputs: readonly Input[]): Box {
    const earlier = inputs.map((it) => (typeof it === 'number' ? primitives[it] : undefined));
    const boxes = earlier.map((it) => it?.subregion ?? region);
    const fallback = boxes.length === 0 || child.name === 'feTile' ? region : boxes.reduce(union);
    const side = (key: string, total: number, scale: number, shift = 0): number | undefined => {
      const length = lengthOf(source.attribute(child, key) ?? '', fontSize);
      return length === undefined ? undefined : resolved(length, total) * scale + shift;
    };
    return {
      x: side('x', whole.w, units[0], units[4]) ?? fallback.x,
      y: side('y', whole.h, units[3], units[5]) ?? fallback.y,
      w: side('width', whole.w, units[0]) ?? fallback.w,
      h: side('height', whole.h, units[3]) ?? fallback.h,
    };
  }

  for (const fields of new Fields(filter, source).children(/^fe/)) {
    const { element: child } = fields;
    const parts = primitivesOf(fields, inputOf, primitives.length);
    const isOutside = (input: Input): boolean =>
      typeof input === 'string' || input < primitives.length;
    const inputs = parts.flatMap((it) => it.inputs).filter(isOutside);
    const subregion = intersection(subregionOf(child, inputs), region);
    const isLinear = fields.style['color-interpolation-filters'] === 'linearrgb';
    primitives.push(...parts.map((it) => ({ ...it, subregion, isLinear })));
    const result = child.attributes.get('result')?.trim();
    if (result) results.set(result, primitives.length - 1);
  }
  // A filter with no primitives shows nothing.
  if (primitives.length === 0) primitives.push(flood('#000000', 0));
  return filterFrom(primitives, filter.place, region, units);
}
