/** Six frames of 1000/60 ms must count as 100 ms, although their sum is rounded to a little less. */
const EPSILON = 1e-6;
/** A frame sends no more ticks than this, so that it ends even if the delay is tiny. */
const MOST_TICKS = 1000;

/**
 * How many milliseconds a game may catch up on after a stall. The rest is dropped. It is five ticks,
 * but a slow game gets fewer, so that its player can still react. A very fast game gets 50 ms,
 * because it needs more than five ticks in an ordinary frame.
 */
const mostOwed = (delay: number): number => Math.max(50, Math.min(5 * delay, delay + 250));

/**
 * How early a frame's first tick may come, in milliseconds. Browsers round their frames' times, so
 * without this a game that ticks at the display's rate would get no tick in one frame and two in
 * the next.
 */
const slackOf = (delay: number): number => Math.min(2, delay / 8);

/**
 * A fixed timestep. The function returned takes the time of a frame and yields once for each tick
 * that is due. It reads `delay` anew after each, since a tick may change it.
 */
export function timestep(delay: () => number): (now: number) => Iterator<void> {
  let last: number | undefined;
  /** The milliseconds that have passed, and that no tick has used yet. */
  let owed = 0;
  return function* due(now) {
    owed += Math.max(0, now - (last ?? now));
    last = now;
    for (let ticks = 0; ticks < MOST_TICKS; ticks++) {
      const step = delay();
      owed = Math.min(owed, mostOwed(step));
      if (owed + (ticks === 0 ? slackOf(step) : EPSILON) < step) return;
      owed -= step;
      yield;
    }
  };
}
