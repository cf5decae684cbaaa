// What the search for seams needs to know about the items of a picture.
import type { Box } from '../../geometry/plane';
import type { Polygon, Rect } from '../../scene/nodes';

export interface Item {
  readonly tag: string;
}

/** Edges this near each other, in pixels, are meant to meet. That allows for rounded coordinates. */
export const TOUCH = 1 / 32;

/** Whether a coordinate lies between two pixels, where no seam can show. */
export const isWhole = (place: number): boolean => Math.abs(place - Math.round(place)) < 1 / 512;

export const isRect = (item: Item): item is Rect => item.tag === 'Rect';
export const isPolygon = (item: Item): item is Polygon => item.tag === 'Polygon';

/** An image or a gradient that has a `linear` map is rotated, and so is no box. */
export const isBox = <T extends Item>(item: T): item is T & Box =>
  isRect(item) || ((item.tag === 'Pixels' || item.tag === 'Gradient') && !('linear' in item));

/** Of a normalised colour, from 0 to 1. */
export const alphaOf = (color: string): number =>
  color.length === 7 ? 1 : parseInt(color.slice(7), 16) / 255;
