// Random play of falling blocks, Pong and the maze chase, against the invariants of each.
import { expect } from 'vitest';
import { parseScene, viewportOf, type Game } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { createPong, pong } from 'sceneprint/pong';
import { blocksBot, mazeBot, pongBot } from '../../examples/bots';
import { gameOfState } from '../../src/games/catalog';
import { freeze } from './freeze';

type AnyGame = Game<any, any>;

const tags = (...names: string[]) => names.map((tag) => ({ tag }));
export const TICK = { tag: 'Tick' };
const MOVES = tags('RotL', 'RotR', 'MDown', 'MLeft', 'MRight', 'MLeft', 'MRight', 'Drop', 'None');
const TURNS = ['Up', 'Down', 'Left', 'Right'].map((direction) => ({ tag: 'Turn', direction }));
const PADDLES = [1, 2].flatMap((player) =>
  ['Up', 'Down', 'Still'].map((move) => ({ tag: 'Paddle', player, move })),
);

const count = (rows: string[], pattern: RegExp) => rows.join('').match(pattern)?.length ?? 0;

/** Each gives the names of its invariants, with whether they hold after an action but Restart. */
const blocksRules = (state: any, before: any) => ({
  'no row is complete': state.well.every((row: string) => row.includes('.')),
  'blocks come in fours': (count(state.well, /[A-Z]/g) + 10 * state.lines) % 4 === 0,
  'only rows score': state.score > before.score === state.lines > before.lines,
  'play has a piece': state.status !== 'Playing' || state.piece !== null,
  'the bag has no two alike': new Set([state.next, ...state.bag]).size === state.bag.length + 1,
});
const pongRules = ({ ball, paddles, scores, status }: any, before: any) => ({
  'the ball is between the walls': ball.y >= 17 && ball.y <= 383,
  'the ball makes headway': Math.abs(ball.dx) >= 4.5 && Math.abs(ball.dy) < Math.abs(ball.dx),
  'paddles are between the walls': paddles.every(({ y }: any) => y >= 46 && y <= 354),
  'points come singly': [0, 1].includes(
    scores[0] + scores[1] - before.scores[0] - before.scores[1],
  ),
  'it ends at 11': (Math.max(...scores) === 11) === ['Won', 'GameOver'].includes(status),
});
const mazeRules = (state: any, before: any) => ({
  'nobody is in a wall': [state.player, ...state.monsters].every(
    ({ x, y }) => state.layout[y][x] !== '#',
  ),
  'the score never falls': state.score >= before.score,
  'lives go singly': [0, 1].includes(before.lives - state.lives),
  'it ends with the last life': (state.lives === 0) === (state.status === 'GameOver'),
  'fear needs power': state.power > 0 || state.monsters.every(({ scared }: any) => !scared),
  'a dot is left': state.rows.some((row: string) => /[.o]/.test(row)),
});

export const CASES: [string, AnyGame, object[], any, (state: any, before: any) => object][] = [
  ['blocks', blocks, MOVES, blocksBot, blocksRules],
  ['pong', pong, PADDLES, pongBot, pongRules],
  ['pong, alone', createPong({ computer: true }), PADDLES, pongBot, pongRules],
  ['maze', maze, TURNS, mazeBot, mazeRules],
];

/** Random play, which ends early, with stretches by a bot that take it to later levels. */
export function player(actions: object[], bot: any) {
  let [seed, sent, plan] = [Number(process.env.SEED ?? 1), 0, [] as any[]];
  const roll = (sides: number) => (seed = (seed * 48271) % 2147483647) % sides;
  return (state: any) => {
    sent++;
    if (state.status !== 'Playing') plan = [];
    if (roll(state.status === 'Paused' ? 4 : 500) === 0) return { tag: 'TogglePause' };
    if (roll(['Won', 'GameOver'].includes(state.status) ? 10 : 20_000) === 0) {
      return { tag: 'Restart' };
    }
    if (sent % 25_000 < 1000 && state.status === 'Playing' && plan.length === 0) plan = bot(state);
    return plan.shift() ?? (roll(2) ? TICK : actions[roll(actions.length)]);
  };
}

/** Plays `length` actions on frozen states, and checks the scene of every `viewEvery`th. */
export function expectSoundPlay(
  [, game, actions, bot, rules]: (typeof CASES)[0],
  viewEvery: number,
  length = 100_000,
) {
  const next = player(actions, bot);
  const statuses = new Set<string>();
  let state = freeze(game.newGame(1));
  const size = viewportOf(game.view(state));
  for (let i = 0; i < length; i++) {
    const [before, action] = [state, freeze(next(state))];
    state = freeze(game.update(before, action));
    if (state === before) continue;
    statuses.add(state.status);
    const checks = rules(state, action.tag === 'Restart' ? state : before);
    const broken = Object.entries(checks).find(([, holds]) => !holds);
    if (broken) expect.fail(`${broken[0]}: ${JSON.stringify({ before, action })}`);

    if (i % viewEvery !== 0) continue;
    const { width, height } = viewportOf(parseScene(game.view(state)).slice(0, 1));
    if (width !== size.width || height !== size.height) expect({ width, height }).toEqual(size);
    if (i % 200 !== 0) continue;
    const saved = JSON.parse(JSON.stringify(state));
    expect(gameOfState(saved)?.readState(saved)).toEqual(state);
  }
  expect(statuses.size).toBeGreaterThanOrEqual(3);
}
