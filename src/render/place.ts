// From a tree of nodes to a list of what to draw. Every shipped interpreter and the lowering start here.
import { checked, each, limit } from '../check/expect';
import { MAX_TEXT_SIZE, type Budget } from '../check/limits';
import { opacityOf, opaqueOf } from '../color/packed';
import { asBox, contains, cornersOf, grown, hasArea, intersection } from '../geometry/boxes';
import { overlaps, wholePixels } from '../geometry/boxes';
import { bridged } from '../geometry/contours';
import { circleNear, cutToBox } from '../geometry/cut';
import { determinant, inverse, isAxisAligned, isUniform, multiply } from '../geometry/matrix';
import { scaleOf, transformBox, transformPoint, transformPoints } from '../geometry/matrix';
import { translation, type Matrix } from '../geometry/matrix';
import { pathDataOf, polyline } from '../geometry/path/subpath';
import type { Box } from '../geometry/plane';
import { BLUR_REACH } from '../image/blur';
import { bytesOfColors, Content, contentOf } from '../image/content';
import type { Image } from '../image/image';
import { oriented } from '../image/orient';
import { resampled, scalingCost } from '../image/resample';
import { hasSize, inkBounds } from '../scene/bounds';
import { polygon, rect } from '../scene/builders/shapes';
import { asPath, contoursUnder, coverTest, outlined, pathAt, pathsOf } from '../scene/figures';
import type { Stroked } from '../scene/figures';
import { withHints, type Figure, type Gradient, type Group, type Pixels } from '../scene/nodes';
import { isFigure, type Scene, type SceneNode } from '../scene/nodes';
import { transformed } from '../scene/transformed';
import type { Drawable, Leaf, PlacedFigure, PlacedGradient, PlacedPixels } from './drawable';
import { clipped, faded, layered, shadowOf, tinted, withLayersMerged } from './effects';
import { gradientImage } from './gradient';

type LeafNode = Exclude<SceneNode, Group> & Stroked;

/** Renderers work in 32-bit floats, so a figure that reaches further outside than this many pixels is cut. */
const REACH = 4096;
/** An image stays whole much further out, so that it is the same image however it scrolls. */
const IMAGE_REACH = 1 << 20;

/** The coordinates of some nodes, and what shows of them. */
class Space {
  /** Output pixels to a unit, along the axis that is stretched more. */
  readonly scale: number;
  /** What may show, in these coordinates. */
  readonly shown: Box;

  /** `window` is what may show, in the output. `isShadow` says that only the silhouette counts. */
  constructor(
    readonly matrix: Matrix,
    readonly window: Box,
    readonly isShadow: boolean,
  ) {
    this.scale = scaleOf(matrix);
    const [k, , , , dx, dy] = matrix;
    // Dividing is exact where an inverse is not, and does not overflow where a determinant does.
    this.shown = isUniform(matrix)
      ? { x: (window.x - dx) / k, y: (window.y - dy) / k, w: window.w / k, h: window.h / k }
      : transformBox(inverse(matrix), window);
  }

  /** What shows, and so many output pixels around it. */
  around(pixels: number): Box {
    return grown(this.shown, Math.min(pixels / this.scale, 1e300));
  }
}

/** The nodes that add to a silhouette: not those that lie on an opaque figure, as a card's contents do. */
function castingShadow(nodes: Scene): Scene {
  let covers: ((box: Box) => boolean) | undefined;
  return nodes.filter((node, i) => {
    if (!hasSize(node) || covers?.(inkBounds(node))) return false;
    if (isFigure(node) && i < nodes.length - 1 && opacityOf(node.color) === 1) {
      covers = coverTest(node);
    }
    return true;
  });
}

/** A figure's part in a box. */
function cutFigure(figure: Figure, box: Box, scale: number): Figure {
  if (figure.tag === 'Rect') return { ...figure, ...intersection(figure, box) };
  const whole =
    figure.tag === 'Circle' ? [circleNear(figure, box)] : contoursUnder(figure, undefined, scale);
  const contours = whole.map((points) => cutToBox(points, box)).filter((it) => it.length > 2);
  if (figure.tag !== 'Path' || figure.rule !== 'evenodd') {
    return polygon(bridged(contours), figure.color);
  }
  const d = pathDataOf(
    contours.map((points) => polyline(points, true)),
    translation(-box.x, -box.y),
  );
  return { ...pathAt(box.x, box.y, d, figure.color), rule: 'evenodd' };
}

/** A box under a transform that is not uniform. */
function orientedBox<T extends Pixels | Gradient>(node: T, matrix: Matrix): T {
  const [a, b, c, d] = matrix;
  const [across, down] = [Math.hypot(a, b), Math.hypot(c, d)];
  const linear = [a / across, b / across, c / down, d / down, 0, 0];
  const placed = { ...node, ...transformPoint(matrix, node), w: node.w * across, h: node.h * down };
  return a > 0 && d > 0 && b === 0 && c === 0 ? placed : { ...placed, linear };
}

/** A gradient's angle depends on the proportions of its box, so a squashed one gets another. */
function placedGradient(node: Gradient, matrix: Matrix): PlacedGradient {
  const placed = orientedBox(node, matrix);
  const across = (Math.cos(node.angle) * node.w) / placed.w;
  const down = (Math.sin(node.angle) * node.h) / placed.h;
  return { ...placed, angle: Math.atan2(down, across) };
}

/** A leaf other than Pixels, under a transform. */
function placedVector(node: Exclude<LeafNode, Pixels>, matrix: Matrix): Leaf {
  if (isUniform(matrix)) {
    const [k, , , , dx, dy] = matrix;
    const placed = k === 1 && dx === 0 && dy === 0 ? node : transformed(node, k, dx, dy);
    return node.tag === 'Text' && node.stroke
      ? ({ ...placed, stroke: node.stroke } as Leaf)
      : placed;
  }
  if (node.tag === 'Gradient') return placedGradient(node, matrix);
  if (node.tag === 'Rect' || node.tag === 'Polygon') {
    const points = node.tag === 'Rect' ? cornersOf(node) : node.points;
    return withHints(polygon(transformPoints(matrix, points), node.color), node);
  }
  const [a, b, c, d] = matrix;
  const k = scaleOf(matrix);
  const at = transformPoint(matrix, node);
  if (node.tag === 'Circle') {
    const staysRound = Math.abs(determinant(matrix)) > k * k * (1 - 1e-9);
    if (staysRound) return { ...node, ...at, r: node.r * k };
    return placedVector(withHints(asPath(node, node.color), node), matrix);
  }
  const linear = [a / k, b / k, c / k, d / k, 0, 0] as const;
  return { ...node, ...transformed(node, k, 0, 0), ...at, linear };
}

/** A Polygon that is a box, as a horizontal or vertical `line` is, is quicker and more exact as a Rect. */
function simplified(item: Leaf): Leaf {
  const box = item.tag === 'Polygon' && asBox(item.points);
  return box ? withHints(rect(box.x, box.y, box.w, box.h, item.color), item) : item;
}

/** Places the nodes of one picture. */
export class Placer {
  /** Whether anything so far reaches outside what shows. */
  overflows = false;
  /** The bytes of the images that were already compared with their snapshots. */
  private readonly compared = new Set<Image['data']>();

  /** The target `pixels` limits the size of a Text, and `lowering` gets a Layer for every Group. */
  constructor(
    private readonly budget: Budget,
    private readonly target: 'pixels' | 'cells' | 'lowering',
  ) {}

  /** What shows within `window` of a checked scene, from the node numbered `first` on. */
  placeScene(scene: Scene, matrix: Matrix, window: Box, first = 0): Drawable[] {
    const space = new Space(matrix, window, false);
    return checked('INVALID_SCENE', () => this.placeAll(scene, space, 'scene', first));
  }

  private placeAll(nodes: Scene, space: Space, place: string, first = 0): Drawable[] {
    const items: Drawable[] = [];
    const add = (item: Drawable): void => void items.push(item);
    each(nodes, place, (_, i) => {
      const node = nodes[i];
      if (i < first || !hasSize(node)) return;
      if (node.tag === 'Group') this.placeGroup(node, space).forEach(add);
      else this.addLeaf(node, space, add);
    });
    return items;
  }

  private addLeaf(node: LeafNode, space: Space, add: (item: Drawable) => void): void {
    const bounds = inkBounds(node);
    if (!contains(space.shown, bounds)) {
      if (!overlaps(space.shown, bounds)) return;
      this.overflows = true;
      const reach = node.tag === 'Pixels' || node.tag === 'Gradient' ? IMAGE_REACH : REACH;
      if (node.tag !== 'Text' && !contains(space.around(reach), bounds)) {
        return this.addFarLeaf(node, space, add);
      }
    }
    if (node.tag === 'Text' && this.target === 'pixels') {
      limit(node.size * space.scale, 'size', MAX_TEXT_SIZE, 'px');
    }
    const item = this.placeLeaf(node, space.matrix);
    if (!hasSize(item)) return;
    if (item.tag !== 'Glyphs' || this.target !== 'pixels') return add(item);
    withLayersMerged(item, space.window).forEach(add);
  }

  private placeLeaf(node: LeafNode, matrix: Matrix): Leaf {
    if (node.tag === 'Pixels') return this.placePixels(node, matrix);
    return simplified(placedVector(node, matrix));
  }

  /** Adds the part that shows of a leaf which reaches too far outside. */
  private addFarLeaf(
    node: Exclude<LeafNode, { tag: 'Text' }>,
    space: Space,
    add: (item: Drawable) => void,
  ): void {
    if (node.tag === 'Glyphs') return pathsOf(node).forEach((it) => this.addLeaf(it, space, add));
    const near = space.around(2);
    const isImage = node.tag === 'Pixels' || node.tag === 'Gradient';
    const part = isImage
      ? this.cutImage(node, near, space.scale)
      : cutFigure(node, near, space.scale);
    if (hasSize(part)) add(this.placeLeaf(part, space.matrix));
  }

  /** An image's part in a box, at `scale` pixels to a unit. */
  private cutImage(node: Pixels | Gradient, to: Box, scale: number): Pixels {
    const image =
      node.tag === 'Pixels' ? contentOf(node.image, this.compared) : gradientImage(node);
    const box = intersection(node, to);
    const window = wholePixels({ x: 0, y: 0, w: box.w * scale, h: box.h * scale });
    const span = (start: number, length: number, part: number, pixels: number): number[] => {
      // Beyond this, an image's pixel is so large that only the side on which its edges lie matters.
      const k = Math.min(pixels / part, 1e290 / length);
      return [start * k, length * k];
    };
    const [x, w] = span(node.x - box.x, node.w, box.w, window.w);
    const [y, h] = span(node.y - box.y, node.h, box.h, window.h);
    this.budget.spend(8 * window.w * window.h + scalingCost(image, { x, y, w, h }, window));
    const data = bytesOfColors(resampled(image, { x, y, w, h }, window));
    return {
      tag: 'Pixels',
      ...box,
      image: new Content({ width: window.w, height: window.h, sampling: 'smooth' }, data),
    };
  }

  private placePixels(node: Pixels, matrix: Matrix): PlacedPixels {
    const image = contentOf(node.image, this.compared);
    if (!isAxisAligned(matrix)) return orientedBox({ ...node, image }, matrix);
    const { x, y, w, h } = transformBox(matrix, node);
    const [a, b, c, d] = matrix;
    if (a > 0 && d > 0) return withHints<PlacedPixels>({ tag: 'Pixels', x, y, w, h, image }, node);
    // Quarter turns and mirrors only reorder the pixels, so the image stays a box.
    const turns = b === 0 ? 0 : 1;
    const orientation = turns
      ? { flipX: b < 0, flipY: c > 0, turns }
      : { flipX: a < 0, flipY: d < 0, turns };
    const name = Object.values(orientation).join();
    this.budget.spendOnce(`${image.id} ${name}`, image.data.length);
    const whole = { x: 0, y: 0, w: image.width, h: image.height };
    const reordered = image.variant(name, () => oriented(image, whole, orientation));
    return { ...node, x, y, w, h, image: reordered };
  }

  /** The filled figure that a Group is clipped to, if any of it shows. */
  private placeClip(clip: Figure, space: Space): PlacedFigure | undefined {
    const filled =
      clip.tag === 'Path' && clip.stroke ? asPath(clip, '#000000') : { ...clip, color: '#000000' };
    return this.placeAll([filled], space, 'clip').at(0) as PlacedFigure | undefined;
  }

  private placeGroup(group: Group, outer: Space): readonly Drawable[] {
    const { transform, stroke, shadow, blur = 0, tint, opacity = 1 } = group;
    let matrix = transform ? multiply(outer.matrix, transform) : outer.matrix;
    if (shadow) matrix = multiply(matrix, translation(shadow.x, shadow.y));
    const area = determinant(matrix);
    if (opacity === 0 || area === 0 || !Number.isFinite(area + matrix[4] + matrix[5])) return [];
    // Two Gaussian blurs make one, whose variance is the sum of theirs.
    const radius = Math.hypot(blur, (shadow?.blur ?? 0) / 2);
    const [a, b, c, d] = matrix;
    const sigma = { x: radius * Math.hypot(a, c), y: radius * Math.hypot(b, d) };
    const window = grown(outer.window, BLUR_REACH * sigma.x, BLUR_REACH * sigma.y);
    // What is rotated, blurred or offset may reach outside although its own bounds do not.
    this.overflows ||= radius > 0 || !isAxisAligned(matrix);

    const space = new Space(matrix, window, outer.isShadow || shadow !== undefined);
    let nodes = group.children;
    if (stroke) {
      // The lines are opaque and are faded together, so that they get no darker where they cross.
      nodes = nodes.filter(hasSize).map((it) => outlined(it, stroke, opaqueOf(stroke.color)));
    }
    if (space.isShadow) nodes = castingShadow(nodes);
    let items = this.placeClipped(nodes, group.clip, space);
    if (stroke) items = faded(items, opacityOf(stroke.color), window);

    if (shadow) items = shadowOf(items, sigma, shadow.color, outer.window);
    else if (radius > 0) items = layered(items, outer.window, { blur: { sigma } });
    if (tint) items = tinted(items, opaqueOf(tint), this.budget);
    items = faded(items, opacity * (tint ? opacityOf(tint) : 1), outer.window);
    const isLayer = items.length === 1 && items[0].tag === 'Layer';
    return this.target !== 'lowering' || isLayer ? items : layered(items, outer.window, {});
  }

  private placeClipped(nodes: Scene, clip: Figure | undefined, space: Space): readonly Drawable[] {
    const covers = clip && coverTest(clip);
    if (!clip || nodes.every((node) => !hasSize(node) || covers?.(inkBounds(node)))) {
      return this.placeAll(nodes, space, 'children');
    }
    const figure = this.placeClip(clip, space);
    // The margin keeps what colours the pixels on the clip's edge.
    const reach = grown(transformBox(space.matrix, inkBounds(clip)), 1);
    const window = intersection(space.window, reach);
    if (!figure || !hasArea(window)) return [];
    const items = this.placeAll(nodes, new Space(space.matrix, window, space.isShadow), 'children');
    return clipped(items, figure, space.window);
  }
}
