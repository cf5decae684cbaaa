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

/** Asks a recipe's app for one board, then for a bad one, then for 200 at once. */
const client = (recipe: string) => `
  import { once } from 'node:events';
  import { writeFileSync } from 'node:fs';
  import { app } from './${recipe}';
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const get = (marks) => fetch('http://127.0.0.1:' + server.address().port + '/board/' + marks + '.png');
  const good = await get('x-o-x---o');
  writeFileSync('got.png', new Uint8Array(await good.arrayBuffer()));
  const many = await Promise.all(Array.from({ length: 200 }, () => get('x--------')));
  const statuses = [...new Set(many.map((it) => it.status))].sort();
  console.log(good.headers.get('content-type'), (await get('oops')).status, ...statuses);
  process.exit();`;

describe('the recipes', () => {
  test.each([
    ['4', HOSTS],
    ['5', OURS],
  ])('the route sends a PNG with Express %s', async (major, from) => {
    const folder = project(
      `route-${major}`,
      { express: from },
      { 'main.mjs': client('route.mjs') },
    );
    expect(await node(folder, 'main.mjs')).toBe('image/png 400 200');
    const picture = pictureIn(folder, 'got.png');
    expect([picture.width, picture.height, pixelAt(picture, 595, 595)]).toEqual([600, 600, WHEAT]);
  });

  test('the pool sends a PNG, and 503 when too many wait', async () => {
    // The view is slowed, so that requests wait however fast the machine is.
    const slow = `${files['thread.mjs'].replace('export default', 'const draw =')}
      const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
      export default (state) => (pause(), draw(state));`;
    const more = { 'main.mjs': client('pool.mjs'), 'thread.mjs': slow };
    const folder = project('pool', { express: HOSTS, piscina: OURS }, more);
    expect(await node(folder, 'main.mjs')).toBe('image/png 400 200 503');
    expect(pixelAt(pictureIn(folder, 'got.png'), 1195, 1195)).toEqual(WHEAT);
  });

  test('the reply has a file that discord.js can send', async () => {
    const main = `
      import { writeFileSync } from 'node:fs';
      import { MessagePayload } from 'discord.js';
      import { replyWithBoard } from './reply.mjs';
      const reply = ({ files }) => MessagePayload.resolveFile(files[0]);
      const { name, data } = await replyWithBoard({ reply }, 'x-o-x---o');
      writeFileSync(name, data);`;
    const folder = project('discord', { 'discord.js': HOSTS }, { 'main.mjs': main });
    await node(folder, 'main.mjs');
    expect(pixelAt(pictureIn(folder, 'board.png'), 5, 5)).toEqual(WHEAT);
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
    const args = /^npx tsx (.+)$/m.exec(page)![1].split(' ');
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
