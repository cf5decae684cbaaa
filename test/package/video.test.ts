// Runs the recipe of docs/animation.md as it is written, and reads its video back.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { history, newGame, view } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { pixelAt } from '../support/decode';
import { distance } from '../support/reference';

const FOLDER = 'out/video';
const FRAME_BYTES = 400 * 400 * 4;

test('the ffmpeg recipe makes an MP4 of every frame', () => {
  const [, recipe] = /## Video[^]*?```ts\n([^]*?)```/.exec(
    readFileSync('docs/animation.md', 'utf8'),
  )!;
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/recipe.ts`, recipe);
  const env = { ...process.env, TSX_TSCONFIG_PATH: resolve('tsconfig.json') };
  execFileSync(process.execPath, ['--import', 'tsx', 'recipe.ts'], { cwd: FOLDER, env });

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
