import { checked, number, positive } from '../../check/expect';
import { transformed } from '../transformed';
import { checkScene } from '../parse';
import type { Scene } from '../shapes';

/** A scene moved right by `dx` and down by `dy`. */
export function translate(scene: Scene, dx: number, dy: number): Scene {
  checked('INVALID_OPTION', () => [number(dx, 'translate dx'), number(dy, 'translate dy')]);
  checkScene(scene);
  return scene.map((shape) => transformed(shape, 1, dx, dy));
}

/** A scene enlarged `factor` times about the origin. */
export function scale(scene: Scene, factor: number): Scene {
  checked('INVALID_OPTION', () => positive(factor, 'scale factor'));
  checkScene(scene);
  return scene.map((shape) => transformed(shape, factor, 0, 0));
}
