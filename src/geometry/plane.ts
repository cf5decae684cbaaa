/** A position in scene units, or a cell of a board. The origin is the top left; y goes down. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** An axis-aligned box, by its top left corner and its size. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly w: number;
  readonly h: number;
}

/** The part of the plane that a picture shows, in scene units from the origin. */
export interface Viewport {
  readonly width: number;
  readonly height: number;
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));
