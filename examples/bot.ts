// A small Snake player: it heads for the apple by any move that it survives.
import {
  newGame,
  update,
  type Action,
  type Direction,
  type GameState,
  type Viewport,
} from 'sceneprint';

const DIRECTIONS: readonly Direction[] = ['Up', 'Right', 'Down', 'Left'];
const TICK: Action = { tag: 'Tick' };

function distanceToApple({ snake: [head], apple, status }: GameState, before: GameState): number {
  if (status === 'GameOver') return Infinity;
  if (apple === null || apple !== before.apple) return 0;
  return Math.abs(head.x - apple.x) + Math.abs(head.y - apple.y);
}

/** The state after the best next move. */
const step = (state: GameState): GameState =>
  DIRECTIONS.map((direction) => update(update(state, { tag: 'Turn', direction }), TICK)).reduce(
    (best, next) => (distanceToApple(next, state) < distanceToApple(best, state) ? next : best),
  );

/** The states of one game, a Tick apart, until it ends or the bot goes round in circles. */
export function* playSnake(seed: number, size?: Viewport): Generator<GameState, void> {
  let state = newGame(seed, size);
  yield state;
  for (let hunger = 0; state.status === 'Playing' && hunger < state.width * state.height;) {
    const next = step(state);
    hunger = next.score > state.score ? 0 : hunger + 1;
    yield (state = next);
  }
}
