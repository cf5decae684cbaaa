import { checked, fail, list } from '../../check/expect';
import { boxAround, cornersOf } from '../../geometry/boxes';
import { multiply } from '../../geometry/matrix';
import type { Box, Point } from '../../geometry/plane';
import { contentOf } from '../../image/content';
import { faded, poseOf, turned as turnedImage } from '../../image/recipes';
import { hasSize } from '../bounds';
import { withHints, type Pixels, type Scene, type Shape } from '../nodes';
import { aboutArgument, checkNumbers, sceneArgument } from './arguments';
import { dataSize, rounded, withContents, withImages } from './derived';
import { circle, polygon, rect } from './shapes';

interface Rotation {
  readonly cos: number;
  readonly sin: number;
  readonly about: Point;
  /** Whether the angle is a whole number of quarter turns. Boxes then stay upright. */
  readonly upright: boolean;
}

function rotationBy(angle: number, about: Point): Rotation {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  if (Math.abs(cos * sin) > 1e-12) return { cos, sin, about, upright: false };
  return { cos: Math.round(cos), sin: Math.round(sin), about, upright: true };
}

const turned = ({ x, y }: Point, { cos, sin, about }: Rotation): Point => ({
  x: about.x + (x - about.x) * cos - (y - about.y) * sin,
  y: about.y + (x - about.x) * sin + (y - about.y) * cos,
});

const turnedAll = (points: readonly Point[], rotation: Rotation): Point[] =>
  points.map((corner) => turned(corner, rotation));

/** The upright box around a turned one. Its size does not depend on where it lies, even by rounding. */
function turnedBox(box: Box, rotation: Rotation): Box {
  const { x, y } = boxAround(turnedAll(cornersOf(box), rotation));
  const [cos, sin] = [Math.abs(rotation.cos), Math.abs(rotation.sin)];
  return { x, y, w: box.w * cos + box.h * sin, h: box.w * sin + box.h * cos };
}

/** The new box lies around the image as it was before any turn, so it does not grow with each. */
function turnedPixels(shape: Pixels, rotation: Rotation): Pixels {
  if (!hasSize(shape)) return { ...shape, ...turnedBox(shape, rotation), w: 0, h: 0 };
  const { cos, sin } = rotation;
  const { source, matrix, opacity } = poseOf(contentOf(shape.image), shape);
  const [p, q, r, s] = multiply([cos, sin, -sin, cos, 0, 0], matrix);
  const [w, h] = [Math.abs(p) + Math.abs(r), Math.abs(q) + Math.abs(s)];
  // The middle of the image stays in the middle of its box.
  const middle = turned({ x: shape.x + shape.w / 2, y: shape.y + shape.h / 2 }, rotation);
  const box = rotation.upright
    ? turnedBox(shape, rotation)
    : { x: middle.x - w / 2, y: middle.y - h / 2, w, h };
  const [a, b, c, d] = [p / w, q / h, r / w, s / h].map(rounded);
  const within = [a, b, c, d, (1 - a - c) / 2, (1 - b - d) / 2] as const;
  const image = faded(turnedImage(source, within, dataSize(box, shape)), opacity);
  return { ...shape, ...box, image };
}

function turnedShape(shape: Shape, rotation: Rotation): Shape {
  switch (shape.tag) {
    case 'Polygon':
      return polygon(turnedAll(shape.points, rotation), shape.color);
    case 'Circle': {
      const { x, y } = turned(shape, rotation);
      return circle(x, y, shape.r, shape.color);
    }
    case 'Rect': {
      if (!rotation.upright) {
        return polygon(turnedAll(cornersOf(shape), rotation), shape.color);
      }
      const { x, y, w, h } = turnedBox(shape, rotation);
      return rect(x, y, w, h, shape.color);
    }
    case 'Pixels':
      return turnedPixels(shape, rotation);
    case 'Text':
      return fail(
        '',
        'a Text cannot be rotated; make it outlines first, with withFont from sceneprint/text',
      );
  }
}

/**
 * A scene turned clockwise by `angle` radians about a point, the origin by default. Quarter turns are
 * exact. At any other angle a Rect becomes a Polygon.
 *
 * @throws A {@link SceneprintError} for a Text. Make it outlines first, with `withFont`.
 */
export function rotate(scene: Scene, angle: number, about: Point = { x: 0, y: 0 }): Scene {
  checkNumbers('rotate', { angle });
  const rotation = rotationBy(angle, aboutArgument('rotate', about));
  const shapes = withContents(sceneArgument('rotate', scene));
  const turn = (shape: Shape): Shape => withHints(turnedShape(shape, rotation), shape);
  return withImages(
    checked('INVALID_SCENE', () => list(shapes, 'rotate scene', (shape) => turn(shape as Shape))),
  );
}
