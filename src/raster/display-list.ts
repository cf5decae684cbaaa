// A DeviceScene as a display list: the operations that paint it, in order. The route depends on the scene
// alone, never on what a cache holds, so the same scene always gives the same pixels.
import type { Budget } from '../check/limits';
import { hasArea, intersection, wholePixels } from '../geometry/boxes';
import { transformPoint } from '../geometry/matrix';
import type { Box } from '../geometry/plane';
import { Blur } from '../image/blur';
import { bytesOfColors } from '../image/content';
import type { Image } from '../image/image';
import { resampled, scalingCost } from '../image/resample';
import type { DeviceScene } from '../render/device-scene';
import {
  drawnBounds,
  orientationOf,
  rescaled,
  type Drawable,
  type Layer,
} from '../render/drawable';
import type { PlacedGlyphs, PlacedGradient, PlacedPixels, PlacedText } from '../render/drawable';
import { withLayersMerged } from '../render/effects';
import { gradientImage, gradientKey, gradientSide } from '../render/gradient';
import { withoutSeams } from '../render/seams/seams';
import { isPrintableAscii } from '../scene/text-metrics';
import { checkCharacters, glyphsOf } from '../text/text-nodes';
import { Stamper } from './masks/stamps';
import { bitmapOf } from './paint/bitmap';
import { layerOffscreen, rotatedOffscreen } from './paint/offscreen';
import { roughCost, type Offscreen, type Operation, type Shade } from './paint/operations';
import { fillOf } from './paint/surface';
import { spriteKey } from './sprites/placement';
import { CACHE_BYTES, spriteBytes } from './sprites/sprite';
import type { RasterSettings } from './workspace';

/** The work for each pixel of an offscreen picture, beside painting it. */
const OFFSCREEN_COST = 8;

const isWhole = ({ x, y, w, h }: Box): boolean =>
  [x, y, w, h].every((it) => Math.abs(it - Math.round(it)) < 1 / 512);

/** An image is enlarged for `averaged` to at most this many pixels. */
const MAX_AVERAGED = 1 << 18;

/** A sharp image would snap its squares to coarse pixels. Enlarged beyond its box, it is averaged instead. */
function averaged(item: PlacedPixels, budget: Budget): PlacedPixels {
  const { image } = item;
  const factor = Math.floor(Math.max(item.w / image.width, item.h / image.height)) + 1;
  const box = { x: 0, y: 0, w: factor * image.width, h: factor * image.height };
  if (image.sampling === 'smooth' || factor === 1 || box.w * box.h > MAX_AVERAGED) return item;
  budget.spendOnce(`${image.id} ×${factor}`, 8 * box.w * box.h);
  const enlarge = (): Image => ({
    width: box.w,
    height: box.h,
    data: bytesOfColors(resampled(image, box, box)),
  });
  return { ...item, image: image.variant(`×${factor}`, enlarge) };
}

/** Collects the operations of one picture, and counts the work that goes before painting them. */
class ListWriter {
  private characters = 0;
  /** The sprites so far, and the memory that they take. */
  private readonly sprites = new Set<string | number>();
  private spriteBytes = 0;

  constructor(
    private readonly settings: RasterSettings,
    private readonly picture: DeviceScene,
    private readonly budget: Budget,
  ) {}

  /** Adds to `list` the operations for what shows of some items within the whole pixels of `clip`. */
  write(
    items: readonly Drawable[],
    clip: Box,
    isCoarse: boolean,
    list: Operation[] = [],
  ): Operation[] {
    const stamper = new Stamper(this.settings.workspace.masks, this.budget, clip, isCoarse);
    for (const item of items) {
      let operation: Operation | undefined;
      switch (item.tag) {
        case 'Rect':
          operation = fillOf(item, clip);
          break;
        case 'Text':
          this.write(withLayersMerged(this.typeset(item), clip), clip, isCoarse, list);
          break;
        case 'Glyphs':
          stamper.glyphs(item, list);
          break;
        case 'Gradient':
          operation = this.image(this.asPixels(item), clip);
          break;
        case 'Pixels':
          operation = this.image(isCoarse ? averaged(item, this.budget) : item, clip);
          break;
        case 'Layer':
          this.addLayer(item, clip, isCoarse, list);
          break;
        default:
          operation = stamper.figure(item);
      }
      if (operation) list.push(operation);
    }
    return list;
  }

  private typeset(text: PlacedText): PlacedGlyphs {
    if (!isPrintableAscii(text.text)) checkCharacters((this.characters += text.text.length));
    this.budget.spend(100 * text.text.length);
    const run = glyphsOf(text, this.settings.fonts, this.picture.scale);
    const { linear, stroke } = text;
    if (!linear && !stroke) return run;
    return { ...run, ...transformPoint(orientationOf(text), run), linear, stroke };
  }

  private asPixels(gradient: PlacedGradient): PlacedPixels {
    const { x, y, w, h, linear } = gradient;
    const side = gradientSide(gradient);
    const key = `${side} ${gradientKey(gradient)}`;
    const image = this.settings.workspace.gradients.get(key, () => gradientImage(gradient, side));
    this.budget.spendOnce(key, 4 * image.data.length);
    return { tag: 'Pixels', x, y, w, h, image, linear };
  }

  private image(item: PlacedPixels, clip: Box): Operation | undefined {
    if (item.linear) {
      const box = intersection(wholePixels(drawnBounds(item)), clip);
      if (!hasArea(box)) return undefined;
      const isShrunk = item.w < item.image.width || item.h < item.image.height;
      if (isShrunk) this.budget.spendOnce(`${item.image.id} ${item.w | 0}`, item.image.data.length);
      return this.counted(rotatedOffscreen(item, box), 0);
    }
    const bitmap = bitmapOf(item, clip);
    if (bitmap?.method === 'sprite') {
      this.countSprite(spriteKey(bitmap), bitmap.box, scalingCost(bitmap.image, bitmap.box));
    } else if (bitmap?.method === 'resample') {
      this.budget.spend(scalingCost(bitmap.image, bitmap.box, intersection(bitmap.box, clip)));
    }
    return bitmap;
  }

  private addLayer(layer: Layer, clip: Box, isCoarse: boolean, list: Operation[]): void {
    const { children, opacity, clip: figure, blur } = layer;
    const box = intersection(wholePixels(layer.bounds), clip);
    if (!hasArea(box)) return;
    if (figure?.tag === 'Rect' && opacity === 1 && isWhole(figure)) {
      const { x, y, w, h } = figure;
      const whole = { x: Math.round(x), y: Math.round(y), w: Math.round(w), h: Math.round(h) };
      this.write(children, intersection(whole, box), isCoarse, list);
      return;
    }
    // A layer is painted from its own corner, so that it is the same wherever it lies.
    const window = { ...box, x: 0, y: 0 };
    const filter = blur && new Blur(blur.sigma);
    const k = 1 / (filter?.step ?? 1);
    const source = filter?.sourceOf(window) ?? window;
    checkSource(source, this.budget);
    const moved = children.map((child) => rescaled(child, k, -k * box.x, -k * box.y));
    // Edges that met between two pixels of the output may meet within a coarser one.
    const joined = k < 1 ? withoutSeams(moved, source) : moved;
    const operations = this.write(joined, source, isCoarse || k < 1);
    const mask = figure && this.write([rescaled(figure, 1, -box.x, -box.y)], window, isCoarse);
    const offscreen = layerOffscreen(layer, box, operations, mask, filter);
    // What fills the picture is not kept, for that would be a cache of finished pictures.
    const { width, height } = this.picture;
    const isKept = offscreen.isKept && (blur !== undefined || box.w * box.h < width * height);
    this.budget.spend(offscreen.key.length);
    const cost = roughCost(operations, source) + (filter?.costOf(window, blur?.color ? 1 : 4) ?? 0);
    list.push(this.counted({ ...offscreen, isKept }, cost));
  }

  private counted<T extends Offscreen | Shade>(offscreen: T, cost: number): T {
    const { box, key, isKept } = offscreen;
    const total = cost + OFFSCREEN_COST * box.w * box.h;
    if (isKept) this.countSprite(key, box, total);
    else this.budget.spend(total);
    return offscreen;
  }

  /** Counts a sprite once, for as long as the cache is sure to keep them all. */
  private countSprite(key: string | number, { w, h }: Box, cost: number): void {
    const isNew = !this.sprites.has(key);
    if (isNew) {
      this.sprites.add(key);
      this.spriteBytes += spriteBytes(w + 2, h + 2);
    }
    if (isNew || this.spriteBytes > CACHE_BYTES / 2) this.budget.spend(cost);
  }
}

/** A blur along one axis alone cannot be worked out more coarsely, so its source may be larger than any picture. */
function checkSource({ w, h }: Box, budget: Budget): void {
  if (Math.max(w, h) > 0xffff) budget.spend(Math.max(w, h) ** 2);
}

/** The masks in the list are drawn by the time that it is returned. */
export function displayList(
  picture: DeviceScene,
  settings: RasterSettings,
  budget: Budget,
): Operation[] {
  const { width, height, content, backdrop, items } = picture;
  const writer = new ListWriter(settings, picture, budget);
  const list = writer.write(backdrop, { x: 0, y: 0, w: width, h: height }, false);
  writer.write(items, content, false, list);
  settings.workspace.masks.flush();
  return list;
}
