import { boundsOf, hasSize, wholePixels } from './bounds';
import { hashBox, hashShape, sameBox, sameShape } from './equality';
import { checked } from './expect';
import { longestRise, match } from './match';
import { sceneAt } from './parse';
import type { Box, Scene, Shape } from './shapes';

/**
 * `diff` for normalised scenes. Shapes that both hold in the same order paint alike, so only the
 * boxes of the others can differ.
 */
export function changedBoxes(
  before: Scene,
  after: Scene,
  same: (a: Shape, b: Shape) => boolean = sameShape,
): Box[] {
  const partners = match(before, after, hashShape, same);
  const [keptBefore, keptAfter] = [new Uint8Array(before.length), new Uint8Array(after.length)];
  for (const at of longestRise(partners)) keptBefore[partners[at]] = keptAfter[at] = 1;

  const boxes = (scene: Scene, kept: Uint8Array): Box[] =>
    scene.filter((shape, i) => !kept[i] && hasSize(shape)).map((it) => wholePixels(boundsOf(it)));
  const [left, entered] = [boxes(before, keptBefore), boxes(after, keptAfter)];
  const repeats = match(left, entered, hashBox, sameBox);
  return left.concat(entered.filter((_, i) => repeats[i] < 0));
}

/**
 * Boxes, in whole scene units, outside which the two scenes look the same. They may overlap, and
 * there are none if the scenes are equal.
 *
 * @example
 * ```ts
 * for (const { x, y, w, h } of diff(view(before), view(after))) repaint(x, y, w, h);
 * ```
 */
export const diff = (before: Scene, after: Scene): readonly Box[] =>
  checked('INVALID_SCENE', () => changedBoxes(sceneAt(before, 'before'), sceneAt(after, 'after')));
