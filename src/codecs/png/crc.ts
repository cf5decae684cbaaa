/** Four tables of 256 entries, so that a step takes four bytes. */
let tables: Int32Array | undefined;

function makeTables(): Int32Array {
  const made = new Int32Array(1024);
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    made[byte] = crc;
  }
  for (let i = 256; i < 1024; i++) made[i] = (made[i - 256] >>> 8) ^ made[made[i - 256] & 255];
  return made;
}

/**
 * The CRC-32 of the bytes from `from` up to `to`. node:zlib has one, but browsers do not, and
 * loading it takes longer than a first thumbnail's own drawing.
 */
export function crc32(bytes: Uint8Array, from: number, to: number): number {
  const table = (tables ??= makeTables());
  let crc = -1;
  let at = from;
  for (; at + 4 <= to; at += 4) {
    crc =
      table[768 + ((crc ^ bytes[at]) & 255)] ^
      table[512 + (((crc >>> 8) ^ bytes[at + 1]) & 255)] ^
      table[256 + (((crc >>> 16) ^ bytes[at + 2]) & 255)] ^
      table[(crc >>> 24) ^ bytes[at + 3]];
  }
  for (; at < to; at++) crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 255];
  return ~crc;
}
