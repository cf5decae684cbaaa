// Layers for an interpreter that has none. Opacity goes item by item, a clip cuts geometry, and what
// only pixels can say is painted as an image. The outlines of a Text are not known here.
import type { Budget } from '../check/limits';
import { fadedColor, multiplied, opacityOf, over } from '../color/packed';
import { pack, unpack } from '../color/packed';
import { boxAround, contains, cornersOf, grown, hasArea } from '../geometry/boxes';
import { intersection, overlaps, wholePixels } from '../geometry/boxes';
import { bridged, type Contour } from '../geometry/contours';
import { eachSpan } from '../geometry/coverage';
import { cutToBox, cutToConvex, isConvex, passesThrough } from '../geometry/cut';
import { determinant, scaling, transformBox, transformPoint } from '../geometry/matrix';
import { transformPoints, translation } from '../geometry/matrix';
import { overlay, windingAt } from '../geometry/overlay';
import { clamp, type Box, type Point } from '../geometry/plane';
import { Blur } from '../image/blur';
import { bytesOfColors, Content } from '../image/content';
import { resampled, scalingCost } from '../image/resample';
import { rotated } from '../image/rotate';
import { polygon, rect, text } from '../scene/builders/shapes';
import { charactersOf } from '../scene/characters';
import { EM, isFigure, withHints, type Hints, type Polygon, type Text } from '../scene/nodes';
import { advanceOf, lineBox } from '../scene/text-metrics';
import { drawnBounds, drawnContours, glyphPaths, isBox, isEvenOdd, matrixOf } from './drawable';
import { orientationOf, rescaled, type Drawable, type Layer, type Leaf } from './drawable';
import type { PlacedFigure, PlacedGradient, PlacedPixels, PlacedText } from './drawable';
import { fadedItem, recolored } from './effects';
import { gradientImage } from './gradient';

/** Pixels along the longer side that make an edge smooth. */
const LEAST_SIDE = 192;
/** A large photograph is shrunk to this many pixels to a unit, but not to a side below `PHOTO_SIDE`. */
const PHOTO_DENSITY = 4;
const PHOTO_SIDE = 512;
/** An image of up to this many units is doubled, for screens of high density. */
const MAX_DOUBLED = 250_000;
const MAX_PIXELS = 4_000_000;
const LONGEST_SIDE = 8192;
/** Glyphs are still legible under a blur of this many ems. */
const LEGIBLE = 1 / 8;
/** About how much of a character's box is ink. */
const INK = 0.3;
/** An outline of more points takes too long to cut exactly. */
const MAX_EXACT_POINTS = 2000;

/** A figure as one contour that is filled by the non-zero rule, and is smooth at `density` if that is given. */
export function polygonOf(figure: PlacedFigure, density?: number, budget?: Budget): Polygon {
  if (figure.tag === 'Polygon') return figure;
  let points = bridged(drawnContours(figure, density));
  if (isEvenOdd(figure))
    points = bridged(overlay(points, [], (winding) => winding % 2 !== 0, budget));
  return withHints(polygon(points, figure.color), figure);
}

/** A Text that is not rotated, with its middle where that of the given one is. An outline is copies in a ring. */
export function uprightTexts(item: PlacedText): Text[] {
  const { text: line, color, align, linear, stroke } = item;
  let plain = withHints(text(item.x, item.y, line, color, item.size, align), item);
  if (linear) {
    const { x, y, w, h } = lineBox(item);
    const middle = { x: x + w / 2, y: y + h / 2 };
    const moved = transformPoint(orientationOf(item), middle);
    const k = Math.sqrt(Math.abs(determinant(linear)));
    plain = rescaled(plain, k, moved.x - k * middle.x, moved.y - k * middle.y);
  }
  if (!stroke) return [plain];
  const reach = (stroke.width * plain.size) / EM / 2;
  const angles = Array.from({ length: 8 }, (_, i) => (i * Math.PI) / 4);
  return angles.map((it) => rescaled(plain, 1, reach * Math.cos(it), reach * Math.sin(it)));
}

/** Each character of a Text, with the box of its ink. */
function* characterBoxes(line: Text): Generator<[string, Box]> {
  let { x } = lineBox(line);
  for (const character of charactersOf(line.text)) {
    const w = advanceOf(character) * line.size;
    yield [character, { x, y: line.y - 0.68 * line.size, w, h: 0.7 * line.size }];
    x += w;
  }
}

/** The characters of a Text whose middles are inside. */
export function clipText(line: PlacedText, isInside: (point: Point) => boolean): PlacedText[] {
  const orientation = orientationOf(line);
  const runs: { x: number; kept: string }[] = [];
  let wasInside = false;
  for (const [character, { x, y, w, h }] of characterBoxes(line)) {
    const inside = isInside(transformPoint(orientation, { x: x + w / 2, y: y + h / 2 }));
    if (inside && wasInside) runs[runs.length - 1].kept += character;
    else if (inside) runs.push({ x, kept: character });
    wasInside = inside;
  }
  if (runs.at(0)?.kept === line.text) return [line];
  return runs.map(({ x, kept }) => {
    return { ...line, ...transformPoint(orientation, { x, y: line.y }), text: kept, align: 'left' };
  });
}

/** A faint bar for each character of a Text, which is how it looks under a wide blur. */
const barsOf = (line: PlacedText): Polygon[] =>
  [...characterBoxes(line)]
    .filter(([character]) => character.trim())
    .map(([, box]) => transformPoints(orientationOf(line), cornersOf(box)))
    .map((points) => polygon(points, fadedColor(line.color, INK)));

type Paintable = PlacedFigure | PlacedGradient | PlacedPixels | Layer;

function paintable(item: Drawable): Paintable[] {
  if (item.tag === 'Glyphs') return glyphPaths(item);
  return item.tag === 'Text' ? barsOf(item) : [item];
}

/** The figure within which an item is painted. A Layer or a rotated image may fill all of `box`. */
function edgeOf(item: Paintable, box: Box): PlacedFigure {
  if (isFigure(item)) return item;
  if (item.tag === 'Layer' && item.clip) return item.clip;
  const { x, y, w, h } = isBox(item) ? item : box;
  return rect(x, y, w, h, '#000000');
}

const firstKey = (item: Drawable | undefined): Hints['key'] =>
  item?.tag === 'Layer' ? firstKey(item.children.at(0)) : item?.key;

/** Flattens the Layers of one picture. */
export class Flattener {
  /** `density` is the pixels to a unit of the images that it paints, if the output has a fixed one. */
  constructor(
    private readonly budget: Budget,
    private readonly density?: number,
  ) {}

  leavesOf(item: Drawable): Leaf[] {
    if (item.tag !== 'Layer') return [item];
    const { clip, blur, tint, opacity } = item;
    let leaves = blur
      ? this.blurred(item.children, blur, item.bounds)
      : item.children.flatMap((child) => this.leavesOf(child));
    if (clip) leaves = this.clipped(leaves, clip, item.bounds);
    if (tint) {
      const change = (color: string): string => unpack(multiplied(pack(color), pack(tint)));
      leaves = leaves.map((it) => (it.tag === 'Pixels' ? it : recolored(it, change)));
    }
    return opacity === 1 ? leaves : leaves.map((it) => fadedItem(it, opacity) as Leaf);
  }

  /** The part in `area` of a rotated or clipped image or gradient, as an image that is not rotated. */
  painted(item: Leaf, area: Box, clip?: PlacedFigure): PlacedPixels {
    const box = this.onGrid(area);
    const own =
      item.tag === 'Pixels' ? Math.min(item.image.width / item.w, item.image.height / item.h) : 0;
    const density = this.densityFor(box, own);
    const layer: Layer = { tag: 'Layer', children: [item], bounds: box, opacity: 1, clip };
    const colors = this.paint([inImage(clip ? layer : item, box, density)], pixelsOf(box, density));
    return withHints(imageAt(box, density, colors), item);
  }

  /** A box grown to whole pixels of the output, if it has fixed ones, so that an image is sampled only once. */
  private onGrid(box: Box): Box {
    if (!this.density) return box;
    const pixels = wholePixels(transformBox(scaling(this.density), box));
    return transformBox(scaling(1 / this.density), pixels);
  }

  /** An image keeps its `own` pixels to a unit, within reason, and a coarse one is enlarged until its new edge is smooth. */
  private densityFor({ w, h }: Box, own: number): number {
    const side = Math.max(w, h);
    const least = Math.max(LEAST_SIDE / side, w * h <= MAX_DOUBLED ? 2 : 1);
    const wanted = this.density ?? clamp(own, least, Math.max(PHOTO_DENSITY, PHOTO_SIDE / side));
    const most = Math.min(wanted, Math.sqrt(MAX_PIXELS / w / h), LONGEST_SIDE / side);
    // The longer side is a whole number of pixels.
    return Math.max(1, Math.round(most * side)) / side;
  }

  /** The packed colours of the whole pixels of `window`. No Layer among the items is blurred or tinted. */
  private paint(items: readonly Drawable[], window: Box): Int32Array {
    this.budget.spend(8 * window.w * window.h);
    const colors = new Int32Array(window.w * window.h);
    for (const item of items.flatMap(paintable)) {
      const box = intersection(wholePixels(drawnBounds(item)), window);
      if (!hasArea(box)) continue;
      const pixels = isFigure(item) ? undefined : this.sampled(item, box);
      const flat = isFigure(item) ? pack(item.color) : 0;
      const opacity = item.tag === 'Layer' || item.tag === 'Pixels' ? (item.opacity ?? 1) : 1;
      const edge = edgeOf(item, box);
      const contours = drawnContours(edge, 1);
      const pointCount = contours.reduce((sum, { length }) => sum + length, 0);
      this.budget.spend(4 * box.w * box.h + pointCount * (100 + box.h));
      const moved = contours.map((points) => transformPoints(translation(-box.x, -box.y), points));
      eachSpan(moved, box.w, box.h, isEvenOdd(edge), (row, from, to, coverage) => {
        const start = (box.y - window.y + row) * window.w + box.x - window.x;
        for (let x = from; x < to; x++) {
          const color = pixels ? pixels[row * box.w + x] : flat;
          const alpha = (((color >>> 24) * coverage * opacity) / 255 + 0.5) | 0;
          colors[start + x] = over(colors[start + x], color, alpha);
        }
      });
    }
    return colors;
  }

  /** The packed colours of an item at the whole pixels of `box`. */
  private sampled(item: Layer | PlacedPixels | PlacedGradient, box: Box): Int32Array {
    if (item.tag === 'Layer') return this.paint(item.children, box);
    const image = item.tag === 'Pixels' ? item.image : gradientImage(item);
    this.budget.spend(scalingCost(image, item, item.linear ? item : box) + 16 * box.w * box.h);
    return item.linear ? rotated(image, matrixOf(item), box) : resampled(image, item, box);
  }

  /** Flattens what `paint` cannot do, and each Text, and keeps the other Layers so that they stay exact. */
  private forPainting(item: Drawable): Drawable[] {
    if (item.tag !== 'Layer' || item.blur || item.tint) return this.leavesOf(item);
    const children = item.children.flatMap((child) => this.forPainting(child));
    const layer = { ...item, children };
    return children.some(({ tag }) => tag === 'Text') ? this.leavesOf(layer) : [layer];
  }

  /** One image of the blurred items, and fainter copies of each Text that stays legible. */
  private blurred(
    children: readonly Drawable[],
    { sigma, color }: NonNullable<Layer['blur']>,
    area: Box,
  ): Leaf[] {
    const items = children.flatMap((child) => this.forPainting(child));
    const widest = Math.max(sigma.x, sigma.y);
    const isLegible = (it: Drawable): it is PlacedText =>
      it.tag === 'Text' && widest < LEGIBLE * it.size;
    const texts = items.filter(isLegible).map((it) => {
      const opacity = 1 - (0.75 * widest) / (LEGIBLE * it.size);
      return recolored(it, (own) =>
        color ? fadedColor(color, opacity * opacityOf(own)) : fadedColor(own, opacity),
      );
    });
    const others = items.filter((it) => !isLegible(it));
    if (others.length === 0) return texts;

    const box = this.onGrid(area);
    // More than 8 pixels to a standard deviation show nothing more.
    const enough = Math.max(1, 8 / Math.min(sigma.x, sigma.y));
    const density = Math.min(this.densityFor(box, 0), enough);
    const window = pixelsOf(box, density);
    const blur = new Blur({ x: sigma.x * density, y: sigma.y * density });
    this.budget.spend(blur.costOf(window, color ? 1 : 4));
    const source = others.map((it) => inImage(it, box, density / blur.step));
    const sharp = this.paint(source, blur.sourceOf(window));
    const colors = blur.apply(sharp, window, color ? pack(color) : undefined);
    return [withHints(imageAt(box, density, colors), { key: firstKey(others[0]) }), ...texts];
  }

  /** Only what lies in `shown` matters. */
  private clipped(leaves: readonly Leaf[], clip: PlacedFigure, shown: Box): Leaf[] {
    const { points: edge } = polygonOf(clip, undefined, this.budget);
    const around = boxAround(edge);
    const isInside = (point: Point): boolean => windingAt(edge, point) !== 0;
    const clipLeaf = (leaf: Leaf): Leaf[] => {
      this.budget.spend(4 * edge.length * (leaf.tag === 'Text' ? leaf.text.length : 1));
      const bounds = drawnBounds(leaf);
      if (!overlaps(bounds, around)) return [];
      if (contains(around, bounds) && !passesThrough(edge, bounds)) {
        return isInside({ x: bounds.x + bounds.w / 2, y: bounds.y + bounds.h / 2 }) ? [leaf] : [];
      }
      if (leaf.tag === 'Text') return clipText(leaf, isInside);
      if (leaf.tag === 'Glyphs') {
        return glyphPaths(leaf).flatMap((path) => clipLeaf(withHints(path, leaf)));
      }
      if (leaf.tag === 'Pixels' || leaf.tag === 'Gradient') {
        const box = intersection(bounds, shown);
        return hasArea(box) ? [this.painted(leaf, box, clip)] : [];
      }
      if (leaf.tag === 'Rect' && clip.tag === 'Rect') {
        return [{ ...leaf, ...intersection(leaf, clip) }];
      }
      const whole = polygonOf(leaf, undefined, this.budget).points;
      this.budget.spend(whole.length * (100 + edge.length));
      const points =
        clip.tag === 'Rect' ? cutToBox(whole, clip) : commonPart(whole, edge, this.budget);
      return points.length > 2 ? [withHints(polygon(points, leaf.color), leaf)] : [];
    };
    return leaves.flatMap(clipLeaf);
  }
}

/** The intersection of a contour with another. */
function commonPart(points: Contour, clip: Contour, budget: Budget): Contour {
  if (points.length > MAX_EXACT_POINTS && isConvex(clip)) return cutToConvex(points, clip);
  const near = (contour: Contour, other: Contour): Contour => {
    const box = boxAround(other);
    return cutToBox(contour, grown(box, Math.max(box.w, box.h) / 16));
  };
  const own = near(points, clip);
  if (own.length < 3) return [];
  return bridged(overlay(own, near(clip, own), (a, b) => a !== 0 && b !== 0, budget));
}

// These place an image at the corner of `box`, with `density` pixels to a unit.

const pixelsOf = ({ w, h }: Box, density: number): Box =>
  wholePixels({ x: 0, y: 0, w: w * density - 1e-6, h: h * density - 1e-6 });

const inImage = (item: Drawable, box: Box, density: number): Drawable =>
  rescaled(item, density, -density * box.x, -density * box.y);

function imageAt(box: Box, density: number, colors: Int32Array): PlacedPixels {
  const { w, h } = pixelsOf(box, density);
  const image = new Content({ width: w, height: h, sampling: 'smooth' }, bytesOfColors(colors));
  return { tag: 'Pixels', x: box.x, y: box.y, w: w / density, h: h / density, image };
}
