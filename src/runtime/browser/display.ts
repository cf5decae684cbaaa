import { checked, fail, isObject, mismatch } from '../../check/expect';
import { MAX_PIXELS, MAX_SIDE } from '../../check/limits';
import type { Viewport } from '../../geometry/plane';
import { canvas } from '../../interpreters/canvas';
import type { Scene } from '../../scene/nodes';
import { viewportFor } from '../../scene/viewport';
import { listen, undoAll, windowOf } from './dom';
import { watchPixelSize } from './pixel-size';

/** How a scene looks on a canvas of a page. */
export interface DisplayOptions {
  /** What to show. `viewportOf(scene)` by default. */
  readonly viewport?: Viewport | undefined;
  /** Fills the padding and lies under the scene. By default the padding takes the scene's background colour, if it has one. */
  readonly background?: string | undefined;
  /** Snaps the edges of Rects and Pixels to the pixels of the display. On by default. */
  readonly crisp?: boolean | undefined;
}

export interface Display {
  /** Keeps `scene` for repainting, so it must be a checked copy that nothing writes to. */
  readonly show: (scene: Scene, options: DisplayOptions) => void;
  /** Stops repainting when the element's size changes. Its picture and its size stay. */
  readonly close: () => void;
}

/**
 * The styles that make a canvas as large as a viewport in CSS pixels, however many pixels it holds.
 * Inline `width` and `height` would override the page's own CSS, but these set only a default.
 */
export const naturalSize = ({ width, height }: Viewport): Record<string, string> => ({
  contain: 'size',
  containIntrinsicSize: `${width}px ${height}px`,
  aspectRatio: `auto ${width} / ${height}`,
});

function contextOf(element: HTMLCanvasElement): CanvasRenderingContext2D {
  if (!isObject(element) || !element.getContext || !element.style) {
    mismatch(element, 'canvas', 'a <canvas> element');
  }
  return element.getContext('2d') ?? fail('canvas', 'already has a context that is not 2D');
}

/** Rounds a size to whole pixels, and shrinks it in proportion if it is over the limits of a picture. */
function withinLimits(width: number, height: number): Viewport {
  const maxScale = Math.min(
    MAX_SIDE / Math.max(width, height),
    Math.sqrt(MAX_PIXELS / width / height),
  );
  const side = (length: number): number =>
    Math.max(1, maxScale < 1 ? Math.floor(length * maxScale) : Math.round(length));
  return { width: side(width), height: side(height) };
}

/** Keeps a scene on a canvas, with one pixel for each pixel of the display that it covers. */
export function display(element: HTMLCanvasElement): Display {
  const ctx = checked('INVALID_OPTION', () => contextOf(element));
  let shown: { scene: Scene; viewport: Viewport; options: DisplayOptions } | undefined;
  let measured: Viewport | undefined;

  function paint(): void {
    if (!shown) return;
    const { scene, viewport, options } = shown;
    const ratio = windowOf(element).devicePixelRatio;
    const { width, height } = measured
      ? withinLimits(measured.width, measured.height)
      : withinLimits(viewport.width * ratio, viewport.height * ratio);
    const { background, crisp = true } = options;
    if (element.width !== width) element.width = width;
    if (element.height !== height) element.height = height;
    canvas(ctx, { width, height, background, crisp }).render(scene, viewport);
  }

  function resize(size: Viewport): void {
    // An element that is hidden, or not yet on the page, has no size of its own.
    measured = size.width > 0 && size.height > 0 ? size : undefined;
    if (measured && (size.width !== element.width || size.height !== element.height)) paint();
  }

  return {
    show: (scene, options) => {
      const viewport = viewportFor(scene, options.viewport);
      if (viewport.width !== shown?.viewport.width || viewport.height !== shown.viewport.height) {
        Object.assign(element.style, naturalSize(viewport));
      }
      shown = { scene, viewport, options };
      paint();
    },
    close: undoAll(
      watchPixelSize(element, resize),
      listen(element, 'contextrestored', paint),
      listen(element.ownerDocument.fonts, 'loadingdone', paint),
    ),
  };
}
