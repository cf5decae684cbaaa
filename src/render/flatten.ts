// Layers for an interpreter that has none. Opacity goes item by item, a clip cuts geometry, and what
// only pixels can say is painted as an image. The outlines of a Text are not known here.
import type { Budget } from '../check/limits';
import {
  fadedColor,
  multiplied,
  opacityOf,
  over,
  pack,
  unpack,
  withOpacity,
} from '../color/packed';
import {
  contains,
  cornersOf,
  grown,
  hasArea,
  intersection,
  overlaps,
  wholePixels,
} from '../geometry/boxes';
import { boxAround } from '../geometry/boxes';
import { bridged, type Contour } from '../geometry/contours';
import { eachSpan } from '../geometry/coverage';
import { cutToBox, cutToConvex, isConvex, passesThrough } from '../geometry/cut';
import { determinant, transformPoint, transformPoints, translation } from '../geometry/matrix';
import { overlay, windingAt } from '../geometry/overlay';
import { clamp, type Box, type Point } from '../geometry/plane';
import { Blur } from '../image/blur';
import { bytesOfColors, Content } from '../image/content';
import { resampled, scalingCost } from '../image/resample';
import { rotated } from '../image/rotate';
import { polygon, text } from '../scene/builders/shapes';
import { charactersOf } from '../scene/characters';
import { EM, withHints, type Polygon, type Text } from '../scene/nodes';
import { advanceOf, lineBox } from '../scene/text-metrics';
import { drawnBounds, drawnContours, glyphPaths, isEvenOdd, matrixOf } from './drawable';
import { orientationOf, rescaled, type Drawable, type Layer, type Leaf } from './drawable';
import type { PlacedFigure, PlacedPixels, PlacedText } from './drawable';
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
/** Letters are still legible under a blur of this many ems. */
const LEGIBLE = 1 / 8;
/** About how much of a character's box is ink. */
const INK = 0.3;
/** An outline of more points takes too long to cut exactly. */
const MAX_EXACT_POINTS = 2000;

/** A figure as one contour that is filled by the non-zero rule. */
export function polygonOf(figure: PlacedFigure): Polygon {
  if (figure.tag === 'Polygon') return figure;
  const points = bridged(drawnContours(figure));
  const filled = isEvenOdd(figure) ? bridged(overlay(points, [], (it) => it % 2 !== 0)) : points;
  return withHints(polygon(filled, figure.color), figure);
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
    let leaves = item.children.flatMap((child) => this.leavesOf(child));
    if (clip) leaves = this.clipped(leaves, clip);
    if (blur) leaves = this.blurred(leaves, blur, item.bounds);
    if (tint) {
      const change = (color: string): string => unpack(multiplied(pack(color), pack(tint)));
      leaves = leaves.map((it) => (it.tag === 'Pixels' ? it : recolored(it, change)));
    }
    return opacity === 1 ? leaves : leaves.map((it) => fadedItem(it, opacity) as Leaf);
  }

  /** The part in `box` of a rotated or clipped image or gradient, as an image that fills the box. */
  painted(item: Leaf, box: Box, clip?: Contour): PlacedPixels {
    const own =
      item.tag === 'Pixels' ? Math.min(item.image.width / item.w, item.image.height / item.h) : 0;
    const k = this.densityFor(box, own);
    const window = wholePixels({ x: 0, y: 0, w: box.w * k - 1e-6, h: box.h * k - 1e-6 });
    const colors = this.paint([rescaled(item, k, -k * box.x, -k * box.y)], window);
    if (clip) {
      const mask = this.paint(
        [rescaled(polygon(clip, '#000000'), k, -k * box.x, -k * box.y)],
        window,
      );
      mask.forEach((color, i) => (colors[i] = withOpacity(colors[i], (color >>> 24) / 255)));
    }
    return withHints(imageAt(box, k, window, colors), item);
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

  /** The packed colours of the whole pixels of `window`. */
  private paint(leaves: readonly Leaf[], window: Box): Int32Array {
    this.budget.spend(8 * window.w * window.h);
    const colors = new Int32Array(window.w * window.h);
    const parts = leaves.flatMap((it): Leaf[] =>
      it.tag === 'Glyphs' ? glyphPaths(it) : it.tag === 'Text' ? barsOf(it) : [it],
    );
    for (const leaf of parts as Exclude<Leaf, { tag: 'Glyphs' | 'Text' }>[]) {
      const box = intersection(wholePixels(drawnBounds(leaf)), window);
      if (!hasArea(box)) continue;
      let [flat, opacity, pixels]: [number, number, Int32Array?] = [0, 1];
      let contours: Contour[];
      if (leaf.tag === 'Pixels' || leaf.tag === 'Gradient') {
        const image = leaf.tag === 'Pixels' ? leaf.image : gradientImage(leaf);
        this.budget.spend(scalingCost(image, leaf, leaf.linear ? leaf : box) + 16 * box.w * box.h);
        pixels = leaf.linear ? rotated(image, matrixOf(leaf), box) : resampled(image, leaf, box);
        opacity = (leaf as PlacedPixels).opacity ?? 1;
        // A rotated image has its own edge.
        contours = [cornersOf(leaf.linear ? box : leaf)];
      } else {
        flat = pack(leaf.color);
        contours = drawnContours(leaf, 1);
      }
      this.budget.spend(
        4 * box.w * box.h + contours.reduce((sum, it) => sum + it.length * (100 + box.h), 0),
      );
      const moved = contours.map((points) => transformPoints(translation(-box.x, -box.y), points));
      eachSpan(moved, box.w, box.h, isEvenOdd(leaf as PlacedFigure), (row, from, to, coverage) => {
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

  private blurred(leaves: Leaf[], { sigma, color }: NonNullable<Layer['blur']>, box: Box): Leaf[] {
    const widest = Math.max(sigma.x, sigma.y);
    const isLegible = (it: Leaf): it is PlacedText =>
      it.tag === 'Text' && widest < LEGIBLE * it.size;
    const texts = leaves.filter(isLegible).map((it) => {
      const faintness = 1 - (0.75 * widest) / (LEGIBLE * it.size);
      return recolored(it, (own) =>
        fadedColor(color ?? own, faintness * (color ? opacityOf(own) : 1)),
      );
    });
    const others = leaves.filter((it) => !isLegible(it));
    if (others.length === 0) return texts;

    // More than 8 pixels to a standard deviation show nothing more.
    const k = Math.min(this.densityFor(box, 0), Math.max(1, 8 / Math.min(sigma.x, sigma.y)));
    const window = wholePixels({ x: 0, y: 0, w: box.w * k - 1e-6, h: box.h * k - 1e-6 });
    const blur = new Blur({ x: sigma.x * k, y: sigma.y * k });
    this.budget.spend(blur.costOf(window, color ? 1 : 4));
    const coarse = k / blur.step;
    const source = others.map((it) => rescaled(it, coarse, -coarse * box.x, -coarse * box.y));
    const colors = blur.apply(
      this.paint(source, blur.sourceOf(window)),
      window,
      color ? pack(color) : undefined,
    );
    return [imageAt(box, k, window, colors), ...texts];
  }

  private clipped(leaves: readonly Leaf[], clip: PlacedFigure): Leaf[] {
    const { points: edge } = polygonOf(clip);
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
      if (leaf.tag === 'Glyphs') return glyphPaths(leaf).flatMap(clipLeaf);
      if (leaf.tag === 'Pixels' || leaf.tag === 'Gradient') {
        return [this.painted(leaf, intersection(bounds, around), edge)];
      }
      if (leaf.tag === 'Rect' && clip.tag === 'Rect')
        return [{ ...leaf, ...intersection(leaf, clip) }];
      const points = sharedPart(polygonOf(leaf).points, clip.tag === 'Rect' ? clip : edge);
      return points.length > 2 ? [withHints(polygon(points, leaf.color), leaf)] : [];
    };
    return leaves.flatMap(clipLeaf);
  }
}

/** What a contour shares with a box or with another contour. */
function sharedPart(points: Contour, clip: Box | Contour): Contour {
  if ('w' in clip) return cutToBox(points, clip);
  if (points.length > MAX_EXACT_POINTS && isConvex(clip)) return cutToConvex(points, clip);
  const near = (contour: Contour, other: Contour): Contour => {
    const box = boxAround(other);
    return cutToBox(contour, grown(box, Math.max(box.w, box.h) / 16));
  };
  const own = near(points, clip);
  return own.length > 2 ? bridged(overlay(own, near(clip, own), (a, b) => a !== 0 && b !== 0)) : [];
}

/** The colours of `window`, as an image from the corner of `box` at `density` pixels to a unit. */
function imageAt(box: Box, density: number, { w, h }: Box, colors: Int32Array): PlacedPixels {
  const image = new Content({ width: w, height: h, sampling: 'smooth' }, bytesOfColors(colors));
  return { tag: 'Pixels', x: box.x, y: box.y, w: w / density, h: h / density, image };
}
