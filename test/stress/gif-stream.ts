// Streams one GIF and drops its chunks. Prints the memory in use, in MB, a quarter of the way and at the end.
import { pixels, rect, view, type Scene } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { playSnake } from '../../examples/bot';
import { randomFrom } from '../bench/scenes';

const [job, count] = [process.argv[2], Number(process.argv[3])];

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** `live` is what JavaScript still holds after a collection, and `peak` is the whole process. */
function memory() {
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  return { live: Number(((heapUsed + arrayBuffers) / 2 ** 20).toFixed(1)), peak };
}

const GAMES: Record<string, () => Generator<Scene>> = {
  *snake() {
    for (let seed = 0; ; seed++) for (const state of playSnake(seed)) yield view(state);
  },
  /** Sixty-four colours that were never seen before, in every frame. */
  *colors() {
    const random = randomFrom(1);
    const image = { width: 8, height: 8, data: new Uint8Array(8 * 8 * 4) };
    for (;;) {
      image.data.forEach((_, i) => (image.data[i] = i % 4 === 3 ? 255 : random() * 256));
      yield [rect(0, 0, 64, 64, 'navy'), pixels(0, 0, 8, 8, image)];
    }
  },
};

const measured: ReturnType<typeof memory>[] = [];
function* frames() {
  let read = 0;
  for (const scene of GAMES[job]()) {
    yield scene;
    if (++read === count / 4 || read === count) measured.push(memory());
    if (read === count) return;
  }
}

let bytes = 0;
for (const chunk of gif().stream(frames())) bytes += chunk.length;
console.log(JSON.stringify({ early: measured[0], late: measured[1], file: bytes / 2 ** 20 }));
