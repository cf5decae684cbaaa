// Unpacks the colour glyphs of Twemoji into the pages that src/text/emoji.ts reads.
// Run it after an upgrade of twemoji-colr-font: npx tsx scripts/pack-emoji.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { create } from 'fontkit';
import { EMOJI_EM, pageNumberOf, type EmojiPage } from '../src/text/emoji';

// The tables are read through fontkit's internals, which have no types.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
const font: any = create(readFileSync('node_modules/twemoji-colr-font/twemoji.woff2'));
if (font.unitsPerEm !== EMOJI_EM) throw new Error('The em has changed.');

/** The glyph of each character and of each ligature, by its text without U+FE0F. */
function glyphsByText(): Map<string, number> {
  const characters = new Map<number, string>();
  for (const code of font.characterSet)
    characters.set(font.glyphForCodePoint(code).id, String.fromCodePoint(code));
  const glyphs = new Map([...characters].map(([id, text]) => [text, id]));
  const [{ coverage, ligatureSets }] = font.GSUB.lookupList.get(0).subTables;
  for (const { start, end, startCoverageIndex } of coverage.rangeRecords) {
    for (let first = start; first <= end; first++) {
      for (const { glyph, components } of ligatureSets.get(startCoverageIndex + first - start)) {
        const text = [first, ...components].map((id) => characters.get(id)).join('');
        glyphs.set(text.replaceAll('\ufe0f', ''), glyph);
      }
    }
  }
  return glyphs;
}

function outlineOf(id: number): number[][] {
  font._getBaseGlyph(id); // Without this, a glyph of a colour font has no outline.
  const contours: { x: number; y: number; onCurve: boolean }[][] = font.getGlyph(id)._getContours();
  return contours.map((points) =>
    points.flatMap(({ x, y, onCurve }, i) => {
      const before = points[i - 1] ?? { x: 0, y: 0 };
      return [2 * (x - before.x) + Number(onCurve), y - before.y];
    }),
  );
}

function colorOf(index: number): string {
  const { red, green, blue, alpha } = font.CPAL.colorRecords[index];
  return `#${Buffer.from([red, green, blue, ...(alpha < 255 ? [alpha] : [])]).toString('hex')}`;
}

const pages = new Map<number, EmojiPage & { glyphs: number[] }>();
for (const [text, id] of glyphsByText()) {
  const base = font.COLR.baseGlyphRecord.find(({ gid }: { gid: number }) => gid === id);
  if (!base || !/^\p{Emoji}/u.test(text)) continue;
  const { firstLayerIndex, numLayers } = base;
  const page = pages.get(pageNumberOf(text)) ?? { texts: [], layers: [], outlines: [], glyphs: [] };
  pages.set(pageNumberOf(text), page);
  const records = font.COLR.layerRecords.slice(firstLayerIndex, firstLayerIndex + numLayers);
  page.texts.push(text);
  page.layers.push(
    records.map(({ gid, paletteIndex }: { gid: number; paletteIndex: number }) => {
      if (!page.glyphs.includes(gid)) page.glyphs.push(gid);
      return [page.glyphs.indexOf(gid), colorOf(paletteIndex)];
    }),
  );
}

const packed = [...pages].map(([number, { texts, layers, glyphs }]) => {
  const outlines = glyphs.map(outlineOf);
  const json = JSON.stringify({ texts, layers, outlines } satisfies EmojiPage);
  return [number, gzipSync(json, { level: 9 }).toString('base64')];
});
writeFileSync(
  'src/lazy/packed-emoji.json',
  `${JSON.stringify({ pages: Object.fromEntries(packed) })}\n`,
);
