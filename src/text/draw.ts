// Shaped text as Glyphs nodes.
import { checked, limit } from '../check/expect';
import { EM, type Glyph, type Glyphs, type Text } from '../scene/nodes';
import type { Line } from './line';
import type { Layer } from './outline';

/** Glyphs that one call makes, where each layer of a colour emoji counts. */
const MAX_GLYPHS = 1_000_000;

/** An emoji keeps its colours, and is as translucent as its text. Both colours are normalised. */
function layerColor(own: string, text: string): string {
  if (text.length === 7) return own;
  const alphaOf = (color: string): number => parseInt(color.slice(7) || 'ff', 16);
  const alpha = Math.round((alphaOf(own) * alphaOf(text)) / 255);
  return own.slice(0, 7) + alpha.toString(16).padStart(2, '0');
}

/** Collects the glyphs of one line. Positions are in ems, from the start of the line. */
export class GlyphsBuilder {
  private readonly indices = new Map<string, number>();
  private readonly outlines: string[] = [];
  private readonly glyphs: Glyph[] = [];

  constructor(private readonly line: Pick<Text, 'text' | 'size' | 'color'>) {}

  addGlyph(
    layers: readonly Layer[],
    left: number,
    baseline: number,
    scale = 1,
    own = this.line.color,
  ): void {
    const x = Math.round(left * EM) + 0; // Adding 0 turns -0, which JSON would lose, into 0.
    const y = Math.round(baseline * EM) + 0;
    for (const layer of layers) {
      const outline = this.indexOf(layer.outline);
      const color = layer.color ? layerColor(layer.color, own) : own;
      const isPlain = !layer.color && color === this.line.color;
      if (scale === 1) this.glyphs.push(isPlain ? { outline, x, y } : { outline, x, y, color });
      else this.glyphs.push(isPlain ? { outline, x, y, scale } : { outline, x, y, scale, color });
    }
  }

  addLine({ glyphs }: Line): this {
    let pen = 0;
    for (const { character, id, x, y, advance } of glyphs) {
      const { font, style } = character;
      this.addGlyph(font.layersOf(id), pen + x, y, style.scale, style.color);
      pen += advance;
    }
    return this;
  }

  /** The line, starting at `x` on the baseline `y`. */
  build(x: number, y: number): Glyphs {
    const { text, size, color } = this.line;
    const { outlines, glyphs } = this;
    return { tag: 'Glyphs', x, y, scale: size / EM, text, color, outlines, glyphs };
  }

  private indexOf(outline: string): number {
    const known = this.indices.get(outline);
    if (known !== undefined) return known;
    this.indices.set(outline, this.outlines.length);
    return this.outlines.push(outline) - 1;
  }
}

/** A function that passes on the lines of one call, until they have too many glyphs together. */
export function glyphCounter(place: string): (line: Glyphs) => Glyphs {
  let count = 0;
  return (line) => {
    count += line.glyphs.length;
    if (count > MAX_GLYPHS)
      checked('LIMIT_EXCEEDED', () => limit(count, place, MAX_GLYPHS, 'glyphs so far'));
    return line;
  };
}
