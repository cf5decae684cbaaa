import type { Direction } from '../game';
import { checkAction } from '../shared/actions';
import { STEERING_ACTIONS } from '../shared/controls';
import { neighbour, onBoard, OPPOSITE, sameCell } from '../shared/grid';
import { togglePause } from '../shared/status';
import type { Action } from './actions';
import { placeApple, start, type GameState } from './state';

const MOST_TURNS = 2;

function turn(state: GameState, direction: Direction): GameState {
  const heading = state.turns.at(-1) ?? state.direction;
  const pointless = direction === heading || direction === OPPOSITE[heading];
  if (state.status !== 'Playing' || pointless || state.turns.length >= MOST_TURNS) return state;
  return { ...state, turns: [...state.turns, direction] };
}

function tick(state: GameState): GameState {
  if (state.status !== 'Playing' || state.snake.length === 0) return state;
  const [direction = state.direction, ...turns] = state.turns;
  const head = neighbour(state.snake[0], direction);
  const eats = state.apple !== null && sameCell(head, state.apple);
  const body = eats ? state.snake : state.snake.slice(0, -1);
  if (!onBoard(head, state.width, state.height) || body.some((cell) => sameCell(cell, head))) {
    return { ...state, status: 'GameOver', turns: [] };
  }
  const moved = { ...state, snake: [head, ...body], direction, turns };
  return eats ? placeApple({ ...moved, score: state.score + 1 }) : moved;
}

/** The state of a game of Snake after one action. */
export function update(state: GameState, action: Action): GameState {
  checkAction(action, STEERING_ACTIONS);
  switch (action.tag) {
    case 'Tick':
      return tick(state);
    case 'Turn':
      return turn(state, action.direction);
    case 'TogglePause':
      return togglePause(state);
    case 'Restart':
      return placeApple(start(state.random, state));
  }
}

/** Every state of a game of Snake, lazily, starting with the one given. */
export function* history(state: GameState, actions: Iterable<Action>): IterableIterator<GameState> {
  let current = state;
  yield current;
  for (const action of actions) yield (current = update(current, action));
}

/** The state of a game of Snake after all the actions. */
export function replay(state: GameState, actions: Iterable<Action>): GameState {
  let last = state;
  for (const action of actions) last = update(last, action);
  return last;
}
