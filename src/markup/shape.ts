// A shape as SVG markup, for the svg interpreter and for resvg alike.
import type { Box } from '../geometry/plane';
import type { Pixels, Shape, Text } from '../scene/nodes';
import { FONT_FAMILY } from '../scene/text-metrics';

const ANCHORS = { left: '', center: ' text-anchor="middle"', right: ' text-anchor="end"' };
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};

/** Pixels, to four decimal places. */
export const px = (value: number): number => Math.round(value * 10_000) / 10_000;

/** Alpha goes in `fill-opacity`: `opacity` on an element far off the image aborts resvg. */
export function fill(color: string): string {
  if (color.length === 7) return `fill="${color}"`;
  return `fill="${color.slice(0, 7)}" fill-opacity="${px(parseInt(color.slice(7), 16) / 255)}"`;
}

export const boxAttributes = ({ x, y, w, h }: Box): string =>
  `x="${px(x)}" y="${px(y)}" width="${px(w)}" height="${px(h)}"`;

/** resvg keeps spaces only for `xml:space`, and browsers are moving to `white-space`. */
const textMarkup = ({ x, y, text, color, size, align }: Text): string =>
  `<text x="${px(x)}" y="${px(y)}" font-family="${FONT_FAMILY}" font-size="${px(size)}"` +
  `${ANCHORS[align]} ${fill(color)} text-rendering="geometricPrecision" xml:space="preserve" style="white-space:pre">` +
  `${text.replace(/[&<>"]/g, (character) => ENTITIES[character])}</text>`;

/** One element for a normalised shape, in output pixels. `SharedImages` writes those of images. */
export function shapeMarkup(shape: Exclude<Shape, Pixels>): string {
  switch (shape.tag) {
    case 'Rect':
      return `<rect ${boxAttributes(shape)} ${fill(shape.color)}/>`;
    case 'Text':
      return textMarkup(shape);
    case 'Circle':
      return `<circle cx="${px(shape.x)}" cy="${px(shape.y)}" r="${px(shape.r)}" ${fill(shape.color)}/>`;
    case 'Polygon': {
      const points = shape.points.map(({ x, y }) => `${px(x)},${px(y)}`).join(' ');
      return `<polygon points="${points}" ${fill(shape.color)}/>`;
    }
  }
}

/** How long a shape's element may be, apart from an image's data. */
export function maxMarkup(shape: Shape): number {
  const element = 300;
  if (shape.tag === 'Text') return element + 6 * shape.text.length;
  if (shape.tag === 'Polygon') return element + 24 * shape.points.length;
  return element;
}
