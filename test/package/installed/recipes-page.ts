// docs/recipes.md as a reader follows it: its files in one folder, beside the packages that they import.
import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { decodePng, pixelAt } from '../../support/decode';
import { CHECKOUT, env, HOSTS, node, read, tool, WORKSHOP, write } from './project';

const page = read(CHECKOUT, 'docs/recipes.md');
const files = Object.fromEntries(
  [...page.matchAll(/^```js.*\n(\/\/ (\S+)\n[^]*?)^```$/gm)].map(([, code, name]) => [name, code]),
);
const OURS = join(CHECKOUT, 'node_modules');
const WHEAT = [245, 222, 179, 255];

/** A folder with the page's files, and with each package from the folder that it is paired with. */
function project(name: string, packages: Record<string, string>, more = {}) {
  const folder = write(join(WORKSHOP, 'recipes', name), { ...files, ...more });
  mkdirSync(join(folder, 'node_modules'));
  for (const [it, from] of Object.entries(packages)) {
    symlinkSync(join(from, it), join(folder, 'node_modules', it));
  }
  return folder;
}

const pictureIn = (folder: string, name: string) => decodePng(readFileSync(join(folder, name)));

/** Asks the route for one board, then for a bad one. */
const CLIENT = `
  import { once } from 'node:events';
  import { writeFileSync } from 'node:fs';
  import { app } from './route.mjs';
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const get = (marks) => fetch('http://127.0.0.1:' + server.address().port + '/board/' + marks + '.png');
  const good = await get('x-o-x---o');
  writeFileSync('got.png', new Uint8Array(await good.arrayBuffer()));
  console.log(good.headers.get('content-type'), String((await get('oops')).status));
  process.exit();`;

/** Answers a command through the real discord.js, whose API is a server on loopback. */
const BOT = `
  import { once } from 'node:events';
  import { writeFileSync } from 'node:fs';
  import { createServer } from 'node:http';
  import { buffer } from 'node:stream/consumers';
  import { ChatInputCommandInteraction, Client } from 'discord.js';
  import { replyWithBoard } from './reply.mjs';

  const user = { id: '1', username: 'player' };
  const api = createServer(async (request, response) => {
    const body = new Response(await buffer(request), { headers: request.headers });
    if (request.method !== 'PATCH') return response.writeHead(204).end();
    const file = (await body.formData()).get('files[0]');
    writeFileSync(file.name, new Uint8Array(await file.arrayBuffer()));
    response.setHeader('Content-Type', 'application/json');
    response.end(JSON.stringify({ id: '2', channel_id: '3', author: user }));
  }).listen(0, '127.0.0.1');
  await once(api, 'listening');

  const client = new Client({ intents: [], rest: { api: 'http://127.0.0.1:' + api.address().port } });
  const interaction = new ChatInputCommandInteraction(client, {
    id: '4', application_id: '5', type: 2, token: 'test', user,
    entitlements: [], authorizing_integration_owners: {}, data: { id: '6', name: 'board', type: 1 },
  });
  await replyWithBoard(interaction, 'x-o-x---o');
  process.exit();`;

const inPlaceOfThePool = (code: string) =>
  code
    .replace(
      /import \{ draw.*/,
      `import { png } from 'sceneprint/png'; import { view } from './view.mjs';`,
    )
    .replace('await draw(state)', 'png().render(view(state))');

describe('the recipes', () => {
  test.each([
    ['4', HOSTS],
    ['5', OURS],
  ])('the route sends a PNG with Express %s', async (major, from) => {
    const folder = project(`route-${major}`, { express: from }, { 'main.mjs': CLIENT });
    expect(await node(folder, 'main.mjs')).toBe('image/png 400');
    const picture = pictureIn(folder, 'got.png');
    expect([picture.width, picture.height, pixelAt(picture, 595, 595)]).toEqual([600, 600, WHEAT]);
  });

  test('the pool gives Buffers, and rejects when too many wait', async () => {
    const main = `
      import { draw } from './pool.mjs';
      const results = await Promise.allSettled(Array.from({ length: 500 }, () => draw('x--------')));
      const kinds = results.map(({ value, reason }) => reason?.message ?? value.constructor.name);
      console.log([...new Set(kinds)].join());`;
    const folder = project('pool', { piscina: OURS }, { 'main.mjs': main });
    expect(await node(folder, 'main.mjs')).toBe('Buffer,too many pictures are waiting');
  });

  test.each([
    ['with', 1200, files['reply.mjs']],
    ['without', 300, inPlaceOfThePool(files['reply.mjs'])],
  ])('%s the pool, discord.js uploads the board', async (name, width, reply) => {
    const more = { 'main.mjs': BOT, 'reply.mjs': reply };
    const folder = project(`discord-${name}`, { 'discord.js': HOSTS, piscina: OURS }, more);
    await node(folder, 'main.mjs');
    const picture = pictureIn(folder, 'board.png');
    expect([picture.width, pixelAt(picture, 5, 5)]).toEqual([width, WHEAT]);
  });

  test('the recipes agree with the types of Express, piscina and discord.js', async () => {
    const typed = files['reply.mjs'].replace(
      'export',
      `/** @param {import('discord.js').ChatInputCommandInteraction} interaction */\nexport`,
    );
    const compilerOptions = {
      checkJs: true,
      noEmit: true,
      strict: true,
      noImplicitAny: false,
      skipLibCheck: true,
      module: 'nodenext',
      types: ['node'],
    };
    const checked = ['route.mjs', 'thread.mjs', 'reply.mjs', 'direct.mjs', 'preview.mjs'];
    const packages = { 'discord.js': HOSTS, piscina: OURS };
    const folder = project('types', packages, {
      'reply.mjs': typed,
      'direct.mjs': inPlaceOfThePool(typed),
      'tsconfig.json': JSON.stringify({ compilerOptions, files: checked }),
    });
    await tool(folder, 'tsc');
  });

  test('the picture test passes until the view changes', async () => {
    const folder = project('snapshot', { vitest: OURS, 'jest-image-snapshot': OURS });
    await tool(folder, 'vitest', 'run', '-u');
    await tool(folder, 'vitest', 'run');
    write(folder, { 'view.mjs': files['view.mjs'].replace('brown', 'navy') });
    await expect(tool(folder, 'vitest', 'run')).rejects.toThrow(/different from snapshot/);
  });

  test('tsx watch draws again when the view is saved', async () => {
    const folder = project('watch', {});
    const args = /`npx tsx (.+?)`/.exec(page)![1].split(' ');
    const watcher = spawn(join(OURS, '.bin/tsx'), args, { cwd: folder, env });
    onTestFinished(() => void watcher.kill());
    const corner = () => pixelAt(pictureIn(folder, 'preview.png'), 5, 5);
    const patience = { timeout: 60_000, interval: 1000 };
    await expect.poll(corner, patience).toEqual(WHEAT);
    // The watcher may start to watch the view only after the first picture, so each try saves it.
    const save = () => write(folder, { 'view.mjs': files['view.mjs'].replace('wheat', 'red') });
    await expect
      .poll(() => (save(), corner()), { ...patience, interval: 4000 })
      .toEqual([255, 0, 0, 255]);
  });
});
