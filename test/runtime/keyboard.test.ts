import { snake, type Bindings } from 'sceneprint';
import { keyboard } from 'sceneprint/runtime';
import { describe, expect, it } from 'vitest';
import { start } from './support';

const BINDINGS: Bindings<string> = {
  press: { ' ': 'pause', R: 'restart' },
  repeat: { ArrowLeft: 'left' },
  hold: [
    { keys: { q: '1 up', a: '1 down' }, release: '1 still' },
    { keys: { p: '2 up', l: '2 down' }, release: '2 still' },
  ],
};

/** The actions for a script: `+q` goes down, `*q` repeats, `-q` comes up, and `!` is a blur. */
function type(...script: string[]) {
  const actions: string[] = [];
  const keys = keyboard(BINDINGS, (action) => actions.push(action));
  for (const step of script) {
    if (step === '!') keys.clear();
    else if (step[0] === '-') keys.up(step.slice(1));
    else keys.down(step.slice(1), step[0] === '*');
  }
  return actions;
}

describe('keyboard', () => {
  it.each([
    ['sends a press once, however long it is held', ['+ ', '* ', '* ', '- '], ['pause']],
    ['sends a repeating key each time', ['+ArrowLeft', '*ArrowLeft'], ['left', 'left']],
    ['sends a hold and its release', ['+q', '*q', '-q'], ['1 up', '1 still']],
    ['goes back to the older held key', ['+q', '+a', '-a'], ['1 up', '1 down', '1 up']],
    ['ignores the release of the older key', ['+q', '+a', '-q'], ['1 up', '1 down']],
    ['lets no repeat outrank a newer key', ['+q', '+a', '*q'], ['1 up', '1 down']],
    ['keeps the groups apart', ['+q', '+l', '-q'], ['1 up', '2 down', '1 still']],
    ['lets go on a blur', ['+q', '+p', '!', '-q'], ['1 up', '2 up', '1 still', '2 still']],
    [
      'takes up a key that is still down after a blur',
      ['+q', '!', '*q'],
      ['1 up', '1 still', '1 up'],
    ],
    ['is quiet with nothing held', ['!', '-q', '+x'], []],
    ['ignores letter case', ['+Q', '-q', '+r', '+R'], ['1 up', '1 still', 'restart', 'restart']],
  ])('%s', (_, script, actions) => expect(type(...script)).toEqual(actions));

  it('says which keys are bound', () => {
    const { down } = keyboard(BINDINGS, () => {});
    expect([down(' ', true), down('ArrowLeft'), down('q')]).toEqual([true, true, true]);
    expect(['x', 'constructor', '__proto__'].some((key) => down(key))).toBe(false);
  });

  it.each<[any, string]>([
    [undefined, 'keys: expected an object, got nothing'],
    [{ press: ['w'] }, 'keys.press: expected an object, got an array'],
    [{ hold: [{ release: 1 }] }, 'keys.hold[0].keys: expected an object, got nothing'],
  ])('names the place of bad bindings (%#)', (bindings, message) => {
    expect(() => keyboard(bindings, () => {})).toThrow(message);
  });
});

describe('keys in a running game of Snake', () => {
  function play(...presses: string[]) {
    const game = start(snake, { seed: 1 });
    const keys = keyboard(snake.keys!, game.dispatch);
    game.frame(0);
    presses.forEach((key) => keys.down(key));
    return [150, 300].map((now) => (game.frame(now), game.state().snake[0]));
  }

  it('take Up then Left within one tick as two turns', () => {
    expect(play('ArrowUp', 'a')).toEqual([
      { x: 10, y: 9 },
      { x: 9, y: 9 },
    ]);
  });

  it('turn up on the next tick after Right five times', () => {
    expect(play(...Array(5).fill('ArrowRight'), 'W')[0]).toEqual({ x: 10, y: 9 });
  });
});
