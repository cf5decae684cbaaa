// Builds dist: every entry as ESM and as CommonJS, with its types, and the command.
import commonjs from '@rollup/plugin-commonjs';
import json from '@rollup/plugin-json';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { readFileSync, rmSync } from 'node:fs';
import { dts } from 'rollup-plugin-dts';
import esbuild from 'rollup-plugin-esbuild';
import { chunkOf, isLibrary } from './scripts/build/chunks.js';
import { licences } from './scripts/build/licences.js';
import { minify } from './scripts/build/minify.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const names = ['index', ...Object.keys(manifest.typesVersions['*'])];
const entries = Object.fromEntries(names.map((name) => [name, `src/${name}.ts`]));
const external = [/^node:/, /^@resvg\//, /^react($|\/)/];

/** The font, as a file and as a module. Both formats import the one module. */
const font = {
  name: 'font',
  resolveId: (source) =>
    source.endsWith('/packed-font.json') ? { id: './packed-font.js', external: true } : null,
  generateBundle() {
    const file = readFileSync('node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf');
    const module = `export default ${readFileSync('src/raster/resvg/packed-font.json', 'utf8')}`;
    this.emitFile({ type: 'asset', fileName: 'DejaVuSansMono.ttf', source: file });
    this.emitFile({ type: 'asset', fileName: 'packed-font.js', source: module });
  },
};

/** See src/raster/resvg/native/on-demand.ts. */
const ON_DEMAND = {
  'font-engine': 'src/text/engine.ts',
  'load-svg': 'src/raster/load-svg/load-svg.ts',
};

const onDemand = {
  name: 'on-demand',
  resolveId(source, importer) {
    return source.endsWith('/on-demand') ? this.resolve(`${source}.dist.ts`, importer) : null;
  },
};

/** React's server components look for this directive. Rollup would drop it from the source. */
const banner = ({ name }) => (name === 'react' ? "'use client';" : '');

/** Jest's jsdom environment hides TextDecoder and TextEncoder. Jest runs CommonJS. */
const textCodecs = ({ modules }) =>
  Object.values(modules).some(({ code }) => /Text(De|En)coder/.test(code ?? ''))
    ? "const { TextDecoder, TextEncoder } = globalThis.TextDecoder ? globalThis : process.getBuiltinModule('node:util');"
    : '';

const code = (format, extension, input, plugins) => ({
  input: { ...entries, ...input },
  external,
  makeAbsoluteExternalsRelative: false,
  plugins: [
    onDemand,
    font,
    // A library's build for browsers runs anywhere, and is the smaller one.
    nodeResolve({ browser: true, preferBuiltins: false, extensions: ['.ts', '.js', '.json'] }),
    commonjs({ include: /node_modules/ }),
    json({ compact: true, preferConst: true }),
    esbuild({ target: 'es2022', sourceMap: false }),
    ...plugins,
  ],
  onwarn(warning) {
    // What the libraries do is their own affair. A warning about our code stops the build.
    if (!isLibrary(warning.id ?? warning.ids?.[0] ?? '')) throw new Error(warning.message);
  },
  output: {
    format,
    dir: 'dist',
    entryFileNames: `[name].${extension}`,
    chunkFileNames: `chunk-[name].${extension}`,
    manualChunks: chunkOf,
    onlyExplicitManualChunks: true,
    hoistTransitiveImports: false,
    minifyInternalExports: false,
    generatedCode: { preset: 'es2015', symbols: false },
    banner,
    intro: format === 'cjs' ? textCodecs : '',
    plugins: [minify],
  },
});

const types = {
  input: entries,
  external,
  plugins: [dts()],
  output: ['ts', 'cts'].map((extension) => ({
    dir: 'dist',
    entryFileNames: `[name].d.${extension}`,
    chunkFileNames: `types-[name].d.${extension}`,
  })),
};

/** CommonJS has no `import.meta`, and the source falls back to `__filename`. */
const noImportMeta = { name: 'no-import-meta', resolveImportMeta: () => 'undefined' };

rmSync('dist', { recursive: true, force: true });

export default ({ configNoTypes }) => [
  code('es', 'js', { cli: 'src/cli/main.ts' }, [licences]),
  code('cjs', 'cjs', ON_DEMAND, [noImportMeta]),
  ...(configNoTypes ? [] : [types]),
];
