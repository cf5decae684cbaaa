import { describe, expect, test } from 'vitest';
import { CHECKOUT, compile, ENTRIES, HOSTS, node, read } from './project';
import { recipes } from './recipes';
import { TYPED_ROUTE } from './stream';

const frozen = read(CHECKOUT, 'test/package/consumers/frozen.ts');
const importing = (entries: string[]) =>
  entries.map((name, i) => `export * as entry${i} from '${name}';`).join('\n');

const STRICTEST = { exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true };
const drawingOn = (context: string) =>
  `import { canvas, drawScene } from 'sceneprint'; const ctx = ${context}; canvas(ctx); drawScene([])(ctx);`;

describe('strict TypeScript', () => {
  test('the frozen consumer compiles with no DOM or Node types, and runs as it did', async () => {
    const bare = ENTRIES.filter((name) => !/\/(runtime|react)$/.test(name));
    const files = { 'frozen.mts': frozen, 'frozen.cts': frozen, 'entries.ts': importing(bare) };
    const folder = await compile('frozen', files, { ...STRICTEST, lib: ['es2022'] });
    for (const file of ['frozen.mjs', 'frozen.cjs']) {
      const source = `import('./${file}').then(async (it) => console.log((await it.report).join('\\n')))`;
      expect((await node(folder, '-e', source)).split('\n')).toEqual([
        '40x30',
        'rect 0,0 40x30 #000080',
        'text 1,2 >a b 9 #ffffff88',
        'circle 3,4 5 #ff0000',
        'polygon 6,7 #00ff00',
        'pixels 6,9 2x2 1,2,3,4',
        'Rect,Text',
        '0 problems',
      ]);
    }
  });

  test('the frozen program that uses every entry compiles, and prints what it did', async () => {
    const program = read(CHECKOUT, 'test/package/consumers/every-entry.ts');
    const files = { 'program.mts': program, 'program.cts': program };
    const folder = await compile('every-entry', files, { ...STRICTEST, skipLibCheck: true });
    const printed = read(CHECKOUT, 'test/package/consumers/every-entry.txt').trim();
    for (const file of ['program.mjs', 'program.cjs']) {
      expect(await node(folder, file)).toBe(printed);
    }
  });

  test('every entry resolves under bundler, and a DOM context needs no cast', () =>
    compile(
      'bundler',
      {
        'entries.ts': importing(ENTRIES),
        'page.ts': drawingOn(`document.createElement('canvas').getContext('2d')!`),
        'bytes.ts': `
          import { newGame, tile } from 'sceneprint';
          import { gif } from 'sceneprint/animate';
          import { rgba, thumbnail } from 'sceneprint/png';
          new Response(thumbnail(newGame(1)));
          new Blob([gif().render([tile([], { gap: undefined })])]);
          new ImageData(rgba().render([]).data, 1, 1);`,
        'route.ts': TYPED_ROUTE,
        'wrong.ts': `import { rect } from 'sceneprint';\n// @ts-expect-error\nrect('0', 0, 1, 1, 'red');`,
      },
      { ...STRICTEST, module: 'esnext', moduleResolution: 'bundler', lib: ['es2022', 'dom'] },
    ));

  test("with Node's types, a file is a Buffer", () =>
    compile(
      'buffers',
      {
        'files.ts': `
          import { newGame } from 'sceneprint';
          import { animatedWebp, apng, gif } from 'sceneprint/animate';
          import { jpeg } from 'sceneprint/jpeg';
          import { png, thumbnail } from 'sceneprint/png';
          import { loadRaster } from 'sceneprint/wasm';
          import { webp } from 'sceneprint/webp';
          const files: Buffer[] = [
            ...[png, jpeg, webp, gif, apng, animatedWebp].map((make) => make().render([])),
            ...gif().stream([]),
            (await loadRaster('index_bg.wasm')).png().render([]),
          ];
          thumbnail(newGame(1)).toString('base64');
          new Response(thumbnail(newGame(1)));`,
      },
      { lib: ['es2022', 'dom'], types: ['node'], skipLibCheck: true },
    ));

  test("with Node's types and not the DOM's, a streamed GIF goes to a Response or a file", () =>
    compile(
      'node-streams',
      {
        'route.ts': TYPED_ROUTE,
        'file.ts': `
          import { createWriteStream } from 'node:fs';
          import { pipeline } from 'node:stream/promises';
          import { gif } from 'sceneprint/animate';
          await pipeline(gif().stream([]), createWriteStream('game.gif'));`,
      },
      { lib: ['es2022'], types: ['node'], skipLibCheck: true },
    ));

  test("with Cloudflare's types, a file and a streamed GIF go to a Response", () =>
    compile(
      'cloudflare',
      {
        'wasm.d.ts': read(CHECKOUT, 'examples/worker/wasm.d.ts'),
        'example.ts': read(CHECKOUT, 'examples/worker/worker.ts'),
        'recipe.ts': recipes('Cloudflare Workers')[0],
        'route.ts': TYPED_ROUTE,
      },
      {
        module: 'esnext',
        moduleResolution: 'bundler',
        lib: ['es2022'],
        types: [`${HOSTS}/workers-types`],
      },
    ));

  test('without DOM types, an Offscreen context needs no cast', () =>
    compile(
      'offscreen',
      {
        'worker.ts': drawingOn(`new OffscreenCanvas(1, 1).getContext('2d')!`),
        'entries.ts': importing(['sceneprint/runtime']),
      },
      { lib: ['es2022', 'webworker'] },
    ));

  test('without DOM types, a Node context needs no cast', async () => {
    const source = `import { createCanvas } from '@napi-rs/canvas'; ${drawingOn(`createCanvas(1, 1).getContext('2d')`)}`;
    const options = { lib: ['es2022'], types: ['node'], skipLibCheck: true };
    await node(await compile('skia', { 'server.ts': source }, options), 'server.js');
  });
});
