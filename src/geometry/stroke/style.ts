/** How a line is drawn along an outline. Each field means what it does in SVG. */
export interface StrokeStyle {
  readonly width: number;
  readonly cap: 'butt' | 'round' | 'square';
  /** A miter longer than four widths becomes a bevel. */
  readonly join: 'miter' | 'round' | 'bevel';
  /** The lengths of dashes and gaps in turn. With none above 0, the line is solid. */
  readonly dash: readonly number[];
}

export const CAPS = ['butt', 'round', 'square'] as const;
export const JOINS = ['miter', 'round', 'bevel'] as const;

/** A miter longer than this many widths is cut to a bevel. It is SVG's default. */
export const MITER_LIMIT = 4;

/** The furthest that a stroke may reach from its centre line. */
export const reachOf = ({ width, cap, join }: StrokeStyle): number =>
  (width / 2) * (join === 'miter' ? MITER_LIMIT : cap === 'square' ? Math.SQRT2 : 1);

/** A style with its lengths multiplied. */
export const scaledStyle = ({ width, cap, join, dash }: StrokeStyle, k: number): StrokeStyle => ({
  width: width * k,
  cap,
  join,
  dash: dash.map((length) => length * k),
});

export const sameStyle = (a: StrokeStyle, b: StrokeStyle): boolean =>
  a.width === b.width &&
  a.cap === b.cap &&
  a.join === b.join &&
  a.dash.length === b.dash.length &&
  a.dash.every((length, i) => length === b.dash[i]);
