import fc from 'fast-check';
import { newGame, pixels, rect, replay, snake, type Action, type Scene } from 'sceneprint';
import { run } from 'sceneprint/runtime';
import { recorder } from 'sceneprint/testing';
import { describe, expect, it, vi } from 'vitest';
import { everyNode, repainting } from '../support/every-node';
import { counter, framesAt, start } from './support';

const JUMP = { tag: 'Jump' } as const;

describe('drawing', () => {
  it('comes first in each frame, and ticks after', () => {
    const calls: string[] = [];
    const game = start(counter, {
      interpreter: { render: ([bar]: any) => calls.push(`draw ${bar.w - 1}`) },
      onState: (count) => calls.push(`state ${count}`),
    });
    game.frame(0, 200, 300);
    expect(calls).toEqual(['state 0', 'draw 0', 'state 1', 'state 2', 'draw 2', 'state 3']);
  });

  it('shows an action in the next frame', () => {
    const game = start(counter);
    game.frame(0);
    game.dispatch(JUMP);
    expect([game.state(), game.drawn.length]).toEqual([1000, 1]);
    game.frame(1);
    expect(game.drawn[1]).toEqual([rect(0, 0, 1001, 1, 'red')]);
  });

  it('does not view the same state twice', () => {
    const view = vi.fn(counter.view);
    start({ ...counter, view }).frame(0, 10, 20, 30);
    expect(view).toHaveBeenCalledTimes(1);
  });

  const sprite = (data: ArrayLike<number>) => pixels(0, 0, 8, 8, { width: 1, height: 1, data });
  const shared = Uint8Array.of(1, 2, 3, 4);

  it.each<[string, () => Scene]>([
    ['no shapes', () => []],
    ['equal shapes', () => [rect(0, 0, 5, 5, 'red')]],
    ['equal images', () => [sprite([1, 2, 3, 4])]],
    ['the same image', () => [sprite(shared), sprite(shared)]],
  ])('happens once for new states whose scenes have %s', (_, view) => {
    const game = start({ ...counter, view });
    game.frame(...framesAt(60, 1));
    expect([game.state(), game.drawn.length]).toEqual([10, 1]);
  });

  it.each([1, 2])('follows %d framebuffers that are painted over', (count) => {
    const buffers = Array.from({ length: count }, () => new Uint8Array(4));
    const seen: number[] = [];
    const view = (n: number) => {
      buffers.forEach((buffer) => buffer.fill(Math.min(n, 3)));
      return [sprite(buffers[n % count])];
    };
    const interpreter = { render: ([{ image }]: any) => seen.push(image.data[0]) };
    start({ ...counter, view }, { interpreter }).frame(...framesAt(60, 1));
    expect(seen).toEqual([0, 1, 2, 3]);
  });

  it('follows a scene that loses its last shape', () => {
    const shapes = [rect(0, 0, 5, 5, 'red'), rect(0, 0, 1, 1, 'blue')];
    const game = start({ ...counter, view: (n) => shapes.slice(0, 2 - n) });
    game.frame(0, 100, 101);
    expect(game.drawn.map((scene) => scene.length)).toEqual([2, 1]);
  });
});

describe('stop', () => {
  it('stops the clock, ignores later actions, and can be called twice', () => {
    const game = start(counter);
    game.frame(0, 100);
    game.stop();
    game.stop();
    game.dispatch(JUMP);
    expect([game.running(), game.state(), game.replay().actions.length]).toEqual([false, 1, 1]);
  });

  it('ends the ticks of the frame that it is called in', () => {
    const game = start(counter, { onState: (count) => count === 1 && game.stop() });
    game.frame(0, 300);
    expect(game.state()).toBe(1);
  });
});

describe('an error', () => {
  const error = new Error('boom');
  const boom = () => {
    throw error;
  };
  const beeps = () => [{ frequency: 440, duration: 10 }];

  describe.each([
    ['update', { update: boom }, {}],
    ['view', { view: boom }, {}],
    ['delay', { delay: boom }, {}],
    ['beeps', { beeps: boom }, { onBeep: () => {} }],
    ['the interpreter', {}, { interpreter: { render: boom } }],
    ['onState', {}, { onState: (count: number) => count > 0 && boom() }],
    ['onBeep', { beeps }, { onBeep: boom }],
  ])('in %s', (_, parts, options) => {
    it('stops the loop and is thrown from the frame', () => {
      const game = start({ ...counter, ...parts }, options);
      expect(() => game.frame(0, 100)).toThrow(error);
      expect(game.running()).toBe(false);
    });

    it('goes to onError once, after the loop has stopped', () => {
      const seen: unknown[] = [];
      const onError = (it: unknown) => seen.push([it, game.running()]);
      const game = start({ ...counter, ...parts }, { ...options, onError });
      game.frame(0, 300, 600);
      expect(seen).toEqual([[error, false]]);
    });
  });

  it('is thrown from dispatch, and leaves the last good state and its replay', () => {
    const game = start(snake, { seed: 1 });
    game.frame(0, 150);
    expect(() => game.dispatch({ tag: 'Fly' } as never)).toThrow(/action\.tag/);
    expect(game.running()).toBe(false);
    expect(game.replay().actions).toEqual([{ tag: 'Tick' }]);
    expect(game.state().snake[0]).toEqual({ x: 11, y: 10 });
  });

  it('stops a clock whose first frame comes at once', () => {
    const stopClock = vi.fn();
    const clock = (onFrame: (now: number) => void) => (onFrame(0), stopClock);
    start({ ...counter, view: boom }, { clock, onError: () => {} });
    expect(stopClock).toHaveBeenCalledTimes(1);
  });

  it('names a view that gives no scene, whatever the interpreter', () => {
    const game = start({ ...counter, view: () => undefined as never });
    expect(() => game.frame(0)).toThrow('scene: expected an array, got nothing');
  });

  const interpreter = { render: () => {} };

  it.each<[any, any, string]>([
    [undefined, { interpreter }, 'game: expected an object, got nothing'],
    [{ ...counter, delay: 5 }, { interpreter }, 'game.delay: expected a function, got 5'],
    [counter, undefined, 'options: expected an object, got nothing'],
    [counter, { interpreter: () => {} }, 'interpreter: expected an object, got a function'],
    [counter, { interpreter, seed: NaN }, 'seed: expected a finite number, got NaN'],
    [counter, { interpreter, clock: 60 }, 'options.clock: expected a function, got 60'],
  ])('in the arguments is thrown at once (%#)', (game, options, message) => {
    const expected = expect.objectContaining({ code: 'INVALID_OPTION', message });
    expect(() => run(game, options)).toThrow(expected);
  });
});

describe('replay', () => {
  it('leads to the same state, through JSON, for any input and any frames', () => {
    const actions = ['Up', 'Down', 'Left', 'Right']
      .map((direction) => ({ tag: 'Turn', direction }) as Action)
      .concat({ tag: 'TogglePause' }, { tag: 'Restart' }, { tag: 'Tick' });
    const steps = fc.array(fc.oneof(fc.nat(900), fc.constantFrom(...actions)), { size: 'medium' });
    fc.assert(
      fc.property(steps, (all) => {
        const game = start(snake);
        let now = 0;
        for (const step of all) {
          if (typeof step === 'number') game.frame((now += step));
          else game.dispatch(step);
        }
        const file = JSON.parse(JSON.stringify(game.replay()));
        expect(replay(newGame(file.seed), file.actions)).toEqual(game.state());
      }),
    );
  });

  it('holds the name, the options, the seed and every action in order', () => {
    const game = start({ ...counter, name: 'count', options: { by: 1 } }, { seed: 0 });
    game.frame(0, 100);
    game.dispatch(JUMP);
    game.frame(200);
    expect(game.replay()).toStrictEqual({
      sceneprint: 1,
      game: 'count',
      seed: 0,
      options: { by: 1 },
      actions: [{ tag: 'Tick' }, JUMP, { tag: 'Tick' }],
    });
  });

  it('keeps the order of an action that a watcher dispatches', () => {
    const game = start(counter, { onState: (count) => count === 1 && game.dispatch(JUMP) });
    game.frame(0, 200);
    expect(game.replay().actions.map(({ tag }) => tag)).toEqual(['Tick', 'Jump', 'Tick']);
  });

  it('has a seed of its own for each run that was given none', () => {
    const seeds = Array.from({ length: 5 }, () => start(snake).replay().seed);
    expect(new Set(seeds).size).toBeGreaterThan(1);
  });
});

describe('watching', () => {
  it('skips an action that leaves the state as it was', () => {
    const onState = vi.fn();
    const game = start(snake, { seed: 1, onState });
    game.dispatch({ tag: 'TogglePause' });
    game.frame(...framesAt(60, 1));
    expect(onState.mock.calls.map(([state]) => state.status)).toEqual(['Playing', 'Paused']);
  });

  it('gives the beeps of every update, also of those that are never drawn', () => {
    const onBeep = vi.fn();
    const beeps = (before: number, after: number) => [{ frequency: after, duration: before + 5 }];
    start({ ...counter, beeps }, { onBeep }).frame(0, 200);
    expect(onBeep.mock.calls.flat()).toEqual([
      { frequency: 1, duration: 5 },
      { frequency: 2, duration: 6 },
    ]);
  });

  it('names a bad beep', () => {
    const beeps = () => [{ frequency: NaN, duration: 1 }];
    const game = start({ ...counter, beeps }, { onBeep: () => {} });
    expect(() => game.dispatch(JUMP)).toThrow('game.beeps(before, after)[0].frequency: expected');
  });
});

it('gives its viewport to the interpreter', () => {
  const [interpreter, viewport] = [recorder(), { width: 3, height: 4 }];
  start(counter, { interpreter, viewport }).frame(0);
  expect(interpreter.viewports).toEqual([viewport]);
});

it('draws again when only the sampling of an image changes', () => {
  const data = [255, 0, 0, 255];
  const view = (count: number) => [
    pixels(0, 0, 9, 9, { width: 1, height: 1, data, sampling: count < 2 ? 'smooth' : undefined }),
  ];
  const { frame, drawn } = start({ ...counter, view });
  frame(0, 100, 200, 300, 400);
  expect(drawn.map(([shape]: any) => shape.image.sampling)).toEqual(['smooth', undefined]);
});

describe('a scene with Groups', () => {
  it('is not drawn again while it is equal, and is when an image inside them changes', () => {
    const game = repainting();
    // Every Tick gives a new state, and so an equal scene of new objects.
    const { frame, dispatch, drawn } = start({
      ...game,
      update: (n, it) => game.update(n, it) + 1,
    });
    frame(0, 100, 200, 300);
    expect(drawn).toEqual([everyNode(Uint8Array.of(255, 0, 255, 255))]);
    dispatch('paint');
    frame(301);
    expect(drawn).toHaveLength(2);
  });

  it.each<[string, (scene: any) => unknown]>([
    ["a Gradient's colours", (scene) => (scene[2].colors[0] = '#ff0000')],
    ["a glyph's position", (scene) => (scene[3].glyphs[0].x = 9)],
    ["a Group's child", (scene) => (scene[4].children[1].r = 9)],
    ["a Group's transform", (scene) => (scene[5].transform[4] = 9)],
  ])('is drawn again when the view writes to %s', (_, write) => {
    const scene = everyNode();
    const { frame, drawn } = start({ ...counter, view: (count) => (count && write(scene), scene) });
    frame(0, 100, 101);
    expect(drawn).toHaveLength(2);
  });

  it.each([
    ['"M0 0h60', '"M0 0h61'],
    ['"evenodd"', '"nonzero"'],
    ['"radial":false', '"radial":true'],
    ['"outline":0,"x":0', '"outline":0,"x":9'],
    ['"opacity":0.6', '"opacity":0.5'],
    ['"r":14', '"r":15'],
    ['[1,0,0,1,0,60]', '[1,0,0,1,0,59]'],
  ])('is drawn again when %s becomes %s', (before, after) => {
    const stored = JSON.stringify(everyNode());
    const view = (count: number) => JSON.parse(count ? stored.replace(before, after) : stored);
    const { frame, drawn } = start({ ...counter, view });
    frame(0, 100, 101);
    expect(drawn).toHaveLength(2);
  });
});
