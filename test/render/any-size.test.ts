// Pictures from 64 to 1,200 px, against the same ones drawn 8 times as large and then averaged. A window
// of each is compared, which keeps the large one small.
import fc from 'fast-check';
import { circle, line, rect, scale, stroke, translate, type Rect, type Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { randomFrom } from '../bench/scenes';
import { distance } from '../support/reference';
import { BOX_TILINGS, POLYGON_TILINGS, shuffled, SIDE } from '../support/tilings';

const FACTOR = 8;
const WINDOW = 48;
const LARGE = { width: FACTOR * WINDOW, height: FACTOR * WINDOW };
/** The background is red and nothing else has any, so that channel shows what is left uncovered. */
const BACKGROUND = rect(0, 0, SIDE, SIDE, '#ff0000');

const sizes = fc.oneof(fc.integer({ min: 64, max: 200 }), fc.integer({ min: 64, max: 1200 }));
const seeds = fc.nat(1e6);

/** A window's pixels, each the mean of `step` by `step` of a picture's from `left`, `top` on. */
function windowOf({ width, data }, left: number, top: number, step: number) {
  const means = new Float64Array(4 * WINDOW * WINDOW);
  for (let y = 0; y < WINDOW * step; y++) {
    for (let x = 0; x < WINDOW * step; x++) {
      const to = 4 * (Math.floor(y / step) * WINDOW + Math.floor(x / step));
      const from = 4 * ((top + y) * width + left + x);
      for (let c = 0; c < 4; c++) means[to + c] += data[from + c] / step ** 2;
    }
  }
  return { width: WINDOW, height: WINDOW, data: means };
}

function withReference(nodes: Scene, width: number, random: () => number) {
  const [left, top] = [random(), random()].map((at) => Math.floor(at * (width - WINDOW)));
  const enlarged = translate(scale(nodes, (FACTOR * width) / SIDE), -FACTOR * left, -FACTOR * top);
  const large = rgba({ background: BACKGROUND.color }).render(enlarged, LARGE);
  const picture = rgba({ width }).render([BACKGROUND, ...nodes]);
  return {
    left,
    top,
    picture: windowOf(picture, left, top, 1),
    reference: windowOf(large, 0, 0, FACTOR),
  };
}

const reds = ({ data }) => data.filter((_, i) => i % 4 === 0) as Float64Array;
const noRed = (random) => () =>
  `#00${Math.floor(random() * 2 ** 16)
    .toString(16)
    .padStart(4, '0')}`;

function forTilings(tiling, check: (nodes: Scene, width: number, random) => void) {
  const property = fc.property(sizes, seeds, (width, seed) => {
    const random = randomFrom(seed);
    const nodes = tiling(random, noRed(random));
    check(seed % 2 ? shuffled(nodes, random) : nodes, width, random);
  });
  fc.assert(property, { numRuns: 5, endOnFailure: true });
}

const TILINGS = { ...BOX_TILINGS, ...POLYGON_TILINGS };

test.each(Object.keys(TILINGS))('%s: no seam, and no colour out of place', (name) => {
  forTilings(TILINGS[name], (nodes, width, random) => {
    const { picture, reference } = withReference(nodes, width, random);
    // Where three figures or a sliver meet, one pixel may show an eighth of the background.
    expect(Math.max(...reds(picture))).toBeLessThanOrEqual(name in BOX_TILINGS ? 2 : 32);
    expect(reds(picture).filter((red) => red > 16).length).toBeLessThanOrEqual(3);
    // An edge between boxes may snap, so theirs are compared only where the reference is flat.
    const isFlat = (i: number) =>
      [-4, 4, -4 * WINDOW, 4 * WINDOW].every(
        (step) => reference.data[i + step] === reference.data[i],
      );
    const expected =
      name in BOX_TILINGS
        ? reference.data.map((value, i) => (isFlat(i) ? value : picture.data[i]))
        : reference.data;
    expect(distance(picture, { data: expected }).mean).toBeLessThan(name in BOX_TILINGS ? 0.1 : 2);
  });
});

test.each(Object.keys(TILINGS))('%s, with some left out: nothing is painted outside', (name) => {
  forTilings(TILINGS[name], (nodes, width, random) => {
    const kept = nodes.filter(() => random() < 0.7);
    const { left, top, picture, reference } = withReference(kept, width, random);
    // The reference snaps boxes too, and so may miss one that barely enters a pixel.
    const boxes = name in BOX_TILINGS ? (scale(kept, width / SIDE) as Rect[]) : [];
    const isEntered = (column: number, row: number) =>
      boxes.some(
        ({ x, y, w, h }) => x < column + 1 && x + w > column && y < row + 1 && y + h > row,
      );
    const isOutside = (i: number) =>
      reference.data[4 * i] === 255 &&
      !isEntered(left + (i % WINDOW), top + Math.floor(i / WINDOW));
    expect(reds(picture).filter((red, i) => red < 255 - 8 && isOutside(i))).toHaveLength(0);
  });
});

/** Each is `width` thick and `length` long, and keeps within 20 px of `x`, `y`. */
const THIN = {
  'a line': (x, y, dx, dy, width) => [line(x - dx, y - dy, x + dx, y + dy, width, 'white'), 36],
  'a stroke': (x, y, dx, dy, width) => [
    stroke(
      [
        { x: x - dx, y: y - dy },
        { x: x + dx, y: y + dy },
      ],
      width,
      'white',
    ),
    36,
  ],
  'an outlined circle': (x, y, _dx, _dy, width) => [
    stroke(circle(x, y, 18, 'white'), width, 'white'),
    36 * Math.PI,
  ],
};

const angles = fc.oneof(
  fc.integer({ min: 0, max: 3 }).map((eighths) => (eighths * Math.PI) / 4),
  fc.integer({ min: -50, max: 50 }).map((it) => it / 1000),
  fc.nat(6283).map((it) => it / 1000),
);

test.each(Object.keys(THIN))('%s has the ink of its area, however thin', (name) => {
  const property = fc.property(sizes, seeds, angles, (size, seed, angle) => {
    const random = randomFrom(seed);
    const [x, y] = [random(), random()].map((at) => 23 + 2 * at);
    const width = 0.02 + 1.5 * random() ** 2;
    const [node, length] = THIN[name](x, y, 18 * Math.cos(angle), 18 * Math.sin(angle), width);
    const scene = [rect(0, 0, SIDE, SIDE, 'black'), ...scale([node], SIDE / size)];
    const picture = windowOf(rgba({ width: size }).render(scene), 0, 0, 1);
    const ink = reds(picture).reduce((sum, red) => sum + red);
    expect(Math.abs(ink / length - 255 * width)).toBeLessThanOrEqual(8);
    const large = rgba({ background: 'black' }).render(scale([node], FACTOR), LARGE);
    expect(distance(picture, windowOf(large, 0, 0, FACTOR)).worst).toBeLessThanOrEqual(32);
  });
  fc.assert(property, { numRuns: 30, endOnFailure: true });
});

test.each([0.3, 1.4, 2.6])(
  'grid lines of %d px over touching cells all have one weight',
  (weight) => {
    const cells = Array.from({ length: 10 }, (_, i) => rect(11.3 * i, 0, 11.3, SIDE, 'black'));
    const rules = cells.slice(1).map(({ x }) => rect(x, 0, weight, SIDE, 'white'));
    const { data } = rgba().render([rect(0, 0, SIDE, SIDE, 'black'), ...cells, ...rules]);
    for (const { x } of rules) {
      const near = data.subarray(4 * Math.floor(x - 2), 4 * Math.floor(x + 6));
      const ink = near.reduce((sum, value, i) => (i % 4 === 0 ? sum + value : sum), 0);
      expect(Math.abs(ink - 255 * weight)).toBeLessThanOrEqual(8);
    }
  },
);
