// Tries the typesetter's limits, and the most work that lies within them. Prints how each ended.
import { rect, SceneprintError, text } from 'sceneprint';
import { png } from 'sceneprint/png';
import { loadFont, typeset, withFont } from 'sceneprint/text';
import { randomFrom } from '../bench/scenes';
import { font, fontBytes } from '../support/fonts';

const random = randomFrom(1);
const letters = (first: number, count: number, length = 10_000) =>
  Array.from({ length }, () => String.fromCodePoint(first + Math.floor(random() * count))).join('');
const style = { font: [font('inter'), font('arabic'), font('twemoji')], size: 20, color: 'red' };
const texts = (count: number, line: string) => [
  rect(0, 0, 100, 30, 'white'),
  ...Array(count).fill(text(0, 20, line, 'red', 9)),
];

const TRIES: Record<string, () => unknown> = {
  'refuse a long text': () => typeset(0, 0, 'a'.repeat(10_001), style),
  'refuse the glyphs': () => withFont(texts(9, '🎡'.repeat(10_000))),
  'refuse the characters of a scene': () => withFont(texts(1000, 'a'.repeat(10_000)), style.font),
  'refuse them through fonts': () =>
    png({ fonts: style.font }).render(texts(1000, '李'.repeat(10_000))),
  'refuse them as boxes': () => png().render(texts(1000, 'ก้'.repeat(5000))),
  'refuse a huge file': () => loadFont(new Uint8Array(128 * 1024 * 1024 + 1)),
  'refuse a file that unpacks to too much': () => {
    const file = fontBytes('interWoff');
    file.writeUInt32BE(0x7fffffff, 44 + 12);
    loadFont(file);
  },
  'set one endless word, shrinking it': () =>
    typeset(0, 0, letters(97, 26), { ...style, maxWidth: 1000, maxLines: 40, minSize: 1e-9 }),
  'set a character on each line': () =>
    typeset(0, 0, letters(0x627, 20), { ...style, maxWidth: 0 }),
  'set nothing but lines': () => typeset(0, 0, '\n'.repeat(10_000), style),
  'set a pile of marks': () =>
    typeset(0, 0, `a${letters(0x300, 5, 9999)}`, { ...style, maxWidth: 9 }),
  'set nested directions': () =>
    typeset(0, 0, '\u202b(ب\u202a[a'.repeat(1600), { ...style, maxWidth: 300 }),
  'set a pile of marks that are missing': () =>
    png().render(texts(10, `a${letters(0x300, 112, 9999)}`)),
  'set one endless emoji': () => png().render(texts(10, '👩\u200d'.repeat(5000))),
  'set emoji of every page': () => png().render(texts(5, letters(0x1f300, 0x800))),
  'set spaces': () => typeset(0, 0, `a${' '.repeat(9998)}b`, { ...style, maxWidth: 9 }),
};

const ended = Object.entries(TRIES).map(([name, attempt]) => {
  const start = process.cpuUsage();
  let code = 'set';
  try {
    attempt();
  } catch (error) {
    code = error instanceof SceneprintError ? error.code : String(error);
  }
  return { name, code, ms: Math.round(process.cpuUsage(start).user / 1000) };
});
console.log(JSON.stringify(ended));
