// A face as fontkit reads it, with what fontkit gets wrong or leaves unbounded put right.
import type { Font, Glyph, GlyphRun as Shaped } from 'fontkit';
import type { PathCommand } from '../outline';
import { packed, plainHmtx, type Woff2Glyph } from './woff2';

/** A glyph and where its origin lies, from the start of its run. y points up. */
export interface PlacedGlyph {
  readonly id: number;
  readonly x: number;
  readonly y: number;
}

/** Glyphs from left to right, and their advance. */
export interface GlyphRun {
  readonly glyphs: readonly PlacedGlyph[];
  readonly width: number;
}

type Axes = Partial<Record<string, { min: number; default: number; max: number }>>;

interface Stream {
  readonly buffer: Uint8Array;
  readonly pos: number;
  view: object;
}

/** What fontkit has but does not declare. The tests of colour and damaged fonts rely on each. */
interface Internals extends Font {
  directory: { tables: Record<string, { offset: number; length: number; transformed?: boolean }> };
  _getTableStream(tag: string): Stream | null;
  _getBaseGlyph(id: number): unknown;
  _glyphs: object;
  _glyphsByCharacters: object;
  _transformGlyfTable?: () => void;
  _transformedGlyphs: Woff2Glyph[];
}

const LETTERS = { moveTo: 'm', lineTo: 'l', quadraticCurveTo: 'q', bezierCurveTo: 'c' } as const;
const MAX_KEPT_GLYPHS = 512;
/** The numbers that one step may read from a font. */
const MAX_READS = 1_500_000;
const READS = ['getInt8', 'getUint8', 'getInt16', 'getUint16', 'getInt32', 'getUint32'] as const;

const JOINS_EMOJI = /\u200d|\u20e3/;
const NEEDS_SELECTOR = /(?!\p{Emoji_Presentation})\p{Emoji}(?!\p{Emoji_Modifier})/gu;

/**
 * A monospaced font draws each mark in a column of its own, and moves it onto its letter by an anchor.
 * Where it has no anchor, as for the tilde of `ễ` in the shipped font, the mark would lie on the next
 * letter. It is moved back, and up over any accent that is there.
 */
function seatStrayMarks({ glyphs, positions }: Shaped, em: number): void {
  glyphs.forEach((mark, i) => {
    const position = positions[i];
    const isAccent = mark.codePoints[0] >= 0x300 && mark.codePoints[0] < 0x370;
    if (i === 0 || !isAccent || position.xOffset !== 0) return;
    if (mark.advanceWidth === 0 || mark.bbox.minX < -em / 8) return;
    position.xAdvance = 0;
    position.xOffset = -mark.advanceWidth;
    const top = glyphs[i - 1].bbox.maxY + positions[i - 1].yOffset + em / 32;
    if (mark.bbox.minY > em / 2) position.yOffset = Math.max(0, top - mark.bbox.minY);
  });
}

/** One face of a font file. Lengths are in its own units, `font.unitsPerEm` to the em. */
export class Face {
  readonly font: Internals;
  /** Where each table is, and its length once unpacked. */
  readonly tables: ReadonlyMap<string, { readonly offset: number; readonly length: number }>;
  private reads = 0;
  private knownAxes: Axes | undefined;

  /** `settings` are the values that were chosen on the axes of a variable font. */
  constructor(
    font: Font,
    readonly settings: Readonly<Record<string, number>> = {},
  ) {
    this.font = font as Internals;
    this.tables = new Map(Object.entries(this.font.directory.tables));
    this.keepFewPlainGlyphs();
    this.restoreHmtx();
    this.limitReading();
    this.packWoff2();
  }

  /** The name that CSS knows it by, such as `Inter` for Inter Light. */
  get family(): string | null {
    return this.font.getName('preferredFamily', 'en') ?? this.font.familyName;
  }

  /** The axes of a variable font, by their tags. */
  get axes(): Axes {
    const varies = this.tables.has('gvar') || this.tables.has('CFF2');
    return (this.knownAxes ??= varies ? this.font.variationAxes : {});
  }

  valueOn(axis: string): number | undefined {
    return this.settings[axis] ?? this.axes[axis]?.default;
  }

  /** The same face with these values on its axes. */
  at(settings: Record<string, number>): Face {
    // A new face shares the tables that were decoded, and those would count their reads here.
    const font = Object.assign(this.font.getVariation(settings), { _tables: {} });
    return new Face(font, settings);
  }

  /** Whether fontkit can decode a table. It passes over one that it cannot in silence. */
  canDecode(tag: string): boolean {
    this.reads = 0;
    return Reflect.get(this.font, tag) !== undefined;
  }

  tableBytes(tag: string): DataView | undefined {
    const length = this.tables.get(tag)?.length;
    const stream = length && this.font._getTableStream(tag);
    if (!stream) return undefined;
    return new DataView(stream.buffer.buffer, stream.buffer.byteOffset + stream.pos, length);
  }

  /** Shapes text of one script and one direction. What the face lacks is left out. */
  shape(text: string, rightToLeft: boolean): GlyphRun {
    this.reads = 0;
    const layout = (input: string | Glyph[]): Shaped =>
      this.font.layout(input as string, undefined, null, null, rightToLeft ? 'rtl' : 'ltr');
    let run = layout(text);
    if (run.glyphs.length > 1 && JOINS_EMOJI.test(text) && this.font.hasGlyphForCodePoint(0xfe0f)) {
      const joined = layout(this.withSelectors(text));
      if (joined.glyphs.length < run.glyphs.length) run = joined;
    }
    const glyphs: PlacedGlyph[] = [];
    let width = 0;
    if (!rightToLeft) seatStrayMarks(run, this.font.unitsPerEm);
    run.glyphs.forEach(({ id }, i) => {
      if (id === 0) return;
      const { xOffset, yOffset, xAdvance } = run.positions[i];
      glyphs.push({ id, x: width + xOffset, y: yOffset });
      width += xAdvance;
    });
    return { glyphs, width };
  }

  path(id: number): PathCommand[] {
    this.reads = 0;
    return this.font
      .getGlyph(id)
      .path.commands.flatMap(({ command, args }): PathCommand[] =>
        command === 'closePath' ? [] : [[LETTERS[command], ...args]],
      );
  }

  /** Some fonts join emoji only with a glyph for each U+FE0F, which fontkit would leave out. */
  private withSelectors(text: string): Glyph[] {
    const qualified = text.replaceAll('\ufe0f', '').replace(NEEDS_SELECTOR, '$&\ufe0f');
    return Array.from(qualified, (it) => this.font.glyphForCodePoint(it.codePointAt(0) as number));
  }

  /**
   * In a colour font, fontkit makes glyphs that have no outline, unless it has the plain glyph
   * already. And it would keep every glyph that it has ever made.
   */
  private keepFewPlainGlyphs(): void {
    const { font } = this;
    const getGlyph = font.getGlyph.bind(font);
    const kept = new Set<Glyph>();
    font.getGlyph = (id, codePoints) => {
      if (kept.size > MAX_KEPT_GLYPHS) {
        kept.clear();
        font._glyphs = {};
        font._glyphsByCharacters = {};
      }
      font._getBaseGlyph(id);
      const glyph = getGlyph(id, codePoints);
      kept.add(glyph);
      return glyph;
    };
  }

  /** fontkit decodes all the glyphs of a WOFF2 at once, and would keep an object for every point. */
  private packWoff2(): void {
    const { font } = this;
    const decode = font._transformGlyfTable?.bind(font);
    if (!decode) return;
    font._transformGlyfTable = () => {
      decode();
      font._transformedGlyphs = packed(font._transformedGlyphs);
    };
  }

  /** fontkit would read a WOFF2's transformed table of widths as if it were a plain one. */
  private restoreHmtx(): void {
    const { font } = this;
    if (!font.directory.tables.hmtx?.transformed) return;
    const getTableStream = font._getTableStream.bind(font);
    let table: Uint8Array | undefined;
    font._getTableStream = (tag) => {
      if (tag !== 'hmtx') return getTableStream(tag);
      // Reading these unpacks the file.
      const [widths, glyphs] = [font.hhea.numberOfMetrics, font.numGlyphs];
      const stream = getTableStream(tag) as Stream;
      table ??= plainHmtx(stream.buffer.subarray(stream.pos), widths, glyphs);
      return new (stream.constructor as new (bytes: Uint8Array) => Stream)(table);
    };
  }

  /** In a damaged font, fontkit can follow offsets round and round until the memory is used up. */
  private limitReading(): void {
    const { font } = this;
    const getTableStream = font._getTableStream.bind(font);
    font._getTableStream = (tag) => {
      const stream = getTableStream(tag);
      if (stream?.view instanceof DataView) stream.view = this.counting(stream.view);
      return stream;
    };
  }

  private counting(view: DataView): object {
    const counted = (read: (typeof READS)[number]) => (offset: number) => {
      if (++this.reads > MAX_READS) throw new Error('The font has no end to read to.');
      return view[read](offset);
    };
    return Object.fromEntries(READS.map((read) => [read, counted(read)]));
  }
}
