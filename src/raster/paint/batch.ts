// Where many different Circles and Polygons pile up, resvg draws them together and in colour. It gets
// the same numbers as for their masks, so the pixels differ only by the rounding of colours.
import { scratch } from '../../codecs/bytes';
import { over, unpremultiply } from '../../color/packed';
import { documentMarkup } from '../../markup/document';
import { fill } from '../../markup/shape';
import { figurePath, figuresMarkup, keyLength, writeKey } from '../masks/key';
import type { Rasterizer } from '../resvg/rasterizer';
import type { Batch } from './operations';
import type { Surface } from './surface';

/** The pixels of a batch's box, packed but premultiplied. */
function render({ box, figures }: Batch, rasterizer: Rasterizer): Int32Array {
  const borrowKey = scratch(Float64Array);
  let paths = '';
  for (const figure of figures) {
    const length = keyLength(figure.shape);
    const key = borrowKey(length).subarray(0, length);
    writeKey(figure, key);
    const path = figurePath(key, figure.box.x - box.x, figure.box.y - box.y);
    paths += `<path d="${path}" ${fill(figure.shape.color)}/>`;
  }
  const markup = documentMarkup({ ...box, x: 0, y: 0 }, figuresMarkup(paths));
  const bytes = rasterizer.draw(markup, box.w * box.h);
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

/** Paints a premultiplied colour over a straight one. */
function blend(below: number, top: number): number {
  const alpha = top >>> 24;
  if (below >>> 24 !== 255) return over(below, unpremultiply(top), alpha);
  return (top + (over(below, 0, alpha) & 0xffffff)) | 0xff000000;
}

export function paintBatch(surface: Surface, batch: Batch, rasterizer: Rasterizer): void {
  const { across, down, columns, cells } = surface;
  const { x, y, w, h } = batch.box;
  const colors = render(batch, rasterizer);
  const first = across.stripAt(x);
  const count = across.stripAt(x + w) - first;
  for (let row = down.stripAt(y), end = down.stripAt(y + h); row < end; row++) {
    const from = (down.pixelOf(row) - y) * w + across.pixelOf(first) - x;
    for (let i = 0, at = row * columns + first; i < count; i++, at++) {
      if (colors[from + i] !== 0) cells[at] = blend(cells[at], colors[from + i]);
    }
  }
}
