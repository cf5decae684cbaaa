import type { Font } from 'fontkit';
import type { ShapingPlan } from 'fontkit/shapers/DefaultShaper';
import { IndicShaper } from 'fontkit/shapers/IndicShaper';

interface Plan extends ShapingPlan {
  readonly stages: unknown[];
  /** The stage that applies each feature. */
  readonly allFeatures: Record<string, number>;
}

interface GlyphInfo {
  readonly codePoints: readonly number[];
  readonly features: { init?: boolean };
}

/** Bengali vowel signs have a form for the start of a word, which fontkit also uses inside one. */
export class BengaliShaper extends IndicShaper {
  static override planFeatures(plan: ShapingPlan): void {
    super.planFeatures(plan);
    const onlyAtStart = (_: Font, glyphs: readonly GlyphInfo[]): void =>
      glyphs.slice(1).forEach(({ features }, i) => {
        const before = String.fromCodePoint(...glyphs[i].codePoints);
        if (/[\p{L}\p{M}]/u.test(before)) delete features.init;
      });
    const { stages, allFeatures } = plan as Plan;
    stages.splice(allFeatures.init, 0, onlyAtStart);
  }
}
