// Many masks from one call to resvg.
import type { Box } from '../../geometry/plane';
import { documentMarkup } from '../../markup/document';
import { shapeMarkup } from '../../markup/shape';
import type { Shape } from '../../scene/shapes';
import type { Rasterizer } from '../resvg/rasterizer';
import type { Mask } from './mask';

/** An opaque shape, and the box at the origin in which to draw it. */
export interface Stencil {
  readonly shape: Shape;
  readonly box: Box;
}

/** Lays boxes out on shelves. They come tallest first. */
function shelve(boxes: readonly Box[]): { slots: Box[]; sheet: Box } {
  const area = boxes.reduce((sum, { w, h }) => sum + w * h, 0);
  const room = boxes.reduce((most, { w }) => Math.max(most, w), Math.sqrt(area));
  let [x, y, width, height] = [0, 0, 0, 0];
  const slots = boxes.map(({ w, h }) => {
    if (x + w > room) [x, y] = [0, height];
    x += w;
    width = Math.max(width, x);
    height = Math.max(height, y + h);
    return { x: x - w, y, w, h };
  });
  return { slots, sheet: { x: 0, y: 0, w: width, h: height } };
}

/**
 * resvg draws a pattern's tile on a surface of its own. That clips the shape to its slot, and keeps
 * the rounding of its coordinates, and so its pixels, the same wherever the slot lies.
 */
const slotMarkup = ({ x, y, w, h }: Box, shape: Shape, id: number): string =>
  `<pattern id="p${id}" patternUnits="userSpaceOnUse" width="${w}" height="${h}">` +
  `${shapeMarkup(shape)}</pattern>` +
  `<rect transform="translate(${x} ${y})" width="${w}" height="${h}" fill="url(#p${id})"/>`;

/** The alpha of a slot's pixels, as a mask. The sheet is `stride` pixels wide. */
function cutOut(sheet: Uint8Array, stride: number, slot: Box): Mask {
  const [solid, edge]: number[][] = [[], []];
  let [left, top, right, bottom] = [slot.w, slot.h, 0, 0];
  for (let y = 0; y < slot.h; y++) {
    const alphas = ((slot.y + y) * stride + slot.x) * 4 + 3;
    for (let from = 0, to = 1; from < slot.w; from = to++) {
      const coverage = sheet[alphas + from * 4];
      if (coverage === 0) continue;
      if (coverage === 255) {
        while (to < slot.w && sheet[alphas + to * 4] === 255) to++;
        solid.push(y, from, to);
      } else edge.push(y, from, coverage);
      left = Math.min(left, from);
      right = Math.max(right, to);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  const [w, h] = [Math.max(0, right - left), Math.max(0, bottom - top)];
  return { x: left, y: top, w, h, solid: new Uint16Array(solid), edge: new Uint16Array(edge) };
}

/** The masks of stencils, which come tallest first. */
export function drawMasks(stencils: readonly Stencil[], rasterizer: Rasterizer): Mask[] {
  const { slots, sheet } = shelve(stencils.map(({ box }) => box));
  const area = slots.reduce((sum, { w, h }) => sum + w * h, 0);
  if (stencils.length > 1 && sheet.w * sheet.h > 4 * area + 65_536) {
    // One very tall mask and one very wide would make a sheet that is mostly empty.
    const half = stencils.length >> 1;
    const halves = [stencils.slice(0, half), stencils.slice(half)];
    return halves.flatMap((part) => drawMasks(part, rasterizer));
  }
  const body = stencils.map(({ shape }, i) => slotMarkup(slots[i], shape, i)).join('');
  const pixels = rasterizer.draw(documentMarkup(sheet, body), sheet.w * sheet.h);
  return slots.map((slot) => cutOut(pixels, sheet.w, slot));
}
