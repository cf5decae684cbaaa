import { sameShape } from '../scene/equality';
import { parseScene } from '../scene/parse';
import type { Image, Scene, Shape } from '../scene/shapes';

/**
 * Returns a function that tells whether a scene differs, by value, from the one before it. It
 * keeps its own copy of each image, because a game may paint every frame into one buffer.
 */
export function changeDetector(): (scene: Scene) => boolean {
  let last: Scene | undefined;
  return (input) => {
    const copies = new Map<Image, Image>();
    const kept = (shape: Shape, before: Shape | undefined): Shape => {
      if (shape.tag !== 'Pixels') return shape;
      const image =
        copies.get(shape.image) ??
        (before?.tag === 'Pixels' && sameShape(shape, before)
          ? before.image
          : { ...shape.image, data: new Uint8ClampedArray(shape.image.data) });
      copies.set(shape.image, image);
      return { ...shape, image };
    };
    const before = last;
    const scene = (last = parseScene(input).map((shape, i) => kept(shape, before?.[i])));
    return before?.length !== scene.length || scene.some((it, i) => !sameShape(it, before[i]));
  };
}
