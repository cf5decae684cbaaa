import { circle, pixels, polygon, rect, svg, text, viewportOf, type Scene } from 'sceneprint';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal';

const DOT = { width: 1, height: 1, data: [0, 0, 0, 255] };
const CORNERS = [
  { x: -5, y: 0 },
  { x: 9, y: 1 },
  { x: 2, y: 7 },
];

test.each<[string, Scene, number, number]>([
  [
    'a background, whatever lies outside it',
    [rect(0, 0, 30, 20, 'red'), circle(99, 99, 5, 'red')],
    30,
    20,
  ],
  [
    'a first Rect away from the origin',
    [rect(1, 0, 30, 20, 'red'), circle(9, 40, 5, 'red')],
    31,
    45,
  ],
  [
    'a Rect at the origin that is not first',
    [circle(40, 9, 5, 'red'), rect(0, 0, 3, 20, 'red')],
    45,
    20,
  ],
  [
    'a board with no background',
    Array.from({ length: 64 }, (_, i) => rect((i % 8) * 40, (i >> 3) * 40, 40, 40, 'red')),
    320,
    320,
  ],
  [
    'cells whose sizes were rounded',
    [rect(0, 0, 0.1 + 0.2, 1, 'red'), rect(0.3, 0, 0.3, 1, 'red')],
    0.6,
    1,
  ],
  [
    'a background and a smaller Rect outside',
    [rect(0, 0, 9, 9, 'red'), rect(9, 0, 9, 8, 'red')],
    9,
    9,
  ],
  [
    'a background and a larger Rect across it',
    [rect(0, 0, 9, 9, 'red'), rect(8, 0, 20, 20, 'red')],
    9,
    9,
  ],
  ['a Polygon', [polygon(CORNERS, 'red')], 9, 7],
  ['Pixels of negative size', [pixels(8, 6, -4, -4, DOT)], 8, 6],
  ['a Text, to its advance and descent', [text(10, 2000, 'ab', 'red', 2048)], 2476, 2483],
  ['a right-aligned Text', [text(5000, 2000, 'ab', 'red', 2048, 'right')], 5000, 2483],
  ['a shape of no size', [circle(5, 5, 5, 'red'), rect(90, 90, 0, 5, 'red')], 10, 10],
  ['no shapes', [], 1, 1],
  ['shapes above and left of the origin', [circle(-9, -9, 2, 'red')], 1, 1],
])('the viewport of %s', (_, scene, width, height) => {
  expect(viewportOf(scene)).toEqual({ width, height });
});

test.each([0, -1, NaN, Infinity, '5'])('a viewport of height %s is refused', (height: any) => {
  expect(refusal(() => svg().render([], { width: 5, height }))).toContain('viewport.height');
});
