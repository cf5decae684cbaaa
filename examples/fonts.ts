// Fonts for names from all over the world, on Node. Emoji need none.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { loadFont, type Font } from 'sceneprint/text';

const read = (file: string) => readFileSync(createRequire(import.meta.url).resolve(file));

/** A Fontsource package has a file for each script. */
const INTER = ['latin', 'latin-ext', 'vietnamese', 'cyrillic', 'cyrillic-ext', 'greek'];
const NOTO = [
  ...['arabic', 'hebrew', 'devanagari', 'bengali', 'tamil', 'thai'].map((it) => [it, it]),
  ['sc', 'chinese-simplified'],
  ['kr', 'korean'],
];

/** The fonts of one weight, in order of preference. */
export function fontsOf(weight: 400 | 700): Font[] {
  const inter = INTER.map((it) => `@fontsource-variable/inter/files/inter-${it}-wght-normal.woff2`);
  const noto = NOTO.map(
    ([family, script]) =>
      `@fontsource/noto-sans-${family}/files/noto-sans-${family}-${script}-${weight}-normal.woff`,
  );
  return [...inter, ...noto].map((file) => loadFont(read(file), { weight }));
}
