// Which part of a file is drawn, the whole or one element, and at what size.
import { fail, limit, show } from '../check/expect';
import { MAX_SIDE } from '../check/limits';
import { IDENTITY, multiply, scaling, type Matrix } from '../geometry/matrix';
import type { Box, Viewport } from '../geometry/plane';
import { MAX_AREA, STEPS, type WorkBudget } from './budget';
import type { EmbeddedFile, TreeBuilder } from './build';
import { roundedBox } from './shapes';
import type { Instance } from './source';
import { usedColor } from './style';
import { DRAWN } from './support';
import { BLACK, group, inkBox, type Node, type Mask } from './tree';
import { DEFAULT_SIZE, fitViewBox, lengthOf, resolved, viewBoxOf } from './values';
import { cannotDraw, type Element, type XmlDocument } from './xml';

export interface AskedSize {
  readonly width?: number | undefined;
  readonly height?: number | undefined;
}

/** A node in the pixels of a picture of this size. */
interface Artwork extends Viewport {
  readonly node: Node;
}

const boxOf = ({ width, height }: Viewport): Box => ({ x: 0, y: 0, w: width, h: height });
const isDrawable = ({ name }: Element): boolean => DRAWN.has(name) || name === 'symbol';
const viewOf = (element: Element): Box | undefined =>
  viewBoxOf(element.attributes.get('viewBox'), element);

/** A side in pixels, or 0 if it has no absolute length. Formulas are sized in `ex`, half an em. */
function sideOf(text = ''): number {
  const length = lengthOf(text.replace(/ex$/, 'em'), text.endsWith('ex') ? 8 : 16);
  return typeof length === 'number' && length > 0 ? length : 0;
}

/** The intrinsic size of an `<svg>` or a `<symbol>`. A missing side comes from its view box. */
export function ownSize(element: Element): Viewport | undefined {
  const view = viewOf(element);
  const [width, height] = ['width', 'height'].map((it) => sideOf(element.attributes.get(it)));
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
  const hasAspectRatio = (w: number, h: number): boolean =>
    Math.abs((width * h) / w - height) <= 0.5 || Math.abs((height * w) / h - width) <= 0.5;
  // Rounding the size must leave no faint line along an edge.
  if (hasAspectRatio(view.w, view.h)) return [size, fitViewBox(view, boxOf(size), 'none')];
  // The file's `preserveAspectRatio` is meant for its own aspect ratio. Any other is padded.
  const isOwnRatio = hasAspectRatio(own.width, own.height);
  return [size, fitViewBox(view, boxOf(size), isOwnRatio ? ratio : '')];
}

/** Some of the ids that could be asked for. The parts that a file uses itself come last. */
function someIds({ ids, elements }: XmlDocument): string {
  const used = new Set(elements.map(({ attributes }) => attributes.get('href')));
  const rank = ([id, { name }]: [string, Element]): number =>
    (used.has(`#${id}`) ? 2 : 0) + (/^(symbol|svg|g)$/.test(name) ? 0 : 1);
  const drawn = [...ids].filter(([, it]) => it.parent && isDrawable(it));
  const first = drawn.sort((a, b) => rank(a) - rank(b)).slice(0, 5);
  return first.map(([id]) => show(id)).join(', ');
}

function paints(node: Node, budget: WorkBudget): boolean {
  budget.spend(STEPS.match, node.place);
  if (node.kind === 'group') return !!node.filter || node.children.some((it) => paints(it, budget));
  return node.kind === 'bitmap' || !!(node.fill ?? node.stroke);
}

/** The outline to which a `border-radius` clips a page, if it has one. */
function roundedCorners({ element: { place }, style }: Instance, page: Box): Mask | undefined {
  const radius = style['border-radius'];
  const [rx, ry] = [resolved(radius, page.w), resolved(radius, page.h)];
  if (!(rx > 0)) return undefined;
  const scale = Math.min(1, page.w / 2 / rx, page.h / 2 / ry);
  const subpaths = [roundedBox(page, rx * scale, ry * scale)];
  return { type: 'alpha', content: { kind: 'figure', place, subpaths, fill: BLACK } };
}

/** What an `<svg>` or a `<symbol>` draws on a page, with its effects. `fit` takes `view` there. */
function bodyOf(element: Element, view: Box, page: Box, fit: Matrix, builder: TreeBuilder): Node {
  const { place } = element;
  const style = builder.source.styleOf(element);
  if (!element.parent && style.unsupportedForRoot) cannotDraw(place, style.unsupportedForRoot);
  const origin = style['transform-origin'] ?? ([{ fraction: 0.5 }, { fraction: 0.5 }] as const);
  const own = { ...style, 'transform-origin': origin };
  const instance: Instance = { element, style: own, scope: { view: page } };
  const children = builder.children({ element, style, scope: { view } });
  const mask = roundedCorners(instance, page);
  const body = group(place, [group(place, children, { matrix: fit })], { mask, box: page });
  const content = builder.withEffects(body, instance);
  return group(place, [content], { matrix: builder.transform(instance, content) });
}

/** Puts the root's background below its content. As in a browser, the root's effects spare it. */
function onBackground(content: Node, page: Box, element: Element, builder: TreeBuilder): Node {
  const { place } = element;
  const style = builder.source.styleOf(element);
  const color = usedColor(style['background-color'], style);
  if (/^#.{6}00$/.test(color)) return content;
  const fill = { ...BLACK, color };
  const background: Node = { kind: 'figure', place, subpaths: [roundedBox(page)], fill };
  return group(place, [background, group(place, [content], { blend: 'normal' })]);
}

function pageOf(element: Element, view: Box, page: Box, fit: Matrix, builder: TreeBuilder): Node {
  return onBackground(bodyOf(element, view, page, fit, builder), page, element, builder);
}

/** The root, or a `<symbol>` or an `<svg>` of a sheet, as if it were a file of its own. */
function wholeOf(element: Element, own: Viewport, asked: AskedSize, builder: TreeBuilder): Artwork {
  const view = viewOf(element) ?? boxOf(own);
  const [size, fit] = framed(own, view, asked, element.attributes.get('preserveAspectRatio'));
  // Its background and its effects are in the pixels that it has at its own size.
  const scale = Math.min(size.width / own.width, size.height / own.height);
  const page = boxOf({ width: size.width / scale, height: size.height / scale });
  const node = pageOf(element, view, page, multiply(scaling(1 / scale), fit), builder);
  return { ...size, node: group(element.place, [node], { matrix: scaling(scale) }) };
}

/** A file that an `<image>` holds. It is laid out anew for the box that it is shown in. */
export function embeddedFile(builder: TreeBuilder): EmbeddedFile {
  const { root } = builder.source.xml;
  const [own, viewBox] = [ownSize(root), viewOf(root)];
  const at = (size: Viewport): Node => {
    const [page, view] = [boxOf(size), viewBox ?? boxOf(own ?? size)];
    const ratio = viewBox ? root.attributes.get('preserveAspectRatio') : 'none';
    const fit = fitViewBox(view, page, ratio);
    // What it draws blends with nothing of the file around it.
    return group(root.place, [pageOf(root, view, page, fit, builder)], { blend: 'normal' });
  };
  return { own, at };
}

/** A file with no size takes that of what it paints. Its percentages refer to the size asked for. */
function unsizedOf(root: Element, asked: AskedSize, builder: TreeBuilder): Artwork | undefined {
  const view = boxOf(pictureSize(DEFAULT_SIZE, asked));
  const content = bodyOf(root, view, view, IDENTITY, builder);
  const box = inkBox(content, builder.source.budget);
  if (!box) return undefined;
  const [size, fit] = framed({ width: box.w, height: box.h }, box, asked);
  const fitted = group(root.place, [content], { matrix: fit });
  return { ...size, node: onBackground(fitted, boxOf(size), root, builder) };
}

/** One element, cropped to the box of what it paints, at the scale that it has in its sheet. */
function partOf(element: Element, asked: AskedSize, builder: TreeBuilder): Artwork {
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
  const box = inkBox(node, source.budget);
  if (!box) return fail(element.place, 'it draws nothing');
  const scale = sheet ? Math.min(sheet.width / view.w, sheet.height / view.h) : 1;
  const [size, fit] = framed({ width: box.w * scale, height: box.h * scale }, box, asked);
  return { ...size, node: group(element.place, [node], { matrix: fit }) };
}

export function artworkOf(builder: TreeBuilder, asked: AskedSize, id: string | undefined): Artwork {
  const { xml, budget } = builder.source;
  const { root } = xml;
  const element = id === undefined ? root : (xml.ids.get(id) ?? xml.ids.get(id.replace(/^#/, '')));
  if (!element || !isDrawable(element)) {
    const ids = someIds(xml);
    const advice = ids ? `it has ${ids}` : 'it has no ids';
    const reason = `the file has nothing to draw with the id ${show(id)}; ${advice}`;
    return fail('id', reason, 'INVALID_OPTION');
  }
  const own = /^(symbol|svg)$/.test(element.name) ? ownSize(element) : undefined;
  if (element !== root)
    return own ? wholeOf(element, own, asked, builder) : partOf(element, asked, builder);

  const whole = own ? wholeOf(root, own, asked, builder) : unsizedOf(root, asked, builder);
  const ids = whole && paints(whole.node, budget) ? '' : someIds(xml);
  if (ids)
    fail('svg', `it draws nothing by itself: choose a part with the option id, such as ${ids}`);
  return whole ?? fail('svg', 'it has no size and draws nothing');
}
