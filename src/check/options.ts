import { fail, object, printable, type Fields } from './expect';

/** The options of the interpreters and the animators. One object of these may serve them all. */
export const OUTPUT_OPTIONS: readonly string[] =
  /* @__PURE__ */ 'background cell crisp delay dither fonts glyphs height hold loop quality scale text tween width'.split(
    ' ',
  );

/** What to write for an option that the caller expected of a function that does not have it. */
const ADVICE: Partial<Record<string, string>> = {
  viewport: 'give it to render(scene, viewport)',
  padding: 'put the block in panel(block, color, { padding })',
};

/** How many characters must be added, dropped, changed or swapped to turn one word into the other. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [above, row] = [rows[i - 1], [i]];
    for (let j = 1; j <= b.length; j++) {
      const changed = above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] && i > 1 && j > 1;
      row.push(
        Math.min(changed, above[j] + 1, row[j - 1] + 1, swapped ? rows[i - 2][j - 2] + 1 : changed),
      );
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/** The name that `typed` is most likely a typo for, if any is near enough. */
function nearest(typed: string, names: readonly string[]): string | undefined {
  const distances = names.map((name) => editDistance(typed.toLowerCase(), name.toLowerCase()));
  const least = Math.min(...distances);
  if (least <= Math.max(1, typed.length / 3)) return names[distances.indexOf(least)];
  return names.find((name) => name.length > 3 && typed.toLowerCase().includes(name.toLowerCase()));
}

/** Checks a function's options, of which `own` are the names. Any other is refused, unless it is `shared`. */
export function optionsOf(
  value: unknown,
  own: readonly string[],
  place = 'options',
  shared: readonly string[] = [],
): Fields {
  const options = object(value, place);
  for (const name of Object.keys(options)) {
    if (own.includes(name) || shared.includes(name) || options[name] === undefined) continue;
    const typed = name.slice(0, 60);
    const meant = nearest(typed, own);
    const guess = meant ? `did you mean ${meant}?` : `the options are ${own.join(', ')}`;
    const advice = Object.hasOwn(ADVICE, name) ? ADVICE[name] : guess;
    fail(place, `there is no option "${printable(typed)}"; ${advice}`, 'INVALID_OPTION');
  }
  return options;
}
