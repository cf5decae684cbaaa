import fc from 'fast-check';
import { circle, pixels, rect, type Scene } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { randomFrom } from '../bench/scenes';
import { playGif } from '../support/animations';
import { pixelAt } from '../support/decode';
import { opaque } from '../support/random-scenes';

type Paint = (x: number, y: number) => number[];

function painting(width: number, height: number, paint: Paint) {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let at = 0; at < width * height; at++) data.set(paint(at % width, (at / width) | 0), 4 * at);
  return pixels(0, 0, width, height, { width, height, data });
}

/** What omggif shows for each scene. */
function shown(scenes: Scene[], options = {}, viewport?) {
  const { width } = rgba().render(scenes[0], viewport);
  return playGif(gif({ hold: 0, ...options }).render(scenes, viewport)).flatMap(({ data, delay }) =>
    Array.from({ length: delay / 100 }, () => ({ width, data })),
  );
}

const packed = ({ data }) => new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** A GIF's pixel is opaque from half alpha up, and else transparent. */
function asInGif(image) {
  packed(image).forEach((color, at, all) => (all[at] = color < 0 ? color | 0xff000000 : 0));
  return image;
}

function colorsIn(image, left: number, top: number, side: number) {
  const all = Array.from({ length: side * side }, (_, i) =>
    pixelAt(image, left + (i % side), top + Math.floor(i / side)).join(),
  );
  return [...new Set(all)];
}

const twoAxes = (side: number, shift = 0) =>
  painting(side, side, (x, y) => [(x + shift) % 256, y, 90]);

describe.each([false, true])('with dither: %s', (dither) => {
  test('small red squares on a sky of 600 colours are red', () => {
    const column = painting(1, 600, (_, y) => [y / 3, 50 + (y + 1) / 3, 55 + (y + 2) / 3]);
    const squares = Array.from({ length: 36 }, (_, i) => {
      const side = [4, 8, 16][i % 3];
      return rect(13 + 21 * i, 7 + ((i * 97) % 570), side, side, 'red');
    });
    const [frame] = shown([[{ ...column, w: 800 }, ...squares]], { dither });
    for (const { x, y, w } of squares) expect(colorsIn(frame, x, y, w)).toEqual(['255,0,0,255']);
  });

  test('a blue square that appears while 1,024 reds and greens scroll is blue', () => {
    const ground = (shift: number) =>
      painting(32, 32, (x, y) => [((x + shift) % 32) * 8, y * 8, 0]);
    const [, frame] = shown([[ground(0)], [ground(1), rect(9, 9, 4, 4, 'blue')]], { dither });
    expect(colorsIn(frame, 9, 9, 4)).toEqual(['0,0,255,255']);
  });

  test('a thing of many colours leaves no trail on a gradient', () => {
    const random = randomFrom(1);
    const thing = painting(24, 24, () => [random() * 256, random() * 256, random() * 256]);
    const ground = twoAxes(96);
    const path = [0, 7, 30, 31, 60, 72].map((at) => [ground, { ...thing, x: at, y: 72 - at }]);
    const frames = shown([[ground], ...path, [ground, circle(40, 40, 20, 'white')], [ground]], {
      dither,
    });
    expect(Buffer.compare(frames.at(-1)!.data, frames[0].data)).toBe(0);
  });

  test('a gradient stays as it is while a ball moves over it and over nothing', () => {
    const scenes = [10, 60, 70, 20, 70].map((x) => [twoAxes(64), circle(x, 10, 8, 'red')]);
    const frames = shown(scenes, { dither }, { width: 80, height: 64 });
    const [first, ...rest] = frames.map(({ data }) => data.subarray(20 * 80 * 4));
    for (const belowBall of rest) expect(Buffer.compare(belowBall, first)).toBe(0);
  });

  test('a thousand flat colours each stay flat, and near their own', () => {
    const random = randomFrom(2);
    const tiles = Array.from({ length: 1024 }, () => [0, 1, 2].map(() => (random() * 256) | 0));
    const scene = tiles.map((color, i) => rect((i % 32) * 3, (i >> 5) * 3, 3, 3, `rgb(${color})`));
    const [frame] = shown([scene], { dither }, { width: 96, height: 96 });
    expect(scene.filter(({ x, y }) => colorsIn(frame, x, y, 3).length > 1)).toEqual([]);
  });

  test('a flat thing in a colour of the gradient behind it is flat', () => {
    const ground = twoAxes(128);
    const [, frame] = shown([[ground], [ground, rect(90, 90, 12, 12, 'rgb(13,27,90)')]], {
      dither,
    });
    expect(colorsIn(frame, 90, 90, 12)).toHaveLength(1);
  });
});

test('in any scenes, no pixel is off by over 32, 255 colours are exact, and nothing flickers', () => {
  const SIDE = 40;
  const grounds: ((seed: number) => Paint)[] = [
    (seed) => () => [seed % 256, 40, 90],
    (seed) => (x, y) => [x * 6, y * 6, seed % 256],
    (seed) => (x, y) => [(seed % 200) + x, 100 + y, x + y],
    (seed) => {
      const random = randomFrom(seed);
      return () => [random() * 256, random() * 256, random() * 256];
    },
  ];
  const place = fc.integer({ min: 0, max: SIDE - 3 });
  const ground = fc
    .tuple(fc.nat(grounds.length - 1), fc.nat(1000))
    .map(([kind, seed]) => painting(SIDE, SIDE, grounds[kind](seed)));
  const thing = fc.oneof(
    fc.tuple(place, place, opaque).map(([x, y, color]) => rect(x, y, 3, 3, color)),
    fc.tuple(place, place, opaque).map(([x, y, color]) => circle(x, y, 6, color)),
    fc.tuple(place, place, ground).map(([x, y, it]) => ({ ...it, x, y, w: 20, h: 20 })),
  );
  const scenes = fc
    .tuple(ground, ground, fc.array(thing, { minLength: 8, maxLength: 8 }))
    .chain(([usual, other, things]) => {
      const under = fc.constantFrom([usual], [usual], [usual], [other], [], [{ ...usual, x: -1 }]);
      const scene = fc.tuple(under, fc.shuffledSubarray(things)).map((parts) => parts.flat());
      return fc.array(scene, { minLength: 2, maxLength: 6 });
    });
  const viewport = { width: SIDE, height: SIDE };

  fc.assert(
    fc.property(scenes, fc.boolean(), (frames, dither) => {
      const options = { dither };
      const truths = frames.map((scene) => asInGif(rgba().render(scene, viewport)));
      shown(frames, options, viewport).forEach((frame, i, all) => {
        const truth = truths[i];
        const isFew = new Set(packed(truth)).add(0).size <= 256;
        const most = isFew ? 0 : 32;
        expect(frame.data.findIndex((it, at) => Math.abs(it - truth.data[at]) > most)).toBe(-1);
        if (i === 0 || isFew) return;
        const [now, before, was] = [truth, truths[i - 1], all[i - 1]].map(packed);
        // To erase a pixel, a GIF must draw others again, and they may not fit one table.
        if (now.some((color, at) => color === 0 && before[at] !== 0)) return;
        const flickers = (color, at) => now[at] === before[at] && color !== was[at];
        expect(packed(frame).findIndex(flickers)).toBe(-1);
      });
    }),
    { numRuns: Number(process.env.RUNS ?? 30) },
  );
});

describe('dither', () => {
  /** The mean error of 4×4 blocks, which is what the eye sees from a step back. */
  function blurredError(frame, truth) {
    const sums = new Float64Array(frame.data.length / 16);
    frame.data.forEach((value, at) => {
      const [x, y] = [(at >> 2) % frame.width, Math.floor((at >> 2) / frame.width)];
      sums[((y >> 2) * (frame.width / 4) + (x >> 2)) * 4 + (at & 3)] += value - truth.data[at];
    });
    return sums.reduce((sum, it) => sum + Math.abs(it) / 16, 0) / ((sums.length * 3) / 4);
  }

  test.each([
    ['steep', twoAxes(160)],
    ['gentle', { ...twoAxes(80), w: 320, h: 320 }],
  ])('smooths a %s gradient along two axes', (_, ground) => {
    const [plain, dithered] = [false, true].map((dither) =>
      blurredError(shown([[ground]], { dither })[0], rgba().render([ground])),
    );
    expect(dithered).toBeLessThan(plain / 2);
  });

  test('changes nothing in frames of up to 255 colours', () => {
    const scenes = [[twoAxes(15)], [twoAxes(15, 3)]];
    expect(gif({ dither: true }).render(scenes)).toEqual(gif().render(scenes));
  });

  test('must be true or false', () => {
    expect(() => gif({ dither: 'yes' as never })).toThrow('dither: expected true or false');
  });
});

test('dither takes a frame of 4K, and refuses a much larger one before it is painted', () => {
  const frames = [[rect(0, 0, 3840, 2160, 'navy')]];
  expect(gif({ dither: true }).render(frames)).toEqual(gif().render(frames));
  expect(() => gif({ dither: true, scale: 1.5 }).render(frames)).toThrow(
    expect.objectContaining({
      code: 'LIMIT_EXCEEDED',
      message: 'dither: 18,662,400 pixels in a frame is over the limit of 10,000,000',
    }),
  );
});
