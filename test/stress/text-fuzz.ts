// Damaged fonts and strange texts. Prints how they ended, and each ending that is a fault.
import { rect, SceneprintError, text, type Scene } from 'sceneprint';
import { png } from 'sceneprint/png';
import { loadFont, typeset } from 'sceneprint/text';
import { randomFrom } from '../bench/scenes';
import { font, fontBytes, type FontName } from '../support/fonts';
import { fileOf, tablesOf, without } from '../support/sfnt';

const [target, seed, count] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const random = randomFrom(seed);
const below = (n: number) => Math.floor(random() * n);
const pick = <T>(items: readonly T[]) => items[below(items.length)];
const PAPER = rect(0, 0, 200, 60, 'white');

/** The first and last code points of ranges that each script's shaper has something to do in. */
const RANGES = [
  [0x00, 0x7f], [0x20, 0x20], [0xa0, 0x36f], [0x590, 0x5f4], [0x600, 0x6ff], [0x900, 0x97f], [0x980, 0x9ff],
  [0xb80, 0xbff], [0xc00, 0xdff], [0xe00, 0xeff], [0x1000, 0x11ff], [0x1780, 0x17ff], [0x1ea0, 0x1eff], [0x2000, 0x206f], [0x200c, 0x200d],
  [0x3000, 0x30ff], [0xac00, 0xac40], [0xd800, 0xdfff], [0xfe00, 0xfe0f], [0x1f1e6, 0x1f1ff], [0x1f3f3, 0x1f47f], [0, 0x10ffff],
]; // prettier-ignore

function strangeText(): string {
  const ranges = [pick(RANGES), pick(RANGES), pick(RANGES)];
  return Array.from({ length: below(24) }, () => {
    const [first, last] = random() < 0.7 ? ranges[0] : pick(ranges);
    return String.fromCodePoint(first + below(last - first + 1));
  }).join('');
}

const SOUND: FontName[] = [
  'inter',
  'arabic',
  'hebrew',
  'thai',
  'devanagari',
  'bengali',
  'tamil',
  'korean',
  'dejaVu',
  'twemoji',
];

/** With sound fonts, no text is an error, none is blank, and nothing is lost or too wide. */
function strangeTexts(): Scene {
  const content = strangeText();
  const fonts = random() < 0.5 ? SOUND.map(font) : [font(pick(SOUND)), font(pick(SOUND))];
  const maxWidth = 100 + below(300);
  const maxLines = pick([undefined, 1, 2]);
  const style = {
    font: fonts,
    size: 12,
    color: 'red',
    maxWidth,
    maxLines,
    minSize: pick([undefined, 6]),
  };
  try {
    const { scene, box, lines } = typeset(0, 20, content, style);
    const letters = (it: string) => it.match(/[^\p{C}\p{Z}\p{DI}\ufffd-]/gu)?.join('') ?? '';
    if (!(box.w <= maxWidth + 1e-6)) throw new Error(`${box.w} is too wide`);
    if (lines.length > (maxLines ?? Infinity)) throw new Error('too many lines');
    if (!maxLines && letters(lines.join('')) !== letters(content)) throw new Error('text was lost');
    if (scene.length === 0 && /(?!\p{DI})[\p{L}\p{N}]/u.test(content)) throw new Error('blank');
    png({ fonts: pick([undefined, fonts]) }).render([PAPER, text(0, 20, content, 'red', 12)]);
    return scene;
  } catch (error) {
    const cause = (error as Error).cause ?? '';
    throw new Error(`${escape(content)} in ${fonts[0].name}: ${error} ${cause}`);
  }
}

const SAMPLES: [FontName, string][] = [
  ['interWoff', 'AVé fi 1'],
  ['arabicWoff', 'الثُّعبان'],
  ['devanagariWoff', 'खिलाड़ी श्री'],
  ['someEmoji', '🔔♻⛔❌➡🔴'],
  ['interVariable', 'AVé fi 1'],
  ['hebrew', 'שָׁלוֹם'],
];

function spoil(bytes: Buffer): void {
  const reach = pick([16, 200, bytes.length]);
  for (let edits = 1 + below(6); edits > 0; edits--) {
    const at = below(Math.min(reach, bytes.length));
    bytes.fill(
      pick([0, 255, below(256)]),
      at,
      Math.min(bytes.length, at + pick([1, 1, 2, 4, 300])),
    );
  }
}

/** Damage to the file as it is, or, for a WOFF, to one table inside it. */
function damaged(name: FontName): Buffer {
  const file = fontBytes(name);
  if (file.toString('latin1', 0, 4) === 'wOFF' && random() < 0.85) {
    const tables = without(tablesOf(file), 'SVG ');
    spoil(tables[pick(Object.keys(tables))]);
    return fileOf(tables);
  }
  spoil(file);
  return random() < 0.1 ? file.subarray(0, below(file.length)) : file;
}

function damagedFonts(): Scene {
  const [name, content] = pick(SAMPLES);
  const loaded = loadFont(damaged(name), { weight: name === 'interVariable' ? 600 : undefined });
  const { scene, box } = typeset(0, 40, content, { font: loaded, size: 30, color: 'red' });
  if (scene.length === 0 || !Number.isFinite(box.w + box.h))
    throw new Error(`${name} has ${scene.length} shapes in ${box.w} by ${box.h}`);
  return scene;
}

const result = { drawn: 0, refused: 0, slowest: 0, faults: [] as string[] };
for (let i = 0; i < count && result.faults.length < 10; i++) {
  const start = process.cpuUsage();
  try {
    png().render([PAPER, ...(target === 'fonts' ? damagedFonts() : strangeTexts())]);
    result.drawn++;
  } catch (error) {
    if (error instanceof SceneprintError && error.code !== 'INVALID_SCENE') result.refused++;
    else result.faults.push(`input ${i}: ${error}`);
  }
  result.slowest = Math.max(result.slowest, Math.round(process.cpuUsage(start).user / 1000));
}
console.log(JSON.stringify({ ...result, megabytes: process.resourceUsage().maxRSS >> 10 }));
