// A loaded font: what it has, how it shapes text, and how its glyphs look. Lengths are in ems, and y
// points down. Whatever goes wrong in the font file is reported from here as INVALID_FONT.
import { BoundedCache } from '../check/cache';
import { SceneprintError } from '../check/error';
import { show } from '../check/expect';
import type { Matrix } from '../geometry/matrix';
import { clamp } from '../geometry/plane';
import { EM } from '../scene/nodes';
import { colorLayers, undrawableColor, UndrawableColor } from './color';
import type { FontEngine, ShapedGlyph, ShapeOptions, Shaper, Variation } from './engine';
import { pairOf, type Face } from './face';
import { layerCache, outlineOf, type GlyphSource, type Layer } from './outline';

/** How a font shows a character: not at all, from separate parts, or as it is. */
export type Coverage = 'none' | 'assembled' | 'plain' | 'color';

/** No real glyph has more lines and curves in all its layers. */
const MAX_SEGMENTS = 100_000;

/** Characters that a font may rightly draw as nothing. */
const BLANK = /^[\s\p{DI}\p{Cf}\u2800\ufffc]*$/u;
/** From Arabic to Tibetan, Burmese and Khmer: scripts that are unreadable without shaping. */
const NEEDS_SHAPING = /[\u0600-\u0dff\u0f00-\u109f\u1780-\u18af]/;
const ACCENTS = /[\u0300-\u036f]/g;
export const JOINED_EMOJI = /\p{Emoji}\ufe0f?(?:\u200d|\u20e3)/u;
const NEEDS_SELECTOR = /(?!\p{Emoji_Presentation})\p{Emoji}(?!\p{Emoji_Modifier})/gu;

/** What a font and all its variations remember, together. */
class Memory {
  readonly coverages = new BoundedCache<Coverage>(1 << 20, () => 0);
  readonly runs = new BoundedCache<readonly ShapedGlyph[]>(1 << 20, (it) => 120 * it.length);
  readonly layers = layerCache();
  readonly variations = new BoundedCache<Typeface>(1 << 16, () => 0);
  /** How many Typefaces have used it. */
  users = 0;
  isForText: boolean | undefined;
}

/** `instanceof` would miss a font that the other of the ESM and CommonJS builds has loaded. */
export const isTypeface = (source: GlyphSource): source is Typeface => 'face' in source;

export class Typeface implements GlyphSource {
  readonly heights: ReturnType<Shaper['heights']>;
  /** Tells its entries in `memory` from those of other variations. */
  private readonly number: number;

  constructor(
    readonly engine: FontEngine,
    readonly face: Face,
    private readonly variation: Variation = {},
    private readonly memory = new Memory(),
  ) {
    this.number = memory.users++;
    this.heights = this.shaper.heights();
  }

  get weight(): number {
    return this.valueOn('wght') ?? this.face.weight;
  }

  /** Whether it draws letters, digits and signs, judged by a few. An icon font does not. */
  get isForText(): boolean {
    return (this.memory.isForText ??= [...'aeoAEO0_-'].every(
      (it) => this.coverageOf(it) !== 'none',
    ));
  }

  /** The nearest weight of a variable font. Any other font is as it is. */
  atWeight(weight: number): Typeface {
    return this.varied('wght', weight);
  }

  /** The font as it is designed for this size, which a browser also chooses. */
  atSize(size: number): Typeface {
    // No eye sees a finer step, and text that grows would make a variation for every frame.
    return this.varied('opsz', Math.round(4 * size) / 4);
  }

  coverageOf(character: string): Coverage {
    const { coverages } = this.memory;
    return (
      coverages.find(character) ??
      coverages.set(
        character,
        this.reading(character, () => this.probe(character)),
      )
    );
  }

  /** Whether it draws all of a word, as an icon font does by a ligature though its letters are blank. */
  hasIconFor(word: string): boolean {
    return (
      this.coverageOf(word) !== 'none' &&
      this.shape(word).every(({ id }) => this.layersOf(id).length > 0)
    );
  }

  shape(text: string, options: ShapeOptions = {}): readonly ShapedGlyph[] {
    const { rightToLeft, noLigatures, before = '', after = '' } = options;
    const mode = 4 * this.number + (rightToLeft ? 1 : 0) + (noLigatures ? 2 : 0);
    const key = `${mode}\n${before}\n${after}\n${text}`;
    return this.memory.runs.get(key, () => this.reading(text, () => this.shapeAnew(text, options)));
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

  private get shaper(): Shaper {
    return this.face.shaper.at(this.variation);
  }

  private valueOn(tag: string): number | undefined {
    return this.variation[tag] ?? this.face.axes[tag]?.default;
  }

  private varied(tag: string, wanted: number): Typeface {
    const { engine, face, memory } = this;
    const axis = face.axes[tag];
    const value = axis && clamp(wanted, axis.min, axis.max);
    if (value === undefined || value === this.valueOn(tag)) return this;
    const variation = { ...this.variation, [tag]: value };
    const key = `${variation.wght} ${variation.opsz}`;
    return memory.variations.get(key, () => new Typeface(engine, face, variation, memory));
  }

  private shapeAnew(text: string, options: ShapeOptions): ShapedGlyph[] {
    const glyphs = this.shaper.shape(text, options);
    if (glyphs.length > 1 && this.face.tags.has('COLR') && JOINED_EMOJI.test(text)) {
      // Some fonts join emoji only if each U+FE0F is there.
      const qualified = text.replaceAll('\ufe0f', '').replace(NEEDS_SELECTOR, '$&\ufe0f');
      const joined = this.shaper.shape(qualified, options);
      if (joined.length === 1) return joined;
    }
    if (this.face.kerning.size > 0) this.kern(glyphs);
    if (!options.rightToLeft) this.placeStrayMarks(glyphs, text);
    return glyphs;
  }

  private kern(glyphs: readonly ShapedGlyph[]): void {
    for (let i = 1; i < glyphs.length; i++) {
      const [left, right] = [glyphs[i - 1], glyphs[i]];
      const kerning = this.face.kerning.get(pairOf(left.id, right.id));
      if (!kerning) continue;
      left.advance += kerning;
      left.unsafeToBreak = right.unsafeToBreak = true;
    }
  }

  /**
   * A monospaced font draws each mark in a column of its own, and moves it onto its letter by an anchor.
   * Where it has no anchor, as for the tilde of `ễ` in the shipped font, the mark would lie on the next
   * letter. It is moved back, and up over any accent that is there.
   */
  private placeStrayMarks(glyphs: readonly ShapedGlyph[], text: string): void {
    const accents = text.normalize('NFD').match(ACCENTS);
    if (!accents) return;
    const { shaper } = this;
    const ids = new Set(accents.map((it) => shaper.glyphOf(it.charCodeAt(0))));
    glyphs.forEach((mark, i) => {
      if (i === 0 || !ids.has(mark.id) || mark.x !== 0) return;
      const { advance, left, bottom } = shaper.metricsOf(mark.id);
      if (advance === 0 || left < -1 / 8) return;
      mark.advance = 0;
      mark.x = -advance;
      const top = shaper.metricsOf(glyphs[i - 1].id).top + glyphs[i - 1].y - 1 / 32;
      if (bottom < -1 / 2) mark.y = Math.min(0, top - bottom);
    });
  }

  private readLayers(id: number): Layer[] {
    const { shaper } = this;
    let segments = 0;
    const outline = (glyph: number, matrix: Matrix): string => {
      const calls = shaper.draw(glyph);
      if (!calls) throw new Error('A glyph cannot be read.');
      segments += calls.length;
      if (segments > MAX_SEGMENTS) throw new Error('A glyph has too many points.');
      const contours: (readonly number[])[][] = [];
      for (const { name, values } of calls) {
        if (name === 'move_to') contours.push([]);
        contours[contours.length - 1].push(values);
      }
      return outlineOf(contours, matrix);
    };
    const root: Matrix = [EM / shaper.em, 0, 0, -EM / shaper.em, 0, 0];
    const paints = this.face.tags.has('COLR') && shaper.paint(id);
    const layers = paints ? colorLayers(paints, root, outline) : [{ outline: outline(id, root) }];
    return layers.filter((it) => it.outline !== '');
  }

  private probe(character: string): Coverage {
    const { tags } = this.face;
    // This build of HarfBuzz cannot shape by Apple's own tables.
    if (tags.has('morx') && !tags.has('GSUB') && NEEDS_SHAPING.test(character)) return 'none';
    const mapsAll = (text: string): boolean =>
      [...text].every((it) => this.shaper.glyphOf(it.codePointAt(0) as number) > 0);
    const visible = character.replace(/\p{DI}/gu, '');
    const asItIs = mapsAll(visible);
    if (!asItIs && !mapsAll(visible.normalize('NFD'))) return 'none';
    const glyphs = this.shape(character);
    const layers = glyphs.flatMap(({ id }) => this.layersOf(id));
    if (layers.some(({ color }) => color))
      return glyphs.filter(({ advance }) => advance > 0).length > 1 ? 'assembled' : 'color';
    if (layers.length > 0 || BLANK.test(character)) return asItIs ? 'plain' : 'assembled';
    // Emoji fonts have blank digits to build keycaps from. Another font should draw those.
    const reason = character > '\x7f' && undrawableColor(tags);
    if (reason) throw this.refusal(reason);
    if (glyphs.some(({ id }) => this.hasLostInk(id))) throw new Error('A glyph cannot be drawn.');
    return 'none';
  }

  /** HarfBuzz draws nothing for a glyph that is made of itself, though that still has its bounds. */
  private hasLostInk(id: number): boolean {
    const { top, bottom } = this.shaper.metricsOf(id);
    return top < bottom && this.shaper.draw(id)?.length === 0 && !undrawableColor(this.face.tags);
  }

  private reading<T>(what: string | number, read: () => T): T {
    try {
      return read();
    } catch (cause) {
      if (cause instanceof SceneprintError) throw cause;
      if (cause instanceof UndrawableColor) throw this.refusal(cause.message);
      const part = typeof what === 'number' ? `its glyph ${what}` : `what it has for ${show(what)}`;
      throw this.refusal(`is damaged: ${part} cannot be read`, { cause });
    }
  }

  private refusal(reason: string, options?: ErrorOptions): SceneprintError {
    return new SceneprintError(
      'INVALID_FONT',
      `the font ${show(this.face.name)} ${reason}`,
      options,
    );
  }
}
