// Writes HarfBuzz as a string, so that a page or a bundle can start it synchronously, and the small
// module through which it calls JavaScript. Run it after an upgrade of harfbuzzjs:
// npx tsx scripts/pack-harfbuzz.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** The parameters of HarfBuzz's draw and paint functions: integers and floats. None has a result. */
const CALLBACKS = [
  ['draw', 'move_to', 'iiiffi'],
  ['draw', 'line_to', 'iiiffi'],
  ['draw', 'quadratic_to', 'iiiffffi'],
  ['draw', 'cubic_to', 'iiiffffffi'],
  ['paint', 'push_transform', 'iiffffffi'],
  ['paint', 'pop_transform', 'iii'],
  ['paint', 'push_clip_glyph', 'iiiii'],
  ['paint', 'push_clip_rectangle', 'iiffffi'],
  ['paint', 'pop_clip', 'iii'],
  ['paint', 'color', 'iiiii'],
  ['paint', 'linear_gradient', 'iiiffffffi'],
  ['paint', 'radial_gradient', 'iiiffffffi'],
  ['paint', 'sweep_gradient', 'iiiffffi'],
  ['paint', 'push_group', 'iii'],
  ['paint', 'pop_group', 'iiii'],
];

// The codes of WebAssembly's binary format.
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const [TYPE_SECTION, IMPORT_SECTION, EXPORT_SECTION] = [1, 2, 7];
const [FUNCTION, FUNCTION_TYPE, I32, F32] = [0, 0x60, 0x7f, 0x7d];

const leb128 = (n: number): number[] => (n < 128 ? [n] : [128 | (n & 127), ...leb128(n >> 7)]);
const vector = (items: (number | number[])[]): number[] => [
  ...leb128(items.length),
  ...items.flat(),
];
const name = (text: string): number[] => vector([...Buffer.from(text)]);
const section = (id: number, entry: (callback: string[], index: number) => number[]): number[] => [
  id,
  ...vector(vector(CALLBACKS.map(entry))),
];

const callbacks = Uint8Array.from([
  ...HEADER,
  ...section(TYPE_SECTION, ([, , parameters]) => [
    FUNCTION_TYPE,
    ...vector([...parameters].map((it) => (it === 'i' ? I32 : F32))),
    ...vector([]),
  ]),
  ...section(IMPORT_SECTION, ([module, field], i) => [
    ...name(module),
    ...name(field),
    FUNCTION,
    i,
  ]),
  ...section(EXPORT_SECTION, ([, field], i) => [...name(field), FUNCTION, i]),
]);

const packed = (bytes: Uint8Array): string => gzipSync(bytes, { level: 9 }).toString('base64');
const harfBuzz = readFileSync('node_modules/harfbuzzjs/dist/harfbuzz.wasm');
writeFileSync('src/text/engine/callbacks.wasm', callbacks);
writeFileSync(
  'src/text/engine/packed.json',
  `${JSON.stringify({ harfBuzz: packed(harfBuzz), callbacks: packed(callbacks) }, null, 2)}\n`,
);
