import type { Box } from '../geometry/plane';
import { boxAttributes } from './shape';

const viewBox = ({ x, y, w, h }: Box): string => `viewBox="${x} ${y} ${w} ${h}"`;

/** An SVG file that shows the whole pixels of `box`, one unit to a pixel. */
export const documentMarkup = (box: Box, body: string, attributes = ''): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${box.w}" height="${box.h}" ${viewBox(box)}` +
  `${attributes}>${body}</svg>`;

/** Attributes that keep a page's direction and text styles out of a picture that lies within it. */
export const PLAIN_TEXT =
  ' direction="ltr" font-style="normal" font-variant="normal" font-weight="normal"' +
  ' letter-spacing="0" word-spacing="0" style="text-transform:none"';

/**
 * Markup cut to a box. A nested `<svg>` needs no id, so many pictures can share one page. The
 * invisible Rect is for resvg, which aborts if all that it must clip lies far outside.
 */
export const clippedMarkup = (box: Box, body: string): string =>
  `<svg ${boxAttributes(box)} ${viewBox(box)}><rect ${boxAttributes(box)} fill-opacity="0"/>` +
  `${body}</svg>`;
