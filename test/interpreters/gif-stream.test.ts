import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { pixels, rect } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { expect, test, vi } from 'vitest';

const scene = (x: number) => [rect(0, 0, 40, 6, 'navy'), rect(x % 38, 2, 2, 2, 'red')];
const SCENES = Array.from({ length: 20 }, (_, x) => scene(x));
const WHOLE = Buffer.from(gif().render(SCENES));

/** Endless frames, and a record of how they were read. */
function watched(frameAt = scene) {
  const log = { read: 0, closed: false };
  function* frames() {
    try {
      for (;;) yield frameAt(log.read++);
    } finally {
      log.closed = true;
    }
  }
  return { log, frames: frames() };
}

test.each([
  ['a loop', async (chunks) => Buffer.concat([...chunks])],
  ['Readable.from', (chunks) => buffer(Readable.from(chunks))],
  [
    'pipeline',
    async (chunks) => {
      const file = new PassThrough();
      const [bytes] = await Promise.all([buffer(file), pipeline(chunks, file)]);
      return bytes;
    },
  ],
  ['a Response', (chunks) => new Response(chunks).arrayBuffer()],
  ['a web stream', (chunks) => new Response((ReadableStream as any).from(chunks)).arrayBuffer()],
])('read through %s, the chunks are the bytes of render', async (_, read) => {
  expect(Buffer.from(await read(gif().stream(SCENES)))).toEqual(WHOLE);
});

test.each([
  ['move', scene, {}],
  ['stand still', () => scene(0), {}],
  ['are too short to show', scene, { delay: 1 }],
])('the first chunk comes after one frame when frames %s', (_, frameAt, options) => {
  const { log, frames } = watched(frameAt);
  const chunks = gif(options).stream(frames);
  expect(log.read).toBe(0);
  expect(Buffer.from(chunks.next().value).toString('latin1', 0, 6)).toBe('GIF89a');
  expect(log.read).toBe(1);
});

test('each chunk takes one more frame, and leaving the loop closes the frames', () => {
  const { log, frames } = watched();
  let count = 0;
  for (const chunk of gif().stream(frames)) {
    expect([chunk.length > 0, log.read]).toEqual([true, ++count]);
    if (count === 5) break;
  }
  expect(log).toEqual({ read: 5, closed: true });
});

test.each([
  [
    'a Readable is destroyed',
    async (chunks) => {
      for await (const chunk of Readable.from(chunks)) if (chunk) break;
    },
  ],
  [
    'a Response is cancelled',
    async (chunks) => {
      const reader = new Response(chunks).body!.getReader();
      await reader.read();
      await reader.cancel();
    },
  ],
])('frames are no longer read once %s', async (_, readOne) => {
  const { log, frames } = watched();
  await readOne(gif().stream(frames));
  await vi.waitFor(() => expect(log.closed).toBe(true));
  expect(log.read).toBeLessThan(40);
});

test('a Response reads no frame before its body is read, and fails on a bad one', async () => {
  const { log, frames } = watched((x) => (x < 3 ? scene(x) : [rect(0, 0, 1, 1, 'gren')]));
  const response = new Response(gif().stream(frames));
  await setImmediate();
  expect(log.read).toBe(0);
  await expect(response.arrayBuffer()).rejects.toThrow('frames[3][0].color');
  expect(log.closed).toBe(true);
});

test('two streams of one animator can be read in turn', () => {
  const noise = (seed: number) => {
    const data = new Uint8Array(18 * 18 * 4).map((_, i) =>
      i % 4 === 3 ? 255 : (i * i * seed) >> 5,
    );
    return [pixels(0, 0, 18, 18, { width: 18, height: 18, data })];
  };
  const games = [[1, 3, 5].map(noise), [7, 9, 11].map(noise)];
  const animator = gif({ dither: true });
  const streams = games.map((scenes) => animator.stream(scenes));
  const turns = Array.from({ length: 6 }, () => streams.map((it) => it.next().value ?? []));
  games.forEach((scenes, i) => {
    const joined = Buffer.concat(turns.flatMap((chunks) => chunks[i]));
    expect(Buffer.compare(joined, animator.render(scenes))).toBe(0);
  });
});

test('a bad frame throws when it is reached, and what is no iterable at once', () => {
  const chunks = gif().stream([scene(0), [rect(0, 0, 1, 1, 'gren')]].values());
  chunks.next();
  expect(() => chunks.next()).toThrow('frames[1][0].color: "gren" is not a CSS colour');
  expect(() => gif().stream(7 as never)).toThrow('frames: expected an iterable, got 7');
});
