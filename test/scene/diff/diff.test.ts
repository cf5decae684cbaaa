import fc from 'fast-check';
import { circle, diff, pixels, polygon, rect, svg, text, type Scene } from 'sceneprint';
import { expect, test } from 'vitest';
import { freeze } from '../../support/freeze';
import { throughResvg } from '../../support/peers';
import { refusal } from '../../support/refusal';

const BACK = rect(0, 0, 48, 48, 'black');
const dot = (...data: number[]) => pixels(1, 2, 3, 4, { width: 1, height: 1, data });

test('scenes that mean the same have no boxes', () => {
  expect(
    diff(
      [BACK, rect(5, 5, 2, 2, 'red'), dot(1, 2, 3, 4)],
      [BACK, rect(7, 5, -2, 2, '#F00'), dot(1, 2, 3, 4)],
    ),
  ).toEqual([]);
});

test('a shape that moves gives where it was and where it is, in whole units', () => {
  expect(
    diff(freeze([BACK, rect(1, 1, 2, 2, 'red')]), freeze([BACK, rect(8.5, 1, 2, 2, 'red')])),
  ).toEqual([
    { x: 1, y: 1, w: 2, h: 2 },
    { x: 8, y: 1, w: 3, h: 2 },
  ]);
});

test('a change to the bytes of an image gives its box once', () => {
  expect(diff([dot(1, 2, 3, 4)], [dot(1, 2, 3, 5)])).toEqual([{ x: 1, y: 2, w: 3, h: 4 }]);
});

test('a long snake that moves gives only its two ends', () => {
  const body = (head: number) =>
    Array.from({ length: 500 }, (_, i) => rect(head - i, 0, 1, 1, 'red'));
  expect(diff(body(499), body(500)).map(({ x }) => x)).toEqual([0, 500]);
});

test('a bad shape is named with its scene', () => {
  expect(refusal(() => diff([BACK], [rect(0, 0, 1, 1, 'gren')]))).toContain('after[0].color');
});

test('no pixel changes outside the boxes', () => {
  const at = fc.integer({ min: -40, max: 220 }).map((n) => n / 4);
  const size = fc.integer({ min: 0, max: 80 }).map((n) => n / 4);
  const color = fc.constantFrom('red', 'white', '#00ff0080', '#0000ff80');
  const line = fc.constantFrom('Wj_|', '`@Q', 'Ǻ█g', 'é\u0302\u0303');
  const image = fc
    .uint8Array({ minLength: 8, maxLength: 8 })
    .map((data) => ({ width: 2, height: 1, data }));
  const shape = fc.oneof(
    fc.tuple(at, at, at, at, color).map((it) => rect(...it)),
    fc.tuple(at, at, size, color).map((it) => circle(...it)),
    fc
      .tuple(fc.array(fc.record({ x: at, y: at }), { maxLength: 5 }), color)
      .map((it) => polygon(...it)),
    fc
      .tuple(at, at, line, color, size, fc.constantFrom('left', 'center', 'right'))
      .map((it) => text(...it)),
    fc.tuple(at, at, size, size, image).map((it) => pixels(...it)),
  );
  // Both scenes draw on one pool, so that shapes stay, repeat, leave and swap places.
  const scenes = fc.array(shape, { minLength: 1, maxLength: 5 }).chain((pool) =>
    fc.array(fc.array(fc.constantFrom(...pool), { maxLength: 7 }), {
      minLength: 2,
      maxLength: 2,
    }),
  );
  const paint = (scene: Scene) => throughResvg(svg().render([BACK, ...scene])).data;

  fc.assert(
    fc.property(scenes, ([before, after]) => {
      const [boxes, was] = [diff(before, after), paint(before)];
      const covered = (x: number, y: number) =>
        boxes.some((box) => x >= box.x && y >= box.y && x < box.x + box.w && y < box.y + box.h);
      return paint(after).every(
        (byte, i) => byte === was[i] || covered((i >> 2) % 48, Math.floor(i / 4 / 48)),
      );
    }),
  );
});
