// Moving, enlarging and fading a scene.
import { clamp, type Point } from '../../geometry/plane';
import { contentOf } from '../../image/content';
import { faded } from '../../image/recipes';
import type { Scene, Shape } from '../nodes';
import { transformed } from '../transformed';
import { aboutArgument, checkNumbers, sceneArgument } from './arguments';
import { withContents, withImages } from './derived';

/** A scene moved right by `dx` and down by `dy`. */
export function translate(scene: Scene, dx: number, dy: number): Scene {
  checkNumbers('translate', { dx, dy });
  sceneArgument('translate', scene);
  return scene.map((shape) => transformed(shape, 1, dx, dy));
}

/** A scene enlarged `factor` times about a point, the origin by default. A factor of 0 gives no shapes. */
export function scale(scene: Scene, factor: number, about: Point = { x: 0, y: 0 }): Scene {
  checkNumbers('scale', {}, { factor });
  const { x, y } = aboutArgument('scale', about);
  sceneArgument('scale', scene);
  if (factor === 0) return [];
  return scene.map((shape) => transformed(shape, factor, x - x * factor, y - y * factor));
}

/** A normalised colour with its alpha multiplied. */
export function fadedColor(color: string, opacity: number): string {
  const alpha = Math.round(parseInt(color.slice(7) || 'ff', 16) * opacity);
  return color.slice(0, 7) + (alpha === 255 ? '' : alpha.toString(16).padStart(2, '0'));
}

/**
 * A scene made translucent. `opacity` is clamped to between 0 and 1. Each shape fades by itself, so
 * shapes that overlap show through each other.
 */
export function fade(scene: Scene, opacity: number): Scene {
  checkNumbers('fade', { opacity });
  const shapes = sceneArgument('fade', scene);
  const share = clamp(opacity, 0, 1);
  if (share === 1) return [...shapes];
  const fainter = (shape: Shape): Shape =>
    shape.tag === 'Pixels'
      ? { ...shape, image: faded(contentOf(shape.image), share) }
      : { ...shape, color: fadedColor(shape.color, share) };
  return withImages(withContents(shapes).map(fainter));
}
