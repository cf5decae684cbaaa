import { rgba } from 'sceneprint/png';
import { typeset } from 'sceneprint/text';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { OPERA_GAME } from '../../../examples/chess/opera';
import { positionsOf, view as board } from '../../../examples/chess/view';
import { players, theme } from '../../../examples/rank-card/assets';
import { view as card } from '../../../examples/rank-card/view';
import { decodePng } from '../../support/decode';
import { button, downloaded, frames, gifFrames, open, page, panel, phone, problems } from './site';
import { shows, soon, stopTheClock, visit } from './site';

/** With this, the chess game neither plays by itself nor slides. */
const STILL = { reducedMotion: 'reduce' } as const;

const field = (name: string) => panel(name).getByRole('textbox');
const messageOf = (name: string) => panel(name).getByRole('alert').textContent();
const pictureOf = (name: string) =>
  panel(name)
    .locator('canvas')
    .evaluate((it: HTMLCanvasElement) => it.toDataURL());
const offersOf = (name: string) =>
  panel(name).getByRole('button', { name: 'Download', disabled: false }).allTextContents();
const settled = () => page.locator('[aria-busy=false]').waitFor();

/** Types into a panel's field, and returns its message, its picture and how many files it offers. */
async function type(name: string, text: string) {
  await field(name).fill(text);
  await settled();
  await frames(3);
  const [message, picture] = [await messageOf(name), await pictureOf(name)];
  return { message, picture, offers: (await offersOf(name)).length };
}

describe('chess', () => {
  test('takes moves or a FEN, and through bad input keeps its picture and offers no file', async () => {
    await open('cards', { ...phone(320), ...STILL });
    const start = await type('Chess', '');
    const moved = await type('Chess', '1. e4 e5');
    expect([start.message, moved.message]).toEqual(['', '']);
    expect(moved.picture === start.picture).toBe(false);
    const ROWS = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';
    const HOW = 'Write moves such as 1. e4 e5 2. Nf3, or paste a FEN.';
    // A single position is not offered as a GIF.
    for (const [text, message, { picture }, offers] of [
      [` ${ROWS}  w KQkq - 0 1 `, '', start, 3],
      ['[Event "A pasted file"]\r\n\r\n1. e4 {Best by test} e5 *\r\n', '', moved, 4],
      ['1.', '', start, 3],
      ['e2e4 e7e5 2.', '', moved, 4],
      ['1.\u00a0e4 {Best} {by test} e5 ½-½', '', moved, 4],
      ['1. e4 e5 2. Ke3', '2. Ke3 is not a legal move.', moved, 0],
      ['1. e4 Ke6', '1... Ke6 is not a legal move.', moved, 0],
      ['<b>?', HOW, moved, 0],
      ['12345', HOW, moved, 0],
      ['12345. 6.', HOW, moved, 0],
      ['1-0', HOW, moved, 0],
      ['1. d4 d5 12345', 'The next move is number 2.', moved, 0],
      ['12. d4', 'A game starts with move 1, not 12.', moved, 0],
      ['8/8/8/8/8/8/8/8', 'Invalid FEN: missing white king', moved, 0],
      [ROWS, '', start, 3],
    ] as const) {
      const seen = await type('Chess', text);
      expect([seen.message, seen.picture === picture, seen.offers], text).toEqual([
        message,
        true,
        offers,
      ]);
    }
  });

  /** How many squares up the e-file lies the middle of the white pawn, which starts at 1.5. */
  const pawnHeight = () =>
    panel('Chess')
      .locator('canvas')
      .evaluate((canvas: HTMLCanvasElement) => {
        const square = Math.min(canvas.width, canvas.height) / 8;
        const [x, bottom] = [canvas.width / 2 + square / 2, canvas.height / 2 + 4 * square];
        const top = Math.round(bottom - 4 * square);
        const { data } = canvas.getContext('2d')!.getImageData(x, top, 1, 3 * square);
        const rows = [...Array(data.length / 4).keys()].filter((y) => data[4 * y + 2] > 235);
        return (bottom - top - (rows[0] + rows.at(-1)!) / 2) / square;
      });

  test('plays a game whose pieces slide, and stops when it is asked to', async () => {
    await open('snake');
    await stopTheClock();
    await visit('Cards');
    // React shows a page that has loaded only after a short time.
    await soon(() => page.clock.runFor(50).then(() => panel('Chess').count())).toBe(1);
    const move = () => page.getByRole('slider').inputValue();
    const start = await pawnHeight();
    await soon(() => page.clock.runFor(50).then(move)).toBe('1');

    const way: number[] = [];
    for (let i = 0; i < 8; i++) {
      await page.clock.runFor(48);
      way.push((await pawnHeight()) - start);
    }
    expect(way).toEqual(way.toSorted((a, b) => a - b));
    expect(way.filter((it) => it > 0.2 && it < 1.8).length).toBeGreaterThan(1);
    expect(way.at(-1)).toBeCloseTo(2, 1);

    await button('Pause').click();
    await page.clock.runFor(2000);
    expect(await move()).toBe('1');

    const last = positionsOf(OPERA_GAME).length - 1;
    await page.getByRole('slider').fill(String(last - 1));
    await button('Play').click();
    await page.clock.runFor(900);
    await soon(move).toBe(String(last));
    await button('Play').click();
    expect(await move()).toBe('0');
  });

  test('is saved as the position that shows, and as a GIF whose pieces slide', async () => {
    await open('cards', STILL);
    await type('Chess', '1. e4 e5');
    await page.getByRole('slider').fill('1');
    const scenes = positionsOf('1. e4 e5').map(board);
    const expected = Buffer.from(rgba().render(scenes[1]).data as Uint8Array);
    expect(expected.equals(decodePng(await downloaded('PNG', panel('Chess'))).data)).toBe(true);

    const film = gifFrames(await downloaded('GIF'));
    const stills = film.filter(({ delay }) => delay > 100);
    expect(stills.map((it, i) => shows(it, scenes[i], { width: 400 }))).toEqual([true, true, true]);
    expect(film.length).toBeGreaterThan(20);
  });
});

describe('the rank card', () => {
  const expectedFor = (name: string) => rgba().render(card({ ...players[0], name }, theme)).data;

  /** The mean and the largest difference of two pictures of the card, within a box. */
  function differences(a: ArrayLike<number>, b: ArrayLike<number>, [left, top, right, bottom]) {
    let [sum, largest] = [0, 0];
    for (let y = top; y < bottom; y++) {
      for (let at = 4 * (1200 * y + left); at < 4 * (1200 * y + right); at++) {
        sum += Math.abs(a[at] - b[at]);
        largest = Math.max(largest, Math.abs(a[at] - b[at]));
      }
    }
    return { mean: sum / (4 * (right - left) * (bottom - top)), largest };
  }
  const WHOLE = [0, 0, 1200, 630] as const;
  /** Where the name is. The browser draws the avatar, so that differs a little from Node's. */
  const HEADING = [400, 170, 1090, 285] as const;

  test.each([
    ['Arabic and Korean', 'بومة الليل 판다', ['arabic', 'korean']],
    ['Cyrillic and Greek', 'Иван Әлия Ελένη', ['cyrillic', 'cyrillic-ext', 'greek']],
    ['Polish, Turkish and Vietnamese', 'Łoś Işığı Nguyễn', []],
    ['Chinese and emoji', '小火龙 🎲👩‍🚀', ['chinese']],
  ])('sets a name in %s as Node does, and fetches only its fonts', async (_, name, scripts) => {
    await open('snake', STILL);
    const fetched: string[] = [];
    page.on('request', (it) => it.url().includes('.woff') && fetched.push(it.url()));
    await visit('Cards');
    await settled();
    expect(fetched.splice(0).filter((it) => !it.includes('/inter-'))).toEqual([]);

    expect((await type('Rank card', name)).message).toBe('');
    const scriptOf = (url: string) =>
      /(arabic|korean|chinese|cyrillic-ext|cyrillic|greek)/.exec(url);
    expect(fetched.map((url) => scriptOf(url)?.[0] ?? url).sort()).toEqual(scripts);

    expect(typeset(0, 0, name, { font: theme.font, size: 9, color: 'red' }).missing).toEqual([]);
    const { data } = decodePng(await downloaded('PNG', panel('Rank card')));
    expect(differences(data, expectedFor(name), HEADING).largest).toBeLessThanOrEqual(2);
  });

  test('orders the words of a name that starts in Arabic as its field does', async () => {
    await open('cards', STILL);
    await type('Rank card', 'ليلى Bob');
    // The field runs from the right, so it shows Bob on the left, as it does for "Bob ليلى".
    expect(await field('Rank card').evaluate((it) => getComputedStyle(it).direction)).toBe('rtl');
    const file = await downloaded('PNG', panel('Rank card'));
    const { data } = decodePng(file);
    expect(differences(data, expectedFor('Bob ليلى'), HEADING).largest).toBeLessThanOrEqual(2);
  });

  test('comes as PNG, JPEG and WebP', async () => {
    await open('cards', STILL);
    await type('Rank card', 'Zoë');
    const names: string[] = [];
    page.on('download', (it) => names.push(it.suggestedFilename()));
    const expected = expectedFor('Zoë');
    for (const [kind, error] of Object.entries({ PNG: 0.2, JPEG: 3, WebP: 0.2 })) {
      const file = sharp(await downloaded(kind, panel('Rank card')));
      const format = kind.toLowerCase();
      expect(await file.metadata()).toMatchObject({ format, width: 1200, height: 630 });
      const data = await file.ensureAlpha().raw().toBuffer();
      expect(differences(data, expected, WHOLE).mean, kind).toBeLessThan(error);
    }
    expect(names).toEqual(['card.png', 'card.jpg', 'card.webp']);
  });

  test('names a missing character, counts an emoji as one, and offers no file of a bad name', async () => {
    await open('cards', STILL);
    const BOX = 'Drawn as a box, since no font here has it:';
    let before = await type('Rank card', 'Zoe');
    for (const [text, message, offers] of [
      [' \u200b', 'Type a name.', 0],
      ['Bo ᚠᚠ', `${BOX} \u2068ᚠ\u2069 (U+16A0).`, 3],
      ['a'.repeat(301), 'Type at most 300 characters.', 0],
      ['🐍'.repeat(151), '', 3],
      ['👨‍👩‍👧‍👦'.repeat(300), '', 3],
      ['🐍'.repeat(301), 'Type at most 300 characters.', 0],
      ['שרה खिलाड़ी বাংলা தமிழ் ไทย さくら Ἀθηνᾶ 𝐁𝐨𝐛', '', 3],
    ] as const) {
      const seen = await type('Rank card', text);
      expect([seen.message, seen.offers, seen.picture === before.picture], text).toEqual([
        message,
        offers,
        offers === 0,
      ]);
      before = seen;
    }
  });

  test('offers no file while a font is on its way, and a late font does not bring back its name', async () => {
    await open('cards', STILL);
    const { picture } = await type('Rank card', 'Bo');
    const held = new Promise<any>((resolve) => page.route('**/*korean*', resolve));
    await field('Rank card').fill('김');
    const route = await held;
    expect(await offersOf('Rank card')).toEqual([]);
    await type('Rank card', 'Bo');
    await Promise.all([page.waitForEvent('requestfinished'), route.continue()]);
    const seen = await type('Rank card', 'Bo');
    expect([seen.offers, seen.picture === picture]).toEqual([3, true]);
  });

  test('tells of a font that fails to load, and tries it again', async () => {
    await open('cards', STILL);
    await page.route('**/*arabic*', (route) => route.fulfill({ status: 404 }), { times: 1 });
    const failed = await type('Rank card', 'ليلى');
    expect([failed.message, failed.offers]).toEqual([expect.stringMatching(/not be loaded/), 0]);
    problems.length = 0;
    expect(await type('Rank card', 'بومة الليل')).toMatchObject({ message: '', offers: 3 });
  });
});

describe('the Cards page', () => {
  test('keeps what was typed through Back, Forward and a reload', async () => {
    await open('snake', STILL);
    await visit('Cards');
    const typed = { Chess: '1. d4 Nf6', 'Rank card': 'Ελένη' };
    const pictures = {};
    for (const [name, text] of Object.entries(typed)) {
      pictures[name] = (await type(name, text)).picture;
    }
    const leave = async () => {
      await page.goBack();
      await panel('Canvas').waitFor();
      await page.goForward();
    };
    for (const comeBack of [leave, () => page.reload()]) {
      await comeBack();
      for (const [name, text] of Object.entries(typed)) {
        expect(await field(name).inputValue()).toBe(text);
        await soon(async () => (await pictureOf(name)) === pictures[name]).toBe(true);
      }
    }

    await type('Chess', '12345');
    await leave();
    expect([await messageOf('Chess'), await offersOf('Chess')]).toEqual([
      expect.stringMatching(/^Write moves/),
      [],
    ]);
  });

  test('says so when its code fails to load', async () => {
    await open('snake');
    await page.route('**/page-*.js', (route) => route.fulfill({ status: 404 }));
    await visit('Cards');
    expect(await page.getByRole('alert').textContent()).toContain('could not be loaded');
    problems.length = 0;
  });
});
