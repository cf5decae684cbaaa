import type { Page } from 'playwright-core';
import { newGame, replay } from 'sceneprint';
import { describe, expect, it } from 'vitest';
import { cell, eventually, HEAD, NOTHING, useChromium } from './support';

const open = useChromium();

async function play(script: string, manual = false) {
  const page = await open();
  await page.evaluate(
    ([script, manual]) => {
      t.failures = [];
      t.worker = new Worker(script, { type: 'module' });
      t.game = t.mountWorker(t.element(), t.worker, {
        seed: 1,
        clock: manual ? t.clock : undefined,
        onError: (error: any) => t.failures.push([error.name, error.message, error.code]),
      });
    },
    [script, manual] as const,
  );
  return page;
}

/** Lets `ms` pass for the worker, and draws its answer. Each `state()` waits for the worker. */
const advance = (page: Page, ms: number) =>
  page.evaluate(async (ms) => {
    for (const step of [ms, 0, 0]) {
      await t.game.state();
      t.advance(step);
    }
  }, ms);

describe('a game in a worker', () => {
  it('takes keys, is drawn, and gives a replay of its state', async () => {
    const page = await play('/worker.js?snake', true);
    await advance(page, 0);
    expect(await cell(page, 10, 10)).toBe(HEAD);
    await page.keyboard.press('ArrowUp');
    await advance(page, 300);
    expect(await cell(page, 10, 8)).toBe(HEAD);
    const [state, file] = await page.evaluate(() => Promise.all([t.game.state(), t.game.replay()]));
    expect(replay(newGame(1), file.actions)).toEqual(state);
  });

  it('starts when the worker calls serveGame late, with the actions sent before', async () => {
    const page = await play('/worker.js?late', true);
    const { actions } = await page.evaluate(() => {
      t.game.dispatch({ tag: 'TogglePause' });
      return t.game.replay();
    });
    expect(actions).toEqual([{ tag: 'TogglePause' }]);
  });

  it('with a tick of 50 ms shows no half-made frame, and none out of order', async () => {
    const page = await play('/worker.js?slow');
    const greys = await page.evaluate(async () => {
      const greyAt = (x: number, y: number) => parseInt(t.pixel(x, y).slice(5), 16);
      const seen = [[0, 0]];
      // A frame holds five such ticks, so one step of grey is a scene from within a frame.
      const hasOneStep = () => seen.some(([grey], i) => grey > 2 && grey === seen[i - 1][0] + 1);
      while (seen.at(-1)![0] < 12 || !hasOneStep()) {
        await t.frames(1);
        seen.push([greyAt(0, 0), greyAt(159, 143)]);
      }
      return seen;
    });
    expect(greys.filter(([top, bottom]) => top !== bottom)).toEqual([]);
    expect(greys).toEqual(greys.toSorted(([a], [b]) => a - b));
  });

  it('with a tick that never ends leaves the page its frames and its picture', async () => {
    const page = await play('/worker.js?stuck', true);
    await advance(page, 0);
    const seen = await page.evaluate(async () => {
      t.game.dispatch({ tag: 'Tick' });
      const first = await Promise.race([t.game.state(), t.frames(10).then(() => 'frames')]);
      t.worker.terminate();
      return [first, t.pixel(5, 5)];
    });
    expect(seen).toEqual(['frames', '#008080']);
  });

  it('with a tick of 50 ms loses no short press of a held key', async () => {
    const page = await play('/worker.js?lever');
    const state = () => page.evaluate(() => t.game.state());
    for (let presses = 0; presses < 2; presses++) {
      const { met } = await state();
      await page.keyboard.press('q');
      await eventually(async () => (await state()).held).toBe(false);
      expect((await state()).met).toBeGreaterThan(met);
    }
  });

  it('gets no more frames until it has finished the last', async () => {
    const page = await play('/worker.js?fast', true);
    await advance(page, 0);
    const ticks = await page.evaluate(() => {
      for (let i = 0; i < 1000; i++) t.advance(16);
      return t.game.state();
    });
    expect(ticks).toBeLessThanOrEqual(1);
  });

  it('leaves nothing behind after stop, and the worker can play again', async () => {
    const page = await play('/worker.js?echo');
    await page.evaluate(() => t.game.state());
    await page.keyboard.press('r');
    const after = await page.evaluate(async () => {
      const early = t.game.state();
      t.game.stop();
      const late = await t.game.state().catch((error: any) => error.code);
      return [await early, late, t.alive(), await t.mountWorker(t.element(), t.worker).state()];
    });
    expect(after).toEqual([['r'], 'WORKER_FAILED', NOTHING, []]);
  });

  it.each([
    ['/worker.js?badView', ['RangeError', 'no view', undefined]],
    ['/worker.js?badStart', ['Error', 'no start', undefined]],
    ['/worker.js?crash', ['SceneprintError', 'worker: Uncaught Error: no game', 'WORKER_FAILED']],
    ['/absent.js', ['SceneprintError', 'worker: its script could not be loaded', 'WORKER_FAILED']],
  ])('at %s reports its failure once, and stops', async (script, failure) => {
    const page = await play(script);
    await eventually(() => page.evaluate(() => t.failures)).toEqual([failure]);
    expect(await page.evaluate(() => t.frames(5).then(t.alive))).toEqual(NOTHING);
    await page.evaluate(() => Promise.allSettled([t.game.state()]));
    // Chromium logs a worker's own failure too.
    if (failure[2]) page.errors.length = 0;
  });

  it('keeps the class and code of a SceneprintError, and the replay up to it', async () => {
    const page = await open();
    const seen = await page.evaluate(async () => {
      const error: any = await new Promise((onError) => {
        const worker = new Worker('/worker.js?snake', { type: 'module' });
        t.game = t.mountWorker(t.element(), worker, { onError, clock: t.clock });
        ['TogglePause', 'Fly', 'Restart'].forEach((tag) => t.game.dispatch({ tag }));
      });
      return [error instanceof t.SceneprintError, error.code, (await t.game.replay()).actions];
    });
    expect(seen).toEqual([true, 'INVALID_ACTION', [{ tag: 'TogglePause' }]]);
  });

  it('goes on when its state cannot be copied, and says so', async () => {
    const page = await play('/worker.js?badState');
    const seen = await page.evaluate(async () => [
      await t.game.state().catch((error: Error) => error.name),
      (await t.game.replay()).seed,
      t.failures,
    ]);
    expect(seen).toEqual(['DataCloneError', 1, []]);
  });
});
