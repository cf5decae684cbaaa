// A DeviceScene as a display list: the operations that paint it, in order. The route depends on the scene
// alone, never on what the cache holds, so the same scene always gives the same pixels.
import { checkCost } from '../check/limits';
import { pack } from '../color/packed';
import { union } from '../geometry/boxes';
import type { Box } from '../geometry/plane';
import { shapeBounds } from '../scene/bounds';
import type { DeviceScene } from '../scene/device/device-scene';
import type { Pixels, Rect, Scene } from '../scene/shapes';
import { batchCost, ELEMENT_COST, maskCost, paintCost } from './cost';
import { withDrawableText } from './fonts/texts';
import type { MaskCache } from './masks/cache';
import { glyphBox, glyphsOf } from './masks/glyphs';
import { requestFor, type MaskRequest } from './masks/mask';
import { bitmapOf } from './paint/bitmap';
import type { Batch, Operation } from './paint/operations';
import { fillOf } from './paint/surface';
import type { RasterSettings } from './workspace';

/** A few figures are drawn through masks, which the next picture may use again, unless they are huge. */
const FEW = 128;
const HUGE_COST = 50_000_000;
/** resvg refuses a document of a million elements, and holds memory for each. */
const MAX_BATCH = 20_000;

/** An operation, or an outline that waits for its mask. */
type Step = Operation | MaskRequest;

const boxOperation = (shape: Rect | Pixels, clip: Box): Operation | undefined =>
  shape.tag === 'Rect' ? fillOf(shape, clip) : bitmapOf(shape, clip);

/** Figures as a batch, if their masks would cost much more to make than that. */
function batchOf(figures: readonly MaskRequest[], masks: MaskCache): Batch | undefined {
  if (figures.length < 2) return undefined;
  const box = figures.map((it) => it.box).reduce(union);
  const budget = figures.length < FEW ? Math.max(HUGE_COST, batchCost(box)) : 2 * batchCost(box);
  if (figures.reduce((sum, it) => sum + maskCost(it.box), 0) <= budget) return undefined;
  const seen = new Set<number>();
  let cost = 0;
  for (const figure of figures) {
    const hash = masks.hashFor(figure);
    if (seen.has(hash)) continue;
    seen.add(hash);
    cost += maskCost(figure.box);
    if (cost > budget) return { kind: 'batch', box, figures };
  }
  return undefined;
}

function stepsOf(shapes: Scene, bounds: readonly Box[], clip: Box, masks: MaskCache): Step[] {
  const steps: Step[] = [];
  const add = (step: Step | undefined): unknown => step && steps.push(step);
  /** The Circles and Polygons since the last shape of another kind. */
  let figures: MaskRequest[] = [];
  const addFigures = (): void => {
    if (figures.length === 0) return;
    if (!add(batchOf(figures, masks))) figures.forEach(add);
    figures = [];
  };
  shapes.forEach((shape, i) => {
    if (shape.tag === 'Circle' || shape.tag === 'Polygon') {
      const request = requestFor(shape, bounds[i], clip);
      if (request && figures.push(request) === MAX_BATCH) addFigures();
      return;
    }
    addFigures();
    if (shape.tag !== 'Text') return void add(boxOperation(shape, clip));
    const glyphs = glyphsOf(shape, clip);
    if (glyphs) for (const glyph of glyphs) add(requestFor(glyph, glyphBox(glyph), clip));
    else add(requestFor(shape, bounds[i], clip));
  });
  addFigures();
  return steps;
}

/** Refuses a picture that would take too long, before any of it is drawn. */
export function displayList(picture: DeviceScene, settings: RasterSettings): Operation[] {
  const { width, height, content, backdrop } = picture;
  const { masks } = settings.workspace;
  const shapes = withDrawableText(picture.shapes, settings.fonts, content, picture.scale);
  const bounds = shapes.map(shapeBounds);
  let cost = 0;
  const spend = (more: number): void => checkCost((cost += more));
  spend(paintCost(shapes, content, bounds));

  const steps = stepsOf(shapes, bounds, content, masks);
  const requests: MaskRequest[] = [];
  for (const step of steps) {
    if (!('kind' in step)) requests.push(step);
    else if (step.kind === 'batch') spend(batchCost(step.box) + ELEMENT_COST * step.figures.length);
  }
  const drawn = masks.masksFor(requests, ({ box }) => spend(maskCost(box) + ELEMENT_COST));

  const whole = { x: 0, y: 0, w: width, h: height };
  const list = backdrop.map((shape) => fillOf(shape, whole) as Operation);
  let next = 0;
  for (const step of steps) {
    if ('kind' in step) list.push(step);
    else {
      const { x, y } = step.box;
      list.push({ kind: 'stamp', x, y, mask: drawn[next++], color: pack(step.shape.color) });
    }
  }
  return list;
}
