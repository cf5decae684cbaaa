// Writes what the library keeps of the shipped font: the file, the outlines of printable ASCII, and its
// code points. The last two serve without reading the font.
// Run it after an upgrade of dejavu-fonts-ttf: npx tsx scripts/pack-font.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { engine } from '../src/text/engine';
import { openTypeface } from '../src/text/open';

const write = (path: string, data: unknown): void =>
  writeFileSync(path, `${JSON.stringify(data, null, 2)}\n`);

const file = readFileSync('node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf');
write('src/lazy/packed-font.json', gzipSync(file, { level: 9 }).toString('base64'));

const typeface = openTypeface(engine, file, 'the shipped font');
const ascii = Array.from({ length: 95 }, (_, i) => {
  const [{ id }] = typeface.shape(String.fromCharCode(32 + i));
  return typeface.layersOf(id)[0]?.outline ?? '';
});
write('src/text/ascii.json', ascii);

const codes = new Set(
  Array.from({ length: 0x110000 }, (_, code) => code).filter(
    (code) => typeface.face.shaper.glyphOf(code) > 0,
  ),
);
const ranges = [...codes]
  .filter((code) => !codes.has(code - 1))
  .map((first) => {
    let last = first;
    while (codes.has(last + 1)) last++;
    return last === first ? first.toString(16) : `${first.toString(16)}-${last.toString(16)}`;
  });
write('src/text/coverage.json', ranges.join(' '));
