import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { APP, read, run, TARBALL, tool } from './project';

const INSTALLED = join(APP, 'node_modules/sceneprint');
const packed = async () =>
  (await run(APP, 'tar', '-tzf', TARBALL)).split('\n').map((it) => it.replace('package/', ''));

describe('the tarball', () => {
  test('holds only what users need', async () => {
    const files = await packed();
    expect(files.filter((it) => !it.startsWith('dist/')).sort()).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'package.json',
    ]);
    expect(files.filter((it) => !/(\.c?js|\.d\.c?ts|\.json|\.md|\.ttf|LICENSE)$/.test(it))).toEqual(
      [],
    );
    expect(read(INSTALLED, 'dist/THIRD-PARTY-LICENSES.md')).toContain('Bitstream Vera');
  });

  test('unpacks to under 1.5 MB', async () => {
    const bytes = (await packed()).reduce((sum, it) => sum + statSync(join(INSTALLED, it)).size, 0);
    console.info(`unpacked: ${bytes} bytes`);
    expect(bytes).toBeLessThan(1_500_000);
  });

  test('brings resvg and nothing else', () => {
    const installed = readdirSync(join(APP, 'node_modules')).filter((it) => !it.startsWith('.'));
    expect(installed).toEqual(['@resvg', 'sceneprint']);
  });

  test('passes publint', () => tool(APP, 'publint', 'run', TARBALL, '--strict'));

  test('passes attw', () => tool(APP, 'attw', TARBALL, '--exclude-entrypoints', 'font.ttf'));
});
