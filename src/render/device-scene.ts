// From scene units to output pixels. SVG, canvas and the rasteriser all draw what this file returns.
import { checked, limit } from '../check/expect';
import { Budget, MAX_PIXELS, MAX_SIDE } from '../check/limits';
import { contains, grown } from '../geometry/boxes';
import type { Box, Viewport } from '../geometry/plane';
import { rect } from '../scene/builders/shapes';
import { checkScene } from '../scene/check';
import type { Rect, Scene } from '../scene/nodes';
import { backgroundOf, viewportFor } from '../scene/viewport';
import { crisp } from './crisp';
import { inBox, isBox, type BoxItem, type Drawable } from './drawable';
import { Placer } from './place';
import { withoutSeams } from './seams/seams';
import type { SizeOptions } from './size-options';

/** Where a viewport lands in the output. */
interface Fit {
  /** The whole output, in pixels. */
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  /** The whole pixels that show the viewport. The rest is padding. */
  readonly content: Box;
}

/** A scene in output pixels, with only what can show. */
export interface DeviceScene extends Fit {
  /** Painted first. These may reach into the padding. */
  readonly backdrop: readonly Rect[];
  /** Painted next, and clipped to `content`. Among them are the underlays that close seams. */
  readonly items: readonly Drawable[];
  /** Whether any of `items` may reach outside `content`. */
  readonly overflows: boolean;
}

/** Absorbs the rounding of arithmetic, so that edges which should meet do. */
const EPSILON = 1e-6;

function fit(viewport: Viewport, options: SizeOptions): Fit {
  const { width: across = Infinity, height: down = Infinity } = options;
  const fitted = Math.min(across / viewport.width, down / viewport.height);
  const scale = options.width || options.height ? fitted : (options.scale ?? 1);
  const w = Math.max(1, Math.round(viewport.width * scale));
  const h = Math.max(1, Math.round(viewport.height * scale));
  const { width = w, height = h } = options;
  if (Math.max(width, w, height, h) > MAX_SIDE || width * height > MAX_PIXELS) {
    checked('LIMIT_EXCEEDED', () => {
      const cause = options.scale === undefined ? '' : ` at scale ${scale}`;
      limit(Math.max(width, w), `picture width${cause}`, MAX_SIDE, 'px');
      limit(Math.max(height, h), `picture height${cause}`, MAX_SIDE, 'px');
      limit(width * height, `picture width × height${cause}`, MAX_PIXELS, 'pixels');
    });
  }
  const content = { x: Math.floor((width - w) / 2), y: Math.floor((height - h) / 2), w, h };
  return { width, height, scale, content };
}

/**
 * `content` is rounded to whole pixels, so it may be a sliver larger than the `exact` viewport.
 * A box that reaches the viewport's edge is stretched over that sliver.
 */
function stretched(shape: BoxItem, exact: Box, content: Box): BoxItem {
  const { x, y, w, h } = shape;
  const right = x + w > exact.x + exact.w - EPSILON ? content.x + content.w : x;
  const bottom = y + h > exact.y + exact.h - EPSILON ? content.y + content.h : y;
  if (right - x <= w && bottom - y <= h) return shape;
  return inBox(shape, x, y, Math.max(w, right - x), Math.max(h, bottom - y));
}

/** Places a normalised scene as checked `options` ask. */
export function fitToDevice(
  scene: Scene,
  viewport: Viewport,
  options: SizeOptions,
  budget = new Budget(),
): DeviceScene {
  const { width, height, scale, content } = fit(viewport, options);

  const backdrop = options.background ? [rect(0, 0, width, height, options.background)] : [];
  const first = backgroundOf(scene);
  const covers = first && first.w >= viewport.width && first.h >= viewport.height;
  const background = covers && first.tag === 'Rect' && first;
  if (background) {
    const { x, y, w, h } = options.background ? content : { x: 0, y: 0, w: width, h: height };
    backdrop.push(rect(x, y, w, h, background.color));
  }

  const exact = {
    x: content.x,
    y: content.y,
    w: viewport.width * scale,
    h: viewport.height * scale,
  };
  const placer = new Placer(budget, 'pixels');
  const matrix = [scale, 0, 0, scale, content.x, content.y] as const;
  const placed = placer.placeScene(scene, matrix, exact, background ? 1 : 0);

  const finish = (items: readonly Drawable[]): readonly Drawable[] => {
    const finished = items.map((item) => {
      if (item.tag === 'Layer') {
        const clip = options.crisp && item.clip?.tag === 'Rect' ? crisp(item.clip) : item.clip;
        return { ...item, clip, children: finish(item.children) } as Drawable;
      }
      const whole = isBox(item) ? stretched(item, exact, content) : item;
      return options.crisp ? crisp(whole) : whole;
    });
    return withoutSeams(finished, content);
  };
  // Where `content` was rounded down, it shows a sliver less than the viewport.
  const overflows = placer.overflows || !contains(grown(content, EPSILON), exact);
  return { width, height, scale, content, backdrop, items: finish(placed), overflows };
}

/** Checks a scene and its viewport, and places the scene. */
export function toDevice(
  input: Scene,
  given: Viewport | undefined,
  options: SizeOptions,
  budget?: Budget,
): DeviceScene {
  const scene = checkScene(input);
  return fitToDevice(scene, viewportFor(scene, given), options, budget);
}
