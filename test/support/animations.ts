// Readers of animations that share no code with the writers.
import { crc32 } from 'node:zlib';
import { GifReader } from 'omggif';
import { decodePng } from './decode';

export interface Shown {
  readonly data: Uint8Array;
  readonly delay: number;
}

/** What a viewer shows of a GIF, frame by frame. */
export function playGif(bytes: Uint8Array): Shown[] {
  const reader = new GifReader(Buffer.from(bytes));
  const screen = new Uint8Array(reader.width * reader.height * 4);
  return Array.from({ length: reader.numFrames() }, (_, i) => {
    const { x, y, width, height, delay, disposal } = reader.frameInfo(i);
    reader.decodeAndBlitFrameRGBA(i, screen);
    const shown = { data: screen.slice(), delay: delay * 10 };
    for (let row = y; disposal === 2 && row < y + height; row++) {
      screen.fill(0, (row * reader.width + x) * 4, (row * reader.width + x + width) * 4);
    }
    return shown;
  });
}

export function chunksOf(bytes: Uint8Array) {
  const file = Buffer.from(bytes);
  const chunks: { type: string; data: Buffer }[] = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    const end = at + 8 + file.readUInt32BE(at);
    if (crc32(file.subarray(at + 4, end)) !== file.readUInt32BE(end)) throw new Error('Bad CRC.');
    chunks.push({
      type: file.toString('latin1', at + 4, at + 8),
      data: file.subarray(at + 8, end),
    });
  }
  return chunks;
}

function chunk(type: string, data: Buffer) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** What a viewer shows of an APNG. Each frame is made a PNG of its own, for pngjs to decode. */
export function playApng(bytes: Uint8Array): Shown[] {
  const chunks = chunksOf(bytes);
  const header = chunks[0].data;
  const stride = header.readUInt32BE(0);
  const screen = new Uint8Array(stride * header.readUInt32BE(4) * 4);
  return chunks.flatMap(({ type, data: control }, i) => {
    if (type !== 'fcTL') return [];
    const pixels = chunks[i + 1].data.subarray(chunks[i + 1].type === 'fdAT' ? 4 : 0);
    const size = Buffer.concat([control.subarray(4, 12), header.subarray(8)]);
    const parts = [chunk('IHDR', size), chunk('IDAT', pixels), chunk('IEND', Buffer.alloc(0))];
    const { width, data } = decodePng(Buffer.concat([bytes.subarray(0, 8), ...parts]));
    const [x, y, blends] = [control.readUInt32BE(12), control.readUInt32BE(16), control[25] === 1];
    for (let at = 0; at < data.length / 4; at++) {
      const alpha = data[at * 4 + 3];
      if (blends && alpha === 0) continue;
      if (control[24] !== 0 || (blends && alpha < 255))
        throw new Error('This reader cannot show that.');
      screen.set(
        data.subarray(at * 4, at * 4 + 4),
        ((y + Math.floor(at / width)) * stride + x + (at % width)) * 4,
      );
    }
    return {
      data: screen.slice(),
      delay: (control.readUInt16BE(20) * 1000) / control.readUInt16BE(22),
    };
  });
}
