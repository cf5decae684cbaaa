// From the tree to pixels, by way of a plain document for resvg.
//
// resvg draws each group with an effect on a layer, which it crops to twice the size of its canvas,
// counted from the corner of the layer below. It aborts if nothing is left, or if a filter's region
// was cropped. So each node is written for a window, the whole pixels in which it can be seen. What lies
// outside is left out, every layer stays near its window, and the canvas is made large enough.
import { limit } from '../check/expect';
import { contains, grown, intersection, overlaps, union, wholePixels } from '../geometry/boxes';
import { transformBox, determinant, IDENTITY, inverse, multiply } from '../geometry/matrix';
import { scaling, translation, type Matrix } from '../geometry/matrix';
import { clamp, type Box } from '../geometry/plane';
import type { Image } from '../image/image';
import { dataUrlOf } from '../markup/image';
import type { Rasterizer } from '../raster/resvg/rasterizer';
import { MAX_AREA, MAX_HELD_AREA, STEPS, type WorkBudget } from './budget';
import { PlacedFigure } from './figure';
import { boxOfImage, decomposed, repeated, scaledPart, straightImage } from './pixels';
import { boxAttributes, matrixText, regionAttributes, tag, type Attributes } from './markup';
import { roundedBox } from './shapes';
import { BLACK, group, type Bitmap, type Figure, type Filter, type Group } from './tree';
import type { Node, PatternPaint, Mask } from './tree';
import { SVG } from './xml';

/** A document that takes more steps, or reaches further in pixels, is drawn in a child process. */
const MAX_SAFE_STEPS = 100_000;
const MAX_SAFE_REACH = 1 << 14;

/** A node as markup. */
interface Fragment {
  readonly markup: string;
  /** The box that resvg takes it to have, or a larger one. It overlaps the window. */
  readonly extent: Box;
  /** The memory that resvg's layers take at one time to draw it, in pixels. */
  readonly memory: number;
}

const areaOf = ({ w, h }: Box): number => w * h;
/** The whole pixels of a window that a box touches, ignoring rounding errors. */
const partOf = (box: Box, window: Box): Box =>
  wholePixels(intersection(grown(box, Math.min(box.w, box.h) > 0.01 ? -0.001 : 0), window));

const boxFigure = (place: string, box: Box, isCrisp = false): Figure => {
  return { kind: 'figure', place, subpaths: [roundedBox(box)], fill: BLACK, isCrisp };
};

/** Two invisible specks. They make resvg's layer reach the corners of a box. */
const anchors = ({ x, y, w, h }: Box): string =>
  `<path d="M${x} ${y}h.5v.5zm${w} ${h}h-.5v-.5z" fill-opacity="0"/>`;

const transformed = (matrix: Matrix, markup: string): string =>
  matrix === IDENTITY ? markup : tag('g', { transform: matrixText(matrix) }, markup);

/** Writes and draws one document. */
export class Drawing {
  private readonly definitions: string[] = [];
  /** The box around every layer. */
  private span: Box | undefined;
  private isRisky = false;

  constructor(
    private readonly rasterizer: Rasterizer,
    private readonly budget: WorkBudget,
  ) {}

  /** The whole pixels of `box`, once `matrix` has taken a node to pixels. */
  image(node: Node, matrix: Matrix, box: Box): Image {
    const { budget, rasterizer } = this;
    const { place } = node;
    const window = { ...box, x: 0, y: 0 };
    limit(areaOf(window), place, MAX_AREA, 'pixels');
    budget.spend(STEPS.document + areaOf(window) * STEPS.blend, place);
    const before = budget.spent;
    const fragment = this.node(node, multiply(translation(-box.x, -box.y), matrix), window);
    if (!fragment) return straightImage(new Uint8Array(4 * areaOf(window)), window);

    const side = (own: number, needed = 0): number => Math.max(own, Math.ceil(needed * 0.6));
    const span = this.span && grown(union(this.span, window), 4);
    const [width, height] = [side(window.w, span?.w), side(window.h, span?.h)];
    limit(2 * width * height + fragment.memory, place, MAX_HELD_AREA, 'pixels in layers');
    const body = tag('defs', {}, this.definitions.join('')) + fragment.markup;
    const svg = tag('svg', { xmlns: SVG, width, height }, body);
    const isRisky = this.isRisky || budget.spent - before > MAX_SAFE_STEPS;
    const bytes =
      isRisky && rasterizer.drawApart
        ? rasterizer.drawApart(svg, budget.msLeft)
        : rasterizer.draw(svg, width * height + fragment.memory);
    for (let y = 1; y < window.h && width > window.w; y++)
      bytes.copyWithin(4 * y * window.w, 4 * y * width, 4 * (y * width + window.w));
    return straightImage(bytes.subarray(0, 4 * areaOf(window)), window);
  }

  private readonly define = (name: string, attributes: Attributes, children: string): string => {
    const id = `d${this.definitions.length}`;
    this.definitions.push(tag(name, { id, ...attributes }, children));
    return `url(#${id})`;
  };

  private node(node: Node, matrix: Matrix, window: Box): Fragment | undefined {
    this.budget.spend(STEPS.segment, node.place);
    if (!(areaOf(window) > 0)) return undefined;
    if (node.kind === 'figure') return this.figure(node, matrix, window);
    if (node.kind === 'bitmap') return this.bitmap(node, matrix, window);
    return this.group(node, matrix, window);
  }

  private all(nodes: readonly Node[], matrix: Matrix, window: Box): Fragment | undefined {
    let [markup, memory] = ['', 0];
    let extent: Box | undefined;
    for (const node of nodes) {
      const fragment = this.node(node, matrix, window);
      if (!fragment) continue;
      markup += fragment.markup;
      extent = extent ? union(extent, fragment.extent) : fragment.extent;
      memory = Math.max(memory, fragment.memory);
    }
    return extent && { markup, extent, memory };
  }

  private figure(figure: Figure, matrix: Matrix, window: Box): Fragment | undefined {
    const { fill, stroke, place } = figure;
    const paint = fill ?? stroke?.paint;
    if (!paint) return undefined;
    if (fill && stroke && (fill.kind === 'pattern' || stroke.paint.kind === 'pattern')) {
      const filled = { ...figure, stroke: undefined };
      return this.all([filled, { ...figure, fill: undefined }], matrix, window);
    }
    if (paint.kind === 'pattern') {
      const black = stroke ? { stroke: { ...stroke, paint: BLACK } } : { fill: BLACK };
      const shape = this.figure({ ...figure, ...black }, matrix, window);
      const part = shape && partOf(shape.extent, window);
      const tiles = part && this.tiles(paint, multiply(matrix, paint.matrix), part);
      return tiles && this.masked(tiles, shape, 'alpha', part, place, paint.opacity);
    }
    const placed = new PlacedFigure(figure, matrix);
    const { extent, points, reach } = placed;
    this.budget.spend(points.length * STEPS.match, place);
    if (!overlaps(extent, window)) return undefined;
    const stops = [fill, stroke?.paint].map((it) => (it && 'stops' in it ? it.stops.length : 0));
    const writing = STEPS.element + (points.length + 4 * (stops[0] + stops[1])) * STEPS.point;
    this.budget.spend(writing + placed.work(wholePixels(intersection(extent, window))), place);
    this.isRisky ||= reach > MAX_SAFE_REACH;
    return { markup: placed.markup(this.define), extent, memory: 0 };
  }

  /** A window filled with a pattern. `matrix` takes its first tile to pixels. */
  private tiles(paint: PatternPaint, matrix: Matrix, window: Box): Fragment | undefined {
    const { content, width, height } = paint;
    const { place } = content;
    if (!(Math.abs(determinant(matrix)) > 0 && areaOf(window) > 0)) return undefined;
    const tile = { x: 0, y: 0, w: width, h: height };
    const { w, h } = transformBox(decomposed(matrix)[0], tile);
    const pixels = { x: 0, y: 0, w: Math.ceil(w - 1e-6) || 1, h: Math.ceil(h - 1e-6) || 1 };
    if (areaOf(pixels) <= Math.min(MAX_AREA, 4 * areaOf(window))) {
      const toPixels = scaling(pixels.w / width, pixels.h / height);
      const image = new Drawing(this.rasterizer, this.budget).image(content, toPixels, pixels);
      const toTile = multiply(toPixels, inverse(matrix));
      return this.embedded(place, window, () => repeated(image, toTile, window));
    }
    // Most of so large a tile is not seen, so each is drawn in place.
    const toTiles = inverse(multiply(matrix, scaling(width, height)));
    const touched = wholePixels(transformBox(toTiles, window));
    this.budget.spend(areaOf(touched) * STEPS.element, place);
    const mask = { type: 'alpha', content: boxFigure(place, tile, true) } as const;
    const tiles = Array.from({ length: areaOf(touched) }, (_, i) => {
      const [column, row] = [touched.x + (i % touched.w), touched.y + Math.floor(i / touched.w)];
      return group(place, [content], { mask, matrix: translation(column * width, row * height) });
    });
    return this.all(tiles, matrix, window);
  }

  private bitmap({ image, place }: Bitmap, matrix: Matrix, window: Box): Fragment | undefined {
    const [axisAligned, rotation] = decomposed(matrix);
    const box = boxOfImage(image, axisAligned);
    const part = partOf(box, transformBox(inverse(rotation), window));
    const extent = transformBox(rotation, part);
    if (!(areaOf(part) > 0 && overlaps(extent, window))) return undefined;
    const fraction = Math.min(1, areaOf(part) / areaOf(box));
    this.budget.spend(image.width * image.height * fraction * STEPS.blend, place);
    const { markup, memory } = this.embedded(place, part, () => scaledPart(image, box, part));
    return { markup: transformed(rotation, markup), extent, memory };
  }

  /** An image that has one pixel for each of `box`. */
  private embedded(place: string, box: Box, make: () => Image): Fragment {
    this.budget.spend(areaOf(box) * STEPS.embedding, place);
    const markup = tag('image', { ...boxAttributes(box), href: dataUrlOf(make()) });
    return { markup, extent: box, memory: 3 * areaOf(box) };
  }

  private group(node: Group, outer: Matrix, window: Box): Fragment | undefined {
    const { children, filter, clipBox, mask, opacity = 1, blend, place } = node;
    const matrix = node.matrix ? multiply(outer, node.matrix) : outer;
    if (determinant(matrix) === 0 || opacity === 0) return undefined;
    if (filter) return this.filtered(node, filter, matrix, window);
    if (mask) return this.maskedGroup(node, mask, matrix, window);
    if (clipBox) return this.clipped(node, clipBox, matrix, window);
    const fragment = this.all(children, matrix, window);
    if (!fragment || (opacity === 1 && !blend)) return fragment;
    const style = blend && `mix-blend-mode:${blend};isolation:isolate`;
    return this.layer(fragment, { opacity, style }, window, place);
  }

  /** Draws a fragment on a layer of its own. `more` is what its effects hold besides, in pixels. */
  private layer(
    fragment: Fragment,
    effects: Attributes,
    window: Box,
    place: string,
    more = 0,
  ): Fragment {
    const shown = wholePixels(intersection(fragment.extent, window));
    const extent = union(fragment.extent, shown);
    const isCompact = extent.w <= 2 * shown.w + 32 && extent.h <= 2 * shown.h + 32;
    // Only a filter sets the size of a layer. This one does nothing else.
    const identity = tag('feOffset', { 'color-interpolation-filters': 'sRGB' });
    const filter = isCompact ? undefined : this.filter(shown, identity);
    const box = isCompact ? extent : shown;
    this.reserve(box, STEPS.blend * (more > 0 ? 2 : 1), place);
    const markup = tag('g', { ...effects, filter }, anchors(shown) + fragment.markup);
    const memory = areaOf(box) + Math.max(fragment.memory, more, isCompact ? 0 : 2 * areaOf(box));
    return { markup, extent: box, memory };
  }

  private reserve(layer: Box, stepsPerPixel: number, place: string): void {
    this.span = this.span ? union(this.span, layer) : layer;
    this.budget.spend(2 * STEPS.element + areaOf(layer) * stepsPerPixel, place);
  }

  private filter(region: Box, primitives: string): string {
    const attributes = { filterUnits: 'userSpaceOnUse', ...regionAttributes(region) };
    return this.define('filter', attributes, primitives);
  }

  private masked(
    fragment: Fragment,
    mask: Fragment,
    type: Mask['type'],
    window: Box,
    place: string,
    opacity?: number,
  ): Fragment {
    const attributes = { maskUnits: 'userSpaceOnUse', 'mask-type': type, ...boxAttributes(window) };
    const url = this.define('mask', attributes, mask.markup);
    const memory = 2 * areaOf(window) + mask.memory;
    return this.layer(fragment, { mask: url, opacity }, window, place, memory);
  }

  private maskedGroup(node: Group, mask: Mask, matrix: Matrix, window: Box): Fragment | undefined {
    const coverage = this.node(mask.content, matrix, window);
    const part = coverage && partOf(coverage.extent, window);
    const fragment = part && this.all(node.children, matrix, part);
    return fragment && this.masked(fragment, coverage, mask.type, part, node.place);
  }

  /** Most nodes lie within their clip box, and need no layer. */
  private clipped(node: Group, clipBox: Box, matrix: Matrix, window: Box): Fragment | undefined {
    const { children, place } = node;
    const part = partOf(transformBox(matrix, clipBox), window);
    const fragment = this.all(children, matrix, part);
    if (!fragment) return undefined;
    const shown = grown(intersection(fragment.extent, window), -0.001);
    if (contains(clipBox, transformBox(inverse(matrix), shown))) return fragment;
    const near = partOf(fragment.extent, part);
    const mask = this.node(boxFigure(place, clipBox), matrix, near);
    return mask && this.masked(fragment, mask, 'alpha', near, place);
  }

  /** A filter works along its element's own axes. If those are rotated, so is its result afterwards. */
  private filtered(node: Group, filter: Filter, matrix: Matrix, window: Box): Fragment | undefined {
    const [axisAligned, rotation] = decomposed(matrix);
    const seen = transformBox(inverse(rotation), window);
    const reach = Math.min(filter.reach * Math.max(axisAligned[0], axisAligned[3]), 1e9);
    const region = transformBox(axisAligned, filter.region);
    if (!overlaps(region, seen)) return undefined;
    const area = partOf(region, grown(seen, Math.ceil(reach) + 1));
    if (!(areaOf(area) > 0 && overlaps(transformBox(rotation, area), window))) return undefined;
    limit(areaOf(area), filter.place, MAX_AREA, 'pixels');
    if (rotation === IDENTITY) return this.filterLayer(node, filter, axisAligned, area);

    // A pattern of one tile is resvg's one way to draw something offscreen, and then to rotate it.
    const { x, y, w, h } = grown(area, 2);
    const toTile = translation(-x, -y);
    const tileArea = transformBox(toTile, area);
    const inner = this.filterLayer(node, filter, multiply(toTile, axisAligned), tileArea);
    const tile = { patternUnits: 'userSpaceOnUse', width: w, height: h };
    const fill = this.define('pattern', tile, inner.markup);
    const fromTile = multiply(rotation, translation(x, y));
    const markup = transformed(fromTile, tag('rect', { width: w, height: h, fill }));
    const extent = transformBox(rotation, { x, y, w, h });
    this.reserve({ x: 0, y: 0, w: 1.5 * w, h: 1.5 * h }, STEPS.filter, filter.place);
    return { markup, extent, memory: 2 * (inner.memory + w * h) };
  }

  private filterLayer(node: Group, filter: Filter, matrix: Matrix, area: Box): Fragment {
    const { place, weight, results } = filter;
    this.isRisky = true;
    this.reserve(area, weight(Math.max(matrix[0], matrix[3])) * STEPS.filter, place);
    this.budget.spend(results * STEPS.element, place);
    const source = this.all(node.children, matrix, area);
    // resvg counts the pixels of noise from the group's origin, and Chromium from one pixel before it.
    const [x, y] = [matrix[4], matrix[5]].map((it) => Math.round(clamp(it, -1e5, 1e5)) - 1);
    const back = translation(-x, -y);
    const space = { matrix: multiply(back, matrix), area: transformBox(back, area) };
    const content = transformed(back, anchors(area) + (source?.markup ?? ''));
    const filtered = tag('g', { filter: this.filter(space.area, filter.write(space)) }, content);
    const memory = results * areaOf(area) + (source?.memory ?? 0);
    return { markup: transformed(translation(x, y), filtered), extent: area, memory };
  }
}
