import { channels, pack } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import { pixels, polygon, rect } from '../../scene/build/shapes';
import type { Pixels, Polygon, Rect } from '../../scene/shapes';
import { BLACK } from '../sample';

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
