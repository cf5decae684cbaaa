// Layout. Each function takes nodes and returns nodes, so there is nothing to resolve later.
import { boolean, checked, each, isObject } from '../check/expect';
import { nonNegative, number, oneOf } from '../check/expect';
import { optionsOf } from '../check/options';
import { color as checkedColor } from '../color/normal';
import { IDENTITY, multiply, transformPoint } from '../geometry/matrix';
import type { Box, Point } from '../geometry/plane';
import { blockAt, boxAt, layoutBounds, sceneArgument } from './builders/arguments';
import { roundRect } from './builders/figures';
import { rect, text as textShape } from './builders/shapes';
import { holdsScene, SceneChecker } from './check';
import { withHints, type Block, type Boxed, type Scene, type SceneNode, type Text } from './nodes';
import { lineBox, textLine } from './text-metrics';
import { transformed } from './transformed';
import { backgroundOf } from './viewport';

/** The options of {@link row}. */
export interface RowOptions {
  /** The room between two blocks. It is 0 by default. */
  readonly gap?: number | undefined;
  /**
   * Where a block lies that is shorter than the row. It is `'middle'` by default. `'baseline'` lines up
   * the first text of each block, and the bottom of a block that has none.
   */
  readonly align?: 'top' | 'middle' | 'bottom' | 'baseline' | undefined;
  /** The minimum width of the row. What the blocks leave of it is shared between the gaps. */
  readonly width?: number | undefined;
}

/** The options of {@link column}. */
export interface ColumnOptions {
  /** The room between two blocks. It is 0 by default. */
  readonly gap?: number | undefined;
  /** Where a block lies that is narrower than the column. It is `'left'` by default. */
  readonly align?: 'left' | 'center' | 'right' | undefined;
  /** The minimum height of the column. What the blocks leave of it is shared between the gaps. */
  readonly height?: number | undefined;
  /** The minimum width of the column. */
  readonly width?: number | undefined;
}

/** The options of {@link panel}. */
export interface PanelOptions {
  /** The room around the block: one number, or `x` at its sides and `y` above and below it. */
  readonly padding?: number | Point | undefined;
  /** The radius of the corners. It is at most half of the shorter side, which makes a pill. */
  readonly radius?: number | undefined;
  /** The minimum width of the panel, padding included. A narrower block lies in its middle. */
  readonly width?: number | undefined;
  /** The minimum height of the panel, padding included. A shorter block lies in its middle. */
  readonly height?: number | undefined;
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

/** The fraction of the spare room that one of three words leaves before a block: none, half or all. */
const fractionOf = (word: unknown, place: string, words: readonly unknown[]): number =>
  words.indexOf(oneOf(word, place, words)) / 2;

function boxedAt(value: unknown, place: string, checker?: SceneChecker): Boxed {
  const { given, scene } = blockAt(value, place, checker);
  return { scene: given, box: holdsScene(value) ? boxAt(value, place) : layoutBounds(scene) };
}

/** The blocks of a row or a column that show something or take room. */
function blocksAt(value: unknown, place: string): Boxed[] {
  const blocks: Boxed[] = [];
  const checker = new SceneChecker();
  each(value, place, (item) => {
    if (item === null || item === undefined || item === false) return;
    const { scene, box } = boxedAt(item, '', checker);
    if (scene.length > 0 || box.w > 0 || box.h > 0) blocks.push({ scene, box });
  });
  return blocks;
}

/** A block's nodes, enlarged `factor` times, with the top left corner of its box at `x`, `y`. */
const nodesAt = ({ scene, box }: Boxed, x: number, y: number, factor = 1): SceneNode[] =>
  scene.map((node) => transformed(node, factor, x - factor * box.x, y - factor * box.y));

/**
 * The smallest box that holds every node. A Text counts from its font's ascent to its descent, and a
 * shadow takes no room. With nothing to draw, the box is at (0, 0) and has no size.
 */
export const boundsOf = (block: Block): Box =>
  checked('INVALID_SCENE', () => layoutBounds(sceneArgument('boundsOf', block)));

/** The height of the baseline of the first text among nodes. */
function baselineOf(nodes: Scene, matrix = IDENTITY): number | undefined {
  for (const node of nodes) {
    if (node.tag === 'Text' || node.tag === 'Glyphs') return transformPoint(matrix, node).y;
    if (node.tag !== 'Group' || node.shadow) continue;
    const inner = baselineOf(node.children, multiply(matrix, node.transform ?? IDENTITY));
    if (inner !== undefined) return inner;
  }
  return undefined;
}

/** How a row and a column differ. Blocks follow one another `along` it, and are aligned `across`. */
const STACKS = {
  row: { along: 'w', across: 'h', sizes: ['width'], defaultAlign: 'middle' },
  column: { along: 'h', across: 'w', sizes: ['height', 'width'], defaultAlign: 'left' },
} as const;

function stack(name: keyof typeof STACKS, items: unknown, options: unknown): Boxed {
  const { along, across, sizes, defaultAlign } = STACKS[name];
  const words = name === 'row' ? [...ANCHORS, 'baseline'] : ALIGNS;
  const { gap, align, least } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['gap', 'align', ...sizes], `${name} options`);
    return {
      gap: number(given.gap ?? 0, `${name} gap`),
      align: oneOf(given.align ?? defaultAlign, `${name} align`, words),
      least: sizes.map((size) => nonNegative(given[size] ?? 0, `${name} ${size}`)),
    };
  });
  const [leastLength, leastBreadth = 0] = least;
  const blocks = checked('INVALID_SCENE', () => blocksAt(items, `${name} blocks`));

  // Each block has an alignment line, at some distance from its edge. The lines of all blocks coincide.
  const fraction = align === 'baseline' ? 0 : words.indexOf(align) / 2;
  const lines = blocks.map(({ scene, box }) =>
    align === 'baseline' ? (baselineOf(scene) ?? box.y + box.h) - box.y : fraction * box[across],
  );
  const line = lines.reduce((most, it) => Math.max(most, it), fraction * leastBreadth);

  const gaps = Math.max(0, blocks.length - 1);
  const needed = blocks.reduce((sum, { box }) => sum + box[along], gaps * gap);
  const spacing = gap + (leastLength > 0 ? Math.max(0, leastLength - needed) / (gaps || 1) : 0);
  let next = 0;
  const starts = blocks.map(({ box }) => {
    const start = next;
    next += box[along] + spacing;
    return start;
  });
  // A negative gap may put a block before the first, or end the last before another.
  const first = starts.reduce((lowest, it) => Math.min(lowest, it), 0);
  let [length, breadth] = [leastLength, leastBreadth];
  const scene = blocks.flatMap((block, i) => {
    const [start, offset] = [starts[i] - first, line - lines[i]];
    length = Math.max(length, start + block.box[along]);
    breadth = Math.max(breadth, offset + block.box[across]);
    return name === 'row' ? nodesAt(block, start, offset) : nodesAt(block, offset, start);
  });
  const [w, h] = name === 'row' ? [length, breadth] : [breadth, length];
  // A first block that starts with a Rect could pass for the background, and cut off the others.
  const background = blocks.length > 1 && backgroundOf(scene);
  if (background && (background.w < w || background.h < h)) {
    scene[0] = withHints(background, { background: false });
  }
  return { scene, box: { x: 0, y: 0, w, h } };
}

/**
 * Blocks from left to right, starting at (0, 0). `null`, `undefined`, `false` and an empty Scene
 * are skipped.
 *
 * @example
 * ```ts
 * const heading = row([circle(0, 0, 8, 'lime'), text(0, 0, 'Ada', 'black', 16)], { gap: 8 });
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
 * A block on a background of one colour, which starts at (0, 0).
 *
 * @example
 * ```ts
 * const badge = panel(text(0, 0, 'NEW', 'white', 14), 'crimson', { padding: 8, radius: 8 });
 * ```
 */
export function panel(block: Block, color: string, options: PanelOptions = {}): Boxed {
  const { padding, radius, width, height } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['padding', 'radius', 'width', 'height'], 'panel options');
    return {
      padding: paddingAt(given.padding ?? 0, 'panel padding'),
      radius: nonNegative(given.radius ?? 0, 'panel radius'),
      width: nonNegative(given.width ?? 0, 'panel width'),
      height: nonNegative(given.height ?? 0, 'panel height'),
    };
  });
  const content = checked('INVALID_SCENE', () => {
    checkedColor(color, 'panel color');
    return boxedAt(block, 'panel block');
  });
  const x = Math.max(padding.x, (width - content.box.w) / 2);
  const y = Math.max(padding.y, (height - content.box.h) / 2);
  const [w, h] = [content.box.w + 2 * x, content.box.h + 2 * y];
  const background = radius > 0 ? roundRect(0, 0, w, h, radius, color) : rect(0, 0, w, h, color);
  return { scene: [background, ...nodesAt(content, x, y)], box: { x: 0, y: 0, w, h } };
}

/** The largest factor by which `inner` fits `outer`, up to `most`. A side of no length always fits. */
function fit(inner: Box, outer: Box, most: number): number {
  const ratios = (['w', 'h'] as const).map((it) => (inner[it] > 0 ? outer[it] / inner[it] : most));
  const factor = Math.min(most, ...ratios);
  return Number.isFinite(factor) ? factor : 1;
}

/**
 * A block's nodes in the middle of a box, or at one of its edges. The block keeps its proportions,
 * and shrinks if it does not fit. Any block can serve as the box.
 *
 * @example
 * ```ts
 * const background = rect(0, 0, 1200, 630, 'navy');
 * const scene = [background, ...place(text(0, 0, 'Hello', 'white', 96), background)];
 * ```
 */
export function place(block: Block, box: Box | Block, options: PlaceOptions = {}): Scene {
  const { across, down, grow } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['align', 'anchor', 'grow'], 'place options');
    return {
      across: fractionOf(given.align ?? 'center', 'place align', ALIGNS),
      down: fractionOf(given.anchor ?? 'middle', 'place anchor', ANCHORS),
      grow: boolean(given.grow ?? false, 'place grow'),
    };
  });
  const content = checked('INVALID_SCENE', () => boxedAt(block, 'place block'));
  const room = checked('INVALID_SCENE', () => boxAt(box, 'place box'));
  const factor = fit(content.box, room, grow ? Infinity : 1);
  const x = room.x + across * (room.w - factor * content.box.w);
  const y = room.y + down * (room.h - factor * content.box.h);
  return factor > 0 ? nodesAt(content, x, y, factor) : [];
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
export function label(box: Box | Block, text: string, color: string, size?: number): Text {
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
