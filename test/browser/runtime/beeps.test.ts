import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { eventually, NOTHING, useChromium } from './support';

const open = useChromium();

/** Mounts `echo` with an analyser on the way to the speakers, which notes the loudest pitch. */
async function play(host: 'page' | 'worker', options = {}) {
  const page = await open();
  await page.evaluate(
    ([host, options]) => {
      const { connect } = AudioNode.prototype as any;
      AudioNode.prototype.connect = function (this: AudioNode, to: unknown) {
        if (to instanceof AudioDestinationNode) {
          const analyser = connect.call(this, new AnalyserNode(this.context, { fftSize: 4096 }));
          const bins = new Float32Array(2048);
          let loudest = -60;
          t.audio = this.context;
          setInterval(() => {
            analyser.getFloatFrequencyData(bins);
            if (Math.max(...bins) <= loudest) return;
            loudest = Math.max(...bins);
            t.pitch = (bins.indexOf(loudest) * t.audio.sampleRate) / 4096;
          }, 20);
        }
        return connect.call(this, to);
      };
      t.game =
        host === 'page'
          ? t.mount(t.element(), t.echo, options)
          : t.mountWorker(t.element(), new Worker('/worker.js?echo', { type: 'module' }), options);
      return t.game.state();
    },
    [host, options] as const,
  );
  return page;
}

/** Beeps, and gives how far the pitch heard is from the game's 880 Hz. */
const offPitch = async (page: Page) => {
  await page.keyboard.press('b');
  return page.evaluate(() => Math.abs((t.pitch ?? 0) - 880));
};

describe.each(['page', 'worker'] as const)('the beeps of a game in the %s', (host) => {
  it('sound at their pitch, and stop frees the device', async () => {
    const page = await play(host);
    await eventually(() => offPitch(page)).toBeLessThan(15);
    expect(await page.evaluate(() => (t.game.stop(), t.alive()))).toEqual(NOTHING);
    await eventually(() => page.evaluate(() => t.audio.state)).toBe('closed');
  });

  it('are silent while muted', async () => {
    const page = await play(host, { muted: true });
    await page.keyboard.press('b');
    expect(await page.evaluate(() => t.game.state())).toEqual(['beep']);
    expect(await page.evaluate(() => t.frames(30).then(() => 'audio' in t))).toBe(false);
    await page.evaluate(() => t.game.mute(false));
    await eventually(() => offPitch(page)).toBeLessThan(15);
    await page.evaluate(() => t.game.mute());
    await eventually(() => page.evaluate(() => t.audio.state)).toBe('closed');
  });
});
