// The cache of masks. A key is geometry and sub-pixel offset, never colour or place.
import { circle, polygon, text } from '../scene/builders';
import type { Box, Circle, Polygon, Shape, Text } from '../scene/shapes';
import { drawMasks, type Order } from './atlas';
import { NO_FONTS, type Fonts } from './fonts';
import type { Mask } from './marks';

/** A shape with a curve or a slant, which resvg draws. */
export type Outline = Text | Circle | Polygon;

interface Entry extends Mask {
  readonly key: readonly number[];
  /** The last batch that used it. */
  batch: number;
}

const MOST_BYTES = 8 << 20;
const UNDRAWN = new Uint16Array(0);
/** Keys count in ten-thousandths of a pixel, as markup does. */
const UNITS = 10_000;
const KINDS = { Circle: 0, Polygon: 1, left: 2, center: 3, right: 4 };

/** By the hash of the key, or the next free number after it. Oldest first. */
const entries = new Map<number, Entry>();
let bytes = 0;

const sizeOf = ({ solid, edge, key }: Entry): number =>
  500 + solid.byteLength + edge.byteLength + 8 * key.length;
const units = (pixels: number): number => Math.round(pixels * UNITS);

function keyOf(shape: Outline, { x, y, w, h }: Box, fonts: Fonts): number[] {
  if (shape.tag === 'Polygon') {
    const key = [KINDS.Polygon, w, h];
    for (const point of shape.points) key.push(units(point.x - x), units(point.y - y));
    return key;
  }
  const [dx, dy] = [units(shape.x - x), units(shape.y - y)];
  if (shape.tag === 'Circle') return [KINDS.Circle, w, h, dx, dy, units(shape.r)];
  const key = [KINDS[shape.align], w, h, dx, dy, units(shape.size), fonts.id];
  for (let i = 0; i < shape.text.length; i++) key.push(shape.text.charCodeAt(i));
  return key;
}

/** The shape that a key stands for. A mask is drawn from this, so it depends on its key alone. */
function shapeOf(key: readonly number[], like: Outline): Shape {
  const at = (index: number): number => key[3 + index] / UNITS;
  switch (like.tag) {
    case 'Polygon':
      return polygon(
        like.points.map((_, i) => ({ x: at(2 * i), y: at(2 * i + 1) })),
        '#000000',
      );
    case 'Circle':
      return circle(at(0), at(1), at(2), '#000000');
    case 'Text':
      return text(at(0), at(1), like.text, '#000000', at(2), like.align);
  }
}

function hashOf(key: readonly number[]): number {
  let hash = 0;
  for (let i = 0; i < key.length; i++)
    hash = Math.imul((hash ^ (hash >>> 15)) + key[i], 0x9e3779b1);
  return hash >>> 3;
}

function sameKey(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

function dropOldest(): void {
  for (const [slot, entry] of entries) {
    if (bytes <= MOST_BYTES * 0.75) return;
    entries.delete(slot);
    bytes -= sizeOf(entry);
  }
}

/** The masks of one scene at a time. Those that the cache lacks are empty until `draw`. */
class MaskBatch {
  /** How many different masks were asked for, and the pixels of their boxes, cached or not. */
  count = 0;
  area = 0;
  private id = 0;
  private fonts = NO_FONTS;
  private readonly missing = new Map<number, Order & { readonly mask: Entry }>();

  begin(fonts: Fonts): void {
    this.fonts = fonts;
    this.count = this.area = 0;
    this.id++;
    if (this.missing.size > 0) this.missing.clear();
  }

  /** The mask of a shape within a box of whole pixels. */
  mask(shape: Outline, box: Box): Mask {
    const key = keyOf(shape, box, this.fonts);
    for (let slot = hashOf(key); ; slot++) {
      let mask = entries.get(slot) ?? this.missing.get(slot)?.mask;
      if (mask === undefined) {
        mask = { x: 0, y: 0, w: 0, h: 0, solid: UNDRAWN, edge: UNDRAWN, key, batch: 0 };
        this.missing.set(slot, { mask, shape: shapeOf(key, shape), w: box.w, h: box.h });
      } else if (!sameKey(mask.key, key)) continue;
      if (mask.batch !== this.id) {
        mask.batch = this.id;
        this.count++;
        this.area += box.w * box.h;
      }
      return mask;
    }
  }

  draw(): void {
    if (this.missing.size === 0) return;
    drawMasks([...this.missing.values()], this.fonts);
    for (const [slot, { mask }] of this.missing) {
      entries.set(slot, mask);
      bytes += sizeOf(mask);
    }
    if (bytes > MOST_BYTES) dropOldest();
  }
}

export const batch = new MaskBatch();
