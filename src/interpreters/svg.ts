import { checked, limit } from '../check/expect';
import { MAX_MARKUP } from '../check/limits';
import { clippedMarkup, documentMarkup, PLAIN_TEXT } from '../markup/document';
import { mostMarkup, shapeMarkup } from '../markup/shape';
import { layout } from '../scene/layout/layout';
import { sizeOptions, type SizeOptions } from '../scene/layout/size-options';
import type { Scene } from '../scene/shapes';
import type { Interpreter } from './interpreter';

function checkLength(shapes: Scene): void {
  const length = shapes.reduce((sum, shape) => sum + mostMarkup(shape), 0);
  checked('LIMIT_EXCEEDED', () => limit(length, 'scene', MAX_MARKUP, 'characters of SVG'));
}

/** Joined this many at a time, the pieces of elements are dropped young, which is cheap. */
const BATCH = 256;

function lines(shapes: Scene): string {
  let markup = '';
  for (let from = 0; from < shapes.length; from += BATCH) {
    markup += `${shapes
      .slice(from, from + BATCH)
      .map(shapeMarkup)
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
      const { width, height, content, backdrop, shapes, overflows } = layout(scene, viewport, size);
      checkLength(shapes);
      const padded = content.w < width || content.h < height;
      const body =
        padded && overflows ? clippedMarkup(content, `\n${lines(shapes)}`) : lines(shapes);
      const whole = { x: 0, y: 0, w: width, h: height };
      return documentMarkup(whole, `\n${lines(backdrop)}${body}`, PLAIN_TEXT);
    },
  };
}
