// The kinds of colour glyph that cannot be made of Polygons.
import type { Face } from '../engine';

const KINDS = { CBDT: 'bitmaps (CBDT)', sbix: 'bitmaps (sbix)', 'SVG ': 'SVG documents' };

const reasonFor = (kind: string): string =>
  `has colour glyphs made of ${kind}, which cannot be drawn: use a COLR font, such as ` +
  'twemoji.woff2 of the package twemoji-colr-font';

/** Thrown for a glyph that is sound but cannot be drawn. The message follows the font's name. */
export class UndrawableColor extends Error {
  constructor(kind: string) {
    super(reasonFor(kind));
  }
}

/** Why a face's glyphs have no outlines, if it keeps them in another form and not as COLR too. */
export function undrawableColor({ tables }: Face): string | undefined {
  const kind = Object.entries(KINDS).find(([tag]) => tables.has(tag))?.[1];
  return kind && !tables.has('COLR') ? reasonFor(kind) : undefined;
}
