import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../support/chromium';
import { bundle, serveFiles } from '../../support/page';

declare global {
  /** In the page: what page.ts offers, and whatever a test keeps there. */
  const t: any;
}

export const [HEAD, BODY, BOARD] = ['#7cb342', '#43a047', '#111111'];
export const NOTHING = { frames: 0, listeners: 0, observers: 0 };

/** Starts Chromium for a file of tests. A page fails its test if it logs or throws an error. */
export function useChromium() {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serveFiles>>;
  beforeAll(async () => {
    server = await serveFiles({
      '/': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/page.js"></script><body style="margin: 0">',
      '/page.js': await bundle(new URL('page.ts', import.meta.url)),
      '/worker.js': await bundle(new URL('worker.ts', import.meta.url)),
    });
    browser = await launchChromium();
  });
  afterAll(async () => {
    await browser?.close();
    server?.close();
  });
  return async (html = '<canvas></canvas>', options: BrowserContextOptions = {}) => {
    const page = await browser.newPage(options);
    const errors: string[] = [];
    page.on('pageerror', ({ message }) => errors.push(message));
    page.on('console', (it) => it.type() === 'error' && errors.push(it.text()));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(server.url);
    await page.evaluate((html) => (document.body.innerHTML = html), html);
    return Object.assign(page, { errors });
  };
}

/** The colour in the middle of a cell of Snake. */
export const cell = (page: Page, x: number, y: number) =>
  page.evaluate(([x, y]) => t.pixel(x * 20 + 10, y * 20 + 10), [x, y]);

/** Waits, on a machine that may be busy. */
export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 20_000 });
