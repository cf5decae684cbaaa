import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { circle, newGame, rect } from 'sceneprint';
import * as animate from 'sceneprint/animate';
import { jpeg } from 'sceneprint/jpeg';
import * as native from 'sceneprint/png';
import { loadRaster } from 'sceneprint/wasm';
import { webp } from 'sceneprint/webp';
import { describe, expect, test } from 'vitest';
import packedFont from '../../../src/lazy/packed-font.json';
import { confetti, randomFrom } from '../../bench/scenes';
import { ANIMATIONS, STILLS } from '../../golden/scenes';

const wasm = readFileSync('node_modules/@resvg/resvg-wasm/index_bg.wasm');
const base64 = (bytes: Uint8Array) => Buffer.from(bytes).toString('base64');

// These come first, for a source is read only until one has loaded.
test.each([
  ['a 404', () => new Response('', { status: 404 }), 'RASTERIZER_FAILED', /HTTP 404/],
  ['a page', () => Buffer.from('<!doctype html>'), 'RASTERIZER_FAILED', /index_bg.wasm.*magic/],
  ['half the file', () => wasm.subarray(0, 1e5), 'RASTERIZER_FAILED', /index_bg.wasm/],
  ['a relative path', () => 'index_bg.wasm', 'RASTERIZER_FAILED', /parse URL/],
])('%s is refused by name', async (_, source, code, message) => {
  await expect(loadRaster(source() as any)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test('it loads after failures, and calls at once or later share the result', async () => {
  const response = new Response(wasm, { headers: { 'Content-Type': 'application/wasm' } });
  const [first, second] = await Promise.all([loadRaster(response), loadRaster(response)]);
  expect(second).toBe(first);
  expect(await loadRaster(wasm)).toBe(first);
  expect(Object.keys(first).sort()).toEqual(
    Object.keys({ ...native, ...animate, jpeg, webp }).sort(),
  );
});

test.each([
  ['nothing', undefined],
  ['options', { wasm }],
  ["a module's namespace", Object.assign(Object.create(null), { default: wasm })],
])('%s in place of the file is refused, also once one has loaded', async (_, source) => {
  await expect(loadRaster(source)).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    message: expect.stringMatching(/^wasm: expected a WebAssembly.Module/),
  });
});

test('each function refuses a misspelt option, and names the right one', async () => {
  const { thumbnail, loadSvg, ...makers } = await loadRaster(wasm);
  const options: object = { widht: 100 };
  const meant = /no option "widht"; did you mean width/;
  for (const make of Object.values(makers)) expect(() => make(options)).toThrow(meant);
  expect(() => thumbnail(newGame(1), options)).toThrow(meant);
  expect(() => loadSvg('<svg width="9" height="9"/>', options)).toThrow(meant);
});

describe('the bytes are those of Node', () => {
  test.each([...STILLS, { name: 'confetti', scene: confetti(1, 60), options: {} }])(
    '$name',
    async ({ scene, options, viewport }: any) => {
      const { png } = await loadRaster(wasm);
      expect(base64(png(options).render(scene, viewport))).toBe(
        base64(native.png(options).render(scene, viewport)),
      );
    },
  );

  test.each(['gif', 'apng', 'animatedWebp'] as const)('%s', async (format) => {
    const raster = await loadRaster(wasm);
    const { scenes, options } = ANIMATIONS.at(-1)!;
    expect(raster[format](options).render(scenes)).toEqual(animate[format](options).render(scenes));
  });

  test('jpeg and webp', async () => {
    const [raster, scene] = [await loadRaster(wasm), confetti(1, 60)];
    expect(base64(raster.jpeg().render(scene))).toBe(base64(jpeg().render(scene)));
    expect(base64(raster.webp().render(scene))).toBe(base64(webp().render(scene)));
  });

  test('40 scenes of 200 circles, of any size and place', async () => {
    const { png } = await loadRaster(wasm);
    const random = randomFrom(7);
    const dot = () => circle(random() * 120, random() * 120, 1 + random() * 12, '#c0306090');
    for (let i = 0; i < 40; i++) {
      const scene = [rect(0, 0, 120, 120, 'white'), ...Array.from({ length: 200 }, dot)];
      // A Rect among them makes each a mask, and without one they are a batch.
      if (i % 4 === 0) scene.splice(100, 0, rect(9, 9, 9, 9, 'blue'));
      expect(base64(png().render(scene))).toBe(base64(native.png().render(scene)));
    }
  });

  test('thumbnail and rgba', async () => {
    const { thumbnail, rgba } = await loadRaster(wasm);
    expect(thumbnail(newGame(1))).toEqual(native.thumbnail(newGame(1)));
    const { scene } = STILLS[0];
    expect(rgba().render(scene)).toEqual(native.rgba().render(scene));
  });
});

test('the packed font is DejaVu Sans Mono, unchanged', () => {
  const original = readFileSync('node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf');
  expect(gunzipSync(Buffer.from(packedFont, 'base64')).equals(original)).toBe(true);
});
