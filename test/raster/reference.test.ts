import fc from 'fast-check';
import { circle, polygon, rect, text, view } from 'sceneprint';
import { png } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { playSnake } from '../../examples/bot';
import { confetti } from '../bench/scenes';
import { decodePng, pixelAt } from '../support/decode';
import {
  anyColor,
  anyShape,
  circles,
  opaque,
  polygons,
  sizes,
  texts,
  VIEWPORT,
} from '../support/random-scenes';
import { distance, fineResvg } from '../support/reference';

const apart = (scene, options = {}, viewport?) =>
  distance(decodePng(png(options).render(scene, viewport)), fineResvg(scene, options, viewport));

/** resvg gives the box of a missing wide character too little room, so it is no reference for those. */
const withoutWide = (shape) => shape.tag !== 'Text' || !/[🐍得]/u.test(shape.text);

describe('against resvg on the same SVG, at a finer resolution', () => {
  const last = [...playSnake(10)].at(-1)!;
  const underScore = Array.from({ length: 7 }, (_, x) => ({ x, y: 0 }));
  const boards = [
    last,
    { ...last, status: 'Paused', snake: underScore, apple: { x: 9, y: 9 } } as const,
  ];

  test.each([64, 65, 77, 100, 128, 150, 199, 256, 333, 400, 630, 1200])(
    'a board at %i px is within 64/255 on an edge and 1/255 on average',
    (width) => {
      for (const board of boards) {
        const { worst, mean } = apart(view(board), { width });
        expect(worst).toBeLessThanOrEqual(64);
        expect(mean).toBeLessThanOrEqual(1);
      }
    },
  );

  test('opaque Rects on whole pixels are exact, in any number of colours', () => {
    const whole = fc.noBias(fc.integer({ min: -10, max: 100 }));
    const side = fc.integer({ min: -6, max: 6 });
    const box = fc.tuple(whole, whole, side, side, opaque).map((it) => rect(...it));
    const scenes = fc.oneof(fc.array(box), fc.array(box, { minLength: 700, maxLength: 700 }));
    fc.assert(
      fc.property(scenes, fc.integer({ min: 1, max: 3 }), (scene, scale) => {
        expect(apart(scene, { scale }, VIEWPORT).worst).toBe(0);
      }),
      { numRuns: 30 },
    );
  });

  test('text, circles and polygons match, whether shaped, clipped or translucent', () => {
    fc.assert(
      fc.property(
        fc.oneof(texts.filter(withoutWide), circles, polygons),
        sizes,
        (shape, options) => {
          const { worst, mean } = apart([shape], options, VIEWPORT);
          // A clipped curve is cut in other places, which may move an edge by one of resvg's samples.
          expect(worst).toBeLessThanOrEqual(96);
          expect(mean).toBeLessThan(0.4);
        },
      ),
    );
  });

  test('random scenes of overlapping shapes match on average', () => {
    const shapes = fc.array(anyShape.filter(({ tag }) => tag !== 'Pixels').filter(withoutWide), {
      maxLength: 30,
      size: 'max',
    });
    fc.assert(
      fc.property(anyColor, shapes, sizes, (color, scene, options) => {
        expect(apart([rect(0, 0, 100, 80, color), ...scene], options).mean).toBeLessThan(1);
      }),
    );
  });

  test('a scene in which nothing repeats is as resvg draws it', () => {
    const { worst, mean } = apart([...confetti(1, 60), text(9, 30, 'Hi', 'black', 20)]);
    expect(worst).toBeLessThanOrEqual(32);
    expect(mean).toBeLessThan(0.5);
  });

  test('such a scene keeps its transparency, its padding and its order', () => {
    const scene = [
      ...confetti(2, 60).slice(1),
      circle(0, 0, 90, 'red'),
      rect(10, 10, 30, 30, 'blue'),
    ];
    const { worst, mean } = apart(scene, { width: 300, height: 200 }, { width: 400, height: 400 });
    expect(worst).toBeLessThanOrEqual(48);
    expect(mean).toBeLessThan(0.5);
  });
});

describe('shapes far larger than the picture', () => {
  const topAndBottom = (shape) => {
    const image = decodePng(png().render([rect(0, 0, 100, 100, 'white'), shape]));
    return [pixelAt(image, 50, 48), pixelAt(image, 50, 51)];
  };
  test.each([1e4, 1e6, 1e9, 1e12])('keep their edge in its place, at a size of %d', (far) => {
    const corners = [
      { x: -far, y: 50 },
      { x: far, y: 50 },
      { x: 0, y: far },
    ];
    for (const shape of [
      rect(-far, 50, 2 * far, far, 'red'),
      circle(50, 50 + far, far, 'red'),
      polygon(corners, 'red'),
    ]) {
      expect(topAndBottom(shape)).toEqual([
        [255, 255, 255, 255],
        [255, 0, 0, 255],
      ]);
    }
  });

  test('the largest glyph covers the picture', () => {
    const block = text(-10_000, 10_000, '█', 'red', 65_536);
    expect(topAndBottom(block)).toEqual([
      [255, 0, 0, 255],
      [255, 0, 0, 255],
    ]);
  });
});

test.each([
  [rect(0, 20.01, 100, 0.1, 'red'), 9, 20, 0.1],
  [rect(20.95, 0, 0.2, 60, 'red'), 21, 9, 0.15],
])('a thin Rect keeps its coverage in a scene where nothing repeats', (thin, x, y, share) => {
  const unlike = Array.from({ length: 130 }, (_, i) => circle(70, 45, 1 + i / 20, 'blue'));
  const image = decodePng(png().render([thin, ...unlike], { width: 100, height: 60 }));
  expect(Math.abs(pixelAt(image, x, y)[3] - share * 255)).toBeLessThanOrEqual(1);
});
