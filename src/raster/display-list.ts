// A DeviceScene as a display list: the operations that paint it, in order. The route depends on the scene
// alone, never on what the cache holds, so the same scene always gives the same pixels.
import { pack } from '../color/packed';
import type { Box } from '../geometry/plane';
import { shapeBounds } from '../scene/bounds';
import type { DeviceScene } from '../scene/device/device-scene';
import type { Pixels, Rect, Scene, Shape } from '../scene/shapes';
import { checkPaintCost } from './cost';
import { withDrawableText } from './fonts/texts';
import { glyphBox, glyphsOf } from './masks/glyphs';
import { isCrowded, requestFor, type MaskRequest, type Outline } from './masks/mask';
import { bitmapOf } from './paint/bitmap';
import { layerOf, layersCost, MAX_LAYER_SHAPES } from './paint/layer';
import type { Operation } from './paint/operations';
import { fillOf } from './paint/surface';
import type { RasterSettings } from './workspace';

// Past either of these, masks would cost more than they save.
const maxOutlines = ({ w, h }: Box): number => Math.max(128, (w * h) / 1250);
const maxMaskArea = ({ w, h }: Box): number => Math.min(2 * w * h + 65_536, 4 << 20);

function addBox(list: Operation[], shape: Rect | Pixels, clip: Box): void {
  const operation = shape.tag === 'Rect' ? fillOf(shape, clip) : bitmapOf(shape, clip);
  if (operation) list.push(operation);
}

/** Outlines are told apart by their size alone, which is enough to see whether they repeat. */
function outlinesRepeat(shapes: Scene, bounds: readonly Box[], most: number): boolean {
  if (shapes.length <= most) return true;
  const sizes = new Set<number>();
  for (let i = 0; i < shapes.length; i++) {
    const shape = shapes[i];
    if (shape.tag === 'Rect' || shape.tag === 'Pixels') continue;
    const { w, h } = shape.tag === 'Text' ? { w: 0, h: shape.size } : bounds[i];
    if (sizes.add(Math.round(w * 61) * 65_537 + Math.round(h * 61)).size > most) return false;
  }
  return true;
}

/** The quick route: outlines as cached masks. Undefined if the scene needs too many or too large. */
function byMasks(
  shapes: Scene,
  bounds: readonly Box[],
  clip: Box,
  settings: RasterSettings,
): Operation[] | undefined {
  const { workspace } = settings;
  const steps: (Rect | Pixels | MaskRequest)[] = [];
  const requests: MaskRequest[] = [];
  const crowded = isCrowded(shapes);
  const ask = (shape: Outline, box: Box): void => {
    const request = requestFor(shape, box, clip, crowded);
    if (!request) return;
    steps.push(request);
    requests.push(request);
  };
  shapes.forEach((shape, i) => {
    if (shape.tag === 'Rect' || shape.tag === 'Pixels') return void steps.push(shape);
    const glyphs = shape.tag === 'Text' && glyphsOf(shape, clip);
    if (glyphs) for (const glyph of glyphs) ask(glyph, glyphBox(glyph));
    else ask(shape, bounds[i]);
  });

  const masks = workspace.masks.masksFor(requests, maxMaskArea(clip));
  if (!masks) return undefined;
  const list: Operation[] = [];
  let next = 0;
  for (const step of steps) {
    if ('tag' in step) addBox(list, step, clip);
    else {
      const { x, y } = step.box;
      list.push({ kind: 'stamp', x, y, mask: masks[next++], color: pack(step.shape.color) });
    }
  }
  return list;
}

/** The plain route: resvg draws everything between one Pixels shape and the next. */
function byLayers(shapes: Scene, clip: Box): Operation[] {
  const list: Operation[] = [];
  let waiting: Shape[] = [];
  const flush = (): void => {
    if (waiting.length === 0) return;
    const layer = layerOf(waiting, clip);
    if (layer.box.w > 0 && layer.box.h > 0) list.push(layer);
    waiting = [];
  };
  for (const shape of shapes) {
    if (shape.tag === 'Pixels' || waiting.length === MAX_LAYER_SHAPES) flush();
    if (shape.tag === 'Pixels') addBox(list, shape, clip);
    else waiting.push(shape);
  }
  flush();
  return list;
}

export function displayList(picture: DeviceScene, settings: RasterSettings): Operation[] {
  const { width, height, content, backdrop } = picture;
  const shapes = withDrawableText(picture.shapes, settings.fonts, content);
  const bounds = shapes.map(shapeBounds);
  checkPaintCost(shapes, bounds, content);
  const list: Operation[] = [];
  for (const shape of backdrop) addBox(list, shape, { x: 0, y: 0, w: width, h: height });
  const repeats = outlinesRepeat(shapes, bounds, maxOutlines(content));
  const masked = repeats ? byMasks(shapes, bounds, content, settings) : undefined;
  if (masked) return list.concat(masked);

  // An opaque background is drawn again in the first layer, which then needs no blending.
  const ground = backdrop.slice(-1).filter(({ color }) => pack(color) >>> 24 === 255);
  const layered = byLayers([...ground, ...shapes], content);
  checkPaintCost(shapes, bounds, content, layersCost(layered));
  return list.concat(layered);
}
