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

/** The alpha of a slot's pixels, cut down to its ink. The sheet is `stride` pixels wide. */
function cutOut(sheet: Uint8Array, stride: number, slot: Box): Mask {
  const corner = (slot.y * stride + slot.x) * 4 + 3;
  let [left, top, right, bottom] = [slot.w, slot.h, 0, 0];
  for (let y = 0; y < slot.h; y++) {
    const row = corner + y * stride * 4;
    let first = 0;
    while (first < slot.w && sheet[row + first * 4] === 0) first++;
    if (first === slot.w) continue;
    let end = slot.w;
    while (end > right && sheet[row + (end - 1) * 4] === 0) end--;
    left = Math.min(left, first);
    right = end;
    top = Math.min(top, y);
    bottom = y + 1;
  }
  const [w, h] = [Math.max(0, right - left), Math.max(0, bottom - top)];
  const coverage = new Uint8Array(w * h);
  for (let y = 0, at = 0; y < h; y++) {
    const row = corner + ((top + y) * stride + left) * 4;
    for (let x = 0; x < w; x++) coverage[at++] = sheet[row + x * 4];
  }
  return { x: left, y: top, w, h, coverage };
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
