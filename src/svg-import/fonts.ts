// Which fonts a text is set in: those that the file embeds, and those of the `fonts` option.
import { atPlace } from '../check/error';
import { show } from '../check/expect';
import { openTypefaces } from '../text/open';
import type { Typeface } from '../text/typeface';
import type { Fonts } from '../raster/fonts/loader';
import { STEPS, type WorkBudget } from './budget';
import type { FontFace } from './css';
import type { Style } from './properties';
import { bytesIn, cannotDraw } from './xml';

const SHIPPED = 'dejavu sans mono';

export const isSlanted = (style: Style): boolean => /italic|oblique/.test(style['font-style']);

const isMonospaced = (font: Typeface): boolean =>
  font.shape('i')[0]?.advance === font.shape('m')[0]?.advance;

export class FontBook {
  private readonly embedded = new Map<FontFace, readonly Typeface[]>();

  constructor(
    private readonly fonts: Fonts,
    private readonly faces: readonly FontFace[],
    private readonly budget: WorkBudget,
  ) {}

  /** The fonts for a style, best first. The first of `fonts` substitutes for a missing family. */
  fontsFor(style: Style, place: string): Typeface[] {
    const { own, shipped } = this.fonts;
    const families = style['font-family'];
    this.budget.spend(families.length * (own.length + this.faces.length) * STEPS.match, place);
    const weight = style['font-weight'];
    const distance = (font: Typeface): number =>
      Math.abs(font.weight - weight) + (font.face.italic === isSlanted(style) ? 0 : 1000);
    const nearest = (fonts: readonly Typeface[]): Typeface[] =>
      fonts
        .map((font) => font.atWeight(weight).atSize(style['font-size']))
        .sort((a, b) => distance(a) - distance(b));

    const named = families.flatMap((family) => nearest(this.family(family.toLowerCase())));
    if (named.length + own.length === 0 && families.length > 0) {
      const advice = 'give it or another font in the option fonts, or convert the text to paths';
      cannotDraw(place, `text in the font ${show(families[0])}`, advice);
    }
    const others = [...new Set(own.map(({ face }) => face.family))].flatMap((family) =>
      nearest(own.filter((it) => it.face.family === family)),
    );
    const fonts = [...new Set([...named, ...others])];
    return fonts.length > 0 ? fonts : [shipped()];
  }

  private family(name: string): readonly Typeface[] {
    const { own, shipped } = this.fonts;
    const faces = this.faces.filter(({ family }) => family.toLowerCase() === name);
    if (faces.length > 0) return faces.flatMap((face) => this.open(face));
    const isGeneric = /^(ui-)?monospace$/.test(name);
    const given = own.filter((it) =>
      isGeneric ? isMonospaced(it) : it.face.family.toLowerCase() === name,
    );
    return given.length === 0 && (isGeneric || name === SHIPPED) ? [shipped()] : given;
  }

  private open(face: FontFace): readonly Typeface[] {
    const { uri, place, family } = face;
    let fonts = this.embedded.get(face);
    if (!fonts) {
      this.budget.spend(STEPS.font + uri.length * STEPS.match, place);
      const [{ engine }, bytes] = [this.fonts.shipped(), bytesIn(uri, place)];
      fonts = atPlace(place, () => openTypefaces(engine, bytes, `the font ${show(family)}`));
      this.embedded.set(face, fonts);
    }
    return fonts;
  }
}
