// Writes the code points of the shipped font, so that the library can tell what it has without reading it.
// Run it after an upgrade of dejavu-fonts-ttf: npx tsx scripts/font-coverage.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { create, type Font } from 'fontkit';

const font = create(readFileSync('node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf')) as Font;
const codes = new Set(font.characterSet);
const ranges = [...codes]
  .filter((code) => !codes.has(code - 1))
  .map((first) => {
    let last = first;
    while (codes.has(last + 1)) last++;
    return last === first ? first.toString(16) : `${first.toString(16)}-${last.toString(16)}`;
  });
writeFileSync('src/text/coverage.json', `${JSON.stringify(ranges.join(' '))}\n`);
