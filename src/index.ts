/**
 * Scenes, the interpreters that run anywhere, and Snake.
 *
 * @packageDocumentation
 */

export type { Box, Point, Viewport } from './geometry/plane';
export type { Matrix } from './geometry/matrix';
export type { StrokeStyle } from './geometry/stroke/style';
export type { Circle, Hints, Pixels, Polygon, Rect, Shape, Text } from './scene/nodes';
export type { Figure, Glyph, Glyphs, Gradient, Group, Path, Shadow } from './scene/nodes';
export type { Block, Boxed, Scene, SceneNode } from './scene/nodes';
export type { Image } from './image/image';
export { circle, pixels, polygon, rect, text } from './scene/builders/shapes';
export { diff } from './scene/diff/diff';
export { SceneprintError, type ErrorCode } from './check/error';
export { arrow, line, regularPolygon, roundRect, wedge } from './scene/builders/figures';
export { blur, clip, fade, group, keyed, rotate, scale } from './scene/builders/groups';
export { shadow, tint, translate, type ShadowOptions } from './scene/builders/groups';
export { gradient, type GradientOptions } from './scene/builders/gradient';
export { path, stroke, type PathOptions, type StrokeOptions } from './scene/builders/stroke';
export { parseScene, type GroupStyle } from './render/lower';
export { dataUrlOf } from './markup/image';
export type { SizeOptions } from './render/size-options';
export { sprite } from './scene/builders/sprite';
export { measureText } from './scene/text-metrics';
export { tile, type TileOptions } from './scene/builders/tile';
export { tween } from './scene/animation/tween';
export { viewportOf } from './scene/viewport';

export { boundsOf, column, label, panel, place, row } from './scene/layout';
export type { ColumnOptions, PanelOptions } from './scene/layout';
export type { PlaceOptions, RowOptions } from './scene/layout';

export { animatedSvg, type AnimatedSvgOptions } from './interpreters/animated-svg';
export type { TimingOptions } from './render/animation/frames';
export { ansi, type AnsiOptions } from './interpreters/ansi';
export { ascii, type AsciiOptions } from './interpreters/ascii';
export { canvas, drawScene, type CanvasContext, type DrawOptions } from './interpreters/canvas';
export { defineInterpreter, type InterpreterDefinition } from './interpreters/define';
export type { AnimationFrame, Animator, Interpreter } from './interpreters/interpreter';
export { svg } from './interpreters/svg';

export type { Beep, Bindings, Direction, Game, HeldKeys, Replay, Status, Tick } from './games/game';
export { CELL } from './games/shared/grid';
export type { Messages } from './games/shared/overlay';
export { parseReplay, stringifyReplay } from './games/replay';

export type { Action } from './games/snake/rules';
export { sceneToAscii } from './games/snake/view';
export { createSnake, snake, type SnakeOptions } from './games/snake/game';
export { initialState, newGame, type Board, type GameState } from './games/snake/rules';
export { history, replay, update } from './games/snake/rules';
export { createView, view, type Theme } from './games/snake/view';
