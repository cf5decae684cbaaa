import { checked, fail, object, positive } from '../check/expect';
import { overlaps } from '../geometry/boxes';
import type { Viewport } from '../geometry/plane';
import { shapeBounds, hasSize } from './bounds';
import { checkScene } from './parse';
import type { Rect, Scene, Shape } from './nodes';
import { lineBox } from './text-metrics';

/** Cells that are meant to be equal and to touch may be off by the rounding of arithmetic. */
const NEARLY = 1 - 1e-6;

/** Whether a shape is a Rect that is at least as large as `first`, and lies wholly outside it. */
function isFellowCell(shape: Shape, first: Rect): boolean {
  if (shape.tag !== 'Rect' || shape.w < first.w * NEARLY || shape.h < first.h * NEARLY)
    return false;
  return !overlaps(shape, { x: 0, y: 0, w: first.w * NEARLY, h: first.h * NEARLY });
}

/** The background of a normalised scene: a first Rect at the origin, unless it is a cell or a block. */
export function backgroundOf(scene: Scene): Rect | undefined {
  const first = scene.at(0);
  if (first?.tag !== 'Rect' || first.x !== 0 || first.y !== 0 || !hasSize(first)) return undefined;
  const isPart = first.background === false || scene.some((shape) => isFellowCell(shape, first));
  return isPart ? undefined : first;
}

function extentOf(scene: Scene): Viewport {
  const background = backgroundOf(scene);
  if (background) return { width: background.w, height: background.h };
  let [width, height] = [0, 0];
  for (const shape of scene.filter(hasSize)) {
    const { x, y, w, h } = shape.tag === 'Text' ? lineBox(shape) : shapeBounds(shape);
    width = Math.max(width, x + w);
    height = Math.max(height, y + h);
  }
  return { width: width || 1, height: height || 1 };
}

/** The viewport of a normalised scene: the caller's, checked, or else the scene's own. */
export const viewportFor = (scene: Scene, given: Viewport | undefined): Viewport =>
  checked(given === undefined ? 'INVALID_SCENE' : 'INVALID_OPTION', () => {
    const { width, height } = object(given ?? extentOf(scene), 'viewport');
    if ((width === undefined) !== (height === undefined)) {
      const missing = width === undefined ? 'viewport.width' : 'viewport.height';
      fail(
        missing,
        'expected a number, got nothing; a size in pixels is an option, as in png({ width })',
      );
    }
    return {
      width: positive(width, 'viewport.width'),
      height: positive(height, 'viewport.height'),
    };
  });

/**
 * The viewport that interpreters use when none is given: the size of the background, or else the
 * smallest box from the origin that holds every shape. A first Rect at (0, 0) is the background,
 * unless a later Rect that is at least as large lies wholly outside it. A side that would be 0 is 1.
 */
export const viewportOf = (scene: Scene): Viewport => viewportFor(checkScene(scene), undefined);
