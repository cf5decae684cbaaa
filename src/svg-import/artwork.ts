// What of a file is drawn, the whole or one element, and at what size.
import { fail, limit, show } from '../check/expect';
import { MAX_SIDE } from '../check/limits';
import { IDENTITY, multiply, scaling, type Matrix } from '../geometry/matrix';
import type { Box, Viewport } from '../geometry/plane';
import { MAX_AREA, STEPS, type Budget } from './budget';
import { DRAWN, type Builder, type EmbeddedFile } from './build';
import { roundedBox } from './shapes';
import type { Instance } from './source';
import { shownColor } from './style';
import { BLACK, group, type Node, type Stencil } from './tree';
import { DEFAULT_SIZE, fitting, lengthOf, resolved, viewBoxOf } from './values';
import { cannotDraw, type Element, type XmlDocument } from './xml';

export interface AskedSize {
  readonly width?: number | undefined;
  readonly height?: number | undefined;
}

/** A node in the pixels of a picture of this size. */
export interface Artwork extends Viewport {
  readonly node: Node;
}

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

/** The outline to which a `border-radius` cuts a page, if it has one. */
function cornersOf({ element: { place }, style }: Instance, page: Box): Stencil | undefined {
  const text = style['border-radius'];
  const radius =
    lengthOf(text, style['font-size']) ?? cannotDraw(place, show(`border-radius: ${text}`));
  const [rx, ry] = [resolved(radius, page.w), resolved(radius, page.h)];
  if (!(rx > 0)) return undefined;
  const share = Math.min(1, page.w / 2 / rx, page.h / 2 / ry);
  const subpaths = [roundedBox(page, rx * share, ry * share)];
  return { type: 'alpha', content: { kind: 'figure', place, subpaths, fill: BLACK } };
}

/** What an `<svg>` or a `<symbol>` draws on a page, with its background and its effects. `fit` takes `view` there. */
function pageOf(element: Element, view: Box, page: Box, fit: Matrix, builder: Builder): Node {
  const { place } = element;
  const style = builder.source.styleOf(element);
  const centred = { ...style, 'transform-origin': style['transform-origin'] || 'center' };
  const instance: Instance = { element, style: centred, scope: { view: page } };
  const isHidden = style.display === 'none' && !element.parent;
  const children = isHidden ? [] : builder.children({ element, style, scope: { view } });
  const stencil = cornersOf(instance, page);
  const nodes: Node[] = [group(place, [group(place, children, { matrix: fit })], { stencil })];
  const color = shownColor(style['background-color'], style);
  if (!/^#.{6}00$/.test(color))
    nodes.unshift({
      kind: 'figure',
      place,
      subpaths: [roundedBox(page)],
      fill: { ...BLACK, color },
    });
  const content = builder.withEffects(group(place, nodes, { box: page }), instance);
  return group(place, [content], { matrix: builder.transform(instance, content) });
}

/** The root, or a `<symbol>` or an `<svg>` of a sheet, as if it were a file of its own. */
function wholeOf(element: Element, own: Viewport, asked: AskedSize, builder: Builder): Artwork {
  const view = viewOf(element) ?? boxOf(own);
  const [size, fit] = framed(own, view, asked, element.attributes.get('preserveAspectRatio'));
  // Its background and its effects are in the pixels that it has at its own size.
  const scale = Math.min(size.width / own.width, size.height / own.height);
  const page = boxOf({ width: size.width / scale, height: size.height / scale });
  const node = pageOf(element, view, page, multiply(scaling(1 / scale), fit), builder);
  return { ...size, node: group(element.place, [node], { matrix: scaling(scale) }) };
}

/** A file that an `<image>` holds. It is laid out anew for the box that it is shown in. */
export function embeddedFile(builder: Builder): EmbeddedFile {
  const { root } = builder.source.xml;
  const [own, viewBox] = [ownSize(root), viewOf(root)];
  const at = (size: Viewport): Node => {
    const [page, view] = [boxOf(size), viewBox ?? boxOf(own ?? size)];
    const fit = fitting(view, page, viewBox ? root.attributes.get('preserveAspectRatio') : 'none');
    // What it draws blends with nothing of the file around it.
    return group(root.place, [pageOf(root, view, page, fit, builder)], { blend: 'normal' });
  };
  return { own, at };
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
    matrix = multiply(builder.transform(instanceOf(it)), matrix);
  const node = group(element.place, body ? [body] : [], { matrix });
  const box = builder.inkBoxOf(node);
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
