import { clippedMarkup, documentMarkup } from '../markup/document';
import { MarkupWriter } from '../markup/writer';
import { toDevice } from '../render/device-scene';
import { sizeOptions, type SizeOptions } from '../render/size-options';
import type { Interpreter } from './interpreter';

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
      const { width, height, content, backdrop, items, overflows } = toDevice(
        scene,
        viewport,
        size,
      );
      const writer = new MarkupWriter();
      writer.countImages(items);
      const drawn = writer.lines(items);
      const padded = content.w < width || content.h < height;
      const body = padded && overflows ? clippedMarkup(content, `\n${drawn}`) : drawn;
      const whole = { x: 0, y: 0, w: width, h: height };
      const markup = `\n${writer.definitions()}${writer.lines(backdrop)}${body}`;
      return documentMarkup(whole, markup, writer.rootAttributes());
    },
  };
}
