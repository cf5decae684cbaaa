// The fill and the stroke of a shape: a colour, a gradient or a pattern.
import { show } from '../check/expect';
import { determinant, IDENTITY, multiply, scaling, translation } from '../geometry/matrix';
import type { Matrix } from '../geometry/matrix';
import { flattened, type Subpath } from '../geometry/path/subpath';
import { clamp, type Box } from '../geometry/plane';
import { STEPS, type WorkBudget } from './budget';
import type { Builder, Instance, Source } from './source';
import { usedColor } from './style';
import { BLACK, group, segmentCount } from './tree';
import type { Figure, GradientPaint, Node, Paint, Stroke } from './tree';
import { diagonalOf, fitViewBox, lengthOf, resolved, fractionOf, transformOf } from './values';
import { UNIT_BOX, boxUnits, viewBoxOf } from './values';
import { cannotDraw, type Element } from './xml';

const GRADIENTS = ['linearGradient', 'radialGradient'];

/** A gradient or a pattern, with what it inherits from its templates. */
class PaintServer {
  private readonly chain: readonly Element[];
  private readonly fontSize: number;

  constructor(
    readonly element: Element,
    readonly source: Source,
  ) {
    const names = element.name === 'pattern' ? ['pattern'] : GRADIENTS;
    this.chain = source.templates(element, ...names);
    this.fontSize = source.styleOf(element)['font-size'];
  }

  attribute(name: string): string | undefined {
    const holder = this.chain.find(({ attributes }) => attributes.has(name));
    return holder && this.source.attribute(holder, name);
  }

  /** A length, or `otherwise` if it is not given. */
  length(name: string, whole: number, otherwise: number): number {
    const length = lengthOf(this.attribute(name) ?? '', this.fontSize);
    return length === undefined ? otherwise : resolved(length, whole);
  }

  transform(name: string): Matrix {
    const text = this.source.styleOf(this.element).transform || this.attribute(name);
    return transformOf(text ?? '', UNIT_BOX, this.fontSize) ?? IDENTITY;
  }

  /** The first in the chain that has a child for which `counts` holds. */
  holderOf(counts: (child: Element) => boolean): Element {
    return this.chain.find(({ children }) => children.some(counts)) ?? this.element;
  }
}

const isStop = ({ name }: Element): boolean => name === 'stop';
const hasArea = (box: Box | undefined): box is Box => box !== undefined && box.w > 0 && box.h > 0;

function stopsOf(server: PaintServer): GradientPaint['stops'] {
  const { source } = server;
  const { children, place } = server.holderOf(isStop);
  source.budget.spend(children.length * STEPS.segment, place);
  let offset = 0;
  return children.filter(isStop).map((stop) => {
    const style = source.styleOf(stop);
    offset = clamp(fractionOf(source.attribute(stop, 'offset')) ?? 0, offset, 1);
    const color = usedColor(style['stop-color'], style);
    return { offset, color, opacity: style['stop-opacity'] };
  });
}

function gradientOf(server: PaintServer, units: Matrix, view: Box): Paint | undefined {
  const { element, source } = server;
  const stops = stopsOf(server);
  const last = stops.at(-1);
  if (!last) return undefined;
  if (source.styleOf(element)['color-interpolation'] === 'linearrgb')
    cannotDraw(element.place, show('color-interpolation: linearRGB'));
  const { w, h } = view;
  const spread = /^(reflect|repeat)$/.exec(server.attribute('spreadMethod') ?? '')?.[0] ?? 'pad';
  const matrix = multiply(units, server.transform('gradientTransform'));
  if (determinant(matrix) === 0) return undefined;
  const flat = { kind: 'flat', color: last.color, opacity: last.opacity } as const;
  if (stops.length === 1) return flat;

  if (element.name === 'linearGradient') {
    const [x, y] = [server.length('x1', w, 0), server.length('y1', h, 0)];
    const [dx, dy] = [server.length('x2', w, w) - x, server.length('y2', h, 0) - y];
    if (dx === 0 && dy === 0) return flat;
    const along = multiply(matrix, [dx, dy, -dy, dx, x, y]);
    return { kind: 'linear', matrix: along, focus: { x: 0, y: 0 }, spread, stops, opacity: 1 };
  }
  const [x, y] = [server.length('cx', w, w / 2), server.length('cy', h, h / 2)];
  const r = server.length('r', diagonalOf(view), diagonalOf(view) / 2);
  if (r <= 0) return flat;
  const [fx, fy] = [server.length('fx', w, x), server.length('fy', h, y)];
  const focus = { x: (fx - x) / r, y: (fy - y) / r };
  const around = multiply(matrix, [r, 0, 0, r, x, y]);
  // resvg has no inner radius. Where the circles share their centre, the stops can move instead.
  const inner = Math.max(0, server.length('fr', diagonalOf(view), 0) / r);
  if (inner > 0 && (focus.x !== 0 || focus.y !== 0 || inner >= 1 || spread !== 'pad'))
    cannotDraw(element.place, 'this use of "fr"');
  const outside = stops.map((it) => ({ ...it, offset: inner + it.offset * (1 - inner) }));
  return { kind: 'radial', matrix: around, focus, spread, stops: outside, opacity: 1 };
}

function patternOf(server: PaintServer, view: Box, builder: Builder, box?: Box): Paint | undefined {
  const isRelative = server.attribute('patternUnits') !== 'userSpaceOnUse';
  const [whole, units] = isRelative ? [UNIT_BOX, box] : [view, UNIT_BOX];
  if (!units) return undefined;
  const x = units.x + units.w * server.length('x', whole.w, 0);
  const y = units.y + units.h * server.length('y', whole.h, 0);
  const width = units.w * server.length('width', whole.w, 0);
  const height = units.h * server.length('height', whole.h, 0);
  if (!(width > 0 && height > 0)) return undefined;

  const viewBox = viewBoxOf(server.attribute('viewBox'), server.element);
  let inner = IDENTITY;
  if (viewBox) {
    const tile = { x: 0, y: 0, w: width, h: height };
    inner = fitViewBox(viewBox, tile, server.attribute('preserveAspectRatio'));
  } else if (server.attribute('patternContentUnits') === 'objectBoundingBox')
    inner = scaling(box?.w ?? 0, box?.h ?? 0);
  const children = builder.content(server.holderOf(Boolean), { view });
  if (!children) return undefined;
  const content = group(server.element.place, children, { matrix: inner });
  const matrix = multiply(server.transform('patternTransform'), translation(x, y));
  return { kind: 'pattern', content, width, height, matrix, opacity: 1 };
}

/** What a shape is filled or stroked with, if anything. `boxOf` gives its bounding box. */
function paintOf(
  property: 'fill' | 'stroke',
  { element, style, scope }: Instance,
  boxOf: () => Box | undefined,
  builder: Builder,
): Paint | undefined {
  const { source } = builder;
  const opacity = property === 'fill' ? style['fill-opacity'] : style['stroke-opacity'];
  let { url, color } = style[property];
  let owner = style;
  for (let context = scope.context; color.startsWith('context-'); context = context.scope.context) {
    if (!context) return undefined;
    owner = context.style;
    ({ url, color } = color === 'context-fill' ? owner.fill : owner.stroke);
    if (url) cannotDraw(element.place, 'a context paint that is a gradient or a pattern');
  }
  const faded = (paint?: Paint): Paint | undefined =>
    paint && { ...paint, opacity: paint.opacity * opacity };
  const found = source.find(url, element, 'pattern', ...GRADIENTS);
  if (found) {
    const server = new PaintServer(found, source);
    if (found.name === 'pattern') return faded(patternOf(server, scope.view, builder, boxOf()));
    if (server.attribute('gradientUnits') === 'userSpaceOnUse')
      return faded(gradientOf(server, IDENTITY, scope.view));
    const box = boxOf();
    if (hasArea(box)) return faded(gradientOf(server, boxUnits(box), UNIT_BOX));
  }
  return color === 'none' ? undefined : { kind: 'flat', color: usedColor(color, owner), opacity };
}

export const strokeWidthOf = ({ style, scope }: Instance): number =>
  resolved(style['stroke-width'], diagonalOf(scope.view));

/** The stroke of a shape. `dashScale` stretches its dashes, as `pathLength` asks. */
function strokeOf(instance: Instance, paint: Paint, dashScale: number): Stroke | undefined {
  const { style, scope } = instance;
  const width = strokeWidthOf(instance);
  if (!(width > 0)) return undefined;
  const whole = diagonalOf(scope.view);
  const dash = style['stroke-dasharray'].map((it) => resolved(it, whole) * dashScale);
  return {
    paint,
    width,
    cap: style['stroke-linecap'] as Stroke['cap'],
    join: style['stroke-linejoin'] as Stroke['join'],
    miterLimit: Math.max(1, style['stroke-miterlimit']),
    dash: dash.some((it) => it > 0) ? dash : [],
    dashOffset: resolved(style['stroke-dashoffset'], whole) * dashScale,
    isNonScaling: style['vector-effect'] === 'non-scaling-stroke',
  };
}

function totalLength(subpaths: readonly Subpath[], budget: WorkBudget, place: string): number {
  budget.spend(segmentCount(subpaths) * STEPS.curve, place);
  let length = 0;
  for (const points of flattened(subpaths)) {
    for (let i = 1; i < points.length; i++)
      length += Math.hypot(points[i].x - points[i - 1].x, points[i].y - points[i - 1].y);
  }
  return length;
}

/** The fill, the stroke and the markers of an outline, in their paint order. */
export function figuresOf(
  instance: Instance,
  subpaths: readonly Subpath[],
  boxOf: () => Box | undefined,
  builder: Builder,
  markers?: Node,
): Node[] {
  const { element, style, scope } = instance;
  const { place } = element;
  const isCrisp = /speed|crisp/.test(style['shape-rendering']);
  const isEvenOdd = style[scope.isClip ? 'clip-rule' : 'fill-rule'] === 'evenodd';
  const figure = (fill?: Paint, stroke?: Stroke): Figure => {
    return { kind: 'figure', place, subpaths, fill, stroke, isEvenOdd, isCrisp };
  };
  // What is not painted still counts for a bounding box.
  if (style.visibility !== 'visible') return [figure()];
  if (scope.isClip) return [figure(BLACK)];

  const fill = paintOf('fill', instance, boxOf, builder);
  const paint = paintOf('stroke', instance, boxOf, builder);
  const pathLength = Number(element.attributes.get('pathLength'));
  const isScaled = paint && pathLength > 0 && style['stroke-dasharray'].length > 0;
  const dashScale = isScaled ? totalLength(subpaths, builder.source.budget, place) / pathLength : 1;
  const stroke = paint && strokeOf(instance, paint, dashScale);
  if (style['paint-order'].length === 0)
    return markers ? [figure(fill, stroke), markers] : [figure(fill, stroke)];
  const parts = new Map([
    ['fill', figure(fill)],
    ['stroke', figure(undefined, stroke)],
    ['markers', markers],
  ]);
  const order = new Set([...style['paint-order'], ...parts.keys()]);
  return [...order].flatMap((name) => parts.get(name) ?? []);
}
