import { isObject, positive } from '../check/expect';
import type { Viewport } from '../geometry/plane';

/** Checks a `cell` option: scene units to one character, as one number or as a width and a height. */
export function cellSize(value: unknown): Viewport {
  if (!isObject(value)) return { width: positive(value, 'cell'), height: value as number };
  return {
    width: positive(value.width, 'cell.width'),
    height: positive(value.height, 'cell.height'),
  };
}
