// SVG path data as subpaths of lines and cubic curves.
import { cubicControl, type Curve } from '../curves';
import type { Point } from '../plane';
import { arcBetween } from './ellipse';
import { PathReader } from './reader';
import { limitPoints, type Segment, type Subpath } from './subpath';

const COMMANDS = 'MmLlHhVvCcSsQqTtAaZz';
const ORIGIN = { x: 0, y: 0 };

/** Where the pen is, and the control point that an S or a T command would mirror. */
interface Pen {
  readonly at: Point;
  readonly cubic?: Point;
  readonly quadratic?: Point;
}

const mirrored = (control: Point | undefined, about: Point): Point =>
  control ? { x: 2 * about.x - control.x, y: 2 * about.y - control.y } : about;

const quadraticAsCubic = (from: Point, control: Point, to: Point): Curve => ({
  from,
  c1: cubicControl(from, control),
  c2: cubicControl(to, control),
  to,
});

const lineTo = (from: Point, to: Point): [Segment[], Pen] => [[{ from, to }], { at: to }];

/** Reads the numbers of a command that draws. Gives what it draws, and the pen after it. */
function draw(command: string, origin: Point, pen: Pen, reader: PathReader): [Segment[], Pen] {
  const from = pen.at;
  switch (command) {
    case 'H':
      return lineTo(from, { x: origin.x + reader.number(), y: from.y });
    case 'V':
      return lineTo(from, { x: from.x, y: origin.y + reader.number() });
    case 'C':
    case 'S': {
      const c1 = command === 'C' ? reader.point(origin) : mirrored(pen.cubic, from);
      const [c2, to] = [reader.point(origin), reader.point(origin)];
      return [[{ from, c1, c2, to }], { at: to, cubic: c2 }];
    }
    case 'Q':
    case 'T': {
      const control = command === 'Q' ? reader.point(origin) : mirrored(pen.quadratic, from);
      const to = reader.point(origin);
      return [[quadraticAsCubic(from, control, to)], { at: to, quadratic: control }];
    }
    case 'A': {
      const [rx, ry, degrees] = [reader.number(), reader.number(), reader.number()];
      const arc = { rx, ry, degrees, large: reader.flag(), clockwise: reader.flag() };
      const to = reader.point(origin);
      return [arcBetween(from, to, arc), { at: to }];
    }
    default:
      return lineTo(from, reader.point(origin));
  }
}

/** Is told of each command in turn: its capital letter, what it draws, and where it ends. */
export type CommandVisitor = (command: string, drawn: readonly Segment[], end: Point) => void;

/** Reads path data. A failed check has the index of the bad character as its place. */
export function parsePath(data: string, visit?: CommandVisitor): Subpath[] {
  const reader = new PathReader(data);
  const subpaths: Subpath[] = [];
  let segments: Segment[] = [];
  let start = ORIGIN;
  let pen: Pen = { at: start };
  let count = 0;
  const countSegment = (): void => {
    count++;
    limitPoints(count);
  };
  const endSubpath = (closed: boolean, to: Point): void => {
    if (segments.length > 0) subpaths.push({ segments, closed });
    segments = [];
    start = to;
    pen = { at: to };
  };

  for (let first = true; !reader.ended; first = false) {
    const letter = first
      ? reader.letter('Mm', 'M or m to start the path')
      : reader.letter(COMMANDS, 'a path command');
    const command = letter.toUpperCase();
    const origin = (): Point => (letter === command ? ORIGIN : pen.at);
    if (command === 'Z') {
      countSegment();
      segments.push({ from: pen.at, to: start });
      visit?.(command, segments.slice(-1), start);
      endSubpath(true, start);
      continue;
    }
    if (command === 'M') {
      endSubpath(false, reader.point(origin()));
      visit?.(command, [], start);
    }
    // More numbers repeat the command. After a move, they draw lines.
    for (let due = command !== 'M'; due || reader.atNumber; due = false) {
      countSegment();
      const [drawn, after] = draw(command, origin(), pen, reader);
      segments.push(...drawn);
      pen = after;
      visit?.(command === 'M' ? 'L' : command, drawn, pen.at);
    }
  }
  endSubpath(false, start);
  return subpaths;
}
