// Lines as Polygons.
import { checked, limit } from '../check/expect';
import { bridged } from '../geometry/contours';
import type { Box, Point } from '../geometry/plane';
import type { Polygon } from '../scene/nodes';
import { MAX_TYPESET_POINTS } from './limits';
import type { Line } from './line';
import type { Outline } from './outline';

/** From this size up, curves get more points. */
const HUGE = 250;

function frame(): Float32Array {
  const corners = (left: number, top: number, right: number, bottom: number): Point[] => [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
  const contours = [corners(104, -1444, 1128, 362), corners(219, -1329, 1014, 248).reverse()];
  return Float32Array.from(bridged(contours).flatMap(({ x, y }) => [x / 2048, y / 2048]));
}

/** The sign for a missing character, as the shipped font has it. Many web fonts leave theirs blank. */
const BOX: readonly Outline[] = [{ coordinates: /* @__PURE__ */ frame() }];

/** Draws lines, and counts the points that it makes against their limit. */
export class Pen {
  private points = 0;

  /** `place` names the text in a message. Glyphs far from `near`, if it is given, are left out. */
  constructor(
    private readonly place: string,
    private readonly near?: Box,
  ) {}

  /** The Polygons of a line that starts at `left`, on the baseline `y`. */
  draw(line: Pick<Line, 'words'>, left: number, y: number, size: number, color: string): Polygon[] {
    const polygons: Polygon[] = [];
    const detail = size < HUGE ? 'normal' : 'fine';
    const add = (outlines: readonly Outline[], dx: number, dy: number): void => {
      for (const outline of outlines) {
        const points = this.placed(outline.coordinates, left + dx * size, y + dy * size, size);
        polygons.push({ tag: 'Polygon', points, color: colorOf(outline, color) });
      }
    };
    let pen = 0;
    for (const { font, glyphs, shift, width } of line.words) {
      if (this.isNear(left + pen * size, width * size, size)) {
        if (!font) add(BOX, pen, 0);
        else for (const it of glyphs) add(font.outlinesOf(it.id, detail), pen + shift + it.x, it.y);
      }
      pen += width;
    }
    return polygons;
  }

  private isNear(x: number, width: number, size: number): boolean {
    const { near } = this;
    return !near || (x - 4 * size < near.x + near.w && x + width + 4 * size > near.x);
  }

  private placed(coordinates: Float32Array, x: number, y: number, size: number): Point[] {
    const count = coordinates.length / 2;
    this.points += count;
    if (this.points > MAX_TYPESET_POINTS) {
      const unit = 'points of letters so far';
      checked('LIMIT_EXCEEDED', () => limit(this.points, this.place, MAX_TYPESET_POINTS, unit));
    }
    const points = new Array<Point>(count);
    for (let i = 0; i < count; i++) {
      points[i] = { x: x + coordinates[2 * i] * size, y: y + coordinates[2 * i + 1] * size };
    }
    return points;
  }
}

/** An emoji keeps its colours, and is as translucent as its text. Both colours are normalised. */
function colorOf({ color: own }: Outline, text: string): string {
  if (!own || text.length === 7) return own ?? text;
  const alphaOf = (color: string): number => parseInt(color.slice(7) || 'ff', 16);
  const alpha = Math.round((alphaOf(own) * alphaOf(text)) / 255);
  return own.slice(0, 7) + alpha.toString(16).padStart(2, '0');
}
