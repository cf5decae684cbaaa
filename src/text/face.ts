// What a face's tables say about it as a whole. Reading past the end of a table throws.
import type { Shaper } from './engine';
import { Reader, type Tables } from './engine/reader';

export interface Axis {
  readonly min: number;
  readonly default: number;
  readonly max: number;
}

/** Lengths are in ems. */
export interface Face {
  readonly shaper: Shaper;
  readonly tags: ReadonlySet<string>;
  readonly name: string;
  /** The name that CSS knows it by, such as `Inter` for Inter Light. */
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  readonly xHeight: number;
  /** The axes of a variable font, by their tags. */
  readonly axes: Partial<Record<string, Axis>>;
  /** The pairs of an old font's kern table, which this build of HarfBuzz does not read. */
  readonly kerning: ReadonlyMap<number, number>;
}

export const [FAMILY, FULL_NAME, POSTSCRIPT_NAME, TYPOGRAPHIC_FAMILY] = [1, 4, 6, 16];
const [MACINTOSH, US_ENGLISH] = [1, 0x409];

export const tableAt = (tables: Tables, tag: string, offset: number): Reader =>
  new Reader(tables.get(tag) ?? new Uint8Array(), offset);

/** An entry of the name table, in English if it is there. */
export function nameIn(tables: Tables, wanted: number): string | undefined {
  if (!tables.has('name')) return undefined;
  const records = tableAt(tables, 'name', 2);
  const [count, strings] = [records.u16(), records.u16()];
  let found: string | undefined;
  for (let i = 0; i < count; i++) {
    const [platform, , language, id, length, offset] = Array.from({ length: 6 }, () =>
      records.u16(),
    );
    if (id !== wanted || (found && language !== US_ENGLISH)) continue;
    const text = tableAt(tables, 'name', strings + offset);
    const isWide = platform !== MACINTOSH;
    const codes = Array.from({ length: isWide ? length >> 1 : length }, () =>
      isWide ? text.u16() : text.u8(),
    );
    found = String.fromCharCode(...codes);
    if (language === US_ENGLISH) break;
  }
  return found;
}

export const fullNameIn = (tables: Tables): string =>
  nameIn(tables, FULL_NAME) ?? nameIn(tables, POSTSCRIPT_NAME) ?? 'unnamed';

function axesIn(tables: Tables): Face['axes'] {
  if (!tables.has('fvar') || !(tables.has('gvar') || tables.has('CFF2'))) return {};
  const header = tableAt(tables, 'fvar', 4);
  const [start, count, size] = [header.u16(), header.skip(2).u16(), header.u16()];
  const axes = Array.from({ length: count }, (_, i) => {
    const record = tableAt(tables, 'fvar', start + i * size);
    const fixed = (): number => (record.u32() | 0) / 65_536;
    return [record.tag(), { min: fixed(), default: fixed(), max: fixed() }] as const;
  });
  return Object.fromEntries(axes);
}

export const pairOf = (left: number, right: number): number => left * 0x10000 + right;

/** Reads the horizontal lists of pairs, in Microsoft's form of the table or in Apple's. */
function kerningIn(tables: Tables, em: number): Map<number, number> {
  const pairs = new Map<number, number>();
  const size = tables.get('kern')?.length;
  if (!size) return pairs;
  const table = tableAt(tables, 'kern', 0);
  const isApple = table.u16() === 1;
  const lists = isApple ? table.skip(2).u32() : table.u16();
  for (let i = 0; i < lists && table.position < size; i++) {
    const start = table.position;
    const length = isApple ? table.u32() : table.skip(2).u16();
    if (table.u16() !== (isApple ? 0 : 1)) {
      table.position = Math.max(start + length, table.position);
      continue;
    }
    // The count is read and not the length, which overflows in many fonts.
    const count = table.skip(isApple ? 2 : 0).u16();
    table.skip(6);
    for (let pair = 0; pair < count && table.position + 6 <= size; pair++)
      pairs.set(pairOf(table.u16(), table.u16()), table.i16() / em);
  }
  return pairs;
}

function hasKernFeature(tables: Tables): boolean {
  if (!tables.get('GPOS')?.length) return false;
  const features = tableAt(tables, 'GPOS', tableAt(tables, 'GPOS', 6).u16());
  const tags = Array.from({ length: features.u16() }, () => features.bytes(6).subarray(0, 4));
  return tags.some((tag) => String.fromCharCode(...tag) === 'kern');
}

export function faceOf(tables: Tables, shaper: Shaper): Face {
  const em = tableAt(tables, 'head', 18).u16();
  // The OS/2 table may be missing, and its early versions are shorter.
  const os2 = (offset: number): number =>
    offset + 2 <= (tables.get('OS/2')?.length ?? 0) ? tableAt(tables, 'OS/2', offset).i16() : 0;
  const name = fullNameIn(tables);
  return {
    shaper,
    tags: new Set(tables.keys()),
    name,
    family: nameIn(tables, TYPOGRAPHIC_FAMILY) ?? nameIn(tables, FAMILY) ?? name,
    weight: os2(4) || 400,
    italic: (os2(62) & 1) === 1,
    xHeight: os2(86) / em || 1 / 2,
    axes: axesIn(tables),
    kerning: hasKernFeature(tables) ? new Map() : kerningIn(tables, em),
  };
}
