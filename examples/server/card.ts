// A social card: a game that the bot played, beside its score.
import {
  rect,
  scale,
  text,
  translate,
  view,
  viewportOf,
  type GameState,
  type Scene,
} from 'sceneprint';
import { playSnake } from '../bot';

const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 45];
const SIDE = HEIGHT - 2 * MARGIN;
const LEFT = SIDE + 2 * MARGIN + 15;

/** The last position in which the snake lives, and how many moves led to it. */
function finalPosition(seed: number): [state: GameState, moves: number] {
  const alive = [...playSnake(seed)].filter(({ status }) => status !== 'GameOver');
  return [alive[alive.length - 1], alive.length - 1];
}

/** The 1200×630 card for a seed. */
export function card(seed: number): Scene {
  const [state, moves] = finalPosition(seed);
  const board = view(state).filter(({ tag }) => tag !== 'Text');
  return [
    rect(0, 0, WIDTH, HEIGHT, '#1c2620'),
    rect(MARGIN - 3, MARGIN - 3, SIDE + 6, SIDE + 6, '#35493b'),
    ...translate(scale(board, SIDE / viewportOf(board).width), MARGIN, MARGIN),
    text(LEFT, 130, 'Snake', '#7cb342', 64),
    text(LEFT - 8, 350, String(state.score), '#ffffff', 190),
    text(LEFT, 410, `${state.score === 1 ? 'apple' : 'apples'} in ${moves} moves`, '#ffffff', 36),
    text(LEFT, 560, `seed ${seed}`, '#93a898', 30),
  ];
}
