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

const slow = { testTimeout: 300_000, hookTimeout: 600_000, fileParallelism: false };

export default defineConfig({
  test: {
    projects: [
      project('unit', ['test/**/*.test.{ts,tsx}'], {
        exclude: ['test/{browser,package,stress}/**'],
        testTimeout: 60_000,
        hookTimeout: 60_000,
      }),
      project('browser', ['test/browser/**/*.test.ts'], slow),
      project('package', ['test/package/**/*.test.ts'], slow),
      project('stress', ['test/stress/**/*.test.ts'], slow),
    ],
  },
});
