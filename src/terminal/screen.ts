// A picture as the cells of a terminal, before any escape code is written.
import { fail, isObject, positive, type Fields } from '../check/expect';
import { optionsOf, OUTPUT_OPTIONS } from '../check/options';
import { over, type Packed } from '../color/packed';
import type { Viewport } from '../geometry/plane';
import type { Samples } from './sample';

/**
 * Checks the names of the options of `ascii` or `ansi`. A size in pixels is refused, unless a `cell`
 * beside it shows that it is meant for another interpreter that shares the object.
 */
export function terminalOptions(value: unknown, own: readonly string[]): Fields {
  const options = optionsOf(value, own, 'options', OUTPUT_OPTIONS);
  const size = ['width', 'height', 'scale'].find((name) => options[name] !== undefined);
  if (size && options.cell === undefined) {
    fail('options', `there is no option "${size}"; set cell, the scene units to one character`);
  }
  return options;
}

/** Checks a `cell` option: scene units to one character, as one number or as a width and a height. */
export function cellSize(value: unknown): Viewport {
  if (!isObject(value)) return { width: positive(value, 'cell'), height: value as number };
  return {
    width: positive(value.width, 'cell.width'),
    height: positive(value.height, 'cell.height'),
  };
}

/** Stands for the terminal's own colour. Every other colour of a Screen is opaque. */
export const DEFAULT: Packed = 0;

export const BLACK: Packed = 0xff000000 | 0;
export const WHITE: Packed = -1;

/** Character cells, row by row. */
export interface Screen {
  readonly columns: number;
  readonly rows: number;
  /** What each cell shows. The second cell of a wide character holds `''`. */
  readonly characters: string[];
  /** The colour of each character. */
  readonly foreground: Int32Array;
  /** The colour behind each character. */
  readonly background: Int32Array;
}

export const blankScreen = (columns: number, rows: number): Screen => ({
  columns,
  rows,
  characters: Array<string>(columns * rows).fill(' '),
  foreground: new Int32Array(columns * rows),
  background: new Int32Array(columns * rows),
});

/** A terminal has no alpha, and does not tell its background. We blend over black, the usual one. */
const opaque = (color: Packed): Packed =>
  color >>> 24 < 32 ? DEFAULT : over(BLACK, color, color >>> 24);

/** Shows two rows of samples in each row of cells, over `backdrop`. */
export function halfBlocks({ columns, rows, colors }: Samples, backdrop: Packed): Screen {
  const screen = blankScreen(columns, Math.ceil(rows / 2));
  const colorAt = (index: number): Packed =>
    index < colors.length ? opaque(over(backdrop, colors[index], colors[index] >>> 24)) : DEFAULT;
  for (let cell = 0; cell < screen.characters.length; cell++) {
    const index = cell + Math.floor(cell / columns) * columns;
    const [upper, lower] = [colorAt(index), colorAt(index + columns)];
    // A flat cell is a space, because in many fonts a block leaves a hairline between rows.
    if (upper === lower) {
      screen.background[cell] = upper;
    } else if (upper === DEFAULT) {
      screen.characters[cell] = '▄';
      screen.foreground[cell] = lower;
    } else {
      screen.characters[cell] = '▀';
      screen.foreground[cell] = upper;
      screen.background[cell] = lower;
    }
  }
  return screen;
}
