import type { Orientation } from '../orient';
import { latin1, viewOf } from './file';

const ORIENTATION_TAG = 0x0112;
const ENTRY_BYTES = 12;

/** What sets a picture upright, for each EXIF orientation but 1, which is upright already. */
const UPRIGHT: Readonly<Record<number, Orientation | undefined>> = {
  2: { flipX: true, flipY: false, turns: 0 },
  3: { flipX: false, flipY: false, turns: 2 },
  4: { flipX: false, flipY: true, turns: 0 },
  5: { flipX: false, flipY: true, turns: 1 },
  6: { flipX: false, flipY: false, turns: 1 },
  7: { flipX: true, flipY: false, turns: 1 },
  8: { flipX: false, flipY: false, turns: 3 },
};

/** What an EXIF block says must be done to its picture. A damaged one is ignored, as in browsers. */
export function orientationOf(exif: Uint8Array): Orientation | undefined {
  if (exif.length < 8) return undefined;
  const view = viewOf(exif);
  const littleEndian = latin1(exif, 0, 2) === 'II';
  const directory = view.getUint32(4, littleEndian);
  if (directory + 2 > exif.length) return undefined;
  const end = Math.min(
    exif.length,
    directory + 2 + ENTRY_BYTES * view.getUint16(directory, littleEndian),
  );
  for (let at = directory + 2; at + ENTRY_BYTES <= end; at += ENTRY_BYTES) {
    if (view.getUint16(at, littleEndian) === ORIENTATION_TAG) {
      return UPRIGHT[view.getUint16(at + 8, littleEndian)];
    }
  }
  return undefined;
}
