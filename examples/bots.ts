// Small players for falling blocks, Pong and the maze chase. Each gives the actions to take next.
import type { Direction, Game, Point, Status, Tick } from 'sceneprint';
import { blocks, type BlocksAction, type BlocksState } from 'sceneprint/blocks';
import { maze, type MazeAction, type MazeState } from 'sceneprint/maze';
import { createPong, type PongAction, type PongState } from 'sceneprint/pong';

export type Bot<State, Action> = (state: State) => readonly (Action | Tick)[];

const TICK: Tick = { tag: 'Tick' };
const times = <T>(count: number, item: T): T[] => Array<T>(count).fill(item);

/** High, uneven stacks with holes are bad. The bot minds holes too little, as a beginner does. */
function untidiness({ well }: BlocksState): number {
  const columns = Array.from(well[0], (_, x) => well.map((row) => row[x]).join(''));
  const stacks = columns.map((column) => column.replace(/^\.+/, ''));
  const holes = stacks.join('').split('.').length - 1;
  const steps = stacks.slice(1).map((stack, x) => Math.abs(stack.length - stacks[x].length));
  return stacks.join('').length + steps.reduce((sum, step) => sum + step) + holes / 2;
}

/** Tries every turn and column, and lets the piece fall where it leaves the tidiest well. */
export const blocksBot: Bot<BlocksState, BlocksAction> = (state) => {
  const plans = Array.from({ length: 44 }, (_, i): BlocksAction[] => {
    const shift = (i % 11) - 5;
    return [
      ...times<BlocksAction>(Math.floor(i / 11), { tag: 'RotR' }),
      ...times<BlocksAction>(Math.abs(shift), { tag: shift < 0 ? 'MLeft' : 'MRight' }),
    ];
  });
  const placed = plans.map((plan) => plan.reduce(blocks.update, state));
  const costs = placed.map((it) => untidiness(blocks.update(it, { tag: 'Drop' })));
  const best = costs.indexOf(Math.min(...costs));

  let falls = 0;
  for (let it = placed[best]; it.well === state.well && it.status === 'Playing'; falls++) {
    it = blocks.update(it, TICK);
  }
  return [...plans[best], ...times(falls, TICK)];
};

/** Follows the ball, and takes it off centre to send it back at an angle. */
export const pongBot: Bot<PongState, PongAction> = ({ ball, paddles: [paddle], rally }) => {
  const off = (ball.dx < 0 ? ball.y + (rally % 4 < 2 ? 22 : -22) : 200) - paddle.y;
  const move = Math.abs(off) < 6 ? 'Still' : off < 0 ? 'Up' : 'Down';
  return move === paddle.move ? [TICK] : [{ tag: 'Paddle', player: 1, move }, TICK];
};

const STEPS: readonly (Point & { direction: Direction })[] = [
  { direction: 'Up', x: 0, y: -1 },
  { direction: 'Left', x: -1, y: 0 },
  { direction: 'Down', x: 0, y: 1 },
  { direction: 'Right', x: 1, y: 0 },
];

/** The first step of the shortest way to food that keeps `margin` cells from any danger. */
function wayToFood({ rows, player, monsters }: MazeState, margin: number): Direction | undefined {
  const awake = monsters.filter(({ sleep }) => sleep === 0);
  const near = (x: number, y: number, scared: boolean, cells: number): boolean =>
    awake.some((it) => it.scared === scared && Math.abs(it.x - x) + Math.abs(it.y - y) <= cells);
  const paths = new Map<string, Point & { first?: Direction }>([['', player]]);
  for (const from of paths.values()) {
    for (const step of STEPS) {
      const x = (from.x + step.x + rows[0].length) % rows[0].length;
      const y = (from.y + step.y + rows.length) % rows.length;
      if (rows[y][x] === '#' || near(x, y, false, margin) || paths.has(`${x},${y}`)) continue;
      const first = from.first ?? step.direction;
      if ('.o'.includes(rows[y][x]) || near(x, y, true, 0)) return first;
      paths.set(`${x},${y}`, { x, y, first });
    }
  }
  return undefined;
}

/** Heads for the nearest dot or scared monster, around the monsters that are not. */
export const mazeBot: Bot<MazeState, MazeAction> = (state) => {
  const direction = wayToFood(state, 1) ?? wayToFood(state, 0) ?? state.player.direction;
  return direction === state.player.direction ? [TICK] : [{ tag: 'Turn', direction }, TICK];
};

/** The states of one game, a Tick apart, until it ends or `ticks` have passed. */
export function* play<State extends { readonly status: Status }, Action>(
  game: Game<State, Action>,
  bot: Bot<State, Action>,
  seed: number,
  ticks = 5000,
): Generator<State, void> {
  let state = game.newGame(seed);
  yield state;
  for (let left = ticks; state.status === 'Playing';) {
    for (const action of bot(state)) {
      if (left === 0) return;
      state = game.update(state, action);
      if (action !== TICK) continue;
      left--;
      yield state;
    }
  }
}

export const playBlocks = (seed: number): Generator<BlocksState, void> =>
  play(blocks, blocksBot, seed);

export const playPong = (seed: number): Generator<PongState, void> =>
  play(createPong({ computer: true }), pongBot, seed);

export const playMaze = (seed: number): Generator<MazeState, void> => play(maze, mazeBot, seed);
