// Seams in what CSS moves. Its edges cannot be snapped to pixels beforehand, as those of a still picture are.
import { inverse, transformBox, transformPoints, type Matrix } from '../../geometry/matrix';
import type { Box } from '../../geometry/plane';
import { isBox, type BoxItem, type Drawable } from '../../render/drawable';
import { seamsBetween } from '../../render/seams/edges';
import { solidColor, solidsOf } from '../../render/seams/solids';
import { underlaysFor } from '../../render/seams/underlays';
import { polygon, rect } from '../../scene/builders/shapes';
import { px } from '../document';
import type { MarkupWriter } from '../writer';

/** The boxes that lie side by side with another, as the cells of a map or of a falling block do. */
export function tilesAmong(items: readonly Drawable[]): Set<Drawable> {
  if (items.length < 2) return new Set();
  const corner = (x: number, y: number): string => `${px(x)} ${px(y)}`;
  const boxes = items.filter(isBox);
  const byCorner = new Map<string, BoxItem[]>();
  for (const box of boxes) {
    const stack = byCorner.get(corner(box.x, box.y));
    if (stack) stack.push(box);
    else byCorner.set(corner(box.x, box.y), [box]);
  }
  const tiles = new Set<Drawable>();
  const neighbours = new Set<BoxItem[]>();
  for (const box of boxes) {
    for (const next of [corner(box.x + box.w, box.y), corner(box.x, box.y + box.h)]) {
      const stack = byCorner.get(next);
      if (!stack) continue;
      tiles.add(box);
      neighbours.add(stack);
    }
  }
  for (const stack of neighbours) stack.forEach((it) => tiles.add(it));
  return tiles;
}

/** A tile with hard edges. A browser smooths those of any image, so an opaque one gets a Rect under it. */
export function tileMarkup(tile: BoxItem, writer: MarkupWriter): string {
  const hard = (item: BoxItem): string =>
    writer.element(item).replace('/>', ' shape-rendering="crispEdges"/>');
  if (tile.tag !== 'Pixels') return hard(tile);
  const color = solidColor(tile);
  return (color ? hard(rect(tile.x, tile.y, tile.w, tile.h, color)) : '') + writer.element(tile);
}

/** The search for seams skips an edge that lies between two pixels, so it is given rotated figures. */
const TILT: Matrix = [0.96, 0.28, -0.28, 0.96, 0, 0];

/** By the figures that share an edge with a later one, the strips to paint just before them. */
export function underlaysAmong(items: readonly Drawable[], window: Box): Map<Drawable, Drawable> {
  if (items.length < 2) return new Map();
  const solids = solidsOf(items).map((solid) => ({
    ...solid,
    contours: solid.contours.map((points) => transformPoints(TILT, points)),
  }));
  const underlays = underlaysFor(seamsBetween(solids), transformBox(TILT, window));
  return new Map(
    Array.from(underlays, ([index, { points, color }]) => [
      items[index],
      polygon(transformPoints(inverse(TILT), points), color),
    ]),
  );
}
