// Underlays for Rects and Pixels. A pixel that several share gets a patch, whose colour and alpha make
// up for what blending them one by one loses. So each has just its share of the pixel's area.
import { unpack, type Packed } from '../../color/packed';
import { contains, intersection, overlaps, union } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { rect } from '../../scene/builders/shapes';
import type { Pixels, Rect, Scene } from '../../scene/nodes';
import { eachSharedCell, type Tile } from './cells';
import { checkStretches, colorNear, TOUCH, type Underlay } from './underlay';

/** A tile in one pixel. Areas are shares of the pixel. */
interface Part {
  readonly tile: Tile;
  /** Where it lies, from the pixel's corner. */
  readonly box: Box;
  /** The area that no later tile covers. */
  readonly visible: number;
}

/** What to paint under the tiles of a cell. Its colour is a mix of theirs, by `weights`. */
interface Patch {
  readonly before: number;
  readonly box: Box;
  readonly alpha: number;
  readonly parts: readonly Part[];
  readonly weights: readonly number[];
}

const PIXEL: Box = { x: 0, y: 0, w: 1, h: 1 };
/** A pixel that is in more pieces than this has no seam that could be seen. */
const MAX_GAPS = 64;

const areaOf = ({ w, h }: Box): number => w * h;

const boxIn = (cell: Box, { left, top, right, bottom }: Tile): Box => {
  const x = Math.max(0, left - cell.x);
  const y = Math.max(0, top - cell.y);
  return { x, y, w: Math.min(1, right - cell.x) - x, h: Math.min(1, bottom - cell.y) - y };
};

/** Whether one tile reaches the start of another within a cell. If none does, there is a real gap. */
function meet({ x, y }: Box, tiles: readonly Tile[]): boolean {
  let firstLeft = Infinity;
  let firstTop = Infinity;
  let lastRight = -1;
  let lastBottom = -1;
  for (const { left, top, right, bottom } of tiles) {
    if (left > x && left < firstLeft) firstLeft = left;
    if (top > y && top < firstTop) firstTop = top;
    if (right < x + 1 && right > lastRight) lastRight = right;
    if (bottom < y + 1 && bottom > lastBottom) lastBottom = bottom;
  }
  return firstLeft <= lastRight + TOUCH || firstTop <= lastBottom + TOUCH;
}

/** What is left of some boxes outside `box`. */
function without(gaps: readonly Box[], box: Box): Box[] {
  const rest: Box[] = [];
  for (const gap of gaps) {
    if (!overlaps(gap, box)) {
      rest.push(gap);
      continue;
    }
    const { x, y, w, h } = intersection(gap, box);
    if (y > gap.y) rest.push({ x: gap.x, y: gap.y, w: gap.w, h: y - gap.y });
    if (y + h < gap.y + gap.h)
      rest.push({ x: gap.x, y: y + h, w: gap.w, h: gap.y + gap.h - y - h });
    if (x > gap.x) rest.push({ x: gap.x, y, w: x - gap.x, h });
    if (x + w < gap.x + gap.w) rest.push({ x: x + w, y, w: gap.x + gap.w - x - w, h });
  }
  return rest;
}

/** The tiles in a cell's first pixel, from the top down until it is covered, and the area left bare. */
function partsOf(cell: Box, tiles: readonly Tile[]): { parts: Part[]; bare: number } {
  const parts: Part[] = [];
  let gaps = [PIXEL];
  let bare = 1;
  for (let i = 0; i < tiles.length && bare > 0 && gaps.length < MAX_GAPS; i++) {
    const box = boxIn(cell, tiles[i]);
    gaps = without(gaps, box);
    let left = 0;
    for (const gap of gaps) left += areaOf(gap);
    parts.push({ tile: tiles[i], box, visible: bare - left });
    bare = left;
  }
  return { parts, bare };
}

function patchFor(cell: Box, tiles: readonly Tile[]): Patch | undefined {
  if (!meet(cell, tiles)) return undefined;
  const { parts, bare } = partsOf(cell, tiles);
  // The patch goes under all the parts, unless one that is hidden would then show in the seam.
  const hidden = bare > 0 ? -1 : parts.findIndex((it) => it.visible < 0.9 * areaOf(it.box));
  const above = hidden >= 0 && hidden < parts.length - 1 ? hidden : parts.length;
  const before = above < parts.length ? parts[above].tile.index + 1 : parts[above - 1].tile.index;
  /** How much of the patch shows through the parts above it. */
  let through = 1;
  const weights = parts.map(({ box, visible }, i) => {
    if (i >= above) return visible;
    const blended = areaOf(box) * through;
    through -= blended;
    return Math.max(0, visible - blended);
  });
  if (through - bare < 1 / 512) return undefined;
  if (bare === 0) return { before, box: cell, alpha: 1, parts, weights };
  // It keeps within the parts, so that it does not stick out of an SVG that is enlarged.
  const { x, y, w, h } = parts.map((it) => it.box).reduce(union);
  const box = { x: cell.x + x, y: cell.y + y, w: cell.w - 1 + w, h: cell.h - 1 + h };
  return { before, box, alpha: Math.min(1, (1 - bare / through) / (w * h)), parts, weights };
}

function mixedAt({ alpha, parts, weights }: Patch, x: number, y: number): Packed {
  let red = 0;
  let green = 0;
  let blue = 0;
  let total = 0;
  for (let i = 0; i < parts.length; i++) {
    if (weights[i] === 0) continue;
    const color = colorNear(parts[i].tile.shape, x, y);
    red += (color & 255) * weights[i];
    green += ((color >> 8) & 255) * weights[i];
    blue += ((color >> 16) & 255) * weights[i];
    total += weights[i];
  }
  const rgb = (red / total + 0.5) | ((green / total + 0.5) << 8) | ((blue / total + 0.5) << 16);
  return rgb | ((alpha * 255 + 0.5) << 24);
}

/**
 * An image again, on whole pixels: grown on each side that `patches` line from end to end, and shrunk
 * on the others. That stands in for those patches, which would need a Rect for every pixel.
 */
function stretchedCopy(image: Pixels, patches: readonly Patch[], clip: Box): Pixels | undefined {
  const [left, top] = [Math.ceil(image.x - 1 / 512), Math.ceil(image.y - 1 / 512)];
  const right = Math.floor(image.x + image.w + 1 / 512);
  const bottom = Math.floor(image.y + image.h + 1 / 512);
  const { x, y, w, h } = intersection({ x: left, y: top, w: right - left, h: bottom - top }, clip);
  if (w * h === 0) return undefined;
  const lined = (side: Box): number => {
    const inSide = ({ alpha, box }: Patch): number =>
      alpha === 1 && contains(side, box) ? areaOf(box) : 0;
    return patches.reduce((sum, patch) => sum + inSide(patch), 0) === areaOf(side) ? 1 : 0;
  };
  const [west, east] = [lined({ x: left - 1, y, w: 1, h }), lined({ x: right, y, w: 1, h })];
  const [north, south] = [lined({ x, y: top - 1, w, h: 1 }), lined({ x, y: bottom, w, h: 1 })];
  if (west + east + north + south === 0) return undefined;
  const size = { w: right - left + west + east, h: bottom - top + north + south };
  return { tag: 'Pixels', x: left - west, y: top - north, ...size, image: image.image };
}

/** Two Rects as one, if `b` lies beside `a` or below it. */
function joined(a: Rect, b: Rect): Rect | undefined {
  if (a.color !== b.color) return undefined;
  if (a.y === b.y && a.h === b.h && a.x + a.w === b.x)
    return rect(a.x, a.y, a.w + b.w, a.h, a.color);
  if (a.y === b.y && a.h === b.h && b.x + b.w === a.x)
    return rect(b.x, a.y, a.w + b.w, a.h, a.color);
  if (a.x === b.x && a.w === b.w && a.y + a.h === b.y)
    return rect(a.x, a.y, a.w, a.h + b.h, a.color);
  return undefined;
}

/** A patch that takes colour from an image has a colour for each of its pixels. */
const varies = ({ parts, weights }: Patch): boolean =>
  parts.some(({ tile }, i) => tile.shape.tag !== 'Rect' && weights[i] > 0);

/** Patches as few Rects. */
function rectsOf(patches: readonly Patch[]): Rect[] {
  const rects: Rect[] = [];
  for (const patch of patches) {
    const { x, y, w, h } = patch.box;
    const isByPixel = varies(patch);
    const across = isByPixel ? Math.min(w, 1) : w;
    const down = isByPixel ? Math.min(h, 1) : h;
    for (let top = y; top < y + h; top += down) {
      for (let left = x; left < x + w; left += across) {
        const color = unpack(mixedAt(patch, left + across / 2, top + down / 2));
        const next = rect(left, top, across, down, color);
        const longer = rects.length > 0 && joined(rects[rects.length - 1], next);
        if (longer) rects[rects.length - 1] = longer;
        else rects.push(next);
      }
    }
  }
  return rects;
}

export function boxUnderlays(shapes: Scene, clip: Box): Underlay[] {
  const patchesBefore = new Map<number, Patch[]>();
  eachSharedCell(shapes, clip, (cell, tiles) => {
    const patch = patchFor(cell, tiles);
    if (!patch || patchesBefore.get(patch.before)?.push(patch)) return;
    patchesBefore.set(patch.before, [patch]);
  });
  const underlays: Underlay[] = [];
  let pixels = 0;
  patchesBefore.forEach((patches, before) => {
    const owner = shapes[before];
    const isOwn = ({ parts }: Patch): boolean => parts[parts.length - 1].tile.index === before;
    const copy = owner.tag === 'Pixels' && stretchedCopy(owner, patches.filter(isOwn), clip);
    if (copy) underlays.push({ before, shape: copy });
    const rest = copy ? patches.filter(({ box }) => !contains(copy, box)) : patches;
    for (const patch of rest) checkStretches((pixels += varies(patch) ? areaOf(patch.box) : 1));
    for (const shape of rectsOf(rest)) underlays.push({ before, shape });
  });
  return underlays;
}
