// Filters and CSS filter functions, as primitives whose every length is written in pixels.
import { show } from '../check/expect';
import { grown, intersection, union, wholePixels } from '../geometry/boxes';
import { transformPoint, transformBox, IDENTITY, multiply, translation } from '../geometry/matrix';
import type { Matrix } from '../geometry/matrix';
import type { Box } from '../geometry/plane';
import { STEPS } from './budget';
import type { Builder } from './build';
import { colorAttributes, regionAttributes, tag, type Attributes } from './plain';
import type { Instance } from './source';
import { colorOf, type Style } from './properties';
import { shownColor } from './style';
import { group, type Filter, type FilterSpace, type Node } from './tree';
import { angleOf, lengthOf, numbersIn, regionOf, resolved, shareOf, unitsOf } from './values';
import { UNIT_BOX, unquoted, wordsIn } from './values';
import { cannotDraw, type Element } from './xml';

const SOURCE = 'SourceGraphic';

interface Primitive {
  readonly name: string;
  /** Each is `SourceGraphic`, `SourceAlpha`, or the position of an earlier primitive. */
  readonly inputs: readonly (string | number)[];
  /**
   * Its own attributes and children, or nothing if it leaves its input as it is. `units` is from its
   * units to pixels, and only scales and moves.
   */
  readonly write: (
    units: Matrix,
    space: FilterSpace,
  ) => [Attributes, children?: string] | undefined;
  /** How far it moves or spreads a pixel, across and down, in its units. */
  readonly reach?: readonly [number, number];
  /** Its work for a pixel, at a scale of so many pixels a unit. The default is 1. */
  readonly weight?: (scale: number) => number;
  readonly subregion?: Box | undefined;
  readonly isLinear?: boolean;
}

type Input = Primitive['inputs'][number];

const simple = (
  name: string,
  inputs: Input[],
  attributes: Attributes,
  children = '',
): Primitive => ({
  name,
  inputs,
  write: () => [attributes, children],
});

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
  simple('feFlood', [], colorAttributes('flood-color', 'flood-opacity', color, opacity));

/** resvg's own drop shadow has the wrong colour, so it is put together. `at` is its first position. */
const dropShadow = (
  input: Input,
  at: number,
  ...[spread, shift, paint]: Primitive[]
): Primitive[] => [
  { ...spread, inputs: [input] },
  { ...shift, inputs: [at] },
  paint,
  simple('feComposite', [at + 2, at + 1], { operator: 'in' }),
  simple('feMerge', [at + 3, input], {}),
];

/** resvg's window lacks its last row and column. A second pass of radius 1 and a step back add them. */
function morphology(
  input: Input,
  at: number,
  x: number,
  y: number,
  operator: Attributes,
): Primitive[] {
  const step = (
    name: string,
    from: Input,
    write: (across: number, down: number) => Attributes,
  ): Primitive => ({
    name,
    inputs: [from],
    write: ([a, , , d]) => {
      const [across, down] = [Math.round(x * a), Math.round(y * d)];
      return across > 0 && down > 0 ? [write(across, down)] : undefined;
    },
  });
  return [
    {
      ...step('feMorphology', input, (across, down) => ({
        ...operator,
        radius: `${across} ${down}`,
      })),
      reach: [Math.abs(x), Math.abs(y)],
      weight: (scale) => (Math.abs(x * y) * scale * scale) / 2,
    },
    step('feMorphology', at, () => ({ ...operator, radius: 1 })),
    step('feOffset', at + 1, () => ({ dx: -1, dy: -1 })),
  ];
}

const colorMatrix = (input: Input, type: string, values: readonly number[]): Primitive =>
  simple('feColorMatrix', [input], { type, values: values.join(' ') });

const SEPIA = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];

/** A colour matrix that mixes red, green and blue by the nine numbers of `mix`. */
function recolored(mix: (i: number, same: number) => number, shift = 0, alpha = 1): Primitive[] {
  const row = (r: number): number[] => [0, 1, 2].map((c) => mix(3 * r + c, r === c ? 1 : 0));
  const values = [...[0, 1, 2].flatMap((r) => [...row(r), 0, shift]), 0, 0, 0, alpha, 0];
  return [colorMatrix(SOURCE, 'matrix', values)];
}

/** The primitives of a function such as `blur(2px)`. Undefined if its arguments are not valid. */
function functionPrimitives(name: string, inside: string, style: Style): Primitive[] | undefined {
  if (name === 'blur' || name === 'drop-shadow') {
    const words = wordsIn(inside);
    const color = shownColor(words.map(colorOf).find(Boolean) ?? 'currentcolor', style);
    const lengths = words
      .filter((it) => !colorOf(it))
      .map((it) => lengthOf(it, style['font-size']));
    if (!lengths.every((it) => typeof it === 'number')) return undefined;
    const [first = 0, second = 0, spread = 0] = lengths;
    if (name === 'blur') return [blur(SOURCE, first, first)];
    return dropShadow(
      SOURCE,
      0,
      blur(0, spread, spread),
      offset(0, first, second),
      flood(color, 1),
    );
  }
  const amount = name === 'hue-rotate' ? angleOf(inside || '0') : shareOf(inside || '1');
  if (amount === undefined) return undefined;
  if (name === 'hue-rotate') return [colorMatrix(SOURCE, 'hueRotate', [(amount * 180) / Math.PI])];
  const share = Math.min(amount, 1);
  if (name === 'saturate') return saturated(SOURCE, amount);
  if (name === 'grayscale') return saturated(SOURCE, 1 - share);
  if (name === 'sepia') return recolored((i, same) => same + (SEPIA[i] - same) * share);
  if (name === 'invert') return recolored((_, same) => same * (1 - 2 * share), share);
  if (name === 'opacity') return recolored((_, same) => same, 0, share);
  return recolored((_, same) => same * amount, name === 'contrast' ? (1 - amount) / 2 : 0);
}

/** resvg's own saturation stops at 1. */
function saturated(input: Input, amount: number): Primitive[] {
  const grey = [0.213, 0.715, 0.072];
  const [primitive] = recolored((i, same) => grey[i % 3] + (same - grey[i % 3]) * amount);
  return [{ ...primitive, inputs: [input] }];
}

/** The attributes of a primitive's element, as numbers and words that are safe to write again. */
class Fields {
  constructor(
    readonly element: Element,
    private readonly builder: Builder,
  ) {}

  text(name: string): string | undefined {
    return this.builder.source.attribute(this.element, name)?.trim();
  }

  numbers(name: string): number[] {
    return numbersIn(this.text(name)).map((it) => Math.max(-1e9, Math.min(1e9, it)));
  }

  number(name: string, otherwise = 0): number {
    return this.numbers(name)[0] ?? otherwise;
  }

  /** A number for across and one for down. One number serves for both. */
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
    this.builder.source.budget.spend(children.length * STEPS.element, place);
    return children.filter((it) => name.test(it.name)).map((it) => new Fields(it, this.builder));
  }
}

function lighting(fields: Fields, input: Input, style: Style): Primitive {
  const [light] = fields.children(/^fe(Distant|Point|Spot)Light$/);
  if (!light) return flood('#000000', 0);
  const own = fields.copied('surfaceScale diffuseConstant specularConstant specularExponent');
  const color = shownColor(style['lighting-color'], style).slice(0, 7);
  const fixed = light.copied('azimuth elevation specularExponent limitingConeAngle');
  const position = (units: Matrix, ...[x, y, z]: string[]): Attributes => {
    const point = transformPoint(units, { x: light.number(x), y: light.number(y) });
    return { [x]: point.x, [y]: point.y, [z]: (light.number(z) * (units[0] + units[3])) / 2 };
  };
  const write: Primitive['write'] = (units, { matrix }) => [
    {
      ...own,
      'lighting-color': color,
      surfaceScale: (fields.number('surfaceScale', 1) * (matrix[0] + matrix[3])) / 2,
    },
    tag(light.element.name, {
      ...fixed,
      ...position(units, 'x', 'y', 'z'),
      ...position(units, 'pointsAtX', 'pointsAtY', 'pointsAtZ'),
    }),
  ];
  return { name: fields.element.name, inputs: [input], write, weight: () => 5 };
}

/** What an `<feImage>` shows: an embedded bitmap, or an element of the file. */
function imageNode(own: Instance, subregion: Box, builder: Builder): Node | undefined {
  const { element, scope } = own;
  const href = element.attributes.get('href')?.trim();
  if (!href?.startsWith('#')) return builder.fileIn(own)?.into(subregion);
  const target = builder.source.find(href, element);
  const parent = builder.source.styleOf(target?.parent);
  const node = target && builder.entering(target, () => builder.node(target, parent, scope));
  return node && group(element.place, [node], { matrix: translation(subregion.x, subregion.y) });
}

/** The primitives that stand for one element. The first of them will have the position `at`. */
function primitivesOf(
  own: Instance,
  inputOf: (name: string | undefined) => Input,
  at: number,
  subregion: Box,
  builder: Builder,
): Primitive[] {
  const { element, style } = own;
  const { name } = element;
  const fields = new Fields(element, builder);
  const [input, second] = [inputOf(fields.text('in')), inputOf(fields.text('in2'))];
  const paint = flood(shownColor(style['flood-color'], style), style['flood-opacity']);
  switch (name) {
    case 'feFlood':
      return [paint];
    case 'feGaussianBlur':
      return [blur(input, ...fields.pair('stdDeviation'))];
    case 'feOffset':
      return [offset(input, fields.number('dx'), fields.number('dy'))];
    case 'feDropShadow': {
      const shift = offset(0, fields.number('dx', 2), fields.number('dy', 2));
      return dropShadow(input, at, blur(0, ...fields.pair('stdDeviation', 2)), shift, paint);
    }
    case 'feBlend':
      return [simple(name, [input, second], fields.copied('mode'))];
    case 'feComposite': {
      const sum = { operator: 'arithmetic', k2: 1, k3: 1 };
      const isSum = fields.text('operator') === 'lighter';
      return [simple(name, [input, second], isSum ? sum : fields.copied('operator k1 k2 k3 k4'))];
    }
    case 'feMerge':
      return [
        simple(
          name,
          fields.children(/^feMergeNode$/).map((it) => inputOf(it.text('in'))),
          {},
        ),
      ];
    case 'feColorMatrix':
      if (fields.text('type') === 'saturate') return saturated(input, fields.number('values', 1));
      return [simple(name, [input], fields.copied('type values'))];
    case 'feComponentTransfer': {
      const names = 'type tableValues slope intercept amplitude exponent offset';
      const curves = fields
        .children(/^feFunc[RGBA]$/)
        .map((it) => tag(it.element.name, it.copied(names)));
      return [{ ...simple(name, [input], {}, curves.join('')), weight: () => 3 }];
    }
    case 'feConvolveMatrix': {
      const names = 'order kernelMatrix divisor bias targetX targetY edgeMode preserveAlpha';
      const size = fields.numbers('kernelMatrix').length;
      return [{ ...simple(name, [input], fields.copied(names)), weight: () => 1 + size / 4 }];
    }
    case 'feMorphology': {
      const [x, y] = fields.pair('radius');
      if (x > 0 !== y > 0) cannotDraw(element.place, 'a radius in one direction only');
      return morphology(input, at, x, y, fields.copied('operator'));
    }
    case 'feDisplacementMap': {
      const [scale, channels] = [
        fields.number('scale'),
        fields.copied('xChannelSelector yChannelSelector'),
      ];
      const write: Primitive['write'] = ([a, , , d]) => [
        { ...channels, scale: (scale * (a + d)) / 2 },
      ];
      return [{ name, inputs: [input, second], write, reach: [Math.abs(scale), Math.abs(scale)] }];
    }
    case 'feTurbulence': {
      const [[x, y], fixed] = [
        fields.pair('baseFrequency'),
        fields.copied('numOctaves seed stitchTiles type'),
      ];
      const write: Primitive['write'] = (_, { matrix: [a, , , d] }) => [
        { ...fixed, baseFrequency: `${x / a} ${y / d}` },
      ];
      return [
        { name, inputs: [], write, weight: () => 5 * Math.max(1, fields.number('numOctaves', 1)) },
      ];
    }
    case 'feTile':
      return [{ ...simple(name, [input], {}), reach: [Infinity, Infinity] }];
    case 'feImage': {
      const node = imageNode(own, subregion, builder);
      if (!node) return [flood('#000000', 0)];
      const write: Primitive['write'] = (_, { area, imageOf }) => [
        { ...regionAttributes(area), href: imageOf(node), 'image-rendering': 'optimizeSpeed' },
      ];
      return [{ name, inputs: [], write }, simple('feMerge', [at], {})];
    }
    default:
      return [lighting(fields, input, style)];
  }
}

const PRIMITIVE = new RegExp(
  '^fe(Flood|GaussianBlur|Offset|DropShadow|Blend|Composite|Merge|ColorMatrix|ComponentTransfer|' +
    'ConvolveMatrix|Morphology|DisplacementMap|Turbulence|Tile|Image|(Diffuse|Specular)Lighting)$',
);

function markupOf(primitives: readonly Primitive[], units: Matrix, space: FilterSpace): string {
  const nameOf = (input: Input | undefined): string | undefined =>
    typeof input === 'number' ? `r${input}` : input;
  const inPixels = multiply(space.matrix, units);
  const written = primitives.map(({ name, inputs, write, subregion, isLinear }, i) => {
    const box =
      subregion && wholePixels(intersection(transformBox(space.matrix, subregion), space.area));
    const common = {
      result: nameOf(i),
      'color-interpolation-filters': isLinear ? 'linearRGB' : 'sRGB',
    };
    // resvg gives up on the whole filter if one subregion is empty.
    if (box && !(box.w > 0 && box.h > 0)) return tag('feFlood', { ...common, 'flood-opacity': 0 });
    const all = { ...common, ...regionAttributes(box ?? space.area) };
    if (name === 'feMerge')
      return tag(name, all, inputs.map((it) => tag('feMergeNode', { in: nameOf(it) })).join(''));
    const own = write(inPixels, space);
    if (!own) return tag('feOffset', { ...all, in: nameOf(inputs[0]) });
    const [attributes, children] = own;
    return tag(
      name,
      { ...all, in: nameOf(inputs[0]), in2: nameOf(inputs[1]), ...attributes },
      children,
    );
  });
  return written.join('');
}

function filterFrom(
  primitives: readonly Primitive[],
  place: string,
  region: Box,
  units = IDENTITY,
): Filter {
  // The reach of a result is its own and that of its furthest input.
  const reaches: number[] = [];
  for (const { inputs, reach: [x, y] = [0, 0] } of primitives) {
    const before = inputs.map((it) => (typeof it === 'number' ? reaches[it] : 0));
    reaches.push(Math.max(x * units[0], y * units[3]) + before.reduce((a, b) => Math.max(a, b), 0));
  }
  const stretch = Math.max(units[0], units[3]);
  return {
    place,
    region,
    reach: reaches.at(-1) || 0,
    results: primitives.length + 3,
    weight: (scale) =>
      primitives.reduce(
        (sum, it) => sum + it.inputs.length + (it.weight?.(scale * stretch) ?? 1),
        0,
      ),
    write: (space) => markupOf(primitives, units, space),
  };
}

/** The filter that one function of the `filter` property asks for, on `node`, whose element has the bounding box `box`. */
export function filterOf(
  [name, inside]: readonly [string, string],
  { element, style, scope }: Instance,
  node: Node,
  box: Box,
  builder: Builder,
): Filter | undefined {
  const { source } = builder;
  if (name !== 'url') {
    const primitives = functionPrimitives(name, inside, style);
    if (!primitives) return cannotDraw(element.place, show(`filter: ${name}(${inside})`));
    // A function has no region: it spreads as far as it reaches.
    const ink = builder.inkBoxOf(node);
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
  const [units, whole] = isRelative ? [unitsOf(box), UNIT_BOX] : [IDENTITY, scope.view];

  const primitives: Primitive[] = [];
  const results = new Map<string | undefined, Input>([SOURCE, 'SourceAlpha'].map((it) => [it, it]));
  const inputOf = (key: string | undefined): Input =>
    results.get(key) ?? (primitives.length > 0 ? primitives.length - 1 : SOURCE);

  /** A side that is not given is that of the inputs together. */
  function subregionOf(child: Element, inputs: readonly Input[]): Box {
    const boxes = inputs.map(
      (it) => (typeof it === 'number' && primitives[it]?.subregion) || region,
    );
    const usual = boxes.length === 0 || child.name === 'feTile' ? region : boxes.reduce(union);
    const side = (key: string, total: number, scale: number, shift = 0): number | undefined => {
      const length = lengthOf(source.attribute(child, key) ?? '', fontSize);
      return length === undefined ? undefined : resolved(length, total) * scale + shift;
    };
    return {
      x: side('x', whole.w, units[0], units[4]) ?? usual.x,
      y: side('y', whole.h, units[3], units[5]) ?? usual.y,
      w: side('width', whole.w, units[0]) ?? usual.w,
      h: side('height', whole.h, units[3]) ?? usual.h,
    };
  }

  for (const { element: child } of new Fields(filter, builder).children(PRIMITIVE)) {
    const own = { element: child, style: source.styleOf(child), scope };
    const parts = primitivesOf(own, inputOf, primitives.length, subregionOf(child, []), builder);
    const subregion = intersection(subregionOf(child, parts[0].inputs), region);
    const isLinear = own.style['color-interpolation-filters'] === 'linearrgb';
    primitives.push(...parts.map((it) => ({ ...it, subregion, isLinear })));
    const result = child.attributes.get('result')?.trim();
    if (result) results.set(result, primitives.length - 1);
  }
  // A filter with no primitives shows nothing.
  return filterFrom(
    primitives.length > 0 ? primitives : [flood('#000000', 0)],
    filter.place,
    region,
    units,
  );
}
