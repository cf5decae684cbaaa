// The colours of the board, and colours for snakes that stand out from it and from each other.
import { normalColor } from '../../color/normal';
import { channels, over, pack, unpack } from '../../color/packed';

/** For snakes with no colour of their own. None is close to another, to food or to a hazard. */
const FALLBACKS = [
  '#38a3f5',
  '#f5a524',
  '#3ecf7a',
  '#ee6bc4',
  '#9678ff',
  '#2fd6d0',
  '#cfdc3a',
  '#b5703c',
  '#c5ccd8',
  '#3457d5',
  '#1d8a5b',
  '#b0306a',
];

/** The least `distance` at which two snakes are easy to tell apart in a thumbnail. */
const MIN_DISTANCE = 90;
/** The least contrast ratio, as WCAG defines it, of a snake against the board. */
const MIN_CONTRAST = { dark: 3, light: 1.5 };

/** The opaque colour that lies `fraction` of the way from one colour to another. */
export const mix = (from: string, to: string, fraction: number): string =>
  unpack(over(pack(from), pack(to), Math.round(fraction * 255)));

/** RGB distance, weighted roughly by the eye's sensitivity: 765 from black to white. */
function distance(a: number, b: number): number {
  const gap = (shift: number): number => (((a >> shift) & 255) - ((b >> shift) & 255)) ** 2;
  return Math.sqrt(3 * gap(0) + 4 * gap(8) + 2 * gap(16));
}

function luminance(color: string): number {
  const [r, g, b] = channels(pack(color)).map((byte) =>
    byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** A colour with its strongest channel at full strength. Near black has no hue worth keeping. */
function brightest(color: string): string {
  const [r, g, b] = channels(pack(color));
  const gain = 255 / Math.max(r, g, b);
  if (gain > 8) return '#ffffff';
  return unpack((r * gain) | ((g * gain) << 8) | ((b * gain) << 16) | 0xff000000);
}

/** `color`, made just light or dark enough to show on `board`. */
export function visibleOn(board: string, color: string): string {
  const boardLuminance = luminance(board) + 0.05;
  const dark = boardLuminance < 0.25;
  const shows = (tried: string): boolean => {
    const ratio = (luminance(tried) + 0.05) / boardLuminance;
    return dark ? ratio >= MIN_CONTRAST.dark : 1 / ratio >= MIN_CONTRAST.light;
  };
  // A dark colour is first brightened, which keeps its hue, and only then whitened.
  let shown = color;
  for (const goal of dark ? [brightest(color), '#ffffff'] : ['#000000']) {
    const from = shown;
    for (let step = 1; step <= 20 && !shows(shown); step++) shown = mix(from, goal, step / 20);
  }
  return shown;
}

/** A file's colour as `#rrggbb`; undefined if it is not a colour, or is wholly transparent. */
function usable(spelling: string): string | undefined {
  const color = spelling && (normalColor(spelling) ?? normalColor(`#${spelling}`));
  return color && color.slice(7) !== '00' ? color.slice(0, 7) : undefined;
}

/** A mid-tone for when the fallback colours run out. */
const extra = (nth: number): string =>
  unpack(((Math.imul(nth + 1, 0x3b6d25) & 0x7f7f7f) + 0x505050) | 0xff000000);

/**
 * A different colour for each snake. A snake keeps the one that it asks for unless an earlier snake
 * has one too like it. `adjust` gives a colour as it will be drawn.
 */
export function distinctColors(
  wanted: readonly string[],
  adjust = (color: string): string => color,
): string[] {
  const taken = new Set<number>();
  const isNearTaken = (packed: number): boolean =>
    [...taken].some((other) => distance(other, packed) < MIN_DISTANCE);
  const isTaken = (packed: number): boolean => taken.has(packed);
  const claim = (color: string | undefined, clashes = isNearTaken): string | undefined => {
    if (color === undefined) return undefined;
    const shown = adjust(color);
    if (clashes(pack(shown))) return undefined;
    taken.add(pack(shown));
    return shown;
  };
  let next = 0;
  const fallback = (): string => {
    let color: string | undefined;
    for (; !color; next++) {
      color = next < FALLBACKS.length ? claim(FALLBACKS[next]) : claim(extra(next), isTaken);
    }
    return color;
  };
  // Every snake gets its wish before any gets a fallback.
  const granted = wanted.map((spelling) => claim(usable(spelling)));
  return granted.map((color) => color ?? fallback());
}

/** The colours of everything but the snakes. All are opaque, so overlaps never show. */
export interface Palette {
  /** Behind the coordinates and the scoreboard. */
  readonly page: string;
  readonly board: string;
  readonly grid: string;
  /** For one hazard on a cell, for two, and for more. */
  readonly hazards: readonly [string, string, string];
  readonly text: string;
  readonly faintText: string;
}

export const PALETTES: Readonly<Record<'dark' | 'light', Palette>> = {
  dark: {
    page: '#0d1017',
    board: '#171c27',
    grid: '#232a39',
    hazards: ['#491f3f', '#5e2449', '#782753'],
    text: '#eef1f7',
    faintText: '#8d97ab',
  },
  light: {
    page: '#ffffff',
    board: '#f3f5f9',
    grid: '#dfe4ed',
    hazards: ['#f2c9e2', '#e5aed0', '#d691bc'],
    text: '#171c27',
    faintText: '#646e82',
  },
};
