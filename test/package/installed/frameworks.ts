import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { growthPerPicture, loop, looped } from './loop';
import { expectThumbnail } from './picture';
import { expectPictures, onNode, printing } from './pictures';
import { APP, at, copy, env, HOSTS, node, read, run, TARBALL, write } from './project';
import { recipes } from './recipes';
import { expectStreamed, ROUTE } from './stream';

/** A copy of the project that has the tarball, with links to some of the hosts. */
function projectWith(name: string, packages: string[], files: Record<string, string>) {
  const folder = write(at(name), { 'package.json': '{ "private": true }', ...files });
  copy(join(APP, 'node_modules'), join(folder, 'node_modules'));
  for (const it of packages) symlinkSync(join(HOSTS, it), join(folder, 'node_modules', it));
  return folder;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

describe('Next.js', () => {
  const [route, config] = recipes('Next.js');
  const project = at('next');
  beforeAll(() => {
    const all = `${onNode('import')} export const GET = () => new Response(pictures());`;
    projectWith('next', [], {
      'app/board/route.js': route,
      'app/all/route.js': all,
      'app/gif/route.js': ROUTE,
    });
    // Turbopack follows no link out of the project, so the packages are copied.
    const others =
      /^(\.|@?(oven|bun|deno|cloudflare|workerd|wrangler|miniflare|esbuild|yarnpkg|discord|jest|babel|webpack|rollup|workers-types))/;
    const names = readdirSync(HOSTS).filter((it) => !others.test(it));
    for (const name of names) copy(join(HOSTS, name), join(project, 'node_modules', name));
  });

  async function build(config: string, flag: string) {
    rmSync(join(project, '.next'), { recursive: true, force: true });
    write(project, { 'next.config.mjs': config });
    await node(project, 'node_modules/next/dist/bin/next', 'build', flag);
  }

  async function expectRoutes(cwd: string, ...args: string[]) {
    const [HOSTNAME, PORT] = ['127.0.0.1', String(await freePort())];
    const server = spawn(process.execPath, args, {
      cwd,
      env: { ...env, HOSTNAME, PORT },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    onTestFinished(() => void server.kill());
    const get = (path: string) => fetch(`http://${HOSTNAME}:${PORT}/${path}`);
    await expect.poll(() => get('all'), { timeout: 60_000, interval: 200 }).toBeDefined();
    expect((await get('all')).status).toBe(200);
    expectPictures(await (await get('all')).text());
    expectStreamed(await (await get('gif')).arrayBuffer());
    expectThumbnail(
      Buffer.from(await (await get('board?seed=42')).arrayBuffer()).toString('base64'),
    );
  }

  test.each(['--turbopack', '--webpack'])(
    "with %s, a route's trace lists resvg, and a standalone build runs away from its project",
    async (flag) => {
      await build(config.replace('{', "{ output: 'standalone',"), flag);
      const trace = read(project, '.next/server/app/board/route.js.nft.json');
      expect(trace).toMatch(/resvgjs\.[\w-]+\.node"/);

      const [moved, hidden] = [at(`next${flag}`), at('next-hidden')];
      renameSync(join(project, '.next/standalone'), moved);
      renameSync(project, hidden);
      onTestFinished(() => renameSync(hidden, project));
      await expectRoutes(moved, 'server.js');
    },
  );

  test.each(['--turbopack', '--webpack'])(
    'with %s and no settings, next start serves',
    async (flag) => {
      await build('export default {};', flag);
      await expectRoutes(project, 'node_modules/next/dist/bin/next', 'start', '-H', '127.0.0.1');
    },
  );
});

test.each(['import', 'require'] as const)(
  'the files that @vercel/nft traces from %s are enough',
  async (how) => {
    const file = how === 'import' ? 'main.mjs' : 'main.cjs';
    const base = projectWith(`traced-${how}`, [], { [file]: printing(how) });
    const { nodeFileTrace } = createRequire(import.meta.url)(`${HOSTS}/@vercel/nft`);
    const { fileList } = await nodeFileTrace([join(base, file)], { base });
    for (const it of fileList) cpSync(join(base, it), at(`function-${how}`, it));
    expectPictures(await node(at(`function-${how}`), file));
  },
);

describe.each([
  ['unzipped, as it asks', true],
  ['kept in its zip', false],
])("under Yarn's default linker, %s", (_, unplugged) => {
  const folder = at(`yarn-${unplugged}`);
  const yarn = (...args: string[]) =>
    node(folder, `${HOSTS}/@yarnpkg/cli-dist/bin/yarn.js`, ...args);
  beforeAll(async () => {
    const settings = {
      npmRegistryServer: await run(APP, 'npm', 'config', 'get', 'registry'),
      globalFolder: at('yarn-cache'),
      enableImmutableInstalls: false,
    };
    write(folder, {
      'package.json': JSON.stringify({
        dependencies: { sceneprint: `file:${TARBALL}` },
        dependenciesMeta: unplugged ? {} : { sceneprint: { unplugged } },
      }),
      '.yarnrc.yml': JSON.stringify(settings),
      'yarn.lock': '',
      'all.mjs': printing('import'),
      'all.cjs': printing('require'),
      'loop.cjs': loop(40, 1200),
    });
    await yarn('install');
    expect(existsSync(join(folder, 'node_modules'))).toBe(false);
    const font = await yarn('node', '-p', `require.resolve('sceneprint/font.ttf')`);
    expect(font.includes('.zip')).toBe(!unplugged);
  });

  test.each(['all.mjs', 'all.cjs'])('%s draws', async (file) =>
    expectPictures(await yarn('node', file)),
  );

  test.runIf(unplugged)('the helper thread finds resvg', async () => {
    expect(growthPerPicture(looped(await yarn('node', 'loop.cjs'), 1200))).toBeLessThan(5);
  });
});

test("Jest's jsdom environment draws, also with fake timers", async () => {
  const folder = projectWith('jest', ['jest-environment-jsdom'], {
    'recipe.test.js': recipes('Yarn and Jest')[0],
    'all.test.js': `/** @jest-environment jsdom */
      ${onNode('require')}
      jest.useFakeTimers();
      test('draws', () => require('node:fs').writeFileSync('pictures.json', pictures()));`,
  });
  const flags = ['--runInBand', '--no-watchman', `--cacheDirectory=${at('jest-cache')}`];
  await node(folder, join(HOSTS, 'jest/bin/jest.js'), ...flags);
  expectPictures(read(folder, 'pictures.json'));
});
