import { line, parseScene, roundRect, sprite, wedge, type Figure, type Polygon } from 'sceneprint';
import { describe, expect, test } from 'vitest';
import { freeze } from '../../support/freeze';
import { refusal } from '../../support/refusal';

const { PI } = Math;

/** By the shoelace formula. */
const area = ({ points }: Polygon) =>
  Math.abs(
    points.reduce((sum, b, i) => sum + points.at(i - 1)!.x * b.y - b.x * points.at(i - 1)!.y, 0),
  ) / 2;

const edges = ({ points }: Polygon) =>
  [Math.min, Math.max].flatMap((end) => [
    end(...points.map((p) => p.x)),
    end(...points.map((p) => p.y)),
  ]);

test.each<[string, Figure, number, number[]]>([
  ['a horizontal line', line(10, 20, 50, 20, 4, 'red'), 160, [10, 18, 50, 22]],
  ['a slanted line', line(0, 0, 30, 40, 10, 'red'), 500, [-4, -3, 34, 43]],
  ['a line of no length', line(5, 5, 5, 5, 4, 'red'), 0, [5, 5, 5, 5]],
  ['a roundRect', roundRect(10, 20, 60, 40, 10, 'red'), 2000 + 100 * PI, [10, 20, 70, 60]],
  ['a roundRect of no radius', roundRect(10, 20, 60, 40, 0, 'red'), 2400, [10, 20, 70, 60]],
  ['a pill', roundRect(70, 60, -60, -40, 99, 'red'), 800 + 400 * PI, [10, 20, 70, 60]],
  [
    'a quarter wedge, clockwise from the right',
    wedge(0, 0, 20, 0, PI / 2, 'red'),
    100 * PI,
    [0, 0, 20, 20],
  ],
  ['a wedge that passes 0', wedge(0, 0, 20, 1.5 * PI, 0.5 * PI, 'red'), 200 * PI, [0, -20, 20, 20]],
  ['a wedge of more than a turn', wedge(0, 0, 20, 0, 99, 'red'), 400 * PI, [-20, -20, 20, 20]],
])('%s has the area and the edges that geometry gives', (_, figure, expected, box) => {
  const shape = parseScene([figure]).at(-1) as Polygon;
  expect(Math.abs(area(shape) - expected)).toBeLessThanOrEqual(expected / 200);
  expect(edges(shape)).toEqual(box.map((edge) => expect.closeTo(edge, 1)));
});

test('a negative width or radius is refused by name', () => {
  expect(refusal(() => line(0, 0, 1, 1, -1, 'red'))).toContain('line width');
  expect(refusal(() => roundRect(0, 0, 1, 1, -1, 'red'))).toContain('roundRect r');
  expect(refusal(() => wedge(0, 0, -1, 0, 1, 'red'))).toContain('wedge r');
});

describe('sprite', () => {
  test('gives each character its colour; dots, spaces and short rows are clear', () => {
    const { image, ...box } = sprite(
      3,
      4,
      freeze(['r.🐍', ' r']),
      freeze({ r: 'red', '🐍': '#0f08' }),
      5,
    );
    const [red, clear] = [
      [255, 0, 0, 255],
      [0, 0, 0, 0],
    ];
    expect(box).toEqual({ tag: 'Pixels', x: 3, y: 4, w: 15, h: 10 });
    expect(Array.from(image.data)).toEqual(
      [red, clear, [0, 255, 0, 136], clear, red, clear].flat(),
    );
  });

  test('lets the palette give the dot a colour', () => {
    expect(Array.from(sprite(0, 0, ['.'], { '.': 'blue' }).image.data)).toEqual([0, 0, 255, 255]);
  });

  test('names a character or a colour that it cannot read', () => {
    expect(refusal(() => sprite(0, 0, ['..', '.x'], {}))).toContain('rows[1][1]: "x"');
    expect(refusal(() => sprite(0, 0, ['x'], { x: 'gren' }))).toContain('palette["x"]: "gren"');
  });
});
