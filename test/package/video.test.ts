// Runs the recipe of docs/animation.md as it is written, and reads its video back.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { history, newGame, rect, view } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium';
import { decodePng, pixelAt } from '../support/decode';
import { distance } from '../support/reference';

const FOLDER = 'out/video';
const FRAME_BYTES = 400 * 400 * 4;

const [, RECIPE] = /## Video[^]*?```ts\n([^]*?)```/.exec(
  readFileSync('docs/animation.md', 'utf8'),
)!;

function follow(recipe: string) {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/recipe.ts`, recipe);
  const env = { ...process.env, TSX_TSCONFIG_PATH: resolve('tsconfig.json') };
  execFileSync(process.execPath, ['--import', 'tsx', 'recipe.ts'], { cwd: FOLDER, env });
}

test('the ffmpeg recipe makes an MP4 of every frame', () => {
  follow(RECIPE);
  const decoding = '-loglevel error -i game.mp4 -f rawvideo -pix_fmt rgba -'.split(' ');
  const video = execFileSync('ffmpeg', decoding, { cwd: FOLDER, maxBuffer: 1 << 26 });
  const states = [...history(newGame(42), Array(9).fill({ tag: 'Tick' }))];
  expect(video.length).toBe(states.length * FRAME_BYTES);
  states.forEach((state, i) => {
    const frame = { width: 400, data: video.subarray(i * FRAME_BYTES, (i + 1) * FRAME_BYTES) };
    expect(distance(frame, rgba().render(view(state))).mean).toBeLessThan(2);
    const [{ x, y }] = state.snake;
    const head = pixelAt(frame, x * 20 + 10, y * 20 + 10);
    expect(distance({ data: head }, { data: [0x7c, 0xb3, 0x42, 255] }).worst).toBeLessThan(12);
  });
});

const COLORS = [
  [0, 200, 83],
  [229, 57, 53],
  [30, 90, 220],
  [255, 215, 0],
  [40, 40, 40],
  [128, 128, 128],
  [255, 255, 255],
  [0, 0, 0],
];

// A player guesses one colour space for small videos, and another for large ones.
test.each([
  [400, 400],
  [1280, 720],
])('at %i×%i, Chromium plays each colour within 4', async (width, height) => {
  const bar = width / COLORS.length;
  const bars = COLORS.map((color, i) => rect(i * bar, 0, bar, height, `rgb(${color})`));
  follow(
    RECIPE.replace('width: 400, height: 400', `width: ${width}, height: ${height}`)
      .replace('400x400', `${width}x${height}`)
      .replace('view(state)', JSON.stringify(bars)),
  );
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width, height } });
  const file = readFileSync(`${FOLDER}/game.mp4`, 'base64');
  await page.setContent(`<body style="margin:0"><video muted src="data:video/mp4;base64,${file}">`);
  await page.evaluate(async () => {
    const video = document.querySelector('video')!;
    await video.play();
    await new Promise((resolve) => (video.onended = resolve));
  });
  const shown = decodePng(await page.screenshot());
  COLORS.forEach((color, i) => {
    const played = pixelAt(shown, (i + 0.5) * bar, height / 2);
    const { worst } = distance({ data: played }, { data: [...color, 255] });
    expect(worst, `${color} plays as ${played}`).toBeLessThanOrEqual(4);
  });
});
