import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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

function copyFontAndLicences(): void {
  const licences = Object.entries(BUNDLED).map(
    ([name, file]) => `## ${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`,
  );
  mkdirSync('dist', { recursive: true });
  copyFileSync(FONT, 'dist/DejaVuSansMono.ttf');
  writeFileSync('dist/THIRD-PARTY-LICENSES.md', licences.join('\n\n'));
}

const names = ['index', ...Object.keys(manifest.typesVersions['*'])];
const entries = Object.fromEntries(names.map((name) => [name, `src/${name}.ts`]));

const common: Options = {
  target: 'node20',
  // Entries share chunks, so that there is one error class and one mask cache.
  splitting: true,
  removeNodeProtocol: false,
  define: {
    PACKED_FONT: JSON.stringify(brotliCompressSync(readFileSync(FONT)).toString('base64')),
  },
};

export default defineConfig([
  {
    ...common,
    format: 'esm',
    entry: { ...entries, cli: 'src/cli/main.ts' },
    dts: { entry: entries },
    onSuccess: async () => copyFontAndLicences(),
  },
  {
    ...common,
    format: 'cjs',
    entry: entries,
    dts: true,
    define: { ...common.define, 'import.meta.url': 'undefined' },
  },
]);
