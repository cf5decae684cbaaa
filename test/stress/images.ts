// Damaged image files, a long run of new avatars, and large images that are shared. Prints the outcome.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { pixels, rect, SceneprintError, svg, tile, type Scene } from 'sceneprint';
import { crop, loadImage } from 'sceneprint/image';
import { loadSvg, png } from 'sceneprint/png';
import { randomFrom } from '../bench/scenes';

const [job, folder] = process.argv.slice(2);
const [count, seed] = process.argv.slice(4).map(Number);
const random = randomFrom(seed || 1);
const below = (end: number) => Math.floor(random() * end);
const pick = <T>(items: readonly T[]) => items[below(items.length)];
const peak = () => Math.round(process.resourceUsage().maxRSS / 1024);

function outcome(act: () => unknown): string {
  try {
    act();
    return 'drawn';
  } catch (error) {
    return error instanceof SceneprintError ? error.code : `fault: ${(error as Error).stack}`;
  }
}

function spliced(file: Buffer): Buffer {
  const [at, from] = [below(file.length), below(file.length)];
  const [middle, skipped] = pick([
    [Buffer.of(below(256)), 1],
    [Buffer.of(pick([0, 1, 0x7f, 0xff])), 1],
    [Buffer.of(0xff, 0xc0 + below(64)), 2],
    [Buffer.of(), below(20)],
    [file.subarray(from, from + below(60)), 0],
  ] as const);
  return Buffer.concat([file.subarray(0, at), middle, file.subarray(at + skipped)]);
}

/** Mends a PNG's checksums, so that the damage gets past them. */
function withChecksums(file: Buffer): Buffer {
  for (let at = 8; at + 12 <= file.length;) {
    const end = at + 8 + file.readUInt32BE(at);
    if (end + 4 <= file.length) file.writeUInt32BE(crc32(file.subarray(at + 4, end)), end);
    at = end + 4;
  }
  return file;
}

const VALUES = ['', '0', '-1', '300', '-300', '1e9', '1e999', '50%', '2em', '#a', '&', '<', 'none'];
const withValue = (file: Buffer) => {
  const parts = file.toString().split(/(?<=[" (])(-?[\d.]+)/);
  parts[2 * below(parts.length >> 1) + 1] = pick(VALUES);
  return Buffer.from(parts.join(''));
};

function fuzz(
  extension: string,
  damage: (file: Buffer) => Buffer,
  read: (file: Buffer) => unknown,
) {
  const names = readdirSync(folder).filter((name) => name.endsWith(extension));
  const files = names.map((name) => readFileSync(join(folder, name)));
  const result = { drawn: 0, refused: 0, faults: [] as string[], slowest: 0 };
  process.stderr.write = (printed: unknown) => result.faults.push(`printed: ${printed}`) > 0;
  for (let i = 0; i < count; i++) {
    let file: Buffer = pick(files);
    for (let times = 1 + below(3); times > 0; times--) file = damage(file);
    const start = performance.now();
    const ended = outcome(() => read(file));
    result.slowest = Math.max(result.slowest, Math.round(performance.now() - start));
    if (ended.startsWith('fault')) result.faults.push(`${ended}\n${file.toString('base64')}`);
    else result[ended === 'drawn' ? 'drawn' : 'refused']++;
  }
  // What was damaged has spoiled no decoder.
  files.forEach(read);
  return { ...result, faults: result.faults.slice(0, 3), megabytes: peak() };
}

const drawFile = (file: Buffer) => png().render([pixels(0, 0, 9, 9, loadImage(file))]);

/** Each picture has an avatar that was decoded for it, and a crop of that. Many of them are kept alive. */
function avatars() {
  const files = ['png', 'jpeg', 'webp', 'gif'].map((it) =>
    readFileSync(join(folder, `${it}-avatar`)),
  );
  const recent: unknown[] = [];
  const start = peak();
  let middle = 0;
  for (let i = 0; i < count; i++) {
    if (i === count >> 1) middle = peak();
    const avatar = (recent[i % 500] = loadImage(files[i % files.length]));
    const face = crop(avatar, { x: i % 32, y: 8, w: 32, h: 32 });
    const scene = [
      rect(0, 0, 128, 64, 'navy'),
      pixels(8, 8, 48, 48, avatar),
      pixels(64, 8, 48, 48, face),
    ];
    png().render(scene);
    if (i % 20 === 0) svg().render(scene);
  }
  return { start, middle, end: peak() };
}

function overhanging() {
  const image = { width: 4000, height: 4000, data: new Uint8Array(64e6).fill(200) };
  const sceneOf = (w: number, sampling?: 'smooth'): Scene => [
    rect(0, 0, 16_000, 1, 'white'),
    ...Array.from({ length: 200 }, (_, i) => pixels(-i, 0, w, 1, { ...image, sampling })),
  ];
  const ended = {
    png: outcome(() => png().render(sceneOf(25_000))),
    far: outcome(() => png().render(sceneOf(1e7))),
    smooth: outcome(() => png().render(sceneOf(25_000, 'smooth'))),
    tile: outcome(() => tile([sceneOf(25_000)])),
  };
  return { ...ended, megabytes: peak() };
}

/** How many modules of WebAssembly have been compiled after each file. */
function compilations() {
  let compiled = 0;
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => (compiled++, new Module(bytes)),
  });
  return ['png', 'jpeg', 'jpeg', 'webp', 'gif', 'webp'].map((format) => {
    loadImage(readFileSync(join(folder, `${format}-avatar`)));
    return compiled;
  });
}

/** Loads the file that `folder` names. */
function photo() {
  const { width, height, data } = loadImage(readFileSync(folder));
  return {
    width,
    height,
    last: Array.from({ length: 4 }, (_, i) => data[data.length - 4 + i]),
    megabytes: peak(),
  };
}

const JOBS = {
  png: () => fuzz('.png', (file) => withChecksums(spliced(file)), drawFile),
  jpeg: () => fuzz('.jpg', spliced, drawFile),
  webp: () => fuzz('.webp', spliced, drawFile),
  gif: () => fuzz('.gif', spliced, drawFile),
  compilations,
  photo,
  svg: () =>
    fuzz(
      '.svg',
      (file) => (random() < 0.8 ? withValue : spliced)(file),
      (file) => loadSvg(file, { width: 24, height: 24 }),
    ),
  avatars,
  overhanging,
};
console.log(JSON.stringify(JOBS[job]()));
