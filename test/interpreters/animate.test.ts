import fc from 'fast-check';
import { GifReader } from 'omggif';
import { circle, pixels, rect, text, view } from 'sceneprint';
import { apng, gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { playSnake } from '../../examples/bot';
import { confetti } from '../bench/scenes';
import { chunksOf, playApng, playGif } from '../support/animations';
import { decodePng } from '../support/decode';
import { anyShape, opaque, rects, sizes, VIEWPORT } from '../support/random-scenes';
import { distance, sameBytes } from '../support/reference';

const still = (scene, options = {}, viewport?) => decodePng(png(options).render(scene, viewport));
const cell = (x: number) => [rect(x, 2, 2, 2, 'red')];
const STRIP = { width: 40, height: 6 };
const delays = (frames) => frames.map(({ delay }) => delay);

/** Checks what shows at each tenth of a second against the PNG of that scene. */
function expectExact(frames, scenes, options = {}, viewport?) {
  const shown = frames.flatMap((frame) => Array(frame.delay / 100).fill(frame.data));
  expect(shown).toHaveLength(scenes.length);
  expect(
    scenes.flatMap((scene, i) =>
      sameBytes(shown[i], still(scene, options, viewport).data) ? [] : i,
    ),
  ).toEqual([]);
}

/** Scenes that each keep some of the same shapes, so that only parts change. */
const films = (shape) =>
  fc
    .array(shape, { minLength: 8, maxLength: 8 })
    .chain((cast) => fc.array(fc.shuffledSubarray(cast), { minLength: 1, maxLength: 6 }));

describe.each([
  ['gif', gif, playGif],
  ['apng', apng, playApng],
])('%s', (_, animator, play) => {
  test('every frame of a played game equals its PNG', () => {
    const scenes = [...playSnake(3, { width: 8, height: 6 })].map(view);
    expectExact(play(animator({ hold: 0 }).render(scenes)), scenes);
  });

  test('a cell that moves over nothing leaves no trail', () => {
    const scenes = [cell(0), cell(1), cell(30), [], cell(4), [rect(0, 0, 40, 6, 'blue')], cell(4)];
    expectExact(play(animator({ hold: 0 }).render(scenes, STRIP)), scenes, {}, STRIP);
  });

  test('opaque cells that come, go and change places are exact', () => {
    fc.assert(
      fc.property(films(rects(opaque)), sizes, (scenes, size) => {
        const options = { ...size, crisp: true, hold: 0 };
        expectExact(play(animator(options).render(scenes, VIEWPORT)), scenes, options, VIEWPORT);
      }),
      { numRuns: 50 },
    );
  });

  test('frames are taken one at a time, so one framebuffer can serve them all', () => {
    const image = { width: 1, height: 1, data: Uint8Array.of(0, 0, 0, 255) };
    function* frames() {
      for (const red of [10, 20, 30]) {
        image.data[0] = red;
        yield [pixels(0, 0, 4, 4, image)];
      }
    }
    expect(play(animator().render(frames())).map(({ data }) => data[0])).toEqual([10, 20, 30]);
  });

  test('frames that look the same merge their delays, and the last is held', () => {
    const hidden = [rect(0, 2, 2, 2, 'blue'), ...cell(0)];
    const frames = [cell(0), cell(0), { scene: hidden, delay: 50 }, cell(5)];
    expect(delays(play(animator().render(frames, STRIP)))).toEqual([250, 1100]);
  });

  test.each([1000 / 60, 25, 33, 1000 / 144])(
    'delays of %d ms add up to the right total',
    (delay) => {
      const scenes = Array.from({ length: 180 }, (_, i) => cell(i % 37));
      const frames = play(animator({ delay, hold: 500 }).render(scenes, STRIP));
      expect(
        Math.abs(delays(frames).reduce((a, b) => a + b) - (180 * delay + 500)),
      ).toBeLessThanOrEqual(5);
      expect(sameBytes(frames.at(-1)!.data, still(scenes[179], {}, STRIP).data)).toBe(true);
    },
  );

  test('a delay too long for one frame is spread over several', () => {
    const frames = play(
      animator({ hold: 0 }).render([{ scene: cell(0), delay: 2e6 }, cell(9)], STRIP),
    );
    const first = frames.filter(({ data }) => sameBytes(data, still(cell(0), {}, STRIP).data));
    expect(delays(first).reduce((a, b) => a + b)).toBe(2e6);
    expect(sameBytes(frames.at(-1)!.data, still(cell(9), {}, STRIP).data)).toBe(true);
  });

  test.each([
    [[], {}, 'frames: there are none'],
    [7, {}, 'frames: expected an iterable, got 7'],
    [[cell(0), [rect(0, 0, 1, 1, 'gren')]], {}, 'frames[1][0].color: "gren" is not a CSS colour'],
    [[{ scene: cell(0), delay: -1 }], {}, 'frames[0].delay: expected 0 or more, got -1'],
    [[cell(0)], { delay: NaN }, 'delay: expected a finite number, got NaN'],
    [[cell(0)], { loop: 'yes' }, 'loop: expected a number, got "yes"'],
    [[cell(0)], { hold: 1e12 }, 'animation: 1,000,000,000,100 ms is over the limit'],
    [Array(100_001), {}, 'frames: 100,001 frames is over the limit of 100,000'],
  ])('bad input %# gets an error with its place', (frames: any, options: any, message) => {
    expect(() => animator(options).render(frames)).toThrow(
      expect.objectContaining({
        name: 'SceneprintError',
        message: expect.stringContaining(message),
      }),
    );
  });

  test('frames without end are refused', () => {
    function* endless() {
      for (const scene = cell(0); ;) yield scene;
    }
    expect(() => animator().render(endless())).toThrow('over the limit of 100,000');
  });
});

describe('apng', () => {
  test('every frame is exact, whatever the shapes and their alpha', () => {
    fc.assert(
      fc.property(films(anyShape), sizes, (scenes, size) => {
        expectExact(
          playApng(apng({ ...size, hold: 0 }).render(scenes, VIEWPORT)),
          scenes,
          size,
          VIEWPORT,
        );
      }),
      { numRuns: 50 },
    );
  });

  test('frames stay exact when a scene stops repeating itself and starts again', () => {
    const few = confetti(1, 60).slice(0, 20);
    const scenes = [few, confetti(1, 60), confetti(1, 60).slice(0, -1), few];
    expectExact(playApng(apng({ width: 120, hold: 0 }).render(scenes)), scenes, { width: 120 });
  });

  test('chunks are counted and numbered in order, and a still reader sees the first frame', () => {
    const bytes = apng({ loop: 3 }).render([cell(0), cell(1), cell(2)], STRIP);
    const chunks = chunksOf(bytes);
    expect(chunks.map(({ type }) => type).join(' ')).toBe(
      'IHDR acTL fcTL IDAT fcTL fdAT fcTL fdAT IEND',
    );
    expect([...chunks[1].data]).toEqual([0, 0, 0, 3, 0, 0, 0, 3]);
    expect(
      chunks.filter(({ type }) => type[0] === 'f').map(({ data }) => data.readUInt32BE()),
    ).toEqual([0, 1, 2, 3, 4]);
    expect(decodePng(bytes)).toEqual(still(cell(0), {}, STRIP));
  });
});

describe('gif', () => {
  /** A picture in so many colours, with a ball in front of it. */
  function colourful(count: number, ball?: number) {
    const data = new Uint8Array(64 * 64 * 4).map((_, i) => {
      const shade = (i >> 2) % count;
      return [(shade % 64) * 4, (shade >> 6) * 4, 99, 255][i % 4];
    });
    const picture = pixels(0, 0, 64, 64, { width: 64, height: 64, data });
    return ball === undefined ? [picture] : [picture, circle(ball, 30, 6, 'white')];
  }

  test('255 colours are exact, also after a frame with more', () => {
    const frames = playGif(gif().render([colourful(255), colourful(4096), colourful(255)]));
    for (const i of [0, 2])
      expect(sameBytes(frames[i].data, still(colourful(255)).data)).toBe(true);
  });

  test('more colours come out close, and what a moving shape uncovers is as it was', () => {
    const scenes = [
      colourful(4096, 10),
      colourful(4096, 30),
      colourful(4096, 50),
      colourful(4096, 10),
    ];
    const frames = playGif(gif().render(scenes));
    frames.forEach((frame, i) => expect(distance(frame, still(scenes[i])).mean).toBeLessThan(3));
    const rightOfBall = ({ data }) => data.filter((_, i) => (i >> 2) % 64 > 20);
    expect(sameBytes(rightOfBall(frames[3]), rightOfBall(frames[0]))).toBe(true);
  });

  test('a flat background stays exact among thousands of colours', () => {
    const [{ data }] = playGif(
      gif().render([[rect(0, 0, 100, 100, '#123457'), ...colourful(4096)]]),
    );
    expect([...data.subarray(-4)]).toEqual([0x12, 0x34, 0x57, 255]);
  });

  test('no frame is shorter than the 20 ms that browsers honour', () => {
    const scenes = Array.from({ length: 30 }, (_, x) => cell(x));
    expect(
      Math.min(...delays(playGif(gif({ delay: 1000 / 60, hold: 0 }).render(scenes, STRIP)))),
    ).toBe(20);
  });

  test.each([
    [true, 0],
    [false, null],
    [1, null],
    [3, 2],
  ])('loop: %s repeats %s times', (loop, repeats) => {
    expect(new GifReader(Buffer.from(gif({ loop }).render([cell(0)]))).loopCount()).toBe(repeats);
  });

  test('libvips reads the same frames, transparency included', async () => {
    const scenes = [[rect(0, 0, 40, 6, 'blue')], cell(0), cell(20), [...cell(20), ...cell(30)]];
    const pages = await sharp(gif().render(scenes), { animated: true })
      .ensureAlpha()
      .raw()
      .toBuffer();
    const expected = Buffer.concat(scenes.map((scene) => still(scene, {}, STRIP).data));
    expect(distance({ data: pages }, { data: expected }).worst).toBe(0);
  });
});

test('a frame over a limit is named', () => {
  const frames = [cell(0), [text(0, 5, 'W', 'red', 1e6)]];
  expect(() => gif().render(frames, STRIP)).toThrow(/^frames\[1\]: scene\[0\].size/);
});
