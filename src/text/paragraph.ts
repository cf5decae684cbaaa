// The first step of typesetting: each character of a paragraph gets its direction, script and font.
import { charactersOf } from '../scene/characters';
import { isPrintableAscii } from '../scene/text-metrics';
import type { FontEngine } from './engine';
import { isWhole, spellingIn, sourceFor } from './fallback';
import type { GlyphSource } from './outline';
import type { Typeface } from './typeface';

export type Direction = 'ltr' | 'rtl';

export interface Character {
  /** As it was written. The name of an icon counts as one character. */
  readonly text: string;
  /** What the font is asked for: composed, mirrored if need be, and empty if it is invisible. */
  readonly shown: string;
  /** Its level in the bidirectional algorithm. An odd one runs right to left. */
  readonly level: number;
  /** Digits, signs and spaces take the script of what comes before them. */
  readonly script: string;
  /** Undefined if no font has it. */
  readonly font: GlyphSource | undefined;
}

export interface Paragraph {
  readonly characters: readonly Character[];
  readonly direction: Direction;
  readonly fonts: readonly Typeface[];
}

const SHARED_SCRIPTS = ['Common', 'Inherited', 'Unknown'];
/** Where right-to-left letters and the controls of direction lie. */
const MAY_TURN =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc\ud802\ud803\ud83a\ud83b]/;

/** No icon has a longer name. */
const LONGEST_ICON = 100;

const isLetter = (character: string): boolean => /^(?!\p{Emoji})[\p{L}\p{M}]/u.test(character);

/** Right to left if every letter is, so that one name cannot turn a whole sentence round. */
function directionOf(engine: FontEngine, characters: readonly string[]): Direction {
  // Unicode gives flags and a few other emoji a direction, but a reader sees none in them.
  const others = characters.filter((it) => !/^[\p{S}\p{Emoji}]/u.test(it));
  const directions = new Set(others.map(engine.directionOf));
  return directions.has('rtl') && !directions.has('ltr') ? 'rtl' : 'ltr';
}

function shownAs(engine: FontEngine, character: string, level: number): string {
  if (character < '\x7f' && character.length === 1 && level === 0) return character;
  if (/^\p{DI}+$/u.test(character)) return '';
  if (character.length > 1) return character.normalize('NFC');
  return level % 2 ? engine.mirrored(character) : character;
}

/** A font for each character. A word, which is a run of letters of one script, stays in one if it can. */
function fontsFor(
  shown: readonly string[],
  scripts: readonly string[],
  fonts: readonly Typeface[],
): (GlyphSource | undefined)[] {
  const chosen = shown.map((character) => sourceFor(character, fonts));
  if (chosen.every((font) => font === chosen[0])) return chosen;
  for (let start = 0, end = 1; start < shown.length; start = end++) {
    if (!isLetter(shown[start])) continue;
    const goesOn = (): boolean => shown[end] === '' || isLetter(shown[end]);
    while (scripts[end] === scripts[start] && goesOn()) end++;
    const word = shown.slice(start, end);
    const whole = fonts.find((font) => word.every((it) => isWhole(font.coverageOf(it))));
    if (whole) chosen.fill(whole, start, end);
  }
  return chosen;
}

/** An icon font draws a name such as `arrow_back` as one ligature, which must not be taken apart. */
function withIcons(characters: string[], fonts: readonly Typeface[]): string[] {
  if (fonts[0].isForText) return characters;
  const joined: string[] = [];
  for (let start = 0, end = 0; start < characters.length; start = end) {
    while (/^[\w-]$/.test(characters[end] ?? '')) end++;
    end = Math.max(end, start + 1);
    const word = characters.slice(start, end);
    if (word.length > 1 && isIcon(word, fonts)) joined.push(word.join(''));
    else joined.push(...word);
  }
  return joined;
}

function isIcon(word: readonly string[], fonts: readonly Typeface[]): boolean {
  for (const font of fonts) {
    if (word.every((it) => font.coverageOf(it) !== 'none')) return false;
    if (word.length <= LONGEST_ICON && font.hasIconFor(word.join(''))) return true;
  }
  return false;
}

function scriptsOf(engine: FontEngine, characters: readonly string[]): string[] {
  const own = characters.map(engine.scriptOf);
  const isShared = (script: string): boolean => SHARED_SCRIPTS.includes(script);
  let last = own.find((script) => !isShared(script)) ?? 'Common';
  return own.map((script) => (isShared(script) ? last : (last = script)));
}

/** Reads one normalised line of text. Without a `given` direction, its letters decide. */
export function paragraphOf(
  line: string,
  fonts: readonly Typeface[],
  given?: Direction,
): Paragraph {
  const { engine } = fonts[0];
  const written = withIcons(charactersOf(line), fonts);
  const mayTurn = MAY_TURN.test(line);
  const direction = given ?? (mayTurn ? directionOf(engine, written) : 'ltr');
  const levels = mayTurn || direction === 'rtl' ? engine.levelsOf(written, direction) : undefined;
  const shown = written.map((text, i) =>
    spellingIn(shownAs(engine, text, levels?.[i] ?? 0), fonts),
  );
  const scripts = isPrintableAscii(line) ? written.map(() => 'Latin') : scriptsOf(engine, written);
  const chosen = fontsFor(shown, scripts, fonts);
  const characters = written.map((text, i) => ({
    text,
    shown: shown[i],
    level: levels?.[i] ?? 0,
    script: scripts[i],
    font: chosen[i],
  }));
  return { characters, direction, fonts };
}
