// `view` with `canvas` against hand-written fillRect and fillText calls, in Chromium.
import { cpus } from 'node:os';
import { playSnake } from '../../examples/bot';
import { launchChromium } from '../support/chromium';
import { bundle, serveFiles } from '../support/page';
import type * as Page from './browser-page';

declare const bench: typeof Page;

const FRAMES = 100;
const ROUNDS = 101;

/** Frames spread evenly over whole games, back from the last, which is a Game Over. */
const played = [1, 2, 3].flatMap((seed) => [...playSnake(seed)]).reverse();
const boards = Array.from(
  { length: FRAMES },
  (_, i) => played[Math.floor((i * played.length) / FRAMES)],
);

const server = await serveFiles({
  '/': `<script type="module">import * as bench from '/bench.js'; window.bench = bench</script>`,
  '/bench.js': await bundle(new URL('browser-page.ts', import.meta.url)),
});
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(server.url);
  const length = boards.reduce((sum, { snake }) => sum + snake.length, 0) / FRAMES;
  console.log(`Chromium ${browser.version()}, software canvas, ${cpus()[0].model}`);
  console.log(`${FRAMES} frames, mean snake length ${length}; medians of ${ROUNDS} rounds\n`);
  console.log('| side, px | timed | view + canvas, µs | hand-written, µs | ratio |');
  console.log('| --- | --- | --- | --- | --- |');
  for (const scale of [1, 2]) {
    const wrong = await page.evaluate((args) => bench.differing(...args), [boards, scale] as const);
    if (wrong > 0) throw new Error(`${wrong} frames differ at scale ${scale}.`);
    for (const method of ['painted', 'calls'] as const) {
      const args = [boards, scale, method, ROUNDS] as const;
      const [ours, theirs] = await page.evaluate((args) => bench.race(...args), args);
      const figures = [ours.toFixed(1), theirs.toFixed(1), `${(ours / theirs).toFixed(2)}×`];
      console.log(`| ${[400 * scale, method, ...figures].join(' | ')} |`);
    }
  }
} finally {
  await browser.close();
  server.close();
}
