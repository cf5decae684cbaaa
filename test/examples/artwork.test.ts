// The chess, tile map, card deal and hex examples: each script is run, and what it writes is decoded.
import { GifReader } from 'omggif';
import { expect, test, vi } from 'vitest';
import { playGif } from '../support/animations';
import { decodePng, pixelAt } from '../support/decode';

const written = vi.hoisted(() => new Map<string, Uint8Array>());
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const isOutput = (path: unknown) => String(path).startsWith('out/');
  return {
    ...fs,
    mkdirSync: (path: string, options: object) => isOutput(path) || fs.mkdirSync(path, options),
    writeFileSync: (path: string, bytes: Uint8Array) =>
      isOutput(path) ? written.set(path, bytes) : fs.writeFileSync(path, bytes),
  };
});
vi.spyOn(console, 'log').mockImplementation(() => {});

function largest(name: string) {
  const pictures = [128, 256, 600].map((width) =>
    decodePng(written.get(`out/${name}-${width}.png`)!),
  );
  expect(pictures.map(({ width }) => width)).toEqual([128, 256, 600]);
  return pictures[2];
}

test('chess shows the pieces, the last move and an arrow, and plays a game to its mate', async () => {
  await import('../../examples/chess/main');
  const picture = largest('chess/position');
  const at = (file: number, rank: number, dx: number, dy: number) =>
    pixelAt(picture, file * 75 + dx, (8 - rank) * 75 + dy);
  expect(at(4, 4, 33, 22)).toEqual([255, 250, 240, 255]); // The white pawn on e4.
  expect(at(4, 5, 33, 22)).toEqual([75, 70, 89, 255]); // The black pawn on e5.
  expect(at(5, 6, 3, 3)).not.toEqual(at(7, 6, 3, 3)); // The knight has left f6.
  expect(at(1, 6, 37, 37)[2]).toBeLessThan(60); // The arrow passes b6.

  const game = new GifReader(written.get('out/chess/game.gif')!);
  expect(game.numFrames()).toBe(1 + 33 * 10); // Each move slides in ten steps.
  const last = { width: 400, data: new Uint8Array(400 * 400 * 4) };
  for (let i = 0; i < game.numFrames(); i++) game.decodeAndBlitFrameRGBA(i, last.data);
  const [red, green] = pixelAt(last, 4 * 50 + 12, 36); // Beside the king on e8.
  expect(red - green).toBeGreaterThan(60);
});

test('the tile map is opaque, clear near the hero and dark far away', async () => {
  await import('../../examples/tiles/main');
  const picture = largest('tiles/map');
  expect(picture.data.every((byte, i) => i % 4 < 3 || byte === 255)).toBe(true);
  const blueOfRiver = (y: number) => pixelAt(picture, 366, y)[2];
  expect(blueOfRiver(180)).toBeGreaterThan(185);
  expect(blueOfRiver(390)).toBeLessThan(110);
});

/** The frames of a GIF that a script wrote. */
function framesOf(path: string) {
  const { width } = new GifReader(written.get(path)!);
  return playGif(written.get(path)!).map(({ data }) => ({ width, data }));
}

test('the camera keeps the hero in the middle while the map moves', async () => {
  await import('../../examples/tiles/main');
  const walk = framesOf('out/tiles/walk.gif').slice(0, 80);
  const reds = (x: number, y: number) => walk.map((it) => pixelAt(it, x, y)[0]);
  const spread = (levels: number[]) => Math.max(...levels) - Math.min(...levels);
  expect(spread(reds(4 * 48 + 22, 2 * 48 + 31))).toBeLessThanOrEqual(32); // The hero's tunic.
  expect(spread(reds(6 * 48, 2 * 48 + 24))).toBeGreaterThan(100);
});

test('the deal empties the deck, and flips the last card', async () => {
  await import('../../examples/deal/main');
  const deal = framesOf('out/deal/deal.gif');
  const strongest = (frame: number, x: number, y: number) => {
    const [red, green, blue] = pixelAt(deal.at(frame)!, x, y);
    return ['red', 'green', 'blue'][[red, green, blue].indexOf(Math.max(red, green, blue))];
  };
  expect([strongest(0, 50, 90), strongest(-1, 50, 90)]).toEqual(['blue', 'green']);
  expect([strongest(5 * 15, 400, 105), strongest(-1, 388, 133)]).toEqual(['blue', 'red']);
});

test('the hex board has a lake in its middle and an outline round the selected unit', async () => {
  await import('../../examples/hex/main');
  const picture = largest('hex/board');
  expect(pixelAt(picture, 300, 275)).toEqual([77, 159, 214, 255]);
  expect(pixelAt(picture, 104, 300)).toEqual([255, 255, 255, 255]);
});
