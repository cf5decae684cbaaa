import { clippedMarkup, documentMarkup } from '../markup/document';
import { shapeMarkup } from '../markup/shape';
import { checked, limit } from '../scene/expect';
import { layout } from '../scene/layout';
import { MAX_PIXELS } from '../scene/limits';
import type { Scene } from '../scene/shapes';
import { sizeOptions, type SizeOptions } from '../scene/size-options';
import type { Interpreter } from './interpreter';

/** Each Pixels shape carries its own copy of its image, so their sum is what the limit counts. */
function checkImages(shapes: Scene): void {
  const bytes = shapes.reduce(
    (sum, it) => sum + (it.tag === 'Pixels' ? it.image.data.length : 0),
    0,
  );
  checked('LIMIT_EXCEEDED', () => limit(bytes / 4, 'scene', MAX_PIXELS, 'image pixels'));
}

const lines = (shapes: Scene): string => shapes.map((it) => `${shapeMarkup(it)}\n`).join('');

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
      checkImages(shapes);
      const padded = content.w < width || content.h < height;
      const body =
        padded && overflows ? clippedMarkup(content, `\n${lines(shapes)}`) : lines(shapes);
      return documentMarkup({ x: 0, y: 0, w: width, h: height }, `\n${lines(backdrop)}${body}`);
    },
  };
}
