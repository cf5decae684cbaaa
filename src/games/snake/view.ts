import { checked } from '../../check/expect';
import { optionsOf } from '../../check/options';
import type { Point } from '../../geometry/plane';
import { rect, text } from '../../scene/builders/shapes';
import { checkScene } from '../../scene/check';
import type { Rect, Scene } from '../../scene/nodes';
import { boardSize } from '../shared/checks';
import { CELL, onBoard } from '../shared/grid';
import { overlay, type Messages } from '../shared/overlay';
import type { Board } from './rules';

/** Colours and wording for a view of Snake. What is left out stays as `view` has it. */
export interface Theme {
  readonly background?: string | undefined;
  readonly apple?: string | undefined;
  readonly head?: string | undefined;
  readonly body?: string | undefined;
  /** The colour of all text. */
  readonly text?: string | undefined;
  /** The line in the top left corner. */
  readonly score?: ((score: number) => string) | undefined;
  /** The headline and the hint for each status that stops play. */
  readonly messages?: Partial<Messages> | undefined;
}

const COLORS = {
  background: '#111111',
  apple: '#e53935',
  head: '#7cb342',
  body: '#43a047',
  text: '#ffffff',
} as const;

/** A board cell, one unit in from each edge so that neighbours stay apart. */
const square = ({ x, y }: Point, color: string): Rect =>
  rect(x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2, color);

function draw(board: Board, theme: Theme): Scene {
  const { background = COLORS.background, apple = COLORS.apple, text: ink = COLORS.text } = theme;
  const { head = COLORS.head, body = COLORS.body } = theme;
  const [width, height] = [board.width * CELL, board.height * CELL];
  return [
    rect(0, 0, width, height, background),
    ...(board.apple ? [square(board.apple, apple)] : []),
    ...board.snake.map((cell, i) => square(cell, i === 0 ? head : body)),
    text(6, 18, theme.score?.(board.score) ?? `Score: ${board.score}`, ink, 16),
    ...overlay(board.status, { x: width / 2, y: height / 2 }, ink, theme.messages),
  ];
}

/**
 * The picture of a game of Snake, `CELL` units a cell.
 *
 * @example
 * ```ts
 * const markup = svg().render(view(newGame(42)));
 * ```
 */
export const view = (board: Board): Scene => draw(board, {});

/**
 * A `view` of Snake with other colours or wording.
 *
 * @example
 * ```ts
 * const view = createView({ background: 'white', text: 'black', score: (n) => `Punkte: ${n}` });
 * ```
 */
export function createView(theme: Theme = {}): (board: Board) => Scene {
  const names = [...Object.keys(COLORS), 'score', 'messages'];
  checked('INVALID_OPTION', () => optionsOf(theme, names, 'theme'));
  return (board) => draw(board, theme);
}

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
