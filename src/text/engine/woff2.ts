// WOFF2: the tables are one Brotli stream, and those of outlines and widths are transformed before that.
// The package exports only a function that enlarges its output without limit. Its inner files are bundled.
import { BrotliDecompress } from '../../../node_modules/brotli/dec/decode.js';
import { BrotliInput } from '../../../node_modules/brotli/dec/streams.js';
import { Reader, type Tables } from './reader';

/** The tags that the format gives a number, with four letters each. */
const KNOWN_TAGS =
  'cmapheadhheahmtxmaxpnameOS/2postcvt fpgmglyflocaprepCFF VORGEBDTEBLCgasphdmxkernLTSHPCLTVDMXvheavmtx' +
  'BASEGDEFGPOSGSUBEBSCJSTFMATHCBDTCBLCCOLRCPALSVG sbixacntavarbdatblocbslncvarfdscfeatfmtxfvargvarhsty' +
  'justlcarmortmorxopbdproptrakZapfSilfGlatGlocFeatSill';

// The flags of a component of a composite glyph.
const [WORD_ARGUMENTS, ONE_SCALE, MORE_COMPONENTS, TWO_SCALES, MATRIX, INSTRUCTIONS] = [
  0x1, 0x8, 0x20, 0x40, 0x80, 0x100,
];

function base128(reader: Reader): number {
  let value = 0;
  for (let byte = 128; byte >= 128; value = value * 128 + (byte & 127)) byte = reader.u8();
  return value;
}

/** What the specification calls a 255UInt16. */
function shortNumber(reader: Reader): number {
  const code = reader.u8();
  if (code < 253) return code;
  return code === 253 ? reader.u16() : reader.u8() + (code === 255 ? 253 : 506);
}

/** The step to a point, without its signs. `code` is the point's flag without its highest bit. */
function stepOf(code: number, data: Reader): [number, number] {
  if (code < 10) return [0, ((code >> 1) << 8) + data.u8()];
  if (code < 20) return [(((code - 10) >> 1) << 8) + data.u8(), 0];
  if (code < 84) {
    const [high, low] = [code - 20, data.u8()];
    return [1 + (high & 0x30) + (low >> 4), 1 + ((high & 0x0c) << 2) + (low & 15)];
  }
  if (code < 120) {
    const [highX, highY] = [Math.floor((code - 84) / 12), ((code - 84) % 12) >> 2];
    return [1 + (highX << 8) + data.u8(), 1 + (highY << 8) + data.u8()];
  }
  if (code >= 124) return [data.u16(), data.u16()];
  const bits = (data.u16() << 8) | data.u8();
  return [bits >> 12, bits & 0xfff];
}

/** Writes a table. Glyphs lose their hinting, and take two bytes for each coordinate. */
class TableWriter {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  length = 0;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
    this.view = new DataView(this.bytes.buffer);
  }

  word(value: number): void {
    this.view.setInt16(this.length, value);
    this.length += 2;
  }

  /** Writes a glyph's contours, and returns their bounds. */
  simple(contours: number, pointCounts: Reader, flags: Reader, data: Reader): number[] {
    let count = 0;
    for (let i = 0; i < contours; i++) {
      count += shortNumber(pointCounts);
      this.word(count - 1);
    }
    this.word(0); // The length of its instructions.
    const { view, length: start } = this;
    let [x, y, left, bottom, right, top] = [0, 0, Infinity, Infinity, -Infinity, -Infinity];
    for (let i = 0; i < count; i++) {
      const flag = flags.u8();
      const code = flag & 127;
      const step = stepOf(code, data);
      const dx = code & 1 ? step[0] : -step[0];
      const dy = code & (code < 10 ? 1 : 2) ? step[1] : -step[1];
      view.setUint8(start + i, flag & 128 ? 0 : 1); // 1 is a point on the curve.
      view.setInt16(start + count + 2 * i, dx);
      view.setInt16(start + 3 * count + 2 * i, dy);
      x += dx;
      y += dy;
      left = Math.min(left, x);
      bottom = Math.min(bottom, y);
      right = Math.max(right, x);
      top = Math.max(top, y);
    }
    this.length += 5 * count;
    shortNumber(data);
    return [left, bottom, right, top];
  }

  composite(components: Reader, data: Reader): void {
    let allFlags = 0;
    for (let flags = MORE_COMPONENTS; flags & MORE_COMPONENTS; allFlags |= flags) {
      flags = components.u16();
      this.word(flags & ~INSTRUCTIONS);
      const scales = flags & ONE_SCALE ? 1 : flags & TWO_SCALES ? 2 : flags & MATRIX ? 4 : 0;
      const words = (flags & WORD_ARGUMENTS ? 3 : 2) + scales;
      for (let i = 0; i < words; i++) this.word(components.u16());
    }
    if (allFlags & INSTRUCTIONS) shortNumber(data);
  }
}

/** The glyf table, a loca table of long offsets, and the left edge of each glyph. */
function restoreGlyphs(transformed: Uint8Array) {
  const count = new Reader(transformed, 4).u16();
  const [header, body] = [new Reader(transformed, 8), new Reader(transformed, 36)];
  const streams = Array.from({ length: 6 }, () => body.bytes(header.u32()));
  const [contourCounts, pointCounts, flags, data, components, boxes] = streams.map(
    (it) => new Reader(it),
  );
  const hasBox = boxes.bytes(4 * Math.ceil(count / 32));
  const glyf = new TableWriter(
    12 * count + 2 * streams[1].length + 5 * streams[2].length + streams[4].length,
  );
  const loca = new DataView(new ArrayBuffer(4 * (count + 1)));
  const lefts = new Int16Array(count);
  for (let id = 0; id < count; id++) {
    const contours = contourCounts.i16();
    if (contours !== 0) {
      const start = glyf.length;
      glyf.length += 10;
      let box = [0, 0, 0, 0];
      if (contours > 0) box = glyf.simple(contours, pointCounts, flags, data);
      else glyf.composite(components, data);
      if (hasBox[id >> 3] & (128 >> (id & 7))) box = box.map(() => boxes.i16());
      [contours, ...box].forEach((value, i) => glyf.view.setInt16(start + 2 * i, value));
      lefts[id] = box[0];
    }
    loca.setUint32(4 * (id + 1), glyf.length);
  }
  return { glyf: glyf.bytes.subarray(0, glyf.length), loca: new Uint8Array(loca.buffer), lefts };
}

/** A transformed hmtx table leaves out the bearings that equal the left edges of their glyphs. */
function restoreWidths(transformed: Uint8Array, widthCount: number, lefts: Int16Array): Uint8Array {
  const [widths, bearings] = [new Reader(transformed), new Reader(transformed, 1 + 2 * widthCount)];
  const omitted = widths.u8();
  const hmtx = new TableWriter(2 * (widthCount + lefts.length));
  lefts.forEach((left, id) => {
    if (id < widthCount) hmtx.word(widths.u16());
    hmtx.word(omitted & (id < widthCount ? 1 : 2) ? left : bearings.i16());
  });
  return hmtx.bytes;
}

/** Unpacks a Brotli stream, and throws as soon as that gives more than `size` bytes. */
function decompress(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const write = (chunk: Uint8Array, count: number): void => {
    if (length + count > size) throw new Error('its tables are larger than it states');
    bytes.set(chunk.subarray(0, count), length);
    length += count;
  };
  BrotliDecompress(new BrotliInput(packed), { buffer: bytes, write });
  return bytes.subarray(0, length);
}

export function woff2Tables(file: Uint8Array, checkSize: (bytes: number) => void): Tables {
  const directory = new Reader(file, 48);
  const records = Array.from({ length: new Reader(file, 12).u16() }, () => {
    const flags = directory.u8();
    const [index, version] = [flags & 63, flags >> 6];
    const tag = index === 63 ? directory.tag() : KNOWN_TAGS.slice(4 * index, 4 * index + 4);
    const isTransformed = version !== (tag === 'glyf' || tag === 'loca' ? 3 : 0);
    const length = base128(directory);
    return { tag, isTransformed, length: isTransformed ? base128(directory) : length };
  });
  const size = records.reduce((sum, { length }) => sum + length, 0);
  checkSize(size);
  const stream = new Reader(decompress(directory.bytes(new Reader(file, 20).u32()), size));
  const tables = new Map(records.map(({ tag, length }) => [tag, stream.bytes(length)]));
  const table = (tag: string): Uint8Array => tables.get(tag) ?? new Uint8Array();
  const isTransformed = (tag: string): boolean =>
    records.some((it) => it.tag === tag && it.isTransformed);
  if (!isTransformed('glyf')) return tables;
  const { glyf, loca, lefts } = restoreGlyphs(table('glyf'));
  tables.set('glyf', glyf).set('loca', loca);
  table('head').set([0, 1], 50); // The offsets in loca are long.
  if (isTransformed('hmtx'))
    tables.set('hmtx', restoreWidths(table('hmtx'), new Reader(table('hhea'), 34).u16(), lefts));
  return tables;
}
