// A snake is Rects along its straight runs, a disc at each bend, and a head and a tail that point
// one of four ways. The same few outlines recur, which is quick to rasterise, and the pieces
// overlap, so that no seam shows between them.
import type { Point, Viewport } from '../../geometry/plane';
import { circle, polygon, rect } from '../../scene/builders/shapes';
import type { Polygon, Rect, Scene, Shape } from '../../scene/nodes';
import type { Direction } from '../game';
import { CELL, DIRECTIONS, onBoard, OPPOSITE, sameCell, STEP } from '../shared/grid';
import { centre } from './board';
import type { Snake } from './frame';

/** Half the width of a body. */
const RADIUS = 7;
const HALF = CELL / 2;
const CRASHES: readonly unknown[] = ['head-collision', 'snake-collision'];
const PUPIL = '#10131a';

/** Points as [ahead, aside], in scene units from the centre of a cell. */
type LocalPoints = readonly (readonly [ahead: number, aside: number])[];

/**
 * A whole outline, given one side of it. Its points are rounded to sixteenths, which floating point
 * adds exactly, so the outline is the same in every cell.
 */
function mirrored(steps: number, side: (t: number) => readonly [number, number]): LocalPoints {
  const half = Array.from({ length: steps + 1 }, (_, i) =>
    side(i / steps).map((length) => Math.round(length * 16) / 16),
  );
  return [
    ...half.map(([ahead, aside]) => [ahead, aside] as const),
    ...half.map(([ahead, aside]) => [ahead, -aside] as const).reverse(),
  ];
}

/** An egg, widest at the cheeks and narrow at the snout. */
const HEAD = /* @__PURE__ */ mirrored(24, (t) => {
  const [cos, sin] = [Math.cos(t * Math.PI), Math.sin(t * Math.PI)];
  return [9.5 * cos, 8.875 * sin ** 0.85 * (1 - 0.12 * cos)];
});

/** A taper to a round tip. Its first point lies inside the body. */
const TAIL = /* @__PURE__ */ mirrored(17, (t) => {
  if (t === 0) return [HALF + 4, 0];
  const along = Math.sin((((t * 17 - 1) / 16) * Math.PI) / 2);
  return [HALF - 18 * along, RADIUS * (1 - along ** 12) ** 0.5 * (1 - 0.7 * along ** 1.5)];
});

const CROSS: LocalPoints = [
  [0, 0.875],
  [1.75, 2.625],
  [2.625, 1.75],
  [0.875, 0],
  [2.625, -1.75],
  [1.75, -2.625],
  [0, -0.875],
  [-1.75, -2.625],
  [-2.625, -1.75],
  [-0.875, 0],
  [-2.625, 1.75],
  [-1.75, 2.625],
];

function offset({ x, y }: Point, facing: Direction, ahead: number, aside: number): Point {
  const step = STEP[facing];
  return { x: x + step.x * ahead - step.y * aside, y: y + step.y * ahead + step.x * aside };
}

const placed = (outline: LocalPoints, at: Point, facing: Direction, color: string): Polygon =>
  polygon(
    outline.map(([ahead, aside]) => offset(at, facing, ahead, aside)),
    color,
  );

/** The body from `from`, straight on for `length` units. */
function run(from: Point, direction: Direction, length: number, color: string): Rect {
  const [a, b] = [offset(from, direction, 0, -RADIUS), offset(from, direction, length, RADIUS)];
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return rect(x, y, Math.abs(a.x - b.x), Math.abs(a.y - b.y), color);
}

/** How one segment joins the next. An open link crosses the edge: it wraps, or hits the wall. */
interface Link {
  readonly direction: Direction;
  readonly open: boolean;
}

function link(from: Point, to: Point, { width, height }: Viewport): Link | undefined {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const inside = onBoard(from, width, height) && onBoard(to, width, height);
  const near = DIRECTIONS.find((direction) => STEP[direction].x === dx && STEP[direction].y === dy);
  if (near) return { direction: near, open: !inside };
  const far = DIRECTIONS.find(
    (direction) =>
      STEP[direction].x * (1 - width) === dx && STEP[direction].y * (1 - height) === dy,
  );
  return far && inside ? { direction: far, open: true } : undefined;
}

function head(at: Point, facing: Direction, color: string, crossColor: string | undefined): Scene {
  // The whites meet over the centre of the cell, so a picture in characters shows the head too.
  const eyes = [-3.25, 3.25].flatMap((aside): Scene => {
    const [eye, pupil] = [offset(at, facing, 1, aside), offset(at, facing, 2.5, aside)];
    if (crossColor) return [placed(CROSS, eye, 'Right', crossColor)];
    return [circle(eye.x, eye.y, 3.625, '#ffffff'), circle(pupil.x, pupil.y, 1.75, PUPIL)];
  });
  return [placed(HEAD, at, facing, color), ...eyes];
}

/** A snake in one opaque colour. A dead one has crosses of `deadEyes` for eyes. */
export function drawSnake(snake: Snake, size: Viewport, color: string, deadEyes: string): Scene {
  const { body } = snake;
  const shown = (cell: Point): boolean => onBoard(cell, size.width, size.height);
  const cells = body.filter((cell, i) => i === 0 || !sameCell(cell, body[i - 1]));
  const links = cells.slice(1).map((cell, i) => link(cells[i], cell, size));
  // A head that has gone through the wall, or into another snake, is drawn against it.
  const first = links[0] && (!shown(cells[0]) || CRASHES.includes(snake.death?.cause)) ? 1 : 0;
  const last = cells.length - 1;
  // A stacked tail will stay where it is for a turn, and is drawn blunt.
  const tapers =
    last > first &&
    links[last - 1]?.open === false &&
    !sameCell(cells[last], body[body.length - 2]);

  const shapes: Shape[] = [];
  /** Where the straight run that is being followed began. */
  let start: Point | undefined;
  for (let i = first; i <= last; i++) {
    if (!shown(cells[i])) continue;
    const at = centre(cells[i]);
    const [before, after] = [i > first ? links[i - 1] : undefined, links.at(i)];
    const tail = tapers && i === last;
    if (before?.open) start = offset(at, before.direction, -HALF, 0);
    const straight = before !== undefined && before.direction === after?.direction;
    const runToHere = (direction: Direction, from: Point, beyond: number): Rect =>
      run(from, direction, Math.abs(at.x - from.x) + Math.abs(at.y - from.y) + beyond, color);
    if (!straight) {
      if (before && start) shapes.push(runToHere(before.direction, start, tail ? -HALF : 0));
      if (before && tail) shapes.push(placed(TAIL, at, OPPOSITE[before.direction], color));
      else if (i > first) shapes.push(circle(at.x, at.y, RADIUS, color));
      start = at;
    }
    if (after?.open && start) shapes.push(runToHere(after.direction, start, HALF));
  }
  if (last < 0 || !shown(cells[first])) return shapes;
  const facing = OPPOSITE[links[0]?.direction ?? 'Down'];
  return [
    ...shapes,
    ...head(centre(cells[first]), facing, color, snake.death ? deadEyes : undefined),
  ];
}
