// WebP files with what libwebp's encoder seldom writes. They are written here from RFC 9649.
import { randomFrom } from '../bench/scenes';

function chunk(type: string, body: Uint8Array) {
  const head = Buffer.from(`${type}....`);
  head.writeUInt32LE(body.length, 4);
  return Buffer.concat([head, body, Buffer.alloc(body.length % 2)]);
}

const fileOf = (...chunks: Buffer[]) =>
  chunk('RIFF', Buffer.concat([Buffer.from('WEBP'), ...chunks]));

/** A plain lossy file with this body of an alpha chunk added. */
export function lossyWithAlpha(lossy: Buffer, alpha: Uint8Array) {
  const canvas = Buffer.alloc(10);
  canvas[0] = 0x10;
  canvas.writeUIntLE(lossy.readUInt16LE(26) - 1, 4, 3);
  canvas.writeUIntLE(lossy.readUInt16LE(28) - 1, 7, 3);
  return fileOf(chunk('VP8X', canvas), chunk('ALPH', alpha), lossy.subarray(12));
}

const LENGTH_ORDER = [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/** A valid lossless bitstream, without its header, in which every choice is random. */
export function randomStream(seed: number, width: number, height: number, groupCount?: number) {
  const random = randomFrom(seed);
  const below = (end: number) => Math.floor(random() * end);
  const shuffled = (count: number) =>
    Array.from({ length: count }, (_, i) => [random(), i])
      .sort((a, b) => a[0] - b[0])
      .map(([, i]) => i);
  const bits: number[] = [];
  function put(value: number, count: number) {
    for (let i = 0; i < count; i++) bits.push((value >> i) & 1);
    return value;
  }
  function putCode(code: number, length: number) {
    for (let i = length - 1; i >= 0; i--) put(code >> i, 1);
  }

  /** Describes a code for all `size` symbols, with lengths up to 15, and returns its writer. */
  function code(size: number) {
    const depths = [0];
    while (depths.length < size) {
      const i = random() < 0.3 ? depths.length - 1 : below(depths.length);
      if (depths[i] < 15) depths.push(++depths[i]);
    }
    const lengths = shuffled(size).map((i) => depths[i]);
    put(15 << 1, 5);
    for (const item of LENGTH_ORDER) put(item < 16 ? 4 : 0, 3);
    put(0, 1);
    for (const length of lengths) putCode(length, 4);
    const codes: number[] = [];
    for (let length = 1, next = 0; length <= 15; length++, next *= 2)
      for (let symbol = 0; symbol < size; symbol++)
        if (lengths[symbol] === length) codes[symbol] = next++;
    return (symbol: number) => putCode(codes[symbol], lengths[symbol]);
  }

  function putNumber(value: number, putSymbol: (symbol: number) => void) {
    const extra = Math.max(0, 30 - Math.clz32(value - 1));
    putSymbol(2 * extra + ((value - 1) >> extra));
    put(value - 1, extra);
  }

  function blocks(across: number, literal?: () => number[]) {
    const side = 4 << put(below(3), 3);
    const columns = Math.ceil(across / side);
    return { side, columns, greens: picture(columns, Math.ceil(height / side), false, literal) };
  }

  /** With `literal`, all pixels are the green, red, blue and alpha that it gives. */
  function picture(across: number, down: number, isMain: boolean, literal?: () => number[]) {
    const cacheSize = put(below(2), 1) ? 1 << put(1 + below(11), 4) : 0;
    const group = () => [below(3), 0, 0, 0];
    const last = () => [(groupCount! - 1) & 255, (groupCount! - 1) >> 8, 0, 0];
    const parts =
      isMain && put(groupCount ? 1 : below(2), 1) && blocks(across, groupCount ? last : group);
    if (parts && groupCount) return [];
    const groups = Array.from({ length: parts ? 1 + Math.max(...parts.greens) : 1 }, () =>
      [280 + cacheSize, 256, 256, 256, 40].map(code),
    );
    const greens: number[] = [];
    for (let at = 0; at < across * down;) {
      const [x, y] = [at % across, Math.floor(at / across)];
      const block =
        parts && Math.floor(y / parts.side) * parts.columns + Math.floor(x / parts.side);
      const codes = groups[parts ? parts.greens[block as number] : 0];
      const kind = literal ? 0 : below(4);
      const length = kind === 1 && at > 0 ? 1 + below(Math.min(20, across * down - at)) : 1;
      if (kind === 1 && at > 0) {
        putNumber(length, (symbol) => codes[0](256 + symbol));
        putNumber(at > 7 * across + 8 && below(4) ? 1 + below(120) : 121 + below(at), codes[4]);
      } else if (kind === 2 && cacheSize > 0) codes[0](280 + below(cacheSize));
      else {
        const channels = literal?.() ?? [0, 1, 2, 3].map(() => below(256));
        channels.forEach((value, i) => codes[i](value));
        greens.push(channels[0]);
      }
      at += length;
    }
    return greens;
  }

  let across = width;
  for (const kind of shuffled(4).slice(below(5))) {
    put(1 | (kind << 1), 3);
    if (kind < 2) blocks(across);
    if (kind < 3) continue;
    const colors = 1 + put([0, 1, 2, 3, 4, 15, 16, 200, 255][below(9)], 8);
    picture(colors, 1, false);
    across = Math.ceil(across / (colors <= 2 ? 8 : colors <= 4 ? 4 : colors <= 16 ? 2 : 1));
  }
  put(0, 1);
  picture(across, height, true);
  const bytes = Buffer.alloc(Math.ceil(bits.length / 8));
  bits.forEach((bit, i) => (bytes[i >> 3] |= bit << (i & 7)));
  return bytes;
}

/** A lossless file of random choices. With `groupCount`, it ends after asking for so many codes. */
export function randomLossless(seed: number, groupCount?: number) {
  const [width, height] = [1 + ((seed * 7) % 41), 1 + ((seed * 11) % 37)];
  const head = Buffer.alloc(5, 0x2f);
  head.writeUInt32LE((width - 1) | ((height - 1) << 14) | (1 << 28), 1);
  return fileOf(
    chunk('VP8L', Buffer.concat([head, randomStream(seed, width, height, groupCount)])),
  );
}
