// GIFs of whole games: a race against the peers, then the size and the quality of each one's file.
import { GifReader } from 'omggif';
import type { Scene } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { rgba } from 'sceneprint/png';
import { chessGame } from './chess-games';
import { CAREFUL_PEERS, DELAY, QUICK_PEERS, SIDE, takumi, type GifMaker } from './gif-peers';
import { race, report } from './race';
import { snakeGame } from './scenes';

/** A peer's file counts as of the same quality unless it is worse by more than this, in decibels. */
const SAME_QUALITY = 3;

const ours: GifMaker = {
  name: 'sceneprint',
  run: (scenes) => gif({ hold: 0 }).render(scenes),
  draw: (scene) => rgba().render(scene).data,
};

/** How far a maker's file is from the pixels that it drew itself, so that only encoding counts. */
async function qualityOf({ name, run, draw }: GifMaker, scenes: readonly Scene[]) {
  const start = performance.now();
  const file = await run(scenes);
  const ms = performance.now() - start;
  const reader = new GifReader(Buffer.from(file));
  const screen = new Uint8Array(SIDE * SIDE * 4);
  let [worst, squares, frame, until] = [0, 0, 0, 0];
  for (const [i, scene] of scenes.entries()) {
    for (; until <= i * DELAY; until += 10 * reader.frameInfo(frame++).delay) {
      reader.decodeAndBlitFrameRGBA(frame, screen);
    }
    const drawn = await draw(scene);
    for (let at = 0; at < screen.length; at++) {
      const error = Math.abs(screen[at] - drawn[at]);
      squares += error * error;
      if (error > worst) worst = error;
    }
  }
  const psnr = 10 * Math.log10((255 ** 2 * 3 * SIDE * SIDE * scenes.length) / squares);
  return { name, ms, bytes: file.length, worst, psnr };
}

async function compareFiles(scenes: readonly Scene[]) {
  const files = [];
  for (const maker of [ours, ...QUICK_PEERS, takumi, ...CAREFUL_PEERS]) {
    files.push(await qualityOf(maker, scenes));
  }
  const [own, ...others] = files;
  const alike = others.filter(({ psnr }) => psnr >= own.psnr - SAME_QUALITY);
  const share = Math.round((100 * own.bytes) / Math.min(...alike.map(({ bytes }) => bytes)));
  console.log(
    alike.length > 0
      ? `  One game, run once: ${share}% of the smallest file of the same quality`
      : '  One game, run once: no peer reaches the same quality',
  );
  for (const { name, ms, bytes, worst, psnr } of files) {
    const quality = worst === 0 ? 'exact' : `${psnr.toFixed(1)} dB, off by ${worst} at worst`;
    const figures = `${ms.toFixed(0).padStart(10)} ms ${String(bytes).padStart(9)} bytes`;
    console.log(`  ${name.padEnd(28)}${figures}  ${quality}`);
  }
}

async function compare(title: string, game: (round: number) => Scene[], peers: GifMaker[]) {
  report(`${title}, ${SIDE} px`, await race([ours, ...peers], (round) => [game(round)]));
  await compareFiles(game(1));
}

export async function animation() {
  await compare('GIF of 300 Snake frames', snakeGame, [...QUICK_PEERS, takumi]);
  // On artwork takumi is by far the slowest, at many seconds a game, so it runs only once.
  await compare('GIF of an 80-move chess game', chessGame, QUICK_PEERS);
}
