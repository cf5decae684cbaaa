// Figures and glyphs as stamps. Where a mask lies depends on its figure alone, and never on the rest of
// the scene. A figure at a new fraction of a pixel needs a new mask, so a small one moves to the nearest
// of a few places in each pixel, and a glyph or a ball has few masks.
import type { Budget } from '../../check/limits';
import { scratch } from '../../codecs/bytes';
import { pack, type Packed } from '../../color/packed';
import { boxAround } from '../../geometry/boxes';
import { transformBox, type Matrix } from '../../geometry/matrix';
import { outlineOf, type Outline } from '../../geometry/path/outline';
import type { Box } from '../../geometry/plane';
import { scaledStyle } from '../../geometry/stroke/style';
import { matrixOf, type PlacedGlyphs, type PlacedPath } from '../../render/drawable';
import type { Circle, Polygon } from '../../scene/nodes';
import type { Operation, Stamp } from '../paint/operations';
import type { MaskCache } from './cache';
import { CIRCLE, EVEN_ODD_PATH, EXACT, ROUNDED, HEADER, inUnits, PATH, POLYGON } from './key';

/** A figure may move if its sides lie between these, in pixels. */
const [SHORTEST, LONGEST] = [8, 128];
/** The places along each side of a pixel. Glyphs come at so many places along a line that they have fewer there. */
const [PLACES, GLYPH_PLACES] = [8, 4];

/** From this width in pixels, the outline of a small figure is no thin line, and is rounded as a glyph is. */
const BOLD = 1.5;

const snapped = (at: number, places: number): number => Math.round(at * places) / places;

const mayMove = ({ w, h }: Box): boolean => Math.min(w, h) >= SHORTEST && Math.max(w, h) <= LONGEST;

const borrowKey = /* @__PURE__ */ scratch(Float64Array);

/** Makes the stamps that lie within the whole pixels of `clip`. */
export class Stamper {
  /** The corner of the box of the key that was last begun. */
  private left = 0;
  private top = 0;

  /** `isExact` is for a coarse picture that will be enlarged, where no figure may move or be sampled. */
  constructor(
    private readonly masks: MaskCache,
    private readonly budget: Budget,
    private readonly clip: Box,
    private readonly isExact: boolean,
  ) {}

  figure(item: Circle | Polygon | PlacedPath): Stamp | undefined {
    const color = pack(item.color);
    if (item.tag === 'Circle') return this.circle(item, color);
    if (item.tag === 'Polygon') return this.polygon(item, color);
    const outline = outlineOf(item.d, item.stroke);
    const matrix = matrixOf(item);
    const bounds = transformBox(matrix, outline.bounds);
    const moves = !this.isExact && mayMove(bounds);
    const x = moves ? snapped(item.x, PLACES) : item.x;
    const y = moves ? snapped(item.y, PLACES) : item.y;
    const isBold = moves && (item.stroke?.width ?? 0) * item.scale >= BOLD;
    const kind = item.rule === 'evenodd' ? EVEN_ODD_PATH : isBold ? PATH + ROUNDED : PATH;
    return this.path(kind, outline, matrix, x, y, color);
  }

  /** Adds a stamp to `list` for each glyph that shows. */
  glyphs(run: PlacedGlyphs, list: Operation[]): void {
    const { stroke } = run;
    const matrix = matrixOf(run);
    const [a, b, c, d] = matrix;
    const outlines = run.outlines.map((data) => outlineOf(data, stroke));
    const ink = pack(run.color);
    for (const glyph of run.glyphs) {
      const { scale = 1 } = glyph;
      let outline = outlines[glyph.outline];
      let own = matrix;
      if (scale !== 1) {
        if (scale === 0) continue;
        own = [a * scale, b * scale, c * scale, d * scale, 0, 0];
        if (stroke)
          outline = outlineOf(run.outlines[glyph.outline], scaledStyle(stroke, 1 / scale));
      }
      const x = snapped(run.x + a * glyph.x + c * glyph.y, GLYPH_PLACES);
      const y = snapped(run.y + b * glyph.x + d * glyph.y, PLACES);
      const stamp = this.path(
        PATH + ROUNDED,
        outline,
        own,
        x,
        y,
        glyph.color ? pack(glyph.color) : ink,
      );
      if (stamp) list.push(stamp);
    }
  }

  private circle({ x, y, r }: Circle, color: Packed): Stamp | undefined {
    const moves = !this.isExact && r >= 1 && 2 * r <= LONGEST;
    const centreX = moves ? snapped(x, PLACES) : x;
    const centreY = moves ? snapped(y, PLACES) : y;
    const key = borrowKey(HEADER + 3);
    if (!this.begin(key, moves ? CIRCLE + ROUNDED : CIRCLE, centreX - r, centreY - r, 2 * r, 2 * r))
      return undefined;
    key[HEADER] = inUnits(centreX - this.left);
    key[HEADER + 1] = inUnits(centreY - this.top);
    key[HEADER + 2] = Math.fround(r * 256);
    return this.finish(key, HEADER + 3, color);
  }

  private polygon({ points }: Polygon, color: Packed): Stamp | undefined {
    const bounds = boxAround(points);
    // One with few vertices may be a tile, whose edges must go on meeting those of its neighbours.
    const moves = !this.isExact && points.length > 6 && mayMove(bounds);
    const dx = moves ? snapped(bounds.x, PLACES) - bounds.x : 0;
    const key = borrowKey(HEADER + 2 * points.length);
    if (!this.begin(key, POLYGON, bounds.x + dx, bounds.y, bounds.w, bounds.h)) return undefined;
    let at = HEADER;
    for (const { x, y } of points) {
      key[at++] = inUnits(x + dx - this.left);
      key[at++] = inUnits(y - this.top);
    }
    return this.finish(key, at, color);
  }

  /** An outline under the linear part of `matrix`, with its origin at `x`, `y`. */
  private path(
    kind: number,
    outline: Outline,
    matrix: Matrix,
    x: number,
    y: number,
    color: Packed,
  ): Stamp | undefined {
    const bounds = transformBox([matrix[0], matrix[1], matrix[2], matrix[3], x, y], outline.bounds);
    const key = borrowKey(HEADER + 7);
    if (!this.begin(key, kind, bounds.x, bounds.y, bounds.w, bounds.h)) return undefined;
    key[HEADER] = outline.id;
    for (let i = 0; i < 4; i++) key[HEADER + 1 + i] = Math.fround(matrix[i]);
    key[HEADER + 5] = inUnits(x - this.left);
    key[HEADER + 6] = inUnits(y - this.top);
    return this.finish(key, HEADER + 7, color, outline);
  }

  /** Writes the header of a key for a figure within a box. False if none of the box shows. */
  private begin(
    key: Float64Array,
    kind: number,
    x: number,
    y: number,
    w: number,
    h: number,
  ): boolean {
    const { clip } = this;
    // The margin overlooks the noise of arithmetic.
    this.left = Math.max(Math.floor(x + 1e-6), clip.x);
    this.top = Math.max(Math.floor(y + 1e-6), clip.y);
    key[0] = this.isExact ? kind + EXACT : kind;
    key[1] = Math.min(Math.ceil(x + w - 1e-6), clip.x + clip.w) - this.left;
    key[2] = Math.min(Math.ceil(y + h - 1e-6), clip.y + clip.h) - this.top;
    return key[1] > 0 && key[2] > 0;
  }

  private finish(key: Float64Array, length: number, color: Packed, outline?: Outline): Stamp {
    const mask = this.masks.maskFor(key, length, this.budget, outline);
    return { kind: 'stamp', x: this.left | 0, y: this.top | 0, mask, color };
  }
}
