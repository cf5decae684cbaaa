/**
 * A scene, or a whole game, as a React component.
 *
 * @packageDocumentation
 */

'use client';

export { GameCanvas, type GameCanvasProps } from './runtime/react/game-canvas';
export { SceneCanvas, type SceneCanvasProps } from './runtime/react/scene-canvas';
