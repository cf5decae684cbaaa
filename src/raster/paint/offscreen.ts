// What is painted apart and then blended in as one: a layer, a shadow or a rotated image.
import { expand } from '../../codecs/grid';
import { multiplied, pack, withOpacity } from '../../color/packed';
import { intersection } from '../../geometry/boxes';
import type { Matrix } from '../../geometry/matrix';
import type { Box } from '../../geometry/plane';
import type { Blur } from '../../image/blur';
import { rotated } from '../../image/rotate';
import { matrixOf, type Layer, type PlacedPixels } from '../../render/drawable';
import { fadeRow, paintSprite } from '../sprites/paint';
import { MAX_SPRITE_AREA } from '../sprites/placement';
import type { SpriteCache } from '../sprites/sprite';
import { keyOf, snapEdge } from './operations';
import type { Apart, Offscreen, Operation, Paint, Shade } from './operations';
import type { Surface } from './surface';

/** The part of a rotated image within the whole pixels of `box`. */
export function rotatedOffscreen(item: PlacedPixels, box: Box): Offscreen {
  const [a, b, c, d, x, y] = matrixOf(item);
  const matrix = [a, b, c, d, x - box.x, y - box.y].map(snapEdge) as unknown as Matrix;
  return {
    kind: 'offscreen',
    box,
    opacity: item.opacity ?? 1,
    key: `${item.image.id} ${box.w} ${box.h} ${matrix.join()}`,
    isKept: box.w * box.h <= MAX_SPRITE_AREA,
    render: (window) => rotated(item.image, matrix, window),
  };
}

function pixelsOf(operations: readonly Operation[], window: Box, paint: Paint): Int32Array {
  const pixels = new Int32Array(window.w * window.h);
  expand(paint(operations, window), pixels, window.w, 0, 0);
  return pixels;
}

/**
 * The part of a layer within the whole pixels of `box`. `operations` paint its children and `clip` its
 * clip, from the corner of that box. Under a blur, they paint its coarse pixels.
 */
export function layerOffscreen(
  layer: Layer,
  box: Box,
  operations: readonly Operation[],
  clip: readonly Operation[] | undefined,
  blur: Blur | undefined,
): Offscreen | Shade {
  const { sigma, color } = layer.blur ?? {};
  const { tint, opacity } = layer;
  const effect = clip ? `clip ${clip.map(keyOf).join()}` : [sigma?.x, sigma?.y, color, tint].join();
  const key = `${box.w} ${box.h} ${effect} (${operations.map(keyOf).join()})`;
  const common = { box, opacity, key, isKept: box.w * box.h <= MAX_SPRITE_AREA };
  if (blur && color) {
    const render: Shade['render'] = (window, paint) =>
      blur.alphaOf(pixelsOf(operations, blur.sourceOf(window), paint), window);
    return { kind: 'shade', ...common, color: pack(color), render };
  }
  const render: Offscreen['render'] = (window, paint) => {
    const pixels = pixelsOf(operations, blur?.sourceOf(window) ?? window, paint);
    if (blur) return blur.apply(pixels, window);
    if (tint) return pixels.map((it) => multiplied(it, pack(tint)));
    const mask = clip && pixelsOf(clip, window, paint);
    for (let i = 0; mask && i < pixels.length; i++) {
      const alpha = mask[i] >>> 24;
      if (alpha < 255) pixels[i] = withOpacity(pixels[i], alpha / 255);
    }
    return pixels;
  };
  return { kind: 'offscreen', ...common, render };
}

/** Rows of a large picture that are painted at a time, which bounds the memory that it takes. */
const BAND = 512;

/** The part of a box that lies on a surface. */
export const shownPart = ({ across, down }: Surface, box: Box): Box =>
  intersection(box, {
    x: across.from,
    y: down.from,
    w: across.to - across.from,
    h: down.to - down.from,
  });

/** Renders what shows of something that is not kept, and visits each band with its place on the surface. */
export function eachBand<T>(
  surface: Surface,
  { box, render }: Apart<T>,
  paint: Paint,
  visit: (result: T, band: Box) => void,
): void {
  const { x, y: top, w, h: height } = shownPart(surface, box);
  for (let y = top; y < top + height; y += BAND) {
    const h = Math.min(BAND, top + height - y);
    visit(render({ x: x - box.x, y: y - box.y, w, h }, paint), { x, y, w, h });
  }
}

/** `paint` must not disturb the surface. */
export function paintOffscreen(
  surface: Surface,
  offscreen: Offscreen,
  sprites: SpriteCache,
  paint: Paint,
): void {
  const { across, down, columns, cells } = surface;
  const { box, key, opacity, render } = offscreen;
  if (offscreen.isKept) {
    const sprite = sprites.named(key, box, () => render({ ...box, x: 0, y: 0 }, paint));
    return paintSprite(surface, sprite, box, box, opacity);
  }
  eachBand(surface, offscreen, paint, (colors, { x, y, w, h }) => {
    for (let row = 0; row < h; row++) {
      const start = down.stripAt(y + row) * columns + across.stripAt(x);
      fadeRow(colors, row * w, (row + 1) * w, cells, start - row * w, opacity);
    }
  });
}
