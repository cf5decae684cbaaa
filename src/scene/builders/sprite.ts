import { checked, fail, limit, list, object, show, string } from '../../check/expect';
import { MAX_PIXELS, MAX_SIDE } from '../../check/limits';
import { color } from '../../color/normal';
import { channels, pack } from '../../color/packed';
import type { Image } from '../../image/image';
import type { Pixels } from '../nodes';
import { checkNumbers } from './arguments';
import { pixels } from './shapes';

function imageFor(rows: readonly string[], palette: Readonly<Record<string, string>>): Image {
  const grid = list(rows, 'sprite rows', (row) => [...string(row, '')]);
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  limit(Math.max(width, grid.length), 'sprite rows', MAX_SIDE, 'px');
  limit(width * grid.length, 'sprite rows', MAX_PIXELS, 'pixels');

  const colors = new Map<string, readonly number[]>([
    [' ', []],
    ['.', []],
  ]);
  for (const [key, css] of Object.entries(object(palette, 'sprite palette'))) {
    colors.set(key, channels(pack(color(css, `sprite palette[${show(key)}]`))));
  }
  const data = new Uint8ClampedArray(width * grid.length * 4);
  grid.forEach((row, y) =>
    row.forEach((key, x) => {
      const rgba =
        colors.get(key) ?? fail(`sprite rows[${y}][${x}]`, `${show(key)} is not in the palette`);
      data.set(rgba, (y * width + x) * 4);
    }),
  );
  return { width, height: grid.length, data };
}

/**
 * Pixel art from rows of characters, each `cell` units square. `palette` gives each character its
 * colour; a space or a dot that it does not name is transparent.
 *
 * @example
 * ```ts
 * sprite(10, 10, ['.r.', 'rrr'], { r: 'red' }, 4);
 * ```
 */
export function sprite(
  x: number,
  y: number,
  rows: readonly string[],
  palette: Readonly<Record<string, string>>,
  cell = 1,
): Pixels {
  checkNumbers('sprite', { x, y, cell });
  const image = checked('INVALID_SCENE', () => imageFor(rows, palette));
  return pixels(x, y, image.width * cell, image.height * cell, image);
}
