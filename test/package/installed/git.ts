import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { CJS, ESM, expectThumbnail, THUMBNAIL } from './picture';
import { at, newProject, node, run, SOURCE, write } from './project';

test('an install from a git URL builds itself, and works', { timeout: 600_000 }, async () => {
  const folder = at('from-git');
  await newProject(folder, `git+${pathToFileURL(SOURCE)}`);
  const print = `console.log(${THUMBNAIL});`;
  write(folder, { 'main.mjs': ESM + print, 'main.cjs': CJS + print });
  expectThumbnail(await node(folder, 'main.mjs'));
  expectThumbnail(await node(folder, 'main.cjs'));
  await run(folder, 'npx', '--no', '--', 'sceneprint', '--help');
});
