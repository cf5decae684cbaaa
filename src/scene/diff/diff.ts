import { checked } from '../../check/expect';
import { grown, wholePixels } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { boundsOf, hasSize } from '../bounds';
import { sceneAt } from '../parse';
import type { Scene, Shape } from '../shapes';
import { hashBox, hashShape, sameBox, sameShape } from './equality';
import { differences, match } from './match';

/** A renderer's curves are approximate, and may stray this far outside their box. */
const STRAY = 0.25;

const boxOf = (shape: Shape): Box =>
  wholePixels(grown(boundsOf(shape), shape.tag === 'Rect' || shape.tag === 'Pixels' ? 0 : STRAY));

const boxesOf = (shapes: Scene): Box[] => shapes.filter(hasSize).map(boxOf);

/**
 * Boxes, in whole scene units, outside which the two scenes look the same. They may overlap, and
 * there are none if the scenes are equal.
 *
 * @example
 * ```ts
 * for (const { x, y, w, h } of diff(view(before), view(after))) repaint(x, y, w, h);
 * ```
 */
export function diff(before: Scene, after: Scene): readonly Box[] {
  const [from, to] = checked('INVALID_SCENE', () => [
    sceneAt(before, 'before'),
    sceneAt(after, 'after'),
  ]);
  const [gone, come] = differences(from, to, hashShape, sameShape).map(boxesOf);
  const repeats = match(gone, come, hashBox, sameBox);
  return gone.concat(come.filter((_, i) => repeats[i] < 0));
}
