// Many masks from one call to resvg.
import { documentMarkup } from '../markup/document';
import { shapeMarkup } from '../markup/shape';
import type { Box, Shape } from '../scene/shapes';
import type { Fonts } from './fonts';
import type { Mask } from './marks';
import { rasterize } from './resvg';

/** A mask to fill in, from an opaque shape in a box of `w` by `h` pixels at the origin. */
export interface Order {
  readonly mask: Mask;
  readonly shape: Shape;
  readonly w: number;
  readonly h: number;
}

/** Lays boxes out on shelves. They come tallest first. */
function shelve(orders: readonly Order[]): { slots: Box[]; sheet: Box } {
  const area = orders.reduce((sum, { w, h }) => sum + w * h, 0);
  const room = orders.reduce((most, { w }) => Math.max(most, w), Math.sqrt(area));
  let [x, y, width, height] = [0, 0, 0, 0];
  const slots = orders.map(({ w, h }) => {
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

export function drawMasks(unsorted: readonly Order[], fonts: Fonts): void {
  const orders = [...unsorted].sort((a, b) => b.h - a.h);
  const { slots, sheet } = shelve(orders);
  const area = slots.reduce((sum, { w, h }) => sum + w * h, 0);
  if (orders.length > 1 && sheet.w * sheet.h > 4 * area + 65_536) {
    // One very tall mask and one very wide would make a sheet that is mostly empty.
    const half = orders.length >> 1;
    return [orders.slice(0, half), orders.slice(half)].forEach((part) => drawMasks(part, fonts));
  }
  const body = orders.map(({ shape }, i) => slotMarkup(slots[i], shape, i)).join('');
  const pixels = rasterize(documentMarkup(sheet, body), fonts, sheet.w * sheet.h);
  orders.forEach(({ mask }, i) => Object.assign(mask, cutOut(pixels, sheet.w, slots[i])));
}
