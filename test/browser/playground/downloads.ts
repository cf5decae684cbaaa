import { GifReader } from 'omggif';
import { parseReplay, snake } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { decodePng } from '../../support/decode';
import { button, downloaded, open, page, problems, recorded, soon } from './site';

describe('downloads', () => {
  test('a PNG shows the state on the slider, and a GIF the whole game, as Node draws them', async () => {
    await open('snake');
    const requests: string[] = [];
    page.on('request', (it) => requests.push(it.url()));
    await page.reload();
    await button('Play').click();
    await soon(recorded).toBeGreaterThan(2);
    await page.getByRole('slider').fill('1');
    const { seed, actions } = parseReplay(String(await downloaded('replay')), snake);
    // Every Tick makes a new state until the snake meets the wall.
    const states = [snake.newGame(seed)];
    for (const action of actions) states.push(snake.update(states.at(-1)!, action));
    const pictures = [...new Set(states)].map((it) =>
      Buffer.from(rgba().render(snake.view(it)).data as Uint8Array),
    );
    expect(requests.filter((it) => /wasm|worker/.test(it))).toEqual([]);

    expect(pictures[1].equals(decodePng(await downloaded('PNG')).data)).toBe(true);
    expect(requests.filter((it) => it.endsWith('.wasm'))).toHaveLength(1);

    const gif = new GifReader(await downloaded('GIF'));
    expect([gif.numFrames(), gif.frameInfo(0).delay]).toEqual([pictures.length, 15]);
    const shown = new Uint8Array(400 * 400 * 4);
    for (const [i, picture] of pictures.entries()) {
      gif.decodeAndBlitFrameRGBA(i, shown);
      expect(shown.findIndex((byte, at) => Math.abs(byte - picture[at]) > 32)).toBe(-1);
    }
  });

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
