import { checked, fail, list, number, within } from '../../check/expect';
import { TURN } from '../../geometry/curves';
import { boxAround, cornersOf } from '../../geometry/boxes';
import type { Box, Point } from '../../geometry/plane';
import type { Image } from '../../image/image';
import { oriented } from '../../image/orient';
import { hasSize } from '../bounds';
import { checkScene, point } from '../parse';
import type { Pixels, Scene, Shape } from '../shapes';
import { densityFor, pixelsAlong } from './density';
import { deriving, type Derive } from './made-images';
import { circle, pixels, polygon, rect } from './shapes';
import { tilted } from './tilted';

interface Rotation {
  readonly cos: number;
  readonly sin: number;
  readonly about: Point;
  /** From 0 to 3, if the angle is a whole number of quarter turns. Boxes then stay upright. */
  readonly quarters: number | undefined;
}

function rotationBy(angle: number, about: Point): Rotation {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  if (Math.abs(cos * sin) > 1e-12) return { cos, sin, about, quarters: undefined };
  const quarters = Math.round((Math.atan2(sin, cos) / TURN) * 4) & 3;
  return { cos: Math.round(cos), sin: Math.round(sin), about, quarters };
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

function turnedPixels(shape: Pixels, rotation: Rotation, derive: Derive): Pixels {
  const { image } = shape;
  const { cos, sin, quarters } = rotation;
  const box = turnedBox(shape, rotation);
  const { x, y, w, h } = box;
  if (quarters === 0) return pixels(x, y, w, h, image);
  if (!hasSize(shape)) return pixels(x, y, 0, 0, image);
  if (quarters !== undefined) {
    const whole = { x: 0, y: 0, w: image.width, h: image.height };
    const make = (): Image =>
      oriented(image, whole, { flipX: false, flipY: false, turns: quarters });
    return pixels(x, y, w, h, derive(image, `turn ${quarters}`, make));
  }
  const density = densityFor(box, shape);
  const [width, height] = [pixelsAlong(w, density), pixelsAlong(h, density)];
  const tilt = { cos, sin, w: shape.w * density, h: shape.h * density, width, height };
  return pixels(
    x,
    y,
    w,
    h,
    derive(image, `tilt ${JSON.stringify(tilt)}`, () => tilted(image, tilt)),
  );
}

function turnedShape(shape: Shape, rotation: Rotation, derive: Derive): Shape {
  switch (shape.tag) {
    case 'Polygon':
      return polygon(turnedAll(shape.points, rotation), shape.color);
    case 'Circle': {
      const { x, y } = turned(shape, rotation);
      return circle(x, y, shape.r, shape.color);
    }
    case 'Rect': {
      if (rotation.quarters === undefined) {
        return polygon(turnedAll(cornersOf(shape), rotation), shape.color);
      }
      const { x, y, w, h } = turnedBox(shape, rotation);
      return rect(x, y, w, h, shape.color);
    }
    case 'Pixels':
      return turnedPixels(shape, rotation, derive);
    case 'Text':
      return fail(
        '',
        'a Text cannot be rotated; make it outlines first, with withFont from sceneprint/text',
      );
  }
}

/**
 * A scene turned clockwise by `angle` radians about a point, the origin by default. Quarter turns are
 * exact. At any other angle a Rect becomes a Polygon, and Pixels get a new image, which must not be
 * changed.
 *
 * @throws A {@link SceneprintError} for a Text. Make it outlines first, with `withFont`.
 */
export function rotate(scene: Scene, angle: number, about: Point = { x: 0, y: 0 }): Scene {
  const rotation = checked('INVALID_OPTION', () =>
    rotationBy(
      number(angle, 'rotate angle'),
      within('rotate about', () => point(about)),
    ),
  );
  const [shapes, derive] = [checkScene(scene), deriving()];
  return checked('INVALID_SCENE', () =>
    list(shapes, 'scene', (shape) => turnedShape(shape as Shape, rotation, derive)),
  );
}
