// Painting a shadow. Most of it lies under the thing that casts it, so only the rest is enlarged and blended.
import { scratch } from '../../codecs/bytes';
import { over, type Packed } from '../../color/packed';
import { overlaps } from '../../geometry/boxes';
import { clamp, type Box } from '../../geometry/plane';
import type { Plane } from '../../image/blur';
import type { SpriteCache } from '../sprites/sprite';
import { eachBand, shownPart } from './offscreen';
import { boxOf, type Operation, type Paint, type Shade } from './operations';
import type { Surface } from './surface';

const borrowRuns = /* @__PURE__ */ scratch(Int32Array);
const borrowAlphas = /* @__PURE__ */ scratch(Float32Array);

/** For each row of a box, the start and the end of a run of pixels that `later` are sure to paint over. */
function hiddenRuns(later: readonly Operation[], box: Box): Int32Array {
  const runs = borrowRuns(2 * box.h).fill(0, 0, 2 * box.h);
  const hide = (y: number, left: number, right: number): void => {
    if (y < box.y || y >= box.y + box.h) return;
    const at = 2 * (y - box.y);
    const [from, to] = [left - box.x, right - box.x];
    if (runs[at] === runs[at + 1]) runs[at] = runs[at + 1] = from;
    if (from > runs[at + 1] || to < runs[at]) return;
    runs[at] = Math.min(runs[at], from);
    runs[at + 1] = Math.max(runs[at + 1], to);
  };
  for (const cover of later) {
    if (cover.kind !== 'fill' && cover.kind !== 'stamp') continue;
    const own = boxOf(cover);
    if (cover.color >>> 24 < 255 || 4 * own.w * own.h < box.w * box.h || !overlaps(own, box))
      continue;
    if (cover.kind === 'fill') {
      const { left, top, right, bottom } = cover;
      if (Math.ceil(left) >= Math.floor(right)) continue;
      for (let y = Math.ceil(top); y + 1 <= bottom; y++)
        hide(y, Math.ceil(left), Math.floor(right));
    } else {
      const { x, y } = cover;
      const { triples, solidEnd } = cover.mask.coverage;
      for (let i = 0; i < solidEnd; i += 3)
        hide(y + triples[i], x + triples[i + 1], x + triples[i + 2]);
    }
  }
  return runs;
}

/** Blends a colour into the cells from `start` on, by the alphas `from` up to `to`. */
function blendRow(
  cells: Int32Array,
  start: number,
  alphas: Float32Array,
  from: number,
  to: number,
  color: Packed,
  opacity: number,
): void {
  const half = opacity / 2;
  // Along a straight edge over flat colour, a cell is the same as the one before.
  let [lastAlpha, lastBelow, result] = [-1, 0, 0];
  for (let x = from; x < to; x++) {
    // Every other level is enough for the eye, and makes a much smaller file.
    const even = 2 * ((alphas[x] * half + 0.5) | 0);
    const alpha = even > 255 ? 255 : even;
    const below = cells[start + x];
    if (alpha !== lastAlpha || below !== lastBelow) result = over(below, color, alpha);
    lastAlpha = alpha;
    lastBelow = below;
    cells[start + x] = result;
  }
}

function paintPlane(
  surface: Surface,
  shade: Shade,
  later: readonly Operation[],
  plane: Plane,
  box: Box,
): void {
  const { across, down, columns, cells } = surface;
  const { color, opacity } = shade;
  const part = shownPart(surface, box);
  const [left, right] = [part.x - box.x, part.x + part.w - box.x];
  const hidden = hiddenRuns(later, box);
  const alphas = borrowAlphas(box.w);
  for (let row = part.y - box.y; row < part.y + part.h - box.y; row++) {
    const start = (down.stripAt(box.y + row) * columns + across.stripAt(part.x) - left) | 0;
    const [first, end] = plane.visibleIn(row);
    for (let side = 0; side < 2; side++) {
      const from =
        clamp(side === 0 ? first : Math.max(first, hidden[2 * row + 1]), left, right) | 0;
      const to = clamp(side === 0 ? Math.min(end, hidden[2 * row]) : end, left, right) | 0;
      if (from >= to) continue;
      plane.enlarge(row, from, to, alphas, 0);
      blendRow(cells, start, alphas, from, to, color, opacity);
    }
  }
}

/** `later` are the next few operations. `paint` must not disturb the surface. */
export function paintShade(
  surface: Surface,
  shade: Shade,
  later: readonly Operation[],
  sprites: SpriteCache,
  paint: Paint,
): void {
  const { box, key, isKept, render } = shade;
  const visit = (plane: Plane, part: Box): void => paintPlane(surface, shade, later, plane, part);
  if (isKept)
    visit(
      sprites.plane(key, () => render({ ...box, x: 0, y: 0 }, paint)),
      box,
    );
  else eachBand(surface, shade, paint, visit);
}
