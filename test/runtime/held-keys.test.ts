import { rect, type Game } from 'sceneprint';
import { keyboard } from 'sceneprint/runtime';
import { expect, test } from 'vitest';
import { start } from './support';

/** Plays a game whose state spells its actions: a letter for a key, `-` and `=` for releases, `.` for a Tick. */
function play(
  delay: (state: string) => number = () => 100,
  wrap = (dispatch: (action: any) => void): ((action: string) => void) => dispatch,
) {
  const game: Game<string, string> = {
    newGame: () => '',
    update: (all, action) => all + (typeof action === 'string' ? action : '.'),
    view: () => [rect(0, 0, 1, 1, 'red')],
    delay,
  };
  const run = start(game);
  const hold = [
    { keys: { a: 'a', b: 'b' }, release: '-' },
    { keys: { x: 'x' }, release: '=' },
  ];
  const keys = keyboard({ hold }, wrap(run.dispatch));
  const tap = (names: string) => [...names].forEach((key) => (keys.down(key), keys.up(key)));
  run.frame(0);
  return { ...run, ...keys, tap };
}

test.each([
  ['a', 'a.-...'],
  ['ab', 'a.-b.-..'],
  ['aaa', 'a.-a.-a.-.'],
  ['ax', 'ax.-=...'],
])('each of the taps %s lasts one Tick', (taps, expected) => {
  const { tap, frame, state, replay } = play();
  tap(taps);
  frame(200, 400);
  expect(state()).toBe(expected);
  expect(replay().actions.map((it) => (typeof it === 'string' ? it : '.'))).toEqual([...expected]);
});

test.each<[string, Parameters<typeof play>[1], string]>([
  ['forwards', (dispatch) => (action) => dispatch(action), 'a.-b.-..'],
  ['translates', (dispatch) => (action) => dispatch(action.toUpperCase()), 'A.-B.-..'],
  ['adds to', (dispatch) => (action) => ['!', action].forEach(dispatch), '!a.!-!b.!-..'],
])('a quick press counts through a function that %s the actions', (_, wrap, expected) => {
  const { tap, frame, state } = play(undefined, wrap);
  tap('ab');
  frame(200, 400);
  expect(state()).toBe(expected);
});

test('a quick press counts in each of two games that share the keys', () => {
  const slower = play(() => 200);
  const faster = play(undefined, (dispatch) => (it) => (dispatch(it), slower.dispatch(it)));
  faster.tap('a');
  for (const { frame } of [faster, slower]) frame(200);
  expect([faster.state(), slower.state()]).toEqual(['a.-.', 'a.-']);
});

test('a Tick that the program dispatches ends the wait too', () => {
  const { tap, dispatch, state } = play();
  tap('a');
  dispatch({ tag: 'Tick' });
  expect(state()).toBe('a.-');
});

test('a key whose wrapper throws does not make later actions wait', () => {
  const { down, up, dispatch, state } = play(undefined, (send) => (action) => {
    if (action === '-') throw new Error('no release');
    send(action);
  });
  down('a');
  expect(() => up('a')).toThrow('no release');
  dispatch('P');
  expect(state()).toBe('aP');
});

test('a key that has met a Tick comes up at once, and so do two together', () => {
  const { down, up, frame, state } = play();
  down('a');
  frame(100);
  down('b');
  frame(200);
  up('b');
  up('a');
  expect(state()).toBe('a.b.a-');
});

test('fast tapping keeps the game only a few Ticks behind, and ends released', () => {
  const { tap, frame, state } = play();
  tap('a'.repeat(100));
  frame(250, 500);
  expect(state().replaceAll('.', '')).toBe('a-'.repeat(100));
});

test('no release waits for a Tick that is over a second away', () => {
  const turnBased = play(() => 60_000);
  turnBased.tap('ab');
  expect(turnBased.state()).toBe('a-b-');

  const paused = play((state) => (state.includes('P') ? 60_000 : 100));
  paused.tap('a');
  paused.dispatch('P');
  paused.frame(16);
  expect(paused.state()).toBe('aP-');
});

test("a program's own dispatch never waits, and nothing is applied after stop", () => {
  const { tap, dispatch, stop, frame, state } = play();
  tap('a');
  dispatch('-');
  stop();
  frame(100);
  expect(state()).toBe('a-');
});
