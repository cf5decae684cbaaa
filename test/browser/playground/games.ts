import { parseReplay, snake, type Game } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { createPong } from 'sceneprint/pong';
import { describe, expect, test } from 'vitest';
import {
  button,
  canvasColors,
  downloaded,
  frames,
  inputs,
  open,
  page,
  panel,
  recorded,
  rounded,
  shownScene,
  soon,
  status,
  stopTheClock,
  topCanvas,
} from './site';

describe('the games', () => {
  test.each<[string, Game<any, any>, string, string]>([
    ['snake', snake, 'ArrowUp', 'Turn'],
    ['blocks', blocks, 'Enter', 'Drop'],
    ['pong', createPong({ computer: true }), 'ArrowUp', 'Paddle'],
    ['maze', maze, 'ArrowRight', 'Turn'],
  ])(
    '%s starts on a key, scrubs back, and downloads a true replay',
    async (name, game, key, tag) => {
      await open(name);
      await frames(12);
      expect(await recorded()).toBe(0);
      const first = await topCanvas();
      await page.keyboard.press(key);
      await soon(recorded).toBeGreaterThan(2);
      await soon(async () => (await topCanvas()) === first).toBe(false);
      // On a slow machine Snake may be over by now, with no Freeze button. The slider freezes too.
      await page.getByRole('slider').dispatchEvent('pointerdown');

      const { seed, actions } = parseReplay(String(await downloaded('replay')), game);
      expect(actions[0]).toMatchObject({ tag });
      const last = game.view(actions.reduce(game.update, game.newGame(seed)));
      await soon(shownScene).toEqual(rounded(last));
      expect(await panel('SVG').locator('svg > *').count()).toBeGreaterThan(4);

      await page.getByRole('slider').fill('0');
      await soon(shownScene).toEqual(rounded(game.view(game.newGame(seed))));
      await soon(async () => (await topCanvas()) === first).toBe(true);

      const frozen = await recorded();
      await button('Play').click();
      await page.keyboard.press('r');
      await soon(recorded).toBeGreaterThan(frozen);
      expect(await page.locator('canvas').count()).toBe(1);
    },
  );

  test('every panel shows the same snake, in the shipped font', async () => {
    await open('snake');
    await soon(canvasColors).toContain('124,179,66,255');
    expect(await panel('SVG').locator('[fill="#7cb342"]').count()).toBe(1);
    expect(await panel('ASCII').locator('pre').textContent()).toMatch(/####OO.*\nScore: 0 *$/s);
    const fonts = () =>
      page.evaluate(() => [...document.fonts].map((it) => `${it.family} ${it.status}`));
    await soon(fonts).toEqual([expect.stringMatching(/DejaVu Sans Mono"? loaded/)]);
  });
});

describe('a key reaches the game', () => {
  const lastInput = async () => (await inputs()).at(-1)?.tag;

  test('after a click on Play, and after the slider', async () => {
    await open('blocks');
    await button('Play').click();
    await page.keyboard.press('Space');
    await soon(() => panel('SVG').textContent()).toContain('Paused');
    expect(await panel('ASCII').textContent()).toContain('Paused');
    await page.getByRole('slider').click();
    await page.keyboard.press('ArrowLeft');
    expect(await status()).toBe('Playing');
    expect((await inputs()).map((it: any) => it.tag)).toContain('MLeft');
  });

  test('after a page, Play and the slider were reached by keyboard', async () => {
    await open('snake');
    await page.getByRole('link', { name: 'Blocks' }).press('Enter');
    await button('Enter').waitFor();
    await page.keyboard.press('Enter');
    expect(await lastInput()).toBe('Drop');

    await button('Freeze').press('Enter');
    await button('Play').press('Enter');
    await page.keyboard.press('Space');
    expect(await status()).toBe('Paused');

    await page.getByRole('slider').press('ArrowLeft');
    expect(await status()).toMatch(/^Frozen/);
    await page.keyboard.press('r');
    expect([await status(), await lastInput()]).toEqual(['Playing', 'Restart']);
  });

  test.each(['Space', 'r'])('after %s on the slider, whether frozen or not', async (key) => {
    await open('blocks');
    for (const frozen of [true, false]) {
      await page.getByRole('slider').focus();
      await page.keyboard.press(key);
      // Space pauses a game that is going on.
      if (key === 'Space' && !frozen) await page.keyboard.press(key);
      await page.keyboard.press('ArrowLeft');
      expect([await status(), await lastInput()]).toEqual(['Playing', 'MLeft']);
    }
  });
});

describe('a game that is over', () => {
  test.each(['live', 'frozen at its end'])(
    'and %s starts again by the main button',
    async (how) => {
      await open('snake');
      await button('Play').click();
      await soon(status).toMatch(/^Game over/);
      if (how !== 'live') {
        await page.getByRole('slider').fill('0');
        await page.getByRole('slider').fill(String(await recorded()));
      }
      await button('New game').click();
      expect([await status(), await button('Freeze').count()]).toEqual(['Playing', 1]);
      expect(await inputs()).toEqual([{ tag: 'Restart' }]);
    },
  );
});

describe('a frozen game', () => {
  test('stays rewound while keys scroll the JSON panel', async () => {
    await open('maze');
    await button('Play').click();
    await soon(recorded).toBeGreaterThan(2);
    await page.getByRole('slider').fill('1');
    const json = panel('JSON').locator('pre');
    await json.click();
    for (const key of ['ArrowDown', 'Space']) {
      const before = await json.evaluate((it) => it.scrollTop);
      await page.keyboard.press(key);
      await soon(() => json.evaluate((it) => it.scrollTop)).toBeGreaterThan(before);
    }
    for (const key of ['ArrowUp', 'ArrowLeft', 'ArrowRight']) await page.keyboard.press(key);
    expect([await status(), await page.getByRole('slider').inputValue()]).toEqual([
      expect.stringMatching(/^Frozen/),
      '1',
    ]);
    await page.keyboard.press('w');
    expect(await status()).toBe('Playing');
  });

  test('says so beside the board, and stays frozen as keys come up', async () => {
    await open('pong');
    for (const key of ['ArrowUp', 'ArrowDown']) await page.keyboard.down(key);
    await soon(recorded).toBeGreaterThan(2);
    await button('Freeze').click();
    const scene = await shownScene();
    for (const key of ['ArrowDown', 'ArrowUp']) await page.keyboard.up(key);
    await frames(5);
    expect([await button('Play').count(), await shownScene()]).toEqual([1, scene]);
    const board = (await page.locator('canvas').last().boundingBox())!;
    expect((await page.getByText('Frozen').boundingBox())!.y).toBeGreaterThan(
      board.y + board.height,
    );
  });

  test('that is also paused goes on at one press of Play or of Space', async () => {
    await open('maze');
    await page.keyboard.press('Space');
    for (const goOn of [() => button('Play').click(), () => page.keyboard.press('Space')]) {
      await page.keyboard.press('Space');
      expect([await status(), await button('Play').count()]).toEqual(['Paused', 1]);
      await page.getByRole('slider').fill('0');
      await goOn();
      expect(await status()).toBe('Playing');
    }
  });

  test.each<[string, Game<any, any>, string, (before: any) => object]>([
    ['snake', snake, 'ArrowUp', () => ({ turns: ['Up'] })],
    ['blocks', blocks, 'ArrowLeft', ({ piece }) => ({ piece: { x: piece.x - 1 } })],
  ])('of %s, paused and rewound, is steered by the key that resumes it', async (...row) => {
    const [name, game, key, steered] = row;
    await open(name);
    await stopTheClock();
    await button('Play').click();
    await page.keyboard.press('Space');
    await page.getByRole('slider').fill('0');
    await page.getByRole('slider').blur();
    await page.keyboard.press(key);
    const { seed, actions } = parseReplay(String(await downloaded('replay')), game);
    const first = game.newGame(seed);
    expect(actions.reduce(game.update, first)).toMatchObject({
      status: 'Playing',
      ...steered(first),
    });
  });
});
