// Layout. Each function takes shapes and returns shapes, so there is no tree and nothing to resolve.
import {
  boolean,
  checked,
  each,
  fail,
  isObject,
  limit,
  nonNegative,
  number,
  object,
  oneOf,
  within,
} from '../check/expect';
import { MAX_SHAPES } from '../check/limits';
import { optionsOf } from '../check/options';
import { color as checkedColor } from '../color/normal';
import { union } from '../geometry/boxes';
import type { Box, Point } from '../geometry/plane';
import { hasSize, shapeBounds } from './bounds';
import { roundRect } from './builders/figures';
import { rect, text as textShape } from './builders/shapes';
import { sceneAt } from './parse';
import { withHints, type Scene, type Shape, type Text } from './nodes';
import { lineBox, textLine } from './text-metrics';
import { transformed } from './transformed';
import { backgroundOf } from './viewport';

/** Shapes, and the room that they take in a layout. What `typeset` returns is one. */
export interface Boxed {
  readonly scene: Scene;
  readonly box: Box;
}

/** A thing to lay out. The box of a plain Scene is its bounds. */
export type Block = Scene | Boxed;

/** The options of {@link row}. */
export interface RowOptions {
  /** The room between two blocks. It is 0 by default. */
  readonly gap?: number | undefined;
  /** Where a block lies that is lower than the row. It is `'middle'` by default. */
  readonly align?: 'top' | 'middle' | 'bottom' | undefined;
  /** The least width of the row. What the blocks leave of it is shared between the gaps. */
  readonly width?: number | undefined;
}

/** The options of {@link column}. */
export interface ColumnOptions {
  /** The room between two blocks. It is 0 by default. */
  readonly gap?: number | undefined;
  /** Where a block lies that is narrower than the column. It is `'left'` by default. */
  readonly align?: 'left' | 'center' | 'right' | undefined;
  /** The least height of the column. What the blocks leave of it is shared between the gaps. */
  readonly height?: number | undefined;
}

/** The options of {@link panel}. */
export interface PanelOptions {
  /** The room around the block: one number, or `x` at its sides and `y` above and below it. */
  readonly padding?: number | Point | undefined;
  /** The radius of the corners. It is at most half of the shorter side, which makes a pill. */
  readonly radius?: number | undefined;
}

/** The options of {@link place}. */
export interface PlaceOptions {
  /** Where the block lies from left to right. It is `'center'` by default. */
  readonly align?: 'left' | 'center' | 'right' | undefined;
  /** Where it lies from top to bottom. It is `'middle'` by default. */
  readonly anchor?: 'top' | 'middle' | 'bottom' | undefined;
  /** Whether a block that is smaller than the box is enlarged to fit it. */
  readonly grow?: boolean | undefined;
}

const ALIGNS = ['left', 'center', 'right'];
const ANCHORS = ['top', 'middle', 'bottom'];

/** The share of the spare room that one of three words leaves before a block: none, half or all. */
const shareOf = (word: unknown, place: string, words: readonly unknown[]): number =>
  words.indexOf(oneOf(word, place, words)) / 2;

/** Checks a box. As in a Rect, a negative side extends the other way. */
function boxAt(value: unknown, place: string): Box {
  const fields = object(value, place);
  if (fields.tag !== undefined && fields.w === undefined) {
    fail(place, 'expected a box, got a shape that is none: pass boundsOf([shape])');
  }
  if (isObject(fields.box)) fail(place, 'expected a box, got a block: pass its .box');
  const [x, y, w, h] = ['x', 'y', 'w', 'h'].map((it) => number(fields[it], `${place}.${it}`));
  return { x: Math.min(x, x + w), y: Math.min(y, y + h), w: Math.abs(w), h: Math.abs(h) };
}

function boundsAt(scene: unknown, place: string): Box {
  const boxes = sceneAt(scene, place)
    .filter(hasSize)
    .map((shape) => (shape.tag === 'Text' ? lineBox(shape) : shapeBounds(shape)));
  const { x, y, w, h } = boxes.length > 0 ? boxes.reduce(union) : { x: 0, y: 0, w: 0, h: 0 };
  return { x, y, w, h };
}

function blockAt(value: unknown, place: string): Boxed {
  if (!isObject(value) || value.scene === undefined) {
    return { box: boundsAt(value, place), scene: value as Scene };
  }
  return within(place, () => {
    sceneAt(value.scene, 'scene');
    return { scene: value.scene as Scene, box: boxAt(value.box, 'box') };
  });
}

/** The blocks of a row or a column that show something or take room. */
function blocksAt(value: unknown, place: string): Boxed[] {
  const blocks: Boxed[] = [];
  let shapes = 0;
  each(value, place, (item) => {
    if (item === null || item === undefined || item === false) return;
    const { scene, box } = blockAt(item, '');
    limit((shapes += scene.length), '', MAX_SHAPES, 'shapes so far');
    if (scene.length > 0 || box.w > 0 || box.h > 0) blocks.push({ scene, box });
  });
  return blocks;
}

/** A block's shapes, enlarged `factor` times, with the top left corner of its box at `x`, `y`. */
const shapesAt = ({ scene, box }: Boxed, x: number, y: number, factor = 1): Shape[] =>
  scene.map((shape) => transformed(shape, factor, x - factor * box.x, y - factor * box.y));

/**
 * The smallest box that holds every shape. A Text counts from its font's ascent to its descent. With
 * nothing to draw, the box is at (0, 0) and has no size.
 */
export const boundsOf = (scene: Scene): Box =>
  checked('INVALID_SCENE', () => boundsAt(scene, 'boundsOf scene'));

/** How a row and a column differ. Blocks follow one another `along` it, and are aligned `across`. */
const STACKS = {
  row: { along: 'w', across: 'h', length: 'width', words: ANCHORS, usual: 'middle' },
  column: { along: 'h', across: 'w', length: 'height', words: ALIGNS, usual: 'left' },
} as const;

function stack(name: keyof typeof STACKS, items: unknown, options: unknown): Boxed {
  const { along, across, length, words, usual } = STACKS[name];
  const { gap, share, least } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['gap', 'align', length], `${name} options`);
    return {
      gap: number(given.gap ?? 0, `${name} gap`),
      share: shareOf(given.align ?? usual, `${name} align`, words),
      least: nonNegative(given[length] ?? 0, `${name} ${length}`),
    };
  });
  const blocks = checked('INVALID_SCENE', () => blocksAt(items, `${name} blocks`));

  const gaps = Math.max(0, blocks.length - 1);
  const needed = blocks.reduce((sum, { box }) => sum + box[along], gaps * gap);
  const extent = Math.max(needed, least);
  const breadth = blocks.reduce((most, { box }) => Math.max(most, box[across]), 0);
  const spacing = gap + (extent - needed) / Math.max(1, gaps);
  let next = 0;
  const scene = blocks.flatMap((block) => {
    const [start, offset] = [next, share * (breadth - block.box[across])];
    next += block.box[along] + spacing;
    return name === 'row' ? shapesAt(block, start, offset) : shapesAt(block, offset, start);
  });
  const [w, h] = name === 'row' ? [extent, breadth] : [breadth, extent];
  const box = { x: 0, y: 0, w, h };
  // A first block that starts with a Rect could pass for the background, and cut off the others.
  const ground = blocks.length > 1 && backgroundOf(scene);
  if (ground && (ground.w < w || ground.h < h)) scene[0] = withHints(ground, { background: false });
  return { scene, box };
}

/**
 * Blocks from left to right, starting at (0, 0). `null`, `undefined`, `false` and an empty Scene
 * are skipped.
 *
 * @example
 * ```ts
 * const heading = row([[avatar], typeset(0, 0, name, style), isOnline && [dot]], { gap: 16 });
 * ```
 */
export const row = (
  blocks: readonly (Block | null | undefined | false)[],
  options: RowOptions = {},
): Boxed => stack('row', blocks, options);

/**
 * Blocks from top to bottom, starting at (0, 0). `null`, `undefined`, `false` and an empty Scene
 * are skipped.
 */
export const column = (
  blocks: readonly (Block | null | undefined | false)[],
  options: ColumnOptions = {},
): Boxed => stack('column', blocks, options);

function paddingAt(value: unknown, place: string): Point {
  if (isObject(value)) {
    return { x: nonNegative(value.x, `${place}.x`), y: nonNegative(value.y, `${place}.y`) };
  }
  const padding = nonNegative(value, place);
  return { x: padding, y: padding };
}

/**
 * A block on a ground of one colour, which starts at (0, 0).
 *
 * @example
 * ```ts
 * const badge = panel([text(0, 0, 'NEW', 'white')], 'crimson', { padding: 8, radius: 8 });
 * ```
 */
export function panel(block: Block, color: string, options: PanelOptions = {}): Boxed {
  const { padding, radius } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['padding', 'radius'], 'panel options');
    return {
      padding: paddingAt(given.padding ?? 0, 'panel padding'),
      radius: nonNegative(given.radius ?? 0, 'panel radius'),
    };
  });
  const content = checked('INVALID_SCENE', () => {
    checkedColor(color, 'panel color');
    return blockAt(block, 'panel block');
  });
  const [w, h] = [content.box.w + 2 * padding.x, content.box.h + 2 * padding.y];
  const ground = radius > 0 ? roundRect(0, 0, w, h, radius, color) : rect(0, 0, w, h, color);
  return { scene: [ground, ...shapesAt(content, padding.x, padding.y)], box: { x: 0, y: 0, w, h } };
}

/** The largest factor by which `inner` fits `outer`, up to `most`. A side of no length always fits. */
function fit(inner: Box, outer: Box, most: number): number {
  const ratios = (['w', 'h'] as const).map((it) => (inner[it] > 0 ? outer[it] / inner[it] : most));
  const factor = Math.min(most, ...ratios);
  return Number.isFinite(factor) ? factor : 1;
}

/**
 * A block's shapes in the middle of a box, or at one of its edges. The block keeps its proportions,
 * and shrinks if it does not fit. A Rect or a Pixels can serve as the box.
 *
 * @example
 * ```ts
 * const background = rect(0, 0, 1200, 630, 'navy');
 * const scene = [background, ...place(card, background)];
 * ```
 */
export function place(block: Block, box: Box, options: PlaceOptions = {}): Scene {
  const { across, down, grow } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['align', 'anchor', 'grow'], 'place options');
    return {
      across: shareOf(given.align ?? 'center', 'place align', ALIGNS),
      down: shareOf(given.anchor ?? 'middle', 'place anchor', ANCHORS),
      grow: boolean(given.grow ?? false, 'place grow'),
    };
  });
  const content = checked('INVALID_SCENE', () => blockAt(block, 'place block'));
  const room = checked('INVALID_SCENE', () => boxAt(box, 'place box'));
  const factor = fit(content.box, room, grow ? Infinity : 1);
  const x = room.x + across * (room.w - factor * content.box.w);
  const y = room.y + down * (room.h - factor * content.box.h);
  return factor > 0 ? shapesAt(content, x, y, factor) : [];
}

/**
 * A Text in the middle of a box. It is as large as fits, and no larger than `size`.
 *
 * @example
 * ```ts
 * const tile = rect(0, 0, 100, 100, 'gold');
 * const scene = [tile, label(tile, '2048', 'black', 48)];
 * ```
 */
export function label(box: Box, text: string, color: string, size?: number): Text {
  return checked('INVALID_SCENE', () => {
    const room = boxAt(box, 'label box');
    const line = textLine(text, 'label text');
    checkedColor(color, 'label color');
    const most = size === undefined ? Infinity : nonNegative(size, 'label size');
    const atOneEm = lineBox(textShape(0, 0, line, color, 1));
    const fitted = fit(atOneEm, room, most);
    const baseline = room.y + room.h / 2 - fitted * (atOneEm.y + atOneEm.h / 2);
    return textShape(room.x + room.w / 2, baseline, text, color, fitted, 'center');
  });
}
