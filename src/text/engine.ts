// All the third-party code that reads fonts and knows Unicode. That is large, so the build makes it a
// part that loads on its own: it shares no state with other code, and throws plain errors.
import bidiFactory from 'bidi-js';
import { LineBreaker } from 'linebreak';
// @ts-expect-error The package has no types.
import { getScript } from 'unicode-properties';
import { facesOf } from './engine/container';
import { Shaper } from './engine/harfbuzz';
import type { Tables } from './engine/reader';

export type { Call, ShapedGlyph, ShapeOptions, Shaper, Variation } from './engine/harfbuzz';

const bidi = bidiFactory();

/** bidi-js reads UTF-16 units, so a character beyond them is replaced by one of its class. */
const SUBSTITUTES: Partial<Record<string, string>> = {
  L: 'a',
  R: '\u05d0',
  AL: '\u0627',
  EN: '1',
  AN: '\u0661',
};

function asOneUnit(character: string): string {
  const code = character.codePointAt(0) as number;
  if (code <= 0xffff) return character[0];
  return SUBSTITUTES[bidi.getBidiCharTypeName(String.fromCodePoint(code))] ?? '*';
}

export const engine = {
  facesOf,

  shaperOf: (tables: Tables): Shaper => new Shaper(tables),

  /**
   * The level of each character by the bidirectional algorithm, and that of the paragraph. An odd one
   * runs right to left.
   */
  levelsOf(
    characters: readonly string[],
    direction: 'ltr' | 'rtl' | 'auto',
  ): { levels: Uint8Array; base: number } {
    const units = characters.map(asOneUnit).join('');
    const { levels, paragraphs } = bidi.getEmbeddingLevels(units, direction);
    return { levels, base: paragraphs[0]?.level ?? 0 };
  },

  /** The direction that a character has of itself. Digits, signs and spaces have none. */
  directionOf(character: string): 'ltr' | 'rtl' | undefined {
    const type = bidi.getBidiCharTypeName(asOneUnit(character));
    return type === 'L' ? 'ltr' : type === 'R' || type === 'AL' ? 'rtl' : undefined;
  },

  /** The Unicode script of a character, such as `Latin`, `Han` or `Common`. */
  scriptOf: (character: string): string =>
    (getScript as (code: number) => string)(character.codePointAt(0) as number),

  /** The offsets in a text before which a line may end. */
  breaksIn(text: string): number[] {
    const breaker = new LineBreaker(text);
    const offsets: number[] = [];
    for (let next = breaker.nextBreak(); next; next = breaker.nextBreak())
      offsets.push(next.position);
    return offsets;
  },
};

export type FontEngine = typeof engine;
