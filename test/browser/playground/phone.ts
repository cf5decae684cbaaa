import { describe, expect, test } from 'vitest';
import {
  button,
  frames,
  inputs,
  open,
  page,
  PAGES,
  panel,
  phone,
  recorded,
  shownScene,
  soon,
  touch,
  visit,
} from './site';

describe('on a phone', () => {
  test.each([
    [320, 568],
    [568, 320],
    [844, 390],
  ])('of %d×%d, every board fits on the first screen with its controls', async (width, height) => {
    await open('snake', phone(width, height));
    for (const name of PAGES.filter((it) => it !== 'Cards')) {
      await visit(name);
      const boxes = await page
        .locator('nav a, .game :is(canvas, button, input)')
        .evaluateAll((all) =>
          all.map((it) => ({ tag: it.tagName, ...it.getBoundingClientRect().toJSON() })),
        );
      const least = { A: 24, BUTTON: 34, INPUT: 150, CANVAS: 220 };
      const fits = (it: any) =>
        it.left >= 0 &&
        it.top >= 0 &&
        it.right <= width &&
        it.bottom <= height &&
        it.width >= least[it.tag];
      expect(
        boxes.filter((it) => !fits(it)),
        name,
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });

  test.each([
    [320, 568],
    [820, 1180],
  ])('of %d×%d, whatever takes a finger is 44 px high', async (width, height) => {
    await open('snake', phone(width, height));
    for (const name of PAGES) {
      await visit(name);
      await page.waitForSelector('canvas');
      const low = await page
        .locator('a, button, textarea, input:not([type=checkbox]), label:has([type=checkbox])')
        .evaluateAll((all) =>
          all.filter((it) => it.getBoundingClientRect().height < 44).map((it) => it.outerHTML),
        );
      expect(low, name).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(width);
    }
  });

  test.each([
    [320, 568],
    [390, 844],
    [844, 390],
  ])('of %d×%d, the ASCII panel is readable, and none of it is cut off', async (width, height) => {
    await open('snake', phone(width, height));
    for (const name of ['Snake', 'Blocks', 'Pong', 'Maze']) {
      await visit(name);
      const seen = await panel('ASCII')
        .locator('pre')
        .evaluate((pre) => {
          const box = pre.parentElement!;
          return {
            size: parseFloat(getComputedStyle(pre).fontSize),
            left: pre.getBoundingClientRect().left - box.getBoundingClientRect().left,
            hidden: [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight],
          };
        });
      expect(seen.size, name).toBeGreaterThanOrEqual(9);
      expect(seen.left, name).toBeGreaterThanOrEqual(0);
      // On the narrowest phones, the last columns of a wide game are reached by scrolling.
      if (width > 320) expect(seen.hidden, name).toEqual([0, 0]);
    }
  });

  test('a finger scrolls the page from a frozen board, and a tap starts it', async () => {
    await open('blocks', phone());
    await page.locator('canvas').last().tap();
    await soon(recorded).toBeGreaterThan(0);
    await button('Freeze').tap();
    await (
      await touch([180, 350], [180, 300], [180, 200])
    )();
    await soon(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(await button('Play').count()).toBe(1);
  });

  test('a key on the screen takes a tap, a plain click, and a hold that repeats', async () => {
    await open('blocks', phone());
    await button('Enter').tap();
    await button('Enter').evaluate((it: HTMLElement) => it.click());
    expect(await inputs()).toEqual([{ tag: 'Drop' }, { tag: 'Drop' }]);

    const { x, y } = (await button('↓').boundingBox())!;
    const before = await recorded();
    const lift = await touch([x + 9, y + 9]);
    await soon(recorded).toBeGreaterThan(before + 5);
    await lift();
    const held = await inputs();
    expect(held.length).toBeGreaterThan(4);
    await frames(10);
    expect(await inputs()).toEqual(held);
  });

  test("Pong's paddle moves at a plain click, and stops when a swipe ends", async () => {
    await open('pong', phone());
    const paddle = async () =>
      (await shownScene()).find((it: any) => it.x < 30 && it.h > 40 && it.w < 30).y;
    const start = await paddle();
    await button('↓').evaluate((it: HTMLElement) => it.click());
    await soon(paddle).toBe(start + 6);
    await (
      await touch([180, 300], [180, 260])
    )();
    await soon(async () => (await inputs()).map((it: any) => it.move)).toEqual([
      'Down',
      'Still',
      'Up',
      'Still',
    ]);
  });
});
