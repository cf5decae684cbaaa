import fc from 'fast-check';
import * as s from 'sceneprint';
import {
  circle,
  keyed,
  parseScene,
  pixels,
  polygon,
  rect,
  text,
  translate,
  tween,
} from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { withFont } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../../support/decode';
import { font } from '../../support/fonts';
import { freeze } from '../../support/freeze';
import { anyShape, VIEWPORT } from '../../support/random-scenes';
import { distance } from '../../support/reference';
import { refusal } from '../../support/refusal';

const RED = '#ff0000';
const IMAGE = { width: 1, height: 1, data: Uint8Array.of(0, 0, 255, 255) };
const BACKGROUND = rect(0, 0, 100, 80, '#ffffff');
const square = (key: string | number, x: number, color = RED) =>
  keyed(key, [rect(x, 0, 10, 10, color)]);
const triangle = (x: number, y: number, w: number, h: number) =>
  polygon(
    [
      { x, y },
      { x: x + w, y },
      { x, y: y + h },
    ],
    RED,
  );
const between = (before: s.Scene, after: s.Scene, t: number) =>
  tween(keyed('a', before), keyed('a', after), t);
const keysOf = (scene: s.Scene) => scene.map(({ key }) => key);

test('t is clamped, and its ends give the scenes themselves', () => {
  const [before, after] = [square('a', 0, 'red'), square('a', 50, 'blue')];
  for (const t of [0, -1, -Infinity]) expect(tween(before, after, t)).toBe(before);
  for (const t of [1, 1.0000001, Infinity]) expect(tween(before, after, t)).toBe(after);
});

test.each([
  [rect(0, 0, 10, 40, 'black'), rect(40, 8, 50, 0, 'white'), rect(10, 2, 20, 30, '#404040')],
  [circle(0, 0, 0, RED), circle(40, 8, 20, RED), circle(10, 2, 5, RED)],
  [
    text(0, 0, '16', RED, 8, 'center'),
    text(40, 8, '16', RED, 16, 'center'),
    text(10, 2, '16', RED, 10, 'center'),
  ],
  [triangle(0, 0, 8, 8), triangle(40, 8, 16, 40), triangle(10, 2, 10, 16)],
  [triangle(0, 0, 8, 8), triangle(40, 8, 0, 0), triangle(10, 2, 6, 6)],
  [pixels(0, 0, 8, 8, IMAGE), pixels(40, 8, 16, 40, IMAGE), pixels(10, 2, 10, 16, IMAGE)],
])('a $tag is a quarter of the way at 0.25', (before, after, expected) => {
  expect(between([before], [after], 0.25)).toEqual(keyed('a', [expected]));
});

test('a colour keeps its hue on the way from transparent', () => {
  expect(tween(square('a', 0, 'transparent'), square('a', 0, 'red'), 0.5)).toEqual(
    square('a', 0, '#ff000080'),
  );
});

test('shapes that correspond each take their own way, as a bar within its track', () => {
  const bar = (w: number) => [rect(0, 0, 100, 10, '#000000'), rect(0, 0, w, 10, RED)];
  expect(between(bar(20), bar(60), 0.5)).toEqual(keyed('a', bar(40)));
});

test('a round bar that empties keeps its straight sides', () => {
  const bar = (w: number) => [s.roundRect(0, 0, w, 20, 10, RED)];
  const picture = rgba().render([BACKGROUND, ...between(bar(100), bar(20), 0.1)]);
  expect([12, 80, 95].map((x) => pixelAt(picture, x, 1)[1])).toEqual([0, 0, 255]);
});

test.each([
  [1, 0.2, 102],
  [0, 0.8, 153],
  [0.4, 0.4, 153],
])('an image that is faded to %d and then to %d blends', (from, to, red) => {
  const [before, after] = [from, to].map((it) => s.fade([pixels(0, 0, 9, 9, IMAGE)], it));
  const picture = rgba().render([BACKGROUND, ...between(before, after, 0.5)]);
  expect([...pixelAt(picture, 4, 4)]).toEqual([red, red, 255, 255]);
});

test('a clipped sprite and its shadow, halfway, look as they do when they are drawn there', () => {
  const view = (x: number) => {
    const rotated = s.rotate(keyed('a', [pixels(x, 20, 30, 30, IMAGE)]), 0.5, { x: x + 15, y: 35 });
    const piece = s.clip(rotated, circle(x + 15, 35, 17, RED));
    return [BACKGROUND, ...s.shadow(piece, { y: 3 }), ...piece];
  };
  const [halfway, drawn] = [tween(view(10), view(50), 0.5), view(30)].map((it) =>
    rgba().render(it),
  );
  expect(distance(halfway, drawn).worst).toBeLessThanOrEqual(1);
});

test('blocks that are keyed keep their boxes, and change places in a column', () => {
  const entry = { scene: [rect(2, 2, 6, 6, RED)], box: { x: 0, y: 0, w: 10, h: 10 } };
  const ranking = (ids: string[]) => s.column(ids.map((id) => keyed(id, entry))).scene;
  expect(tween(ranking(['a', 'b']), ranking(['b', 'a']), 0.25)).toEqual([
    ...keyed('b', [rect(2, 9.5, 6, 6, RED)]),
    ...keyed('a', [rect(2, 4.5, 6, 6, RED)]),
  ]);
});

test('other shapes cross-fade on the way, and are not stretched', () => {
  const [old, shapes] = [[rect(0, 0, 40, 20, RED)], [circle(70, 10, 10, 'blue')]];
  const expected = [
    ...s.fade(translate(old, 25, 0), 0.5),
    ...s.fade(translate(shapes, -25, 0), 0.5),
  ];
  const [halfway, drawn] = [between(old, shapes, 0.5), expected].map((it) =>
    rgba().render([BACKGROUND, ...it]),
  );
  expect(distance(halfway, drawn).worst).toBe(0);
});

test('a key in one scene fades, images too, and shapes with no key are those of after', () => {
  const before = [BACKGROUND, rect(60, 0, 10, 10, 'lime'), ...square('old', 0)];
  const after = [
    BACKGROUND,
    rect(80, 0, 10, 10, 'lime'),
    ...keyed('new', [pixels(20, 0, 10, 10, IMAGE)]),
  ];
  const picture = rgba().render(tween(before, after, 0.2));
  expect([5, 25, 65, 85].map((x) => [...pixelAt(picture, x, 5)])).toEqual([
    [255, 51, 51, 255],
    [204, 204, 255, 255],
    [255, 255, 255, 255],
    [0, 255, 0, 255],
  ]);
});

test('a thing that fades out stays over a background that changes, and under what covered it', () => {
  const cover = rect(0, 0, 5, 5, '#000000');
  const before = [
    BACKGROUND,
    ...square('x', 0),
    ...square('y', 0),
    cover,
    ...square('z', 0),
    ...square('a', 0),
  ];
  const after = [{ ...BACKGROUND, color: 'gold' }, rect(1, 1, 1, 1, RED), cover, ...square('a', 9)];
  expect(keysOf(tween(before, after, 0.5))).toEqual([
    undefined,
    undefined,
    'x',
    'y',
    undefined,
    'z',
    'a',
  ]);
});

test('the keys 0, "0" and "" are three keys', () => {
  const scene = (x: number) => [...square(0, x), ...square('0', 2 * x), ...square('', 3 * x)];
  expect(tween(scene(0), scene(10), 0.5)).toEqual(scene(5));
});

test('any two scenes give a scene that can be drawn, and are left as they were', () => {
  const things = fc
    .uniqueArray(fc.tuple(fc.nat(5), fc.array(anyShape, { maxLength: 3 })), {
      selector: ([key]) => key,
    })
    .map((all) => all.flatMap(([key, shapes]) => (key === 0 ? shapes : keyed(key, shapes))));
  fc.assert(
    fc.property(things, things, fc.double({ min: 0, max: 1, noNaN: true }), (before, after, t) => {
      const scene = tween(freeze(before), freeze(after), t);
      expect(() => s.svg().render(scene, VIEWPORT)).not.toThrow();
      expect(() => tween(scene, after, 0.5)).not.toThrow();
      expect(s.diff(tween(after, after, t), after)).toEqual([]);
    }),
    { numRuns: 200 },
  );
});

describe('a key survives', () => {
  const shapes = [
    rect(12, 12, -10, 10, 'red'),
    circle(8, 8, 6, 'red'),
    triangle(2, 2, 12, 12),
    pixels(2, 2, 10, 10, IMAGE),
    text(2, 12, 'a\tb', 'red', 10),
  ];
  const FUNCTIONS: Record<string, (scene: s.Scene) => s.Scene> = {
    JSON: (scene) => parseScene(JSON.parse(JSON.stringify(scene))),
    structuredClone: (scene) => structuredClone(scene),
    translate: (scene) => translate(scene, 1, 2),
    scale: (scene) => s.scale(scene, 2),
    fade: (scene) => s.fade(scene, 0.5),
    rotate: (scene) => s.rotate(scene, 0.5),
    'rotate by a quarter': (scene) => s.rotate(scene, Math.PI / 2),
    'clip to a Rect': (scene) => s.clip(scene, rect(0, 0, 10, 14, RED)),
    'clip to a Circle': (scene) => s.clip(scene, circle(5, 10, 6, RED)),
    row: (scene) => s.row([scene]).scene,
    column: (scene) => s.column([scene]).scene,
    panel: (scene) => s.panel(scene, RED).scene.slice(1),
    place: (scene) => s.place(scene, rect(0, 0, 5, 5, RED)),
    withFont: (scene) => withFont(scene, font('inter')),
  };
  test.each(Object.keys(FUNCTIONS))('%s', (name) => {
    for (const shape of shapes) {
      expect(new Set(keysOf(FUNCTIONS[name](keyed(7, [shape])))), shape.tag).toEqual(new Set([7]));
    }
  });
});

test('a key changes no picture, and may come twice in one that is only drawn', () => {
  const plain = [
    BACKGROUND,
    rect(0, 0, 10, 10, RED),
    circle(5, 5, 3, 'blue'),
    rect(20, 0, 10, 10, RED),
  ];
  const named = [BACKGROUND, ...square('a', 0), plain[2], ...square('a', 20)];
  expect(s.svg().render(named)).toBe(s.svg().render(plain));
  expect(s.diff(plain, named)).toEqual([]);
});

test('a stored shape whose "key" is something else has no key', () => {
  const stored: any = [{ ...BACKGROUND, key: { id: 1 } }];
  expect(parseScene(stored)).toStrictEqual([BACKGROUND]);
  expect(tween([], stored, 0.5)).toEqual(stored);
});

test('things may cast two shadows, and each goes its own way', () => {
  const view = (x: number, more: s.Scene = []) => {
    const things = [...square('a', x), ...square('b', 50), ...more];
    return [
      ...s.shadow(things, { blur: 0, y: 2 }),
      ...s.shadow(things, { blur: 0, y: 6 }),
      ...things,
    ];
  };
  const expectSame = (...scenes: s.Scene[]) => {
    const [tweened, drawn] = scenes.map((it) => rgba().render([BACKGROUND, ...it]));
    expect(distance(tweened, drawn).worst).toBeLessThanOrEqual(1);
  };
  expectSame(tween(view(0), view(20), 0.5), view(10));
  expectSame(
    tween(view(0, square('c', 80)), view(20), 0.5),
    view(10, s.fade(square('c', 80), 0.5)),
  );
});

const TWICE = [...square('a', 0), BACKGROUND, ...square('a', 20)];

test.each([
  [
    () => tween(TWICE, [], 0),
    'tween before[2].key: "a" is also the key of the node at [0]; give each thing its own',
  ],
  [
    () => tween([], TWICE, 0.5),
    'tween after[2].key: "a" is also the key of the node at [0]; give each thing its own',
  ],
  [() => tween([], [], NaN), 'tween t: expected a finite number, got NaN'],
  [() => tween([], 7 as any, 1), 'tween after: expected an array, got 7'],
  [
    () => keyed(undefined as any, []),
    'keyed key: expected a string or a finite number, got nothing',
  ],
  [() => keyed(NaN, []), 'keyed key: expected a string or a finite number, got NaN'],
  [() => keyed('a', null as any), 'keyed scene: expected an array, got null'],
])('bad input %# is named', (act, message) => {
  expect(refusal(act)).toBe(`INVALID_SCENE ${message}`);
});
