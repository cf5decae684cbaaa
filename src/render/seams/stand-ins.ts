// Tiles that are turned or clipped still touch, but no longer along the sides of their boxes. So seams
// are looked for between figures of their outlines and their mean colours.
import { unpack, type Packed } from '../../color/packed';
import { cornersOf } from '../../geometry/boxes';
import { bridged } from '../../geometry/contours';
import { transformPoint } from '../../geometry/matrix';
import { overlay } from '../../geometry/overlay';
import type { Box, Point } from '../../geometry/plane';
import { contentOf, opaqueColorOf, type Content } from '../../image/content';
import { isBitmap, outlineIn } from '../../image/recipes';
import { polygon, rect } from '../../scene/builders/shapes';
import type { Scene, Shape } from '../../scene/nodes';

const UNIT: Box = { x: 0, y: 0, w: 1, h: 1 };

/** The part of the unit square in which an image is opaque, and its colour there. */
interface Solid {
  readonly outline: readonly Point[];
  readonly color: Packed;
}

function solidOf(content: Content): Solid | undefined {
  const { recipe } = content;
  if (!recipe) {
    const color = opaqueColorOf(content);
    return color === undefined ? undefined : { outline: cornersOf(UNIT), color };
  }
  if (recipe.kind !== 'turned' && recipe.kind !== 'clipped') return undefined;
  const source = solidOf(recipe.sources[0]);
  if (!source) return undefined;
  if (recipe.kind === 'turned') {
    return { ...source, outline: source.outline.map((it) => transformPoint(recipe.matrix, it)) };
  }
  const whole = outlineIn(recipe.place, UNIT, source.outline);
  const shared = overlay(whole, recipe.outline, (a, b) => a !== 0 && b !== 0);
  return { ...source, outline: bridged(shared) };
}

const isCorner = ({ x, y }: Point): boolean => x * (1 - x) < 1e-6 && y * (1 - y) < 1e-6;

const isDrawn = (shape: Shape): boolean =>
  shape.tag === 'Pixels' && !isBitmap(contentOf(shape.image));

function standIn(shape: Shape): Shape {
  const solid = shape.tag === 'Pixels' && isDrawn(shape) && solidOf(contentOf(shape.image));
  if (!solid || solid.outline.length < 3) return shape;
  const color = unpack(solid.color);
  return solid.outline.length === 4 && solid.outline.every(isCorner)
    ? rect(shape.x, shape.y, shape.w, shape.h, color)
    : polygon(outlineIn(shape, UNIT, solid.outline), color);
}

/** The shapes, with a figure in place of each opaque image that is turned or clipped. */
export const withStandIns = (shapes: Scene): Scene =>
  shapes.some(isDrawn) ? shapes.map(standIn) : shapes;
