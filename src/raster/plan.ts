// A Layout to marks. The route depends on the scene alone, never on what the cache holds, so the
// same scene always gives the same pixels.
import { boundsOf, intersection, wholePixels } from '../scene/bounds';
import { pack } from '../scene/color';
import type { Layout } from '../scene/layout';
import { checkWork } from '../scene/limits';
import type { Box, Pixels, Rect, Scene, Shape } from '../scene/shapes';
import { inFontRuns, usesOwnFonts } from './font-runs';
import type { Fonts } from './fonts';
import { glyphBox, glyphsOf } from './glyphs';
import { layerOf, MOST_LAYER_SHAPES } from './layers';
import type { Bitmap, Fill, Mark } from './marks';
import { batch, type Outline } from './masks';
import { workOf } from './work';

// Past any of these, masks would cost more than they save.
const MOST_OUTLINES = 128;
const MOST_MASKS = 4096;
const mostMaskArea = ({ w, h }: Box): number => Math.min(2 * w * h + 65_536, 4 << 20);

/** What a pixel of a layer costs, in painted pixels. */
const LAYER_PIXEL = 8;

/** An edge in 256ths of a pixel, so that the noise of arithmetic leaves no faint line. */
const edge = (place: number, from: number, length: number): number =>
  Math.round(Math.max(from, Math.min(from + length, place)) * 256) / 256;

function boxMark(shape: Rect | Pixels, clip: Box, marks: Mark[]): void {
  const left = edge(shape.x, clip.x, clip.w);
  const right = edge(shape.x + shape.w, clip.x, clip.w);
  const top = edge(shape.y, clip.y, clip.h);
  const bottom = edge(shape.y + shape.h, clip.y, clip.h);
  if (right <= left || bottom <= top) return;
  const mark: Fill | Bitmap =
    shape.tag === 'Rect'
      ? { kind: 'fill', left, top, right, bottom, color: pack(shape.color) }
      : { kind: 'bitmap', left, top, right, bottom, shape };
  marks.push(mark);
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

/** The tuned route: outlines as cached masks. Undefined if the scene needs too many or too large. */
function byMasks(shapes: Scene, clip: Box, fonts: Fonts): Mark[] | undefined {
  const marks: Mark[] = [];
  batch.begin(fonts);
  const stamp = (shape: Outline, bounds: Box): void => {
    const box = wholePixels(intersection(bounds, clip));
    if (box.w === 0 || box.h === 0 || box.x >= clip.x + clip.w || box.y >= clip.y + clip.h) return;
    const mask = batch.mask(shape, box);
    marks.push({ kind: 'stamp', x: box.x, y: box.y, mask, color: pack(shape.color) });
  };
  for (const shape of shapes) {
    if (shape.tag === 'Rect' || shape.tag === 'Pixels') {
      boxMark(shape, clip, marks);
      continue;
    }
    const glyphs = shape.tag === 'Text' && !usesOwnFonts(shape, fonts) && glyphsOf(shape, clip);
    if (glyphs) for (const glyph of glyphs) stamp(glyph, glyphBox(glyph));
    else stamp(shape, boundsOf(shape));
    if (batch.count > MOST_MASKS || batch.area > mostMaskArea(clip)) return undefined;
  }
  batch.draw();
  return marks;
}

/** The plain route: resvg draws everything between one Pixels shape and the next. */
function byLayers(shapes: Scene, clip: Box, fonts: Fonts, work: number): Mark[] {
  const marks: Mark[] = [];
  let waiting: Shape[] = [];
  let area = 0;
  const flush = (): void => {
    if (waiting.length === 0) return;
    const layer = layerOf(waiting, clip, fonts);
    if (layer.box.w > 0 && layer.box.h > 0) marks.push(layer);
    area += layer.box.w * layer.box.h + 4096;
    waiting = [];
  };
  for (const shape of shapes) {
    if (shape.tag === 'Pixels' || waiting.length === MOST_LAYER_SHAPES) flush();
    if (shape.tag === 'Pixels') boxMark(shape, clip, marks);
    else waiting.push(shape);
  }
  flush();
  checkWork(work + area * LAYER_PIXEL);
  return marks;
}

export function plan(picture: Layout, fonts: Fonts): Mark[] {
  const { width, height, content, backdrop } = picture;
  const work = picture.shapes.reduce((sum, shape) => sum + workOf(shape, content), 0);
  checkWork(work);
  const shapes = inFontRuns(picture.shapes, fonts, work);
  const marks: Mark[] = [];
  for (const shape of backdrop) boxMark(shape, { x: 0, y: 0, w: width, h: height }, marks);
  const tuned = outlinesRepeat(shapes) ? byMasks(shapes, content, fonts) : undefined;
  if (tuned) return marks.concat(tuned);
  // An opaque background is drawn again in the first layer, which then needs no blending.
  const ground = backdrop.slice(-1).filter(({ color }) => pack(color) >>> 24 === 255);
  return marks.concat(byLayers([...ground, ...shapes], content, fonts, work));
}
