// What the golden pictures show: every sample, the everyday pictures, nested effects, and a start, a middle and an end of every game.
import { readFileSync } from 'node:fs';
import { view, type Scene, type SizeOptions, type Viewport } from 'sceneprint';
import * as battlesnake from 'sceneprint/battlesnake';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { pong } from 'sceneprint/pong';
import { samples } from 'sceneprint/testing';
import { playSnake } from '../../examples/bot';
import { EVERYDAY } from '../bench/everyday-scenes';
import { nestedScene } from '../support/nested-scenes';
import { playBlocks, playMaze, playPong } from '../../examples/bots';

export interface Still {
  readonly name: string;
  readonly scene: Scene;
  readonly options: SizeOptions;
  readonly viewport?: Viewport;
}

const [{ frames }] = battlesnake.parseGames(
  readFileSync('fixtures/battlesnake/export.jsonl', 'utf8'),
);

const GAMES: Record<string, Scene[]> = {
  snake: [...playSnake(10)].map(view),
  blocks: [...playBlocks(1)].map(blocks.view),
  pong: [...playPong(1)].map(pong.view),
  maze: [...playMaze(1)].map(maze.view),
  battlesnake: frames.map(battlesnake.createView({ scoreboard: true })),
};

export const STILLS: Still[] = [
  ...samples.map(({ name, scene, viewport }) => ({
    name: `sample-${name.toLowerCase().replace(/\W+/g, '-')}`,
    scene,
    viewport,
    options: {},
  })),
  ...EVERYDAY.map(({ name, scene }) => ({
    name: `everyday-${name}`,
    scene: scene(0),
    options: { width: 200 },
  })),
  ...[1, 2, 5, 8, 11, 26].map((seed) => ({
    name: `nested-${seed}`,
    scene: nestedScene(seed),
    options: {},
  })),
  ...Object.entries(GAMES).flatMap(([game, scenes]) => [
    { name: `${game}-start`, scene: scenes[0], options: {} },
    { name: `${game}-middle`, scene: scenes[scenes.length >> 1], options: { width: 256 } },
    {
      name: `${game}-end`,
      scene: scenes.at(-1)!,
      options: { width: 300, height: 160, crisp: true },
    },
  ]),
];

export const ANIMATIONS = Object.entries(GAMES).map(([name, scenes]) => ({
  name,
  scenes: scenes.slice(0, 12),
  options: { width: 128 },
}));
