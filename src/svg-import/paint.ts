// The fill and the stroke of a shape: a colour, a gradient or a pattern.
import { show } from '../check/expect';
import {
  determinant,
  IDENTITY,
  multiply,
  scaling,
  translation,
  type Matrix,
} from '../geometry/matrix';
import { clamp, type Box } from '../geometry/plane';
import { STEPS } from './budget';
import type { Builder } from './build';
import type { Instance, Source } from './source';
import { shownColor } from './style';
import { group, type GradientPaint, type Paint, type Stroke } from './tree';
import { diagonalOf, fitting, lengthOf, resolved, shareOf, transformOf } from './values';
import { UNIT_BOX, unitsOf, viewBoxOf } from './values';
import { cannotDraw, type Element } from './xml';

const GRADIENTS = ['linearGradient', 'radialGradient'];

/** A gradient or a pattern, with what it takes over from those that its `href` leads to. */
class PaintServer {
  private readonly chain: readonly Element[];
  private readonly fontSize: number;

  constructor(
    readonly element: Element,
    private readonly source: Source,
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

function stopsOf(server: PaintServer, source: Source): GradientPaint['stops'] {
  const { children, place } = server.holderOf(isStop);
  source.budget.spend(children.length * STEPS.segment, place);
  let offset = 0;
  return children.filter(isStop).map((stop) => {
    const style = source.styleOf(stop);
    offset = clamp(shareOf(source.attribute(stop, 'offset')) ?? 0, offset, 1);
    return {
      offset,
      color: shownColor(style['stop-color'], style),
      opacity: style['stop-opacity'],
    };
  });
}

function gradientOf(
  server: PaintServer,
  source: Source,
  units: Matrix,
  view: Box,
  opacity: number,
): Paint | undefined {
  const { element } = server;
  const stops = stopsOf(server, source);
  const last = stops.at(-1);
  if (!last) return undefined;
  if (source.styleOf(element)['color-interpolation'] === 'linearrgb')
    cannotDraw(element.place, show('color-interpolation: linearRGB'));
  const across = (name: string, otherwise: number): number =>
    server.length(name, view.w, otherwise);
  const down = (name: string, otherwise: number): number => server.length(name, view.h, otherwise);
  const spread = /^(reflect|repeat)$/.exec(server.attribute('spreadMethod') ?? '')?.[0] ?? 'pad';
  const matrix = multiply(units, server.transform('gradientTransform'));
  if (determinant(matrix) === 0) return undefined;
  const flat = { kind: 'flat', color: last.color, opacity: last.opacity * opacity } as const;
  if (stops.length === 1) return flat;

  if (element.name === 'linearGradient') {
    const [x, y] = [across('x1', 0), down('y1', 0)];
    const [dx, dy] = [across('x2', view.w) - x, down('y2', 0) - y];
    if (dx === 0 && dy === 0) return flat;
    const along = multiply(matrix, [dx, dy, -dy, dx, x, y]);
    return { kind: 'linear', matrix: along, focus: { x: 0, y: 0 }, spread, stops, opacity };
  }
  const [x, y] = [across('cx', view.w / 2), down('cy', view.h / 2)];
  const r = server.length('r', diagonalOf(view), diagonalOf(view) / 2);
  if (r <= 0) return flat;
  const focus = { x: (across('fx', x) - x) / r, y: (down('fy', y) - y) / r };
  const around = multiply(matrix, [r, 0, 0, r, x, y]);
  // resvg has no inner radius. Where the circles share their centre, the stops can move instead.
  const inner = Math.max(0, server.length('fr', diagonalOf(view), 0) / r);
  if (inner > 0 && (focus.x !== 0 || focus.y !== 0 || inner >= 1 || spread !== 'pad'))
    cannotDraw(element.place, 'this use of "fr"');
  const outside = stops.map((it) => ({ ...it, offset: inner + it.offset * (1 - inner) }));
  return { kind: 'radial', matrix: around, focus, spread, stops: outside, opacity };
}

function patternOf(
  server: PaintServer,
  builder: Builder,
  box: Box | undefined,
  view: Box,
  opacity: number,
): Paint | undefined {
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
    inner = fitting(viewBox, tile, server.attribute('preserveAspectRatio'));
  } else if (server.attribute('patternContentUnits') === 'objectBoundingBox')
    inner = scaling(box?.w ?? 0, box?.h ?? 0);
  const children = builder.content(server.holderOf(Boolean), { view });
  if (!children) return undefined;
  const content = group(server.element.place, children, { matrix: inner });
  const matrix = multiply(server.transform('patternTransform'), translation(x, y));
  return { kind: 'pattern', content, width, height, matrix, opacity };
}

/** What a shape is filled or stroked with, if anything. `boxOf` gives its bounding box. */
export function paintOf(
  property: 'fill' | 'stroke',
  { element, style, scope }: Instance,
  boxOf: () => Box | undefined,
  builder: Builder,
): Paint | undefined {
  const { source } = builder;
  const opacity = property === 'fill' ? style['fill-opacity'] : style['stroke-opacity'];
  let [{ url, color }, owner] = [style[property], style];
  for (let context = scope.context; color.startsWith('context-'); context = context.scope.context) {
    if (!context) return undefined;
    owner = context.style;
    ({ url, color } = color === 'context-fill' ? owner.fill : owner.stroke);
    if (url) cannotDraw(element.place, 'a context paint that is a gradient or a pattern');
  }
  const found = source.find(url, element, 'pattern', ...GRADIENTS);
  if (found) {
    const server = new PaintServer(found, source);
    if (found.name === 'pattern') return patternOf(server, builder, boxOf(), scope.view, opacity);
    if (server.attribute('gradientUnits') === 'userSpaceOnUse')
      return gradientOf(server, source, IDENTITY, scope.view, opacity);
    const box = boxOf();
    if (hasArea(box)) return gradientOf(server, source, unitsOf(box), UNIT_BOX, opacity);
  }
  return color === 'none' ? undefined : { kind: 'flat', color: shownColor(color, owner), opacity };
}

export const strokeWidthOf = ({ style, scope }: Instance): number =>
  resolved(style['stroke-width'], diagonalOf(scope.view));

/** The stroke of a shape. `dashScale` stretches its dashes, as `pathLength` asks. */
export function strokeOf(instance: Instance, paint: Paint, dashScale: number): Stroke | undefined {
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
