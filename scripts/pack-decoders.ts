// Writes the image decoders as strings, so that a page or a bundle can start one synchronously.
// Run it after an upgrade of a @cwasm package: npx tsx scripts/pack-decoders.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const packed = (name: string): string =>
  gzipSync(readFileSync(`node_modules/@cwasm/${name}/${name}.wasm`), { level: 9 }).toString(
    'base64',
  );

const decoders = { JPEG: packed('jpeg-turbo'), WebP: packed('webp') };
writeFileSync('src/image/decode/wasm/packed.json', `${JSON.stringify(decoders, null, 2)}\n`);
