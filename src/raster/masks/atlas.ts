// Many masks from one call to resvg, and which figures are fit for it.
import type { Contour } from '../../geometry/contours';
import { areaOf, cutToBox, isConvex } from '../../geometry/cut';
import type { Box, Point } from '../../geometry/plane';
import { documentMarkup } from '../../markup/document';
import type { Rasterizer } from '../resvg/rasterizer';
import { UNITS } from './key';
import type { Coverage, CoverageWriter } from './mask';

/** Contours within a box of whole pixels whose corner is the origin. */
export interface Slot {
  readonly contours: readonly Contour[];
  readonly w: number;
  readonly h: number;
}

/** resvg's time grows with a mask's area, and that of exact coverage only with its edge. */
const LONGEST_SIDE = 128;
/** resvg samples in quarters of a pixel, which changes the weight of anything thinner than this. */
const THINNEST = 6;
/** resvg's time grows with the square of the number of edges that cross. */
const MAX_POINTS = 256;

function perimeterOf(points: Contour): number {
  let length = 0;
  for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
    length += Math.sqrt((points[i].x - a.x) ** 2 + (points[i].y - a.y) ** 2);
  }
  return length;
}

/** Whether two edges run in opposite directions within about a pixel, as they do along a neck or a spike. */
function hasThinPart(contours: readonly Contour[]): boolean {
  /** The direction of the last edge that passed through each pixel. */
  const directions = new Map<number, Point>();
  const pixelAt = (x: number, y: number): number =>
    Math.floor(y) * 4 * LONGEST_SIDE + Math.floor(x);
  for (const points of contours) {
    for (let i = 0, a = points[points.length - 1]; i < points.length; a = points[i++]) {
      const length = Math.hypot(points[i].x - a.x, points[i].y - a.y);
      const way = { x: (points[i].x - a.x) / length, y: (points[i].y - a.y) / length };
      for (let along = 0; along < length; along++) {
        const [x, y] = [a.x + way.x * along, a.y + way.y * along];
        for (let aside = -1; aside <= 1; aside++) {
          const other = directions.get(pixelAt(x - way.y * aside, y + way.x * aside));
          if (other && other.x * way.x + other.y * way.y < -0.9) return true;
        }
        directions.set(pixelAt(x, y), way);
      }
    }
  }
  return false;
}

/** A figure as resvg gets it, cut to its box. It is undefined for one that is too thin or too large for resvg. */
export function slotFor({ contours, w, h }: Slot): Slot | undefined {
  if (Math.min(w, h) < THINNEST || Math.max(w, h) > LONGEST_SIDE) return undefined;
  let [points, area, perimeter] = [0, 0, 0];
  for (const contour of contours) {
    points += contour.length;
    area += areaOf(contour);
    perimeter += perimeterOf(contour);
  }
  // Twice the area over the perimeter is the width of a strip, and the radius of a disc.
  if (points > MAX_POINTS || 2 * Math.abs(area) <= THINNEST * perimeter) return undefined;
  // resvg would round its own cut differently on each sheet.
  const cut = contours
    .map((it) => cutToBox(it, { x: 0, y: 0, w, h }))
    .filter((it) => it.length > 2);
  const isWide = (contours.length === 1 && isConvex(contours[0])) || !hasThinPart(cut);
  return isWide ? { contours: cut, w, h } : undefined;
}

/** resvg holds memory for each pixel of a sheet. So many masks fill at most 4 million. */
export const MAX_SHEET_MASKS = 256;

/** Packs boxes on shelves. They come tallest first. */
function shelve(slots: readonly Slot[]): { boxes: Box[]; sheet: Box } {
  const area = slots.reduce((sum, { w, h }) => sum + w * h, 0);
  const room = slots.reduce((most, { w }) => Math.max(most, w), Math.sqrt(area));
  let [x, y, width, height] = [0, 0, 0, 0];
  const boxes = slots.map(({ w, h }) => {
    if (x + w > room) [x, y] = [0, height];
    x += w;
    width = Math.max(width, x);
    height = Math.max(height, y + h);
    return { x: x - w, y, w, h };
  });
  return { boxes, sheet: { x: 0, y: 0, w: width, h: height } };
}

function slotMarkup({ contours }: Slot, box: Box): string {
  let d = '';
  for (const points of contours) {
    d += 'M';
    for (const { x, y } of points) {
      d += ` ${box.x * UNITS + Math.round(x * UNITS)} ${box.y * UNITS + Math.round(y * UNITS)}`;
    }
  }
  return `<path d="${d}"/>`;
}

/** The alpha of a box's pixels. The sheet is `stride` pixels wide. */
function cutOut(sheet: Uint8Array, stride: number, box: Box, writer: CoverageWriter): Coverage {
  for (let y = 0; y < box.h; y++) {
    const alphas = ((box.y + y) * stride + box.x) * 4 + 3;
    for (let from = 0, to = 1; from < box.w; from = to++) {
      const coverage = sheet[alphas + from * 4];
      while (to < box.w && sheet[alphas + to * 4] === coverage) to++;
      if (coverage > 0) writer.add(y, from, to, coverage);
    }
  }
  return writer.take();
}

/** The coverage of each slot. They come tallest first. */
export function drawSheet(
  slots: readonly Slot[],
  rasterizer: Rasterizer,
  writer: CoverageWriter,
): Coverage[] {
  const { boxes, sheet } = shelve(slots);
  const paths = slots.map((slot, i) => slotMarkup(slot, boxes[i])).join('');
  const markup = documentMarkup(sheet, `<g transform="scale(${1 / UNITS})">${paths}</g>`);
  const pixels = rasterizer.draw(markup, sheet.w * sheet.h);
  return boxes.map((box) => cutOut(pixels, sheet.w, box, writer));
}
