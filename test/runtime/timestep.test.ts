import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { counter, framesAt, start } from './support';

const every = (delay: number) => start({ ...counter, delay: () => delay });

describe('the timestep', () => {
  it.each([1, 8, 1000 / 60, 70, 150, 1000])(
    'gives the same ticks of %d ms on any display',
    (delay) => {
      for (const hertz of [24, 30, 60, 75, 144, 240]) {
        const game = every(delay);
        game.frame(...framesAt(hertz, 10));
        expect(game.state(), `${hertz} Hz`).toBe(Math.floor(10_000 / delay + 1e-9));
      }
    },
  );

  it.each([0.1, 1])(
    "ticks once a frame at the display's rate, with times rounded to %d ms",
    (grain) => {
      const game = every(1000 / 60);
      const counts = framesAt(60, 10).map((now) => {
        game.frame(Math.round((now + 0.04) / grain) * grain);
        return game.state();
      });
      expect(counts).toEqual(counts.map((_, i) => i));
    },
  );

  it('sends no tick while the clock stands still', () => {
    const game = every(16);
    game.frame(0, 31, 31, 31);
    expect(game.state()).toBe(1);
  });

  it('loses no time to uneven frames', () => {
    const gaps = fc.array(fc.integer({ min: 0, max: 33 }), { maxLength: 200 });
    fc.assert(
      fc.property(gaps, fc.integer({ min: 1, max: 200 }), (all, delay) => {
        const game = every(delay);
        let now = 5000;
        game.frame(now, ...all.map((gap) => (now += gap)));
        // A tick may come 2 ms early.
        expect(game.state()).toBeGreaterThanOrEqual(Math.floor((now - 5000) / delay));
        expect(game.state()).toBeLessThanOrEqual(Math.floor((now - 4998) / delay));
      }),
    );
  });

  it.each([
    [1000 / 60, 5],
    [70, 4],
    [150, 2],
    [1000, 1],
  ])('makes up for a 60 s stall with few ticks of %d ms, once', (delay, ticks) => {
    const game = every(delay);
    game.frame(0, 60_000);
    expect(game.state()).toBe(ticks);
    game.frame(60_001, 60_002);
    expect(game.state()).toBe(ticks);
  });

  it('asks for the delay again after each tick', () => {
    const game = start({ ...counter, delay: (count) => (count === 0 ? 100 : 10) });
    game.frame(0, 130);
    expect(game.state()).toBe(4);
  });

  it('gives no burst of ticks when an action shortens a long delay', () => {
    const game = start({ ...counter, delay: (count) => (count < 1000 ? 60_000 : 20) });
    game.frame(...framesAt(10, 30));
    game.dispatch({ tag: 'Jump' });
    game.frame(30_016);
    expect(game.state()).toBe(1005);
  });

  it('goes on from a clock that was set back', () => {
    const game = every(100);
    game.frame(10_000, 0, 100);
    expect(game.state()).toBe(1);
  });

  it('ends a frame however short the delay', () => {
    const game = every(Number.MIN_VALUE);
    game.frame(0);
    expect(game.state()).toBeLessThanOrEqual(1000);
  });

  it.each([0, -5, NaN, Infinity, undefined, '100'])('refuses a delay of %s', (delay) => {
    const game = every(delay as number);
    expect(() => game.frame(0)).toThrow(/^game\.delay\(state\): expected a/);
    expect(game.running()).toBe(false);
  });

  it('refuses a clock that gives no time', () => {
    expect(() => every(100).frame(undefined as never)).toThrow(/clock's time: expected a number/);
  });
});

describe('the default clock', () => {
  afterEach(() => {
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });

  it('is a timer where there is no display, and stop clears it', () => {
    vi.useFakeTimers();
    const game = start(counter, { clock: undefined });
    vi.advanceTimersByTime(1050);
    expect(game.state()).toBe(10);
    game.stop();
    expect(vi.getTimerCount()).toBe(0);
  });

  it('leaves no timer when stopped from within a frame', () => {
    vi.useFakeTimers();
    const game = start(counter, { clock: undefined, onState: (n) => n === 3 && game.stop() });
    vi.advanceTimersByTime(1000);
    expect([game.state(), vi.getTimerCount()]).toEqual([3, 0]);
  });

  it('is requestAnimationFrame where there is one, and stop cancels the pending frame', () => {
    const requests: FrameRequestCallback[] = [];
    const cancel = vi.fn();
    vi.stubGlobal('requestAnimationFrame', (it: FrameRequestCallback) => requests.push(it));
    vi.stubGlobal('cancelAnimationFrame', cancel);
    const game = start(counter, { clock: undefined });
    requests[0](0);
    requests[1](200);
    game.stop();
    expect([game.state(), requests.length, cancel.mock.calls]).toEqual([2, 3, [[3]]]);
  });
});
