// The typesetter against Chromium, with the same font files.
import type { Browser, Page } from 'playwright-core';
import { rect, text } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { loadFont, typeset, withFont } from 'sceneprint/text';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium';
import { decodePng } from '../support/decode';
import { font, fontBytes, type FontName } from '../support/fonts';
import { bundle, serveFiles } from '../support/page';
import { withTransformedHmtx } from '../support/sfnt';

const [WIDTH, HEIGHT, LEFT, BASELINE, SIZE] = [1500, 120, 20, 80, 56];
const PAPER = rect(0, 0, WIDTH, HEIGHT, 'white');
const TRANSFORMED = withTransformedHmtx(fontBytes('inter'));

let browser: Browser;
let page: Page;
let site: Awaited<ReturnType<typeof serveFiles>>;

beforeAll(async () => {
  const script = await bundle(new URL('text.page.ts', import.meta.url));
  site = await serveFiles({
    '/': '<!doctype html><script type="module" src="page.js"></script>',
    '/page.js': script,
  });
  browser = await launchChromium();
  page = await browser.newPage();
  await page.route('**/fonts/*', (route) => {
    const name = route.request().url().split('/').pop();
    return route.fulfill({
      body: name === 'transformed' ? TRANSFORMED : fontBytes(name as FontName),
    });
  });
  await page.goto(site.url);
});

afterAll(async () => {
  await browser.close();
  site.close();
});

const call = (name: string, ...args: unknown[]): Promise<any> =>
  page.evaluate(([name, args]) => (window as any)[name](...args), [name, args] as const);

async function inChromium(
  line: string,
  fonts: string[],
  direction = 'ltr',
  weight = 400,
  size = SIZE,
) {
  const box = { width: WIDTH, height: HEIGHT, x: LEFT, y: BASELINE, size };
  const { file, width } = await call('drawLine', line, fonts, { ...box, direction, weight });
  return { width, picture: decodePng(Buffer.from(file, 'base64')) };
}

function ours(line: string, fonts: FontName[], options = {}) {
  const style = { font: fonts.map(font), size: SIZE, color: 'black', ...options };
  const { scene, box } = typeset(LEFT, BASELINE, line, style);
  return { width: box.w, picture: rgba().render([PAPER, ...scene]) };
}

type Picture = { data: ArrayLike<number> };

/** The pixels of either picture that have nothing like them within a pixel in the other. */
function strayPixels(a: Picture, b: Picture, tolerance = 110): number {
  const near = [0, -1, 1, -WIDTH, WIDTH].map((step) => 4 * step);
  const hasLike = (one: Picture, other: Picture, at: number) =>
    [0, 1, 2].every((channel) => {
      const around = near.map((step) => other.data[at + step + channel] ?? 255);
      const value = one.data[at + channel];
      return value > Math.min(...around) - tolerance && value < Math.max(...around) + tolerance;
    });
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    const same = a.data[at] === b.data[at] && a.data[at + 2] === b.data[at + 2];
    if (!same && !(hasLike(a, b, at) && hasLike(b, a, at))) count++;
  }
  return count;
}

const MIXED: FontName[] = ['inter', 'hebrew', 'arabic', 'devanagari', 'thai', 'chinese', 'twemoji'];

const LINES: [name: string, line: string, fonts: FontName[], direction?: 'rtl'][] = [
  ['Latin with kerning', 'AVATAR Wave To. “Yes, P.A.” A V Y 7,412', ['inter']],
  ['Latin from WOFF', 'Type WAVE, José’s Straße', ['interWoff']],
  ['ligatures, from TTF', 'office fluff: AVAST, Tokyo', ['dejaVu']],
  ['Vietnamese', 'Rắn thắng: điểm số, Nguyễn Thị Hường', ['dejaVu']],
  ['Vietnamese, decomposed', 'Rắn thắng: điểm số'.normalize('NFD'), ['dejaVu']],
  ['stacked marks', 'q\u0323\u0307 x\u0301 n\u0308 g\u0303', ['dejaVu']],
  ['Cyrillic', 'Победитель: Гадюка, ТАУ 12', ['inter', 'interCyrillic']],
  ['Greek', 'Νικητής: Ωμέγα', ['dejaVu']],
  ['Arabic', 'الثعبان الأخضر فاز، لا إله ١٢٣', ['arabic'], 'rtl'],
  ['Arabic with vowels', 'اَلثُّعْبَانُ الْأَخْضَرُ', ['arabic'], 'rtl'],
  ['Persian with a non-joiner', 'می\u200cخواهم بازی کنم', ['arabic'], 'rtl'],
  ['Hebrew', 'נחש ירוק (42) ניצח!', ['inter', 'hebrew'], 'rtl'],
  ['Hebrew with points', 'שָׁלוֹם נָחָשׁ יָרֹק', ['hebrew'], 'rtl'],
  ['Thai', 'ผู้เล่นที่ชนะ น้ำ ป่า ฟ้า กุ้ง ญู', ['thai']],
  ['Chinese', '贪吃蛇得分最高的玩家，李明', ['chinese']],
  ['Japanese', 'ヘビの高得点', ['chinese']],
  // This font widens a space between syllables by a contextual alternate, which Chromium leaves out.
  ['Korean', '뱀게임우승자', ['korean']],
  ['Korean, decomposed', `${'뱀 게임'.normalize('NFD')} win`, ['inter', 'korean']],
  ['Devanagari', 'खिलाड़ी विजेता क्षत्रिय श्री कर्म हिन्दी द्वार', ['devanagari']],
  ['Bengali', 'বিজয়ী খেলোয়াড় শ্রীকৃষ্ণ কর্ম বাংলাদেশ', ['bengali']],
  ['Tamil', 'வெற்றியாளர் பாம்பு கோபம் ஸ்ரீ', ['tamil']],
  ['Hebrew in English', '1. נחש ירוק (42) won!', MIXED],
  ['Hebrew, emoji and Arabic', 'נחש 🐍 ירוק ثعبان', MIXED, 'rtl'],
  ['English in Arabic', 'فاز [Ada 7] في 2048!', MIXED, 'rtl'],
  ['isolated names', '\u2068נחש\u2069 3 beat \u2068ثعبان\u2069 2', MIXED],
  ['many scripts', 'José 李 🐍 खिलाड़ी ชนะ שלום 9', MIXED],
  [
    'the ligatures of an icon font',
    'home,search,arrow_back,3d_rotation,360,10k',
    ['icons', 'inter'],
  ],
  // Chromium does not join this font's sequences that hold U+FE0F. The unit tests have those.
  ['emoji sequences', '🐍👍🏽👩‍🚀🇧🇷👨‍👩‍👧‍👦🏴󠁧󠁢󠁳󠁣󠁴󠁿❤️', ['twemoji']],
];

describe.each(LINES)('%s', (_, line, fonts, direction = undefined) => {
  test('is as wide as in Chromium, and looks the same', async () => {
    const expected = await inChromium(line, fonts, direction);
    const { width, picture } = ours(line, fonts, { direction: direction ?? 'ltr' });
    expect(Math.abs(width - expected.width)).toBeLessThan(1);
    expect(strayPixels(picture, expected.picture)).toBeLessThan(10);
  });
});

test('kana are kerned as in a page, though not on a canvas', async () => {
  const line = 'ヘビのゲームで高得点';
  const expected = await call('widthInPage', line, ['chinese'], SIZE);
  expect(ours(line, ['chinese']).width).toBeCloseTo(expected, 1);
});

test('the comparison sees one wrong mark', async () => {
  const { picture } = await inChromium('Rắn', ['dejaVu']);
  expect(strayPixels(ours('Rằn', ['dejaVu']).picture, picture)).toBeGreaterThan(10);
});

test.each([100, 650, 900])('a variable font at the weight %i', async (weight) => {
  const line = 'AVATAR Wave, José 2048';
  const expected = await inChromium(line, ['interVariable'], 'ltr', weight);
  const { width, picture } = ours(line, [], {
    font: loadFont(fontBytes('interVariable'), { weight }),
  });
  expect(Math.abs(width - expected.width)).toBeLessThan(1);
  expect(strayPixels(picture, expected.picture)).toBeLessThan(10);
});

test.each([
  [12, 400],
  [20, 400],
  [27.5, 700],
  [80, 400],
  [80, 900],
])('a font with optical sizes at %d px and the weight %i', async (size, weight) => {
  const line = 'AVATAR Hamburgefonstiv 2048';
  const expected = await inChromium(line, ['interOptical'], 'ltr', weight, size);
  const optical = loadFont(fontBytes('interOptical'), { weight });
  const { width, picture } = ours(line, [], { font: optical, size });
  expect(Math.abs(width - expected.width)).toBeLessThan(1);
  expect(strayPixels(picture, expected.picture)).toBeLessThan(10);
});

test('a WOFF2 whose widths are transformed', async () => {
  const line = 'AVATAR Wave, José 2048';
  const expected = await inChromium(line, ['transformed']);
  const { width, picture } = ours(line, [], { font: loadFont(TRANSFORMED) });
  expect(Math.abs(width - expected.width)).toBeLessThan(1);
  expect(strayPixels(picture, expected.picture)).toBeLessThan(10);
});

test.each(['Łukasz 🐍 Иван', 'Bo 💣🚩🟩⬛ 👍🏽👩‍🚀🇧🇷'])(
  '%s falls back as in Chromium, when that is given the shipped fonts',
  async (line) => {
    const expected = await inChromium(line, ['inter', 'shipped', 'twemoji']);
    const { width, picture } = ours(line, ['inter']);
    expect(Math.abs(width - expected.width)).toBeLessThan(1);
    expect(strayPixels(picture, expected.picture)).toBeLessThan(10);
  },
);

test('COLR version 1 emoji have the shapes and nearly the colours that Chromium gives them', async () => {
  const line = '🐍👍🏽👩‍🚀🇧🇷1️⃣😀🏆🎉🌍🍕🦊💎🎮👻🥇🚀';
  const expected = await inChromium(line, ['notoEmoji']);
  const { width, picture } = ours(line, ['notoEmoji']);
  expect(Math.abs(width - expected.width)).toBeLessThan(1);
  expect(strayPixels(picture, expected.picture)).toBeLessThan(50);
});

test.each([
  'खिलाड़ी विजेता',
  '1. נחש ירוק (42) won!',
  'נחש 🐍 ירוק ثعبان',
  'ນ້ຳ ຄຳ ທີ່ x\u0301',
  'اَلثُّعْبَانُ',
  `${'뱀'.normalize('NFD')} win`,
])(
  'the fonts option and withFont draw %s as Chromium does behind the shipped font',
  async (line) => {
    const own: FontName[] = ['devanagari', 'hebrew', 'korean', 'twemoji'];
    const { picture } = await inChromium(line, ['shipped', ...own]);
    const scene = [PAPER, text(LEFT, BASELINE, line, 'black', SIZE)];
    const fonts = own.map(font);
    expect(strayPixels(rgba({ fonts }).render(scene), picture)).toBeLessThan(10);
    expect(
      strayPixels(rgba().render(withFont(scene, [font('shipped'), ...fonts])), picture),
    ).toBeLessThan(10);
  },
);

test.each<[string, FontName[]]>([
  [
    'A well-known snake ate 1,204 apples (in 7 minutes) and/or won: “unbelievable”, they said.',
    ['inter'],
  ],
  ['贪吃蛇得分最高的玩家是李明，他吃了很多苹果。游戏结束了，再来一次吧！', ['chinese']],
  ['ผู้เล่นที่ชนะการแข่งขันจะได้รับรางวัลและคะแนนพิเศษในวันนี้', ['thai']],
  ['الثعبان الأخضر فاز في اللعبة بعد أن أكل كل التفاح', ['arabic']],
])('%s wraps where Chromium wraps it', async (paragraph, fonts) => {
  for (const maxWidth of [230, 310, 425]) {
    const { lines } = typeset(0, 0, paragraph, {
      font: fonts.map(font),
      size: 24,
      color: 'red',
      maxWidth,
    });
    expect(lines).toEqual(await call('wrappedLines', paragraph, fonts, 24, maxWidth));
  }
});

test.each<[string, any[], FontName[], object?]>([
  ['colours in kerned text', ['AV', { text: 'ATAR W', color: 'red' }, 'ave'], ['inter']],
  [
    'sizes and fonts that wrap',
    [
      'Ann scored ',
      { text: '120 points', size: 60, font: 'dejaVu', color: 'blue' },
      ' in the last of her seven games',
    ],
    ['inter'],
    { maxWidth: 420 },
  ],
  [
    'a colour within an Arabic word',
    ['الث', { text: 'عب', color: 'red' }, 'ان فاز'],
    ['arabic'],
    { direction: 'rtl' },
  ],
  [
    'a size within an Arabic word',
    ['الث', { text: 'عب', size: 60 }, 'ان فاز'],
    ['arabic'],
    { direction: 'rtl' },
  ],
  [
    'a span across two directions',
    ['1. נחש ', { text: 'ירוק won', color: 'red' }, ' 42!'],
    ['inter', 'hebrew'],
  ],
  [
    'Hindi and Chinese that wrap',
    ['खिलाड़ी ', { text: 'विजेता', size: 50 }, ' 贪吃蛇得分最高的玩家'],
    ['devanagari', 'chinese'],
    { maxWidth: 400 },
  ],
  [
    'letter spacing',
    ['AVATAR office q\u0323 ', { text: 'Wave', size: 60 }],
    ['dejaVu'],
    { letterSpacing: 6 },
  ],
  ['negative letter spacing', ['HIGH SCORE 2048'], ['inter'], { letterSpacing: -2 }],
  [
    'a first letter that is Hebrew',
    ['נחש won 3 games!'],
    ['inter', 'hebrew'],
    { direction: 'auto' },
  ],
  [
    'a first letter that is Latin',
    ['3. Ada נחש ירוק!'],
    ['inter', 'hebrew'],
    { direction: 'auto' },
  ],
])('%s look as they do in a page', async (_, parts, fonts, more = {}) => {
  const spans = parts.map((it) => (typeof it === 'string' ? { text: it } : it));
  const options = { size: 40, maxWidth: 1000, ...more };
  await page.setViewportSize({ width: WIDTH, height: 300 });
  const height = await call('showSpans', spans, { ...options, fonts, width: WIDTH, height: 300 });
  const expected = decodePng(await page.locator('#spans').screenshot());
  const { scene, box } = typeset(
    0,
    0,
    spans.map((it) => ({ ...it, font: it.font && font(it.font) })),
    { ...options, font: fonts.map(font), color: 'black', anchor: 'top', lineHeight: 1.5 },
  );
  expect(Math.abs(box.h - height)).toBeLessThanOrEqual(1);
  expect(
    strayPixels(rgba().render([rect(0, 0, WIDTH, 300, 'white'), ...scene]), expected),
  ).toBeLessThan(10);
});

test('typeset gives the same shapes in a browser as on Node', async () => {
  const [line, style] = [
    'José Иван 李 🐍 खिलाड़ी ثعبان (1)',
    { size: 30, color: 'red', maxWidth: 200 },
  ];
  const fonts = MIXED.filter((name) => name !== 'twemoji');
  const here = typeset(0, 0, line, { ...style, font: fonts.map(font) });
  expect(await call('typesetAsJson', line, fonts, style)).toBe(JSON.stringify(here));
});
