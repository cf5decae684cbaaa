// From the tree to pixels, by way of a plain document for resvg.
//
// resvg draws each group with an effect on a layer, which it cuts to twice the size of its canvas,
// counted from the corner of the layer below. It aborts if nothing is left, or if a filter's region
// was cut. So each node is written for a window, the whole pixels in which it can be seen. What lies
// outside is left out, every layer stays near its window, and the canvas is made large enough.
import { limit } from '../check/expect';
import { contains, grown, intersection, overlaps, union, wholePixels } from '../geometry/boxes';
import { transformBox, determinant, IDENTITY, inverse, multiply } from '../geometry/matrix';
import { scaling, translation, type Matrix } from '../geometry/matrix';
import { clamp, type Box } from '../geometry/plane';
import type { Image } from '../image/image';
import { dataUri } from '../markup/image';
import type { Rasterizer } from '../raster/resvg/rasterizer';
import { MAX_AREA, MAX_HELD_AREA, STEPS, type Budget } from './budget';
import { PlacedFigure } from './figure';
import { boxOfImage, decomposed, repeated, scaledPart, straightImage } from './pixels';
import { boxAttributes, matrixText, regionAttributes, tag, type Attributes } from './plain';
import { roundedBox } from './shapes';
import { BLACK, group, type Bitmap, type Figure, type Filter, type Group } from './tree';
import type { Node, PatternPaint, Stencil } from './tree';
import { SVG } from './xml';

/** A document that takes more steps than this, or reaches further in pixels, is drawn apart. */
const MAX_SAFE_STEPS = 100_000;
const MAX_SAFE_REACH = 1 << 14;

/** A node as markup. */
interface Piece {
  readonly markup: string;
  /** The box that resvg takes it to have, or a larger one. It overlaps the window. */
  readonly extent: Box;
  /** The pixels of the layers that resvg holds at one time to draw it. */
  readonly held: number;
}

const areaOf = ({ w, h }: Box): number => w * h;
/** The whole pixels of a window that a box touches, but for errors of rounding. */
const partOf = (box: Box, window: Box): Box =>
  wholePixels(intersection(grown(box, Math.min(box.w, box.h) > 0.01 ? -0.001 : 0), window));

const boxFigure = (place: string, box: Box, isCrisp = false): Figure => {
  return { kind: 'figure', place, subpaths: [roundedBox(box)], fill: BLACK, isCrisp };
};

/** Two specks that nobody sees. They make resvg's layer reach the corners of a box. */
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
    private readonly budget: Budget,
  ) {}

  /** The whole pixels of `box`, once `matrix` has taken a node to pixels. */
  image(node: Node, matrix: Matrix, box: Box): Image {
    const { budget, rasterizer } = this;
    const { place } = node;
    const window = { ...box, x: 0, y: 0 };
    limit(areaOf(window), place, MAX_AREA, 'pixels');
    budget.spend(STEPS.document + areaOf(window) * STEPS.blend, place);
    const before = budget.spent;
    const piece = this.node(node, multiply(translation(-box.x, -box.y), matrix), window);
    if (!piece) return straightImage(new Uint8Array(4 * areaOf(window)), window);

    const side = (own: number, needed = 0): number => Math.max(own, Math.ceil(needed * 0.6));
    const span = this.span && grown(union(this.span, window), 4);
    const [width, height] = [side(window.w, span?.w), side(window.h, span?.h)];
    limit(2 * width * height + piece.held, place, MAX_HELD_AREA, 'pixels in layers');
    const body = tag('defs', {}, this.definitions.join('')) + piece.markup;
    const svg = tag('svg', { xmlns: SVG, width, height }, body);
    const isRisky = this.isRisky || budget.spent - before > MAX_SAFE_STEPS;
    const bytes =
      isRisky && rasterizer.drawApart
        ? rasterizer.drawApart(svg, budget.msLeft)
        : rasterizer.draw(svg, width * height + piece.held);
    for (let y = 1; y < window.h && width > window.w; y++)
      bytes.copyWithin(4 * y * window.w, 4 * y * width, 4 * (y * width + window.w));
    return straightImage(bytes.subarray(0, 4 * areaOf(window)), window);
  }

  private imageOf(node: Node, matrix: Matrix, box: Box): Image {
    return new Drawing(this.rasterizer, this.budget).image(node, matrix, box);
  }

  private readonly define = (name: string, attributes: Attributes, children: string): string => {
    const id = `d${this.definitions.length}`;
    this.definitions.push(tag(name, { id, ...attributes }, children));
    return `url(#${id})`;
  };

  private node(node: Node, matrix: Matrix, window: Box): Piece | undefined {
    this.budget.spend(STEPS.segment, node.place);
    if (!(areaOf(window) > 0)) return undefined;
    if (node.kind === 'figure') return this.figure(node, matrix, window);
    if (node.kind === 'bitmap') return this.bitmap(node, matrix, window);
    return this.group(node, matrix, window);
  }

  private all(nodes: readonly Node[], matrix: Matrix, window: Box): Piece | undefined {
    let [markup, held] = ['', 0];
    let extent: Box | undefined;
    for (const node of nodes) {
      const piece = this.node(node, matrix, window);
      if (!piece) continue;
      markup += piece.markup;
      extent = extent ? union(extent, piece.extent) : piece.extent;
      held = Math.max(held, piece.held);
    }
    return extent && { markup, extent, held };
  }

  private figure(figure: Figure, matrix: Matrix, window: Box): Piece | undefined {
    const { fill, stroke, place } = figure;
    const paint = fill ?? stroke?.paint;
    if (!paint) return undefined;
    if (fill && stroke && (fill.kind === 'pattern' || stroke.paint.kind === 'pattern')) {
      const parts = [
        { ...figure, stroke: undefined },
        { ...figure, fill: undefined },
      ];
      return this.all(parts, matrix, window);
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
    return { markup: placed.markup(this.define), extent, held: 0 };
  }

  /** A window filled with a pattern. `matrix` takes its first tile to pixels. */
  private tiles(paint: PatternPaint, matrix: Matrix, window: Box): Piece | undefined {
    const { content, width, height } = paint;
    const { place } = content;
    if (!(Math.abs(determinant(matrix)) > 0 && areaOf(window) > 0)) return undefined;
    const tile = { x: 0, y: 0, w: width, h: height };
    const { w, h } = transformBox(decomposed(matrix)[0], tile);
    const pixels = { x: 0, y: 0, w: Math.ceil(w - 1e-6) || 1, h: Math.ceil(h - 1e-6) || 1 };
    if (areaOf(pixels) <= Math.min(MAX_AREA, 4 * areaOf(window))) {
      const toPixels = scaling(pixels.w / width, pixels.h / height);
      const image = this.imageOf(content, toPixels, pixels);
      const toTile = multiply(toPixels, inverse(matrix));
      return this.embedded(place, window, () => repeated(image, toTile, window));
    }
    // Most of so large a tile is not seen, so each is drawn in place.
    const met = wholePixels(
      transformBox(inverse(multiply(matrix, scaling(width, height))), window),
    );
    this.budget.spend(areaOf(met) * STEPS.element, place);
    const stencil = { type: 'alpha', content: boxFigure(place, tile, true) } as const;
    const tiles = Array.from({ length: areaOf(met) }, (_, i) => {
      const [column, row] = [met.x + (i % met.w), met.y + Math.floor(i / met.w)];
      return group(place, [content], {
        stencil,
        matrix: translation(column * width, row * height),
      });
    });
    return this.all(tiles, matrix, window);
  }

  private bitmap({ image, place }: Bitmap, matrix: Matrix, window: Box): Piece | undefined {
    const [upright, turn] = decomposed(matrix);
    const box = boxOfImage(image, upright);
    const part = partOf(box, transformBox(inverse(turn), window));
    const extent = transformBox(turn, part);
    if (!(areaOf(part) > 0 && overlaps(extent, window))) return undefined;
    const share = Math.min(1, areaOf(part) / areaOf(box));
    this.budget.spend(image.width * image.height * share * STEPS.blend, place);
    const { markup, held } = this.embedded(place, part, () => scaledPart(image, box, part));
    return { markup: transformed(turn, markup), extent, held };
  }

  /** An image that has one pixel for each of `box`. */
  private embedded(place: string, box: Box, make: () => Image): Piece {
    this.budget.spend(areaOf(box) * STEPS.embedding, place);
    const markup = tag('image', { ...boxAttributes(box), href: dataUri(make()) });
    return { markup, extent: box, held: 3 * areaOf(box) };
  }

  private group(node: Group, outer: Matrix, window: Box): Piece | undefined {
    const { children, filter, port, stencil, opacity = 1, blend, place } = node;
    const matrix = node.matrix ? multiply(outer, node.matrix) : outer;
    if (determinant(matrix) === 0 || opacity === 0) return undefined;
    if (filter) return this.filtered(children, filter, matrix, window);
    if (stencil) return this.stencilled(children, stencil, matrix, window, place);
    if (port) return this.cut(children, port, matrix, window, place);
    const piece = this.all(children, matrix, window);
    if (!piece || (opacity === 1 && !blend)) return piece;
    const style = blend && `mix-blend-mode:${blend};isolation:isolate`;
    return this.layer(piece, { opacity, style }, window, place);
  }

  /** Draws a piece on a layer of its own. `more` is what its effects hold besides, in pixels. */
  private layer(piece: Piece, effects: Attributes, window: Box, place: string, more = 0): Piece {
    const shown = wholePixels(intersection(piece.extent, window));
    const extent = union(piece.extent, shown);
    const isNear = extent.w <= 2 * shown.w + 32 && extent.h <= 2 * shown.h + 32;
    // Only a filter sets the size of a layer. This one does nothing else.
    const idle = tag('feOffset', { 'color-interpolation-filters': 'sRGB' });
    const filter = isNear ? undefined : this.filter(shown, idle);
    const box = isNear ? extent : shown;
    this.hold(box, STEPS.blend * (more > 0 ? 2 : 1), place);
    const markup = tag('g', { ...effects, filter }, anchors(shown) + piece.markup);
    const held = areaOf(box) + Math.max(piece.held, more, isNear ? 0 : 2 * areaOf(box));
    return { markup, extent: box, held };
  }

  private hold(layer: Box, stepsPerPixel: number, place: string): void {
    this.span = this.span ? union(this.span, layer) : layer;
    this.budget.spend(2 * STEPS.element + areaOf(layer) * stepsPerPixel, place);
  }

  private filter(region: Box, primitives: string): string {
    const attributes = { filterUnits: 'userSpaceOnUse', ...regionAttributes(region) };
    return this.define('filter', attributes, primitives);
  }

  private masked(
    piece: Piece,
    mask: Piece,
    type: Stencil['type'],
    window: Box,
    place: string,
    opacity?: number,
  ): Piece {
    const attributes = { maskUnits: 'userSpaceOnUse', 'mask-type': type, ...boxAttributes(window) };
    const url = this.define('mask', attributes, mask.markup);
    return this.layer(piece, { mask: url, opacity }, window, place, 2 * areaOf(window) + mask.held);
  }

  private stencilled(
    nodes: readonly Node[],
    { type, content }: Stencil,
    matrix: Matrix,
    window: Box,
    place: string,
  ): Piece | undefined {
    const mask = this.node(content, matrix, window);
    const part = mask && partOf(mask.extent, window);
    const piece = part && this.all(nodes, matrix, part);
    return piece && this.masked(piece, mask, type, part, place);
  }

  /** Most nodes lie within their port, and need no layer. */
  private cut(
    nodes: readonly Node[],
    port: Box,
    matrix: Matrix,
    window: Box,
    place: string,
  ): Piece | undefined {
    const part = partOf(transformBox(matrix, port), window);
    const piece = this.all(nodes, matrix, part);
    if (!piece) return undefined;
    const shown = grown(intersection(piece.extent, window), -0.001);
    if (contains(port, transformBox(inverse(matrix), shown))) return piece;
    const near = partOf(piece.extent, part);
    const mask = this.node(boxFigure(place, port), matrix, near);
    return mask && this.masked(piece, mask, 'alpha', near, place);
  }

  /** A filter works along its element's own axes. If those are turned, its result is turned after. */
  private filtered(
    nodes: readonly Node[],
    filter: Filter,
    matrix: Matrix,
    window: Box,
  ): Piece | undefined {
    const [upright, turn] = decomposed(matrix);
    const seen = transformBox(inverse(turn), window);
    const scale = Math.max(upright[0], upright[3]);
    const reach = Math.min(filter.reach * scale, 1e9);
    const region = transformBox(upright, filter.region);
    if (!overlaps(region, seen)) return undefined;
    const area = partOf(region, grown(seen, Math.ceil(reach) + 1));
    if (!(areaOf(area) > 0 && overlaps(transformBox(turn, area), window))) return undefined;
    limit(areaOf(area), filter.place, MAX_AREA, 'pixels');
    if (turn === IDENTITY) return this.filterLayer(nodes, filter, upright, area);

    // A pattern of one tile is resvg's one way to draw something aside, and then to turn it.
    const { x, y, w, h } = grown(area, 2);
    const toTile = translation(-x, -y);
    const inner = this.filterLayer(
      nodes,
      filter,
      multiply(toTile, upright),
      transformBox(toTile, area),
    );
    const fill = this.define(
      'pattern',
      { patternUnits: 'userSpaceOnUse', width: w, height: h },
      inner.markup,
    );
    const fromTile = multiply(turn, translation(x, y));
    const markup = transformed(fromTile, tag('rect', { width: w, height: h, fill }));
    const extent = transformBox(turn, { x, y, w, h });
    this.hold({ x: 0, y: 0, w: 1.5 * w, h: 1.5 * h }, STEPS.filter, filter.place);
    return { markup, extent, held: 2 * (inner.held + w * h) };
  }

  private filterLayer(nodes: readonly Node[], filter: Filter, matrix: Matrix, area: Box): Piece {
    const { place, weight, results } = filter;
    this.isRisky = true;
    this.hold(area, weight(Math.max(matrix[0], matrix[3])) * STEPS.filter, place);
    this.budget.spend(results * STEPS.element, place);
    const source = this.all(nodes, matrix, area);
    // resvg counts the pixels of noise from the origin of the filtered group.
    const [x, y] = [matrix[4], matrix[5]].map((it) => Math.round(clamp(it, -1e5, 1e5)));
    const back = translation(-x, -y);
    const space = {
      matrix: multiply(back, matrix),
      area: transformBox(back, area),
      imageOf: (node: Node) => {
        this.budget.spend(areaOf(area) * STEPS.embedding, place);
        return dataUri(this.imageOf(node, matrix, area));
      },
    };
    const content = transformed(back, anchors(area) + (source?.markup ?? ''));
    const filtered = tag('g', { filter: this.filter(space.area, filter.write(space)) }, content);
    const held = results * areaOf(area) + (source?.held ?? 0);
    return { markup: transformed(translation(x, y), filtered), extent: area, held };
  }
}
