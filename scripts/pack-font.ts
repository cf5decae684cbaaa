// Writes what the library keeps of the shipped font: the file, and what serves without reading that,
// which is its code points and the outlines of its commonest characters.
// Run it after an upgrade of dejavu-fonts-ttf: npx tsx scripts/pack-font.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { engine } from '../src/text/engine';
import { openTypeface } from '../src/text/open';

/** Latin, Greek and Cyrillic letters, punctuation, arrows, and the signs of games. */
const COMMON =
  /[\xa1-\u017f\u0218-\u021b\u0386-\u03ce\u0400-\u045f\u2010-\u2026\u20ac\u2122\u2190-\u2195\u2212\u221e\u2588\u25a0-\u25cf\u2605\u2606\u2654-\u2667\u2680-\u2685\u2713-\u2717\u2764]/;

const write = (path: string, data: unknown): void =>
  writeFileSync(path, `${JSON.stringify(data, null, 2)}\n`);
const packed = (data: string | Uint8Array): string =>
  gzipSync(data, { level: 9 }).toString('base64');

const file = readFileSync('node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf');
const typeface = openTypeface(engine, file, 'the shipped font');

function outlineOf(code: number): string {
  const [glyph] = typeface.shape(String.fromCodePoint(code));
  return typeface.layersOf(glyph.id)[0]?.outline ?? '';
}

const codes = new Set(
  Array.from({ length: 0x110000 }, (_, code) => code).filter(
    (code) => typeface.face.shaper.glyphOf(code) > 0,
  ),
);
const common = [...codes]
  .map((code) => String.fromCodePoint(code))
  .filter((it) => COMMON.test(it) && !/\p{DI}/u.test(it))
  .map((it) => [it, outlineOf(it.charCodeAt(0))]);
write('src/lazy/packed-font.json', packed(file));
write('src/lazy/packed-glyphs.json', packed(JSON.stringify(common)));
write(
  'src/text/ascii.json',
  Array.from({ length: 95 }, (_, i) => outlineOf(32 + i)),
);

const ranges = [...codes]
  .filter((code) => !codes.has(code - 1))
  .map((first) => {
    let last = first;
    while (codes.has(last + 1)) last++;
    return last === first ? first.toString(16) : `${first.toString(16)}-${last.toString(16)}`;
  });
write('src/text/coverage.json', ranges.join(' '));
