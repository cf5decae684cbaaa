// A Scene records what was asked for: it is small, plain data, and its effects are exact.
import * as s from 'sceneprint';
import { blur, boundsOf, circle, clip, fade, gradient, group, keyed, line, rect } from 'sceneprint';
import { rotate, roundRect, row, scale, shadow, sprite, stroke, svg, text, tint } from 'sceneprint';
import type { Block, Image, Scene, SceneNode } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { typeset } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../support/decode';
import { font } from '../support/fonts';
import { nestedScene, SIDE } from '../support/nested-scenes';
import { distance, sameBytes } from '../support/reference';
import { refusal } from '../support/refusal';

const { PI } = Math;
const SQUARE = { width: 100, height: 100 };
const MIDDLE = { x: 50, y: 50 };
const times = <T>(count: number, make: (i: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));
const draw = (scene: Scene, options: s.SizeOptions = {}) => rgba(options).render(scene, SQUARE);
const alphaAt = (image: Image, x: number, y: number) => pixelAt(image, x, y)[3];
const word = (x: number, y: number, letters: string, size = 20) =>
  typeset(x, y, letters, { font: font('inter'), size, color: 'black' });

/** The box around the pixels whose alpha is above `least`, and the area of all the ink. */
function inkOf(image: Image, least = 0) {
  const ink = { left: Infinity, top: Infinity, right: 0, bottom: 0, area: 0 };
  for (let i = 0; i < image.width * image.height; i++) {
    const [x, y, alpha] = [i % image.width, Math.floor(i / image.width), image.data[4 * i + 3]];
    ink.area += alpha / 255;
    if (alpha <= least) continue;
    [ink.left, ink.top] = [Math.min(ink.left, x), Math.min(ink.top, y)];
    [ink.right, ink.bottom] = [Math.max(ink.right, x + 1), y + 1];
  }
  return ink;
}

describe('size', () => {
  test("a card's shadow is under 1 KB of JSON", () =>
    expect(JSON.stringify(shadow([roundRect(40, 40, 1100, 550, 16, 'white')])).length).toBeLessThan(
      1000,
    ));

  test('seven rotated cards with shadows are under 40 KB of JSON', () => {
    const card = [roundRect(0, 0, 160, 224, 12, 'white'), ...word(12, 36, 'Queen 10', 28).scene];
    const hand = times(7, (i) => rotate(card, (i - 3) / 6, { x: 80, y: 400 })).flatMap((it) => [
      ...shadow(it),
      ...it,
    ]);
    expect(JSON.stringify(hand).length).toBeLessThan(40_000);
  });

  test('a Go board of 180 outlined, numbered stones is under 120 KB of SVG', () => {
    const stones = times(180, (i) => {
      const stone = circle(
        25 + 50 * ((2 * i) % 19),
        25 + 50 * Math.floor((2 * i) / 19),
        23,
        'white',
      );
      return [stone, stroke(stone, 1.5, 'black'), ...s.place(word(0, 0, `${i + 1}`), stone)];
    });
    expect(svg().render([rect(0, 0, 950, 950, 'tan'), ...stones.flat()]).length).toBeLessThan(
      120_000,
    );
  });

  test('a page of 240 words is under 150 KB of SVG', () => {
    const page = 'The quick brown fox jumps over that lazy sleeping dog. '.repeat(24);
    const { scene } = typeset(10, 30, page, {
      font: font('inter'),
      size: 20,
      color: 'black',
      maxWidth: 780,
    });
    expect(svg().render(scene).length).toBeLessThan(150_000);
  });
});

describe('a copy draws the same pixels', () => {
  const copiesOf = (scene: Scene): Scene[] => [
    structuredClone(scene),
    JSON.parse(JSON.stringify(scene)),
  ];

  test('of a rotated sprite at 1,000 px', () => {
    const art = sprite(30, 30, ['rbrb', 'brbr', 'r..b', 'bbrr'], { r: 'red', b: 'blue' }, 10);
    const scene = rotate(art, 0.4, MIDDLE);
    const { data } = draw(scene, { width: 1000 });
    for (const copy of copiesOf(scene))
      expect(sameBytes(draw(copy, { width: 1000 }).data, data)).toBe(true);
  });

  test.each(times(24, (i) => i))('of random nesting %i', (seed) => {
    const scene = nestedScene(seed);
    for (const copy of copiesOf(scene)) {
      expect(sameBytes(rgba().render(copy).data, rgba().render(scene).data)).toBe(true);
      expect(svg().render(copy)).toBe(svg().render(scene));
      expect(s.diff(scene, copy)).toEqual([]);
    }
  });
});

describe('effects are exact', () => {
  const hello = text(5, 60, 'Hello', 'black', 30);

  test('a faded piece does not show its insides', () => {
    const piece = fade([circle(50, 50, 40, 'black'), circle(50, 50, 20, 'white')], 0.5);
    const picture = draw([rect(0, 0, 100, 100, 'white'), ...piece]);
    expect(pixelAt(picture, 50, 50)[0]).toBe(255);
    expect(Math.abs(pixelAt(picture, 20, 50)[0] - 127.5)).toBeLessThan(1);
  });

  test('a Text is rotated', () => {
    const [plain, rotated] = [[hello], rotate(hello, PI / 2, MIDDLE)].map((it) =>
      inkOf(draw(it), 64),
    );
    expect([rotated.top, rotated.bottom, rotated.left]).toEqual([
      plain.left,
      plain.right,
      100 - plain.bottom,
    ]);
    expect(rotated.area / plain.area).toBeCloseTo(1, 1);
  });

  test('a clip cuts through a letter', () => {
    const [whole, cut] = [[hello], clip(hello, { x: 0, y: 0, w: 32, h: 100 })].map((it) =>
      draw(it),
    );
    const expected = Array.from(whole.data, (byte, i) => ((i >> 2) % 100 < 32 ? byte : 0));
    expect(inkOf(cut).right).toBe(32);
    expect(distance(cut, { data: expected }).worst).toBeLessThanOrEqual(1);
  });

  test("a Text's wide shadow is one glow", () => {
    const glow = draw(shadow(text(41, 60, 'I', 'black', 30), { blur: 16, color: 'black' }));
    const across = times(100, (x) => alphaAt(glow, x, 49));
    const peak = across.indexOf(Math.max(...across));
    expect(across[peak]).toBeGreaterThan(20);
    expect(across.slice(0, peak)).toEqual(across.slice(0, peak).sort((a, b) => a - b));
    expect(across.slice(peak)).toEqual(across.slice(peak).sort((a, b) => b - a));
  });

  test("an emoji's shadow has its shape", () => {
    const flag = text(10, 80, '🚩', 'black', 80);
    const [own, cast] = [[flag], shadow(flag, { blur: 0, color: 'black' })].map((it) => draw(it));
    const apart = times(10_000, (i) => Math.abs(own.data[4 * i + 3] - cast.data[4 * i + 3]));
    expect(inkOf(own).area).toBeGreaterThan(1000);
    expect(Math.max(...apart)).toBeLessThanOrEqual(2);
  });

  test('a key changes no pixel, also through shadow', () => {
    const [a, b] = [rect(10, 10, 50, 50, 'red'), circle(60, 60, 25, 'blue')];
    const [plain, named] = [
      [a, b],
      [...keyed('a', a), b],
    ].map((it) => draw(shadow(it)));
    expect(distance(plain, named).worst).toBe(0);
  });

  test('a stroked line of 12,000 points is clipped to a roundRect', () => {
    const points = times(12_000, (i) => ({ x: i / 120, y: 50 + 45 * Math.sin(i / 90) }));
    const chart = clip(stroke(points, 1, 'black'), roundRect(10, 20, 80, 60, 8, 'white'));
    expect(inkOf(draw(chart))).toMatchObject({ top: 20, bottom: 80 });
    expect(s.parseScene(chart).at(-1)).toMatchObject({ tag: 'Polygon' });
  });

  test('a thing may be rotated, mirrored and moved in a loop of any length', () => {
    const ship = rect(40, 45, 20, 10, 'red');
    let scene: Scene = [ship];
    for (let i = 0; i < 1000; i++) {
      const centre = { x: 50 + i / 50, y: 50 };
      const mirrored = scale(scale(scene, { x: -1, y: 1 }, centre), { x: 1, y: -1 }, centre);
      scene = s.translate(rotate(mirrored, 0.001, centre), 1 / 50, 0);
    }
    const once = s.translate(rotate(ship, 1, MIDDLE), 20, 0);
    expect(distance(draw(scene), draw(once)).worst).toBeLessThanOrEqual(2);
  });

  test.each([2, 5, 11])('a board that is blurred by %i has no seams', (radius) => {
    const cells = times(400, (i) =>
      rect((i % 20) * 13 - 80, Math.floor(i / 20) * 13 - 80, 13, 13, 'red'),
    );
    const picture = draw(blur(cells, radius));
    expect(Math.min(...times(10_000, (i) => picture.data[4 * i + 3]))).toBeGreaterThanOrEqual(254);
  });

  test('tint multiplies figures, gradients and images alike', () => {
    const things = [
      rect(0, 0, 10, 10, '#ff8040'),
      gradient(10, 0, 10, 10, ['#ff8040']),
      sprite(20, 0, ['o'], { o: '#ff8040' }, 10),
    ];
    const picture = draw(tint(things, '#80ff00'));
    expect([5, 15, 25].map((x) => pixelAt(picture, x, 5))).toEqual(
      Array(3).fill([128, 128, 0, 255]),
    );
  });
});

describe('every function of scenes takes a node, a Scene or a layout', () => {
  const boxed = row([circle(0, 0, 20, 'red')]);
  const room = rect(0, 0, 80, 80, 'white');

  test.each(
    Object.entries<(block: Block) => unknown>({
      group,
      boundsOf,
      shadow,
      viewportOf: s.viewportOf,
      translate: (it) => s.translate(it, 5, 5),
      scale: (it) => scale(it, { x: 2, y: -1 }),
      rotate: (it) => rotate(it, 1),
      fade: (it) => fade(it, 0.5),
      tint: (it) => tint(it, 'teal'),
      blur: (it) => blur(it, 2),
      clip: (it) => clip(it, room),
      stroke: (it) => svg().render([stroke(it, 2, 'blue')]),
      keyed: (it) => group(keyed('a', it)),
      row: (it) => row([it, it]),
      column: (it) => s.column([it, it]),
      panel: (it) => s.panel(it, 'white'),
      place: (it) => [s.place(it, room), s.place(room, it)],
      label: (it) => s.label(it, '8', 'black'),
      tile: (it) => s.tile([it]),
      diff: (it) => [s.diff(it, room), s.diff(room, it)],
      tween: (it) => [s.tween(it, room, 0.5), s.tween(room, it, 0.5)],
    }),
  )('%s', (_, act) => {
    expect(act(boxed.scene[0])).toEqual(act(boxed.scene));
    expect(act(boxed)).toEqual(act(boxed.scene));
  });
});

describe('bounds hold what is drawn', () => {
  const box = rect(30, 40, 40, 20, 'red');
  const BLOCKS = Object.entries<Block>({
    Path: s.path('M20 50Q50-10 80 50Z', 'red'),
    'a stroked Path': stroke(box, 6, 'red'),
    Gradient: gradient(10, 20, 30, 40, ['red', 'blue']),
    Glyphs: word(10, 60, 'Hog', 40).scene,
    'a rotated disc': rotate(circle(60, 50, 20, 'red'), 1, MIDDLE),
    'rotated Glyphs': rotate(word(10, 60, 'Hog', 40), 0.6, MIDDLE),
    'outlined Glyphs': stroke(word(10, 60, 'Hog', 40), 6, 'red', { join: 'round' }),
    'a mirrored box': scale(box, { x: -1, y: 2 }, { x: 45, y: 50 }),
    'a clipped box': clip(box, rect(50, 0, 50, 50, 'red')),
  });

  test.each(BLOCKS)('of %s, to a pixel', (_, block) => {
    const { x, y, w, h } = boundsOf(block);
    const { left, top, right, bottom } = inkOf(draw([group(block)]));
    const apart = [x - left, y - top, x + w - right, y + h - bottom];
    expect(Math.max(...apart.map(Math.abs))).toBeLessThanOrEqual(1.2);
    expect(s.viewportOf(block)).toEqual({
      width: expect.closeTo(x + w),
      height: expect.closeTo(y + h),
    });
  });

  test('a shadow or a blur takes no room in a layout, but the viewport has room for it', () => {
    for (const scene of [[...shadow(box, { x: 5, y: 5 }), box], blur(box, 4)]) {
      expect(boundsOf(scene)).toEqual(boundsOf(box));
      const { right, bottom } = inkOf(draw(scene), 1);
      expect(s.viewportOf(scene).width).toBeGreaterThanOrEqual(right);
      expect(s.viewportOf(scene).height).toBeGreaterThanOrEqual(bottom);
    }
  });

  test('a first gradient is the background', () =>
    expect(
      s.viewportOf([gradient(0, 0, 80, 60, ['red', 'blue']), circle(80, 60, 30, 'red')]),
    ).toEqual({ width: 80, height: 60 }));
});

describe.each(times(12, (i) => i))('random nestings, from seed %i', (seed) => {
  const [before, after] = [nestedScene(seed), nestedScene(seed + 100)];

  test('differ only within the boxes of diff', () => {
    const boxes = s.diff(before, after).map(({ x, y, w, h }) => rect(x, y, w, h, 'black'));
    const [a, b] = [before, after].map((it) => rgba().render([...it, ...boxes]));
    expect(distance(a, b).worst).toBeLessThanOrEqual(1);
  });

  test('look the same in a contact sheet, and stay out of its gaps', () => {
    const sheet = rgba().render(s.tile([before, after], { gap: 8 }));
    const expected = rgba().render([
      rect(0, 0, 2 * SIDE + 24, SIDE + 16, 'transparent'),
      ...[before, after].map((it, i) =>
        s.pixels(8 + i * (SIDE + 8), 8, SIDE, SIDE, rgba().render(it)),
      ),
    ]);
    expect(distance(sheet, expected).mean).toBeLessThan(0.1);
  });
});

describe('in a terminal', () => {
  const characters = (scene: Scene) =>
    s.ascii({ cell: 10, glyphs: { red: '#' } }).render(scene, { width: 100, height: 30 });

  test.each<[string, (block: Block) => Block]>([
    ['plain', (it) => it],
    ['rotated', (it) => rotate(it, 0.1)],
    ['faded', (it) => fade(it, 0.5)],
    ['tinted', (it) => tint(it, 'teal')],
    ['clipped', (it) => clip(it, circle(50, 15, 45, 'red'))],
    ['outlined', (it) => [stroke(it, 2, 'white'), group(it)]],
    ['with a shadow', (it) => [...shadow(it, { y: 9 }), group(it)]],
  ])('Glyphs show once, as text: %s', (_, effect) => {
    const scene = [group(effect(word(20, 20, 'Hello')))];
    for (const printed of [characters(scene), s.ansi().render(scene, SQUARE)]) {
      // eslint-disable-next-line no-control-regex
      expect(printed.replace(/\x1b\[[\d;]*m/g, '').match(/Hello/g)).toHaveLength(1);
    }
  });

  test.each<[string, Block]>([
    ['a Path', s.path('M20 10h40v10h-40z', 'red')],
    ['a stroke', stroke('M20 15h40', 10, 'red')],
    ['a Gradient', gradient(20, 10, 40, 10, ['red'])],
    ['a rotated box', rotate(rect(35, -5, 10, 40, 'red'), PI / 2, { x: 40, y: 15 })],
    ['a clip', clip(circle(40, 15, 99, 'red'), rect(20, 10, 40, 10, 'blue'))],
    ['a tint', tint(rect(20, 10, 40, 10, 'white'), 'red')],
    ['a hard shadow', shadow(rect(10, 0, 40, 10, 'blue'), { blur: 0, x: 10, y: 10, color: 'red' })],
  ])('%s covers the cells of the equal Rect', (_, block) => {
    const plain = [rect(20, 10, 40, 10, 'red')];
    expect(characters([group(block)])).toBe(characters(plain));
    expect(s.ansi().render([group(block)], SQUARE)).toBe(s.ansi().render(plain, SQUARE));
  });
});

describe('lines', () => {
  test.each([
    [128, 34],
    [333, 89],
  ])('all 19 of a Go board show at %i px, with a darkness of %i', (width, darkness) => {
    const lines = times(19, (i) => line(25 + 50 * i, 0, 25 + 50 * i, 950, 1, 'black'));
    const picture = rgba({ width }).render([rect(0, 0, 950, 950, 'white'), ...lines]);
    const found = Array(19).fill(0);
    for (let x = 0; x < width; x++)
      found[Math.floor(((x + 0.5) * 19) / width)] += 255 - pixelAt(picture, x, 50)[0];
    expect(found.filter((it) => Math.abs(it - darkness) > 8)).toEqual([]);
  });

  test.each<[string, Block, number]>([
    ['a line', line(20, 0, 20, 40, 1, 'black'), 40],
    ['a stroked line', stroke('M20 0V40', 1, 'black'), 40],
    ["a Rect's stroke", stroke(rect(10, 10, 30.3, 20.3, 'red'), 1, 'black'), 100],
    ['the stroke of a Group', stroke(group(rect(10, 10, 30, 20, 'red')), 0.6, 'black'), 100],
    ['a line under a quarter turn', rotate(line(20, 0, 20, 40, 1, 'black'), PI / 2, MIDDLE), 40],
    ['a dashed line', stroke('M20 0V40', 1, 'black', { dash: [4.2, 3.8] }), 20],
  ])('with crisp, %s has only black and empty pixels', (_, block, area) => {
    const picture = draw([group(block)], { crisp: true });
    expect(new Set(times(10_000, (i) => picture.data[4 * i + 3]))).toEqual(new Set([0, 255]));
    expect(inkOf(picture).area).toBe(area);
  });
});

describe('layout', () => {
  const bar = (w: number, h: number) => rect(0, 0, w, h, 'red');

  test('a bar of no height keeps its place in a row', () =>
    expect(
      row(
        [10, 0, 10].map((h) => bar(20, h)),
        { gap: 5 },
      ).scene,
    ).toMatchObject([{ x: 0 }, { x: 25 }, { x: 50 }]));

  test('a negative gap does not shrink the box below its widest block', () =>
    expect(row([bar(100, 5), bar(10, 5)], { gap: -30 }).box.w).toBe(100));

  test('baselines line up, and a block with no text stands on them', () => {
    const badge = s.panel(text(0, 0, 'b', 'red', 10), 'white', { padding: 9 });
    const { scene, box } = row([word(0, 0, 'Big', 40), badge, bar(5, 8)], { align: 'baseline' });
    const [big, , small, last] = scene as s.Rect[];
    expect([small.y, last.y + 8]).toEqual([expect.closeTo(big.y), expect.closeTo(big.y)]);
    expect(box.h).toBeCloseTo(big.y + 9 + (10 * 483) / 2048);
  });

  test('width and height are minimums', () => {
    expect(s.panel(bar(10, 30), 'white', { width: 50, height: 9, padding: 2 })).toMatchObject({
      scene: [
        { w: 50, h: 34 },
        { x: 20, y: 2 },
      ],
      box: { w: 50, h: 34 },
    });
    expect(s.column([bar(10, 5)], { width: 50, align: 'right' })).toMatchObject({
      scene: [{ x: 40 }],
      box: { w: 50 },
    });
    expect(s.column([bar(60, 5)], { width: 50 }).box.w).toBe(60);
  });
});

describe('an error names the path to a bad field', () => {
  const dot = circle(1, 1, 1, 'red');
  const [run] = word(0, 9, 'a').scene as s.Glyphs[];
  const curve = s.path('M0 0H5V5', 'red');

  test.each<[string, object]>([
    ['children[0].d[5]', { children: [{ ...curve, d: 'M0 0 X' }] }],
    ['children[0].stroke.width', { children: [{ ...curve, stroke: { width: -1 } }] }],
    [
      'children[0].glyphs[0].outline',
      { children: [{ ...run, glyphs: [{ outline: 1, x: 0, y: 0 }] }] },
    ],
    ['children[0].outlines[0]', { children: [{ ...run, outlines: [5] }] }],
    [
      'children[0].colors[1]',
      { children: [{ ...gradient(0, 0, 1, 1, ['red']), colors: ['red', 'gren'] }] },
    ],
    ['children', { children: dot }],
    ['clip.tag', { clip: text(0, 0, 'a', 'red', 9) }],
    ['shadow.blur', { shadow: { blur: -1 } }],
    ['stroke.color', { stroke: { width: 1 } }],
    ['opacity', { opacity: 2 }],
    ['transform[5]', { transform: [1, 0, 0, 1, 0, NaN] }],
  ])('scene[2].%s', (place, fields) => {
    const scene = [dot, dot, { ...group(dot), ...fields } as SceneNode];
    for (const render of [rgba().render, svg().render, s.ascii().render, s.parseScene]) {
      expect(refusal(() => render(scene)).split(':')[0]).toBe(`INVALID_SCENE scene[2].${place}`);
    }
  });
});
