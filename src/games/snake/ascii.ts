import { checked } from '../../check/expect';
import { checkScene } from '../../scene/parse';
import type { Scene } from '../../scene/shapes';
import { CELL, onBoard } from '../shared/grid';
import { boardSize } from '../shared/size';
import { COLORS } from './view';

const GLYPHS: Readonly<Record<string, string>> = {
  [COLORS.head]: '#',
  [COLORS.body]: '#',
  [COLORS.apple]: '@',
};

/**
 * A scene from `view` as `height` rows of `width` characters: `#` for the snake, `@` for the apple
 * and `.` elsewhere, with no text. For any other scene, use the `ascii` interpreter.
 */
export function sceneToAscii(scene: Scene, width: number, height: number): string {
  checked('INVALID_OPTION', () => boardSize({ width, height }));
  const rows = Array.from({ length: height }, () => Array<string>(width).fill('.'));
  for (const shape of checkScene(scene)) {
    if (shape.tag !== 'Rect' || !(shape.color in GLYPHS)) continue;
    const cell = { x: Math.floor(shape.x / CELL), y: Math.floor(shape.y / CELL) };
    if (onBoard(cell, width, height)) rows[cell.y][cell.x] = GLYPHS[shape.color];
  }
  return rows.map((row) => row.join('')).join('\n');
}
