// The limit of work for a whole animation. Work is counted as for one picture, in painted pixels.
import { checked, limit } from '../../check/expect';
import { MAX_COST } from '../../check/limits';
import type { Scene } from '../../scene/nodes';

/** Any animation may take this much, and a long one more for each frame. */
const MAX_WORK = 10 * MAX_COST;
const MAX_WORK_PER_FRAME = MAX_COST / 100;
/** After so much work, the frames so far are taken to be like those that remain. */
const FAIR_SAMPLE = 2 * MAX_COST;

/** What it takes to check, place and compare a shape, and each of its points or characters. */
const [SHAPE, DETAIL] = [300, 20];

export class Budget {
  private spent = 0;
  private framesBegun = 0;

  /** `length` is the number of frames, if that is known beforehand. */
  constructor(private readonly length = 0) {}

  beginFrame(): void {
    this.framesBegun++;
  }

  /** Counts the work that a scene takes even if none of it is painted. */
  read(scene: Scene): void {
    let detail = 0;
    for (const shape of scene) {
      if (shape.tag === 'Polygon') detail += shape.points.length;
      if (shape.tag === 'Text') detail += shape.text.length;
    }
    this.spend(scene.length * SHAPE + detail * DETAIL);
  }

  /** Counts work, and refuses an animation that would take too much in all. */
  spend(work: number): void {
    this.spent += work;
    if (this.spent <= FAIR_SAMPLE) return;
    const frames = Math.max(this.length, this.framesBegun);
    const expected = Math.round((this.spent / this.framesBegun) * frames);
    const most = MAX_WORK + frames * MAX_WORK_PER_FRAME;
    checked('LIMIT_EXCEEDED', () => limit(expected, 'animation', most, 'pixels of painting'));
  }
}
