import { describe, expect, test } from 'vitest';
import { button, frames, open, page, phone, status, touch } from './site';

const INKS = { yellow: [247, 194, 27], red: [232, 69, 47], blue: [32, 121, 216] };

const steps = async () => Number(await page.locator('.meter strong').textContent());
/** The colour or the movement that the announced prompt asks for. */
const asked = async () => /yellow|red|blue|Shake|left|right/.exec((await status())!)![0];

/** A spot on the page that lies well inside a dot of a colour. */
const spotIn = (color: string) =>
  page.locator('canvas').evaluate((canvas: HTMLCanvasElement, ink) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, width, height);
    const { left, top, width: shown } = canvas.getBoundingClientRect();
    const inked = (at: number) => ink.every((byte, i) => data[at * 4 + i] === byte);
    for (let at = 0; at < width * height; at += 3) {
      if ([0, -9, 9, -9 * width, 9 * width].every((step) => inked(at + step))) {
        return [
          left + ((at % width) * shown) / width,
          top + (Math.floor(at / width) * shown) / width,
        ];
      }
    }
    throw new Error('no such dot');
  }, INKS[color]);

/** Follows instructions until a shake and both turns are done. Each must count at the first try. */
async function play(move: (word: string) => Promise<unknown>) {
  const done = new Set<string>();
  for (let step = 1; done.size < 3; step++) {
    const word = await asked();
    await (word in INKS ? button(`Press ${word}`).press('Enter') : move(word));
    await expect.poll(steps, { timeout: 20_000, interval: 10 }).toBe(step);
    if (!(word in INKS)) done.add(word);
  }
}

describe('Dots', () => {
  test('is played by keyboard alone, from the prompts that it announces', async () => {
    await open('dots');
    await play((word) => button(word === 'Shake' ? word : `Turn ${word}`).press('Space'));
  });

  test('takes a click on a dot, but no right click and no scroll', async () => {
    await open('dots', phone());
    const [x, y] = await spotIn(await asked());
    await page.mouse.click(x, y, { button: 'right' });
    await frames(2);
    expect(await steps()).toBe(0);
    await page.mouse.click(x, y);
    expect(await steps()).toBe(1);

    await page.reload();
    const spot = await spotIn(await asked());
    await (
      await touch(spot, [spot[0], spot[1] - 40], [spot[0], spot[1] - 80])
    )();
    await frames(2);
    expect(await steps()).toBe(0);
  });

  // The readings are [beta, gamma] of a phone that is held level, and tipped to the left and the right.
  test.each([
    [0, { level: [20, 0], left: [20, -60], right: [20, 60] }],
    [90, { level: [0, -70], left: [-50, -70], right: [50, -70] }],
    [270, { level: [0, 70], left: [50, 70], right: [-50, 70] }],
  ])('is played with motion sensors on a screen turned by %d°', async (angle, readings) => {
    await open('dots');
    let time = 0;
    await play((word) =>
      page.evaluate(
        ({ angle, readings, word, time }) => {
          Object.defineProperty(screen.orientation, 'angle', { value: angle });
          const send = (event: Event) =>
            dispatchEvent(Object.defineProperty(event, 'timeStamp', { value: time }));
          const hold = ([beta, gamma]: number[]) =>
            send(new DeviceOrientationEvent('deviceorientation', { beta, gamma }));
          hold(readings.level);
          if (word !== 'Shake') hold(readings[word]);
          else send(new DeviceMotionEvent('devicemotion', { acceleration: { x: 25 } }));
        },
        { angle, readings, word, time: (time += 1000) },
      ),
    );
  });

  test('says so when the sensors are refused', async () => {
    await open('dots', phone());
    await page.addInitScript('DeviceMotionEvent.requestPermission = async () => "denied"');
    await page.reload();
    await button('Use motion sensors').tap();
    expect(await page.getByRole('alert').textContent()).toContain('refused');
  });
});
