import { clamp } from '../../geometry/clamp';
import { checkAction } from '../shared/actions';
import { togglePause } from '../shared/status';
import { PONG_ACTIONS, type PaddleMove, type PongAction } from './actions';
import { flown, headingFor, returned } from './ball';
import { BALL, HEIGHT, onCourt, WIDTH } from './court';
import { serve, start, type Paddle, type PongState, type Side } from './state';

const WINNING_SCORE = 11;
/** Units a Tick. The computer is slower than a person, so a steep, fast ball beats it. */
const PACE: Readonly<Record<PaddleMove, number>> = { Up: -6, Down: 6, Still: 0 };
const COMPUTER_PACE = 3.5;
/** How far from its paddle's centre the computer takes the ball, shot by shot. */
const AIMS = [14, -22, 6, 26, -12];

const steered = ({ y, move }: Paddle): Paddle => ({ y: onCourt(y + PACE[move]), move });

/** The computer follows a ball that is coming, and otherwise goes back to the middle. */
function followed({ ball, paddles: [, { y }], rally, wait }: PongState): Paddle {
  const coming = wait === 0 && headingFor(ball) === 1;
  const target = coming ? ball.y + AIMS[rally % AIMS.length] : HEIGHT / 2;
  return { y: onCourt(y + clamp(target - y, -COMPUTER_PACE, COMPUTER_PACE)), move: 'Still' };
}

/** The other side scores, and the next serve goes to the loser. */
function lostBy(state: PongState, loser: Side): PongState {
  const [left, right] = state.scores;
  const scores = loser === 0 ? ([left, right + 1] as const) : ([left + 1, right] as const);
  const ending = state.computer && loser === 0 ? 'GameOver' : 'Won';
  const status = Math.max(...scores) >= WINNING_SCORE ? ending : 'Playing';
  return { ...state, scores, status, ...serve(loser, state.random) };
}

function tick(state: PongState): PongState {
  if (state.status !== 'Playing') return state;
  const [left, right] = state.paddles;
  const paddles = [steered(left), state.computer ? followed(state) : steered(right)] as const;
  if (state.wait > 0) return { ...state, paddles, wait: state.wait - 1 };

  const hit = returned(state.ball, paddles);
  if (hit) return { ...state, paddles, ball: hit, rally: state.rally + 1 };
  const ball = flown(state.ball);
  const out = ball.x < -BALL / 2 || ball.x > WIDTH + BALL / 2;
  return out ? lostBy({ ...state, paddles }, headingFor(ball)) : { ...state, paddles, ball };
}

/** A paddle's move is set in a pause too, so that a key which is let go then does not stay held. */
function steer(state: PongState, player: 1 | 2, move: PaddleMove): PongState {
  if (state.paddles[player - 1].move === move || (player === 2 && state.computer)) return state;
  const [left, right] = state.paddles;
  return {
    ...state,
    paddles: player === 1 ? [{ ...left, move }, right] : [left, { ...right, move }],
  };
}

export function update(state: PongState, action: PongAction): PongState {
  checkAction(action, PONG_ACTIONS);
  switch (action.tag) {
    case 'Tick':
      return tick(state);
    case 'Paddle':
      return steer(state, action.player, action.move);
    case 'TogglePause':
      return togglePause(state);
    case 'Restart':
      return start(state.random, state.computer, [state.paddles[0].move, state.paddles[1].move]);
  }
}
