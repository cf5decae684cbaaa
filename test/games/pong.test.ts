import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPong, pong, type Ball, type PongState } from 'sceneprint/pong';
import { play, pongBot } from '../../examples/bots';

const solo = createPong({ computer: true });
const tick = (state: PongState, count = 1): PongState =>
  Array.from({ length: count }).reduce<PongState>((it) => pong.update(it, { tag: 'Tick' }), state);

/** A ball in flight, with both paddles at `y`. Their faces are 31 units from the ends. */
const flying = (ball: Ball, y = 200, more: Partial<PongState> = {}): PongState => ({
  ...pong.newGame(1),
  wait: 0,
  ball,
  paddles: [
    { y, move: 'Still' },
    { y, move: 'Still' },
  ],
  ...more,
});
const PAST_LEFT = { x: -5, y: 30, dx: -5, dy: 0 };
const PAST_RIGHT = { x: 605, y: 30, dx: 5, dy: 0 };

test('a paddle moves while it is held, as far as the wall', () => {
  const held = pong.update(pong.newGame(1), { tag: 'Paddle', player: 2, move: 'Up' });
  expect(tick(held, 3).paddles.map(({ y }) => y)).toEqual([200, 182]);
  expect(tick(held, 40).paddles[1].y).toBe(46);
  const released = pong.update(tick(held), { tag: 'Paddle', player: 2, move: 'Still' });
  expect(tick(released, 5).paddles[1].y).toBe(194);
});

test('a key let go in a pause is not held afterwards, and one held through a restart is', () => {
  const held = pong.update(pong.newGame(1), { tag: 'Paddle', player: 1, move: 'Down' });
  const paused = pong.update(held, { tag: 'TogglePause' });
  const released = pong.update(paused, { tag: 'Paddle', player: 1, move: 'Still' });
  expect(tick(pong.update(released, { tag: 'TogglePause' })).paddles[0].y).toBe(200);
  expect(tick(pong.update(held, { tag: 'Restart' })).paddles[0].y).toBe(206);
});

test('the further from the centre of the paddle, the steeper the return', () => {
  const balls = [160, 180, 200, 220, 240].map(
    (y) => tick(flying({ x: 40, y, dx: -5, dy: 0 })).ball,
  );
  expect(balls.map(({ dx }) => dx)).toEqual([5.5, 5.5, 5.5, 5.5, 5.5]);
  expect(balls.map(({ dy }) => Math.round(dy))).toEqual([-5, -2, 0, 2, 5]);
});

test('a ball aimed at a paddle is returned at any speed, also by way of a wall', () => {
  const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  const speeds = fc.oneof(between(4, 60), between(60, 1e6));
  const shots = fc.tuple(speeds, between(46, 354), between(-28, 28), between(17, 383));
  fc.assert(
    fc.property(shots, fc.boolean(), fc.boolean(), ([speed, paddle, off, y], left, viaWall) => {
      // The ball's centre turns at y = 17, and touches a paddle 262 units from the middle.
      const aim = viaWall ? 2 * 17 - (paddle + off) : paddle + off;
      const ball = { x: 300, y, dx: left ? -speed : speed, dy: ((aim - y) / 262) * speed };
      const after = tick(flying(ball, paddle), Math.ceil(262.001 / speed));
      expect(after).toMatchObject({ rally: 1, scores: [0, 0] });
      expect(after.ball.dx > 0).toBe(left);
    }),
  );
});

test('a ball that meets the end of a paddle does not go through it', () => {
  const after = tick(flying({ x: 30, y: 155, dx: -5, dy: 4 }));
  expect(after.rally).toBe(1);
  expect(after.ball.dy).toBeLessThan(0);
});

test('a ball that is behind a paddle is not returned through it', () => {
  expect(tick(flying({ x: 20, y: 200, dx: -4.5, dy: 0 }))).toMatchObject({
    rally: 0,
    ball: { x: 15.5 },
  });
});

test('a ball that misses scores for the other side, and the loser is served', () => {
  const after = tick(flying({ x: 45, y: 150, dx: -9, dy: 0 }), 6);
  expect(after).toMatchObject({ scores: [0, 1], ball: { x: 300, y: 200 } });
  expect(tick(after, 60).ball.x).toBeLessThan(300);
});

test('the first to 11 wins, and losing to the computer is GameOver', () => {
  const scores = [10, 10] as const;
  const won = tick(flying(PAST_LEFT, 200, { scores }));
  expect(won).toMatchObject({ status: 'Won', scores: [10, 11] });
  expect(pong.view(won)).toContainEqual(expect.objectContaining({ text: 'Player 2 Wins!' }));
  expect(tick(won)).toBe(won);
  expect(tick(flying(PAST_LEFT, 200, { scores, computer: true })).status).toBe('GameOver');
  expect(tick(flying(PAST_RIGHT, 200, { scores, computer: true })).status).toBe('Won');
});

test('the computer beats an idle player, loses to a good one, and takes no orders', () => {
  const idle = solo.newGame(1);
  expect(tick(idle, 8000).status).toBe('GameOver');
  expect([...play(solo, pongBot, 1, 30_000)].at(-1)!.status).toBe('Won');
  expect(solo.update(idle, { tag: 'Paddle', player: 2, move: 'Up' })).toBe(idle);
});

test('a paddle, a wall and a point each have a beep, and nothing else has', () => {
  const heard = (state: PongState) => pong.beeps!(state, tick(state)).map((it) => it.frequency);
  expect(heard(flying({ x: 40, y: 210, dx: -5, dy: 1 }))).toEqual([523]);
  expect(heard(flying({ x: 300, y: 18, dx: -5, dy: -3 }))).toEqual([262]);
  expect(heard(flying(PAST_RIGHT))).toEqual([165]);
  const quiet = flying({ x: 300, y: 200, dx: 5, dy: 0.1 }, 200, { scores: [3, 2], rally: 2 });
  expect(heard(quiet)).toEqual([]);
  expect(pong.beeps!(quiet, pong.update(quiet, { tag: 'Restart' }))).toEqual([]);
});

test('a bad option or player is named', () => {
  expect(() => createPong({ computer: 'yes' as any })).toThrow('computer: expected true or false');
  expect(() => pong.update(pong.newGame(1), { tag: 'Paddle', player: 3 as 1, move: 'Up' })).toThrow(
    'action.player: expected one of 1, 2, got 3',
  );
});
