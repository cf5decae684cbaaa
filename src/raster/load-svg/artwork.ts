// What of a file is drawn, the whole or one element, and at what size.
import { fail, limit, show } from '../../check/expect';
import { MAX_SIDE } from '../../check/limits';
import { IDENTITY, product, scaling, type Matrix } from '../../geometry/matrix';
import type { Box, Viewport } from '../../geometry/plane';
import { MAX_AREA, STEPS, type Budget } from './budget';
import { DRAWN, type Builder } from './build';
import { roundedBox } from './shapes';
import type { Instance } from './source';
import { shownColor } from './style';
import { BLACK, group, inkBox, type Node } from './tree';
import { fitting, lengthOf, viewBoxOf } from './values';
import type { Element, XmlDocument } from './xml';

export interface AskedSize {
  readonly width?: number | undefined;
  readonly height?: number | undefined;
}

/** A node in the pixels of a picture of this size. */
export interface Artwork extends Viewport {
  readonly node: Node;
}

/** What a browser assumes for a file that has no size. */
export const DEFAULT_SIZE: Viewport = { width: 300, height: 150 };

const boxOf = ({ width, height }: Viewport): Box => ({ x: 0, y: 0, w: width, h: height });
const viewOf = (element: Element): Box | undefined =>
  viewBoxOf(element.attributes.get('viewBox'), element);

/** The size that an `<svg>` or a `<symbol>` gives itself, if it does. A missing side comes from its view box. */
export function ownSize(element: Element): Viewport | undefined {
  const view = viewOf(element);
  const [width, height] = ['width', 'height']
    .map((name) => lengthOf(element.attributes.get(name) ?? '', 16))
    .map((it) => (typeof it === 'number' && it > 0 ? it : 0));
  if (width && height) return { width, height };
  if (!view) return undefined;
  const scale = width / view.w || height / view.h || 1;
  return { width: view.w * scale, height: view.h * scale };
}

/** The size of the picture, in whole pixels. */
export function pictureSize(own: Viewport, asked: AskedSize): Viewport {
  const scale = (asked.width ?? 0) / own.width || (asked.height ?? 0) / own.height || 1;
  return {
    width: asked.width ?? Math.max(1, Math.round(own.width * scale)),
    height: asked.height ?? Math.max(1, Math.round(own.height * scale)),
  };
}

/** The picture's size, and the transform that fits `view` into it. */
function framed(own: Viewport, view: Box, asked: AskedSize, ratio?: string): [Viewport, Matrix] {
  const size = pictureSize(own, asked);
  const { width, height } = size;
  limit(width, 'svg width', MAX_SIDE, 'px');
  limit(height, 'svg height', MAX_SIDE, 'px');
  limit(width * height, 'svg width × height', MAX_AREA, 'pixels');
  const hasProportions = (w: number, h: number): boolean =>
    Math.abs((width * h) / w - height) <= 0.5 || Math.abs((height * w) / h - width) <= 0.5;
  // Rounding the size must leave no faint line along an edge.
  if (hasProportions(view.w, view.h)) return [size, fitting(view, boxOf(size), 'none')];
  // The file's own way of fitting is meant for its own proportions. Any others are padded.
  return [size, fitting(view, boxOf(size), hasProportions(own.width, own.height) ? ratio : '')];
}

/** Some of the ids that could be asked for. The parts that a file uses itself come last. */
function someIds({ ids, elements }: XmlDocument): string {
  const used = new Set(elements.map(({ attributes }) => attributes.get('href')));
  const rank = ([id, { name }]: [string, Element]): number =>
    (used.has(`#${id}`) ? 2 : 0) + (/^(symbol|svg|g)$/.test(name) ? 0 : 1);
  const drawn = [...ids].filter(
    ([, it]) => it.parent && (DRAWN.has(it.name) || it.name === 'symbol'),
  );
  const first = drawn.sort((a, b) => rank(a) - rank(b)).slice(0, 5);
  return first.map(([id]) => show(id)).join(', ');
}

function paints(node: Node, budget: Budget): boolean {
  budget.spend(STEPS.match, node.place);
  if (node.kind === 'group') return !!node.filter || node.children.some((it) => paints(it, budget));
  return node.kind === 'bitmap' || !!(node.fill ?? node.stroke);
}

/** The root, or a `<symbol>` or an `<svg>` of a sheet, as if it were a file of its own. */
function wholeOf(element: Element, own: Viewport, asked: AskedSize, builder: Builder): Artwork {
  const { place, attributes } = element;
  const view = viewOf(element) ?? boxOf(own);
  const [size, fit] = framed(own, view, asked, attributes.get('preserveAspectRatio'));
  const style = builder.source.styleOf(element);
  const isHidden = style.display === 'none' && !element.parent;
  const children = isHidden ? [] : builder.children({ element, style, scope: { view } });
  // Its background and its effects are in the pixels that it has at its own size.
  const scale = Math.min(size.width / own.width, size.height / own.height);
  const page = boxOf({ width: size.width / scale, height: size.height / scale });
  const color = shownColor(style['background-color'], style);
  const nodes: Node[] = [group(place, children, { matrix: product(scaling(1 / scale), fit) })];
  if (!/^#.{6}00$/.test(color))
    nodes.unshift({
      kind: 'figure',
      place,
      subpaths: [roundedBox(page)],
      fill: { ...BLACK, color },
    });
  const centred = { ...style, 'transform-origin': style['transform-origin'] || 'center' };
  const instance: Instance = { element, style: centred, scope: { view: page } };
  const content = builder.withEffects(group(place, nodes, { box: page }), instance);
  const matrix = product(scaling(scale), builder.transform(instance, content));
  return { ...size, node: group(place, [content], { matrix }) };
}

/** One element, cut to the box of what it paints, at the scale that it has in its sheet. */
function partOf(element: Element, asked: AskedSize, builder: Builder): Artwork {
  const { source } = builder;
  const { root } = source.xml;
  const sheet = ownSize(root);
  const view = viewOf(root) ?? boxOf(sheet ?? DEFAULT_SIZE);
  const instanceOf = (it: Element): Instance => ({
    element: it,
    style: source.styleOf(it),
    scope: { view },
  });
  // A sheet often hides its parts, to show one by CSS.
  const own = instanceOf(element);
  const shown = { ...own, style: { ...own.style, visibility: 'visible' } };
  const body = /^(symbol|svg)$/.test(element.name)
    ? group(element.place, builder.children(shown))
    : builder.drawn(shown);
  let matrix = IDENTITY;
  for (let it = element.parent; it?.parent; it = it.parent)
    matrix = product(builder.transform(instanceOf(it)), matrix);
  const node = group(element.place, body ? [body] : [], { matrix });
  const box = inkBox(node, IDENTITY, (steps) =>
    source.budget.spend(steps * STEPS.curve, element.place),
  );
  if (!box) return fail(element.place, 'it draws nothing');
  const scale = sheet ? Math.min(sheet.width / view.w, sheet.height / view.h) : 1;
  const [size, fit] = framed({ width: box.w * scale, height: box.h * scale }, box, asked);
  return { ...size, node: group(element.place, [node], { matrix: fit }) };
}

export function artworkOf(builder: Builder, asked: AskedSize, id: string | undefined): Artwork {
  const { xml, budget } = builder.source;
  const { root } = xml;
  const element = id === undefined ? root : (xml.ids.get(id) ?? xml.ids.get(id.replace(/^#/, '')));
  if (!element || !(DRAWN.has(element.name) || element.name === 'symbol')) {
    const ids = someIds(xml);
    const advice = ids ? `it has ${ids}` : 'it has no ids';
    return fail(
      'id',
      `the file has nothing to draw with the id ${show(id)}; ${advice}`,
      'INVALID_OPTION',
    );
  }
  const own = /^(symbol|svg)$/.test(element.name) ? ownSize(element) : undefined;
  if (element !== root)
    return own ? wholeOf(element, own, asked, builder) : partOf(element, asked, builder);

  const { width, height } = asked;
  const size = own ?? (width && height ? { width, height } : undefined);
  const whole = wholeOf(root, size ?? DEFAULT_SIZE, asked, builder);
  const ids = paints(whole.node, budget) ? '' : someIds(xml);
  if (ids)
    fail('svg', `it draws nothing by itself: choose a part with the option id, such as ${ids}`);
  return size ? whole : fail('svg', 'it has no size: give it a viewBox, or a width and a height');
}
