import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { newGame } from 'sceneprint';
import { describe, expect, test } from 'vitest';
import { FONT_FILE } from '../../support/peers';
import { CJS, ESM, expectThumbnail, THUMBNAIL } from './picture';
import { APP, at, copy, ENTRIES, node, run, WORKSHOP, write } from './project';

const FORMATS = [
  { extension: 'mjs', imports: ESM, load: 'await import' },
  { extension: 'cjs', imports: CJS, load: 'require' },
];

describe.each(FORMATS)('in Node, as $extension', ({ extension, imports, load }) => {
  const program = (source: string, folder = APP) =>
    node(write(folder, { [`main.${extension}`]: source }), `main.${extension}`);

  test('a game becomes a thumbnail', async () => {
    expectThumbnail(await program(`${imports} console.log(${THUMBNAIL});`));
  });

  test('each entry exports what its source does', async () => {
    const lists = ENTRIES.map((name) => `Object.keys(${load}('${name}')).sort()`);
    const found = await program(`console.log(JSON.stringify([${lists}]));`, WORKSHOP);
    const sources = ENTRIES.map(
      (name) => import(`../../../src/${name.split('/')[1] ?? 'index'}.ts`),
    );
    expect(JSON.parse(found)).toEqual(
      (await Promise.all(sources)).map((it) => Object.keys(it).sort()),
    );
  });

  test('every entry throws the one error class', async () => {
    const calls = [
      `(${load}('sceneprint/png')).png({ width: 0 })`,
      `(${load}('sceneprint/png')).loadSvg('<svg')`,
      `(${load}('sceneprint/png')).png({ fonts: [new Uint8Array(99)] })`,
      `(${load}('sceneprint/text')).loadFont(new Uint8Array(99))`,
      `(${load}('sceneprint/image')).loadImage(new Uint8Array(99))`,
      `(${load}('sceneprint/animate')).gif({ width: 0 })`,
      `(${load}('sceneprint/testing')).spy(null)`,
      `(${load}('sceneprint/battlesnake')).parseGames('{')`,
      `(${load}('sceneprint/runtime')).run(null, {})`,
      `(${load}('sceneprint/blocks')).blocks.newGame(NaN)`,
    ];
    const tries = calls.map(
      (call) => `try { ${call}; } catch (error) { console.log(error instanceof SceneprintError); }`,
    );
    const found = await program(
      `const { SceneprintError } = ${load}('sceneprint'); ${tries.join('\n')}`,
    );
    expect(found.split('\n')).toEqual(calls.map(() => 'true'));
  });

  test('worker threads make thumbnails at the same time', async () => {
    const found = await program(`${imports}
      const { Worker, isMainThread, parentPort } = ${load}('node:worker_threads');
      if (!isMainThread) parentPort.postMessage(${THUMBNAIL});
      else for (let i = 0; i < 3; i++) new Worker('./main.${extension}').on('message', console.log);`);
    expect(found.split('\n')).toHaveLength(3);
    found.split('\n').forEach(expectThumbnail);
  });

  test("without resvg's binary, svg works and png says what to install", async () => {
    const folder = at(`no-binary-${extension}`);
    copy(APP, folder);
    const scope = join(folder, 'node_modules/@resvg');
    for (const name of readdirSync(scope)) {
      if (name !== 'resvg-js') rmSync(join(scope, name), { recursive: true });
    }
    const source = `${imports}
      const { circle, svg, view, SceneprintError } = ${load}('sceneprint');
      const { png } = ${load}('sceneprint/png');
      const markup = svg().render(view(newGame(1)));
      try { png().render([circle(20, 20, 20, 'red')]); } catch (error) {
        const { code, message, cause } = error, ours = error instanceof SceneprintError;
        console.log(JSON.stringify({ markup, ours, code, message, cause: cause.message }));
      }`;
    expect(JSON.parse(await program(source, folder))).toEqual({
      markup: expect.stringContaining('Score: 0'),
      ours: true,
      code: 'RASTERIZER_FAILED',
      message: expect.stringContaining('npm install @resvg/resvg-js'),
      cause: expect.stringContaining('@resvg/resvg-js-'),
    });
  });
});

test('sceneprint/font.ttf is DejaVu Sans Mono, unchanged', async () => {
  const file = await node(APP, '-p', `require.resolve('sceneprint/font.ttf')`);
  expect(readFileSync(file).equals(readFileSync(FONT_FILE))).toBe(true);
});

test('npx sceneprint renders a state', async () => {
  write(APP, { 'state.json': JSON.stringify(newGame(42)) });
  await run(APP, 'npx', '--no', 'sceneprint', 'render', 'state.json', '-o', 'state.png');
  expectThumbnail(readFileSync(join(APP, 'state.png'), 'base64'));
});
