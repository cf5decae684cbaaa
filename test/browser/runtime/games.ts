import { pixels, rect, type Game } from 'sceneprint';

/** Its state is the list of its actions, other than Ticks. The action `beep` beeps. */
export const echo: Game<string[], string> = {
  newGame: () => [],
  update: (all, action) => (typeof action === 'string' ? [...all, action] : all),
  view: () => [rect(0, 0, 300, 300, 'teal')],
  // It has no use for Ticks, so no release of a key waits for one.
  delay: () => 60_000,
  beeps: (before, after) =>
    after !== before && after.at(-1) === 'beep' ? [{ frequency: 880, duration: 400 }] : [],
  keys: {
    press: { ' ': 'space', ArrowDown: 'down', r: 'r', b: 'beep' },
    repeat: { x: 'x' },
    hold: [{ keys: { q: 'q', a: 'a', '1': 'one' }, release: 'still' }],
    swipe: { Up: 'swipe up', Down: 'swipe down', Left: 'swipe left', Right: 'swipe right' },
    tap: 'tap',
  },
};

/** Counts the Ticks that meet Q held down. Each Tick takes `cost` ms. */
export const lever = (cost: number): Game<{ held: boolean; met: number }, boolean> => ({
  newGame: () => ({ held: false, met: 0 }),
  update: ({ held, met }, action) => {
    if (typeof action === 'boolean') return { held: action, met };
    const end = performance.now() + cost;
    while (performance.now() < end);
    return { held, met: met + Number(held) };
  },
  view: () => [rect(0, 0, 300, 300, 'teal')],
  delay: () => 16,
  keys: { hold: [{ keys: { q: true }, release: false }], swipe: { Up: true } },
});

/** A 160×144 screen in one shared buffer. Each tick spends `cost` ms painting it the next grey. */
export function framebuffer(cost: number): Game<number, never> {
  const data = new Uint8Array(new SharedArrayBuffer(160 * 144 * 4)).fill(255);
  const paint = (from: number, to: number, grey: number) => {
    for (let i = from; i < to; i += 4) data.fill(grey, i, i + 3);
  };
  return {
    newGame: () => (paint(0, data.length, 0), 0),
    update: (count) => {
      const end = performance.now() + cost;
      paint(0, data.length / 2, count + 1);
      while (performance.now() < end);
      paint(data.length / 2, data.length, count + 1);
      return count + 1;
    },
    view: () => [pixels(0, 0, 160, 144, { width: 160, height: 144, data })],
    delay: () => 16,
  };
}
