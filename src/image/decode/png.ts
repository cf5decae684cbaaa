// Reading a PNG. fflate decompresses it. The rest is here because the decoders that run anywhere
// inflate without bound, and misread interlaced files of fewer than 8 bits.
import { cutOff, damaged, onCanvas, type Decoded } from './file';
import { inflate, readChunks, type Header } from './png-chunks';
import { colorReader, colorSpaceOf } from './png-colors';

/** The pixels of a pass: the first one's column and row, and the steps to the next. */
type Lattice = readonly [x: number, y: number, across: number, down: number];

const WHOLE: readonly Lattice[] = [[0, 0, 1, 1]];
const ADAM7: readonly Lattice[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** A smaller picture, which is stored as rows of its own. An interlaced file has up to seven. */
interface Pass {
  readonly lattice: Lattice;
  readonly columns: number;
  readonly rows: number;
  readonly rowBytes: number;
}

const passesOf = ({ width, height, depth, channels, interlaced }: Header): Pass[] =>
  (interlaced ? ADAM7 : WHOLE)
    .map((lattice) => {
      const [x, y, across, down] = lattice;
      const columns = Math.ceil((width - x) / across);
      const rowBytes = Math.ceil((columns * channels * depth) / 8);
      return { lattice, columns, rows: Math.ceil((height - y) / down), rowBytes };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);

/** Whichever neighbour is nearest to `left + up - corner`. */
function paeth(left: number, up: number, corner: number): number {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}

/** Undoes a row's filter in place. A byte's neighbour to the left is `step` bytes before it. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  switch (filter) {
    case 0:
      return;
    case 1:
      for (let i = step; i < length; i++) row[i] += row[i - step];
      return;
    case 2:
      for (let i = 0; i < length; i++) row[i] += above[i];
      return;
    case 3:
      for (let i = 0; i < step; i++) row[i] += above[i] >> 1;
      for (let i = step; i < length; i++) row[i] += (row[i - step] + above[i]) >> 1;
      return;
    case 4:
      for (let i = 0; i < step; i++) row[i] += above[i];
      for (let i = step; i < length; i++) row[i] += paeth(row[i - step], above[i], above[i - step]);
      return;
    default:
      damaged('PNG', `a row has the unknown filter ${filter}`);
  }
}

export function decodePng(bytes: Uint8Array, maxPixels: number): Decoded {
  const chunks = readChunks(bytes, maxPixels);
  const { header, frame } = chunks;
  const { width, height } = frame;
  const { depth, channels } = header;
  const colorAt = colorReader(chunks);
  const passes = passesOf({ ...header, width, height });
  const length = passes.reduce((sum, { rows, rowBytes }) => sum + rows * (1 + rowBytes), 0);
  const stored = inflate(chunks.compressed, length);
  if (!stored && chunks.isCutOff) cutOff('PNG', bytes);
  if (!stored) return damaged('PNG', 'it has too few pixels for its size');

  const colors = new Int32Array(width * height);
  const data = new Uint8ClampedArray(colors.buffer);
  let at = 0;
  for (const { lattice, columns, rows, rowBytes } of passes) {
    const [left, top, across, down] = lattice;
    let above: Uint8Array = new Uint8Array(rowBytes);
    for (let y = 0; y < rows; y++, at += 1 + rowBytes) {
      const row = stored.subarray(at + 1, at + 1 + rowBytes);
      unfilter(stored[at], row, above, Math.ceil((depth * channels) / 8));
      const start = (top + y * down) * width + left;
      if (channels === 4 && depth === 8 && across === 1) data.set(row, 4 * start);
      else for (let x = 0; x < columns; x++) colors[start + x * across] = colorAt(row, x);
      above = row;
    }
  }
  return {
    width: header.width,
    height: header.height,
    data: onCanvas(data, frame, header),
    exif: chunks.others.get('eXIf'),
    colorSpace: colorSpaceOf(chunks),
  };
}
