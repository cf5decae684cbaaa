// The first step of typesetting: each character of a paragraph gets its direction, script and font.
import { charactersOf } from '../scene/characters';
import { isPrintableAscii } from '../scene/text-metrics';
import type { FontEngine } from './engine';
import { isWhole, MISSING, sourceFor, spellingIn } from './fallback';
import type { GlyphSource } from './outline';
import type { Typeface } from './typeface';

export type Direction = 'ltr' | 'rtl' | 'auto';

/** How a span of text looks. */
export interface Style {
  readonly fonts: readonly Typeface[];
  /** Its size, as a multiple of the paragraph's. */
  readonly scale: number;
  /** That of the paragraph by default. */
  readonly color?: string | undefined;
}

export interface Character {
  /** As it was written. The name of an icon counts as one character. */
  readonly text: string;
  readonly style: Style;
  /** What the font is asked for: composed or substituted, and empty if it is invisible. */
  shown: string;
  font: GlyphSource;
  /** Its level in the bidirectional algorithm. An odd one runs right to left. */
  level: number;
  /** Digits, signs and spaces take the script of what comes before them. */
  script: string;
}

export interface ParagraphOptions {
  /** By default it is right to left only if every letter is. */
  readonly direction?: Direction | undefined;
  /** The letter spacing, in ems. */
  readonly spacing?: number;
  /** The style at each offset in the text, if they differ. */
  readonly styles?: readonly Style[] | undefined;
}

export interface Paragraph {
  readonly characters: readonly Character[];
  readonly direction: 'ltr' | 'rtl';
  readonly spacing: number;
  readonly style: Style;
}

const SHARED_SCRIPTS = ['Common', 'Inherited', 'Unknown'];
/** Where right-to-left letters and the controls of direction lie. */
const MAY_BE_BIDIRECTIONAL =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc\ud802\ud803\ud83a\ud83b]/;

/** No icon has a longer name. */
const LONGEST_ICON = 100;

const isLetter = (character: string): boolean => /^(?!\p{Emoji})[\p{L}\p{M}]/u.test(character);

/** Right to left if every letter is, so that one name cannot reverse a whole sentence. */
function directionOf(engine: FontEngine, characters: readonly string[]): Direction {
  // Unicode gives flags and a few other emoji a direction, but a reader sees none in them.
  const others = characters.filter((it) => !/^[\p{S}\p{Emoji}]/u.test(it));
  const directions = new Set(others.map(engine.directionOf));
  return directions.has('rtl') && !directions.has('ltr') ? 'rtl' : 'ltr';
}

function characterOf(text: string, style: Style): Character {
  const [first] = style.fonts;
  // Most characters are one unit that the first font has, and need no search.
  if (text.length === 1 && text < '\xad' && isWhole(first.coverageOf(text)))
    return { text, style, shown: text, font: first, level: 0, script: 'Latin' };
  const isInvisible = /^\p{DI}+$/u.test(text);
  const shown = isInvisible
    ? ''
    : spellingIn(text.length > 1 ? text.normalize('NFC') : text, style.fonts);
  const font = (!isInvisible && sourceFor(shown, style.fonts)) || MISSING;
  return { text, style, shown, font, level: 0, script: 'Latin' };
}

function isIcon(word: readonly string[], fonts: readonly Typeface[]): boolean {
  for (const font of fonts) {
    if (word.every((it) => font.coverageOf(it) !== 'none')) return false;
    if (word.length <= LONGEST_ICON && font.hasIconFor(word.join(''))) return true;
  }
  return false;
}

/** An icon font draws a name such as `arrow_back` as one ligature, so that is one character. */
function charactersIn(line: string, styleAt: (offset: number) => Style): Character[] {
  const written = charactersOf(line);
  const characters: Character[] = [];
  for (let i = 0, offset = 0, wordEnd = 0; i < written.length; i++) {
    const style = styleAt(offset);
    let text = written[i];
    if (i >= wordEnd && !style.fonts[0].isForText) {
      wordEnd = i;
      while (/^[\w-]$/.test(written[wordEnd] ?? '') && styleAt(offset + wordEnd - i) === style)
        wordEnd++;
      const word = written.slice(i, wordEnd);
      if (word.length > 1 && isIcon(word, style.fonts)) [text, i] = [word.join(''), wordEnd - 1];
    }
    characters.push(characterOf(text, style));
    offset += text.length;
  }
  return characters;
}

function assignScripts(engine: FontEngine, characters: readonly Character[]): void {
  const own = characters.map(({ text }) => engine.scriptOf(text));
  const isShared = (script: string): boolean => SHARED_SCRIPTS.includes(script);
  let last = own.find((script) => !isShared(script)) ?? 'Common';
  characters.forEach((character, i) => {
    if (!isShared(own[i])) last = own[i];
    character.script = last;
  });
}

/** A word, which is a run of letters of one script and style, stays in one font if it can. */
function keepWordsInOneFont(characters: readonly Character[]): void {
  if (characters.every(({ font, style }) => font === style.fonts[0])) return;
  for (let start = 0, end = 1; start < characters.length; start = end++) {
    const { shown, script, style } = characters[start];
    if (!isLetter(shown)) continue;
    const continues = (next: Character): boolean =>
      next.script === script &&
      next.style.fonts === style.fonts &&
      (next.shown === '' || isLetter(next.shown));
    while (end < characters.length && continues(characters[end])) end++;
    const word = characters.slice(start, end);
    const whole = style.fonts.find((font) =>
      word.every((it) => isWhole(font.coverageOf(it.shown))),
    );
    if (whole) for (const character of word) character.font = whole;
  }
}

/** Gives each character its level, and returns the direction of the paragraph. */
function assignLevels(
  engine: FontEngine,
  characters: readonly Character[],
  given?: Direction,
): 'ltr' | 'rtl' {
  const written = characters.map(({ text }) => text);
  const { levels, base } = engine.levelsOf(written, given ?? directionOf(engine, written));
  characters.forEach((character, i) => (character.level = levels[i]));
  return base === 1 || given === 'rtl' ? 'rtl' : 'ltr';
}

/** Reads one normalised line of text. */
export function paragraphOf(line: string, style: Style, options: ParagraphOptions): Paragraph {
  const { engine } = style.fonts[0];
  const { direction: given, spacing = 0, styles } = options;
  const characters = charactersIn(line, (offset) => styles?.[offset] ?? style);
  if (!isPrintableAscii(line)) assignScripts(engine, characters);
  keepWordsInOneFont(characters);
  const isBidirectional = given === 'rtl' || MAY_BE_BIDIRECTIONAL.test(line);
  const direction = isBidirectional ? assignLevels(engine, characters, given) : 'ltr';
  return { characters, direction, spacing, style };
}
