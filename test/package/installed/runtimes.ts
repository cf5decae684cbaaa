import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import hosts from '../hosts/package.json';
import { growthPerPicture, loop, looped } from './loop';
import { expectThumbnail } from './picture';
import { expectPictures, printing } from './pictures';
import { APP, HOSTS, node, run, write } from './project';
import { recipes } from './recipes';
import { expectStreamed, ROUTE } from './stream';

const folder = join(APP, 'runtimes');
const nodeAt = (version: string) => join(HOSTS, '.node', version, 'bin/node');
const [TOO_OLD, ...SUPPORTED] = hosts.nodes;

/** Reads the route through the runtime's own server, if it has one that takes a Response. */
const STREAM = `${ROUTE}
  import { writeFileSync } from 'node:fs';
  const address = { hostname: '127.0.0.1', port: 0 };
  const port = globalThis.Bun?.serve({ ...address, fetch: GET }).port ?? globalThis.Deno?.serve(address, GET).addr.port;
  const response = port ? await fetch('http://127.0.0.1:' + port) : GET();
  writeFileSync('streamed.gif', new Uint8Array(await response.arrayBuffer()));
  process.exit();`;

describe('runtimes', () => {
  beforeAll(() => {
    const [recipe] = recipes('Node, Bun and Deno');
    const programs = { 'all.mjs': printing('import'), 'all.cjs': printing('require') };
    write(folder, { ...programs, 'main.js': recipe, 'loop.cjs': loop(40, 1200) });
  });

  describe.each([
    ...SUPPORTED.map((version) => [`Node ${version}`, [nodeAt(version)]]),
    ['Bun', [join(HOSTS, '.bin/bun'), '--no-install']],
    ['Deno', [join(HOSTS, '.bin/deno'), 'run', '-A']],
  ] as [string, string[]][])('%s', (_, [command, ...flags]) => {
    const start = (file: string) => run(folder, command, ...flags, file);

    test.each(['all.mjs', 'all.cjs'])('draws %s', async (file) =>
      expectPictures(await start(file)),
    );

    test('runs the recipe', async () => {
      write(folder, { 'board.png': '' });
      await start('main.js');
      expectThumbnail(readFileSync(join(folder, 'board.png'), 'base64'));
    });

    test('streams a GIF', async () => {
      write(folder, { 'stream.js': STREAM, 'streamed.gif': '' });
      await start('stream.js');
      expectStreamed(readFileSync(join(folder, 'streamed.gif')));
    });

    test('levels off in a long loop', async () => {
      expect(growthPerPicture(looped(await start('loop.cjs'), 1200))).toBeLessThan(5);
    });
  });

  test.each(SUPPORTED)('Node %s, short of address space, draws or says so', async (version) => {
    // What Node reserves before any code runs differs much by version. These are all in kilobytes.
    const size = `/VmSize:\\s+(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'latin1'))[1]`;
    const reserved = Number(await run(folder, nodeAt(version), '-p', size));
    for (const spare of [300_000, 900_000]) {
      const command = `ulimit -v ${reserved + spare}; exec "${nodeAt(version)}" loop.cjs`;
      const printed = await run(folder, 'bash', '-c', command).catch(String);
      if (printed.startsWith('{')) looped(printed, 1200);
      else expect(printed).toMatch(/SceneprintError: .*ulimit -v/);
    }
  });

  test(`Node ${TOO_OLD}, which lacks what 21 and 22.2 lack, is told which versions work`, () =>
    expect(run(folder, nodeAt(TOO_OLD), 'main.js')).rejects.toThrow(
      /SceneprintError: .* need Node 20.16\+ or 22.3\+ \(this is 20.12/,
    ));

  describe("Node's permission model", () => {
    const flag = process.allowedNodeEnvironmentFlags.has('--permission')
      ? '--permission'
      : '--experimental-permission';
    const restricted = [flag, '--allow-fs-read=*'];

    test('without --allow-addons, the error names that flag', async () => {
      const error = await node(folder, ...restricted, 'all.mjs').catch(String);
      expect(error).toMatch(/SceneprintError: .*--allow-addons/);
      expect(error).not.toMatch(/SceneprintError: .*npm install/);
    });

    test('an SVG file with a filter asks for a child process', () =>
      expect(node(folder, ...restricted, '--allow-addons', 'all.mjs')).rejects.toThrow(
        /SceneprintError: .*allow child processes/,
      ));

    test('with both, no writing and no thread is needed', async () => {
      const allowed = ['--allow-addons', '--allow-child-process'];
      expectPictures(await node(folder, ...restricted, ...allowed, 'all.mjs'));
    });
  });
});
