import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { decodePng, pixelAt } from '../../support/decode';
import { BOARD, BODY, cell, eventually, HEAD, NOTHING, useChromium } from './support';

const open = useChromium();

const mountSnake = (page: Page) =>
  page.evaluate(() => {
    t.game = t.mount(t.element(), t.snake, { seed: 1, clock: t.clock });
    t.advance(0);
    return t.frames();
  });

const tick = (page: Page, count = 1) =>
  page.evaluate((count) => Array.from({ length: count }, () => t.advance(150)), count);

/** The width of the white ink in the rows of the overlay's headline, in letters. */
const headline = (page: Page) =>
  page.evaluate(() => {
    const { data } = t.element().getContext('2d').getImageData(0, 180, 400, 20);
    const inked = (x: number) => Array.from({ length: 20 }, (_, y) => data[(y * 400 + x) * 4 + 2]);
    const columns = Array.from({ length: 400 }, (_, x) => inked(x).some((blue) => blue > 200));
    return Math.round((columns.lastIndexOf(true) - columns.indexOf(true)) / (32 * 0.602));
  });

describe('Snake on a canvas', () => {
  it('turns, pauses, dies and restarts', async () => {
    const page = await open();
    await mountSnake(page);
    expect([await cell(page, 10, 10), await headline(page)]).toEqual([HEAD, 0]);

    await page.keyboard.press('ArrowUp');
    await tick(page);
    expect([await cell(page, 10, 9), await cell(page, 10, 10)]).toEqual([HEAD, BODY]);
    await page.keyboard.press('a');
    await tick(page);
    await page.keyboard.press('W');
    await tick(page, 4);
    expect(await cell(page, 9, 5)).toBe(HEAD);

    await page.keyboard.press('Space');
    await tick(page, 3);
    expect([await cell(page, 9, 5), await headline(page)]).toEqual([HEAD, 'Paused'.length]);

    await page.keyboard.press('Space');
    await tick(page, 10);
    expect([await cell(page, 9, 0), await headline(page)]).toEqual([HEAD, 'Game Over'.length]);

    await page.keyboard.press('r');
    await tick(page);
    expect([await cell(page, 11, 10), await cell(page, 9, 0)]).toEqual([HEAD, BOARD]);
    expect(await headline(page)).toBe(0);
  });

  it('plays by the display, and leaves nothing behind after stop', async () => {
    const page = await open();
    await page.evaluate(() => (t.game = t.mount(t.element(), t.snake, { seed: 1 })));
    await eventually(() => cell(page, 19, 10)).toBe(HEAD);
    expect(await page.evaluate(() => t.alive())).toMatchObject({ frames: 1, observers: 1 });
    expect(await page.evaluate(() => (t.game.stop(), t.alive()))).toEqual(NOTHING);
    expect(await cell(page, 19, 10)).toBe(HEAD);
  });

  it('tears itself down on an error, which reaches the window', async () => {
    const page = await open();
    await page.evaluate(() => {
      t.mount(t.element(), { ...t.snake, view: () => [t.rect(0, 0, 1, 1, 'gren')] });
      return t.frames(5);
    });
    await eventually(() => page.errors).toEqual(['scene[0].color: "gren" is not a CSS colour']);
    page.errors.length = 0;
    expect(await page.evaluate(() => t.alive())).toEqual(NOTHING);
  });

  it('names a bad argument at once, and leaves nothing behind', async () => {
    const page = await open();
    const messages = await page.evaluate(() => {
      const taken = document.createElement('canvas');
      taken.getContext('bitmaprenderer');
      const options = [{ background: 'gren' }, { keys: { press: 1 } }, { seed: 'x' }, { muted: 1 }];
      return [[null], [document.body], [taken], ...options.map((it) => [t.element(), it])].map(
        ([canvas, it]) => {
          try {
            return t.mount(canvas, t.snake, it);
          } catch (error: any) {
            return `${error.code} ${error.message}`;
          }
        },
      );
    });
    expect(messages).toEqual(
      [
        'canvas: expected a <canvas> element, got null',
        'canvas: expected a <canvas> element, got an object',
        'canvas: already has a context that is not 2D',
        'background: "gren" is not a CSS colour',
        'keys.press: expected an object, got 1',
        'seed: expected a number, got "x"',
        'muted: expected true or false, got 1',
      ].map((message) => `INVALID_OPTION ${message}`),
    );
    expect(await page.evaluate(() => t.alive())).toEqual(NOTHING);
  });
});

describe('the size of the canvas', () => {
  /** Its content box in CSS pixels, then its own pixels. */
  const sizes = (page: Page) =>
    page.evaluate(async () => {
      await t.frames(3);
      const { clientWidth, clientHeight, width, height } = t.element();
      return [clientWidth, clientHeight, width, height];
    });

  it.each([1, 1.25, 1.5, 2, 3])('shows only unblended colours at a ratio of %d', async (ratio) => {
    const page = await open('<canvas></canvas>', { deviceScaleFactor: ratio });
    await mountSnake(page);
    expect(await sizes(page)).toEqual([400, 400, 400 * ratio, 400 * ratio]);
    const shot = decodePng(
      await page.screenshot({ clip: { x: 0, y: 40, width: 400, height: 360 } }),
    );
    const colors = new Set(new Uint32Array(shot.data.buffer));
    expect(colors.size).toBe(['board', 'apple', 'head', 'body'].length);
    expect(pixelAt(shot, Math.round(210 * ratio), Math.round(170 * ratio))).toEqual([
      0x7c, 0xb3, 0x42, 255,
    ]);
  });

  it.each([
    ['zoom: 2', 800],
    ['zoom: 0.5', 200],
    ['transform: scale(2)', 800],
    ['scale: 1.5; zoom: 2', 1200],
    ['scale: 2; transition: scale 30ms', 800],
    ['transform: translate(400px) rotate(90deg)', 400],
  ])('is sharp under a parent with %s, set before or after it starts', async (css, side) => {
    const html = '<div style="transform-origin: 0 0; width: 400px"><canvas></canvas></div>';
    const page = await open(html, { viewport: { width: 1200, height: 1200 } });
    const restyle = (css: string) =>
      page.$eval('div', (div, css) => (div.style.cssText = css), `transform-origin: 0 0; ${css}`);
    const width = () => page.evaluate(() => t.frames().then(() => t.element().width));
    await restyle(css);
    await mountSnake(page);
    await eventually(width).toBe(side);
    await restyle('');
    await eventually(width).toBe(400);
    await restyle(css);
    await eventually(width).toBe(side);
    // The middle of the board has the snake, and no text.
    const clip = { x: side / 4, y: side / 4, width: side / 2, height: side / 2 };
    const colors = new Set(new Uint32Array(decodePng(await page.screenshot({ clip })).data.buffer));
    expect(colors.size).toBeOneOf([3, 4]);
  });

  it('is sharp while :hover or :focus enlarges it', async () => {
    const css = 'canvas:hover { scale: 2 } canvas:focus { scale: 1.5 }';
    const page = await open(`<style>${css}</style><canvas tabindex="0"></canvas>`);
    const width = () => page.evaluate(() => t.frames().then(() => t.element().width));
    await page.mouse.move(1000, 700);
    await mountSnake(page);
    await page.mouse.move(100, 100);
    await eventually(width).toBe(800);
    await page.mouse.move(1000, 700);
    await eventually(width).toBe(400);
    await page.keyboard.press('Tab');
    await eventually(width).toBe(600);
  });

  it('keeps its pixels while a transform shrinks it, as when it pops up', async () => {
    const page = await open('<canvas style="scale: 0.1"></canvas>');
    await mountSnake(page);
    expect(await sizes(page)).toEqual([400, 400, 400, 400]);
  });

  it('follows a change of ratio, with no new frame', async () => {
    const page = await open();
    await mountSnake(page);
    const devtools = await page.context().newCDPSession(page);
    for (const [i, deviceScaleFactor] of [2, 1.5, 1].entries()) {
      const metrics = { width: 900 + i, height: 700, mobile: false, deviceScaleFactor };
      await devtools.send('Emulation.setDeviceMetricsOverride', metrics);
      const [side, middle] = [400 * deviceScaleFactor, 210 * deviceScaleFactor];
      await eventually(() => sizes(page)).toEqual([400, 400, side, side]);
      expect(await page.evaluate((at) => t.pixel(at, at), middle)).toBe(HEAD);
    }
  });

  it.each([
    ['width: 100%', [600, 600]],
    ['max-width: 50%', [300, 300]],
    ['height: 100px', [100, 100]],
    ['width: 500px; height: 200px', [500, 200]],
    ['width: 220px; border: solid; border-width: 0 10px; box-sizing: border-box', [200, 200]],
  ])('gives way to a style sheet with %s', async (css, [width, height]) => {
    const html = `<style>canvas { ${css} }</style><div style="width: 600px"><canvas></canvas></div>`;
    const page = await open(html, { deviceScaleFactor: 2 });
    await mountSnake(page);
    expect(await sizes(page)).toEqual([width, height, 2 * width, 2 * height]);
    const head = [width + height / 20, height * 1.05].map(Math.round);
    expect(await page.evaluate(([x, y]) => t.pixel(x, y), head)).toBe(HEAD);
  });

  it('follows its parent as that is shown and resized', async () => {
    const page = await open('<p hidden><canvas style="width: 100%"></canvas></p>');
    await mountSnake(page);
    expect(await cell(page, 10, 10)).toBe(HEAD);
    for (const side of [800, 200]) {
      await page.$eval(
        'p',
        (p, side) => (p.style.cssText = `display: block; width: ${side}px`),
        side,
      );
      expect(await sizes(page)).toEqual([side, side, side, side]);
      expect(await page.evaluate((at) => t.pixel(at, at), Math.round(side * 0.525))).toBe(HEAD);
    }
  });

  it('follows a scene that changes its size, unless a viewport is given', async () => {
    for (const [viewport, expected] of [
      [undefined, [200, 50]],
      [{ width: 80, height: 60 }, [80, 60]],
    ] as const) {
      const page = await open();
      await page.evaluate((viewport) => {
        const view = (all: string[]) => [t.rect(0, 0, 100 + 100 * all.length, 50, 'red')];
        t.game = t.mount(t.element(), { ...t.echo, view }, { viewport });
        return t.frames();
      }, viewport);
      await page.keyboard.press('r');
      expect(await sizes(page)).toEqual([...expected, ...expected]);
    }
  });
});
