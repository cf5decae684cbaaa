import { checked, fail, object, positive } from '../check/expect';
import { contains, hasArea, intersection, NO_BOX, overlaps } from '../geometry/boxes';
import { IDENTITY, isAxisAligned, transformBox } from '../geometry/matrix';
import type { Box, Viewport } from '../geometry/plane';
import { boundsUnder, hasSize, inkBounds } from './bounds';
import { blockAt } from './builders/arguments';
import type { Block, Gradient, Rect, Scene, SceneNode } from './nodes';

/** Cells that are meant to be equal and to touch may be off by the rounding of arithmetic. */
const NEARLY = 1 - 1e-6;

type Background = Rect | Gradient;

const fillsBox = (node: SceneNode | undefined): node is Background =>
  node?.tag === 'Rect' || node?.tag === 'Gradient';

/** Whether a node fills a box that is at least as large as `first`, and lies wholly outside it. */
function isOtherCell(node: SceneNode, first: Box): boolean {
  if (!fillsBox(node) || node.w < first.w * NEARLY || node.h < first.h * NEARLY) return false;
  return !overlaps(node, { x: 0, y: 0, w: first.w * NEARLY, h: first.h * NEARLY });
}

/** The background of a checked scene: a first Rect or Gradient at the origin, unless it is a cell or a block. */
export function backgroundOf(scene: Scene): Background | undefined {
  const first = scene.at(0);
  if (!fillsBox(first) || first.x !== 0 || first.y !== 0 || !hasSize(first)) return undefined;
  const isPart = first.background === false || scene.some((node) => isOtherCell(node, first));
  return isPart ? undefined : first;
}

/** The box of the background. A scene keeps it when it is faded, tinted, blurred or clipped as a whole. */
function backgroundBox(scene: Scene): Box | undefined {
  const first = scene.at(0);
  if (first?.tag !== 'Group') return backgroundOf(scene);
  const { children, transform = IDENTITY, clip, shadow, stroke, background } = first;
  const inner = shadow || stroke || background === false ? undefined : backgroundBox(children);
  if (!inner || !isAxisAligned(transform)) return undefined;
  const box = transformBox(transform, clip ? intersection(inner, inkBounds(clip)) : inner);
  const isWhole = (!clip || clip.tag === 'Rect') && box.x === 0 && box.y === 0 && hasArea(box);
  // A card or a piece that happens to lie at the origin is not the background of what lies beside it.
  const rest = isWhole && boundsUnder(scene.slice(1), IDENTITY, 'layout');
  return isWhole && (!rest || contains(box, rest)) ? box : undefined;
}

function extentOf(scene: Scene): Viewport {
  const { x, y, w, h } = backgroundBox(scene) ?? boundsUnder(scene, IDENTITY, 'viewport') ?? NO_BOX;
  return { width: Math.max(0, x + w) || 1, height: Math.max(0, y + h) || 1 };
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
 * smallest box from the origin that holds everything, shadows included. A first Rect or Gradient at
 * (0, 0) is the background, unless a later one that is at least as large lies wholly outside it. A
 * side that would be 0 is 1.
 */
export const viewportOf = (block: Block): Viewport =>
  viewportFor(
    checked('INVALID_SCENE', () => blockAt(block, 'scene').scene),
    undefined,
  );
