import { layout } from '../scene/layout';
import type { Scene, Viewport } from '../scene/shapes';
import type { Grid } from './grid';
import type { RasterSettings } from './options';
import { paint } from './paint';
import { plan } from './plan';

/** A scene as pixels. The grid is valid until the next is painted. */
export function picture(
  scene: Scene,
  viewport: Viewport | undefined,
  settings: RasterSettings,
): Grid {
  const placed = layout(scene, viewport, settings.size);
  return paint(plan(placed, settings.fonts), { x: 0, y: 0, w: placed.width, h: placed.height });
}
