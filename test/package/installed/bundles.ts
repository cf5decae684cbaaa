import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../support/chromium';
import { expectThumbnail } from './picture';
import { expectPictures, printing } from './pictures';
import { APP, at, copy, CHECKOUT, ENTRIES, env, HOSTS, node, tool, write } from './project';
import { recipes } from './recipes';

const bundle = (contents: string, options: object = {}) =>
  build({ stdin: { contents, resolveDir: APP }, bundle: true, write: false, ...options });

describe('bundled for a browser', () => {
  test.each(ENTRIES.filter((name) => !/\/(png|jpeg|webp|animate|wasm|react)$/.test(name)))(
    '%s needs no settings, no Node and no resvg',
    async (name) => {
      const { outputFiles, warnings } = await bundle(`import * as all from '${name}'; use(all);`);
      expect(warnings).toEqual([]);
      expect(outputFiles[0].text).not.toMatch(/["']node:|@resvg/);
    },
  );

  test.each([
    ['view, svg', 48_000],
    ['view', 2_000],
  ])('%s is at most %i bytes gzipped', async (names, most) => {
    const source = `export { ${names} } from 'sceneprint';`;
    const { outputFiles } = await bundle(source, { minify: true, format: 'esm' });
    const bytes = gzipSync(outputFiles[0].contents).length;
    console.info(`${names}: ${bytes} bytes gzipped`);
    expect(bytes).toBeLessThanOrEqual(most);
  });

  test('a Vite page draws a game, and loads the font', async () => {
    const folder = write(join(APP, 'page'), {
      'index.html':
        '<canvas width="400" height="400"></canvas><script type="module" src="/main.js"></script>',
      'main.js': `
        import { canvas, newGame, view } from 'sceneprint';
        import font from 'sceneprint/font.ttf';
        new FontFace('DejaVu Sans Mono', 'url(' + font + ')').load().then((face) => {
          document.fonts.add(face);
          const ctx = document.querySelector('canvas').getContext('2d');
          canvas(ctx).render(view(newGame(42)));
          document.title = ctx.getImageData(210, 210, 1, 1).data.join();
        });`,
    });
    await tool(folder, 'vite', 'build');
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.route('**/*', (route) =>
      route.fulfill({ path: join(folder, 'dist', new URL(route.request().url()).pathname) }),
    );
    await page.goto('http://localhost/index.html');
    await expect.poll(() => page.title(), { timeout: 20_000 }).toBe('124,179,66,255');
  });
});

describe('bundled for a server', () => {
  function deployed(name: string, file: string, contents: Uint8Array) {
    const folder = write(at(`deployed-${name}`), { [file]: contents });
    copy(join(APP, 'node_modules/@resvg'), join(folder, 'node_modules/@resvg'));
    return folder;
  }

  test.each([
    ['import', 'esm'],
    ['import', 'cjs'],
    ['require', 'cjs'],
  ] as const)('by esbuild, %s as %s needs only resvg beside it', async (how, format) => {
    const options = { platform: 'node', format, external: ['@resvg/resvg-js'], logLevel: 'silent' };
    const { outputFiles } = await bundle(printing(how), options);
    const file = format === 'esm' ? 'server.mjs' : 'server.cjs';
    const folder = deployed(how + format, file, outputFiles[0].contents);
    expectPictures(await node(at(), join(folder, file)));
  });

  test.each(['import', 'require'] as const)(
    'by webpack, %s needs only resvg beside it',
    async (how) => {
      const context = write(join(APP, `webpack-${how}`), {
        'package.json': '{}',
        'src/index.js': printing(how),
        'webpack.config.js': recipes('Server bundles')[1],
      });
      const require = createRequire(import.meta.url);
      const config = require(join(context, 'webpack.config.js'));
      const output = { path: join(context, 'dist') };
      // Minifying would take most of a minute.
      const stats = await promisify(require(join(HOSTS, 'webpack')))({
        ...config,
        context,
        output,
        mode: 'none',
      });
      expect(stats.toJson('errors-warnings')).toMatchObject({ errors: [], warnings: [] });
      const folder = deployed(
        `webpack-${how}`,
        'main.cjs',
        readFileSync(join(context, 'dist/main.js')),
      );
      expectPictures(await node(at(), join(folder, 'main.cjs')));
    },
  );

  test.each([
    ['rollup', [join(HOSTS, 'rollup/dist/bin/rollup'), '--config', '--failAfterWarnings']],
    ['vite', [join(CHECKOUT, 'node_modules/vite/bin/vite.js'), 'build']],
  ])('by %s, the bundle needs only resvg beside it', async (name, command) => {
    const file = `${name}.config.mjs`;
    const config = recipes('Server bundles').find((code) => code.startsWith(`// ${file}`))!;
    const project = write(join(APP, name), { 'main.js': printing('import'), [file]: config });
    symlinkSync(join(HOSTS, '@rollup'), join(write(join(project, 'node_modules'), {}), '@rollup'));
    await node(project, ...command);
    const folder = deployed(name, 'main.mjs', readFileSync(join(project, 'dist/main.js')));
    expectPictures(await node(at(), join(folder, 'main.mjs')));
  });

  describe('nothing stays in the temporary folder', () => {
    /** Starts a bundle that prints the pictures and then waits, with a temporary folder of its own. */
    async function start(name: string, file: string) {
      const source = `${printing('import')} setInterval(() => {}, 1000);`;
      const options = { platform: 'node', format: 'esm', external: ['@resvg/resvg-js'] };
      const { outputFiles } = await bundle(source, options);
      const cwd = write(deployed(name, 'server.mjs', outputFiles[0].contents), {
        'threads.mjs': `
          import { Worker } from 'node:worker_threads';
          const worker = new Worker('./server.mjs');
          process.stdin.on('end', () => worker.terminate()).resume();`,
      });
      const TMPDIR = write(join(cwd, 'tmp'), {});
      const child = spawn(process.execPath, [file], {
        cwd,
        env: { ...env, TMPDIR },
        stdio: ['pipe', 'pipe', 'inherit'],
      });
      onTestFinished(() => void child.kill('SIGKILL'));
      const exited = once(child, 'exit');
      const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
      expectPictures((await lines.next()).value);
      return { child, exited, leftovers: () => readdirSync(TMPDIR) };
    }

    test('after SIGTERM stops a server', async () => {
      const { child, exited, leftovers } = await start('stopped', 'server.mjs');
      child.kill('SIGTERM');
      expect(await exited).toEqual([null, 'SIGTERM']);
      expect(leftovers()).toEqual([]);
    });

    test('after a worker thread is terminated', async () => {
      const { child, exited, leftovers } = await start('terminated', 'threads.mjs');
      child.stdin.end();
      expect(await exited).toEqual([0, null]);
      expect(leftovers()).toEqual([]);
    });
  });

  test('the esbuild recipe works', async () => {
    const [, , ...flags] = recipes('Server bundles')[0].trim().split(' ');
    // A thumbnail alone does not reach resvg.
    const main = `${recipes('Node, Bun and Deno')[0]} ${printing('import')}`;
    const project = write(join(APP, 'recipe'), { 'main.js': main });
    await tool(project, 'esbuild', ...flags);
    const folder = deployed('recipe', 'server.mjs', readFileSync(join(project, 'server.mjs')));
    expectPictures(await node(folder, 'server.mjs'));
    expectThumbnail(readFileSync(join(folder, 'board.png'), 'base64'));
  });
});
