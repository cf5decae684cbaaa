import { checked, limit } from '../check/expect';
import { MAX_MARKUP } from '../check/limits';
import { clippedMarkup, documentMarkup, PLAIN_TEXT } from '../markup/document';
import { SharedImages } from '../markup/images';
import { maxMarkup } from '../markup/shape';
import { toDevice } from '../render/device-scene';
import { sizeOptions, type SizeOptions } from '../render/size-options';
import type { Scene, Shape } from '../scene/nodes';
import type { Interpreter } from './interpreter';

function checkLength(shapes: Scene, images: SharedImages): void {
  const length = shapes.reduce((sum, shape) => sum + maxMarkup(shape), images.length);
  checked('LIMIT_EXCEEDED', () => limit(length, 'scene', MAX_MARKUP, 'characters of SVG'));
}

/** Elements are joined this many at a time, so that their pieces are collected while that is cheap. */
const BATCH = 256;

function lines(shapes: Scene, write: (shape: Shape) => string): string {
  let markup = '';
  for (let from = 0; from < shapes.length; from += BATCH) {
    markup += `${shapes
      .slice(from, from + BATCH)
      .map(write)
      .join('\n')}\n`;
  }
  return markup;
}

/**
 * An interpreter that writes an SVG document.
 *
 * @example
 * ```ts
 * const markup = svg({ width: 256 }).render(view(newGame(42)));
 * ```
 */
export function svg(options: SizeOptions = {}): Interpreter<string> {
  const size = sizeOptions(options);
  return {
    render: (scene, viewport) => {
      const { width, height, content, backdrop, shapes, overflows } = toDevice(
        scene,
        viewport,
        size,
      );
      const images = new SharedImages();
      const write = images.writer(shapes);
      checkLength(shapes, images);
      const drawn = lines(shapes, write);
      const padded = content.w < width || content.h < height;
      const body = padded && overflows ? clippedMarkup(content, `\n${drawn}`) : drawn;
      const whole = { x: 0, y: 0, w: width, h: height };
      const markup = `\n${images.definitions()}${lines(backdrop, write)}${body}`;
      return documentMarkup(whole, markup, PLAIN_TEXT);
    },
  };
}
