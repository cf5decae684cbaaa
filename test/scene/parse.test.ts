import { circle, parseScene, pixels, polygon, rect, text } from 'sceneprint';
import { expect, test } from 'vitest';
import { freeze } from '../support/freeze';
import { refusal } from '../support/refusal';

const BOX = rect(0, 0, 1, 1, '#ff0000');
const LINE = text(0, 0, 'a', '#ff0000', 1);
const image = (data: any, width = 1, height = 1) => pixels(0, 0, 1, 1, { width, height, data });

test('builders give exactly the fields of each shape, and parseScene keeps them', () => {
  const [color, data, points] = ['#010203', Uint8Array.of(1, 2, 3, 4), [{ x: 1, y: 2 }]];
  const built = freeze([
    rect(1, 2, 3, 4, color),
    text(1, 2, 'hi', color, 3),
    circle(1, 2, 3, color),
    polygon(points, color),
    pixels(1, 2, 3, 4, { width: 1, height: 1, data }),
  ]);
  expect(built).toStrictEqual([
    { tag: 'Rect', x: 1, y: 2, w: 3, h: 4, color },
    { tag: 'Text', x: 1, y: 2, text: 'hi', color, size: 3, align: 'left' },
    { tag: 'Circle', x: 1, y: 2, r: 3, color },
    { tag: 'Polygon', points, color },
    { tag: 'Pixels', x: 1, y: 2, w: 3, h: 4, image: { width: 1, height: 1, data } },
  ]);
  expect(parseScene(built.map((shape) => ({ ...shape, id: 7 })))).toStrictEqual(built);
});

test('a negative width or height extends the other way', () => {
  expect(parseScene([rect(5, 9, -2, -3, '#000000')])).toEqual([rect(3, 6, 2, 3, '#000000')]);
});

test.each([Array, Uint8Array, Uint8ClampedArray, Float32Array, Buffer])(
  'image bytes come back from JSON (%#)',
  (kind: any) => {
    const [shape]: any = parseScene(JSON.parse(JSON.stringify([image(kind.from([1, 2, 3, 255]))])));
    expect([...shape.image.data]).toEqual([1, 2, 3, 255]);
  },
);

test.each<[unknown, RegExp]>([
  [{ ...BOX, tag: 'rectt' }, /\.tag: .*"Rect".*got "rectt"$/],
  [null, /: expected a shape, got null; /],
  [{ ...BOX, x: '7' }, /\.x: expected a number, got "7"$/],
  [{ ...BOX, y: undefined }, /\.y: expected a number, got nothing$/],
  [{ ...BOX, w: NaN }, /\.w: expected a finite number, got NaN$/],
  [{ ...BOX, h: Infinity }, /\.h: .*Infinity$/],
  [{ ...BOX, color: 'gren' }, /\.color: "gren" is not a CSS colour$/],
  [{ ...BOX, color: 0xff0000 }, /\.color: expected a string/],
  [circle(0, 0, -1, 'red'), /\.r: .*-1$/],
  [{ ...LINE, size: -1 }, /\.size: .*-1$/],
  [{ ...LINE, align: 'middle' }, /\.align: .*"center".*got "middle"$/],
  [{ ...LINE, text: 7 }, /\.text: expected a string, got 7$/],
  [polygon([BOX, { x: 1, y: NaN }], 'red'), /\.points\[1\]\.y: /],
  [image([1, 2, 3]), /\.image\.data: expected 4 bytes.*got 3$/],
  [image([1, 2, 3, 256]), /\.image\.data\[3\]: .*256$/],
  [image([], 0.5), /\.image\.width: /],
])('a bad third shape is refused with its place and cause (%#)', (shape, rest) => {
  const found = refusal(() => parseScene([BOX, BOX, shape]));
  expect(found).toMatch(new RegExp(`^INVALID_SCENE scene\\[2\\]${rest.source}`));
});

test.each([undefined, null, '[]', { length: 0 }])('%j is not a scene', (value) => {
  expect(refusal(() => parseScene(value))).toContain('scene: expected an array');
});

test('a message is short and holds no raw control character', () => {
  const found = refusal(() => parseScene([{ ...BOX, color: '\x1b[2J\x9b\n'.repeat(999) }]));
  expect(found).toMatch(/^\P{Cc}{1,400}$/u);
});

test.each<[string, unknown]>([
  ['1,000,000', Array(1_000_001)],
  ['10,000', [{ ...LINE, text: 'a'.repeat(10_001) }]],
  ['16,384', [image([], 16_385, 1)]],
  ['64,000,000', [image([], 8001, 8000)]],
])('the limit of %s is named', (limit, scene) => {
  expect(refusal(() => parseScene(scene))).toMatch(
    new RegExp(`^LIMIT_EXCEEDED .*limit of ${limit}$`),
  );
});

test('the limit on text counts characters, not code units', () => {
  expect(parseScene([{ ...LINE, text: '🐍'.repeat(10_000) }])).toHaveLength(1);
});

test.each([{ toString: 0 }, '\x1b[2J\nx'])(
  'an image with the length %j gets a clean message',
  (length) => {
    expect(refusal(() => parseScene([image({ length })]))).toMatch(/^INVALID_SCENE [ -~]+$/);
  },
);

test('images that share their bytes are each checked against their own size', () => {
  const data = [1, 2, 3, 4];
  expect(refusal(() => parseScene([image(data), image(data, 2)]))).toContain('scene[1].image.data');
});
