// Moving shapes by CSS. A shape is written where it comes to rest, and the style of its group says how
// it differs at the other end of its way:
//
//   --x, --y  its offset        --c  its colour there, where --d is its own
//   --w, --h  its scale         --o  its opacity there, where --p is its own
//   --r       the way is reversed: the shape is written where it starts, and is gone at the end
//
// The rules work out `--m`, how far the shape now is towards that other end, from 0 to 1.
import { overlaps, union } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { boxOf, opacityOf, type Move } from '../../scene/animation/transition';
import { shapeBounds } from '../../scene/bounds';
import type { DeviceScene } from '../../render/device-scene';
import type { Pixels, Shape } from '../../scene/nodes';
import { transformed } from '../../scene/transformed';
import { px } from '../shape';
import type { Element } from './timeline';

/** The share of the current picture's motion that is still to come. */
const LEFT = '--sceneprint-left';

/** Only a variable that is declared as a number changes smoothly. Its name reaches the whole page. */
export const MOTION_PROPERTY = `@property ${LEFT}{syntax:"&lt;number>";inherits:true;initial-value:0}\n`;

/** The keyframes at the two ends of a motion. The curve is the one that `eased` gives. */
export const AT_START = `${LEFT}:1;animation-timing-function:cubic-bezier(.333,0,.667,1)`;
export const AT_END = `${LEFT}:0`;

const offset = (name: string): string => `calc(var(${name})*var(--m))`;
const factor = (name: string): string => `calc(1 + (var(${name}) - 1)*var(--m))`;

/** The rules for the groups within the class `name`. A group moves only in its first picture. */
export function motionRules(name: string): string {
  const having = (variable: string): string => `.${name} g[style*="${variable}"]`;
  const matrix = [factor('--w'), 0, 0, factor('--h'), offset('--x'), offset('--y')];
  return (
    `.${name} g[style]{--m:calc(var(${LEFT})*max(0,var(--a) + 1 - var(--t)));--w:1;--h:1;--p:1}\n` +
    `${having('--r')}{--m:calc(1 - var(${LEFT}))}\n` +
    `${having('--x')}{transform:matrix(${matrix.join()})}\n` +
    `${having('--o')}>*{opacity:calc(var(--p) + (var(--o) - var(--p))*var(--m))}\n` +
    `@supports (fill:color-mix(in srgb,red,red)){${having('--c')}>*{fill-opacity:1;` +
    'fill:color-mix(in srgb,var(--c) calc(var(--m)*100%),var(--d))}}\n'
  );
}

const hasArea = ({ w, h }: Box): boolean => w > 0 && h > 0;

/** The style that stretches the box `own` to `other`. */
function transformStyle(own: Box, other: Box): string {
  const [w, h] = [px(other.w / own.w), px(other.h / own.h)];
  const [x, y] = [px(other.x - own.x * w), px(other.y - own.y * h)];
  if (w !== 1 || h !== 1) return `;--x:${x};--y:${y};--w:${w};--h:${h}`;
  return x === 0 && y === 0 ? '' : `;--x:${x};--y:${y}`;
}

function colorStyle(own: Shape, other: Shape): string {
  if (own.tag !== 'Pixels' && other.tag !== 'Pixels') {
    return own.color === other.color ? '' : `;--c:${other.color};--d:${own.color}`;
  }
  const [here, there] = [own, other].map((it) => px(opacityOf((it as Pixels).image)));
  return here === there ? '' : `;--o:${there};--p:${here}`;
}

/** The element for a move in scene units, or none if no part of it shows. */
function movingElement(
  move: Move,
  { scale, content }: DeviceScene,
  markupOf: (shape: Shape) => string,
): Element | undefined {
  const [from, to] = [move.from, move.to].map((it) => transformed(it, scale, content.x, content.y));
  // A shape of no size cannot be stretched, so one that shrinks to nothing is written as it starts.
  const leaves = move.fades === 'out' || !hasArea(boxOf(to));
  const [own, other] = leaves ? [from, to] : [to, from];
  const reach = union(shapeBounds(from), shapeBounds(to));
  const shows = Number.isFinite(reach.w + reach.h) && overlaps(reach, content);
  if (!shows || !hasArea(boxOf(own))) return undefined;

  const change = move.fades
    ? ';--o:0'
    : transformStyle(boxOf(own), boxOf(other)) + colorStyle(own, other);
  const markup = markupOf(own);
  return {
    // The rule that fades an element would replace an opacity of its own.
    markup: move.fades && markup.includes(' opacity="') ? `<g>${markup}</g>` : markup,
    motion: change + (leaves ? ';--r:1' : ''),
    leaves,
  };
}

/** The moves of Rects that end side by side with another, as the cells of a falling block do. */
function tiled(moves: readonly Move[]): Set<Move> {
  const cells = moves.filter(({ to, fades }) => to.tag === 'Rect' && !fades);
  const corner = (x: number, y: number): string => `${px(x)} ${px(y)}`;
  const byCorner = new Map(cells.map((it) => [corner(boxOf(it.to).x, boxOf(it.to).y), it]));
  return new Set(
    cells.flatMap((cell) => {
      const { x, y, w, h } = boxOf(cell.to);
      const next = [corner(x + w, y), corner(x, y + h)].map((it) => byCorner.get(it));
      return next.flatMap((other) => (other && other !== cell ? [cell, other] : []));
    }),
  );
}

/** An element or nothing for each of a picture's moves. */
export function movingElements(
  moves: readonly Move[],
  device: DeviceScene,
  markupOf: (shape: Shape) => string,
): (Element | undefined)[] {
  // Underlays lie on whole pixels and cannot move, so hard edges keep the seams closed instead.
  const cells = tiled(moves);
  const hard = (shape: Shape): string =>
    markupOf(shape).replace('/>', ' shape-rendering="crispEdges"/>');
  return moves.map((move) => movingElement(move, device, cells.has(move) ? hard : markupOf));
}
