import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = fileURLToPath(new URL('src', import.meta.url));

/** Tests and examples import the package by name, and get its source. */
const alias = [
  { find: /^sceneprint$/, replacement: `${source}/index.ts` },
  { find: /^sceneprint\/(\w+)$/, replacement: `${source}/$1.ts` },
];

const project = (name: string, include: string[], more: object) => ({
  resolve: { alias },
  test: { name, include, setupFiles: ['test/support/seed.ts'], ...more },
});

/** These mock a module, or need one that nothing has used yet. */
const ISOLATED = [
  'test/cli/files.test.ts',
  'test/examples/artwork.test.ts',
  'test/raster/resvg/wasm.test.ts',
  'test/text/copies.test.ts',
];

const quick = { testTimeout: 60_000, hookTimeout: 60_000 };
const slow = { testTimeout: 300_000, hookTimeout: 600_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      // Importing the source anew for each file would take half of the time, so most files share it.
      project('unit', ['test/**/*.test.{ts,tsx}'], {
        ...quick,
        exclude: ['test/{browser,package,stress}/**', ...ISOLATED],
        isolate: false,
      }),
      project('unit-isolated', ISOLATED, quick),
      project('browser', ['test/browser/**/*.test.ts'], slow),
      project('package', ['test/package/**/*.test.ts'], slow),
      project('stress', ['test/stress/**/*.test.ts'], slow),
    ],
  },
});
