// The limit of work for a whole animation. Work is counted as for one picture, in painted pixels.
import { checked, limit } from '../../check/expect';
import { MAX_COST } from '../../check/limits';
import type { Scene } from '../../scene/nodes';

/** Any animation may take this much, and a long one more for each frame. */
const MAX_WORK = 10 * MAX_COST;
const MAX_WORK_PER_FRAME = MAX_COST / 100;
/** After this much work, the cost of the remaining frames is estimated from those so far. */
const FAIR_SAMPLE = 2 * MAX_COST;

/** What it takes to check, place and compare a node, and each of its points, characters or glyphs. */
const [NODE, DETAIL] = [300, 20];

export class AnimationBudget {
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
    for (const node of scene) {
      if (node.tag === 'Polygon') detail += node.points.length;
      if (node.tag === 'Text') detail += node.text.length;
      if (node.tag === 'Glyphs') detail += node.glyphs.length;
      if (node.tag === 'Group') this.read(node.children);
    }
    this.spend(scene.length * NODE + detail * DETAIL);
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
