// The edge of a stroke: down the left of its track, round the cap, and back up the other side.
// Every part of the stroke is circled clockwise, so the non-zero rule fills overlaps once.
import { arcSteps } from '../curves';
import type { Contour } from '../contours';
import { limitPoints } from '../path/subpath';
import type { Point } from '../plane';
import { MITER_LIMIT, type StrokeStyle } from './style';
import { cross, dot, type Chord, type Track } from './track';

interface Pen extends Pick<StrokeStyle, 'cap' | 'join'> {
  /** Half the stroke's width. */
  readonly radius: number;
  /** How far a straight edge may stray from a round cap or join. */
  readonly tolerance: number;
}

const opposite = ({ x, y }: Point): Point => ({ x: -x, y: -y });

/** The same chords, walked from the other end. */
function reversed(chords: readonly Chord[]): Chord[] {
  return chords
    .map(({ from, to, entry, exit, length }, i) => {
      const back = opposite(exit);
      return {
        from: to,
        to: from,
        entry: back,
        exit: entry === exit ? back : opposite(entry),
        length,
        smooth: chords[(i + 1) % chords.length].smooth,
      };
    })
    .reverse();
}

/** Traces the edges of tracks, and collects them in `contours`. */
export class EdgeTracer {
  readonly contours: Contour[] = [];
  private points: Point[] = [];
  private count = 0;

  constructor(private readonly pen: Pen) {}

  trace({ chords, closed }: Track): void {
    if (chords.length === 1 && chords[0].length === 0 && this.pen.cap === 'butt') return;
    for (const side of [chords, reversed(chords)]) {
      const last = side[side.length - 1];
      // If every corner of a small ring took the short cut, its middle would be left unfilled.
      if (closed) this.corner(last, side[0], false);
      for (let i = 1; i < side.length; i++) this.corner(side[i - 1], side[i], true);
      if (closed) this.finish();
      else this.cap(last.to, last.exit);
    }
    if (!closed) this.finish();
  }

  private finish(): void {
    this.contours.push(this.points);
    this.points = [];
  }

  /** Adds the point that lies `left` radii to the left of `at`, and `ahead` radii along `heading`. */
  private add(at: Point, heading: Point, left: number, ahead: number): void {
    const { radius } = this.pen;
    this.count++;
    limitPoints(this.count);
    this.points.push({
      x: at.x + radius * (heading.y * left + heading.x * ahead),
      y: at.y + radius * (heading.y * ahead - heading.x * left),
    });
  }

  /** Goes clockwise round `at` by `angle`, from the left of `heading`. */
  private round(at: Point, heading: Point, angle: number): void {
    const steps = arcSteps(this.pen.radius, angle, this.pen.tolerance);
    for (let i = 0; i <= steps; i++) {
      this.add(at, heading, Math.cos((angle * i) / steps), Math.sin((angle * i) / steps));
    }
  }

  private cap(at: Point, heading: Point): void {
    if (this.pen.cap === 'round') return this.round(at, heading, Math.PI);
    const ahead = this.pen.cap === 'square' ? 1 : 0;
    this.add(at, heading, 1, ahead);
    this.add(at, heading, -1, ahead);
  }

  private corner(before: Chord, after: Chord, mayCut: boolean): void {
    const { radius, tolerance } = this.pen;
    const at = after.from;
    const sin = cross(before.exit, after.entry);
    const cos = dot(before.exit, after.entry);
    /** How many radii past the corner the two edges meet; below 0 on the inner side. */
    const meet = sin / (1 + cos);
    const join = after.smooth ? 'round' : this.pen.join;

    if (cos > 0 && Math.abs(sin) * radius < tolerance / 4) {
      this.add(at, before.exit, 1, meet);
    } else if (sin < 0) {
      // The inner edges may be cut short where they cross, if both chords cover what that leaves out.
      const straight = before.entry === before.exit && after.entry === after.exit;
      const covered = radius * Math.max(-meet, -sin) <= Math.min(before.length, after.length);
      if (mayCut && straight && covered && cos > -0.999) return this.add(at, before.exit, 1, meet);
      this.add(at, before.exit, 1, 0);
      this.add(at, before.exit, 0, 0);
      this.add(at, after.entry, 1, 0);
    } else {
      const miter = Math.sqrt(2 / (1 + cos));
      const pointed =
        join === 'miter' ? miter <= MITER_LIMIT : (miter - 1) * radius < tolerance / 2;
      if (pointed) return this.add(at, before.exit, 1, meet);
      if (join === 'round') return this.round(at, before.exit, Math.atan2(Math.abs(sin), cos));
      this.add(at, before.exit, 1, 0);
      this.add(at, after.entry, 1, 0);
    }
  }
}
