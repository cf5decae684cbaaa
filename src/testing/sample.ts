import { channels, pack } from '../color/packed';
import type { Box, Viewport } from '../geometry/plane';
import { pixels, polygon, rect } from '../scene/builders/shapes';
import type { Pixels, Polygon, Rect, Scene } from '../scene/nodes';

/** A pixel whose colour follows from geometry. It lies clear of every edge. */
export interface Probe {
  readonly x: number;
  readonly y: number;
  /** `#rrggbb` or `#rrggbbaa`. */
  readonly color: string;
  /** The colour that is right too, where five shapes cannot say what the scene does. */
  readonly lowered?: string;
  /** What the pixel shows. */
  readonly about: string;
}

/** The least and the most that a measure may be. */
export type Range = readonly [least: number, most: number];

/** Where the ink of a thin figure, or of a line of text in any monospaced font, may start and end. */
export interface InkProbe {
  /** A box of one flat colour, but for the ink. Its top left pixel has no ink. */
  readonly area: Box;
  readonly left: Range;
  readonly right: Range;
  readonly top: Range;
  readonly bottom: Range;
  /** The colour of the thickest ink, if the text is large enough to tell. */
  readonly color?: string;
  /** What the ink shows. */
  readonly about: string;
}

/** A scene that shows one kind of node or one rule, with what its picture at scale 1 must hold. */
export interface Sample {
  readonly name: string;
  readonly scene: Scene;
  /** To be passed to `render`. Most samples have none, and leave it to `viewportOf`. */
  readonly viewport?: Viewport;
  readonly probes: readonly Probe[];
  /** Only in samples that have text or thin figures. */
  readonly ink?: readonly InkProbe[];
}

export const BLACK = '#000000';
export const WHITE = '#ffffff';
export const RED = '#ff0000';
export const GREEN = '#00ff00';
export const BLUE = '#0000ff';
export const CLEAR = '#00000000';

export const probe = (x: number, y: number, color: string, about: string): Probe => ({
  x,
  y,
  color,
  about,
});

export const backdrop = (width: number, height: number): Rect => rect(0, 0, width, height, BLACK);

/** A Polygon from x, y, x, y and so on. */
export const outline = (color: string, ...coordinates: number[]): Polygon =>
  polygon(
    coordinates.flatMap((x, i) => (i % 2 === 0 ? { x, y: coordinates[i + 1] } : [])),
    color,
  );

/** Pixels from rows of normalised colours. Its bytes are a plain array, as after JSON. */
export const bitmap = ({ x, y, w, h }: Box, ...rows: string[][]): Pixels =>
  pixels(x, y, w, h, {
    width: rows[0].length,
    height: rows.length,
    data: rows.flat().flatMap((color) => channels(pack(color))),
  });
