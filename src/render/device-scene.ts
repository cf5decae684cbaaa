// From scene units to output pixels. SVG, canvas and the rasteriser all draw what this file returns.
import { checked, limit } from '../check/expect';
import { MAX_PIXELS, MAX_SIDE, MAX_TEXT_SIZE } from '../check/limits';
import { contains, grown, intersection, overlaps } from '../geometry/boxes';
import type { Box, Viewport } from '../geometry/plane';
import { contentOf } from '../image/content';
import type { Image } from '../image/image';
import { shapeBounds, hasSize } from '../scene/bounds';
import { rect } from '../scene/builders/shapes';
import { checkScene } from '../scene/parse';
import { withHints, type Pixels, type Rect, type Scene, type Shape } from '../scene/nodes';
import { transformed } from '../scene/transformed';
import { backgroundOf, viewportFor } from '../scene/viewport';
import { cutFigure, farPixels } from './cut';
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

/** A scene in output pixels, with only the shapes that can show. */
export interface DeviceScene extends Fit {
  /** Painted first. These may reach into the padding. */
  readonly backdrop: readonly Rect[];
  /** Painted next, and clipped to `content`. Among them are the underlays that close seams. */
  readonly shapes: Scene;
  /** Whether any of `shapes` may reach outside `content`. */
  readonly overflows: boolean;
}

/** Renderers work in 32-bit floats, so a shape that reaches further outside than this is cut. */
const REACH = 4096;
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

/** The same shape in another box. */
const inBox = (shape: Rect | Pixels, x: number, y: number, w: number, h: number): Rect | Pixels =>
  withHints(
    shape.tag === 'Rect'
      ? rect(x, y, w, h, shape.color)
      : { tag: 'Pixels', x, y, w, h, image: shape.image },
    shape,
  );

const nearestEdge = (place: number): number => Math.floor(place + 0.5 + EPSILON);

/** A shape on whole pixels. A thin one keeps the pixel that holds its middle. */
function crisp(shape: Rect | Pixels): Shape {
  const { x, y, w, h } = shape;
  const across = nearestEdge(x + w) - nearestEdge(x);
  const down = nearestEdge(y + h) - nearestEdge(y);
  const left = across > 0 ? nearestEdge(x) : Math.floor(x + w / 2);
  const top = down > 0 ? nearestEdge(y) : Math.floor(y + h / 2);
  return inBox(shape, left, top, across || 1, down || 1);
}

/**
 * `content` is rounded to whole pixels, so it may be a sliver larger than the `exact` viewport.
 * A box that reaches the viewport's edge is stretched over that sliver.
 */
function stretched(shape: Rect | Pixels, exact: Box, content: Box): Rect | Pixels {
  const { x, y, w, h } = shape;
  const right = x + w > exact.x + exact.w - EPSILON ? content.x + content.w : x;
  const bottom = y + h > exact.y + exact.h - EPSILON ? content.y + content.h : y;
  if (right - x <= w && bottom - y <= h) return shape;
  return inBox(shape, x, y, Math.max(w, right - x), Math.max(h, bottom - y));
}

/** Places a normalised scene as checked `options` ask. */
export function fitToDevice(scene: Scene, viewport: Viewport, options: SizeOptions): DeviceScene {
  const { width, height, scale, content } = fit(viewport, options);

  const backdrop = options.background ? [rect(0, 0, width, height, options.background)] : [];
  const first = backgroundOf(scene);
  const background = first && first.w >= viewport.width && first.h >= viewport.height && first;
  if (background) {
    const { x, y, w, h } = options.background ? content : { x: 0, y: 0, w: width, h: height };
    backdrop.push(rect(x, y, w, h, background.color));
  }

  const window = { x: 0, y: 0, w: viewport.width, h: viewport.height };
  const reach = grown(window, Math.min(REACH / scale, 1e300));
  const exact = { x: content.x, y: content.y, w: window.w * scale, h: window.h * scale };
  // Where `content` was rounded down, it shows a sliver less than the viewport.
  const shown = intersection(window, {
    x: 0,
    y: 0,
    w: (content.w + EPSILON) / scale,
    h: (content.h + EPSILON) / scale,
  });
  const inPlace = scale === 1 && content.x === 0 && content.y === 0;
  const shapes: Shape[] = [];
  const add = (shape: Shape): void => {
    const placed = inPlace ? shape : transformed(shape, scale, content.x, content.y);
    if (placed.tag !== 'Rect' && placed.tag !== 'Pixels') return void shapes.push(placed);
    const box = stretched(placed, exact, content);
    shapes.push(options.crisp ? crisp(box) : box);
  };

  const compared = new Set<Image['data']>();
  let overflows = false;
  for (let i = background ? 1 : 0; i < scene.length; i++) {
    let shape = scene[i];
    if (!hasSize(shape)) continue;
    const bounds = shapeBounds(shape);
    const inside = contains(shown, bounds);
    if (!inside && !overlaps(window, bounds)) continue;
    overflows ||= !inside;
    if (shape.tag === 'Pixels') shape = { ...shape, image: contentOf(shape.image, compared) };
    if (shape.tag === 'Text' && shape.size * scale > MAX_TEXT_SIZE) {
      const size = shape.size * scale;
      checked('LIMIT_EXCEEDED', () => limit(size, `scene[${i}].size`, MAX_TEXT_SIZE, 'px'));
    }
    if (inside || shape.tag === 'Text' || contains(reach, bounds)) add(shape);
    else if (shape.tag === 'Pixels') add(farPixels(shape, window, scale));
    else [cutFigure(shape, grown(window, 2 / scale))].filter(hasSize).forEach(add);
  }
  return {
    width,
    height,
    scale,
    content,
    backdrop,
    shapes: withoutSeams(shapes, content),
    overflows,
  };
}

/** Checks a scene and its viewport, and places the scene. */
export function toDevice(
  input: Scene,
  given: Viewport | undefined,
  options: SizeOptions,
): DeviceScene {
  const scene = checkScene(input);
  return fitToDevice(scene, viewportFor(scene, given), options);
}
