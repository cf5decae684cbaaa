// A loaded font: what it has, how it sets a word, and how its glyphs look. Lengths are in ems, and y
// points down. Whatever goes wrong in the font file is reported from here as INVALID_FONT.
import { BoundedCache } from '../check/cache';
import { SceneprintError } from '../check/error';
import { show } from '../check/expect';
import { pattern } from '../check/pattern';
import { bridged, type Contour } from '../geometry/contours';
import { colorLayers, undrawableColor, UndrawableColor } from './color/paints';
import type { Face, FontEngine, GlyphRun } from './engine';
import { contoursOf, type Layer } from './outline';

/** One Polygon of a glyph, as x and y in turn. One without a colour takes that of the text. */
export interface Outline {
  readonly coordinates: Float32Array;
  readonly color?: string | undefined;
}

/** How a font shows a character: not at all, from a letter and separate marks, or as it is. */
export type Coverage = 'none' | 'assembled' | 'plain' | 'color';

/** How far a straight piece may stray from its curve, in ems, for ordinary and for huge letters. */
const TOLERANCES = { normal: 1 / 1000, fine: 1 / 4000 };
export type Detail = keyof typeof TOLERANCES;

/** No real glyph has more points, or reaches more ems from its origin. */
const MAX_POINTS = 100_000;
const FURTHEST = 64;

/** Characters that a font may rightly draw as nothing. */
const BLANK = '^[\\s\\p{DI}\\p{Cf}\\u2800\\ufffc]*$';

export class Typeface {
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  private readonly em: number;
  private readonly colr: DataView | undefined;
  private readonly cpal: DataView | undefined;

  private readonly coverages = new BoundedCache<Coverage>(1 << 20, () => 0);
  private readonly runs = new BoundedCache<GlyphRun>(2 << 20, (it) => 80 * (it.glyphs.length + 1));
  private readonly outlines = new BoundedCache<readonly Outline[]>(8 << 20, (outlines) =>
    outlines.reduce((sum, it) => sum + 250 + it.coordinates.byteLength, 0),
  );

  constructor(
    readonly engine: FontEngine,
    private readonly face: Face,
    readonly name: string,
  ) {
    const { unitsPerEm, ascent, descent, lineGap } = face.font;
    this.em = unitsPerEm;
    // Some fonts leave their heights at zero, or out.
    this.ascent = ascent / unitsPerEm || 1;
    this.descent = -descent / unitsPerEm || 0;
    this.lineGap = Math.max(0, lineGap) / unitsPerEm || 0;
    this.colr = face.tableBytes('COLR');
    this.cpal = face.tableBytes('CPAL');
  }

  coverageOf(character: string): Coverage {
    return this.coverages.get(character, () =>
      this.reading(character, () => this.probe(character)),
    );
  }

  /** Shapes text of one script and one direction. */
  shape(text: string, rightToLeft: boolean): GlyphRun {
    return this.runs.get((rightToLeft ? '<' : '>') + text, () => {
      const { glyphs, width } = this.reading(text, () => this.face.shape(text, rightToLeft));
      const inEms = glyphs.map(({ id, x, y }) => ({ id, x: x / this.em, y: -y / this.em }));
      if (inEms.every(({ x, y }) => Number.isFinite(x + y + width)))
        return { glyphs: inEms, width: width / this.em };
      throw this.damaged(text);
    });
  }

  /** The Polygons of a glyph, from the bottom up. A space has none. */
  outlinesOf(id: number, detail: Detail): readonly Outline[] {
    return this.outlines.get(detail === 'fine' ? ~id : id, () =>
      this.reading(id, () =>
        this.layersOf(id, this.em * TOLERANCES[detail]).flatMap(this.outlineOf),
      ),
    );
  }

  private layersOf(id: number, tolerance: number): Layer[] {
    let points = 0;
    const contours = (glyph: number, scale = 1): Contour[] => {
      const flat = contoursOf(this.face.path(glyph), tolerance / scale);
      points += flat.reduce((sum, { length }) => sum + length, 1);
      if (points > MAX_POINTS) throw new Error('A glyph has too many points.');
      return flat;
    };
    const { colr, cpal } = this;
    const colored = colr && cpal && colorLayers({ colr, cpal, contoursOf: contours }, id);
    return colored ?? [{ contours: contours(id) }];
  }

  private readonly outlineOf = ({ contours, color }: Layer): Outline[] => {
    const points = bridged(contours);
    const coordinates = new Float32Array(2 * points.length);
    points.forEach(({ x, y }, i) => {
      coordinates[2 * i] = x / this.em;
      coordinates[2 * i + 1] = -y / this.em;
    });
    if (!coordinates.every((it) => Math.abs(it) < FURTHEST))
      throw new Error('A glyph is too large.');
    return points.length > 0 ? [{ coordinates, color }] : [];
  };

  private probe(character: string): Coverage {
    const { font } = this.face;
    const mapsAll = (text: string): boolean =>
      [...text].every((it) => font.hasGlyphForCodePoint(it.codePointAt(0) as number));
    const visible = character.replace(pattern('\\p{DI}', 'g'), '');
    const asItIs = mapsAll(visible);
    if (!asItIs && !mapsAll(visible.normalize('NFD'))) return 'none';
    const { glyphs } = this.shape(character, false);
    const outlines = glyphs.flatMap(({ id }) => this.outlinesOf(id, 'normal'));
    if (outlines.some(({ color }) => color)) return 'color';
    if (outlines.length > 0 || pattern(BLANK).test(character))
      return asItIs ? 'plain' : 'assembled';
    // Emoji fonts have blank digits to build keycaps from. Another font should draw those.
    const reason = character > '\x7f' && undrawableColor(this.face);
    if (reason) throw this.refusal(reason);
    return 'none';
  }

  private reading<T>(what: string | number, read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (error instanceof UndrawableColor) throw this.refusal(error.message);
      throw error instanceof SceneprintError ? error : this.damaged(what, error);
    }
  }

  private damaged(what: string | number, cause?: unknown): SceneprintError {
    const part = typeof what === 'number' ? `its glyph ${what}` : `what it has for ${show(what)}`;
    return this.refusal(`is damaged: ${part} cannot be read`, { cause });
  }

  private refusal(reason: string, options?: ErrorOptions): SceneprintError {
    return new SceneprintError('INVALID_FONT', `the font ${show(this.name)} ${reason}`, options);
  }
}
