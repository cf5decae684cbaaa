import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { APP, read, run, TARBALL, tool } from './project';

const INSTALLED = join(APP, 'node_modules/sceneprint');
const packed = async () =>
  (await run(APP, 'tar', '-tzf', TARBALL)).split('\n').map((it) => it.replace('package/', ''));

describe('the tarball', () => {
  test('holds only what users need', async () => {
    const files = await packed();
    expect(files.filter((it) => !/^(dist|docs|examples)\//.test(it)).sort()).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'package.json',
    ]);
    expect(files).toEqual(
      expect.arrayContaining(['examples/html.ts', 'examples/rank-card/view.ts']),
    );
    expect(
      files.filter(
        (it) =>
          !/(^examples.*|\.c?js|\.d\.c?ts|\.json|\.md|\.ttf|\.wasm|\.png|\.jpg|\.gif|\.svg|LICENSE)$/.test(
            it,
          ),
      ),
    ).toEqual([]);
  });

  test('has the licences of the font and of the bundled libraries', () => {
    const licences = read(INSTALLED, 'dist/THIRD-PARTY-LICENSES.md');
    expect(licences).toContain('Bitstream Vera');
    for (const name of [
      'culori',
      'harfbuzzjs',
      'brotli',
      'bidi-js',
      'fflate',
      'saxes',
      'css-tree',
      '@discordapp/twemoji',
    ])
      expect(licences).toContain(`## ${name} `);
    for (const name of ['libjpeg-turbo', 'libwebp']) expect(licences).toContain(`### ${name} `);
  });

  test("the README's links and the docs' pictures are in it", async () => {
    const links = (await packed())
      .filter((file) => /^(README|docs\/.*)\.md$/.test(file))
      .flatMap((page) =>
        [...read(INSTALLED, page).matchAll(/(?:\]\(|src=")(?!\w+:)([^#)"]+)/g)]
          .map(([, link]) => join(dirname(page), link))
          .filter((file) => page === 'README.md' || /\.(png|jpg|gif|svg)$/.test(file)),
      );
    expect(links.length).toBeGreaterThan(5);
    expect(links.filter((file) => !existsSync(join(INSTALLED, file)))).toEqual([]);
  });

  test('unpacks to under 7 MB', async () => {
    const bytes = (await packed()).reduce((sum, it) => sum + statSync(join(INSTALLED, it)).size, 0);
    console.info(`unpacked: ${bytes} bytes`);
    expect(bytes).toBeLessThan(7_000_000);
  });

  test('brings resvg and nothing else', () => {
    const installed = readdirSync(join(APP, 'node_modules')).filter((it) => !it.startsWith('.'));
    expect(installed).toEqual(['@resvg', 'sceneprint']);
  });

  test("resvg's two builds have one range, so that they cannot drift apart", () => {
    const { dependencies, peerDependencies } = JSON.parse(read(INSTALLED, 'package.json'));
    expect(peerDependencies['@resvg/resvg-wasm']).toBe(dependencies['@resvg/resvg-js']);
  });

  test.each(['js', 'cjs'])("react.%s tells React's server that it is for the client", (extension) =>
    expect(read(INSTALLED, `dist/react.${extension}`)).toMatch(/^(['"])use client\1/),
  );

  test('passes publint', () => tool(APP, 'publint', 'run', TARBALL, '--strict'));

  test('passes attw', () => tool(APP, 'attw', TARBALL, '--exclude-entrypoints', 'font.ttf'));
});
