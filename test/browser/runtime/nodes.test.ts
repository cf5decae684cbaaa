// Every host of a page, given scenes with Paths, Gradients, Glyphs and Groups.
import { expect, it } from 'vitest';
import { PROBES } from '../../support/every-node';
import { eventually, useChromium } from './support';

const open = useChromium();

/** Chromium may round a blend the other way. */
function near(color: string) {
  const bytes = (hex: string) => [...Buffer.from(hex.slice(1), 'hex')];
  const isNear = (seen: string) =>
    bytes(seen).every((it, i) => Math.abs(it - bytes(color)[i]) <= 1);
  return expect.toSatisfy(isNear, color);
}

it.each(['mount', 'mountWorker', 'GameCanvas', 'SceneCanvas'])(
  '%s draws every kind of node, and a change to an image inside Groups',
  async (host) => {
    const page = await open(host.startsWith('mount') ? '<canvas></canvas>' : '<div></div>');
    await page.evaluate((host) => {
      const game = t.repainting();
      if (host === 'mount') return void t.mount(t.element(), game);
      if (host === 'mountWorker') {
        const worker = new Worker('/worker.js?repainting', { type: 'module' });
        return void t.mountWorker(t.element(), worker);
      }
      const root = t.createRoot(document.querySelector('div'));
      const show = (props: object) =>
        t.flushSync(() => root.render(t.React.createElement(t[host], props)));
      if (host === 'GameCanvas') return show({ game });
      show({ scene: game.view(0) });
      addEventListener('keydown', () => show({ scene: game.view(game.update(0, 'paint')) }));
    }, host);

    const colors = () => page.evaluate((all) => all.map(({ x, y }) => t.pixel(x, y)), PROBES);
    await eventually(colors).toEqual(PROBES.map(({ color }) => near(color)));
    await page.keyboard.press('p');
    await eventually(async () => (await colors()).at(-1)).toBe('#ff00ee');
  },
);
