// What is painted apart and then blended in as one: a layer, a shadow or a rotated image.
import { scratch } from '../../codecs/bytes';
import { expand } from '../../codecs/grid';
import { multiplied, over, pack, withOpacity } from '../../color/packed';
import { intersection } from '../../geometry/boxes';
import type { Matrix } from '../../geometry/matrix';
import { clamp, type Box } from '../../geometry/plane';
import type { Blur, Plane } from '../../image/blur';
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
const shownPart = ({ across, down }: Surface, box: Box): Box =>
  intersection(box, {
    x: across.from,
    y: down.from,
    w: across.to - across.from,
    h: down.to - down.from,
  });

/** Renders what shows of something that is not kept, and visits each band with its place on the surface. */
function eachBand<T>(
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

const borrowRuns = /* @__PURE__ */ scratch(Int32Array);
const borrowAlphas = /* @__PURE__ */ scratch(Float32Array);

/** For each row of a box, the start and the end of a run of pixels that an operation is sure to paint over. */
function hiddenRuns(cover: Operation | undefined, box: Box): Int32Array {
  const runs = borrowRuns(2 * box.h).fill(0, 0, 2 * box.h);
  const hide = (y: number, from: number, to: number): void => {
    if (y < box.y || y >= box.y + box.h) return;
    runs[2 * (y - box.y)] = from - box.x;
    runs[2 * (y - box.y) + 1] = to - box.x;
  };
  if (cover?.kind === 'fill' && cover.color >>> 24 === 255) {
    const { left, top, right, bottom } = cover;
    for (let y = Math.ceil(top); y + 1 <= bottom; y++) hide(y, Math.ceil(left), Math.floor(right));
  } else if (cover?.kind === 'stamp' && cover.color >>> 24 === 255) {
    const { x, y } = cover;
    const { triples, solidEnd } = cover.mask.coverage;
    for (let i = 0; i < solidEnd; i += 3)
      hide(y + triples[i], x + triples[i + 1], x + triples[i + 2]);
  }
  return runs;
}

/** Paints a shadow, apart from what the `next` operation hides of it. That is most of a card's. */
export function paintShade(
  surface: Surface,
  shade: Shade,
  next: Operation | undefined,
  sprites: SpriteCache,
  paint: Paint,
): void {
  const { across, down, columns, cells } = surface;
  const { color, opacity } = shade;
  const paintPlane = (plane: Plane, box: Box): void => {
    const part = shownPart(surface, box);
    const [left, right] = [part.x - box.x, part.x + part.w - box.x];
    const hidden = hiddenRuns(next, box);
    const alphas = borrowAlphas(box.w);
    const paintRun = (row: number, from: number, to: number): void => {
      if (from >= to) return;
      plane.enlarge(row, from, to, alphas, 0);
      const start = down.stripAt(box.y + row) * columns + across.stripAt(part.x) - left;
      for (let x = from; x < to; x++) {
        const alpha = (alphas[x] * opacity + 0.5) | 0;
        if (alpha > 0) cells[start + x] = over(cells[start + x], color, alpha);
      }
    };
    for (let row = part.y - box.y; row < part.y + part.h - box.y; row++) {
      const gapStart = clamp(hidden[2 * row], left, right);
      paintRun(row, left, gapStart);
      paintRun(row, clamp(hidden[2 * row + 1], gapStart, right), right);
    }
  };
  if (!shade.isKept) return eachBand(surface, shade, paint, paintPlane);
  paintPlane(
    sprites.plane(shade.key, () => shade.render({ ...shade.box, x: 0, y: 0 }, paint)),
    shade.box,
  );
}
