// A loaded font: what it has, how it sets a word, and how its glyphs look. Lengths are in ems, and y
// points down. Whatever goes wrong in the font file is reported from here as INVALID_FONT.
import { BoundedCache } from '../check/cache';
import { SceneprintError } from '../check/error';
import { show } from '../check/expect';
import { clamp } from '../geometry/plane';
import { colorLayers, undrawableColor, UndrawableColor } from './color/paints';
import type { Face, FontEngine, GlyphRun } from './engine';
import { fromFontUnits, layerCache, outlineOf } from './outline';
import type { GlyphSource, Layer, PathCommand } from './outline';

/** How a font shows a character: not at all, from a letter and separate marks, or as it is. */
export type Coverage = 'none' | 'assembled' | 'plain' | 'color';

/** No real glyph has more points. */
const MAX_POINTS = 100_000;

/** Characters that a font may rightly draw as nothing. */
const BLANK = /^[\s\p{DI}\p{Cf}\u2800\ufffc]*$/u;

/** What a font and all its variations remember, together. */
class Memory {
  readonly coverages = new BoundedCache<Coverage>(1 << 20, () => 0);
  readonly runs = new BoundedCache<GlyphRun>(2 << 20, (it) => 80 * (it.glyphs.length + 1));
  readonly layers = layerCache();
  /** Each holds the tables that were decoded for it, at a guess half a megabyte. */
  readonly variations = new BoundedCache<Typeface>(16 << 20, () => 1 << 19);
  /** How many Typefaces have used it. */
  users = 0;
  isForText: boolean | undefined;
}

export class Typeface implements GlyphSource {
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  private readonly em: number;
  private readonly colr: DataView | undefined;
  private readonly cpal: DataView | undefined;
  /** Tells its entries in `memory` from those of other variations. */
  private readonly number: number;

  constructor(
    readonly engine: FontEngine,
    private readonly face: Face,
    readonly name: string,
    private readonly memory = new Memory(),
  ) {
    const { unitsPerEm, ascent, descent, lineGap } = face.font;
    this.em = unitsPerEm;
    // Some fonts leave their heights at zero, or out.
    this.ascent = ascent / unitsPerEm || 1;
    this.descent = -descent / unitsPerEm || 0;
    this.lineGap = Math.max(0, lineGap) / unitsPerEm || 0;
    this.colr = face.tableBytes('COLR');
    this.cpal = face.tableBytes('CPAL');
    this.number = memory.users++;
  }

  get family(): string {
    return this.face.family ?? this.name;
  }

  get weight(): number {
    return this.face.valueOn('wght') ?? this.face.font['OS/2']?.usWeightClass ?? 400;
  }

  get italic(): boolean {
    return this.face.font['OS/2']?.fsSelection.italic ?? false;
  }

  get xHeight(): number {
    return this.face.font.xHeight / this.em || 1 / 2;
  }

  /** The nearest weight of a variable font. Any other font is as it is. */
  atWeight(weight: number): Typeface {
    return this.varied('wght', weight);
  }

  /** The font as it is designed for letters of this size, which a browser also chooses. */
  atSize(size: number): Typeface {
    // No eye sees a finer step, and text that grows would make a variation for every frame.
    return this.varied('opsz', Math.round(4 * size) / 4);
  }

  private varied(tag: string, wanted: number): Typeface {
    const { engine, face, name, memory } = this;
    const axis = face.axes[tag];
    const value = axis && clamp(wanted, axis.min, axis.max);
    if (value === undefined || value === face.valueOn(tag)) return this;
    const settings = { ...face.settings, [tag]: value };
    return memory.variations.get(JSON.stringify(settings), () =>
      this.reading(tag, () => new Typeface(engine, face.at(settings), name, memory)),
    );
  }

  coverageOf(character: string): Coverage {
    return this.memory.coverages.get(character, () =>
      this.reading(character, () => this.probe(character)),
    );
  }

  /** Whether it draws letters, digits and signs, judged by a few. An icon font does not. */
  get isForText(): boolean {
    return (this.memory.isForText ??= [...'aeoAEO0_-'].every(
      (it) => this.coverageOf(it) !== 'none',
    ));
  }

  /** Whether it draws all of a word, as an icon font does by a ligature though its letters are blank. */
  hasIconFor(word: string): boolean {
    if (this.coverageOf(word) === 'none') return false;
    return this.shape(word, false).glyphs.every(({ id }) => this.layersOf(id).length);
  }

  shape(text: string, rightToLeft: boolean): GlyphRun {
    return this.memory.runs.get(this.number + (rightToLeft ? '<' : '>') + text, () => {
      const { glyphs, width } = this.reading(text, () => this.face.shape(text, rightToLeft));
      const inEms = glyphs.map(({ id, x, y }) => ({ id, x: x / this.em, y: -y / this.em }));
      if (inEms.every(({ x, y }) => Number.isFinite(x + y + width)))
        return { glyphs: inEms, width: width / this.em };
      throw this.damaged(text);
    });
  }

  layersOf(id: number): readonly Layer[] {
    const key = this.number * 0x10000 + id;
    const { layers } = this.memory;
    return (
      layers.find(key) ??
      layers.set(
        key,
        this.reading(id, () => this.readLayers(id)),
      )
    );
  }

  private readLayers(id: number): Layer[] {
    let points = 0;
    const pathOf = (glyph: number): PathCommand[] => {
      const path = this.face.path(glyph);
      points += path.length + 1;
      if (points > MAX_POINTS) throw new Error('A glyph has too many points.');
      return path;
    };
    const { colr, cpal } = this;
    const matrix = fromFontUnits(this.em);
    const colored = colr && cpal && colorLayers({ colr, cpal, pathOf, matrix }, id);
    const layers = colored ?? [{ outline: outlineOf(pathOf(id), matrix) }];
    return layers.filter(({ outline }) => outline !== '');
  }

  private probe(character: string): Coverage {
    const { font } = this.face;
    const mapsAll = (text: string): boolean =>
      [...text].every((it) => font.hasGlyphForCodePoint(it.codePointAt(0) as number));
    const visible = character.replace(/\p{DI}/gu, '');
    const asItIs = mapsAll(visible);
    if (!asItIs && !mapsAll(visible.normalize('NFD'))) return 'none';
    const { glyphs } = this.shape(character, false);
    const outlines = glyphs.flatMap(({ id }) => this.layersOf(id));
    if (outlines.some(({ color }) => color)) return 'color';
    if (outlines.length > 0 || BLANK.test(character)) return asItIs ? 'plain' : 'assembled';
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
