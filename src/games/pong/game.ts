import { checked } from '../../check/expect';
import { optionsOf } from '../../check/options';
import type { Beep, Bindings, Game, HeldKeys } from '../game';
import { COMMON_KEYS } from '../shared/controls';
import { seeded } from '../shared/random';
import { pongOptions, type PongOptions } from './checks';
import { start, update, type PaddleMove, type PongAction, type PongState } from './rules';
import { view } from './view';

const POINT: Beep = { frequency: 165, duration: 260 };
const PADDLE: Beep = { frequency: 523, duration: 45 };
const WALL: Beep = { frequency: 262, duration: 30 };

const points = ({ scores }: PongState): number => scores[0] + scores[1];

function beeps(before: PongState, after: PongState): readonly Beep[] {
  if (points(after) > points(before)) return [POINT];
  if (after.rally > before.rally) return [PADDLE];
  // A restart also changes the ball's slope, but leaves it waiting.
  return after.wait === 0 && after.ball.dy !== before.ball.dy ? [WALL] : [];
}

const paddle = (player: 1 | 2, move: PaddleMove): PongAction => ({ tag: 'Paddle', player, move });

function keysOf(computer: boolean): Bindings<PongAction> {
  const held = (player: 1 | 2, ...pairs: [up: string, down: string][]): HeldKeys<PongAction> => ({
    keys: Object.fromEntries(
      pairs.flatMap(([up, down]) => [
        [up, paddle(player, 'Up')],
        [down, paddle(player, 'Down')],
      ]),
    ),
    release: paddle(player, 'Still'),
  });
  return {
    press: COMMON_KEYS,
    hold: computer
      ? [held(1, ['q', 'a'], ['p', 'l'], ['ArrowUp', 'ArrowDown'])]
      : [held(1, ['q', 'a']), held(2, ['p', 'l'], ['ArrowUp', 'ArrowDown'])],
    swipe: { Up: paddle(1, 'Up'), Down: paddle(1, 'Down') },
    tap: paddle(1, 'Still'),
  };
}

/**
 * Pong with options.
 *
 * @example
 * ```ts
 * const solo = createPong({ computer: true });
 * ```
 */
export function createPong(options: PongOptions = {}): Game<PongState, PongAction> {
  const kept = checked('INVALID_OPTION', () => pongOptions(optionsOf(options, ['computer'])));
  const computer = kept?.computer ?? false;
  return {
    name: 'pong',
    ...(kept && { options: kept }),
    newGame: (seed) => start(seeded(seed), computer),
    update,
    view,
    delay: () => 1000 / 60,
    keys: keysOf(computer),
    beeps,
  };
}

/**
 * Pong for two players, with Q/A and P/L, at 60 Ticks a second. The first to 11 wins.
 *
 * @example
 * ```ts
 * const rising = pong.update(pong.newGame(42), { tag: 'Paddle', player: 1, move: 'Up' });
 * const markup = svg().render(pong.view(pong.update(rising, { tag: 'Tick' })));
 * ```
 */
export const pong: Game<PongState, PongAction> = /* @__PURE__ */ createPong();
