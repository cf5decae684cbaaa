import type { Box } from '../geometry/plane';

/** Pixels, to four decimal places. */
export const px = (value: number): number => Math.round(value * 10_000) / 10_000;

export const boxAttributes = ({ x, y, w, h }: Box): string =>
  `x="${px(x)}" y="${px(y)}" width="${px(w)}" height="${px(h)}"`;

const viewBox = ({ x, y, w, h }: Box): string => `viewBox="${x} ${y} ${w} ${h}"`;

/** An SVG file that shows the whole pixels of `box`, one unit to a pixel. */
export const documentMarkup = (box: Box, body: string, attributes = ''): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${box.w}" height="${box.h}" ${viewBox(box)}` +
  `${attributes}>${body}</svg>`;

/**
 * Attributes for the root element, which keep a page's inherited styles out of a picture that lies
 * within it. Whatever has an attribute is set by one, because a page's policy may forbid `style`.
 */
export const PLAIN_TEXT =
  ' stroke="none" fill-opacity="1" fill-rule="nonzero" direction="ltr"' +
  ' writing-mode="lr-tb" text-anchor="start" dominant-baseline="auto" font-style="normal"' +
  ' font-variant="normal" font-weight="normal" font-stretch="normal" font-size-adjust="none"' +
  ' letter-spacing="0" word-spacing="0"' +
  ' style="font:initial;marker:none;text-transform:none;text-shadow:none;text-emphasis:none"';

/**
 * Markup cut to a box. A nested `<svg>` needs no id, so many pictures can share one page. The
 * invisible Rect is for resvg, which aborts if all that it must clip lies far outside.
 */
export const clippedMarkup = (box: Box, body: string): string =>
  `<svg ${boxAttributes(box)} ${viewBox(box)}><rect ${boxAttributes(box)} fill-opacity="0"/>` +
  `${body}</svg>`;
