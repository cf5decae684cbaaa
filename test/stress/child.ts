import { buildSync } from 'esbuild';
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/**
 * Bundles a program of this folder, and returns a function that runs it in a process of its own,
 * under a cap on heap and time, and parses what it prints. An abort or a hang is a rejection.
 */
export function program(name: string) {
  const outfile = here(`../../out/stress/${name}.mjs`);
  // These have a native binary, or read files that lie beside their code.
  const external = [
    '@resvg/resvg-js',
    '@napi-rs/canvas',
    'pngjs',
    'saxes',
    'linebreak',
    'unicode-properties',
  ];
  buildSync({
    entryPoints: [here(`${name}.ts`)],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    external,
    tsconfig: here('../../tsconfig.json'),
  });
  return async (args: readonly (string | number)[], seconds = 240) => {
    const flags = ['--max-old-space-size=1024', outfile, ...args.map(String)];
    const options = { timeout: seconds * 1000, killSignal: 'SIGKILL', cwd: here('../..') } as const;
    return JSON.parse((await promisify(execFile)(process.execPath, flags, options)).stdout);
  };
}
