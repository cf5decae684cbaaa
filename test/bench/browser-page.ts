// The half of the browser benchmark that runs in Chromium.
import { canvas, view, type Board } from 'sceneprint';

type Draw = (board: Board) => void;
type Drawer = (ctx: CanvasRenderingContext2D, scale: number) => Draw;

const library: Drawer = (ctx, scale) => {
  const { render } = canvas(ctx, { scale });
  return (board) => render(view(board));
};

/** As few calls as can be: each colour is set once a frame, and the font only when it changes. */
const handWritten: Drawer = (ctx, k) => {
  const [small, large] = [16, 32].map((size) => `${size * k}px 'DejaVu Sans Mono', monospace`);
  const cell = (x: number, y: number) =>
    ctx.fillRect((x * 20 + 1) * k, (y * 20 + 1) * k, 18 * k, 18 * k);
  ctx.font = small;
  ctx.textRendering = 'geometricPrecision';
  return ({ width, height, snake, apple, score, status }) => {
    ctx.fillStyle = '#111111';
    ctx.fillRect(0, 0, width * 20 * k, height * 20 * k);
    ctx.fillStyle = '#e53935';
    if (apple) cell(apple.x, apple.y);
    ctx.fillStyle = '#7cb342';
    cell(snake[0].x, snake[0].y);
    ctx.fillStyle = '#43a047';
    for (let i = 1; i < snake.length; i++) cell(snake[i].x, snake[i].y);
    ctx.fillStyle = '#ffffff';
    ctx.fillText(`Score: ${score}`, 6 * k, 18 * k);
    if (status === 'Playing') return;
    ctx.textAlign = 'center';
    ctx.font = large;
    ctx.fillText('Game Over', width * 10 * k, height * 10 * k);
    ctx.font = small;
    ctx.fillText('Press R to restart', width * 10 * k, (height * 10 + 30) * k);
    ctx.textAlign = 'left';
  };
};

function entrant(drawer: Drawer, scale: number) {
  const side = 400 * scale;
  const element = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const ctx = element.getContext('2d', { willReadFrequently: true })!;
  return {
    draw: drawer(ctx, scale),
    // A canvas only records calls. Reading a pixel makes it paint them.
    flush: () => ctx.getImageData(0, 0, 1, 1),
    pixels: () => new Uint32Array(ctx.getImageData(0, 0, side, side).data.buffer),
  };
}

type Entrant = ReturnType<typeof entrant>;

/** Each gives the milliseconds for a batch of frames. */
const METHODS = {
  painted: ({ draw, flush }: Entrant, boards: Board[]) => {
    const start = performance.now();
    for (const board of boards) {
      draw(board);
      flush();
    }
    return performance.now() - start;
  },
  calls: ({ draw, flush }: Entrant, boards: Board[]) => {
    const start = performance.now();
    for (const board of boards) draw(board);
    const time = performance.now() - start;
    flush();
    return time;
  },
};

export type Method = keyof typeof METHODS;

/** How many of the boards the two draw differently, in any pixel. */
export function differing(boards: Board[], scale: number) {
  const both = [library, handWritten].map((drawer) => entrant(drawer, scale));
  return boards.filter((board) => {
    const [ours, theirs] = both.map(({ draw, pixels }) => (draw(board), pixels()));
    return ours.some((pixel, i) => pixel !== theirs[i]);
  }).length;
}

/** Short enough that most batches run without the system interrupting them. */
const BATCH = 20;
const WARM_UP = 30;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Microseconds a frame, as [library, hand-written]. The two take turns at each batch of frames, and
 * at going first. Each batch counts with its median over the rounds.
 */
export async function race(boards: Board[], scale: number, method: Method, rounds: number) {
  const both = [library, handWritten].map((drawer) => entrant(drawer, scale));
  const batches = Array.from({ length: Math.ceil(boards.length / BATCH) }, (_, i) => ({
    frames: boards.slice(i * BATCH, (i + 1) * BATCH),
    times: [[], []] as number[][],
  }));
  for (let round = 0; round < WARM_UP + rounds; round++) {
    for (const { frames, times } of batches) {
      for (const i of round % 2 ? [0, 1] : [1, 0]) times[i].push(METHODS[method](both[i], frames));
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  const total = (i: number) =>
    batches.reduce((sum, { times }) => sum + median(times[i].slice(WARM_UP)), 0);
  return [0, 1].map((i) => (total(i) * 1000) / boards.length);
}
