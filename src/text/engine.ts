// The door to all the third-party code that reads fonts and knows Unicode. That is large, so the build
// makes it a part that loads on its own: it imports nothing from outside engine/, and throws plain errors.
import bidiFactory from 'bidi-js';
import { create, registerShaper } from 'fontkit';
import { LineBreaker } from 'linebreak';
// @ts-expect-error The package has no types.
import { getScript } from 'unicode-properties';
import { BengaliShaper } from './engine/bengali';
import { Face } from './engine/face';

export type { Face, GlyphRun } from './engine/face';

registerShaper(BengaliShaper, ['beng', 'bng2']);

const bidi = bidiFactory();

/** bidi-js reads UTF-16 units, so a character beyond them is stood in for by one of its class. */
const STAND_INS: Partial<Record<string, string>> = {
  L: 'a',
  R: '\u05d0',
  AL: '\u0627',
  EN: '1',
  AN: '\u0661',
};

function standIn(character: string): string {
  const code = character.codePointAt(0) as number;
  if (code <= 0xffff) return character[0];
  return STAND_INS[bidi.getBidiCharTypeName(String.fromCodePoint(code))] ?? '*';
}

export const engine = {
  /** The faces of a font file: one, unless it is a collection. */
  facesOf(bytes: Uint8Array): Face[] {
    const file = create(bytes);
    return ('fonts' in file ? file.fonts : [file]).map((font) => new Face(font));
  },

  /** The level of each character by the bidirectional algorithm. An odd one runs right to left. */
  levelsOf: (characters: readonly string[], direction: 'ltr' | 'rtl'): Uint8Array =>
    bidi.getEmbeddingLevels(characters.map(standIn).join(''), direction).levels,

  /** The direction that a character has of itself. Digits, signs and spaces have none. */
  directionOf(character: string): 'ltr' | 'rtl' | undefined {
    const type = bidi.getBidiCharTypeName(standIn(character));
    return type === 'L' ? 'ltr' : type === 'R' || type === 'AL' ? 'rtl' : undefined;
  },

  /** A character as right-to-left text shows it: `(` is `)`. */
  mirrored: (character: string): string => bidi.getMirroredCharacter(character) ?? character,

  /** The Unicode script of a character, such as `Latin`, `Han` or `Common`. */
  scriptOf: (character: string): string =>
    (getScript as (code: number) => string)(character.codePointAt(0) as number),

  /** The offsets in a text before which a line may end. */
  breaksIn: (text: string): number[] =>
    Array.from(new LineBreaker(text), ({ position }) => position),
};

export type FontEngine = typeof engine;
