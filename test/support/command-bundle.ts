import { buildSync } from 'esbuild';
import { resolve } from 'node:path';

/** Bundles the command, which then starts far sooner than through tsx, and returns its path. */
export function bundledCommand() {
  const outdir = resolve('out/command');
  buildSync({
    entryPoints: ['src/cli/main.ts'],
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  });
  return `${outdir}/main.mjs`;
}
