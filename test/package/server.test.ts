import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { newGame } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { parseGames, view } from 'sceneprint/battlesnake';
import { png } from 'sceneprint/png';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { avatar, fonts } from '../../examples/card/assets';
import { SAMPLE } from '../../examples/card/sample';
import { view as shareCard } from '../../examples/card/view';
import { createApp } from '../../examples/server/app';
import { createPool, type PoolOptions } from '../../examples/server/pool';
import { playGif } from '../support/animations';
import { decodePng, pixelAt } from '../support/decode';

const start = (port: string) =>
  spawn(process.execPath, ['--import', 'tsx', 'examples/server/main.ts'], {
    env: { ...process.env, PORT: port },
  });

let server: ChildProcess;
let origin: string;

beforeAll(async () => {
  server = start('0');
  const [line] = await Promise.race([once(server.stdout!, 'data'), once(server.stderr!, 'data')]);
  expect(String(line)).toMatch(/^Listening on http:\/\/127\.0\.0\.1:\d+\n$/);
  origin = /http\S+/.exec(String(line))![0];
  // The threads compile the source as they start, which on a busy machine passes the time limit.
  await vi.waitUntil(async () => (await post('/thumbnail', STATE)).ok, 120_000);
});
afterAll(() => void server.kill());

const STATE = JSON.stringify(newGame(1));
const post = (path: string, body?: string) => fetch(origin + path, { method: 'POST', body });

async function picture(response: Response) {
  expect([response.status, response.headers.get('content-type')]).toEqual([200, 'image/png']);
  return decodePng(new Uint8Array(await response.arrayBuffer()));
}

test('a posted state comes back as a PNG of the size asked for', async () => {
  const image = await picture(await post('/thumbnail?size=400', STATE));
  expect([image.width, image.height]).toEqual([400, 400]);
  expect(pixelAt(image, 210, 210)).toEqual([0x7c, 0xb3, 0x42, 255]);
});

test('equal pictures have equal ETags, and others do not', async () => {
  const bodies = [STATE, ` ${STATE}`, JSON.stringify(newGame(2))];
  const tags = [];
  for (const body of bodies) tags.push((await post('/thumbnail', body)).headers.get('etag'));
  expect(tags[0]).toMatch(/^".+"$/);
  expect([tags[1] === tags[0], tags[2] === tags[0]]).toEqual([true, false]);
});

test('a posted Battlesnake game shows its last turn', async () => {
  const file = readFileSync('fixtures/battlesnake/export.jsonl', 'utf8');
  const image = await picture(await post('/battlesnake?size=140', file));
  expect(pixelAt(image, 90, 63)).toEqual([0x3e, 0x8f, 0xf0, 255]);
});

test('a posted Battlesnake game comes back as a GIF', async () => {
  const file = readFileSync('fixtures/battlesnake/export.jsonl', 'utf8');
  const response = await post('/battlesnake.gif?size=140', file);
  expect(response.headers.get('content-type')).toBe('image/gif');
  const bytes = Buffer.from(await response.arrayBuffer());
  const scenes = parseGames(file)[0].frames.map(view);
  expect(bytes).toEqual(gif({ width: 140, height: 140 }).render(scenes));
  const { data } = playGif(bytes).at(-1)!;
  expect(pixelAt({ width: 140, data }, 90, 63)).toEqual([0x3e, 0x8f, 0xf0, 255]);
});

test('a seed gives a social card, and 304 to a client that has it', async () => {
  const first = await fetch(`${origin}/card/42.png`);
  expect(await picture(first)).toMatchObject({ width: 1200, height: 630 });
  // Left to itself, fetch adds `no-cache` to a conditional request.
  const headers = { 'if-none-match': first.headers.get('etag')!, 'cache-control': 'max-age=0' };
  expect((await fetch(`${origin}/card/42.png`, { headers })).status).toBe(304);
  expect((await fetch(`${origin}/card/43.png`, { headers })).status).toBe(200);
});

test('the share card is served for any name', async () => {
  const name = `<b>Zoë</b> ${'👩‍🚀'.repeat(151)}`;
  const response = await fetch(`${origin}/2048.png?${new URLSearchParams({ name })}`);
  const expected = png().render(shareCard({ ...SAMPLE, name, avatar }, fonts));
  expect(expected.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
});

test.each([
  ['jpg', 'jpeg'],
  ['webp', 'webp'],
])('a path that ends in .%s gives that format', async (ending, format) => {
  const response = await fetch(`${origin}/card/7.${ending}`);
  expect(response.headers.get('content-type')).toBe(`image/${format}`);
  const metadata = await sharp(await response.arrayBuffer()).metadata();
  expect(metadata).toMatchObject({ format, width: 1200 });
});

/** Starts a server with a pool of one thread, for the length of a test. */
async function withPool(options: Omit<PoolOptions, 'threads'>): Promise<string> {
  const pool = createPool({ threads: 1, ...options });
  const server = createApp(pool).listen(0, '127.0.0.1');
  onTestFinished(() => (server.close().closeAllConnections(), pool.close()));
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test('a full queue answers 503, and those in it are served', async () => {
  const origin = await withPool({ maxQueue: 2, timeLimit: 120_000 });
  const answers = await Promise.all(
    Array.from({ length: 12 }, (_, seed) => fetch(`${origin}/card/${seed}.png`)),
  );
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200, 503]));
  const refused = answers.find(({ status }) => status === 503)!;
  expect(refused.headers.get('retry-after')).toBe('1');
  expect((await refused.json()).error).toBe('too many pictures are waiting');
  expect((await fetch(`${origin}/card/1.png`)).status).toBe(200);
});

test('a picture that takes too long answers 503', async () => {
  const response = await fetch(`${await withPool({ timeLimit: 1 })}/card/1.png`);
  expect([response.status, (await response.json()).error]).toEqual([
    503,
    'the picture took over 1 ms',
  ]);
});

test.each([
  ['broken JSON', () => post('/thumbnail', '{"width":'), 400, 'JSON'],
  ['no body', () => post('/thumbnail'), 400, 'expected'],
  ['a bad field', () => post('/thumbnail', STATE.replace('Playing', 'On')), 400, 'status: '],
  ['a huge board', () => post('/thumbnail', STATE.replace('20', '2000')), 400, 'over the limit'],
  ['a huge size', () => post('/thumbnail?size=9999', STATE), 400, 'size: '],
  ['two sizes', () => post('/thumbnail?size=20&size=30', STATE), 400, 'size: '],
  ['another game', () => post('/battlesnake', STATE), 400, 'Battlesnake'],
  ['another game as a GIF', () => post('/battlesnake.gif', STATE), 400, 'Battlesnake'],
  ['another format', () => fetch(`${origin}/card/1.bmp`), 400, '.png, .jpg or .webp'],
  ['a long name', () => fetch(`${origin}/2048.png?name=${'a'.repeat(301)}`), 400, 'name: '],
  ['a bad seed', () => fetch(`${origin}/card/1e3.png`), 400, 'seed: '],
  ['too few tiles', () => fetch(`${origin}/2048.png?tiles=2`), 400, 'tiles: '],
  ['a bad escape', () => fetch(`${origin}/card/%zz.png`), 400, 'decode'],
  ['a long body', () => post('/thumbnail', STATE + ' '.repeat(300_000)), 413, 'too large'],
  ['an unknown path', () => fetch(`${origin}/nothing`), 404, 'no such route'],
])('%s is refused with its cause', async (_, call, status, words) => {
  const response = await call();
  expect(response.status).toBe(status);
  expect((await response.json()).error).toContain(words);
});

test('a port that is taken ends a second server with one line', async () => {
  const second = start(new URL(origin).port);
  const [[line], [code]] = await Promise.all([once(second.stderr, 'data'), once(second, 'exit')]);
  expect(String(line)).toMatch(/^Cannot start the server: .*EADDRINUSE.*\n$/);
  expect(code).toBe(1);
});
