// What comparing with SVG cannot show: refusals, limits, and the builders that SVG does not have.
import {
  arrow,
  circle,
  parseScene,
  path,
  polygon,
  rect,
  regularPolygon,
  stroke,
  type Figure,
  type Polygon,
} from 'sceneprint';
import { expect, test } from 'vitest';
import { freeze } from '../../support/freeze';
import { refusal } from '../../support/refusal';

const pointsOf = (figure: Figure) =>
  parseScene([figure]).flatMap((it) => (it as Polygon).points ?? []);
const corners = (figure: Figure) =>
  pointsOf(figure).map(({ x, y }) => [x, y].map((n) => Math.round(n * 100) / 100 + 0));

test('an arrow has its tip at the second point', () =>
  expect(corners(arrow(10, 100, 10, 0, 4, 'red'))).toEqual([
    [8, 100],
    [8, 10],
    [4, 10],
    [10, 0],
    [16, 10],
    [12, 10],
    [12, 100],
  ]));

test('a short arrow stays between its ends', () => {
  const xs = corners(arrow(0, 0, 5, 0, 10, 'red')).map(([x]) => x);
  expect([Math.min(...xs), Math.max(...xs)]).toEqual([0, 5]);
});

test('a regular polygon starts at the top and goes clockwise', () =>
  expect(corners(regularPolygon(10, 10, 5, 4, 'red'))).toEqual([
    [10, 5],
    [15, 10],
    [10, 15],
    [5, 10],
  ]));

test('a square dash of no length is turned along its line', () =>
  expect(corners(stroke('M0 0 30 40', 10, 'red', { cap: 'square', dash: [0, 99] })).sort()).toEqual(
    [
      [-1, 7],
      [-7, -1],
      [1, -7],
      [7, 1],
    ].sort(),
  ));

test('a dash that goes all the way round leaves the outline whole', () => {
  const box = rect(0, 0, 10, 10, 'red');
  expect(pointsOf(stroke(box, 2, 'red', { dash: [99, 1] }))).toEqual(
    pointsOf(stroke(box, 2, 'red')),
  );
});

test('one point with round caps is a dot', () => {
  const points = pointsOf(stroke(freeze([{ x: 3, y: 4 }]), 10, 'red', { cap: 'round' }));
  expect(points.length).toBeGreaterThan(50);
  for (const { x, y } of points) expect(Math.hypot(x - 3, y - 4)).toBeCloseTo(5);
});

test('path data from a file may have a byte order mark and CRLF', () =>
  expect(corners(path('\ufeffM0 0\r\nH5\r\n\r\nV5\r\n', 'red'))).toEqual([
    [0, 0],
    [5, 0],
    [5, 5],
  ]));

test.each<[string, Figure]>([
  ['empty path data', path(' ', 'red')],
  ['a move alone', stroke('M5 5', 2, 'red', { cap: 'round' })],
  ['no points', stroke([], 2, 'red')],
  ['an empty Polygon', stroke(polygon([], 'red'), 2, 'red')],
  ['a width of 0', stroke('M0 0H9', 0, 'red')],
  ['a Circle of no size', stroke(circle(5, 5, 0, 'red'), 2, 'red')],
  ['an arrow of no length', arrow(5, 5, 5, 5, 2, 'red')],
])('%s draws nothing', (_, shape) => expect(pointsOf(shape)).toEqual([]));

test.each([
  ['L10 10', '[0]: expected M or m to start the path, got "L10 10"'],
  ['<path d="M0 0"/>', '[0]: expected M or m to start the path, got "<path d=\\"M0 "'],
  ['M0 0 L10', '[8]: expected a number, got the end'],
  ['M0 0 L10 NaN', '[9]: expected a number, got "NaN"'],
  ['M0 0 L1,,2', '[8]: expected a number, got ",2"'],
  ['M0 0 L1e 2', '[6]: expected a number, got "1e 2"'],
  ['M0 0 L-. 2', '[6]: expected a number, got "-. 2"'],
  ['M0 0 L1e999 2', '[6]: expected a finite number, got "1e999 2"'],
  ['M0 0 X1 2', '[5]: expected a path command, got "X1 2"'],
  ['M0 0 Z 1 2', '[7]: expected a path command, got "1 2"'],
  ['M0 0 A5 5 0 2 0 9 9', '[12]: expected an arc flag, 0 or 1, got "2 0 9 9"'],
  ['M0 0\x1b[2J', '[4]: expected a path command, got "\\u001b[2J"'],
])('bad path data names its position: %j', (d, message) => {
  expect(refusal(() => path(d, 'red'))).toBe(`INVALID_SCENE path d${message}`);
  expect(refusal(() => stroke(d, 1, 'red'))).toBe(`INVALID_SCENE stroke outline${message}`);
});

const LINE = 'M0 0H1000';
test.each<[() => unknown, string]>([
  [() => path(5 as any, 'red'), 'INVALID_SCENE path d: expected a string, got 5'],
  [
    () => path('M0 0H1e200V5', 'red'),
    'LIMIT_EXCEEDED path d: 1e+200 units is over the limit of 1,000,000,000,000,000',
  ],
  [() => stroke(LINE, -1, 'red'), 'INVALID_SCENE stroke width: expected 0 or more, got -1'],
  [
    () => stroke(5 as any, 1, 'red'),
    'INVALID_SCENE stroke outline: expected a shape, points or path data, got 5',
  ],
  [
    () => stroke([{ x: 0, y: NaN }], 1, 'red'),
    'INVALID_SCENE stroke outline[0].y: expected a finite number, got NaN',
  ],
  [
    () => stroke(LINE, 1, 'red', { cap: 'flat' as any }),
    'INVALID_OPTION stroke cap: expected one of "butt", "round", "square", got "flat"',
  ],
  [
    () => stroke(LINE, 1, 'red', { dash: [4, -2] }),
    'INVALID_OPTION stroke dash[1]: expected 0 or more, got -2',
  ],
  [
    () => stroke(LINE, 1, 'red', { dash: [2 ** -10, 2 ** -10] }),
    'LIMIT_EXCEEDED stroke: 512,000 dashes is over the limit of 100,000',
  ],
  [
    () => arrow(0, 0, NaN, 0, 1, 'red'),
    'INVALID_SCENE arrow x2: expected a finite number, got NaN',
  ],
  [
    () => regularPolygon(0, 0, 5, 2, 'red'),
    'INVALID_SCENE regularPolygon sides: expected a whole number from 3 up, got 2',
  ],
  [
    () => regularPolygon(0, 0, 5, 1e9, 'red'),
    'LIMIT_EXCEEDED regularPolygon sides: 1,000,000,000 points is over the limit of 1,000,000',
  ],
])('refusal %#', (act, message) => expect(refusal(act)).toBe(message));
