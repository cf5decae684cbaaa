// The fonts of examples/fonts.ts. A page fetches each only when a name needs it.
import cyrillicExt from '@fontsource-variable/inter/files/inter-cyrillic-ext-wght-normal.woff2?url';
import cyrillic from '@fontsource-variable/inter/files/inter-cyrillic-wght-normal.woff2?url';
import greekExt from '@fontsource-variable/inter/files/inter-greek-ext-wght-normal.woff2?url';
import greek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?url';
import latinExt from '@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2?url';
import latin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import vietnamese from '@fontsource-variable/inter/files/inter-vietnamese-wght-normal.woff2?url';
import arabic from '@fontsource/noto-sans-arabic/files/noto-sans-arabic-arabic-700-normal.woff?url';
import bengali from '@fontsource/noto-sans-bengali/files/noto-sans-bengali-bengali-700-normal.woff?url';
import devanagari from '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-700-normal.woff?url';
import hebrew from '@fontsource/noto-sans-hebrew/files/noto-sans-hebrew-hebrew-700-normal.woff?url';
import korean from '@fontsource/noto-sans-kr/files/noto-sans-kr-korean-700-normal.woff?url';
import chinese from '@fontsource/noto-sans-sc/files/noto-sans-sc-chinese-simplified-700-normal.woff?url';
import tamil from '@fontsource/noto-sans-tamil/files/noto-sans-tamil-tamil-700-normal.woff?url';
import thai from '@fontsource/noto-sans-thai/files/noto-sans-thai-thai-700-normal.woff?url';
import { loadFont, type Font } from 'sceneprint/text';

/** In order of preference: each file, and the characters that call for it. Emoji need none. */
const FILES: readonly (readonly [url: string, characters: RegExp])[] = [
  [latin, /^/],
  [latinExt, /[\u0100-\u02ff\u1d00-\u1eff\u20a0-\u20c4\u2c60-\u2c7f\ua720-\ua7ff]/],
  [vietnamese, /[\u0300-\u036f\u0100-\u01b0\u1ea0-\u1ef9]/],
  [cyrillic, /\p{sc=Cyrillic}/u],
  [cyrillicExt, /[\u0460-\u052f]/],
  [greek, /\p{sc=Greek}/u],
  [greekExt, /[\u1f00-\u1fff]/],
  [arabic, /\p{scx=Arabic}/u],
  [hebrew, /\p{sc=Hebrew}/u],
  [devanagari, /\p{sc=Devanagari}|[\u0964\u0965]/u],
  [bengali, /\p{sc=Bengali}/u],
  [tamil, /\p{sc=Tamil}/u],
  [thai, /[\u0e00-\u0e7f]/],
  [chinese, /[\p{sc=Han}\u3001-\u30ff]/u],
  [korean, /\p{sc=Hangul}/u],
];

const fetched = new Map<string, Promise<Font>>();

async function fetchFont(url: string): Promise<Font> {
  try {
    // The weight is for Inter, which is variable. The other files are bold already.
    return loadFont(await (await fetch(url)).arrayBuffer(), { weight: 700 });
  } catch {
    fetched.delete(url);
    throw new Error('A font could not be loaded. Change the name, or reload, to try again.');
  }
}

function fontAt(url: string): Promise<Font> {
  if (!fetched.has(url)) fetched.set(url, fetchFont(url));
  return fetched.get(url)!;
}

/** The fonts for a text. Its characters count as they stand, and in their compatibility forms. */
export function fontsFor(text: string): Promise<Font[]> {
  const forms = text + text.normalize('NFKC');
  const needed = FILES.filter(([, characters]) => characters.test(forms));
  return Promise.all(needed.map(([url]) => fontAt(url)));
}
