import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig, type Options } from 'tsup';
import { licences } from './scripts/licences';

/** Each file at the top of src is an entry. One named `*.workerd.ts` is for that export condition. */
const entries = (pattern: RegExp) =>
  Object.fromEntries(
    readdirSync('src')
      .filter((file) => pattern.test(file))
      .map((file) => [file.slice(0, -3), `src/${file}`]),
  );
const ENTRIES = entries(/^\w+\.ts$/);

/** What the modules of src/lazy load on first use. */
const LAZY_PARTS = {
  'font-engine': 'src/text/engine.ts',
  'xml-parser': 'src/raster/load-svg/parsers/xml.ts',
  'css-parser': 'src/raster/load-svg/parsers/css.ts',
  'packed-decoders': 'src/image/decode/wasm/packed.ts',
  'packed-font': 'src/lazy/packed-font.json',
  'packed-emoji': 'src/lazy/packed-emoji.json',
};

const FONT = 'node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf';
/** Packages whose data the source holds in packed form, so that the bundler does not see them. */
const PACKED = ['node_modules/dejavu-fonts-ttf', 'node_modules/twemoji-colr-font'];
/** The libraries within the image decoders, whose packages do not carry their licences. */
const DECODER_LICENCES = 'src/image/decode/wasm/LICENSES.md';

const shared: Options = {
  target: 'es2022',
  platform: 'browser', // A library's build for browsers runs anywhere, and is the smaller one.
  external: [/^node:/],
  removeNodeProtocol: false,
  splitting: true, // The entries share chunks, so that they have one error class and one workspace.
  loader: { '.wasm': 'copy' },
  silent: true,
  esbuildPlugins: [
    {
      name: 'lazy',
      setup: ({ onResolve }) =>
        onResolve({ filter: /\/lazy\/\w+$/ }, ({ path }) => ({
          path: `./lazy/${basename(path)}.cjs`,
          external: true,
        })),
    },
  ],
};

rmSync('dist', { recursive: true, force: true });

export default defineConfig(({ dts = true }) => [
  {
    ...shared,
    format: 'esm',
    entry: { ...ENTRIES, ...entries(/\.workerd\.ts$/), cli: 'src/cli/main.ts' },
    metafile: true,
    async onSuccess() {
      cpSync('src/lazy', 'dist/lazy', {
        recursive: true,
        filter: (it) => /(lazy|\.cjs)$/.test(it),
      });
      cpSync(FONT, 'dist/DejaVuSansMono.ttf');
      const { inputs } = JSON.parse(readFileSync('dist/metafile-esm.json', 'utf8'));
      writeFileSync(
        'dist/THIRD-PARTY-LICENSES.md',
        [licences([...PACKED, ...Object.keys(inputs)]), readFileSync(DECODER_LICENCES)].join('\n'),
      );
      rmSync('dist/metafile-esm.json');
    },
  },
  {
    ...shared,
    format: 'cjs',
    entry: { ...ENTRIES, ...LAZY_PARTS },
    define: { 'import.meta.url': '__filename' },
    // Without this, tsup turns each `?.` into a slow call. With it, tsup drops the directive below.
    treeshake: { moduleSideEffects: false },
    onSuccess: async () =>
      writeFileSync('dist/react.cjs', `'use client';\n${readFileSync('dist/react.cjs')}`),
    // Jest's jsdom environment hides these two.
    banner: {
      js: "var { TextDecoder, TextEncoder } = globalThis.TextDecoder ? globalThis : process.getBuiltinModule('util');",
    },
  },
  ...(dts
    ? [
        {
          entry: ENTRIES,
          format: ['esm', 'cjs'],
          dts: { only: true },
          silent: true,
        } satisfies Options,
      ]
    : []),
]);
