// A DeviceScene as a display list: the operations that paint it, in order. The route depends on the scene
// alone, never on what the cache holds, so the same scene always gives the same pixels.
import { checkCost } from '../check/limits';
import { pack } from '../color/packed';
import { union } from '../geometry/boxes';
import type { Box } from '../geometry/plane';
import { shapeBounds } from '../scene/bounds';
import type { DeviceScene } from '../render/device-scene';
import type { Shape, Text } from '../scene/nodes';
import { batchCost, ELEMENT_COST, maskCost, paintCost } from './cost';
import { withDrawableText } from './fonts/texts';
import type { MaskCache } from './masks/cache';
import { glyphBox, glyphsOf } from './masks/glyphs';
import { requestFor, type Mask, type MaskRequest } from './masks/mask';
import { bitmapOf } from './paint/bitmap';
import type { Batch, Operation, Stamp } from './paint/operations';
import { fillOf } from './paint/surface';
import type { RasterSettings } from './workspace';

/** A few figures are drawn through masks, which the next picture may use again, unless they are huge. */
const FEW = 128;
const HUGE_COST = 50_000_000;
/** resvg refuses a document of a million elements, and holds memory for each. */
const MAX_BATCH = 20_000;

/** Figures as a batch, if their masks would cost much more to make than that. */
function batchOf(figures: readonly MaskRequest[], masks: MaskCache): Batch | undefined {
  /** What masks would cost, less that of each figure which has proved to repeat another. */
  let cost = figures.reduce((sum, it) => sum + maskCost(it.box), 0);
  const areFew = figures.length < FEW;
  if (figures.length < 2 || (areFew && cost <= HUGE_COST)) return undefined;
  const box = figures.reduce((around, it) => union(around, it.box), figures[0].box);
  const budget = areFew ? Math.max(HUGE_COST, batchCost(box)) : 2 * batchCost(box);
  const seen = new Set<number>();
  for (const figure of figures) {
    if (cost <= budget) break;
    const hash = masks.hashFor(figure);
    if (seen.has(hash)) cost -= maskCost(figure.box);
    else seen.add(hash);
  }
  return cost > budget ? { kind: 'batch', box, figures } : undefined;
}

/** What a stamp holds until its mask is drawn. */
const NO_MASK: Mask = { x: 0, y: 0, w: 0, h: 0, solid: new Uint16Array(), edge: new Uint16Array() };

/** Collects the operations of one picture, and counts what they cost. */
class ListWriter {
  private readonly list: Operation[] = [];
  /** The stamps in the list, and the mask that each waits for. */
  private readonly stamps: { mask: Mask }[] = [];
  private readonly requests: MaskRequest[] = [];
  /** The Circles and Polygons since the last shape of another kind. */
  private figures: MaskRequest[] = [];
  private cost = 0;

  constructor(private readonly masks: MaskCache) {}

  spend(cost: number): void {
    checkCost((this.cost += cost));
  }

  add(shape: Shape, bounds: Box, clip: Box): void {
    if (shape.tag === 'Circle' || shape.tag === 'Polygon') {
      const request = requestFor(shape, bounds, clip);
      if (request && this.figures.push(request) === MAX_BATCH) this.addFigures();
      return;
    }
    if (this.figures.length > 0) this.addFigures();
    if (shape.tag === 'Text') return this.addText(shape, bounds, clip);
    const operation = shape.tag === 'Rect' ? fillOf(shape, clip) : bitmapOf(shape, clip);
    if (operation) this.list.push(operation);
  }

  finish(): Operation[] {
    this.addFigures();
    const onDifferent = ({ box }: MaskRequest): void => this.spend(maskCost(box) + ELEMENT_COST);
    this.masks.masksFor(this.requests, onDifferent).forEach((it, i) => (this.stamps[i].mask = it));
    return this.list;
  }

  private addText(line: Text, bounds: Box, clip: Box): void {
    const glyphs = glyphsOf(line, clip);
    if (!glyphs) return this.addStamp(requestFor(line, bounds, clip));
    for (const glyph of glyphs) this.addStamp(requestFor(glyph, glyphBox(glyph), clip));
  }

  private addFigures(): void {
    const batch = batchOf(this.figures, this.masks);
    if (batch) {
      this.spend(batchCost(batch.box) + ELEMENT_COST * this.figures.length);
      this.list.push(batch);
    } else for (const figure of this.figures) this.addStamp(figure);
    this.figures = [];
  }

  private addStamp(request: MaskRequest | undefined): void {
    if (!request) return;
    const { box, shape } = request;
    const color = pack(shape.color);
    const stamp: Stamp = { kind: 'stamp', x: box.x, y: box.y, mask: NO_MASK, color };
    this.list.push(stamp);
    this.stamps.push(stamp);
    this.requests.push(request);
  }
}

/** Refuses a picture that would take too long, before any of it is drawn. */
export function displayList(picture: DeviceScene, settings: RasterSettings): Operation[] {
  const { width, height, content, backdrop } = picture;
  const shapes = withDrawableText(picture.shapes, settings.fonts, content, picture.scale);
  const bounds = shapes.map(shapeBounds);
  const writer = new ListWriter(settings.workspace.masks);
  writer.spend(paintCost(shapes, content, bounds));
  for (const shape of backdrop) writer.add(shape, shape, { x: 0, y: 0, w: width, h: height });
  for (let i = 0; i < shapes.length; i++) writer.add(shapes[i], bounds[i], content);
  return writer.finish();
}
