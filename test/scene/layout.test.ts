import fc from 'fast-check';
import {
  boundsOf,
  circle,
  column,
  fade,
  keyed,
  label,
  panel,
  parseScene,
  pixels,
  place,
  polygon,
  rect,
  row,
  scale,
  sprite,
  text,
  viewportOf,
} from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/refusal';

const tile = (w: number, h: number, x = 7, y = -3) => [rect(x, y, w, h, 'red')];
const boxes = (scene) => scene.map(({ x, y, w, h }) => [x, y, w, h]);

/** The box of the pixels that a scene touches. */
function inkOf(scene, width: number, height: number) {
  const { data } = rgba().render(scene, { width, height });
  const inked = [...Array(width * height).keys()].filter((i) => data[4 * i + 3] > 0);
  const [xs, ys] = [inked.map((i) => i % width), inked.map((i) => Math.floor(i / width))];
  return { left: Math.min(...xs), right: Math.max(...xs) + 1, top: ys[0], bottom: ys.at(-1)! + 1 };
}

describe('boundsOf', () => {
  const dot = sprite(0, 0, ['a'], { a: 'red' }).image;
  const triangle = polygon(
    [
      { x: 1, y: 9 },
      { x: -4, y: 2 },
      { x: 3, y: 3 },
    ],
    'red',
  );

  test.each([
    [[rect(10, 10, -4, 5, 'red')], { x: 6, y: 10, w: 4, h: 5 }],
    [[circle(5, 5, 2, 'red'), pixels(20, 0, 5, 5, dot)], { x: 3, y: 0, w: 22, h: 7 }],
    [[triangle, circle(99, 99, 0, 'red')], { x: -4, y: 2, w: 7, h: 7 }],
    [[text(0, 0, 'ab', 'red', 2048, 'right')], { x: -2466, y: -1901, w: 2466, h: 2384 }],
    [[], { x: 0, y: 0, w: 0, h: 0 }],
  ])('holds what is drawn, and is a plain box (%#)', (scene, box) => {
    expect(boundsOf(scene)).toEqual(box);
  });
});

describe('row and column', () => {
  const blocks = [tile(10, 20), tile(30, 10)];

  test.each([
    [undefined, 5],
    ['top', 0],
    ['bottom', 10],
  ] as const)(
    'a row starts at the origin, and with align %s its low block is at %i',
    (align, y) => {
      const { scene, box } = row(blocks, { gap: 4, align });
      expect(boxes(scene)).toEqual([
        [0, 0, 10, 20],
        [14, y, 30, 10],
      ]);
      expect(box).toEqual({ x: 0, y: 0, w: 44, h: 20 });
    },
  );

  test.each([
    [undefined, 0],
    ['center', 10],
    ['right', 20],
  ] as const)('with align %s, the narrow block of a column is at %i', (align, x) => {
    const { scene, box } = column(blocks, { gap: 4, align });
    expect(boxes(scene)).toEqual([
      [x, 0, 10, 20],
      [0, 24, 30, 10],
    ]);
    expect(box).toEqual({ x: 0, y: 0, w: 30, h: 34 });
  });

  test('spare room is shared between the gaps, which never shrink', () => {
    const three = [tile(10, 10), tile(20, 20), tile(10, 10)];
    const starts = (width) => boxes(row(three, { gap: 5, width }).scene).map(([x]) => x);
    expect(starts(100)).toEqual([0, 40, 90]);
    expect(starts(20)).toEqual([0, 15, 40]);
    expect(row(three, { gap: 5, width: 20 }).box.w).toBe(50);
    expect(boxes(column(three, { height: 100 }).scene).map(([, y]) => y)).toEqual([0, 40, 90]);
    expect(row([tile(10, 10)], { width: 99 })).toEqual({
      scene: tile(10, 10, 0, 0),
      box: { x: 0, y: 0, w: 99, h: 10 },
    });
  });

  test('what is absent or empty leaves no gap', () => {
    const some = [null, blocks[0], false, [], row([]), blocks[1], undefined] as const;
    expect(row(some, { gap: 4 })).toEqual(row(blocks, { gap: 4 }));
    expect(column([], { gap: 4 })).toEqual({ scene: [], box: { x: 0, y: 0, w: 0, h: 0 } });
  });

  test("a block's own box counts, and not its shapes", () => {
    const roomy = { scene: tile(2, 2, 11, 11), box: { x: 10, y: 10, w: 50, h: 4 } };
    const spacer = { scene: [], box: { x: 0, y: 0, w: 7, h: 0 } };
    expect(boxes(row([roomy, spacer, tile(4, 4)]).scene)).toEqual([
      [1, 1, 2, 2],
      [57, 0, 4, 4],
    ]);
  });
});

test('a panel lies under its block, with padding all round', () => {
  expect(panel(tile(10, 20), 'navy', { padding: { x: 5, y: 2 } })).toEqual({
    scene: [rect(0, 0, 20, 24, 'navy'), ...tile(10, 20, 5, 2)],
    box: { x: 0, y: 0, w: 20, h: 24 },
  });
  const { data } = rgba().render(panel(tile(10, 10), 'blue', { padding: 5, radius: 99 }).scene);
  const at = (x: number, y: number) => [...data.slice(4 * (20 * y + x), 4 * (20 * y + x + 1))];
  expect([at(1, 1), at(10, 1), at(10, 10)]).toEqual([
    [0, 0, 0, 0],
    [0, 0, 255, 255],
    [255, 0, 0, 255],
  ]);
});

describe('place', () => {
  const room = { x: 100, y: 200, w: 40, h: 40 };

  test.each([
    [tile(10, 20), {}, [115, 210, 10, 20]],
    [tile(10, 20), { align: 'left', anchor: 'bottom' }, [100, 220, 10, 20]],
    [tile(10, 20), { align: 'right', anchor: 'top' }, [130, 200, 10, 20]],
    [tile(10, 20), { grow: true }, [110, 200, 20, 40]],
    [tile(80, 20), {}, [100, 215, 40, 10]],
  ] as const)('aligns, shrinks, and grows only if asked (%#)', (block, options, box) => {
    expect(boxes(place(block, room, options))).toEqual([box]);
  });

  test('of nothing, or in no room, gives no shapes', () => {
    expect(place([], room, { grow: true })).toEqual([]);
    expect(place(tile(5, 5), { ...room, w: 0 })).toEqual([]);
  });

  test('never leaves the box', () => {
    const side = fc.integer({ min: 1, max: 500 });
    const fits = (w, h, r, grow) => {
      const scene = [circle(w, h, r, 'red'), text(-w, 0, 'hi', 'red', h)];
      const { x, y, ...size } = boundsOf(place(scene, room, { grow }));
      return Math.min(x - 100, y - 200, 140 - x - size.w, 240 - y - size.h) > -1e-9;
    };
    fc.assert(fc.property(side, side, side, fc.boolean(), fits));
  });
});

describe('label', () => {
  const box = { x: 20, y: 20, w: 100, h: 60 };

  test.each(['8', '88', '8888888888'])(
    'draws %s in the middle of its box, and within it',
    (words) => {
      const { left, right, top, bottom } = inkOf([label(box, words, 'black')], 140, 100);
      expect(Math.abs((left + right) / 2 - 70)).toBeLessThanOrEqual(1);
      expect(Math.abs((top + bottom) / 2 - 50)).toBeLessThanOrEqual(1);
      expect(Math.min(left - 20, 120 - right, top - 20, 80 - bottom)).toBeGreaterThanOrEqual(0);
    },
  );

  test('is as large as fits, up to its size', () => {
    expect(label(box, '2', 'black', 24).size).toBe(24);
    expect(boundsOf([label(box, '2', 'black')]).h).toBeCloseTo(60);
    expect(boundsOf([label(box, '131072 李', 'black', 48)]).w).toBeCloseTo(100);
    expect(label(box, '', 'black', 24).size).toBe(24);
  });
});

test('every shape keeps its key, and no argument is changed', () => {
  const piece = Object.freeze([Object.freeze({ ...circle(5, 5, 5, 'RED'), key: 'king' })]);
  const card = panel(column([row([piece])]), 'navy');
  expect(place(card, { x: 0, y: 0, w: 5, h: 5 })[1]).toEqual({
    ...circle(2.5, 2.5, 2.5, 'RED'),
    key: 'king',
  });
});

const [one, anything] = [tile(1, 1), (value: unknown) => value as any];

test.each([
  [() => boundsOf(anything(5)), /^INVALID_SCENE boundsOf scene: expected an array/],
  [() => row(anything(one[0])), /^INVALID_SCENE row blocks: expected an array/],
  [() => row([one, tile(NaN, 1)]), /^INVALID_SCENE row blocks\[1\]\[0\]\.w: expected a finite/],
  [
    () => column([anything({ scene: one })]),
    /^INVALID_SCENE column blocks\[0\]\.box: expected an object/,
  ],
  [
    () => column([anything('Ada')]),
    /^INVALID_SCENE column blocks\[0\]: expected an array, got "Ada"/,
  ],
  [() => row([one], anything({ align: 'center' })), /^INVALID_OPTION row align: .*"middle"/],
  [() => row([one], anything({ gpa: 1 })), /^INVALID_OPTION row options: .*did you mean gap/],
  [() => column([one], { height: -1 }), /^INVALID_OPTION column height: expected 0 or more/],
  [() => panel(one, 'blurple'), /^INVALID_SCENE panel color: /],
  [() => panel(one, 'red', anything({ padding: '8px' })), /^INVALID_OPTION panel padding: /],
  [() => place(one, anything({ width: 9, height: 9 })), /^INVALID_SCENE place box\.x: /],
  [() => place(one, one[0], anything({ anchor: 'left' })), /^INVALID_OPTION place anchor: /],
  [() => label(one[0], anything(2048), 'red'), /^INVALID_SCENE label text: expected a string/],
  [() => label(one[0], 'a', 'red', NaN), /^INVALID_SCENE label size: /],
  [() => row(Array(1001).fill(Array(1000).fill(one[0]))), /^LIMIT_EXCEEDED row blocks\[1000\]/],
])('a bad argument is named, with its function (%#)', (act, message) => {
  expect(refusal(act)).toMatch(message);
});

test.each([
  ['row', row, { width: 50, height: 30 }],
  ['column', column, { width: 40, height: 40 }],
])('a %s whose first block is the largest is drawn whole', (_, stack, size) => {
  const { scene } = stack([[rect(0, 0, 40, 30, 'red')], [rect(0, 0, 10, 10, 'blue')]]);
  const stored = parseScene(JSON.parse(JSON.stringify(scene)));
  for (const it of [scene, stored, scale(scene, 1), fade(scene, 0.5), keyed('a', scene)]) {
    expect(viewportOf(it)).toEqual(size);
  }
});
