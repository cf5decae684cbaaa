/**
 * Scenes, the interpreters that run anywhere, and Snake.
 *
 * @packageDocumentation
 */

export type {
  Box,
  Circle,
  Image,
  Pixels,
  Point,
  Polygon,
  Rect,
  Scene,
  Shape,
  Text,
  Viewport,
} from './scene/shapes';
export { circle, pixels, polygon, rect, text } from './scene/builders';
export { diff } from './scene/diff';
export { SceneprintError, type ErrorCode } from './scene/error';
export { line, roundRect, wedge } from './scene/figures';
export { parseScene } from './scene/parse';
export type { SizeOptions } from './scene/size-options';
export { sprite } from './scene/sprite';
export { measureText } from './scene/text';
export { tile, type TileOptions } from './scene/tile';
export { scale, translate } from './scene/transform';
export { viewportOf } from './scene/viewport';

export { ansi, type AnsiOptions } from './interpreters/ansi';
export { ascii, type AsciiOptions } from './interpreters/ascii';
export { canvas, drawScene, type DrawOptions } from './interpreters/canvas';
export type { CanvasContext } from './interpreters/canvas-context';
export { defineInterpreter, type InterpreterDefinition } from './interpreters/define';
export type { Interpreter } from './interpreters/interpreter';
export { svg } from './interpreters/svg';

export type { Beep, Bindings, Direction, Game, HeldKeys, Replay, Status, Tick } from './games/game';
export { CELL } from './games/grid';
export type { Messages } from './games/overlay';
export { parseReplay, stringifyReplay } from './games/replay';

export type { Action } from './games/snake/actions';
export { sceneToAscii } from './games/snake/ascii';
export { createSnake, snake, type SnakeOptions } from './games/snake/game';
export { initialState, newGame, type Board, type GameState } from './games/snake/state';
export { history, replay, update } from './games/snake/update';
export { createView, view, type Theme } from './games/snake/view';
