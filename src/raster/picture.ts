import { Budget } from '../check/limits';
import type { Grid } from '../codecs/grid';
import type { Viewport } from '../geometry/plane';
import { toDevice } from '../render/device-scene';
import type { Scene } from '../scene/nodes';
import { displayList } from './display-list';
import type { RasterSettings } from './workspace';

/** A scene as pixels. The grid is valid until the next is painted. */
export function picture(
  scene: Scene,
  viewport: Viewport | undefined,
  settings: RasterSettings,
): Grid {
  const budget = new Budget();
  const placed = toDevice(scene, viewport, settings.size, budget);
  const window = { x: 0, y: 0, w: placed.width, h: placed.height };
  return settings.workspace.painter.paint(displayList(placed, settings, budget), window, budget);
}
