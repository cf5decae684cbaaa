import { checked, fail } from '../../check/expect';
import { cornersOf, intersection } from '../../geometry/boxes';
import { arc, toleranceAt, TURN } from '../../geometry/curves';
import type { Box, Point } from '../../geometry/plane';
import { eachUncovered } from '../../geometry/spans';
import { imageOf, type Image } from '../../image/image';
import { resized } from '../../image/resample';
import { shapeBounds, hasSize } from '../bounds';
import { cutShape } from '../device/cut';
import type { Circle, Pixels, Polygon, Rect } from '../shapes';
import { FIGURES, shapeOf, type Figure } from './arguments';
import { densityFor, pixelsAlong } from './density';
import { deriving } from './made-images';
import { pixels } from './shapes';

/** Places are rounded to this many parts of a pixel, so that a clip that moves keeps its recipe. */
const PARTS = 4096;

const rounded = (place: number): number => Math.round(place * PARTS) / PARTS;

/** The edge of a figure, in the pixels of an image that fills `box`. */
function edgeIn(box: Box, width: number, height: number, figure: Figure): Point[] {
  if (figure.tag === 'Rect') return cornersOf({ x: 0, y: 0, w: width, h: height });
  const points =
    figure.tag === 'Polygon'
      ? figure.points
      : arc(figure, figure.r, 0, TURN, toleranceAt(Math.max(box.w, box.h)));
  return points.map(({ x, y }) => ({
    x: rounded(((x - box.x) / box.w) * width),
    y: rounded(((y - box.y) / box.h) * height),
  }));
}

/** The part of a shape's image that lies in `box`, in the image's own pixels. */
function partIn(box: Box, { x, y, w, h, image }: Pixels): Box {
  return {
    x: rounded(((box.x - x) / w) * image.width),
    y: rounded(((box.y - y) / h) * image.height),
    w: rounded((box.w / w) * image.width) || 1 / PARTS,
    h: rounded((box.h / h) * image.height) || 1 / PARTS,
  };
}

/** A copy of a part of an image, at a new size. */
function copyOf(image: Image, part: Box, width: number, height: number): Uint8ClampedArray {
  const whole = part.w === image.width && part.h === image.height;
  if (whole && width === image.width && height === image.height) {
    return new Uint8ClampedArray(image.data);
  }
  return resized({ ...image, sampling: image.sampling ?? 'sharp' }, width, height, part).data;
}

function cutOut(image: Image, part: Box, width: number, height: number, edge: Point[]): Image {
  const data = copyOf(image, part, width, height);
  eachUncovered(edge, width, height, (from, to, share) => {
    // Clearing the colour too keeps what was cut away out of an SVG or JSON of the scene.
    if (share < 0.001) data.fill(0, from * 4, to * 4);
    else for (let pixel = from; pixel < to; pixel++) data[pixel * 4 + 3] *= share;
  });
  return imageOf(width, height, data, 'smooth');
}

function clipped(source: Pixels, to: Figure): Pixels {
  const figure = cutShape(to, source).at(0) as Figure | undefined;
  const box = figure && intersection(source, shapeBounds(figure));
  if (!box || !hasSize({ ...source, ...box })) {
    return pixels(source.x, source.y, 0, 0, imageOf(0, 0, new Uint8ClampedArray(0), undefined));
  }
  const density = densityFor(box, source);
  const [width, height] = [pixelsAlong(box.w, density), pixelsAlong(box.h, density)];
  const [part, edge] = [partIn(box, source), edgeIn(box, width, height, figure)];
  // Whole numbers are quicker to write out than fractions.
  const places = edge.map(({ x, y }) => `${x * PARTS},${y * PARTS}`);
  const recipe = `clip ${JSON.stringify([width, height, part])} ${places.join()}`;
  const make = (): Image => cutOut(source.image, part, width, height, edge);
  return pixels(box.x, box.y, box.w, box.h, deriving()(source.image, recipe, make));
}

/**
 * The part of a Pixels shape that lies inside `to`, with a smooth edge. The colour of `to` is not
 * used. The image of the result must not be changed.
 *
 * @example
 * ```ts
 * const avatar = clip(pixels(20, 20, 96, 96, photo), circle(68, 68, 48, 'black'));
 * ```
 */
export const clip = (pixels: Pixels, to: Rect | Circle | Polygon): Pixels =>
  checked('INVALID_SCENE', () => {
    if (Array.isArray(pixels))
      fail('clip pixels', 'only one image or gradient can be clipped, not a scene');
    return clipped(shapeOf(pixels, 'clip pixels', ['Pixels']), shapeOf(to, 'clip to', FIGURES));
  });
