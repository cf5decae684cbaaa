// Many masks from one call to resvg.
import type { Box } from '../../geometry/plane';
import { documentMarkup } from '../../markup/document';
import type { Rasterizer } from '../resvg/rasterizer';
import { figurePath, figuresMarkup, isText, sizeOf, textMarkup } from './key';
import type { Mask } from './mask';

/** resvg holds memory for each pixel and each element of a sheet. One mask alone may be larger. */
const MAX_SHEET_PIXELS = 4 << 20;
const MAX_SHEET_MASKS = 4096;
/** resvg draws a larger surface in tiles, and rounds what it cuts at their borders. */
const MAX_SHEET_SIDE = 8191;

/** Packs boxes on shelves. They come tallest first. */
function shelve(sizes: readonly Pick<Box, 'w' | 'h'>[]): { slots: Box[]; sheet: Box } {
  const area = sizes.reduce((sum, { w, h }) => sum + w * h, 0);
  const room = sizes.reduce((most, { w }) => Math.max(most, w), Math.sqrt(area));
  let [x, y, width, height] = [0, 0, 0, 0];
  const slots = sizes.map(({ w, h }) => {
    if (x + w > room) [x, y] = [0, height];
    x += w;
    width = Math.max(width, x);
    height = Math.max(height, y + h);
    return { x: x - w, y, w, h };
  });
  return { slots, sheet: { x: 0, y: 0, w: width, h: height } };
}

/**
 * resvg draws a pattern's tile on a surface of its own. That clips the text to its slot, and keeps
 * the rounding of its coordinates, and so its pixels, the same wherever the slot lies.
 */
const textSlotMarkup = ({ x, y, w, h }: Box, key: Float64Array, id: number): string =>
  `<pattern id="p${id}" patternUnits="userSpaceOnUse" width="${w}" height="${h}">` +
  `${textMarkup(key)}</pattern>` +
  `<rect transform="translate(${x} ${y})" width="${w}" height="${h}" fill="url(#p${id})"/>`;

function sheetMarkup(keys: readonly Float64Array[], slots: readonly Box[]): string {
  let [texts, paths] = ['', ''];
  keys.forEach((key, i) => {
    if (isText(key)) texts += textSlotMarkup(slots[i], key, i);
    else paths += `<path d="${figurePath(key, slots[i].x, slots[i].y)}"/>`;
  });
  return texts + figuresMarkup(paths);
}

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

/** The masks for keys, which come tallest first. */
export function drawMasks(keys: readonly Float64Array[], rasterizer: Rasterizer): Mask[] {
  const { slots, sheet } = shelve(keys.map(sizeOf));
  const area = slots.reduce((sum, { w, h }) => sum + w * h, 0);
  const fits =
    keys.length <= MAX_SHEET_MASKS &&
    Math.max(sheet.w, sheet.h) <= MAX_SHEET_SIDE &&
    // One very tall mask and one very wide would make a sheet that is mostly empty.
    sheet.w * sheet.h <= Math.min(MAX_SHEET_PIXELS, 4 * area + 65_536);
  if (!fits && keys.length > 1) {
    const half = keys.length >> 1;
    return [keys.slice(0, half), keys.slice(half)].flatMap((part) => drawMasks(part, rasterizer));
  }
  const markup = documentMarkup(sheet, sheetMarkup(keys, slots));
  const pixels = rasterizer.draw(markup, sheet.w * sheet.h);
  return slots.map((slot) => cutOut(pixels, sheet.w, slot));
}
