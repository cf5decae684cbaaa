import type { Face } from '../engine';

const KINDS = { CBDT: 'bitmaps (CBDT)', sbix: 'bitmaps (sbix)', 'SVG ': 'SVG documents' };

/** Why a face's glyphs have no outlines, if it keeps them in a form that is not drawn. */
export function undrawableColor(face: Face): string | undefined {
  const kind = Object.entries(KINDS).find(([tag]) => face.tables.has(tag))?.[1];
  const advice = 'use a COLR font, such as twemoji.woff2 of the package twemoji-colr-font';
  return kind && `keeps its colour glyphs as ${kind}, which cannot be drawn: ${advice}`;
}
