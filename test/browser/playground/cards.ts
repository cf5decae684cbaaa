import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { avatar, fonts } from '../../../examples/card/assets';
import { SAMPLE } from '../../../examples/card/sample';
import { view as card } from '../../../examples/card/view';
import { decodePng } from '../../support/decode';
import { downloaded, open, page, panel, phone, problems, visit } from './site';

/** Types into a panel's field, and returns its message and its picture. */
async function type(name: string, text: string) {
  await panel(name).getByRole('textbox').fill(text);
  const picture = await panel(name)
    .locator('canvas')
    .evaluate((it: HTMLCanvasElement) => it.toDataURL());
  return { message: await panel(name).getByRole('alert').textContent(), picture };
}

describe('the cards', () => {
  test('chess takes moves or a FEN, and keeps its picture through bad input', async () => {
    await open('cards', phone(320));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    const start = await type('Chess', '');
    const moved = await type('Chess', '1. e4 e5');
    expect([start.message, moved.message, moved.picture === start.picture]).toEqual([
      '',
      '',
      false,
    ]);
    const ROWS = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';
    for (const [text, message, { picture }] of [
      [` ${ROWS}  w KQkq - 0 1 `, '', start],
      ['e2e4 e7e5 2.', '', moved],
      ['1. e4 e5 2. Ke3', 'Ke3 is not a legal move here.', moved],
      ['<b>?', 'Write moves such as 1. e4 e5 2. Nf3, or paste a FEN.', moved],
      ['8/8/8/8/8/8/8/8', 'Invalid FEN: missing white king', moved],
      [ROWS, '', start],
    ] as const) {
      const seen = await type('Chess', text);
      expect([seen.message, seen.picture === picture], text).toEqual([message, true]);
    }
  });

  test('the share card takes a name, and its PNG is the one that Node makes', async () => {
    await open('cards');
    const name = 'Zoë 王 🎲';
    const [before, after] = [await type('Share card', 'Zoe'), await type('Share card', name)];
    expect(after.picture === before.picture).toBe(false);
    for (const [text, message] of [
      [' ', 'Type a name.'],
      ['a'.repeat(301), 'Type at most 300 characters.'],
    ]) {
      const seen = await type('Share card', text);
      expect([seen.message, seen.picture === after.picture]).toEqual([message, true]);
    }

    const { data } = decodePng(await downloaded('PNG', panel('Share card')));
    const expected = rgba().render(card({ ...SAMPLE, name, avatar }, fonts)).data;
    // The browser draws the avatar, so its edges differ a little.
    const inAvatar = (x: number, y: number) => Math.hypot(x - 702, y - 314) < 55;
    const wrong = (byte: number, i: number) =>
      Math.abs(byte - expected[i]) > (inAvatar((i >> 2) % 1200, Math.floor(i / 4800)) ? 64 : 0);
    expect([data.length, data.findIndex(wrong)]).toEqual([1200 * 630 * 4, -1]);
  });

  test('a font that fails to load is told', async () => {
    await open('snake');
    await page.route('**/*.woff2', (route) => route.fulfill({ status: 404 }));
    await visit('Cards');
    expect(await page.getByRole('alert').textContent()).toContain('could not be loaded');
    problems.length = 0;
  });
});
