// sceneprint/wasm where there is no Node: workerd, a page and a Web Worker.
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../support/chromium';
import { expectThumbnail } from './picture';
import { expectPictures, ON_WASM } from './pictures';
import { CHECKOUT, HOSTS, node, read, tool, WORKSHOP, write } from './project';
import { recipes } from './recipes';
import { expectStreamed, routeOnWasm } from './stream';

const WASM = '@resvg/resvg-wasm/index_bg.wasm';
const base64 = async (response: Response) =>
  Buffer.from(await response.arrayBuffer()).toString('base64');

/** Defines `refusals()`: what the two entries for Node throw. */
const REFUSALS = `
  import { SceneprintError } from 'sceneprint';
  import { gif } from 'sceneprint/animate';
  import { png } from 'sceneprint/png';
  const refusals = () => [png, gif].map((make) => {
    try { make().render([]); } catch (error) { return error instanceof SceneprintError && error.message; }
  });`;
const REFUSED = Array(2).fill(expect.stringContaining('sceneprint/wasm'));

/** Builds a worker as `wrangler deploy` does, and gives the modules that it would upload. */
async function upload(source: string) {
  const folder = write(mkdtempSync(join(WORKSHOP, 'worker-')), {
    'worker.ts': source,
    'wrangler.toml': read(CHECKOUT, 'examples/worker/wrangler.toml'),
  });
  await node(folder, `${HOSTS}/wrangler/bin/wrangler.js`, 'deploy', '--dry-run', '--outdir=out');
  const out = join(folder, 'out');
  const module = (type: string, name: string) => ({
    type,
    path: join(WORKSHOP, name),
    contents: readFileSync(join(out, name)),
  });
  const compiled = readdirSync(out).filter((name) => name.endsWith('.wasm'));
  return [module('ESModule', 'worker.js'), ...compiled.map((it) => module('CompiledWasm', it))];
}

async function worker(source: string) {
  const { Miniflare } = createRequire(import.meta.url)(join(HOSTS, 'miniflare'));
  const host = new Miniflare({
    cf: false,
    compatibilityDate: '2025-07-01',
    modulesRoot: WORKSHOP,
    modules: await upload(source),
  });
  onTestFinished(() => host.dispose());
  return (path = '/'): Promise<Response> => host.dispatchFetch(`http://localhost${path}`);
}

describe('built by Wrangler and run in workerd, with no Node compatibility, a worker', () => {
  test('draws, request after request, after other code has initialised resvg', async () => {
    const get = await worker(`${ON_WASM}
      import wasm from '${WASM}';
      import { initWasm } from '@resvg/resvg-wasm';
      await initWasm(wasm);
      export default { fetch: async () => new Response(pictures(await loadRaster(wasm))) };`);
    for (const response of await Promise.all([get(), get()])) expectPictures(await response.text());
    expectPictures(await (await get()).text());
  });

  test('loads in the global scope, and gives plain bytes', async () => {
    const get = await worker(`
      import wasm from '${WASM}';
      import { newGame } from 'sceneprint';
      import { loadRaster } from 'sceneprint/wasm';
      const { thumbnail } = await loadRaster(wasm);
      const file = thumbnail(newGame(42));
      export default { fetch: () => new Response(file, { headers: { kind: file.constructor.name } }) };`);
    const response = await get();
    expect(response.headers.get('kind')).toBe('Uint8Array');
    expectThumbnail(await base64(response));
  });

  test('runs the recipe', async () => {
    const get = await worker(recipes('Cloudflare Workers')[0]);
    for (const response of await Promise.all([get(), get(), get()]))
      expectThumbnail(await base64(response));
  });

  test('streams a GIF', async () => {
    const get = await worker(`${routeOnWasm(WASM)} export default { fetch: GET };`);
    expectStreamed(await (await get()).arrayBuffer());
  });

  test('runs the example', async () => {
    const get = await worker(read(CHECKOUT, 'examples/worker/worker.ts'));
    expectThumbnail(await base64(await get('/42.png')));
    const paths = ['/', '/1.png?width=wide', '/1.png?width=9999', '/1.png?width=64'];
    const statuses = await Promise.all(paths.map(async (path) => (await get(path)).status));
    expect(statuses).toEqual([404, 400, 400, 200]);
  });

  test('is sent to sceneprint/wasm by the entries for Node', async () => {
    const get = await worker(
      `${REFUSALS} export default { fetch: () => Response.json(refusals()) };`,
    );
    expect(await (await get()).json()).toEqual(REFUSED);
  });

  test('with everything in it is at most 2.7 MB gzipped', async () => {
    const entries = ['', '/wasm', '/image', '/text'];
    const all = entries.map((it, i) => `export * as e${i} from 'sceneprint${it}';`).join('');
    const modules = await upload(`${all} export { default } from '${WASM}';`);
    const bytes = modules.reduce((sum, { contents }) => sum + gzipSync(contents).length, 0);
    console.info(`a worker with everything: ${bytes} bytes gzipped`);
    expect(bytes).toBeLessThanOrEqual(2_700_000);
  });
});

test('in Chromium, built by Vite, a page and a Web Worker draw, and the recipes run', async () => {
  const drawing = `${ON_WASM} import wasm from '${WASM}?url';`;
  const folder = write(join(WORKSHOP, 'wasm-page'), {
    'index.html': '<img><script type="module" src="/main.js"></script>',
    'recipe.js': recipes('In a page')[0],
    'route.js': routeOnWasm(`${WASM}?url`),
    'worker.js': `${drawing} loadRaster(wasm).then((raster) => postMessage(pictures(raster)));`,
    'main.js': `${drawing} ${REFUSALS}
      import './recipe.js';
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      window.results = Promise.all([
        loadRaster(wasm).then(pictures),
        new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data))),
        refusals(),
        import('./route.js').then(async ({ GET }) => [...new Uint8Array(await GET().arrayBuffer())]),
      ]);`,
  });
  await tool(folder, 'vite', 'build');
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.route('http://localhost/**', (route) =>
    route.fulfill({ path: join(folder, 'dist', new URL(route.request().url()).pathname) }),
  );
  await page.goto('http://localhost/index.html');
  const [inPage, inWorker, refusals, streamed] = await page.evaluate<any[]>('results');
  expectPictures(inPage);
  expectPictures(inWorker);
  expect(refusals).toEqual(REFUSED);
  expectStreamed(streamed);
  const shown = await page.evaluate(async () => [
    ...new Uint8Array(await (await fetch(document.images[0].src)).arrayBuffer()),
  ]);
  expectThumbnail(Buffer.from(shown).toString('base64'));
});

test.each([`import.meta.resolve('${WASM}')`, `new URL(import.meta.resolve('${WASM}'))`])(
  'on Node, loadRaster reads %s, and gives Buffers',
  async (url) => {
    const source = `
      import { newGame } from 'sceneprint';
      import { loadRaster } from 'sceneprint/wasm';
      const { thumbnail } = await loadRaster(${url});
      console.log(thumbnail(newGame(42)).toString('base64'));`;
    expectThumbnail(await node(WORKSHOP, '--input-type=module', '-e', source));
  },
);

/** Defines `peak()`, in MB. Node's own `maxRSS` starts from that of the parent process. */
const PEAK = `const peak = () => /VmHWM:\\s*(\\d+)/.exec(require('node:fs').readFileSync('/proc/self/status', 'latin1'))[1] >> 10;`;

// workerd enforces no limit of memory outside Cloudflare, so the same code is measured on Node.
test.each([
  ['the first emoji', 30, `text(0, 50, '💣', 'blue', 20)`],
  ['a JPEG of 12 megapixels', 120, `pixels(0, 0, 1200, 900, loadImage(readFileSync('photo.jpg')))`],
])("of a worker's 128 MB, %s takes under %i", async (name, most, shape) => {
  const noise = { type: 'gaussian', mean: 128, sigma: 10 } as const;
  const photo = sharp({
    create: { width: 500, height: 375, channels: 3, background: 'grey', noise },
  });
  const folder = write(join(WORKSHOP, 'worker-memory'), {
    'photo.jpg': await photo.resize(4000, 3000).jpeg().toBuffer(),
    'main.cjs': `${PEAK}
      const { readFileSync } = require('node:fs');
      const { pixels, text } = require('sceneprint'), { loadImage } = require('sceneprint/image');
      require('sceneprint/wasm').loadRaster(readFileSync(require.resolve('${WASM}'))).then(({ png }) => {
        png().render([text(0, 50, 'a', 'blue', 20)]);
        const before = peak();
        png().render([${shape}]);
        console.log(String(peak() - before));
      });`,
  });
  const megabytes = Number(await node(folder, 'main.cjs'));
  console.info(`${name}: ${megabytes} MB`);
  expect(megabytes).toBeLessThan(most);
});

test('as CommonJS, the memory of sceneprint/wasm levels off over 40,000 different pictures', async () => {
  const folder = write(join(WORKSHOP, 'wasm-memory'), {
    'main.cjs': `${PEAK}
      const { circle, rect, text } = require('sceneprint');
      const { instantiate } = WebAssembly;
      let memory;
      WebAssembly.instantiate = async (...input) => {
        const result = await instantiate(...input);
        memory ??= result.instance?.exports.resvg_new && result.instance.exports.memory;
        return result;
      };
      const wasm = require('node:fs').readFileSync(require.resolve('${WASM}'));
      require('sceneprint/wasm').loadRaster(wasm).then(({ png }) => {
        const marks = [];
        for (let i = 1; i <= 40000; i++) {
          const label = i % 10 ? [] : [text(2, 40, 'a', 'black', 9 + i / 2000)];
          png().render([rect(0, 0, 64, 64, 'white'), circle(32, 32, 5 + i / 1600, 'red'), ...label]);
          if (i % 20000 === 0) marks.push({ wasm: memory.buffer.byteLength >> 20, all: peak() });
        }
        console.log(JSON.stringify(marks));
      });`,
  });
  const [halfway, end] = JSON.parse(await node(folder, 'main.cjs'));
  console.info('MB halfway and at the end:', halfway, end);
  expect(end.wasm - halfway.wasm).toBeLessThanOrEqual(1);
  expect(end.all - halfway.all).toBeLessThan(40);
  expect(end.all).toBeLessThan(250);
});
