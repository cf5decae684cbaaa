// Runs in Firefox: draws the samples, plays games, and posts what it saw.
import { snake } from 'sceneprint';
import { mount, mountWorker, type Clock } from 'sceneprint/runtime';
import { kit } from './pictures.page';
import { lever } from './runtime/games';

const errors: string[] = [];
addEventListener('error', ({ message }) => errors.push(message));

async function frames(count = 3) {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
}

/** A new canvas, alone on the page. */
function newCanvas() {
  document.body.innerHTML = '<div style="transform-origin: 0 0"><canvas></canvas></div>';
  return document.querySelector('canvas')!;
}

const tap = (key: string) =>
  ['keydown', 'keyup'].forEach((type) => dispatchEvent(new KeyboardEvent(type, { key })));

/** The colour in the middle of a cell of Snake. */
function cell(canvas: HTMLCanvasElement, x: number, y: number) {
  const at = (n: number) => Math.floor(((n + 0.5) * canvas.width) / 20);
  const [r, g, b] = canvas.getContext('2d')!.getImageData(at(x), at(y), 1, 1).data;
  return `#${((r << 16) | (g << 8) | b).toString(16).padStart(6, '0')}`;
}

let onFrame: (now: number) => void;
let time = 0;
const clock: Clock = (it) => ((onFrame = it), () => {});
const advance = (ms: number) => [0, ms, 0].forEach((step) => onFrame((time += step)));

async function pictures() {
  const { font, orders } = await (await fetch('/orders')).json();
  await kit.loadFont(font);
  const drawn = {};
  for (const [id, ...order] of orders)
    drawn[id] = await kit.drawSample(...(order as [any, any, any]));
  return drawn;
}

async function conformance() {
  const ctx = kit.context(300, 200);
  return [
    await kit.checkInterpreter(kit.canvas(ctx), { toImage: () => kit.imageOf(ctx) }),
    await kit.checkInterpreter(kit.svg(), {
      toImage: (it) => kit.drawnMarkup(it).then(kit.imageOf),
    }),
  ];
}

function steering() {
  const canvas = newCanvas();
  const game = mount(canvas, snake, { seed: 1, clock });
  tap('ArrowUp');
  advance(150);
  game.stop();
  tap('ArrowLeft');
  return { cells: [cell(canvas, 10, 9), cell(canvas, 10, 10)], actions: game.replay().actions };
}

function shortPress() {
  const game = mount(newCanvas(), lever(0), { clock });
  tap('q');
  advance(64);
  game.stop();
  return game.state();
}

async function sizes() {
  const canvas = newCanvas();
  const game = mount(canvas, snake, { seed: 1, clock });
  advance(0);
  const seen = {};
  // Firefox applies `zoom` twice to `contain-intrinsic-size`, so under zoom the canvas gets a width.
  for (const css of ['', 'scale: 1.5', 'width: 300px', 'width: 300px; zoom: 2']) {
    canvas.parentElement!.style.cssText = css;
    canvas.style.width = css.includes('width') ? '100%' : '';
    await frames();
    seen[css] = [canvas.width, canvas.height, cell(canvas, 10, 10)];
  }
  game.stop();
  return seen;
}

/** Each game runs by the display's own clock until the snake has reached the wall. */
async function live() {
  const worker = new Worker('/worker.js?snake', { type: 'module' });
  const canvases = [newCanvas(), document.body.appendChild(document.createElement('canvas'))];
  const games = [
    mount(canvases[0], snake, { seed: 1 }),
    mountWorker<any>(canvases[1], worker, { seed: 1 }),
  ];
  for (const game of games) while ((await game.state()).status === 'Playing') await frames(1);
  await frames();
  for (const game of games) game.stop();
  return canvases.map((canvas) => cell(canvas, 19, 10));
}

const report: Record<string, unknown> = { errors };
for (const [name, step] of Object.entries({
  pictures,
  conformance,
  steering,
  shortPress,
  sizes,
  live,
})) {
  try {
    report[name] = await step();
  } catch (error) {
    errors.push(`${name}: ${error}`);
  }
}
await fetch('/report', { method: 'POST', body: JSON.stringify(report) });
