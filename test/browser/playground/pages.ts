import { createServer } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  canvasColors,
  open,
  page,
  PAGES,
  problems,
  SETTINGS,
  soon,
  topCanvas,
  visit,
} from './site';

describe('the pages', () => {
  test('each has its title and its picture under the development server too', async () => {
    const server = await (await createServer(SETTINGS)).listen();
    onTestFinished(() => server.close());
    await open('', {}, server.resolvedUrls!.local[0]);
    for (const name of PAGES) {
      await visit(name);
      await soon(() => page.title()).toBe(`${name} · sceneprint playground`);
      await soon(async () => (await canvasColors()).length).toBeGreaterThan(3);
    }
  });

  test('an address is read in any letter case, and an unknown one says so', async () => {
    await open('PONG');
    expect(await page.title()).toMatch(/^Pong/);
    await page.evaluate(() => (location.hash = 'tetris'));
    await soon(() => page.title()).toMatch(/^No such page/);
    expect(await page.locator('canvas, [aria-current]').count()).toBe(0);
  });
});

describe('the framebuffer', () => {
  test('moves in four shades, from a worker that ends with the page', async () => {
    await open('framebuffer');
    await soon(async () => (await canvasColors()).filter((it) => it.endsWith(',255')).length).toBe(
      4,
    );
    await page.getByRole('checkbox').check();
    const before = await topCanvas();
    await soon(async () => (await topCanvas()) === before).toBe(false);
    await soon(async () => page.workers().length).toBe(1);
    await page.getByRole('link', { name: 'Snake' }).click();
    await soon(async () => page.workers().length).toBe(0);
  });

  test('says so when its worker fails to load', async () => {
    await open('snake');
    await page.route('**/worker*', (route) => route.fulfill({ status: 404 }));
    await visit('Framebuffer');
    expect(await page.getByRole('alert').textContent()).toContain('could not be loaded');
    problems.length = 0;
  });
});
