// A Layout as a display list: the operations that paint it, in order. The route depends on the scene
// alone, never on what the cache holds, so the same scene always gives the same pixels.
import { checkCost } from '../check/limits';
import { pack } from '../color/packed';
import { intersection, wholePixels } from '../geometry/boxes';
import type { Box } from '../geometry/plane';
import { boundsOf } from '../scene/bounds';
import type { Layout } from '../scene/layout/layout';
import type { Pixels, Rect, Scene, Shape } from '../scene/shapes';
import { costOf } from './cost';
import { inFontRuns, usesOwnFonts } from './fonts/runs';
import { glyphBox, glyphsOf } from './masks/glyphs';
import type { MaskRequest, Outline } from './masks/mask';
import type { RasterSettings } from './options';
import { bitmapOf } from './paint/bitmap';
import { fillOf } from './paint/fill';
import { layerOf, MOST_LAYER_SHAPES } from './paint/layer';
import type { Operation } from './paint/operations';
import { scalingCost } from './sprites/cost';

// Past either of these, masks would cost more than they save.
const MOST_OUTLINES = 128;
const mostMaskArea = ({ w, h }: Box): number => Math.min(2 * w * h + 65_536, 4 << 20);

/** What a pixel of a layer costs, in painted pixels. */
const LAYER_PIXEL = 8;

function addBox(list: Operation[], shape: Rect | Pixels, clip: Box): void {
  const operation = shape.tag === 'Rect' ? fillOf(shape, clip) : bitmapOf(shape, clip);
  if (operation) list.push(operation);
}

/** Outlines are told apart by their size alone, which is enough to see whether they repeat. */
function outlinesRepeat(shapes: Scene): boolean {
  if (shapes.length <= MOST_OUTLINES) return true;
  const sizes = new Set<number>();
  for (const shape of shapes) {
    if (shape.tag === 'Rect' || shape.tag === 'Pixels') continue;
    const { w, h } = shape.tag === 'Text' ? { w: 0, h: shape.size } : boundsOf(shape);
    if (sizes.add(Math.round(w * 61) * 65_537 + Math.round(h * 61)).size > MOST_OUTLINES)
      return false;
  }
  return true;
}

/** The quick route: outlines as cached masks. Undefined if the scene needs too many or too large. */
function byMasks(shapes: Scene, clip: Box, settings: RasterSettings): Operation[] | undefined {
  const { workspace, fonts } = settings;
  const steps: (Rect | Pixels | MaskRequest)[] = [];
  const requests: MaskRequest[] = [];
  const ask = (shape: Outline, bounds: Box): void => {
    const box = wholePixels(intersection(bounds, clip));
    if (box.w === 0 || box.h === 0 || box.x >= clip.x + clip.w || box.y >= clip.y + clip.h) return;
    const request = { shape, box };
    steps.push(request);
    requests.push(request);
  };
  for (const shape of shapes) {
    if (shape.tag === 'Rect' || shape.tag === 'Pixels') {
      steps.push(shape);
      continue;
    }
    const glyphs = shape.tag === 'Text' && !usesOwnFonts(shape, fonts) && glyphsOf(shape, clip);
    if (glyphs) for (const glyph of glyphs) ask(glyph, glyphBox(glyph));
    else ask(shape, boundsOf(shape));
  }

  const masks = workspace.masks.masksFor(requests, mostMaskArea(clip), fonts);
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
function byLayers(shapes: Scene, clip: Box, settings: RasterSettings, cost: number): Operation[] {
  const list: Operation[] = [];
  let waiting: Shape[] = [];
  let area = 0;
  const flush = (): void => {
    if (waiting.length === 0) return;
    const layer = layerOf(waiting, clip, settings.fonts);
    if (layer.box.w > 0 && layer.box.h > 0) list.push(layer);
    area += layer.box.w * layer.box.h + 4096;
    waiting = [];
  };
  for (const shape of shapes) {
    if (shape.tag === 'Pixels' || waiting.length === MOST_LAYER_SHAPES) flush();
    if (shape.tag === 'Pixels') addBox(list, shape, clip);
    else waiting.push(shape);
  }
  flush();
  checkCost(cost + area * LAYER_PIXEL);
  return list;
}

export function displayList(picture: Layout, settings: RasterSettings): Operation[] {
  const { width, height, content, backdrop } = picture;
  const cost = picture.shapes.reduce(
    (sum, shape) => sum + costOf(shape, content),
    scalingCost(picture.shapes, content),
  );
  checkCost(cost);
  const shapes = inFontRuns(picture.shapes, settings.fonts, cost);
  const list: Operation[] = [];
  for (const shape of backdrop) addBox(list, shape, { x: 0, y: 0, w: width, h: height });
  const masked = outlinesRepeat(shapes) ? byMasks(shapes, content, settings) : undefined;
  if (masked) return list.concat(masked);
  // An opaque background is drawn again in the first layer, which then needs no blending.
  const ground = backdrop.slice(-1).filter(({ color }) => pack(color) >>> 24 === 255);
  return list.concat(byLayers([...ground, ...shapes], content, settings, cost));
}
