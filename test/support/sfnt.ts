// Taking a TTF file apart and putting one together, to make odd and damaged fonts for tests.
import { brotliCompressSync, brotliDecompressSync, inflateSync } from 'node:zlib';

export type Tables = Record<string, Buffer>;

/** Copies of the tables of a TTF, OTF or WOFF file. */
export function tablesOf(file: Buffer): Tables {
  const woff = file.toString('latin1', 0, 4) === 'wOFF';
  const entries = Array.from({ length: file.readUInt16BE(woff ? 12 : 4) }, (_, i) => {
    const at = woff ? 44 + 20 * i : 12 + 16 * i;
    const [offset, stored] = (woff ? [4, 8] : [8, 12]).map((field) =>
      file.readUInt32BE(at + field),
    );
    const bytes = file.subarray(offset, offset + stored);
    const packed = woff && stored < file.readUInt32BE(at + 12);
    return [file.toString('latin1', at, at + 4), packed ? inflateSync(bytes) : Buffer.from(bytes)];
  });
  return Object.fromEntries(entries);
}

/** A TTF file of these tables, which lies `start` bytes into a larger file. */
export function fileOf(tables: Tables, start = 0): Buffer {
  const entries = Object.entries(tables);
  const header = Buffer.alloc(12 + 16 * entries.length);
  header.writeUInt32BE(0x10000);
  header.writeUInt16BE(entries.length, 4);
  let offset = start + header.length;
  entries.forEach(([tag, { length }], i) => {
    header.write(tag, 12 + 16 * i, 'latin1');
    header.writeUInt32BE(offset, 20 + 16 * i);
    header.writeUInt32BE(length, 24 + 16 * i);
    offset += length;
  });
  return Buffer.concat([header, ...Object.values(tables)]);
}

export function collectionOf(...faces: Tables[]): Buffer {
  const starts = [12 + 4 * faces.length];
  const files = faces.map((tables, i) => {
    const file = fileOf(tables, starts[i]);
    starts.push(starts[i] + file.length);
    return file;
  });
  const header = [Buffer.from('ttcf'), words(1, 0, 0, faces.length)];
  return Buffer.concat([...header, ...starts.slice(0, -1).map(long), ...files]);
}

export const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer).swap16();
const long = (value: number) => words(value >>> 16, value);

export const without = (tables: Tables, ...tags: string[]): Tables =>
  Object.fromEntries(Object.entries(tables).filter(([tag]) => !tags.includes(tag)));

/**
 * A WOFF2 file again, with its hmtx table transformed as the format's specification says. The left
 * bearings of the glyphs that have a width of their own are left out.
 */
export function withTransformedHmtx(file: Buffer): Buffer {
  const [HHEA, HMTX, GLYF, LOCA] = [2, 3, 10, 11];
  let at = 48;
  const readNumber = () => {
    let value = 0;
    do value = value * 128 + (file[at] & 127);
    while (file[at++] & 128);
    return value;
  };
  const entries = Array.from({ length: file.readUInt16BE(12) }, () => {
    const [start, tag] = [at, file[at++] & 63];
    if (tag === 63) at += 4;
    const length = readNumber();
    const stored = tag === GLYF || tag === LOCA ? readNumber() : length;
    return { tag, stored, header: file.subarray(start, at), data: Buffer.alloc(0) as Buffer };
  });
  const all = brotliDecompressSync(file.subarray(at, at + file.readUInt32BE(20)));
  entries.reduce(
    (from, it) => ((it.data = all.subarray(from, from + it.stored)), from + it.stored),
    0,
  );

  const [hhea, hmtx] = [HHEA, HMTX].map((tag) => entries.find((it) => it.tag === tag)!);
  const count = hhea.data.readUInt16BE(34);
  const widths = Array.from({ length: count }, (_, i) => hmtx.data.readUInt16BE(4 * i));
  hmtx.data = Buffer.concat([Buffer.of(1), words(...widths), hmtx.data.subarray(4 * count)]);
  const { length } = hmtx.data;
  hmtx.header = Buffer.of(64 | HMTX, ...hmtx.header.subarray(1), 128 | (length >> 7), length & 127);

  const packed = brotliCompressSync(Buffer.concat(entries.map((it) => it.data)));
  const parts = Buffer.concat([file.subarray(0, 48), ...entries.map((it) => it.header), packed]);
  const result = Buffer.concat([parts], Math.ceil(parts.length / 4) * 4);
  result.writeUInt32BE(result.length, 8);
  result.writeUInt32BE(packed.length, 20);
  return result;
}
