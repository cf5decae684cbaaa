// The Scene rules. Every interpreter reads its input through this file, so that no two disagree. What
// is normal already is passed on, not copied.
import { array, boolean, checked, each, fail, integer, isObject, limit } from '../check/expect';
import { list, mismatch, nonNegative, number, object, oneOf, show } from '../check/expect';
import { string, within, type Fields } from '../check/expect';
import { MAX_DEPTH, MAX_DETAIL, MAX_NODES } from '../check/limits';
import { color } from '../color/normal';
import type { Matrix } from '../geometry/matrix';
import { outlineOf } from '../geometry/path/outline';
import { limitSize } from '../geometry/path/subpath';
import type { Point } from '../geometry/plane';
import { CAPS, JOINS, type StrokeStyle } from '../geometry/stroke/style';
import { imageFields, readImage } from '../image/check';
import { isSealed } from '../image/content';
import type { Image } from '../image/image';
import { circle, polygon, rect, text } from './builders/shapes';
import { FIGURE_TAGS, withHints, type Boxed, type Figure, type Glyph, type Glyphs } from './nodes';
import type { Gradient, Group, Path, Pixels, Rect, Scene, SceneNode, Shadow, Text } from './nodes';
import { oneLine, textLine } from './text-metrics';

/** Whether this is what `typeset`, `row`, `column` or `panel` returns. */
export const holdsScene = (value: unknown): value is Boxed =>
  isObject(value) && Array.isArray(value.scene);

/** Refuses a value that is not an array, and says what to write instead. */
function notAScene(value: unknown, place: string): never {
  if (isObject(value) && typeof value.tag === 'string') {
    fail(place, 'expected an array, got one shape: write [shape]');
  }
  if (holdsScene(value)) fail(place, 'expected an array, got an object: pass its .scene');
  return mismatch(value, place, 'an array');
}

/** What to write for the values that are most often given in place of a node. */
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

const TAGS = ['Rect', 'Text', 'Circle', 'Polygon', 'Pixels', 'Path', 'Gradient', 'Glyphs', 'Group'];
const RULES = ['nonzero', 'evenodd'] as const;
const TWEENED = ['current', 'previous'] as const;
const MAX_COLORS = 1024;
const ALIGNS = ['left', 'center', 'right'] as const;

function checkPoint(value: unknown): void {
  const { x, y } = isObject(value) ? value : mismatch(value, '', 'a point { x, y }');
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
  const isKnown =
    known && known.width === width && known.height === height && known.sampling === sampling;
  const read = isKnown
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

/** A length that arithmetic can still work with. */
export function length(value: unknown, place: string): number {
  limitSize(nonNegative(value, place), place);
  return value as number;
}

/** Returns a check of the fields of a stroke. `prefix` goes before their names in a message. */
export function strokeReader(prefix: string): (fields: Fields) => StrokeStyle {
  const places = ['width', 'cap', 'join', 'dash'].map((name) => prefix + name);
  return ({ width, cap, join, dash }) => ({
    width: length(width, places[0]),
    cap: oneOf(cap ?? 'butt', places[1], CAPS),
    join: oneOf(join ?? 'miter', places[2], JOINS),
    dash: list(dash ?? [], places[3], (it) => nonNegative(it, '')),
  });
}

const strokeStyle = /* @__PURE__ */ strokeReader('stroke.');

/** Checks the fields of a shadow. `prefix` goes before their names in a message. */
export const shadowStyle = (fields: Fields, prefix: string): Shadow => ({
  blur: length(fields.blur ?? 8, `${prefix}blur`),
  x: number(fields.x ?? 0, `${prefix}x`),
  y: number(fields.y ?? 0, `${prefix}y`),
  color: color(fields.color ?? '#00000080', `${prefix}color`),
});

export const fillRule = (value: unknown, place: string): NonNullable<Path['rule']> =>
  oneOf(value ?? 'nonzero', place, RULES);

/** Checks path data, and returns how many lines and curves it has. */
export const checkPathData = (value: unknown, place = ''): number =>
  within(place, () => outlineOf(string(value, '')).segmentCount);

export function gradientColors(value: unknown, place: string): string[] {
  const count = array(value, place).length;
  if (count === 0) fail(place, 'expected one colour at least, got none');
  limit(count, place, MAX_COLORS, 'colours');
  return list(value, place, (css) => color(css, ''));
}

function checkedPath(it: Path): Path {
  const { x, y, d } = it;
  const scale = nonNegative(it.scale, 'scale');
  const paint = color(it.color, 'color');
  if (it.stroke !== undefined) {
    const stroke = strokeStyle(object(it.stroke, 'stroke'));
    return { tag: 'Path', x, y, scale, d, color: paint, stroke };
  }
  const path: Path = { tag: 'Path', x, y, scale, d, color: paint };
  return fillRule(it.rule, 'rule') === 'evenodd' ? { ...path, rule: 'evenodd' } : path;
}

function checkedGradient(it: Gradient): Gradient {
  const [w, h] = [number(it.w, 'w'), number(it.h, 'h')];
  return {
    tag: 'Gradient',
    x: startOf(it.x, w),
    y: startOf(it.y, h),
    w: Math.abs(w),
    h: Math.abs(h),
    colors: gradientColors(it.colors, 'colors'),
    angle: number(it.angle, 'angle'),
    radial: boolean(it.radial, 'radial'),
  };
}

function checkedGlyphs(it: Glyphs): Glyphs {
  const { x, y, outlines } = it;
  let copy: Glyph[] | undefined;
  each(it.glyphs, 'glyphs', (value, i) => {
    const glyph = object(value, '');
    if (integer(glyph.outline, 'outline', 0) >= outlines.length) {
      mismatch(glyph.outline, 'outline', `an index below ${outlines.length}`);
    }
    checkPoint(glyph);
    if (glyph.scale !== undefined) nonNegative(glyph.scale, 'scale');
    if (glyph.color === undefined || color(glyph.color, 'color') === glyph.color) return;
    copy ??= [...it.glyphs];
    copy[i] = { ...copy[i], color: color(glyph.color, 'color') };
  });
  return {
    tag: 'Glyphs',
    x,
    y,
    scale: nonNegative(it.scale, 'scale'),
    text: oneLine(string(it.text, 'text')),
    color: color(it.color, 'color'),
    outlines,
    glyphs: copy ?? it.glyphs,
  };
}

function matrix(value: unknown, place: string): Matrix {
  const count = array(value, place).length;
  if (count !== 6) fail(place, `expected 6 numbers, got ${count}`);
  return list(value, place, (it) => number(it, '')) as unknown as Matrix;
}

/** Placing gives shapes these fields, and renderers trust them. A caller's own must not pass for them. */
function withoutPlacedFields(node: SceneNode): SceneNode {
  const { stroke, linear, opacity } = node as unknown as Fields;
  const isClean = stroke === undefined && linear === undefined && opacity === undefined;
  if (isClean || node.tag === 'Path' || node.tag === 'Group') return node;
  const copy = { ...node };
  for (const name of ['stroke', 'linear', 'opacity']) Reflect.deleteProperty(copy, name);
  return copy;
}

/** Each Group passes over all that it holds, so a node counts again for every so many Groups around it. */
const LEVELS_PER_COUNT = 8;

/** Checks the nodes of one scene, or of blocks that will become one, and counts them against its limits. */
export class SceneChecker {
  private nodes = 0;
  private detail = 0;
  /** The images that were already read, by their data: many sprites may share one. */
  private readonly images = new Map<unknown, Image>();
  /** The Groups around the node that is being checked. */
  private readonly ancestors: Group[] = [];

  scene(value: unknown, place: string): Scene {
    if (!Array.isArray(value)) notAScene(value, place);
    this.addNodes(value.length, place);
    let copy: SceneNode[] | undefined;
    each(value, place, (item, i) => {
      const node = this.node(item);
      if (node === item) return;
      copy ??= [...(value as Scene)];
      copy[i] = withHints(node, item as SceneNode);
    });
    return copy ?? (value as Scene);
  }

  /** A node that is given in place of a scene. */
  single(value: unknown, place: string): SceneNode {
    this.addNodes(1, place);
    return within(place, () => withHints(this.node(value), value as SceneNode));
  }

  private node(value: unknown, tags = TAGS): SceneNode {
    // Most nodes are Rects, which skip the search among the tags.
    if (!isObject(value) || value.tag !== 'Rect') {
      if (!isObject(value) || value.tag === undefined) refuseMistakenShape(value);
      oneOf(object(value, '').tag, 'tag', tags);
    }
    const it = withoutPlacedFields(value as SceneNode); // Each field is checked before it is used.
    if (it.tag === 'Group') return this.group(it);
    if (it.tag === 'Polygon') {
      this.addDetail(array(it.points, 'points').length);
      each(it.points, 'points', checkPoint);
      const paint = color(it.color, 'color');
      return paint === it.color ? it : polygon(it.points, paint);
    }
    number(it.x, 'x');
    number(it.y, 'y');
    switch (it.tag) {
      case 'Rect':
        return checkedRect(it);
      case 'Text': {
        const line = checkedText(it);
        this.addDetail(line.text.length);
        return line;
      }
      case 'Pixels':
        return checkedPixels(it, this.images);
      case 'Circle': {
        const r = nonNegative(it.r, 'r');
        const paint = color(it.color, 'color');
        return paint === it.color ? it : circle(it.x, it.y, r, paint);
      }
      case 'Path':
        if (Array.isArray(it.stroke?.dash)) this.addDetail(it.stroke.dash.length);
        this.addDetail(checkPathData(it.d, 'd'));
        return checkedPath(it);
      case 'Gradient':
        this.addDetail(array(it.colors, 'colors').length);
        return checkedGradient(it);
      case 'Glyphs':
        this.addDetail(array(it.glyphs, 'glyphs').length + array(it.outlines, 'outlines').length);
        this.addDetail(string(it.text, 'text').length);
        each(it.outlines, 'outlines', (d) => this.addDetail(checkPathData(d)));
        return checkedGlyphs(it);
    }
  }

  private get weight(): number {
    return Math.ceil(this.ancestors.length / LEVELS_PER_COUNT) || 1;
  }

  private addNodes(count: number, place: string): void {
    this.nodes += count * this.weight;
    const unit = this.weight > 1 ? 'nodes, with deep ones counted several times,' : 'nodes';
    limit(this.nodes, place, MAX_NODES, unit);
  }

  private addDetail(count: number): void {
    this.detail += count * this.weight;
    limit(this.detail, '', MAX_DETAIL, 'points and characters so far');
  }

  private group(it: Group): Group {
    const { ancestors } = this;
    if (ancestors.includes(it)) fail('', 'this Group contains itself');
    ancestors.push(it);
    limit(ancestors.length, '', MAX_DEPTH, 'Groups within each other');
    const group: { -readonly [Name in keyof Group]: Group[Name] } = {
      tag: 'Group',
      children: this.scene(it.children, 'children'),
    };
    ancestors.pop();
    if (it.stroke !== undefined) {
      const style = strokeStyle(object(it.stroke, 'stroke'));
      this.addDetail(style.dash.length * group.children.length);
      group.stroke = { ...style, color: color(it.stroke.color, 'stroke.color') };
    }
    if (it.clip !== undefined) {
      group.clip = within('clip', () => this.node(it.clip, FIGURE_TAGS) as Figure);
    }
    if (it.shadow !== undefined) group.shadow = shadowStyle(object(it.shadow, 'shadow'), 'shadow.');
    if (it.blur !== undefined) group.blur = length(it.blur, 'blur');
    if (it.tint !== undefined) group.tint = color(it.tint, 'tint');
    if (it.opacity !== undefined) {
      if (nonNegative(it.opacity, 'opacity') > 1) mismatch(it.opacity, 'opacity', '1 or less');
      group.opacity = it.opacity;
    }
    if (it.transform !== undefined) group.transform = matrix(it.transform, 'transform');
    if (it.angle !== undefined) group.angle = number(it.angle, 'angle');
    if (it.pivot !== undefined) group.pivot = within('pivot', () => point(it.pivot));
    if (it.tweened !== undefined) group.tweened = oneOf(it.tweened, 'tweened', TWEENED);
    return group;
  }
}

/** Checks and normalises a node that lies at `place` within a larger value. */
export const nodeAt = (value: unknown, place: string): SceneNode =>
  new SceneChecker().single(value, place);

/** Checks and normalises a scene that lies at `place` within a larger value. */
export const sceneAt = (value: unknown, place: string): Scene =>
  new SceneChecker().scene(value, place);

export const checkScene = (value: unknown): Scene =>
  checked('INVALID_SCENE', () => sceneAt(value, 'scene'));
