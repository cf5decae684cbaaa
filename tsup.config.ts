import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { defineConfig, type Options } from 'tsup';
import manifest from './package.json';

const FONT = 'node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf';
/** Packages whose code or data is copied into dist, with the file that holds each licence. */
const BUNDLED = {
  'dejavu-fonts-ttf': 'LICENSE',
  culori: 'LICENSE',
  'get-east-asian-width': 'license',
  gifenc: 'LICENSE.md',
};

function writeFontAndLicences(): void {
  const packed = brotliCompressSync(readFileSync(FONT)).toString('base64');
  const licences = Object.entries(BUNDLED).map(
    ([name, file]) => `## ${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`,
  );
  mkdirSync('dist', { recursive: true });
  copyFileSync(FONT, 'dist/DejaVuSansMono.ttf');
  writeFileSync('dist/packed-font.json', JSON.stringify(packed));
  writeFileSync('dist/THIRD-PARTY-LICENSES.md', licences.join('\n\n'));
}

/** Adds the directive that React's server components look for. Rollup would drop it from the source. */
const markAsClient = (file: string): void =>
  writeFileSync(file, `'use client';\n${readFileSync(file, 'utf8')}`);

const names = ['index', ...Object.keys(manifest.typesVersions['*'])];
const entries = Object.fromEntries(names.map((name) => [name, `src/${name}.ts`]));

/**
 * esbuild makes a chunk for every set of entries that shares a file, and each chunk slows a start.
 * With every entry reaching the root, what the root holds is one chunk. culori is an entry so that
 * it stays out of that chunk: bundlers cannot drop its top-level code, but can drop its file.
 */
const oneCore: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'one-core',
  setup: (build) =>
    build.onLoad({ filter: /src[\\/](\w+|cli[\\/].+)\.ts$/ }, ({ path }) => ({
      contents: `${readFileSync(path, 'utf8')}\nimport ${JSON.stringify(resolve('src/index.ts'))};`,
      loader: 'ts',
    })),
};
const culori = { 'css-color': 'src/color/css.ts' };

const common: Options = {
  esbuildPlugins: [oneCore],
  esbuildOptions: (options) => (options.logOverride = { 'ignored-bare-import': 'silent' }),
  target: 'node20',
  // Entries share chunks, so that there is one error class and one mask cache.
  splitting: true,
  // Rollup then writes the CommonJS. Without it, `?.` and `??` become slow function calls.
  treeshake: true,
  removeNodeProtocol: false,
  plugins: [
    {
      // A user's bundler follows this `require` and takes the font along. Node never reaches it.
      name: 'packed-font',
      renderChunk: (code) => ({
        code: code.replace('PACKED_FONT', "require('./packed-font.json')"),
      }),
    },
  ],
};

// Old chunks would be published. tsup's own `clean` would let one of the two builds remove the other.
rmSync('dist', { recursive: true, force: true });

export default defineConfig([
  {
    ...common,
    format: 'esm',
    entry: { ...entries, ...culori, cli: 'src/cli/main.ts' },
    dts: { entry: entries },
    onSuccess: async () => {
      writeFontAndLicences();
      markAsClient('dist/react.js');
    },
  },
  {
    ...common,
    format: 'cjs',
    entry: { ...entries, ...culori },
    dts: { entry: entries },
    define: { 'import.meta.url': 'undefined' },
    onSuccess: async () => markAsClient('dist/react.cjs'),
  },
]);
