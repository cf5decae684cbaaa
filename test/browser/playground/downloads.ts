import { GifReader } from 'omggif';
import { parseReplay, snake, type Game } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { createPong } from 'sceneprint/pong';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { decodePng } from '../../support/decode';
import { button, downloaded, frames, gifFrames, open, page, problems } from './site';
import { shows, soon, stopTheClock } from './site';

/** Every state of the game so far, from its replay. */
async function statesOf(game: Game<any, any>) {
  const { seed, actions } = parseReplay(String(await downloaded('replay')), game);
  const states = [game.newGame(seed)];
  for (const action of actions) states.push(game.update(states.at(-1), action));
  return [...new Set(states)];
}

/** Opens a game and starts it, on a clock that stands still. */
async function start(name: string) {
  await open(name);
  await stopTheClock();
  await page.clock.runFor(100);
  await button('Play').click();
}

/** The page sees time pass in frames of 16 ms, and a GIF keeps it in steps of 10 ms. */
const about = (time: number) => expect.toSatisfy((it: number) => Math.abs(it - time) <= 30);

describe('a GIF shows what the player saw', () => {
  test('the moves of Blocks between its ticks, but no pause and no freeze', async () => {
    await start('blocks');
    await page.clock.runFor(100);
    await page.keyboard.press('ArrowLeft');
    await button('Freeze').click();
    await page.clock.runFor(3000);
    await button('Play').click();
    for (const [time, key] of [
      [200, 'ArrowLeft'],
      [150, 'Space'],
      [100, 'Space'],
      [100, 'ArrowDown'],
    ] as const) {
      await page.clock.runFor(time);
      await page.keyboard.press(key);
    }
    const [first, left, further, , , down] = await statesOf(blocks);
    const film = gifFrames(await downloaded('GIF'));
    // The last frame is held for a second.
    expect(film.map(({ delay }) => delay)).toEqual([100, 200, 250, 1000].map(about));
    for (const [i, state] of [first, left, further, down].entries()) {
      expect(shows(film[i], blocks.view(state)), `frame ${i}`).toBe(true);
    }
  });

  test('Game Over between two games of Snake, for two seconds at most', async () => {
    await start('snake');
    await page.clock.runFor(6000);
    await page.keyboard.press('r');
    await page.clock.runFor(400);
    const states = await statesOf(snake);
    const film = gifFrames(await downloaded('GIF'));
    expect(film.map((frame, i) => shows(frame, snake.view(states[i])))).toEqual(
      states.map(() => true),
    );
    const over = states.findIndex(({ status }) => status === 'GameOver');
    expect(states.length - over).toBeGreaterThan(2);
    expect(film.slice(0, over + 1).map(({ delay }) => delay)).toEqual([
      ...states.slice(0, over).map((state) => about(snake.delay(state))),
      2000,
    ]);
  });

  test('Pong at its true speed, though it ticks faster than a GIF can play', async () => {
    await start('pong');
    await page.clock.runFor(2000);
    const pong = createPong({ computer: true });
    const last = (await statesOf(pong)).at(-1);
    const film = gifFrames(await downloaded('GIF'));
    expect(Math.min(...film.map(({ delay }) => delay))).toBe(20);
    expect(film.reduce((sum, { delay }) => sum + delay, 0)).toEqual(about(3000));
    expect(shows(film.at(-1)!, pong.view(last))).toBe(true);
  });
});

describe('downloads', () => {
  test('a PNG shows the state on the slider as Node draws it, and only then is resvg fetched', async () => {
    await open('snake');
    const requests: string[] = [];
    page.on('request', (it) => requests.push(it.url()));
    await stopTheClock();
    await button('Play').click();
    await page.clock.runFor(600);
    await page.getByRole('slider').fill('1');
    const states = await statesOf(snake);
    expect(requests.filter((it) => /wasm|worker/.test(it))).toEqual([]);

    const expected = Buffer.from(rgba().render(snake.view(states[1])).data as Uint8Array);
    expect(expected.equals(decodePng(await downloaded('PNG')).data)).toBe(true);
    expect(requests.filter((it) => it.endsWith('.wasm'))).toHaveLength(1);
  });

  test.each(['PNG', 'replay'])(
    'a %s comes once for a double click or a held key, and its button keeps the focus',
    async (kind) => {
      await open('snake');
      let files = 0;
      page.on('download', () => files++);
      const offer = button(`Download ${kind}`);
      async function settlesAt(count: number) {
        await soon(async () => files).toBeGreaterThanOrEqual(count);
        await frames(10);
        await offer.waitFor();
        expect(files).toBe(count);
      }

      await offer.dblclick({ delay: 60 });
      await settlesAt(1);

      await offer.focus();
      await page.keyboard.down('Enter');
      await settlesAt(2);
      await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
      await settlesAt(2);

      // This reaches the button only if it still has the focus.
      await page.keyboard.press('Space');
      await settlesAt(3);
      expect(await offer.evaluate((it) => it === document.activeElement)).toBe(true);
    },
  );

  test('a failure is told, and the button works again', async () => {
    await open('pong');
    await page.route('**/*.wasm', (route) => route.fulfill({ status: 404 }), { times: 1 });
    await button('Download GIF').click();
    expect(await page.getByRole('alert').textContent()).toMatch(/^The GIF could not be made: ./);
    problems.length = 0;
    expect(new GifReader(await downloaded('GIF')).width).toBe(600);
    expect(await page.getByRole('alert').count()).toBe(0);
  });
});
