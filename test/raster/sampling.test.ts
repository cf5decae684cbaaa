import { createCanvas } from '@napi-rs/canvas';
import fc from 'fast-check';
import { ansi, ascii, canvas, circle, pixels, rect, svg, tile, type Scene } from 'sceneprint';
import { apng } from 'sceneprint/animate';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { contentOf } from '../../src/image/content';
import { SpriteCache } from '../../src/raster/sprites/sprite';
import { areaAverage, bricks, imageFrom, made, ringAvatar } from '../support/artwork';
import { decodePng, pixelAt } from '../support/decode';
import { distance, plainResvg, sameBytes } from '../support/reference';
import { refusal } from '../support/refusal';

const grey = (level: number) => [level, level, level, 255];
const reds = (image, y = 0) =>
  Array.from({ length: image.width }, (_, x) => pixelAt(image, x, y)[0]);
const noise = (width: number, height: number, sampling?) =>
  imageFrom(
    width,
    height,
    (x, y) => [x * 73 + y * 151, x * y * 37, y * 91, x * 101 + y * y * 59].map((it) => it % 256),
    sampling,
  );

function onCanvas(scene: Scene, width: number, height: number, zoom = 1) {
  const ctx = createCanvas(width, height).getContext('2d');
  ctx.scale(zoom, zoom);
  canvas(ctx).render(scene);
  return ctx.getImageData(0, 0, width, height);
}

describe('shrunk', () => {
  const expected = areaAverage(ringAvatar(), 48, 48);

  test.each(['smooth', 'sharp'] as const)(
    'a %s avatar keeps its thin ring, and has no moiré',
    (sampling) => {
      const image = ringAvatar(sampling);
      const scene = [pixels(0, 0, 48, 48, image)];
      for (const drawn of [
        rgba().render(scene),
        decodePng(apng().render([scene])),
        onCanvas(scene, 48, 48),
        onCanvas([pixels(0, 0, 24, 24, made(image))], 48, 48, 2),
      ]) {
        expect(distance(drawn, expected).worst).toBeLessThanOrEqual(1);
      }
    },
  );

  test('an image without sampling is averaged too', () => {
    const drawn = rgba().render([pixels(0, 0, 48, 48, ringAvatar())]);
    expect(distance(drawn, areaAverage(ringAvatar(), 48, 48)).worst).toBeLessThanOrEqual(1.5);
  });

  test('any image is the average of the area, weighted by alpha', () => {
    const side = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 0, max: 9 }));
    fc.assert(
      fc.property(side, side, ([w, moreW], [h, moreH]) => {
        const image = noise(w + moreW, h + moreH, 'sharp');
        const drawn = rgba().render([pixels(0, 0, w, h, image)]);
        expect(distance(drawn, areaAverage(image, w, h)).worst).toBeLessThanOrEqual(1.5);
      }),
    );
  });

  test('bricks under fog have neither a grid nor stripes, with crisp', () => {
    const brick = made(bricks('sharp'));
    const cells = Array.from({ length: 40 * 30 }, (_, i) => [
      (i % 40) * 16,
      Math.floor(i / 40) * 16,
    ]);
    const scene = [
      rect(0, 0, 640, 480, 'white'),
      ...cells.flatMap(([x, y]) => [pixels(x, y, 16, 16, brick), rect(x, y, 16, 16, '#00000080')]),
    ];
    const { data } = rgba({ width: 250, crisp: true }).render(scene);
    // Each tile is 6 or 7 px, and on average as bright as the whole image under half of black.
    const brightness = areaAverage(brick, 1, 1).data[1] * (127 / 255);
    for (const [x, y] of cells) {
      const [left, right, top, bottom] = [x, x + 16, y, y + 16].map((it) =>
        Math.round((it * 250) / 640),
      );
      let sum = 0;
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) sum += data[(row * 250 + column) * 4 + 1];
      }
      expect(Math.abs(sum / ((right - left) * (bottom - top)) - brightness)).toBeLessThan(1);
    }
  });

  test('ansi averages too, while ascii keeps the colours that its glyphs are named by', () => {
    const stripes = (sampling?) => [
      pixels(
        0,
        0,
        20,
        20,
        imageFrom(8, 8, (x) => grey(x % 2 ? 200 : 0), sampling),
      ),
    ];
    expect(ansi().render(stripes('sharp'))).toBe(ansi().render([rect(0, 0, 20, 20, '#646464')]));
    expect(ansi().render(stripes())).toContain('100;100;100');
    expect(ascii().render(stripes('sharp'))).toBe(ascii().render(stripes()));
  });
});

describe('enlarged', () => {
  const ramp = (sampling) => [
    pixels(
      0,
      0,
      8,
      4,
      imageFrom(2, 2, (x) => grey(x * 200), sampling),
    ),
  ];

  test('smooth blends between the centres of pixels, and sharp shows squares', () => {
    for (const draw of [rgba().render, (scene: Scene) => onCanvas(scene, 8, 4)]) {
      expect(reds(draw(ramp('smooth')))).toEqual([0, 0, 25, 75, 125, 175, 200, 200]);
      expect(reds(draw(ramp('sharp')))).toEqual([0, 0, 0, 0, 200, 200, 200, 200]);
    }
  });

  test('and so does resvg, given the SVG', () => {
    expect(reds(plainResvg(ramp('sharp')))).toEqual([0, 0, 0, 0, 200, 200, 200, 200]);
    expect(distance(plainResvg(ramp('smooth')), rgba().render(ramp('smooth'))).worst).toBeLessThan(
      16,
    );
  });

  test('a transparent pixel lends no colour to its neighbours', () => {
    const image = imageFrom(2, 1, (x) => (x ? [0, 255, 0, 0] : [255, 0, 0, 255]), 'smooth');
    expect(pixelAt(rgba().render([pixels(0, 0, 5, 1, image)]), 2, 0)).toEqual([255, 0, 0, 128]);
  });

  test('a smooth image looks the same when tile cuts it, or when it reaches very far outside', () => {
    const scene = [rect(0, 0, 60, 60, 'black'), pixels(-33.3, -7, 130, 90, noise(3, 3, 'smooth'))];
    expect(distance(rgba().render(tile([scene])), rgba().render(scene)).worst).toBeLessThanOrEqual(
      4,
    );
    const vast = pixels(
      -2e6,
      0,
      4e6,
      4,
      imageFrom(2000, 2, (x) => grey((x % 2) * 200), 'smooth'),
    );
    expect(reds(rgba().render([vast], { width: 3, height: 4 }))).toEqual([100, 100, 100]);
  });
});

describe('scaled copies', () => {
  test('paint what scaling afresh does, at any place and size', () => {
    const place = fc.integer({ min: -900, max: 3000 }).map((it) => it / 100);
    const length = fc.oneof(
      fc.constant(7),
      fc.integer({ min: 1, max: 3000 }).map((it) => it / 100),
      fc.constant(280),
    );
    const sampling = fc.constantFrom(undefined, 'smooth', 'sharp');
    const images = new Map([undefined, 'smooth', 'sharp'].map((it) => [it, noise(7, 7, it)]));
    fc.assert(
      fc.property(
        fc.oneof(place, fc.nat(20)),
        fc.oneof(place, fc.nat(20)),
        length,
        length,
        sampling,
        (x, y, w, h, kind) => {
          const draw = (image) =>
            rgba({ width: 40, height: 30 }).render([
              rect(0, 0, 30, 30, 'teal'),
              pixels(x, y, w, h, image),
              circle(9, 9, 3, 'red'),
            ]);
          const image = images.get(kind)!;
          expect(distance(draw(made(image)), draw(image)).worst).toBeLessThanOrEqual(1);
        },
      ),
      { numRuns: 200 },
    );
  });

  test('cover a pixel on the edge by its share', () => {
    const white = made(imageFrom(9, 9, () => grey(255), 'smooth'));
    const drawn = rgba().render([rect(0, 0, 5, 3, 'black'), pixels(0.75, 0.5, 2.75, 2.5, white)]);
    expect([reds(drawn), reds(drawn, 1)]).toEqual([
      [32, 128, 128, 64, 0],
      [64, 255, 255, 128, 0],
    ]);
  });

  test('are not kept for an image that its owner overwrites', () => {
    const screen = imageFrom(4, 4, () => grey(0), 'smooth');
    const scene = [pixels(0, 0, 2, 2, screen)];
    const ctx = createCanvas(2, 2).getContext('2d');
    const draw = () => (
      canvas(ctx).render(scene),
      [rgba().render(scene), ctx.getImageData(0, 0, 2, 2), plainResvg(scene)]
    );
    draw();
    screen.data.fill(255);
    expect(draw().map(({ data }) => data[0])).toEqual([255, 255, 255]);
  });

  test('are found again, until newer ones have filled the cache', () => {
    const [cache, box] = [new SpriteCache(), { x: 0, y: 0, w: 4, h: 4 }];
    const spriteFor = (image, box) => cache.scaled({ image, box } as any);
    const [often, once] = [8, 9].map((side) => contentOf(noise(side, side, 'smooth')));
    const [kept, dropped] = [spriteFor(often, box), spriteFor(once, box)];
    for (let i = 0; i < 40; i++) {
      spriteFor(contentOf({ width: 512, height: 512, data: new Uint8Array(1 << 20) }), {
        ...box,
        w: 512,
        h: 512,
      });
      expect(spriteFor(often, box)).toBe(kept);
    }
    expect(spriteFor(once, box)).not.toBe(dropped);
  });

  test('count as work once each, so many sprites pass and many sizes of a large image do not', () => {
    const image = made({
      width: 1000,
      height: 1000,
      data: new Uint8Array(4e6),
      sampling: 'smooth',
    });
    const many = (side: (i: number) => number) =>
      Array.from({ length: 9000 }, (_, i) => pixels(0, 0, side(i), 2, image));
    expect(rgba().render(many(() => 2)).width).toBe(2);
    for (const interpreter of [rgba(), ansi({ cell: 1 })]) {
      expect(refusal(() => interpreter.render(many((i) => 2 + i / 256)))).toMatch(
        /^LIMIT_EXCEEDED/,
      );
    }
  });
});

describe('in SVG', () => {
  test('a white image of 180×180 takes about 1,000 characters', () => {
    const white = imageFrom(180, 180, () => grey(255));
    expect(svg().render([pixels(0, 0, 180, 180, white)]).length).toBeLessThan(1200);
  });

  test('equal images are written once, under an id that only their content decides', () => {
    const row = (...images) => images.map((image, i) => pixels(i * 16, 0, 16, 16, image));
    const ids = (scene: Scene) =>
      svg()
        .render(scene)
        .match(/(?<= id=")[^"]+/g);
    const scene = row(bricks(), noise(4, 4), bricks('sharp'), noise(4, 4), noise(2, 8));
    expect(
      svg()
        .render(scene)
        .match(/data:image/g),
    ).toHaveLength(3);
    expect(ids(row(noise(4, 4), noise(4, 4)))).toEqual(ids(scene)!.slice(1));
    expect(distance(plainResvg(scene), rgba().render(scene)).worst).toBeLessThanOrEqual(1);
  });

  test('writing an image leaves its bytes alone', () => {
    const image = bricks();
    svg().render([pixels(0, 0, 1, 1, image)]);
    expect(sameBytes(image.data, bricks().data)).toBe(true);
  });
});
