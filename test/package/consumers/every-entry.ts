// A program as a user wrote it against 1.0.0, with every export of every entry point. Never edit it:
// if it stops compiling or its output changes, a release has broken its users.
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import * as root from 'sceneprint';
import type { Action, Game, Image, Interpreter, Scene, SizeOptions } from 'sceneprint';
import { apng, gif, type AnimationFrame, type AnimationOptions } from 'sceneprint/animate';
import type { Animator } from 'sceneprint/animate';
import * as battlesnake from 'sceneprint/battlesnake';
import { blocks, changes } from 'sceneprint/blocks';
import { createMaze, maze } from 'sceneprint/maze';
import { png, rgba, thumbnail, type RasterOptions } from 'sceneprint/png';
import { createPong, pong } from 'sceneprint/pong';
import { GameCanvas, SceneCanvas } from 'sceneprint/react';
import { bindInput, keyboard, mount, mountWorker, run, serveGame } from 'sceneprint/runtime';
import { checkInterpreter, recorder, samples, spy } from 'sceneprint/testing';

const say = (...values: unknown[]): void => console.log(values.join(' '));
const sizeOf = (file: Uint8Array): string =>
  [16, 20].map((at) => new DataView(file.buffer).getUint32(at)).join('x');

const image: Image = { width: 1, height: 1, data: [1, 2, 3, 255] };
const scene: Scene = [
  root.rect(0, 0, 40, 20, 'navy'),
  root.pixels(0, 0, 2, 2, image),
  root.sprite(4, 0, ['r.'], { r: 'red' }, 2),
  root.circle(30, 10, 4, 'gold'),
  root.polygon([{ x: 9, y: 9 }], 'red'),
  root.line(0, 19, 40, 19, 1, 'white'),
  root.roundRect(10, 2, 6, 6, 2, 'teal'),
  root.wedge(20, 10, 4, 0, 1, 'lime'),
  root.text(2, 16, 'hi', 'white', 8, 'left'),
];
const sheet = root.tile([root.scale(scene, 2), root.translate(scene, 0, 0)], {
  columns: 2,
  gap: 1,
});
say('scenes', root.viewportOf(sheet).width, root.measureText('Score: 7', 16), root.CELL);
// The upgrade step of 3.0: `parseScene` lowers, so both sides go through it.
const stored = root.parseScene(JSON.parse(JSON.stringify(scene)));
say('stored', root.diff(root.parseScene(scene), stored).length);

const size: SizeOptions = { width: 80, background: 'white', crisp: true };
say('svg', root.svg(size).render(scene).includes('>hi</text>'));
say('ascii', JSON.stringify(root.ascii({ glyphs: { '#000080': '~' } }).render(scene.slice(0, 1))));
say('ansi', root.ansi({ cell: 20 }).render(scene).includes('\x1b[48;2;0;0;128m'));
const count = root.defineInterpreter<number, number>({
  shapes: { Rect: () => 1, Text: () => 10 },
  combine: (parts) => parts.reduce((sum, part) => sum + part, 0),
});
say('own', count.render([scene[0]!, scene[8]!]));
try {
  root.parseScene([root.rect(0, 0, 1, 1, 'gren')]);
} catch (error) {
  say('error', error instanceof root.SceneprintError && error.code);
}

const fonts: readonly string[] = [];
const options: RasterOptions = { ...size, fonts };
const asPng: Interpreter<Uint8Array> = png(options);
say('png', sizeOf(asPng.render(scene)), sizeOf(thumbnail(root.newGame(1), { width: 64 })));
say('rgba', rgba().render(scene).data.slice(0, 4).join());

const timing: AnimationOptions = { delay: 50, hold: 0, loop: 2, fonts };
const frames: AnimationFrame[] = [scene, { scene: scene.slice(0, 1), delay: 20 }];
const own: Animator<Uint8Array> = { render: (all) => new Uint8Array([...all].length) };
const animators = [gif(timing), apng(timing), own];
say('animate', ...animators.map((animator) => animator.render(frames)[1]));

const actions: Action[] = [{ tag: 'Turn', direction: 'Up' }, { tag: 'Tick' }];
const states = [...root.history(root.newGame(42), actions)];
const last = root.replay(root.initialState(7), actions);
say('snake', states.length, JSON.stringify(root.update(last, { tag: 'Tick' }).snake[0]));
say('views', root.createView({})(last).length === root.view(last).length);
say('board', root.sceneToAscii(root.view(last), 20, 20).length > 0);
const file = root.stringifyReplay({ sceneprint: 1, game: 'snake', seed: 42, actions });
say('replay', root.parseReplay(file, root.snake).actions.length, root.parseReplay(file).game);

function step<State, Move>(game: Game<State, Move>): string {
  const state = game.update(game.newGame(1), { tag: 'Tick' });
  return `${game.name}:${game.view(state).length > 1}:${game.delay(state) > 0}`;
}
say(step(root.createSnake({ size: { width: 8, height: 8 } })), step(blocks), step(pong));
say(step(createPong({ computer: true })), step(maze), step(createMaze({})));
say('changes', changes(blocks.newGame(1), blocks.newGame(1)).length);

const snakes = [{ id: 'a', name: 'A', health: 9, body: [{ x: 0, y: 0 }] }];
const move = JSON.stringify({ turn: 3, board: { width: 3, height: 3, food: [], snakes } });
const frame = battlesnake.parseGames(move)[0]!.frames[0]!;
const boards = [battlesnake.view, battlesnake.createView({ scoreboard: true })];
say(
  'battlesnake',
  frame.turn,
  ...boards.map((view) => view(frame).some((it) => it.tag === 'Text')),
);

const screen = recorder();
let onFrame = (now: number): void => void now;
const live = run(root.snake, {
  interpreter: spy(screen),
  seed: 1,
  clock: (callback) => ((onFrame = callback), () => {}),
});
keyboard(root.snake.keys!, live.dispatch).down('ArrowUp');
onFrame(0);
live.stop();
say('runtime', screen.scenes.length, live.replay().actions.length);

const canvases = [
  createElement(SceneCanvas, { scene }),
  createElement(GameCanvas<root.GameState, Action>, { game: root.snake, seed: 1 }),
];
say('react', ...canvases.map((it) => renderToStaticMarkup(it).startsWith('<canvas')));
void checkInterpreter(rgba(), { toImage: (it) => it }).then((problems) =>
  say('testing', samples.length > 0, problems.length),
);

/** What needs a page is only compiled. */
export function inPage(element: HTMLCanvasElement, worker: Worker): void {
  root.canvas(element.getContext('2d')!, size).render(scene);
  root.drawScene(scene, { viewport: { width: 9, height: 9 } })(element.getContext('2d')!);
  const { dispatch, mute } = mount(element, root.snake, { seed: 1, crisp: false });
  mute(true);
  bindInput(element, root.snake.keys!, dispatch)();
  mountWorker(element, worker).stop();
  serveGame(root.snake);
}
