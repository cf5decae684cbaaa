// One face in HarfBuzz. Each has a WebAssembly instance of its own, so that its memory is collected with
// it and a damaged font cannot harm another. Names that start with hb_ are those of HarfBuzz's manual.
import { harfBuzzModules } from '../../lazy/harfbuzz';
import { sfntLength, tagNumber, writeSfnt } from './container';
import type { Tables } from './reader';

/** Lengths are in ems, and y points down. */
export interface ShapedGlyph {
  readonly id: number;
  /** Its offset from the pen. */
  x: number;
  y: number;
  advance: number;
  /** Where its characters start in the text. Glyphs that have the same cannot be parted. */
  readonly cluster: number;
  /** Whether the text must be shaped anew if it is broken before this glyph's cluster. */
  unsafeToBreak: boolean;
}

export interface ShapeOptions {
  readonly rightToLeft?: boolean;
  /** Turns off the ligatures that a script does not require. */
  readonly noLigatures?: boolean;
  /** The neighbours of the text, which its letters may join. */
  readonly before?: string;
  readonly after?: string;
}

/** The values on the axes of a variable font, by their tags. */
export type Variation = Readonly<Record<string, number>>;

/** A call of a draw or paint function: its name without `hb_` and the like, and its own arguments. */
export interface Call {
  readonly name: string;
  readonly values: readonly number[];
  /** The colours of a gradient. */
  readonly stops?: readonly { readonly offset: number; readonly color: number }[];
}

type Exports = Record<
  `hb_${string}` | 'malloc' | 'free' | '__wasm_call_ctors',
  (...values: number[]) => number
> & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
};

const [LEFT_TO_RIGHT, RIGHT_TO_LEFT] = [4, 5];
const [REMOVE_DEFAULT_IGNORABLES, UNSAFE_TO_BREAK, WRITABLE, OPAQUE_BLACK] = [8, 1, 2, 0xff];
/** The 32-bit words in the information on a glyph, and in its position. */
const GLYPH_WORDS = 5;
const OPTIONAL_LIGATURES = ['liga', 'clig', 'calt'];
/** Positions are whole numbers, so they are asked for in this fraction of the font's unit. */
const PRECISION = 64;
/** No real glyph takes more calls to draw. */
const MAX_CALLS = 100_000;

export class Shaper {
  /** The units in an em, for paths and paints. Their y points up. */
  readonly em: number;
  private readonly hb: Exports;
  private readonly face: number;
  private readonly font: number;
  private readonly buffer: number;
  /** The addresses of the functions that HarfBuzz calls to draw and to paint. */
  private readonly functions: Record<string, number>;
  private calls: Call[] = [];
  private variation: Variation | undefined;
  /** Memory for the arguments and results of one call. */
  private scratch = { address: 0, bytes: 0 };
  private view: DataView = new DataView(new ArrayBuffer(0));

  constructor(tables: Tables) {
    const hb = (this.hb = this.instantiate());
    hb.__wasm_call_ctors();
    const length = sfntLength(tables);
    const file = this.allocate(length);
    writeSfnt(tables, new Uint8Array(hb.memory.buffer, file, length));
    this.face = hb.hb_face_create(hb.hb_blob_create(file, length, WRITABLE, 0, 0), 0);
    this.font = hb.hb_font_create(this.face);
    this.em = hb.hb_face_get_upem(this.face) * PRECISION;
    hb.hb_font_set_scale(this.font, this.em, this.em);
    this.buffer = hb.hb_buffer_create();
    hb.hb_buffer_set_flags(this.buffer, REMOVE_DEFAULT_IGNORABLES);
    this.functions = { draw: hb.hb_draw_funcs_create(), paint: hb.hb_paint_funcs_create() };
    this.recordCalls();
  }

  /** Sets the variation for the calls that follow. */
  at(variation: Variation): this {
    if (variation === this.variation) return this;
    this.variation = variation;
    const axes = Object.entries(variation);
    const address = this.reserve(8 * axes.length);
    axes.forEach(([tag, value], i) => {
      this.memory.setUint32(address + 8 * i, tagNumber(tag), true);
      this.memory.setFloat32(address + 8 * i + 4, value, true);
    });
    this.hb.hb_font_set_variations(this.font, address, axes.length);
    return this;
  }

  /** The glyph of a code point, or 0 if there is none. */
  glyphOf(code: number): number {
    const result = this.reserve(4);
    return this.hb.hb_font_get_nominal_glyph(this.font, code, result) ? this.int(result) : 0;
  }

  countCharacters(): number {
    const set = this.hb.hb_set_create();
    this.hb.hb_face_collect_unicodes(this.face, set);
    const count = this.hb.hb_set_get_population(set);
    this.hb.hb_set_destroy(set);
    return count;
  }

  /** The scripts in the table GSUB or GPOS. HarfBuzz finds none in one that is damaged. */
  countScripts(table: string): number {
    return this.hb.hb_ot_layout_table_get_script_tags(this.face, tagNumber(table), 0, 0, 0);
  }

  /** How far lines reach above and below the baseline, and the gap between them, in ems. */
  heights(): { ascent: number; descent: number; lineGap: number } {
    const extents = this.reserve(48);
    this.hb.hb_font_get_h_extents(this.font, extents);
    const [ascent, descent, lineGap] = [0, 4, 8].map(
      (field) => this.int(extents + field) / this.em,
    );
    // Some fonts leave their heights at zero.
    return { ascent: ascent || 1, descent: Math.abs(descent), lineGap: Math.max(0, lineGap) };
  }

  /** A glyph's own advance and the edges of its ink, in ems, with y pointing down. */
  metricsOf(id: number): { advance: number; left: number; top: number; bottom: number } {
    const extents = this.reserve(16);
    this.hb.hb_font_get_glyph_extents(this.font, id, extents);
    const [left, top, , height] = [0, 4, 8, 12].map((field) => this.int(extents + field) / this.em);
    const advance = this.hb.hb_font_get_glyph_h_advance(this.font, id) / this.em;
    return { advance, left, top: -top, bottom: -top - height };
  }

  /** Shapes text of one script, into glyphs from left to right. What the face lacks is left out. */
  shape(
    text: string,
    { rightToLeft, noLigatures, before = '', after = '' }: ShapeOptions,
  ): ShapedGlyph[] {
    const { hb, buffer, em } = this;
    const all = before + text + after;
    const address = this.reserve(2 * all.length);
    let memory = this.memory;
    for (let i = 0; i < all.length; i++) memory.setUint16(address + 2 * i, all.charCodeAt(i), true);
    hb.hb_buffer_clear_contents(buffer);
    hb.hb_buffer_add_utf16(buffer, address, all.length, before.length, text.length);
    hb.hb_buffer_set_direction(buffer, rightToLeft ? RIGHT_TO_LEFT : LEFT_TO_RIGHT);
    hb.hb_buffer_guess_segment_properties(buffer);
    if (noLigatures)
      hb.hb_shape(this.font, buffer, this.disabled(OPTIONAL_LIGATURES), OPTIONAL_LIGATURES.length);
    else hb.hb_shape(this.font, buffer, 0, 0);

    const infos = hb.hb_buffer_get_glyph_infos(buffer, 0);
    const positions = hb.hb_buffer_get_glyph_positions(buffer, 0);
    const end = 4 * GLYPH_WORDS * hb.hb_buffer_get_length(buffer);
    const glyphs: ShapedGlyph[] = [];
    memory = this.memory;
    for (let at = 0; at < end; at += 4 * GLYPH_WORDS) {
      const id = memory.getInt32(infos + at, true);
      if (id === 0) continue;
      glyphs.push({
        id,
        x: memory.getInt32(positions + at + 8, true) / em,
        y: -memory.getInt32(positions + at + 12, true) / em,
        advance: memory.getInt32(positions + at, true) / em,
        cluster: memory.getInt32(infos + at + 8, true) - before.length,
        unsafeToBreak: (memory.getInt32(infos + at + 4, true) & UNSAFE_TO_BREAK) !== 0,
      });
    }
    return glyphs;
  }

  /** The calls that draw a glyph's plain outline; undefined if it is damaged. */
  draw(id: number): Call[] | undefined {
    return this.recorded(() =>
      this.hb.hb_font_draw_glyph_or_fail(this.font, id, this.functions.draw, 0),
    );
  }

  /** The calls that paint a colour glyph; undefined for any other. */
  paint(id: number): Call[] | undefined {
    const { paint } = this.functions;
    return this.recorded(() =>
      this.hb.hb_font_paint_glyph_or_fail(this.font, id, paint, 0, 0, OPAQUE_BLACK),
    );
  }

  private instantiate(): Exports {
    const abort = (): never => {
      throw new Error('HarfBuzz has aborted.');
    };
    const resize = (bytes: number): boolean => {
      const { memory } = this.hb;
      memory.grow(Math.ceil((bytes - memory.buffer.byteLength) / 65_536));
      return true;
    };
    return new WebAssembly.Instance(harfBuzzModules().harfBuzz, {
      wasi_snapshot_preview1: { proc_exit: abort },
      env: {
        emscripten_resize_heap: resize,
        _abort_js: abort,
        _emscripten_runtime_keepalive_clear: abort,
        _setitimer_js: abort,
      },
    }).exports as Exports;
  }

  /**
   * HarfBuzz can call only WebAssembly functions, so ours pass through a module that exports what it
   * imports. They only record, for an exception must not unwind HarfBuzz's stack.
   */
  private recordCalls(): void {
    const { callbacks } = harfBuzzModules();
    const imports: Record<string, WebAssembly.ModuleImports> = { draw: {}, paint: {} };
    const wanted = WebAssembly.Module.imports(callbacks);
    for (const { module, name } of wanted) {
      const isGradient = name.endsWith('gradient');
      // The first arguments and the last are HarfBuzz's bookkeeping.
      const first = module === 'draw' || isGradient ? 3 : 2;
      imports[module][name] = (...all: number[]): void => {
        if (this.calls.length > MAX_CALLS) return;
        const values = all.slice(first, -1);
        this.calls.push(
          isGradient ? { name, values, stops: this.stopsOf(all[2]) } : { name, values },
        );
      };
    }
    const { exports } = new WebAssembly.Instance(callbacks, imports);
    const table = this.hb.__indirect_function_table;
    for (const { module, name } of wanted) {
      const index = table.grow(1);
      table.set(index, exports[name]);
      this.hb[`hb_${module}_funcs_set_${name}_func`](this.functions[module], index, 0, 0);
    }
  }

  private recorded(run: () => number): Call[] | undefined {
    this.calls = [];
    const succeeded = run();
    if (this.calls.length > MAX_CALLS) throw new Error('A glyph has too many points.');
    return succeeded ? this.calls : undefined;
  }

  private stopsOf(colorLine: number): NonNullable<Call['stops']> {
    const length = this.hb.hb_color_line_get_color_stops(colorLine, 0, 0, 0);
    const count = this.reserve(4 + 12 * length);
    this.memory.setUint32(count, length, true);
    this.hb.hb_color_line_get_color_stops(colorLine, 0, count, count + 4);
    return Array.from({ length }, (_, i) => ({
      offset: this.memory.getFloat32(count + 4 + 12 * i, true),
      color: this.int(count + 12 + 12 * i),
    }));
  }

  /** The address of a list of features, each turned off for the whole text. */
  private disabled(tags: readonly string[]): number {
    const address = this.reserve(16 * tags.length);
    const words = tags.flatMap((tag) => [tagNumber(tag), 0, 0, -1]);
    words.forEach((word, i) => this.memory.setInt32(address + 4 * i, word, true));
    return address;
  }

  /** Any call of HarfBuzz may grow the memory, which makes an earlier view useless. */
  private get memory(): DataView {
    const { buffer } = this.hb.memory;
    if (this.view.buffer !== buffer) this.view = new DataView(buffer);
    return this.view;
  }

  private int(address: number): number {
    return this.memory.getInt32(address, true);
  }

  private allocate(bytes: number): number {
    const address = this.hb.malloc(bytes);
    if (address === 0) throw new Error('HarfBuzz is out of memory.');
    return address;
  }

  private reserve(bytes: number): number {
    if (bytes > this.scratch.bytes) {
      this.hb.free(this.scratch.address);
      this.scratch = { address: this.allocate(2 * bytes), bytes: 2 * bytes };
    }
    return this.scratch.address;
  }
}
