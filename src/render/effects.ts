// The effects of a Group on its placed contents. Each makes a Layer only where nothing simpler is exact.
import type { Budget } from '../check/limits';
import { fadedColor, multiplied, opacityOf, opaqueOf, pack, unpack } from '../color/packed';
import { contains, grown, hasArea, intersection, union } from '../geometry/boxes';
import type { Box, Point } from '../geometry/plane';
import { BLUR_REACH } from '../image/blur';
import { bytesOfColors, colorsOf } from '../image/content';
import { isFigure } from '../scene/nodes';
import { isPrintableAscii } from '../scene/text-metrics';
import { drawnBounds, type Drawable, type Layer, type Leaf } from './drawable';
import type { PlacedFigure, PlacedGlyphs, PlacedPixels } from './drawable';

type Items = readonly Drawable[];

const boundsOfAll = (items: Items): Box => items.map(drawnBounds).reduce(union);

/** A Layer of the items that shows within `window`, or nothing. */
export function layered(
  children: Items,
  window: Box,
  effect: Partial<Pick<Layer, 'opacity' | 'clip' | 'blur' | 'tint'>>,
): Layer[] {
  if (children.length === 0) return [];
  const { x = 0, y = 0 } = effect.blur?.sigma ?? {};
  const bounds = intersection(grown(boundsOfAll(children), BLUR_REACH * x, BLUR_REACH * y), window);
  return hasArea(bounds) ? [{ tag: 'Layer', children, bounds, opacity: 1, ...effect }] : [];
}

/** Whether all its colours are in its fields. An image has its own, and so may a Text, in its emoji. */
const isVector = (item: Drawable): item is Exclude<Leaf, PlacedPixels> =>
  item.tag !== 'Layer' &&
  item.tag !== 'Pixels' &&
  (item.tag !== 'Text' || isPrintableAscii(item.text));

/** An item with each colour in its fields changed. */
export function recolored<T extends Exclude<Leaf, PlacedPixels>>(
  item: T,
  change: (color: string) => string,
): T {
  if (item.tag === 'Gradient') return { ...item, colors: item.colors.map(change) };
  if (item.tag !== 'Glyphs') return { ...item, color: change(item.color) };
  const glyphs = item.glyphs.map((it) => (it.color ? { ...it, color: change(it.color) } : it));
  return { ...item, color: change(item.color), glyphs };
}

/** One item made fainter by itself, so that parts of it which overlap may show through each other. */
export const fadedItem = (item: Drawable, opacity: number): Drawable =>
  item.tag === 'Layer' || item.tag === 'Pixels'
    ? { ...item, opacity: (item.opacity ?? 1) * opacity }
    : recolored(item, (color) => fadedColor(color, opacity));

export function faded(items: Items, opacity: number, window: Box): Items {
  if (opacity === 1) return items;
  if (opacity === 0) return [];
  const [first] = items;
  const mayOverlap =
    items.length !== 1 || first.tag === 'Glyphs' || (first.tag === 'Text' && !isVector(first));
  return mayOverlap ? layered(items, window, { opacity }) : [fadedItem(first, opacity)];
}

/** A translucent line with colour emoji is drawn opaque and faded as a whole, because their layers overlap. */
export function withLayersMerged(line: PlacedGlyphs, window: Box): Items {
  const opacity = opacityOf(line.color);
  const isLayered =
    opacity < 1 &&
    /\p{Emoji_Presentation}|\uFE0F/u.test(line.text) &&
    line.glyphs.every((it) => opacityOf(it.color ?? line.color) === opacity);
  return isLayered ? faded([recolored(line, opaqueOf)], opacity, window) : [line];
}

/** Items whose colours are multiplied by an opaque one. That commutes with blending, so it needs no Layer. */
export function tinted(items: Items, tint: string, budget: Budget): Items {
  const factor = pack(tint);
  const change = (color: string): string => unpack(multiplied(pack(color), factor));
  return items.map((item): Drawable => {
    if (item.tag === 'Layer') {
      const { blur, children } = item;
      if (blur?.color) return { ...item, blur: { ...blur, color: change(blur.color) } };
      return item.tint
        ? { ...item, tint: change(item.tint) }
        : { ...item, children: tinted(children, tint, budget) };
    }
    if (item.tag === 'Pixels') {
      const { id, width, height, sampling, data } = item.image;
      budget.spendOnce(`${id} ${tint}`, 2 * data.length);
      const image = item.image.variant(tint, () => {
        const colors = colorsOf(data).map((color) => multiplied(color, factor));
        return { width, height, sampling, data: bytesOfColors(colors) };
      });
      return { ...item, image };
    }
    const bounds = drawnBounds(item);
    return isVector(item)
      ? recolored(item, change)
      : { tag: 'Layer', children: [item], bounds, opacity: 1, tint };
  });
}

export function clipped(items: Items, clip: PlacedFigure, window: Box): Items {
  if (clip.tag !== 'Rect') return layered(items, intersection(window, drawnBounds(clip)), { clip });
  const cut = items
    .map((item) => (item.tag === 'Rect' ? { ...item, ...intersection(item, clip) } : item))
    .filter((item) => item.tag !== 'Rect' || hasArea(item));
  const room = grown(clip, 1e-6);
  if (cut.every((item) => contains(room, drawnBounds(item)))) return cut;
  return layered(items, intersection(window, clip), { clip });
}

/** The shadow of items, in the place where they lie. */
export function shadowOf(items: Items, sigma: Point, color: string, window: Box): Items {
  const opaque = opaqueOf(color);
  const silhouette =
    sigma.x === 0 && sigma.y === 0 && items.every(isFigure)
      ? items.map((item) => recolored(item, (own) => fadedColor(opaque, opacityOf(own))))
      : layered(items, window, { blur: { sigma, color: opaque } });
  return faded(silhouette, opacityOf(color), window);
}
