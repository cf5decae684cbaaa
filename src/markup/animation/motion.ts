// Moving things by CSS. A leaf is written where it comes to rest, and the style of its `<g>` says how
// it differs at the other end of its way:
//
//   --x, --y  its offset        --c  its colour there, where --d is its own
//   --w, --h  its scale         --s  that colour is a stroke's
//   --r       the way is reversed: the leaf is written where it starts, and is gone at the end
//
// The rules work out `--m`, how far the leaf now is towards that other end, from 0 to 1. A Group has its
// transform and its opacity as formulas of `--m`, and shows only while it moves.
import { Budget } from '../../check/limits';
import { opacityOf } from '../../color/packed';
import { cornersOf, grown, hasArea, NO_BOX, overlaps, union } from '../../geometry/boxes';
import { determinant, inverse, rotation, scaleOf, scaling } from '../../geometry/matrix';
import { transformBox, translation, type Matrix } from '../../geometry/matrix';
import type { Box } from '../../geometry/plane';
import { scaledStyle, type StrokeStyle } from '../../geometry/stroke/style';
import { BLUR_REACH } from '../../image/blur';
import type { DeviceScene } from '../../render/device-scene';
import { isBox, type Drawable, type Layer, type PlacedFigure } from '../../render/drawable';
import { Placer } from '../../render/place';
import { isNear, type GroupMove, type LeafMove } from '../../scene/animation/moves';
import type { Move, Pose, Step } from '../../scene/animation/moves';
import { transformAt } from '../../scene/animation/tween';
import type { LeafNode } from '../../scene/animation/things';
import { inkBounds } from '../../scene/bounds';
import { asPath, outlined } from '../../scene/figures';
import type { SceneNode } from '../../scene/nodes';
import { lineBox } from '../../scene/text-metrics';
import { px } from '../document';
import { transformAttribute, type MarkupWriter } from '../writer';
import { tileMarkup, tilesAmong, underlaysAmong } from './seams';
import type { Element } from './timeline';

/** The fraction of the current picture's motion that is still to come. */
const LEFT = '--sceneprint-left';

/** Only a variable that is declared as a number changes smoothly. Its name reaches the whole page. */
export const MOTION_PROPERTY = `@property ${LEFT}{syntax:"&lt;number>";inherits:true;initial-value:0}\n`;

/** The keyframes at the two ends of a motion. The curve is the one that `eased` gives. */
export const AT_START = `${LEFT}:1;animation-timing-function:cubic-bezier(.333,0,.667,1)`;
export const AT_END = `${LEFT}:0`;

const offset = (name: string): string => `calc(var(${name})*var(--m))`;
const factor = (name: string): string => `calc(1 + (var(${name}) - 1)*var(--m))`;

const BLEND = 'color-mix(in srgb,var(--c) calc(var(--m)*100%),var(--d))';

/** The rules for the groups within the class `name`. A group moves only in its first picture. */
export function motionRules(name: string): string {
  const having = (variable: string): string => `.${name} g[style*="${variable}"]`;
  const matrix = [factor('--w'), 0, 0, factor('--h'), offset('--x'), offset('--y')];
  return (
    `.${name} g[style]{--m:calc(var(${LEFT})*max(0,var(--a) + 1 - var(--t)));--w:1;--h:1}\n` +
    `${having('--r')}{--m:calc(1 - var(${LEFT}))}\n` +
    `${having('--x')}{transform:matrix(${matrix.join()})}\n` +
    `@supports (fill:color-mix(in srgb,red,red)){${having('--c')}>*{fill-opacity:1;fill:${BLEND}}\n` +
    `${having('--s')}>*{fill:none;stroke-opacity:1;stroke:${BLEND}}}\n`
  );
}

/** The style that stretches the box `own` to `other`. */
function transformStyle(own: Box, other: Box): string {
  const [w, h] = [px(other.w / own.w), px(other.h / own.h)];
  const [x, y] = [px(other.x - own.x * w), px(other.y - own.y * h)];
  if (w !== 1 || h !== 1) return `;--x:${x};--y:${y};--w:${w};--h:${h}`;
  return x === 0 && y === 0 ? '' : `;--x:${x};--y:${y}`;
}

function colorStyle(own: LeafNode, other: LeafNode): string {
  if (!('color' in own && 'color' in other) || own.color === other.color) return '';
  return `;--c:${other.color};--d:${own.color}${'stroke' in own ? ';--s:1' : ''}`;
}

/** A box that is stretched as a leaf is. */
const boxOf = (leaf: LeafNode): Box => (leaf.tag === 'Text' ? lineBox(leaf) : inkBounds(leaf));

/** A number that goes from `from` to `to` as `--m` goes from 1 to 0. */
function changing(from: number, to: number, unit = ''): string {
  const [end, way] = [to, from - to].map((it) => Math.round(it * 1e6) / 1e6);
  return way === 0 ? `${end}${unit}` : `calc(${end}${unit} + ${way}${unit}*var(--m))`;
}

const NO_CHANGE = ['translate(0px,0px)', 'rotate(0rad)', 'matrix(1,0,0,1,0,0)'];

/** The style of a Group that `matrix` places, and whose children are written `zoom` times too large. */
function groupStyle({ group, pivot, from, to }: GroupMove, matrix: Matrix, zoom: number): string {
  const [scale, , , , dx, dy] = matrix;
  const formula = (read: (pose: Pose) => number, unit?: string): string =>
    changing(read(from), read(to), unit);
  const x = formula((it) => px(it.x * scale + dx), 'px');
  const y = formula((it) => px(it.y * scale + dy), 'px');
  const stretch = [0, 1, 2, 3].map((i) => formula((it) => it.stretch[i] / zoom));
  const transforms = [
    `translate(${x},${y})`,
    `rotate(${formula((it) => it.angle, 'rad')})`,
    `matrix(${stretch.join()},0,0)`,
    `translate(${px(-pivot.x * scale * zoom)}px,${px(-pivot.y * scale * zoom)}px)`,
  ].filter((it) => !NO_CHANGE.includes(it));

  let alpha = 1;
  for (const color of [group.tint, group.shadow?.color, group.stroke?.color]) {
    if (color) alpha *= opacityOf(color);
  }
  const opacity = `opacity:${formula((it) => it.opacity * alpha)}`;
  return transforms.length > 0 ? `transform:${transforms.join(' ')};${opacity}` : opacity;
}

/** The steps of a Group that is drawn as its outline. It is `outlined`, for things that move. */
function outlinedSteps(steps: readonly Step[], style: StrokeStyle, color: string): Step[] {
  return steps.map((step): Step => {
    if (step.tag === 'LeafMove') {
      const [from, to] = [step.from, step.to].map((it) => outlined(it, style, color) as LeafNode);
      return { ...step, from, to };
    }
    if (step.tag !== 'GroupMove') return outlined(step, style, color);
    const { clip, shadow, stroke } = step.group;
    // CSS scales a line with its Group, so its width is right for the Group's size halfway.
    const area = Math.abs(determinant(transformAt(step, 0.5))) || 1;
    const inner = scaledStyle(style, area ** -0.5);
    const wider = { ...inner, width: inner.width + (stroke?.width ?? 0) };
    const edged = shadow ? [] : clip ? [clip] : step.steps;
    return { ...step, group: { tag: 'Group' }, steps: outlinedSteps(edged, wider, color) };
  });
}

/** A step that is no GroupMove, in pixels. */
interface Placed extends Omit<Element, 'markup'> {
  readonly items: readonly Drawable[];
}

/** A Group that flips may show any of its content on the way. This many pixels around it are written. */
const FURTHEST = 1 << 14;
/** In pixels. The seams at the picture's edge can only be closed if the figures beyond it are there. */
const SEAM_MARGIN = 2;

/** What may show of a Group's children at some time of its motion, if `window` shows around it. */
function windowWithin(move: GroupMove, window: Box, furthest: number): Box {
  const { pivot, from, to } = move;
  // What lies around the pivot, before the Group is rotated and stretched.
  let around = [from, to]
    .map(({ x, y }) => transformBox(translation(-x, -y), window))
    .reduce(union);
  if (from.angle === to.angle) around = transformBox(rotation(-to.angle), around);
  else {
    const radius = Math.max(...cornersOf(around).map(({ x, y }) => Math.hypot(x, y)));
    around = grown(NO_BOX, radius);
  }
  const isMirrored = (i: number): boolean => !(from.stretch[i] * to.stretch[i] > 0);
  const isSheared = [from, to].some(
    ({ stretch }) => !isNear(Math.hypot(stretch[1], stretch[2]), 0),
  );
  const unstretched =
    isMirrored(0) || isMirrored(3) || isSheared
      ? grown(around, furthest)
      : [from, to].map(({ stretch }) => transformBox(inverse(stretch), around)).reduce(union);
  return transformBox(translation(pivot.x, pivot.y), unstretched);
}

/** Writes moves whose coordinates `matrix` enlarges and shifts, where `window` may show. */
class MotionWriter {
  private readonly placer = new Placer(new Budget(), 'pixels');

  constructor(
    private readonly writer: MarkupWriter,
    private readonly matrix: Matrix,
    private readonly window: Box,
  ) {}

  /** An element for each step, or nothing for one of which no part shows. */
  elements(steps: readonly Step[]): (Element | undefined)[] {
    const placed = steps.map((step): Placed => {
      if (step.tag === 'GroupMove') return { items: [] };
      return step.tag === 'LeafMove' ? this.leaf(step) : { items: this.place(step, this.window) };
    });
    const tiles = tilesAmong(placed.flatMap(({ items }) => items));
    const rigid = placed.flatMap(({ items, motion }) => (motion === undefined ? items : []));
    const underlays = underlaysAmong(rigid, this.window);
    const markupOf = (item: Drawable): string => {
      if (isBox(item) && tiles.has(item)) return tileMarkup(item, this.writer);
      const underlay = underlays.get(item);
      return (underlay ? this.writer.element(underlay) : '') + this.writer.element(item);
    };
    return steps.map((step, i) => {
      if (step.tag === 'GroupMove') return this.group(step);
      const { items, ...style } = placed[i];
      return items.length > 0 ? { markup: items.map(markupOf).join(''), ...style } : undefined;
    });
  }

  private place(node: SceneNode, window: Box): Drawable[] {
    return this.placer.placeScene([node], this.matrix, window);
  }

  private leaf({ from, to }: LeafMove): Placed {
    const inPixels = (box: Box): Box => transformBox(this.matrix, box);
    // A leaf of no size cannot be stretched, so one that shrinks to nothing is written as it starts.
    const leaves = !hasArea(boxOf(to));
    const [own, other] = leaves ? [from, to] : [to, from];
    const reach = inPixels(union(inkBounds(from), inkBounds(to)));
    const shows = Number.isFinite(reach.w + reach.h) && overlaps(reach, this.window);
    if (!shows || !hasArea(boxOf(own))) return { items: [] };
    const motion =
      transformStyle(inPixels(boxOf(own)), inPixels(boxOf(other))) + colorStyle(own, other);
    return { items: this.place(own, reach), motion: motion + (leaves ? ';--r:1' : ''), leaves };
  }

  private group(move: GroupMove): Element | undefined {
    const { from, to } = move;
    // The children are written at the largest size that they reach.
    const zoom = Math.max(scaleOf(from.stretch), scaleOf(to.stretch));
    const k = this.matrix[0] * zoom;
    if (!(k > 0 && k < Infinity)) return undefined;
    const shown = transformBox(inverse(this.matrix), this.window);
    const window = transformBox(scaling(k), windowWithin(move, shown, FURTHEST / k));
    const body = this.withEffects(move, k, grown(window, SEAM_MARGIN));
    if (!body) return undefined;

    const markup = `<g style="${groupStyle(move, this.matrix, zoom)}">${body}</g>`;
    return { markup, motion: '', leaves: true };
  }

  /** A Group's children, `k` pixels to a unit, under its effects but without their alpha. */
  private withEffects({ group, steps }: GroupMove, k: number, window: Box): string {
    const { stroke, clip, shadow, blur = 0, tint } = group;
    const radius = k * Math.hypot(blur, (shadow?.blur ?? 0) / 2);
    const [x, y] = [k * (shadow?.x ?? 0), k * (shadow?.y ?? 0)];
    const bounds = { ...window, x: window.x - x, y: window.y - y };
    const inner = new MotionWriter(this.writer, scaling(k), grown(bounds, BLUR_REACH * radius));
    let body = '';
    const drawn = stroke ? outlinedSteps(steps, stroke, stroke.color.slice(0, 7)) : steps;
    for (const it of inner.elements(drawn)) {
      if (it) body += it.motion ? `<g style="${it.motion.slice(1)}">${it.markup}</g>` : it.markup;
    }
    const apply = (effect: Partial<Layer>): void => {
      body &&= this.writer.layer({ tag: 'Layer', bounds, opacity: 1, ...effect }, body);
    };
    if (clip) {
      const filled = clip.tag === 'Path' && clip.stroke ? asPath(clip, '#000000') : clip;
      const figure = inner.place(filled, inner.window).at(0);
      if (!figure) return '';
      apply({ clip: figure as PlacedFigure });
    }
    if (shadow || radius > 0)
      apply({ blur: { sigma: { x: radius, y: radius }, color: shadow?.color.slice(0, 7) } });
    if (tint) apply({ tint: tint.slice(0, 7) });
    return body && (x || y) ? `<g${transformAttribute([1, 0, 0, 1, x, y])}>${body}</g>` : body;
  }
}

/** An element or nothing for each of a picture's moves. */
export function movingElements(
  moves: readonly Move[],
  { scale, content }: DeviceScene,
  writer: MarkupWriter,
): (Element | undefined)[] {
  return new MotionWriter(writer, [scale, 0, 0, scale, content.x, content.y], content).elements(
    moves,
  );
}
