import {
  circle,
  pixels,
  polygon,
  rect,
  scale,
  text,
  tile,
  translate,
  viewportOf,
} from 'sceneprint';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../../support/decode';
import { freeze } from '../../support/freeze';
import { throughSkia } from '../../support/peers';
import { refusal } from '../../support/refusal';

const IMAGE = { width: 2, height: 1, data: [255, 0, 0, 255, 0, 255, 0, 255] };
const oneOfEach = (x: number, y: number, size: number) =>
  freeze([
    rect(x, y, size, -size, 'red'),
    text(x, y, 'a', 'red', size, 'right'),
    circle(x, y, size, 'red'),
    polygon([{ x, y }], 'red'),
    pixels(x, y, size, size, IMAGE),
  ]);

test('translate moves every kind of shape', () => {
  expect(translate(oneOfEach(1, 2, 3), 10, -20)).toEqual(oneOfEach(11, -18, 3));
});

test('scale enlarges every kind of shape about the origin', () => {
  expect(scale(oneOfEach(1, 2, 3), 2.5)).toEqual(oneOfEach(2.5, 5, 7.5));
});

test('a distance or a factor that makes no picture is refused', () => {
  expect(refusal(() => translate([], 0, NaN))).toContain('dy');
  expect(refusal(() => scale([], -1))).toContain('factor');
});

test('what is no scene is refused, not turned into one', () => {
  expect(refusal(() => translate('red' as any, 1, 1))).toContain('an array');
  expect(refusal(() => scale([null as any], 2))).toContain('scene[0]');
  expect(refusal(() => translate([rect(null as any, 0, 1, 1, 'red')], 1, 1))).toContain(
    'scene[0].x',
  );
});

describe('tile', () => {
  const card = (color: string, side = 20) => freeze([rect(0, 0, side, side, color)]);

  test('makes a sheet that is about square', () => {
    expect(viewportOf(tile(Array(5).fill(card('red'))))).toEqual({ width: 60, height: 40 });
  });

  test('goes row by row, with gaps, and centres a smaller scene', () => {
    const options = { columns: 2, gap: 4, background: '#fff' };
    expect(tile([card('#f00'), card('#0f0'), card('#00f', 10)], options)).toEqual([
      rect(0, 0, 52, 52, '#ffffff'),
      rect(4, 4, 20, 20, '#ff0000'),
      rect(28, 4, 20, 20, '#00ff00'),
      rect(9, 33, 10, 10, '#0000ff'),
    ]);
  });

  test.each([
    rect(5, 5, 99, 9, 'red'),
    circle(15, 10, 14, 'red'),
    polygon(
      [
        { x: 0, y: -9 },
        { x: 60, y: 10 },
        { x: 0, y: 29 },
      ],
      'red',
    ),
    pixels(5, 5, 60, 9, IMAGE),
  ])('cuts a $tag to its own scene', (shape) => {
    const sheet = throughSkia(tile([card('blue'), [...card('blue'), shape]], { gap: 10 }));
    expect(pixelAt(sheet, 59, 20)).toEqual([255, 0, 0, 255]);
    expect(pixelAt(sheet, 60, 20)[3]).toBe(0);
  });

  test('cuts an edge of the least length to finite points', () => {
    const points = [
      { x: -5e-324, y: 1 },
      { x: 0, y: 9 },
      { x: 30, y: 9 },
    ];
    expect(() => viewportOf(tile([[...card('red'), polygon(points, 'blue')]]))).not.toThrow();
  });

  test('names the scene or the option that is wrong', () => {
    expect(refusal(() => tile([card('red'), card('gren')]))).toContain('scenes[1][0].color');
    expect(refusal(() => tile([], { columns: 0 }))).toContain('INVALID_OPTION tile columns');
  });
});
