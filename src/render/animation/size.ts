// The viewport of an animation that is given none.
import { SceneprintError } from '../../check/error';
import type { Viewport } from '../../geometry/plane';
import { hasSize } from '../../scene/bounds';
import { rect } from '../../scene/builders/shapes';
import type { Scene } from '../../scene/nodes';
import { viewportFor } from '../../scene/viewport';

/** Allows for rounding errors, so that frames of one size compare as equal. */
const SLACK = 1 + 1e-9;

const holds = (outer: Viewport, inner: Viewport): boolean =>
  inner.width <= outer.width * SLACK && inner.height <= outer.height * SLACK;

function isOneImage(scene: Scene): boolean {
  const first = scene.at(0);
  if (first?.tag !== 'Pixels' || first.x !== 0 || first.y !== 0) return false;
  return holds({ width: first.w, height: first.h }, viewportFor(scene, undefined));
}

const imagesAsRects = (scene: Scene): Scene =>
  scene.map((it) => (it.tag === 'Pixels' ? rect(it.x, it.y, it.w, it.h, '#000000') : it));

const sizeText = ({ width, height }: Viewport): string =>
  [width, height].map((side) => Number(side.toPrecision(9))).join('×');

/** A frame needs more room than the first. Whoever can read the frames again may measure them all. */
export class OutgrownError extends SceneprintError {}

/** Finds the room that the normalised scenes of one animation need. They must come in order. */
export class AnimationSize {
  /** It holds all the scenes so far, and is undefined while they are all empty. */
  private needed: Viewport | undefined;
  /** If an image is the whole of the first scene, an image can be a background as a Rect can. */
  private hasImageBackground: boolean | undefined;

  get viewport(): Viewport {
    return this.needed ?? viewportFor([], undefined);
  }

  /** Makes the viewport large enough for a scene. */
  include(scene: Scene): void {
    const own = this.roomFor(scene);
    if (!own || (this.needed && holds(this.needed, own))) return;
    const { width, height } = this.needed ?? own;
    this.needed = { width: Math.max(width, own.width), height: Math.max(height, own.height) };
  }

  /** Fails for a scene that needs more than the viewport, when it is too late to make that larger. */
  expectRoomFor(scene: Scene, name: string): void {
    const own = this.roomFor(scene);
    if (!own || holds(this.viewport, own)) return;
    throw new OutgrownError(
      'INVALID_SCENE',
      `${name}: needs a picture of ${sizeText(own)}, but the first frame made it ${sizeText(this.viewport)}; ` +
        'give a viewport, or frames as an array, or start each with a background of the full size',
    );
  }

  private roomFor(scene: Scene): Viewport | undefined {
    this.hasImageBackground ??= isOneImage(scene);
    if (!scene.some(hasSize)) return undefined;
    return viewportFor(this.hasImageBackground ? imagesAsRects(scene) : scene, undefined);
  }
}
