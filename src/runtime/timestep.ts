/** Absorbs the rounding of arithmetic, so that six frames of 1000/60 ms make 100 ms. */
const EPSILON = 1e-6;
/** Keeps a frame finite however short the delay. */
const MOST_TICKS = 1000;

/**
 * The most milliseconds that can be owed to a game; the rest of a stall is forgotten. That is five
 * ticks, but fewer if they are long, so that the player can still react, and more if they are so
 * short that an ordinary frame holds more.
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
