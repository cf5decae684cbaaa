// The other formats: WebP beside our own PNG and APNG, and JPEG beside libjpeg.
import { pixels, type Scene } from 'sceneprint';
import { animatedWebp, apng } from 'sceneprint/animate';
import { jpeg } from 'sceneprint/jpeg';
import { png, rgba } from 'sceneprint/png';
import { webp } from 'sceneprint/webp';
import sharp from 'sharp';
import { photograph } from '../support/photograph';
import { chess, sceneOf } from './artwork';
import { ours as cardRunner } from './card';
import { cardFor, HEIGHT, WIDTH } from './card-layout';
import { chessGame } from './chess-games';
import { race, type Result, type Runner } from './race';
import { snakeBoards, snakeGame } from './scenes';

const percent = (a: number, b: number) => `${Math.round((100 * a) / b)}%`;

/** Prints the first result as a share of the second. */
function compare(title: string, results: readonly Result[], more = '') {
  const [ours, other] = results;
  const shares = `${percent(ours.bytes, other.bytes)} of the bytes of ${other.name}`;
  console.log(`\n${title}: ${shares}, in ${(ours.ms / other.ms).toFixed(1)}× its time${more}`);
  for (const { name, ms, bytes } of results) {
    const figures = `${ms.toFixed(3).padStart(10)} ms ${String(Math.round(bytes)).padStart(9)} bytes`;
    console.log(`  ${name.padEnd(28)}${figures}`);
  }
}

const asSharp = ({
  width,
  height,
  data,
}: {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}) => sharp(data, { raw: { width, height, channels: 4 } });

async function stills() {
  const runners: Runner<Scene>[] = [
    { name: 'webp', run: webp().render },
    { name: 'png', run: png().render },
    {
      name: 'rgba with libwebp',
      run: (scene) => asSharp(rgba().render(scene)).webp({ lossless: true }).toBuffer(),
    },
  ];
  compare('Snake as WebP, 400 px', await race(runners, (round) => snakeBoards(round, 24)));
  const art = chess();
  const positions = (round: number) =>
    art
      .jobsFor(round)
      .slice(0, 12)
      .map((job) => sceneOf(art, job));
  compare('Chess as WebP, 400 px', await race(runners, positions));
  const cards = Object.entries({ webp, png }).map(([name, it]) => ({
    ...cardRunner(undefined, it),
    name,
  }));
  const cardsFor = (round: number) => Array.from({ length: 12 }, (_, i) => cardFor(12 * round + i));
  compare('The flat card as WebP', await race(cards, cardsFor));
}

async function animations() {
  const runners = Object.entries({ animatedWebp, apng }).map(([name, animator]) => ({
    name,
    run: (scenes: Scene[]) => animator().render(scenes),
  }));
  compare('Animated WebP of 300 Snake frames', await race(runners, (round) => [snakeGame(round)]));
  compare('Animated WebP of a chess game', await race(runners, (round) => [chessGame(round)]));
}

async function photographs() {
  const image = photograph(WIDTH, HEIGHT);
  const exact = await asSharp(image).removeAlpha().raw().toBuffer();
  for (const quality of [50, 85, 95]) {
    const runners = [
      { name: 'jpeg', run: () => jpeg({ quality }).render([pixels(0, 0, WIDTH, HEIGHT, image)]) },
      {
        name: 'libjpeg in sharp',
        run: () =>
          asSharp(image)
            .removeAlpha()
            .jpeg({ quality, chromaSubsampling: quality >= 90 ? '4:4:4' : '4:2:0' })
            .toBuffer(),
      },
    ];
    const errors = [];
    for (const { run } of runners) {
      const shown = await sharp(await run())
        .raw()
        .toBuffer();
      errors.push(Math.sqrt(shown.reduce((sum, byte, i) => sum + (byte - exact[i]) ** 2, 0)));
    }
    const error = `, with ${percent(errors[0], errors[1])} of its error`;
    compare(`A photograph at quality ${quality}`, await race(runners, () => [1, 2, 3]), error);
  }
}

export async function formats() {
  sharp.concurrency(1);
  sharp.cache(false);
  await stills();
  await animations();
  await photographs();
}
