// A Grid as a baseline JPEG file (ITU T.81).
import { ascii, joinBytes, uint16, type Bytes } from '../bytes';
import type { Grid } from '../grid';
import { isPhotographic } from '../photograph';
import { cutInto, SharedParts } from '../shared-parts';
import { quantizersOf } from './dct';
import { scanWriter } from './scan';
import { maxTokens, PART_WIDTH, partReader, sourceOf, type Source, type Unit } from './units';

const [START, END] = [0xd8, 0xd9];
const [JFIF, QUANTIZERS, FRAME, CODES, SCAN] = [0xe0, 0xdb, 0xc0, 0xc4, 0xda];
/** From this quality up, chroma has full resolution. Below it, that is halved each way. */
const FULL_CHROMA_QUALITY = 90;

/** Three components, each with its number, its blocks across and down, and its quantiser. */
const componentsOf = (unit: Unit): number[] => [
  3,
  1,
  unit === 8 ? 0x11 : 0x22,
  0,
  2,
  0x11,
  1,
  3,
  0x11,
  1,
];

const readPart = partReader();
const writeScan = scanWriter();
const sharedParts = new SharedParts<Int32Array>(({ byteLength }) => byteLength);

function* partsOf(grid: Grid, source: Source, quality: number): Generator<Int32Array> {
  const boxes = cutInto(grid, PART_WIDTH, source.unit);
  if (isPhotographic(grid)) {
    yield* sharedParts.encode(grid, boxes, quality, (box) => readPart(source, box).slice());
  } else for (const box of boxes) yield readPart(source, box);
}

const segment = (marker: number, data: readonly number[]): number[] =>
  [0xff, marker].concat(uint16(data.length + 2), data);

/** What is transparent lies on white. */
export function encodeJpeg(grid: Grid, quality: number): Bytes {
  const quantizers = quantizersOf(quality);
  const unit = quality >= FULL_CHROMA_QUALITY ? 8 : 16;
  const parts = partsOf(grid, sourceOf(grid, unit, quantizers), quality);
  const scan = writeScan(parts, maxTokens(grid.width, grid.height, unit));
  const head = [0xff, START].concat(
    // Version 1.1, square pixels, and no thumbnail.
    segment(JFIF, [...ascii('JFIF'), 0, 1, 1, 0, 0, 1, 0, 1, 0, 0]),
    ...quantizers.map(({ steps }, i) => segment(QUANTIZERS, [i, ...steps])),
    segment(FRAME, [8, ...uint16(grid.height), ...uint16(grid.width), ...componentsOf(unit)]),
    ...scan.tables.map((table) => segment(CODES, table)),
    // Each component with its two tables, and then that all 64 frequencies follow at once.
    segment(SCAN, [3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0]),
  );
  return joinBytes([new Uint8Array(head), scan.bytes, Uint8Array.of(0xff, END)]);
}
