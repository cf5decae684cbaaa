// The tables in a font file: a TTF or OTF, a collection, a WOFF or a WOFF2. Reading past an end throws.
import { unzlibSync } from 'fflate/browser';
import { Reader, type Tables } from './reader';
import { woff2Tables } from './woff2';

/** No real file has more faces, nor a face more tables. */
const MAX_ENTRIES = 512;

function entries(count: number): number {
  if (count > MAX_ENTRIES) throw new Error('A directory is too long.');
  return count;
}

/** The directory of one face, which starts at `start`. */
function sfntTables(file: Uint8Array, start: number): Tables {
  const count = entries(new Reader(file, start + 4).u16());
  const tables = new Map<string, Uint8Array>();
  for (let i = 0; i < count; i++) {
    const record = new Reader(file, start + 12 + 16 * i);
    const tag = record.tag();
    const offset = record.skip(4).u32();
    tables.set(tag, new Reader(file, offset).bytes(record.u32()));
  }
  return tables;
}

function woffTables(file: Uint8Array, checkSize: (bytes: number) => void): Tables {
  const records = Array.from({ length: entries(new Reader(file, 12).u16()) }, (_, i) => {
    const record = new Reader(file, 44 + 20 * i);
    const tag = record.tag();
    const stored = new Reader(file, record.u32()).bytes(record.u32());
    return { tag, stored, length: record.u32() };
  });
  checkSize(records.reduce((sum, { length }) => sum + length, 0));
  return new Map(
    records.map(({ tag, stored, length }) => [
      tag,
      stored.length < length ? unzlibSync(stored, { out: new Uint8Array(length) }) : stored,
    ]),
  );
}

/**
 * The tables of each face: there is one, unless the file is a collection. `checkSize` is told how
 * large a face is before it is unpacked.
 */
export function facesOf(file: Uint8Array, checkSize: (bytes: number) => void): Tables[] {
  const header = new Reader(file);
  const signature = header.tag();
  if (signature === 'wOFF') return [woffTables(file, checkSize)];
  if (signature === 'wOF2') return [woff2Tables(file, checkSize)];
  const starts =
    signature === 'ttcf'
      ? Array.from({ length: entries(header.skip(4).u32()) }, () => header.u32())
      : [0];
  return starts.map((start) => {
    const tables = sfntTables(file, start);
    checkSize([...tables.values()].reduce((sum, { length }) => sum + length, 0));
    return tables;
  });
}

export const sfntLength = (tables: Tables): number =>
  [...tables.values()].reduce((sum, { length }) => sum + 16 + length, 12);

/** Writes a face as a plain font file, which is all that HarfBuzz reads. */
export function writeSfnt(tables: Tables, file: Uint8Array): void {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  view.setUint32(0, 0x10000);
  view.setUint16(4, tables.size);
  let offset = 12 + 16 * tables.size;
  const sorted = [...tables].sort(([a], [b]) => (a < b ? -1 : 1));
  sorted.forEach(([tag, table], i) => {
    const record = 12 + 16 * i;
    view.setUint32(record, tagNumber(tag));
    view.setUint32(record + 8, offset);
    view.setUint32(record + 12, table.length);
    file.set(table, offset);
    offset += table.length;
  });
}

export const tagNumber = (tag: string): number =>
  [...tag].reduce((number, letter) => (number << 8) | letter.charCodeAt(0), 0);
