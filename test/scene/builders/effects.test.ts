// shadow, clip, rotate, fade and scale.
import { readFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import * as s from 'sceneprint';
import { circle, clip, fade, gradient, keyed, path, pixels, polygon, rect } from 'sceneprint';
import { rotate, roundRect, scale, shadow, sprite, text } from 'sceneprint';
import type { Image, Pixels, Scene } from 'sceneprint';
import { crop, loadImage } from 'sceneprint/image';
import { png, rgba } from 'sceneprint/png';
import { loadFont, typeset, withFont } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../../support/decode';
import { FONT_FILES } from '../../support/fonts';
import { distance, plainResvg } from '../../support/reference';
import { refusal } from '../../support/refusal';
import { randomFrom } from '../../bench/scenes';

const { PI } = Math;
const SQUARE = { width: 100, height: 100 };
const red = sprite(0, 0, ['r'], { r: 'red' }).image;
const alphaAt = (image: Image, x: number, y: number) => pixelAt(image, x, y)[3];
const areaOf = ({ data }: Image) =>
  Array.from(data).reduce((sum, byte, i) => sum + (i % 4 === 3 ? byte / 255 : 0), 0);

function onCanvas(scene: Scene, options: s.SizeOptions, viewport: s.Viewport): Image {
  const [width, height] = [viewport.width, viewport.height].map((it) => it * (options.scale ?? 1));
  const ctx = createCanvas(width, height).getContext('2d');
  s.canvas(ctx, options).render(scene, viewport);
  return ctx.getImageData(0, 0, width, height);
}

const WAYS = Object.entries({
  rgba: (scene, options, viewport) => rgba(options).render(scene, viewport),
  svg: (scene, options, viewport) => plainResvg(scene, options, viewport),
  canvas: onCanvas,
} satisfies Record<string, typeof onCanvas>);

describe('shadow', () => {
  /** The share of a Gaussian that lies below `z` standard deviations. */
  function below(z: number) {
    let sum = 0;
    for (let t = -6 + 0.0005; t < z; t += 0.001) sum += Math.exp((-t * t) / 2) * 0.001;
    return sum / Math.sqrt(2 * PI);
  }

  test.each(WAYS)('of a box is the Gaussian that CSS defines, in %s', (way, draw) => {
    const cast = shadow([rect(30, 20, 40, 60, 'white')], { blur: 12, x: 3, color: 'black' });
    for (const k of [1, 5]) {
      const picture = draw(cast, { scale: k }, SQUARE);
      for (let x = 0; x < 100 * k; x += k) {
        const middle = (x + 0.5) / k - 3;
        const expected = 255 * (below((middle - 30) / 6) - below((middle - 70) / 6));
        // A canvas has its own blur, which is three box filters.
        expect(Math.abs(alphaAt(picture, x, 50 * k) - expected)).toBeLessThan(
          way === 'canvas' ? 4 : 3,
        );
      }
    }
  });

  test('is cast once where shapes overlap or touch', () => {
    const parts = [rect(20, 20, 30.3, 60, 'red'), rect(50.3, 20, 29.7, 60, 'red')];
    const [pieces, whole] = [[...parts, circle(50, 50, 9, 'red')], [rect(20, 20, 60, 60, 'red')]];
    for (const blur of [0, 6]) {
      const [a, b] = [pieces, whole].map((it) => rgba().render(shadow(it, { blur }), SQUARE));
      expect(distance(a, b).worst).toBeLessThanOrEqual(1);
    }
  });

  test('is as faint as what casts it, and has the holes of an image', () => {
    const frame = sprite(5, 5, ['rrr', 'r.r', 'rrr'], { r: '#ff000080' }, 30);
    const picture = rgba().render(shadow([frame], { blur: 2, color: 'blue' }), SQUARE);
    expect([pixelAt(picture, 20, 20), alphaAt(picture, 50, 50)]).toEqual([[0, 0, 255, 128], 0]);
  });

  test('a label adds nothing to the shadow of its card', () => {
    const card = roundRect(10, 10, 80, 40, 8, 'white');
    const [plain, labelled] = [[card], [card, text(25, 35, 'Hi 💣', 'black', 14)]].map((it) =>
      rgba().render(shadow(it), SQUARE),
    );
    expect(distance(plain, labelled).worst).toBe(0);
  });

  test.each([0, 3, 20])('of a Text has about as much ink as the Text, at a blur of %d', (blur) => {
    const line = [text(40, 70, 'Shadow 💣', 'black', 30)];
    const [own, cast] = [fade(line, 0.5), shadow(line, { blur })].map((it) =>
      areaOf(rgba().render(it, { width: 260, height: 120 })),
    );
    expect(cast / own).toBeGreaterThan(0.8);
    expect(cast / own).toBeLessThan(1.3);
  });

  test('of nothing is nothing', () =>
    expect(s.parseScene(shadow([rect(5, 5, 0, 9, 'red')]))).toEqual([]));
});

test('text with emoji can be turned, and casts the shadow of its outlines', () => {
  const font = loadFont(readFileSync(FONT_FILES.inter));
  const { scene } = typeset(10, 60, 'A🚩', { font, size: 40, color: 'black' });
  const turned = rotate(scene, 0.3, { x: 50, y: 50 });
  const picture = rgba().render(turned, SQUARE);
  expect(areaOf(picture) / areaOf(rgba().render(scene, SQUARE))).toBeCloseTo(1, 1);
  const cast = rgba().render(shadow(turned, { blur: 0.2, color: 'black' }), SQUARE);
  expect(areaOf(cast) / areaOf(picture)).toBeCloseTo(1, 1);
});

describe('clip', () => {
  test('a progress bar at 2% stays within its rounded track', () => {
    const track = roundRect(0, 0, 100, 20, 10, 'grey');
    const bar = clip([rect(0, 0, 2, 20, 'teal')], track);
    // The segment of a circle of radius 10 that is 2 deep.
    const segment = 100 * Math.acos(0.8) - 8 * 6;
    expect(areaOf(rgba({ scale: 8 }).render(bar)) / 64 / segment).toBeCloseTo(1, 1);
    expect(s.parseScene(bar).at(-1)).toMatchObject({ tag: 'Polygon', color: '#008080' });
  });

  test('lowered, it keeps a shape that lies inside as it is, and drops one outside', () => {
    const [inside, corner] = [circle(50, 50, 9, '#ff0000'), rect(0, 0, 9, 9, 'red')];
    expect(s.parseScene(clip([corner, inside], circle(50, 50, 50, 'none')))).toEqual([inside]);
  });

  test('lowered, it keeps the characters whose middles are inside', () =>
    expect(
      s.parseScene(clip([text(0, 20, 'abcdef', 'red', 10)], rect(5, 0, 20, 30, 'red'))).at(-1),
    ).toMatchObject({ text: 'bcd' }));

  test.each<[string, s.Block, number]>([
    ['a Scene of one figure', [circle(50, 50, 20, 'red')], 400 * PI],
    ['a rotated box', rotate(rect(30, 30, 40, 20, 'red'), 0.7, { x: 50, y: 50 }), 800],
    ['a squashed disc', s.group(scale(circle(50, 50, 20, 'red'), { x: 1, y: 0.5 })), 200 * PI],
    [
      'an even-odd Path in a Group',
      s.group(path('M0 0H30V30H0ZM9 9h9v9H9z', 'red', { rule: 'evenodd' })),
      819,
    ],
    ['a plain box', { x: 5, y: 5, w: 10, h: 20 } as any, 200],
    ["a layout's result", s.panel([], 'red', { width: 30, height: 10 }), 300],
  ])('to %s keeps its area', (_, to, area) => {
    const picture = rgba().render(clip(rect(0, 0, 100, 100, 'red'), to), SQUARE);
    expect(areaOf(picture) / area).toBeCloseTo(1, 2);
  });

  test('to the text from withFont shows that text', () => {
    const word = withFont(
      [text(5, 60, 'Clip', 'red', 36)],
      loadFont(readFileSync(FONT_FILES.inter)),
    );
    const [own, cut] = [word, clip(rect(0, 0, 100, 100, 'red'), word)].map((it) =>
      rgba().render(it, SQUARE),
    );
    expect(distance(own, cut).mean).toBeLessThan(0.3);
  });

  test('shows what both of two outlines cover, however they cross themselves', () => {
    const random = randomFrom(7);
    // Corners on a coarse grid make edges that meet and lie on each other.
    const place = (i: number) => (i % 2 ? 40 * random() : 8 * Math.round(5 * random()));
    const insideOf = ({ points }: s.Polygon) => {
      const ctx = createCanvas(1, 1).getContext('2d');
      points.forEach((it) => ctx.lineTo(it.x, it.y));
      return (x: number, y: number) => ctx.isPointInPath(x, y);
    };
    for (let i = 0; i < 60; i++) {
      const [a, b] = [0, 1].map(() =>
        polygon(
          Array.from({ length: 3 + (i % 7) }, () => ({ x: place(i), y: place(i) })),
          'black',
        ),
      );
      const [part = polygon([], 'black')] = s
        .parseScene(clip([a], b))
        .filter((it) => it.tag === 'Polygon');
      const [inA, inB, inPart] = [a, b, part].map(insideOf);
      for (let k = 0; k < 100; k++) {
        const [x, y] = [40 * random(), 40 * random()];
        expect(inPart(x, y), `pair ${i} at ${x}, ${y}`).toBe(inA(x, y) && inB(x, y));
      }
    }
  });
});

describe.each(WAYS)('in %s', (_, draw) => {
  const photo = pixels(0, 0, 100, 100, { ...red, sampling: 'smooth' });
  const middle = { x: 50, y: 50 };

  test.each<[string, Scene]>([
    ['clip', [clip(photo, circle(50, 50, 40, 'red'))]],
    ['rotate', rotate(scale([photo], 0.6, middle), 0.1, middle)],
    ['all three', fade(rotate(clip([photo], circle(50, 50, 40, 'red')), 0.1, middle), 0.99)],
    ['a hard shadow', shadow(clip([photo], circle(50, 50, 40, 'red')), { blur: 0, color: 'red' })],
  ])('the edge of an image after %s is 2 px wide at scale 12', (_, scene) => {
    const picture = draw(scene, { scale: 12 }, SQUARE);
    const row = Array.from({ length: 600 }, (_, x) => alphaAt(picture, x, 600));
    expect(Math.max(...row)).toBeGreaterThan(250);
    expect(row.filter((alpha) => alpha > 2 && alpha < 250).length).toBeLessThanOrEqual(2);
  });

  const map = Array.from({ length: 49 }, (_, i) =>
    pixels(3 + (i % 7) * 13.3, 3 + Math.floor(i / 7) * 13.3, 13.3, 13.3, red),
  );
  test.each<[string, Scene]>([
    ['clipped to a Rect', clip(map, rect(22, 22, 56, 56, 'red'))],
    ['clipped to a Circle', clip(map, circle(50, 50, 39, 'red'))],
    ['turned', rotate(map, 0.4, middle)],
    ['turned and clipped', clip(rotate(map, 0.4, middle), circle(50, 50, 39, 'red'))],
  ])('tiles that are %s have no seams', (_, scene) => {
    const picture = draw(scene, { scale: 2 }, SQUARE);
    let least = 255;
    for (let y = 48; y < 152; y++) {
      for (let x = 48; x < 152; x++) least = Math.min(least, alphaAt(picture, x, y));
    }
    expect(least).toBeGreaterThanOrEqual(255 - 16);
  });

  test('a loaded image whose bytes are changed is drawn as it now is', () => {
    const image = loadImage(png().render([rect(0, 0, 8, 8, 'red')]));
    const tile = () => crop(image, { x: 0, y: 0, w: 4, h: 4 });
    const scene = [pixels(0, 0, 20, 20, image)];
    const colors = () =>
      [scene, [pixels(0, 0, 20, 20, tile())], rotate(scene, PI, { x: 10, y: 10 })].map((it) =>
        pixelAt(draw(it, {}, SQUARE), 9, 9),
      );
    expect(colors()).toEqual(Array(3).fill([255, 0, 0, 255]));
    for (const grey of [255, 0]) {
      Buffer.from((image.data as Uint8Array).buffer).fill(Uint8Array.of(grey, grey, grey, 255));
      expect(colors()).toEqual(Array(3).fill([grey, grey, grey, 255]));
    }
  });
});

describe.each<[string, (scene: Scene) => Scene]>([
  ['rotate', (scene) => rotate(scene, 0.5, { x: 40, y: 40 })],
  ['fade', (scene) => fade(scene, 0.5)],
  ['clip', (scene) => clip(scene, circle(40, 40, 22, 'red'))],
  ['shadow', (scene) => shadow(scene)],
])('an image from %s', (_, effect) => {
  const made = () => effect([sprite(20, 20, ['rb', 'br'], { r: 'red', b: 'blue' }, 20)]);

  test("keeps its looks for a user's interpreter that has only Pixels", () => {
    const { render } = s.defineInterpreter<s.Shape, Scene>({
      shapes: {
        Rect: (it) => it,
        Text: (it) => it,
        Pixels: (it) => ({ ...it, image: { ...it.image } }),
      },
      combine: (parts) => parts,
    });
    const lowered = render(made()) as Pixels[];
    expect(Object.keys(lowered[0].image).join()).toMatch(/^width,height,data(,sampling)?$/);
    expect(
      distance(rgba().render(lowered, SQUARE), rgba().render(made(), SQUARE)).mean,
    ).toBeLessThan(0.3);
  });

  test('once lowered, shows what is written to its data, which no other image shares', () => {
    const scene = s.parseScene(made()).filter((it) => it.tag === 'Pixels');
    const before = rgba().render(made(), SQUARE);
    (scene[0].image.data as Uint8Array).fill(255);
    expect(pixelAt(rgba().render(scene, SQUARE), 40, 40)).toEqual([255, 255, 255, 255]);
    expect(distance(rgba().render(made(), SQUARE), before).worst).toBe(0);
  });
});

test('a lowered gradient is whole after the buffer of an equal one went to a worker', () => {
  const sky = () => s.parseScene([gradient(0, 0, 50, 50, ['red', 'blue'])]).at(-1) as Pixels;
  const [sent, before] = [sky(), rgba().render([sky()])];
  structuredClone(sent, { transfer: [(sent.image.data as Uint8Array).buffer as ArrayBuffer] });
  expect(distance(rgba().render([sky()]), before).worst).toBe(0);
  expect(refusal(() => rgba().render([sent]))).toContain('transferred to a worker');
});

test('an image that is turned a little a thousand times keeps its size and its sharpness', () => {
  const ship: Scene = [sprite(30, 30, ['rb', 'br'], { r: 'red', b: 'blue' }, 20)];
  let turned = ship;
  for (let i = 0; i < 1000; i++) turned = rotate(turned, 0.001, { x: 50, y: 50 });
  const [stepwise, once] = [turned, rotate(ship, 1, { x: 50, y: 50 })].map((it) =>
    rgba().render(it),
  );
  expect(distance(stepwise, once).worst).toBeLessThanOrEqual(2);
});

test('30 sprites that turn and fade for 300 frames are embedded once each, in under 3 MB', () => {
  const rows = Array(16).fill('.abababababababa');
  const ships = Array.from({ length: 30 }, (_, i) => [
    sprite(-8, -8, rows, { a: `hsl(${12 * i} 80% 50%)`, b: 'white' }),
  ]);
  const frames = Array.from({ length: 300 }, (_, t) => [
    rect(0, 0, 400, 300, 'navy'),
    ...ships.flatMap((ship, i) =>
      s.translate(fade(rotate(ship, t / 7 + i), 0.6 + 0.3 * Math.sin(t + i)), 20 + 12 * i, t),
    ),
  ]);
  const markup = s.animatedSvg().render(frames);
  expect(markup.match(/data:image/g)).toHaveLength(30);
  expect(markup.length).toBeLessThan(3e6);
});

test('the even-odd rule leaves holes whichever way they run', () => {
  const d = 'M0 0H30V30H0Z M10 10H20V20H10Z';
  const areas = (['nonzero', 'evenodd'] as const).map((rule) =>
    areaOf(rgba().render([path(d, 'red', { rule })])),
  );
  expect(areas).toEqual([900, 800]);
});

test('an arc of no length gets the round caps of its stroke', () => {
  const dot = s.stroke('M50 50A9 9 0 0 1 50 50', 40, 'red', { cap: 'round' });
  expect(areaOf(rgba().render([dot])) / (PI * 400)).toBeCloseTo(1, 1);
});

test.each([0.5, 0.01, -0.1])('the outline of a card that is flipped to %f is no thicker', (x) => {
  const card = scale(rect(20, 20, 60, 60, 'white'), { x, y: 1 }, { x: 50, y: 50 });
  const { y, h } = s.boundsOf(s.stroke(card, 4, 'black'));
  expect(y).toBeCloseTo(18);
  expect(h).toBeCloseTo(64);
});

test.each(['🦊', '😀', '🏆'])('a clip to %s has no holes where its layers overlap', (emoji) => {
  const glyphs = withFont(text(5, 80, emoji, 'black', 70));
  const clipped = rgba().render(clip(rect(0, 0, 100, 100, 'red'), glyphs), SQUARE);
  const drawn = rgba().render(glyphs, SQUARE);
  const holes = drawn.data.filter((it, i) => i % 4 === 3 && it - clipped.data[i] > 128);
  expect(holes.length).toBe(0);
});

test.each([
  { stroke: { width: 9, cap: '"><script>', join: 'miter', dash: [] } },
  { stroke: 'black' },
  { linear: [0, 1, 1, 0, 0, 0] },
  { opacity: 0.5 },
])('a stored shape with the stray field %j is drawn as it is without', (stray) => {
  // These are normal already, so checking has no other reason to copy them.
  const shapes = s.parseScene([
    text(10, 50, 'a', 'red', 20),
    rect(5, 5, 20, 30, 'red'),
    circle(60, 30, 9, 'red'),
    pixels(50, 50, 20, 30, red),
  ]);
  const marked = shapes.map((shape) => ({ ...shape, ...stray }));
  const sceneOf = (children: Scene): Scene => [
    ...children,
    { tag: 'Group', children, transform: [-1, 0, 0, 1, 100, 0], opacity: 0.5 },
  ];
  expect(s.svg().render(sceneOf(marked))).toBe(s.svg().render(sceneOf(shapes)));
  expect(png().render(sceneOf(marked))).toEqual(png().render(sceneOf(shapes)));
});

test('scale leaves its point in place, and by 0 gives nothing', () => {
  const box = [rect(10, 20, 30, 40, 'red')];
  expect(scale(box, 2, { x: 25, y: 40 })).toEqual([rect(-5, 0, 60, 80, 'red')]);
  expect(scale(box, 0)).toEqual([]);
});

test('fade clamps the overshoot of an easing curve', () => {
  const box = rect(0, 0, 1, 1, '#ff0000');
  expect([...fade(box, 1.0000001), ...fade(box, -1e-9)]).toMatchObject([
    { opacity: 1 },
    { opacity: 0 },
  ]);
});

describe('keys', () => {
  const thing = keyed('it', [
    rect(0, 0, 40, 40, 'red'),
    circle(30, 30, 20, 'red'),
    roundRect(0, 0, 40, 40, 5, 'red'),
    pixels(0, 0, 40, 40, red),
  ]);
  const named = [...thing, ...keyed('it', [text(0, 20, 'a long name', 'red', 10)])];
  const font = loadFont(readFileSync(FONT_FILES.inter));

  test.each<[string, () => Scene]>([
    ['translate', () => s.translate(named, 1, 1)],
    ['scale', () => scale(named, 2)],
    ['rotate', () => [...rotate(thing, 1), ...rotate(thing, PI)]],
    ['fade', () => fade(named, 0.5)],
    ['clip to a Circle', () => clip(named, circle(20, 20, 18, 'red'))],
    ['clip to a Rect', () => clip(named, rect(5, 5, 20, 20, 'red'))],
    ['clip of Pixels', () => [clip(thing[3] as Pixels, circle(20, 20, 18, 'red'))]],
    ['stroke', () => [s.stroke(thing[0] as s.Rect, 2, 'red')]],
    ['tile', () => s.tile([[rect(0, 0, 30, 30, 'white'), ...named]]).slice(2)],
    ['withFont', () => withFont(named, font)],
    ['parseScene', () => s.parseScene(JSON.parse(JSON.stringify(named)))],
  ])('survive %s', (_, act) => expect([...new Set(act().map(({ key }) => key))]).toEqual(['it']));

  test("a thing's shadow moves with it in a tween", () => {
    const view = (x: number) => {
      const discs = [
        ...keyed(1, [circle(x, 20, 9, 'red')]),
        ...keyed(2, [circle(x, 70, 9, 'red')]),
      ];
      return [...shadow(discs, { y: 3 }), ...discs];
    };
    const [between, expected] = [s.tween(view(20), view(80), 0.5), view(50)];
    expect(distance(rgba().render(between), rgba().render(expected)).worst).toBeLessThanOrEqual(1);
  });
});

describe('every builder that computes names itself and its bad argument', () => {
  const box = rect(0, 0, 5, 5, 'red');
  const any = (value: unknown) => value as any;

  test.each<[string, () => unknown]>([
    ['line y2', () => s.line(0, 0, 1, NaN, 1, 'red')],
    ['roundRect w', () => roundRect(0, 0, NaN, 5, 1, 'red')],
    ['roundRect r', () => any(roundRect)(0, 0, 5, 5, 'red')],
    ['wedge r', () => s.wedge(0, 0, -1, 0, 1, 'red')],
    ['arrow width', () => s.arrow(0, 0, 1, 1, Infinity, 'red')],
    ['regularPolygon sides', () => s.regularPolygon(0, 0, 5, 2, 'red')],
    ['path d', () => path(any(5), 'red')],
    ['stroke width', () => s.stroke(box, -1, 'red')],
    ['sprite cell', () => sprite(0, 0, ['r'], { r: 'red' }, NaN)],
    ['gradient h', () => gradient(0, 0, 5, any('5'), ['red'])],
    ['crop image', () => crop(any(null), { aspect: 1 })],
    ['crop box.w', () => crop(red, { x: 0, y: 0, w: 0.5, h: 1 })],
    ['translate dx', () => s.translate([box], NaN, 0)],
    ['scale factor', () => scale([box], -1)],
    ['scale about.y', () => scale([box], 1, any({ x: 1 }))],
    ['tile scenes[0][0].w', () => s.tile([[{ ...box, w: NaN }]])],
    ['clip to.tag', () => clip([box], any(text(0, 0, 'a', 'red', 9)))],
    ['clip scene[1]', () => clip([box, any(null)], box)],
    ['shadow scene', () => shadow(any(5))],
    ['tint color', () => s.tint(box, 'gren')],
    ['blur radius', () => s.blur(box, -1)],
    [
      'group scene[0].children[0].w',
      () => s.group([{ tag: 'Group', children: [{ ...box, w: NaN }] }]),
    ],
    ['scale factor.y', () => scale(box, any({ x: 1 }))],
    ['keyed key', () => keyed(NaN, box)],
    ['clip to', () => clip(box, [box, box])],
    ['stroke outline.size', () => s.stroke(text(0, 0, 'a', 'red', -1), 1, 'red')],
    ['diff after.w', () => s.diff(box, { ...box, w: NaN })],
    ['measureText size', () => s.measureText('a', -1)],
    [
      'typeset x',
      () =>
        typeset(NaN, 0, 'a', {
          font: loadFont(readFileSync(FONT_FILES.inter)),
          size: 9,
          color: 'red',
        }),
    ],
  ])('%s', (place, act) => expect(refusal(act).split(':')[0]).toBe(`INVALID_SCENE ${place}`));

  test.each<[string, () => unknown]>([
    ['shadow blur', () => shadow([box], { blur: -1 })],
    ['shadow y', () => shadow([box], { y: NaN })],
    ['shadow color', () => shadow([box], { color: 'blak' })],
    ['shadow options', () => shadow([box], any({ spread: 1 }))],
    ['path rule', () => path('', 'red', any({ rule: 'even-odd' }))],
    ['path options', () => path('', 'red', any({ fillRule: 'evenodd' }))],
    ['stroke options', () => s.stroke(box, 1, 'red', any({ caps: 'round' }))],
    ['gradient options', () => gradient(0, 0, 5, 5, ['red'], any({ radal: true }))],
    ['tile options', () => s.tile([], any({ cols: 2 }))],
    ['crop options', () => crop(red, { aspect: 1 }, any({ flip: true }))],
  ])('%s', (place, act) => expect(refusal(act).split(':')[0]).toBe(`INVALID_OPTION ${place}`));

  test('a missing image is refused where it is drawn', () =>
    expect(refusal(() => s.svg().render([pixels(0, 0, 1, 1, any(undefined))]))).toBe(
      'INVALID_SCENE scene[0].image: expected an object, got nothing',
    ));
});
