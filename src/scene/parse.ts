// The Scene rules. Every interpreter reads its input through this file, so that no two disagree.
import {
  checked,
  each,
  fail,
  isObject,
  limit,
  mismatch,
  nonNegative,
  number,
  object,
  oneOf,
  show,
  within,
} from '../check/expect';
import { MAX_DETAIL, MAX_SHAPES } from '../check/limits';
import { color } from '../color/normal';
import type { Point } from '../geometry/plane';
import { imageFields, readImage } from '../image/check';
import { isSealed } from '../image/content';
import type { Image } from '../image/image';
import { circle, polygon, rect, text } from './builders/shapes';
import { withHints, type Pixels, type Rect, type Scene, type Shape, type Text } from './nodes';
import { textLine } from './text-metrics';
import { transformed } from './transformed';

// Errors for the values that are most often given in place of a scene, a shape or a point. Each says
// what to write instead.

/** Whether this is what `typeset`, `row`, `column` or `panel` returns. */
const holdsScene = (value: unknown): boolean => isObject(value) && Array.isArray(value.scene);

/** Refuses a value that is no array. */
function notAScene(value: unknown, place: string): never {
  if (isObject(value) && typeof value.tag === 'string') {
    fail(place, 'expected an array, got one shape: write [shape]');
  }
  if (holdsScene(value)) fail(place, 'expected an array, got an object: pass its .scene');
  return mismatch(value, place, 'an array');
}

function adviceFor(value: unknown): string | undefined {
  if (Array.isArray(value)) return 'spread a list of shapes into the scene with ...';
  if (!value) return 'to leave a shape out, write ...(shown ? [shape] : [])';
  if (holdsScene(value)) return 'spread its shapes into the scene with ...block.scene';
  if (isObject(value) && 'width' in value && 'data' in value) {
    return 'make the image a shape with pixels(x, y, w, h, image)';
  }
  return undefined;
}

/** Refuses a value that has no `tag`, if it is a known mistake. */
function refuseMistakenShape(value: unknown): void {
  const advice = adviceFor(value);
  if (advice) fail('', `expected a shape, got ${show(value)}; ${advice}`);
}

const notAPoint = (value: unknown): never => mismatch(value, '', 'a point { x, y }');

const TAGS = ['Rect', 'Text', 'Circle', 'Polygon', 'Pixels'] as const;
const ALIGNS = ['left', 'center', 'right'] as const;

function checkPoint(value: unknown): void {
  const { x, y } = isObject(value) ? value : notAPoint(value);
  number(x, 'x');
  number(y, 'y');
}

export function point(value: unknown): Point {
  checkPoint(value);
  return { x: (value as Point).x, y: (value as Point).y };
}

/** Where a span starts, given that a negative length extends it backwards. */
const startOf = (at: number, length: number): number =>
  length < 0 ? Math.max(at + length, -Number.MAX_VALUE) : at;

function checkedText(it: Text): Text {
  const line = textLine(it.text, 'text');
  const paint = color(it.color, 'color');
  nonNegative(it.size, 'size');
  oneOf(it.align, 'align', ALIGNS);
  return line === it.text && paint === it.color
    ? it
    : text(it.x, it.y, line, paint, it.size, it.align);
}

function checkedRect(it: Rect): Rect {
  const { x, y, w, h } = it;
  const forwards = Math.min(number(w, 'w'), number(h, 'h')) >= 0;
  const paint = color(it.color, 'color');
  if (forwards && paint === it.color) return it;
  return rect(startOf(x, w), startOf(y, h), Math.abs(w), Math.abs(h), paint);
}

/** `images` holds those already read from this scene, by their data: many sprites may share one. */
function checkedImage(image: Image, images: Map<unknown, Image>): Image {
  if (isSealed(image)) return image;
  const { width, height, data, sampling } = imageFields(image);
  const known = images.get(data);
  const read =
    known && known.width === width && known.height === height && known.sampling === sampling
      ? known
      : within('image', () => readImage({ width, height, sampling, data: known?.data ?? data }));
  if (read !== known) images.set(data, read);
  return read.data === data && read.sampling === sampling ? image : read;
}

function checkedPixels(it: Pixels, images: Map<unknown, Image>): Pixels {
  const [w, h] = [number(it.w, 'w'), number(it.h, 'h')];
  const image = checkedImage(it.image, images);
  if (w >= 0 && h >= 0 && image === it.image) return it;
  const [x, y] = [startOf(it.x, w), startOf(it.y, h)];
  return { tag: 'Pixels', x, y, w: Math.abs(w), h: Math.abs(h), image };
}

/** Checks that a value is an object with one of `tags`. */
export function checkTag(value: unknown, tags: readonly Shape['tag'][]): void {
  if (!isObject(value) || value.tag === undefined) refuseMistakenShape(value);
  oneOf(object(value, '').tag, 'tag', tags);
}

export function checkedShape(value: unknown, images: Map<unknown, Image>): Shape {
  if (!isObject(value) || value.tag !== 'Rect') checkTag(value, TAGS);
  const it = value as Shape; // Each field is checked before it is used.
  if (it.tag === 'Polygon') {
    each(it.points, 'points', checkPoint);
    const paint = color(it.color, 'color');
    return paint === it.color ? it : polygon(it.points, paint);
  }
  number(it.x, 'x');
  number(it.y, 'y');
  switch (it.tag) {
    case 'Rect':
      return checkedRect(it);
    case 'Text':
      return checkedText(it);
    case 'Pixels':
      return checkedPixels(it, images);
    case 'Circle': {
      const r = nonNegative(it.r, 'r');
      const paint = color(it.color, 'color');
      return paint === it.color ? it : circle(it.x, it.y, r, paint);
    }
  }
}

/**
 * Checks and normalises a scene that lies at `place` within a larger value. What is normal
 * already is passed on, not copied.
 */
export function sceneAt(value: unknown, place: string): Scene {
  if (!Array.isArray(value)) notAScene(value, place);
  limit(value.length, place, MAX_SHAPES, 'shapes');
  const images = new Map<unknown, Image>();
  let copy: Shape[] | undefined;
  let detail = 0;
  each(value, place, (item, i) => {
    const shape = checkedShape(item, images);
    if (shape.tag === 'Polygon' || shape.tag === 'Text') {
      detail += (shape.tag === 'Text' ? shape.text : shape.points).length;
      limit(detail, '', MAX_DETAIL, 'points and characters so far');
    }
    if (shape !== item) (copy ??= [...(value as Scene)])[i] = withHints(shape, item as Shape);
  });
  return copy ?? (value as Scene);
}

export const checkScene = (value: unknown): Scene =>
  checked('INVALID_SCENE', () => sceneAt(value, 'scene'));

/**
 * Checks data from outside and returns a normalised copy: colours as `#rrggbb` or
 * `#rrggbbaa`, no negative width or height, and text as one printable line.
 *
 * @throws A {@link SceneprintError} that names the first bad field.
 * @example
 * ```ts
 * const scene = parseScene(JSON.parse(body));
 * ```
 */
export const parseScene = (value: unknown): Scene =>
  checkScene(value).map((shape) => transformed(shape, 1, 0, 0));
