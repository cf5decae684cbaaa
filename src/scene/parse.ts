// The Scene rules. Every interpreter reads its input through this file, so that no two disagree.
import { color } from './color';
import {
  array,
  checked,
  fail,
  integer,
  isObject,
  limit,
  list,
  mismatch,
  nonNegative,
  number,
  object,
  oneOf,
  within,
  type Fields,
} from './expect';
import { MAX_PIXELS, MAX_SHAPES, MAX_SIDE } from './limits';
import type { Image, Point, Scene, Shape } from './shapes';
import { textLine } from './text';

const TAGS = ['Rect', 'Text', 'Circle', 'Polygon', 'Pixels'] as const;
const ALIGNS = ['left', 'center', 'right'] as const;

export function point(value: unknown): Point {
  const { x, y } = object(value, '');
  return { x: number(x, 'x'), y: number(y, 'y') };
}

/** Where a span starts, given that a negative length extends it backwards. */
const startOf = (at: number, length: number): number =>
  length < 0 ? Math.max(at + length, -Number.MAX_VALUE) : at;

function bytes(value: unknown, length: number): ArrayLike<number> {
  if (typeof value !== 'object' || value === null) mismatch(value, 'data', 'an array of bytes');
  // JSON writes a Buffer as { type, data }, and any other typed array as { "0": …, "1": … }.
  const source = (isObject(value) && value.type === 'Buffer' ? value.data : value) as
    ArrayLike<unknown> | undefined;
  const count = source?.length ?? Object.keys(source ?? {}).length;
  if (!source || count !== length) {
    fail('data', `expected ${length} bytes, four for each pixel, got ${count}`);
  }
  if (source instanceof Uint8Array || source instanceof Uint8ClampedArray) return source;
  const copy = new Uint8ClampedArray(length);
  for (let i = 0; i < length; i++) {
    const byte = source[i];
    if (typeof byte === 'number' && byte >= 0 && byte <= 255) copy[i] = byte;
    else mismatch(byte, `data[${i}]`, 'a number from 0 to 255');
  }
  return copy;
}

function image(fields: Fields): Image {
  const width = integer(fields.width, 'width', 0);
  const height = integer(fields.height, 'height', 0);
  limit(width, 'width', MAX_SIDE, 'px');
  limit(height, 'height', MAX_SIDE, 'px');
  limit(width * height, '', MAX_PIXELS, 'pixels');
  return { width, height, data: bytes(fields.data, width * height * 4) };
}

/** `images` holds those already read from this scene: many sprites may share one. */
function shape(value: unknown, images: Map<Fields, Image>): Shape {
  const it = object(value, '');
  const tag = it.tag === 'Rect' ? it.tag : oneOf(it.tag, 'tag', TAGS);
  if (tag === 'Polygon') {
    return { tag, points: list(it.points, 'points', point), color: color(it.color, 'color') };
  }
  const x = number(it.x, 'x');
  const y = number(it.y, 'y');
  if (tag === 'Circle') {
    return { tag, x, y, r: nonNegative(it.r, 'r'), color: color(it.color, 'color') };
  }
  if (tag === 'Text') {
    return {
      tag,
      x,
      y,
      text: textLine(it.text, 'text'),
      color: color(it.color, 'color'),
      size: nonNegative(it.size, 'size'),
      align: oneOf(it.align, 'align', ALIGNS),
    };
  }
  const [left, w] = [startOf(x, number(it.w, 'w')), Math.abs(it.w as number)];
  const [top, h] = [startOf(y, number(it.h, 'h')), Math.abs(it.h as number)];
  if (tag === 'Rect') return { tag, x: left, y: top, w, h, color: color(it.color, 'color') };

  const fields = object(it.image, 'image');
  const read = images.get(fields) ?? within('image', () => image(fields));
  images.set(fields, read);
  return { tag, x: left, y: top, w, h, image: read };
}

/** `parseScene` for a scene that lies at `place` within a larger value. */
export function sceneAt(value: unknown, place: string): Scene {
  limit(array(value, place).length, place, MAX_SHAPES, 'shapes');
  const images = new Map<Fields, Image>();
  return list(value, place, (item) => shape(item, images));
}

/**
 * Checks data from outside and returns it as a normalised Scene: colours as `#rrggbb` or
 * `#rrggbbaa`, no negative width or height, and text as one printable line.
 *
 * @throws A {@link SceneprintError} that names the first bad field.
 * @example
 * ```ts
 * const scene = parseScene(JSON.parse(body));
 * ```
 */
export const parseScene = (value: unknown): Scene =>
  checked('INVALID_SCENE', () => sceneAt(value, 'scene'));
