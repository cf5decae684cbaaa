import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const root = fileURLToPath(new URL('../..', import.meta.url));

export default defineConfig({
  base: './',
  // These point at this checkout. A project that has installed sceneprint needs none of them.
  resolve: {
    alias: [
      { find: /^sceneprint$/, replacement: `${root}src/index.ts` },
      { find: /^sceneprint\/(\w+)$/, replacement: `${root}src/$1.ts` },
      {
        find: 'sceneprint/font.ttf',
        replacement: `${root}node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf`,
      },
    ],
  },
  // Vite looks for dependencies in workers only if told. One found late would reload the page.
  optimizeDeps: { entries: ['index.html', '*/worker.ts'] },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
});
