// Damage to good input, of the kinds that programs and people do.

const NUMBERS = [
  0,
  -0,
  -1,
  1,
  2,
  0.5,
  1e-7,
  5e-324,
  19,
  255,
  256,
  512,
  513,
  4097,
  16_385,
  1e6,
  -1e6,
  2 ** 31,
  1e9,
  -1e9,
  2 ** 53,
  1e21,
  1e308,
  -1e308,
  NaN,
  Infinity,
];
const STRINGS = [
  '',
  ' ',
  '7',
  'red',
  '#12',
  '#0008',
  'rgb(1px 2 3)',
  'oklch(1e999 9 9)',
  'color(xyz 1e308 -1e308 0)',
  '__proto__',
  'constructor',
  'Rect',
  'Circle',
  'Text',
  'Pixels',
  'Polygon',
  'right',
  'Tick',
  'Up',
  'maze',
  'pong',
  'wrapped',
  '<&>"',
  ']]>',
  '\0\x1b[2J\x9b',
  '\ud800',
  '\uffff',
  '🐍\u200d🐍\ufe0f',
  'سلام \u202e12',
  '\u0301\u0301',
  'क्षि',
  '\u200b',
  'W'.repeat(300),
];
const OTHERS = [
  null,
  undefined,
  true,
  false,
  [],
  {},
  [[]],
  [null],
  { length: 1e9 },
  { x: 1e9, y: -1e9 },
];
const SCRAPS = [
  '\ufeff',
  '\r\n',
  '\n',
  ',',
  '"',
  '\\',
  '{',
  '}',
  '[',
  ']',
  '-',
  'e9',
  '0',
  '.5',
  '\0',
  '[[[[[[[[',
];

export function mutator(random: () => number) {
  const below = (count: number) => Math.floor(random() * count);
  const pick = <T>(items: readonly T[]) => items[below(items.length)];

  /** Any code point, often from the scripts that need shaping. */
  const character = () => String.fromCodePoint(below(pick([0x300, 0x1200, 0x3000, 0x20000])));

  function replacement(old: unknown): unknown {
    const chance = random();
    if (chance < 0.2) return pick([...NUMBERS, ...STRINGS, ...OTHERS]);
    if (typeof old === 'number')
      return chance < 0.6 ? pick(NUMBERS) : old + (random() - 0.5) * 10 ** below(5);
    if (typeof old !== 'string') return pick(OTHERS);
    return chance < 0.7 ? pick(STRINGS) : Array.from({ length: 1 + below(6) }, character).join('');
  }

  /** A copy with one part replaced, dropped or repeated. */
  function value(old: any): any {
    const keys = typeof old === 'object' && old !== null ? Object.keys(old) : [];
    if (keys.length === 0 || random() < 0.04) return replacement(old);
    const [copy, key, chance] = [Array.isArray(old) ? [...old] : { ...old }, pick(keys), random()];
    if (chance < 0.04) delete copy[key];
    else if (chance < 0.12 && Array.isArray(copy)) copy.push(old[key]);
    else copy[key] = value(old[key]);
    return copy;
  }

  function values<T>(old: T): T {
    let changed = value(old);
    while (random() < 0.5) changed = value(changed);
    return changed;
  }

  /** JSON or JSON Lines, damaged as values or as characters. */
  function text(documents: readonly unknown[]): string {
    const asLines = (all: unknown) =>
      [all]
        .flat()
        .map((it) => JSON.stringify(it))
        .join('\n');
    if (random() < 0.8) return asLines(values(documents));
    const whole = asLines(documents);
    const at = below(whole.length);
    return whole.slice(0, at) + (random() < 0.2 ? '' : pick(SCRAPS) + whole.slice(at + below(4)));
  }

  return { pick, values, text };
}
