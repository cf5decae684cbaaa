import { describe, expect, it } from 'vitest';
import { cell, eventually, HEAD, NOTHING, useChromium } from './support';

const open = useChromium();

/** A page on which `t.show(Component, props)` renders in StrictMode, inside an error boundary. */
async function app() {
  const page = await open('<div></div>');
  await page.evaluate(() => {
    const { Component, createElement: h, Profiler, StrictMode } = t.React;
    const Boundary = function () {} as any;
    Boundary.prototype = Object.create(Component.prototype);
    Boundary.getDerivedStateFromError = (error: Error) => ({ error });
    Boundary.prototype.render = function () {
      return this.state?.error?.message ?? this.props.children;
    };
    t.commits = 0;
    t.root = t.createRoot(document.querySelector('div'), { onCaughtError: () => {} });
    t.show = (type: unknown, props: object) => {
      const profiled = h(Profiler, { id: 'app', onRender: () => t.commits++ }, h(type, props));
      t.flushSync(() => t.root.render(h(StrictMode, null, h(Boundary, null, profiled))));
    };
    t.onStart = (game: unknown) => (t.game = game);
  });
  return page;
}

describe('GameCanvas', () => {
  it('plays for 120 frames with no commit, on one canvas', async () => {
    const page = await app();
    const seen = await page.evaluate(async () => {
      t.show(t.GameCanvas, { game: t.snake, seed: 1 });
      const [commits, canvas] = [t.commits, t.element()];
      await t.frames(120);
      return { commits, more: t.commits - commits, same: canvas === t.element() };
    });
    expect(seen).toEqual({ commits: 1, more: 0, same: true });
    await eventually(() => cell(page, 19, 10)).toBe(HEAD);
  });

  it('runs one loop in StrictMode, and after unmounting requests no frame', async () => {
    const page = await app();
    await page.evaluate(() => t.show(t.GameCanvas, { game: t.echo, onStart: t.onStart }));
    await page.keyboard.press('r');
    expect(await page.evaluate(() => t.game.state())).toEqual(['r']);
    expect(await page.evaluate(() => t.alive())).toMatchObject({ frames: 1, observers: 1 });
    const after = await page.evaluate(async () => {
      t.root.unmount();
      const requested = t.requested();
      await t.frames(20);
      return [t.requested() - requested, t.alive()];
    });
    expect(after).toEqual([0, NOTHING]);
  });

  it('keeps its game and its held keys through new props, and restarts for a new seed', async () => {
    const page = await app();
    const show = (release: string, seed: number) =>
      page.evaluate(
        ([release, seed]) => {
          const keys = { hold: [{ keys: { j: 'held' }, release }] };
          const onState = (state: unknown) => (t.seen = [release, state]);
          t.show(t.GameCanvas, { game: t.echo, seed, keys, onState, onStart: t.onStart });
          t.first ??= t.element();
          return t.game.state();
        },
        [release, seed] as const,
      );
    await show('old', 1);
    await page.keyboard.down('j');
    expect(await show('old', 1)).toEqual(['held']);
    expect(await show('new', 1)).toEqual(['held', 'old']);
    await page.keyboard.press('j');
    expect(await page.evaluate(() => t.seen)).toEqual(['new', ['held', 'old', 'held', 'new']]);
    expect(await show('new', 2)).toEqual([]);
    expect(await page.evaluate(() => t.first === t.element())).toBe(true);
  });

  it.each([
    ['a sibling suspends', 'Suspense', 'Fragment'],
    ['a sibling suspends in StrictMode', 'Suspense', 'StrictMode'],
    ['an Activity hides it', 'Activity', 'Fragment'],
  ])('waits while %s, and then goes on', async (_, hider, mode) => {
    const page = await open('<div></div>');
    await page.evaluate(
      ([hider, mode]) => {
        const h = t.React.createElement;
        const Sibling = ({ hidden }: any) => {
          if (hidden && hider === 'Suspense') throw new Promise(() => {});
        };
        t.starts = [];
        t.root = t.createRoot(document.querySelector('div'));
        t.show = (hidden: boolean) => {
          const onStart = (game: unknown) => t.starts.push((t.game = game));
          const game = h(t.GameCanvas, { game: t.snake, seed: 1, clock: t.clock, onStart });
          const props = hider === 'Activity' ? { mode: hidden ? 'hidden' : 'visible' } : {};
          const tree = h(t.React[hider], props, game, h(Sibling, { hidden }));
          t.flushSync(() => t.root.render(h(t.React[mode], null, tree)));
        };
        t.show(false);
        t.advance(300);
        t.show(true);
        t.advance(5000);
      },
      [hider, mode],
    );
    await page.keyboard.press('ArrowDown');
    expect(await page.evaluate(() => t.alive())).toEqual(NOTHING);
    await page.evaluate(() => t.show(false));
    await page.locator('canvas').waitFor();
    await page.keyboard.press('ArrowUp');
    await page.evaluate(() => t.advance(150));
    expect(await page.evaluate(() => t.game.state().snake[0])).toEqual({ x: 12, y: 9 });
    expect([await cell(page, 12, 9), await page.evaluate(() => t.starts.length)]).toEqual([
      HEAD,
      1,
    ]);

    const after = await page.evaluate(() => {
      t.root.unmount();
      t.game.dispatch({ tag: 'TogglePause' });
      return [t.game.state().status, t.alive()];
    });
    expect(after).toEqual(['Playing', NOTHING]);
  });

  it('repaints a still game for a new background', async () => {
    const page = await app();
    const colors = await page.evaluate(async () => {
      const props = { game: t.echo, style: { width: 600, height: 300 } };
      t.show(t.GameCanvas, props);
      await t.frames(3);
      const before = t.pixel(0, 0);
      t.show(t.GameCanvas, { ...props, background: 'red' });
      return [before, t.pixel(0, 0), t.pixel(300, 150)];
    });
    expect(colors).toEqual(['#008080', '#ff0000', '#008080']);
  });

  it('sends an error to onError, or else to the boundary', async () => {
    const page = await app();
    const message = 'game.delay(state): expected a number above 0, got 0';
    await page.evaluate(() => {
      const onError = (error: Error) => (t.message = error.message);
      t.show(t.GameCanvas, { game: { ...t.echo, delay: () => 0 }, onError });
    });
    await eventually(() => page.evaluate(() => t.message)).toBe(message);
    expect(await page.evaluate(() => [t.alive(), document.body.innerText])).toEqual([NOTHING, '']);
    await page.evaluate(() => t.show(t.GameCanvas, { game: { ...t.echo, delay: () => 0 } }));
    await eventually(() => page.innerText('body')).toBe(message);
  });
});

describe('SceneCanvas', () => {
  it('draws each scene as it commits, on one canvas, which a ref gets', async () => {
    const page = await app();
    const seen = await page.evaluate(async () => {
      const ref = t.React.createRef();
      const all = [];
      for (const [width, color] of [
        [50, 'red'],
        [80, 'blue'],
      ]) {
        t.show(t.SceneCanvas, { scene: [t.rect(0, 0, width, 40, color)], ref });
        const drawn = t.pixel(5, 5);
        t.first ??= t.element();
        await t.frames();
        all.push([drawn, t.first.clientWidth, t.first.width, ref.current === t.first]);
      }
      t.root.unmount();
      return [...all, t.alive()];
    });
    expect(seen).toEqual([['#ff0000', 50, 50, true], ['#0000ff', 80, 80, true], NOTHING]);
  });
});

it('both hydrate with no warning, and SceneCanvas with no shift', async () => {
  const page = await open('<div></div>', { deviceScaleFactor: 2 });
  const seen = await page.evaluate(async () => {
    const { createElement: h, Fragment } = t.React;
    const scene = h(t.SceneCanvas, { scene: t.view(t.newGame(1)) });
    const tree = h(Fragment, null, scene, h(t.GameCanvas, { game: t.echo }));
    const parent = document.querySelector('div')!;
    parent.innerHTML = t.renderToString(tree);
    const before = t.element().clientHeight;
    t.hydrateRoot(parent, tree);
    while (t.requested() < 5) await t.frames();
    return [before, t.element().clientHeight, t.pixel(420, 420)];
  });
  expect(seen).toEqual([400, 400, HEAD]);
});
