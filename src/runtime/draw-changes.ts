import type { Game } from '../games/game';
import type { Image } from '../image/image';
import { isUnchanging } from '../image/unchanging';
import { sameShape } from '../scene/diff/equality';
import { parseScene } from '../scene/parse';
import type { Scene, Shape } from '../scene/shapes';

/**
 * Checks a scene and copies the bytes of its images, because a game may paint its next frame into
 * the same buffer. An image is not copied if it never changes, or if `last` has an equal one in the
 * same place.
 */
function snapshot(scene: Scene, last: Scene | undefined): Scene {
  const copies = new Map<Image['data'], Image['data']>();
  return parseScene(scene).map((shape, i): Shape => {
    if (shape.tag !== 'Pixels' || isUnchanging(shape.image)) return shape;
    const before = last?.[i];
    const { data } = shape.image;
    const copy =
      copies.get(data) ??
      (before?.tag === 'Pixels' && sameShape(shape, before)
        ? before.image.data
        : new Uint8ClampedArray(data));
    copies.set(data, copy);
    return { ...shape, image: { ...shape.image, data: copy } };
  });
}

const sameScene = (a: Scene, b: Scene): boolean =>
  a.length === b.length && a.every((shape, i) => sameShape(shape, b[i]));

/**
 * Returns a function that views each new state, and renders its scene unless that equals the last
 * by value. `render` gets the scene as `view` made it, and a copy that is safe to keep.
 */
export function drawChanges<State>(
  game: Pick<Game<State, never>, 'view'>,
  render: (scene: Scene, copy: Scene) => void,
): (state: State) => void {
  let last: { readonly state: State; readonly copy: Scene } | undefined;
  return (state) => {
    const before = last;
    if (before && before.state === state) return;
    const scene = game.view(state);
    last = { state, copy: snapshot(scene, before?.copy) };
    if (!before || !sameScene(before.copy, last.copy)) render(scene, last.copy);
  };
}
