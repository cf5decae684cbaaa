// Gradients, and images that are clipped, rotated and faded: as drawn, and as lowered.
import {
  circle,
  clip,
  diff,
  fade,
  gradient,
  parseScene,
  pixels,
  polygon,
  rect,
  rotate,
  sprite,
  text,
  type Image,
  type Pixels,
  type Scene,
} from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../../support/decode';
import { distance } from '../../support/reference';
import { refusal } from '../../support/refusal';

const { PI } = Math;
const flat = (side: number, color: number[]): Image & { data: Uint8Array } => ({
  width: side,
  height: side,
  data: Buffer.alloc(side * side * 4, Uint8Array.from(color)),
});
const lowered = (...scene: Scene) => parseScene(scene).at(-1) as Pixels;
const unhinted = (shape: Pixels): Pixels => ({
  ...shape,
  image: { ...shape.image, sampling: undefined },
});

describe('gradient', () => {
  test.each([0, 0.3, PI / 2, 2.5, -1])(
    'at an angle of %f it is as in CSS, even if sampling is ignored',
    (angle) => {
      const [w, h] = [400, 210];
      const picture = rgba().render([
        unhinted(lowered(gradient(0, 0, w, h, ['black', 'white'], { angle }))),
      ]);
      const way = Math.abs(w * Math.cos(angle)) + Math.abs(h * Math.sin(angle));
      let worst = 0;
      for (let i = 0; i < w * h; i++) {
        const [x, y] = [(i % w) + 0.5 - w / 2, Math.floor(i / w) + 0.5 - h / 2];
        const grey = 255 * (0.5 + (x * Math.cos(angle) + y * Math.sin(angle)) / way);
        worst = Math.max(worst, Math.abs(picture.data[i * 4] - grey));
      }
      expect(worst).toBeLessThan(2);
    },
  );

  test('a horizontal or vertical one is lowered to a single row or column', () => {
    expect(lowered(gradient(0, 0, 1200, 630, ['red', 'blue'])).image.height).toBe(1);
    expect(
      lowered(gradient(0, 0, 1200, 630, ['red', 'blue'], { angle: -PI / 2 })).image.width,
    ).toBe(1);
  });

  test('fading to transparent adds no grey', () => {
    const image = rgba().render([gradient(0, 0, 100, 1, ['yellow', 'transparent'])]);
    expect(pixelAt(image, image.width >> 1, 0).slice(0, 3)).toEqual([255, 255, 0]);
  });

  test('one colour fills the box', () =>
    expect([
      ...(lowered(gradient(0, 0, 9, 9, ['red'], { radial: true })).image.data as Uint8Array),
    ]).toEqual([255, 0, 0, 255]));
});

describe('clip', () => {
  test('a large photo becomes a small disc with the edge of a Circle and no dark fringe', () => {
    const avatar = clip(
      pixels(0, 0, 48, 48, flat(700, [255, 200, 0, 255])),
      circle(24, 24, 24, 'none'),
    );
    expect(lowered(avatar).image.width).toBe(512);
    const { data } = rgba().render([avatar]);
    const disc = rgba().render([circle(24, 24, 24, '#ffc800')]);
    expect(distance({ data }, disc).worst).toBeLessThanOrEqual(1);
    let area = 0;
    for (let i = 0; i < 48 * 48; i++) {
      area += data[i * 4 + 3] / 255;
      if (data[i * 4 + 3] > 0) expect(data[i * 4]).toBe(255);
    }
    expect(area / (PI * 24 * 24)).toBeCloseTo(1, 2);
  });

  test('what is cut away is not kept when it is lowered, and the source is not changed', () => {
    const photo = flat(256, [9, 9, 9, 255]);
    const { image } = lowered(clip(pixels(0, 0, 64, 64, photo), circle(32, 32, 32, 'red')));
    expect([pixelAt(image, 0, 0), pixelAt(photo, 0, 0)]).toEqual([
      [0, 0, 0, 0],
      [9, 9, 9, 255],
    ]);
  });

  test.each([circle(99, 99, 5, 'red'), circle(5, 5, 0, 'red'), polygon([], 'red')])(
    'a figure that misses leaves nothing: %j',
    (to) => expect(parseScene([clip(gradient(0, 0, 10, 10, ['red']), to)])).toEqual([]),
  );

  test.each([1e3, 1e7, 1e12])(
    'a Circle of radius %d clips a small image along its true edge',
    (r) => {
      const half = clip(
        gradient(0, 0, 10, 10, ['red']),
        circle(5 + r * 0.6, 5 + r * 0.8, r, 'red'),
      );
      const { data } = rgba().render([half], { width: 10, height: 10 });
      expect(
        Array.from(data).reduce((sum, byte, i) => sum + (i % 4 === 3 ? byte / 255 : 0), 0),
      ).toBeCloseTo(50, 0);
    },
  );
});

test('quarter turns are exact, and keep a Rect a Rect', () => {
  const art = sprite(10, 0, ['rg'], { r: 'red', g: 'lime' }, 5);
  const [bar, image] = parseScene(rotate([rect(10, 0, 20, 5, '#ff0000'), art], PI / 2));
  expect(bar).toEqual(rect(-5, 10, 5, 20, '#ff0000'));
  expect(JSON.stringify(image)).toBe(
    JSON.stringify(sprite(-5, 10, ['r', 'g'], { r: 'red', g: 'lime' }, 5)),
  );
});

test('lowered, fade multiplies the alpha of every kind of shape', () => {
  const scene = [
    rect(0, 0, 1, 1, 'red'),
    text(0, 0, 'a', '#0000ff80', 9),
    pixels(0, 0, 1, 1, { ...flat(1, [1, 2, 3, 200]), sampling: 'sharp' }),
  ];
  expect(parseScene(fade(scene, 0.25))).toMatchObject([
    { color: '#ff000040' },
    { color: '#0000ff20' },
    { image: { data: Uint8ClampedArray.of(1, 2, 3, 50), sampling: 'sharp' } },
  ]);
});

describe.each<[string, (shape: Pixels) => Scene]>([
  ['clip', (shape) => [clip(shape, circle(8, 8, 7, 'red'))]],
  ['fade', (shape) => fade([shape], 0.5)],
  ['rotate', (shape) => rotate([shape], 0.5, { x: 8, y: 8 })],
  ['a quarter turn', (shape) => rotate([shape], PI / 2, { x: 8, y: 8 })],
])('%s', (_, build) => {
  test('of equal images leaves nothing to repaint', () => {
    const scene = () => build(pixels(0, 0, 16, 16, flat(4, [255, 0, 0, 255])));
    expect(diff(scene(), scene())).toEqual([]);
  });

  test('shows a framebuffer as it is now, also if it was written to afterwards', () => {
    const frame = flat(4, [255, 0, 0, 255]);
    const scene = build(pixels(0, 0, 16, 16, frame));
    const green = () => pixelAt(rgba().render(scene), 8, 8)[1];
    expect(green()).toBe(0);
    frame.data.fill(255);
    expect(green()).toBe(255);
  });
});

test('shapes that share a framebuffer share its faded copy', () => {
  const frame = flat(4, [255, 0, 0, 255]);
  const [a, b] = parseScene(
    fade([pixels(0, 0, 4, 4, frame), pixels(9, 9, 8, 8, frame)], 0.5),
  ) as Pixels[];
  expect(a.image.data).toBe(b.image.data);
});

const box = rect(0, 0, 5, 5, 'red');
test.each<[() => unknown, string]>([
  [() => rotate([box], NaN), 'INVALID_SCENE rotate angle: expected a finite number, got NaN'],
  [
    () => rotate([box], 1, [5, 5] as any),
    'INVALID_SCENE rotate about: expected a point { x, y }, got an array',
  ],
  [() => fade([box], NaN), 'INVALID_SCENE fade opacity: expected a finite number, got NaN'],
  [
    () => gradient(0, 0, 5, 5, []),
    'INVALID_SCENE gradient colors: expected one colour at least, got none',
  ],
  [
    () => gradient(0, 0, 5, 5, ['red', 'gren']),
    'INVALID_SCENE gradient colors[1]: "gren" is not a CSS colour',
  ],
  [
    () => gradient(0, 0, 5, 5, ['red'], { angle: '90deg' as any }),
    'INVALID_OPTION gradient angle: expected a number, got "90deg"',
  ],
  [
    () => clip(gradient(0, 0, 5, 5, ['red']), circle(0, 0, -1, 'red')),
    'INVALID_SCENE clip to.r: expected 0 or more, got -1',
  ],
])('refusal %#', (act, message) => expect(refusal(act)).toBe(message));
