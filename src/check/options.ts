import { fail, object, printable, type Fields } from './expect';

/** The options of all the library's functions, together. A test holds this list to the types. */
export const ALL_OPTIONS: readonly string[] = `
  align anchor angle apple background blur body cap cell clock color columns computer coordinates
  crisp dash delay direction dither flipX flipY font fonts gap glyphs grow head height hold id
  interpreter join keys lineHeight loop maxLines maxPixels maxWidth messages minSize muted name
  onBeep onError onState padding quality radial radius rows rule sampling scale score scoreboard
  seed size text theme toImage turns tween viewport weight width x y yAxis`
  .trim()
  .split(/\s+/);

/** How many letters must be added, dropped, changed or swapped to turn one word into the other. */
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

/** The name that `typed` is most likely a slip for, if any is near enough. */
function nearest(typed: string, names: readonly string[]): string | undefined {
  const distances = names.map((name) => editDistance(typed.toLowerCase(), name.toLowerCase()));
  const least = Math.min(...distances);
  if (least <= Math.max(1, typed.length / 3)) return names[distances.indexOf(least)];
  return names.find((name) => name.length > 3 && typed.toLowerCase().includes(name.toLowerCase()));
}

/**
 * Checks a function's options, of which `own` are the names. One that no function has is refused.
 * One of another function is let through, so that one object can serve several.
 */
export function optionsOf(value: unknown, own: readonly string[], place = 'options'): Fields {
  const options = object(value, place);
  for (const name of Object.keys(options)) {
    if (own.includes(name) || ALL_OPTIONS.includes(name) || options[name] === undefined) continue;
    const typed = name.slice(0, 60);
    const meant = nearest(typed, own);
    const advice = meant ? `did you mean ${meant}?` : `the options are ${own.join(', ')}`;
    fail(place, `there is no option "${printable(typed)}"; ${advice}`, 'INVALID_OPTION');
  }
  return options;
}
