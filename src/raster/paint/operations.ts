// The items of a display list. All are in output pixels, and already cut to the picture.
import type { Grid } from '../../codecs/grid';
import type { Packed } from '../../color/packed';
import type { Box } from '../../geometry/plane';
import type { Plane } from '../../image/blur';
import type { Content } from '../../image/content';
import type { Mask } from '../masks/mask';

/** The four edges of a box, which may lie within pixels. */
export interface Edges {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** A flat colour between four edges. */
export interface Fill extends Edges {
  readonly kind: 'fill';
  readonly color: Packed;
}

/** A colour through a mask whose box starts at the whole pixel `x`, `y`. */
export interface Stamp {
  readonly kind: 'stamp';
  readonly x: number;
  readonly y: number;
  readonly mask: Mask;
  readonly color: Packed;
}

/**
 * How an image is scaled.
 * - `nearest`: each output pixel is one of the image's, read straight from it.
 * - `sprite`: the image is scaled whole, and that copy is cached.
 * - `resample`: only the part that shows is scaled, each time.
 */
export type Method = 'nearest' | 'sprite' | 'resample';

/** The part of a Pixels shape between four edges. */
export interface Bitmap extends Edges {
  readonly kind: 'bitmap';
  readonly image: Content;
  readonly opacity: number;
  /** Where the whole image lies. */
  readonly box: Box;
  readonly method: Method;
}

/** Paints operations within the whole pixels of `window`. */
export type Paint = (operations: readonly Operation[], window: Box) => Grid;

/** What is painted apart, and then blended into the whole pixels of `box`. */
export interface Apart<Result> {
  readonly box: Box;
  readonly opacity: number;
  /** Says all that the result depends on. */
  readonly key: string;
  /** Whether the result goes into the cache of sprites, for a piece that repeats. */
  readonly isKept: boolean;
  /** The result for a window, which is measured from the corner of `box`. */
  readonly render: (window: Box, paint: Paint) => Result;
}

/** A layer or a rotated image, as packed colours. */
export interface Offscreen extends Apart<Int32Array> {
  readonly kind: 'offscreen';
}

/** An opaque colour through a blurred silhouette. */
export interface Shade extends Apart<Plane> {
  readonly kind: 'shade';
  readonly color: Packed;
}

/** One step of painting. */
export type Operation = Fill | Stamp | Bitmap | Offscreen | Shade;

export const isApart = (operation: Operation): operation is Offscreen | Shade =>
  operation.kind === 'offscreen' || operation.kind === 'shade';

/** An edge in 256ths of a pixel, so that the noise of arithmetic leaves no faint line. */
export const snapEdge = (place: number): number => Math.floor(place * 256 + 0.5) / 256;

/** The box outside which an operation paints nothing. */
export function boxOf(operation: Operation): Box {
  if (isApart(operation)) return operation.box;
  if (operation.kind === 'stamp') {
    const { x, y, w, h } = operation.mask.coverage;
    return { x: operation.x + x, y: operation.y + y, w, h };
  }
  const { left, top, right, bottom } = operation;
  return { x: left, y: top, w: right - left, h: bottom - top };
}

/** Operations with one key paint the same. */
export function keyOf(it: Operation): string {
  if (it.kind === 'stamp') return `s ${it.mask.id} ${it.x} ${it.y} ${it.color}`;
  if (isApart(it)) return `${it.kind} ${it.box.x} ${it.box.y} ${it.opacity} ${it.key}`;
  const edges = `${it.left * 256} ${it.top * 256} ${it.right * 256} ${it.bottom * 256}`;
  if (it.kind === 'fill') return `f ${edges} ${it.color}`;
  const { x, y, w, h } = it.box;
  return `b ${edges} ${it.image.id} ${it.opacity} ${x} ${y} ${w} ${h}`;
}

/** The work of an operation that spans so many cells of a grid, in painted pixels. Opaque ones are only stored. */
export function costOf(operation: Operation, columns: number, rows: number): number {
  const cells = columns * rows;
  if (operation.kind === 'bitmap' || isApart(operation)) return 2 * cells;
  const area = operation.color >>> 24 === 255 ? cells / 8 : cells;
  return area + (operation.kind === 'stamp' ? 2 * operation.mask.coverage.triples.length : rows);
}

/** At least the work of painting operations within a window, where each pixel may be a cell. */
export function roughCost(operations: readonly Operation[], window: Box): number {
  let cost = 0;
  for (const operation of operations) {
    const { w, h } = boxOf(operation);
    cost += costOf(operation, Math.min(w + 1, window.w), Math.min(h + 1, window.h));
  }
  return cost;
}
