// `npm run build` runs this, and then scripts/finish-build.ts.
import { readdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig, type Options } from 'tsup';

/** Each file at the top of src is an entry. */
const ENTRIES = Object.fromEntries(
  readdirSync('src')
    .filter((file) => /^\w+\.ts$/.test(file))
    .map((file) => [basename(file, '.ts'), `src/${file}`]),
);

/** What the modules of src/lazy load on first use. */
const LAZY_PARTS = {
  'font-engine': 'src/text/engine.ts',
  'xml-parser': 'src/svg-import/parsers/xml.ts',
  'css-parser': 'src/svg-import/parsers/css.ts',
  inflate: 'src/codecs/deflate/inflate.ts',
  'packed-decoders': 'src/image/decode/wasm/packed.ts',
  'packed-harfbuzz': 'src/text/engine/packed.ts',
  'packed-font': 'src/lazy/packed-font.json',
  'packed-glyphs': 'src/lazy/packed-glyphs.json',
  'packed-emoji': 'src/lazy/packed-emoji.json',
};

const code: Options = {
  target: 'es2022',
  platform: 'browser', // A library's build for browsers runs anywhere, and is the smaller one.
  external: [/^node:/],
  removeNodeProtocol: false,
  splitting: true, // The entries share chunks, so that they have one error class and one workspace.
  metafile: true,
  silent: true,
  esbuildPlugins: [
    {
      name: 'leave src/lazy out',
      setup: ({ onResolve }) =>
        onResolve({ filter: /\/lazy\/\w+$/ }, ({ path }) => ({
          path: `./lazy/${basename(path)}.cjs`,
          external: true,
        })),
    },
  ],
};

const esm: Options = {
  ...code,
  format: 'esm',
  entry: {
    ...ENTRIES,
    cli: 'src/cli/main.ts',
    'decoders.workerd': 'src/decoders.workerd.ts',
    'harfbuzz.workerd': 'src/harfbuzz.workerd.ts',
  },
  loader: { '.wasm': 'copy' },
};

const cjs: Options = {
  ...code,
  format: 'cjs',
  entry: { ...ENTRIES, ...LAZY_PARTS },
  define: { 'import.meta.url': '__filename' },
  treeshake: { moduleSideEffects: false }, // Without this, tsup turns each `?.` into a slow call.
  banner: {
    // Jest's jsdom environment hides these two.
    js: "var { TextDecoder, TextEncoder } = globalThis.TextDecoder ? globalThis : process.getBuiltinModule('util');",
  },
};

const types: Options = {
  entry: ENTRIES,
  format: ['esm', 'cjs'],
  dts: { only: true },
  silent: true,
};

rmSync('dist', { recursive: true, force: true });

export default defineConfig(({ dts = true }) => (dts ? [esm, cjs, types] : [esm, cjs]));
