// Writes the shipped font as a string, for places that have no file to read it from.
// Run it after an upgrade of dejavu-fonts-ttf: npx tsx scripts/pack-font.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const font = readFileSync('node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf');
const packed = gzipSync(font, { level: 9 }).toString('base64');
writeFileSync('src/lazy/packed-font.json', `${JSON.stringify(packed)}\n`);
