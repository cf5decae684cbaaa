import { parseScene, path, pixels, polygon, rect, stroke, svg, wedge } from 'sceneprint';
import type { Polygon, Rect } from 'sceneprint';
import { apng } from 'sceneprint/animate';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { randomFrom } from '../bench/scenes';
import { playApng } from '../support/animations';
import { pixelAt } from '../support/decode';
import { distance } from '../support/reference';
import { BOX_TILINGS, POLYGON_TILINGS, shuffled, SIDE } from '../support/tilings';

const SEEDS = [0, 1, 2, 3, 4, 5];
const ground = (color: string) => rect(0, 0, SIDE, SIDE, color);
const white = () => '#ffffff';
const colorsFrom = (random) => () =>
  `#${Math.floor(random() * 2 ** 24)
    .toString(16)
    .padStart(6, '0')}`;

/** A tiling at a random size, in its own order or in any. */
function drawn(tiling, seed: number, colored = false) {
  const random = randomFrom(seed);
  const shapes = tiling(random, colored ? colorsFrom(random) : white);
  const width =
    shapes.length > 1000 ? 30 + Math.floor(random() * 40) : 64 + Math.floor(random() * 170);
  return { width, shapes: seed % 2 ? shuffled(shapes, random) : shapes };
}

/** Rects that do not overlap, over black: each adds its colour by the area of a pixel that it covers. */
function byArea(rects: Rect[], width: number) {
  const data = new Float64Array(width * width * 4).map((_, i) => (i % 4 === 3 ? 255 : 0));
  const k = width / SIDE;
  const share = (pixel, at, length) =>
    Math.min(pixel + 1, (at + length) * k) - Math.max(pixel, at * k);
  for (const { x, y, w, h, color } of rects) {
    for (let row = Math.floor(y * k); row < Math.min(width, (y + h) * k); row++) {
      for (let column = Math.floor(x * k); column < Math.min(width, (x + w) * k); column++) {
        for (let c = 0; c < 3; c++) {
          const value = parseInt(color.slice(1 + 2 * c, 3 + 2 * c), 16);
          data[(row * width + column) * 4 + c] += value * share(column, x, w) * share(row, y, h);
        }
      }
    }
  }
  return { data };
}

describe.each([
  ['boxes', BOX_TILINGS, 2],
  ['Polygons', POLYGON_TILINGS, 16],
])('what lies under touching %s', (_, tilings, allowed) => {
  test.each(Object.keys(tilings))('does not show: %s', (name) => {
    for (const seed of SEEDS) {
      const { width, shapes } = drawn(tilings[name], seed, seed > 1);
      const [dark, light] = ['black', 'white'].map((color) =>
        rgba({ width }).render([ground(color), ...shapes]),
      );
      // Beside a sliver, one pixel may show more.
      expect(distance(dark, light).worst).toBeLessThanOrEqual(
        name.includes('stacked') ? 32 : allowed,
      );
    }
  });
});

test.each(['cells', 'a treemap'])('with some of %s left out, no edge moves by a pixel', (name) => {
  for (const seed of SEEDS) {
    const { width, shapes } = drawn(BOX_TILINGS[name], seed);
    const random = randomFrom(seed + 100);
    const kept = shapes.filter(() => random() < 0.7);
    const { data } = rgba({ width }).render([ground('black'), ...kept]);
    const exact = byArea(kept, width).data;
    const isWrong = (value, i) =>
      (exact[i] === 0 && value > 0) || (exact[i] > 254.9 && value < 253);
    expect(data.filter(isWrong)).toHaveLength(0);
  }
});

test('cells smaller than a pixel have about their colours by area, with some left out', () => {
  for (const seed of SEEDS) {
    const { width, shapes } = drawn(BOX_TILINGS['cells smaller than a pixel'], seed, true);
    const random = randomFrom(seed + 100);
    const kept = shapes.filter(() => random() < 0.7);
    const picture = rgba({ width }).render([ground('black'), ...kept]);
    expect(distance(picture, byArea(kept, width)).mean).toBeLessThan(10);
  }
});

test.each([0.05, 0.2, 0.5, 0.9])('a cell of %d px between two others keeps its area', (w) => {
  for (const x of [10.05, 10.3, 10.6, 10.97]) {
    const cells = [
      rect(0, 0, x, 9, '#0000ff'),
      rect(x, 0, w, 9, '#ff0000'),
      rect(x + w, 0, 9, 9, '#00ff00'),
    ];
    for (const order of [cells, cells.toReversed()]) {
      const picture = rgba().render([ground('black'), ...order]);
      expect(distance(picture, byArea(cells, SIDE)).worst).toBeLessThanOrEqual(8);
    }
  }
});

test('a histogram of bars thinner than a pixel is solid', () => {
  const random = randomFrom(1);
  const bars = Array.from({ length: 400 }, (_, i) =>
    rect(i * 0.3, 0, 0.3, 20 + random() * 90, 'white'),
  );
  const picture = rgba().render([ground('black'), ...bars]);
  for (let x = 0; x < SIDE; x++) expect(pixelAt(picture, x, 10)[0]).toBeGreaterThan(250);
});

test('fog of war is even', () => {
  const fog = [rect(0, 0, 10.5, 1, '#000c'), rect(10.5, 0, 9.5, 1, '#000c')];
  const picture = rgba().render([ground('white'), ...fog]);
  for (let x = 0; x < 20; x++) expect(pixelAt(picture, x, 0)[0]).toBe(51);
});

test('tiles in an L leave its corner empty', () => {
  const white = { width: 1, height: 1, data: [255, 255, 255, 255] };
  const tiles = [
    pixels(0, 0, 10.1, 10.1, white),
    pixels(10.1, 0, 10.1, 10.1, white),
    pixels(0, 10.1, 10.1, 10.1, white),
  ];
  expect(pixelAt(rgba().render([ground('black'), ...tiles]), 10, 10)[0]).toBeLessThan(50);
});

test('the lower series of a chart does not show above one that thins', () => {
  const xs = Array.from({ length: 13 }, (_, i) => 10 * i);
  const lower = xs.map((x) => ({ x, y: 60.3 + 9 * Math.sin(x) }));
  const upper = lower.map(({ x, y }) => ({ x, y: y - Math.max(0.2, 20 - x / 3) }));
  const series = [
    polygon([...lower, { x: SIDE, y: SIDE }, { x: 0, y: SIDE }], 'red'),
    polygon([...upper, ...lower.toReversed()], 'blue'),
  ];
  const picture = rgba().render([ground('black'), ...series]);
  const alone = rgba().render([ground('black'), series[0]]);
  for (let x = 62; x < SIDE; x++) {
    for (let y = 0; y < SIDE; y++) {
      expect(pixelAt(picture, x, y)[0]).toBeLessThanOrEqual(pixelAt(alone, x, y)[0] + 64);
      if (pixelAt(alone, x, y)[0] === 0) expect(pixelAt(picture, x, y)[0]).toBe(0);
    }
  }
});

test.each([0.004, 0.01])('series and slices of %f px paint nothing outside a chart', (thin) => {
  const inkOf = (scene) =>
    rgba()
      .render(scene, { width: 100, height: 100 })
      .data.reduce((sum, byte, i) => sum + (i % 4 === 3 ? byte / 255 : 0), 0);
  const top = (series: number) =>
    [50.3, 41.2, 60.4, 45.7, 52.1].map((y, i) => ({
      x: 10 + 20 * i,
      y: series < 0 ? 90 : y - series * thin,
    }));
  const colors = ['red', 'blue', 'green'];
  const areas = colors.map((color, i) => polygon([...top(i), ...top(i - 1).reverse()], color));
  const angles = [0, 2, 2 + thin / 40, 2 + thin / 20];
  const pie = colors.map((color, i) => wedge(50, 50, 40, angles[i], angles[i + 1], color));
  // Less than a tenth of a pixel along an edge of 40 px or more.
  for (const chart of [areas, pie]) expect(inkOf(chart) - inkOf([chart[0]])).toBeLessThan(4);
});

test('boxes add no markup, whether they overlap or touch', () => {
  const random = randomFrom(1);
  const heap = Array.from({ length: 3000 }, () =>
    rect(random() * 60, random() * 60, random() * 60 + 1, random() * 60 + 1, 'red'),
  );
  expect(
    svg({ width: 777 })
      .render([ground('black'), ...heap])
      .match(/<rect/g)!.length,
  ).toBeLessThan(3003);
  const cells = Array.from({ length: 10_000 }, (_, i) =>
    rect(i % 100, Math.floor(i / 100), 1, 1, colorsFrom(random)()),
  );
  expect(svg({ width: 777 }).render(cells).length).toBeLessThan(900_000);
});

test.each([
  ['one after the other', (floor, top) => [...floor, ...top]],
  ['cell by cell', (floor, top) => floor.flatMap((it, i) => [it, top[i]])],
])('a floor does not show between the cells on it, painted %s', (_, order) => {
  for (const name of ['cells', 'tiles']) {
    const { width, shapes } = drawn(BOX_TILINGS[name], 2);
    const floor = shapes.map(({ x, y, w, h }) => rect(x, y, w, h, 'black'));
    const { data } = rgba({ width }).render([ground('black'), ...order(floor, shapes)]);
    expect(data.every((byte) => byte >= 253)).toBe(true);
  }
});

test('a gap survives, and so does a soft outer edge', () => {
  const scene = [ground('black'), rect(1.25, 0, 9, 9, 'white'), rect(10.75, 0, 9, 9, 'white')];
  const image = rgba().render(scene);
  expect(pixelAt(image, 1, 4)[0]).toBe(191);
  expect(pixelAt(image, 10, 4)[0]).toBeLessThanOrEqual(128);
});

test('translucent cells are painted once, with no seam', () => {
  const { width, shapes } = drawn(BOX_TILINGS.cells, 0);
  const veiled = shapes.map((it) => ({ ...it, color: '#ffffff80' }));
  const { data } = rgba({ width }).render([ground('black'), ...veiled]);
  expect(data.every((byte, i) => i % 4 === 3 || byte === 128)).toBe(true);
});

test('a road that runs across tiles is unbroken', () => {
  const [grass, road] = [
    [0, 160, 0, 255],
    [250, 250, 250, 255],
  ];
  const image = { width: 1, height: 3, data: [grass, road, grass].flat() };
  const tiles = [0, 30, 60].map((x) => pixels(x, 0, 30, 30, image));
  const picture = rgba({ width: 101 }).render([ground('black'), ...tiles]);
  for (let x = 0; x < 75; x++) expect(pixelAt(picture, x, 12)).toEqual(road);
});

const elementCount = (scene) =>
  svg({ width: 101 })
    .render([ground('black'), ...scene])
    .match(/<(?:polygon|path|use)\b/g)!.length;

test('the bridges of a figure that is drawn twice stay unseen', () => {
  const [figure] = parseScene([path('M1.5 1.5h5v5h-5z M30.5 20.5h5v5h-5z', 'white')]) as Polygon[];
  expect(elementCount([figure, figure, polygon(figure.points.toReversed(), 'white')])).toBe(3);
});

test('figures that only overlap, and outlined ones, get no underlay', () => {
  const random = randomFrom(1);
  const heap = Array.from({ length: 50 }, () =>
    wedge(120 * random(), 120 * random(), 30, random(), 2, 'white'),
  );
  const hexagons = POLYGON_TILINGS.hexagons(random, white) as Polygon[];
  const outlined = hexagons.flatMap((it) => [it, stroke(it, 1, 'gray')]);
  // Translucent figures never get one.
  const veiled = (scene) => scene.map((it) => ({ ...it, color: '#fffffffe' }));
  for (const scene of [heap, outlined])
    expect(elementCount(scene)).toBe(elementCount(veiled(scene)));
  expect(elementCount(hexagons)).toBeGreaterThan(elementCount(veiled(hexagons)));
});

test('a long rule keeps its weight where a short one touches it', () => {
  const picture = rgba().render([
    ground('black'),
    rect(0, 10, 99, 1.4, 'white'),
    rect(50, 11.4, 2, 9, 'white'),
  ]);
  expect(pixelAt(picture, 20, 11)[0]).toBe(102);
  expect(pixelAt(picture, 50, 11)[0]).toBe(255);
});

test('an animation has the pixels of its stills', () => {
  const { width, shapes } = drawn(BOX_TILINGS.cells, 3, true);
  const scenes = [3, 2, 1].map((n) => [ground('black'), ...shapes.filter((_, i) => i % n === 0)]);
  playApng(apng({ width }).render(scenes)).forEach((frame, i) => {
    expect(distance(frame, rgba({ width }).render(scenes[i])).worst).toBe(0);
  });
});
