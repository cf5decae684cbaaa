import {
  ansi,
  ascii,
  canvas,
  defineInterpreter,
  drawScene,
  parseScene,
  svg,
  viewportOf,
  type Interpreter,
  type Scene,
  type Shape,
  type Text,
} from 'sceneprint';
import { png, rgba } from 'sceneprint/png';
import { checkInterpreter, recorder, samples, spy } from 'sceneprint/testing';
import { describe, expect, test } from 'vitest';
import { decodePng } from '../support/decode';
import { handlersOf, onSkia, OPTIONAL } from '../support/handlers';
import { dejaVu, skiaContext, throughResvg, throughSkia } from '../support/peers';

const asImage = { toImage: (image: ReturnType<typeof throughSkia>) => image };

/** Draws a changed copy of each scene, in the viewport of the scene as it came. */
const redrawn = (change: (scene: Scene) => Scene) => ({
  render: (scene: Scene, viewport = viewportOf(scene)) =>
    throughSkia(change(parseScene(scene)), viewport),
});
const eachShape = (change: (shape: any) => Shape | Shape[]) => redrawn((it) => it.flatMap(change));
const eachText = (change: (text: Text) => Partial<Text>) =>
  eachShape((it) => (it.tag === 'Text' ? { ...it, ...change(it) } : it));

describe('a correct interpreter has no problems', () => {
  test.each<[string, () => Promise<unknown>]>([
    ['svg', () => checkInterpreter(svg(), { toImage: (markup) => throughResvg(markup) })],
    ['png', () => checkInterpreter(png(), { toImage: decodePng })],
    ['rgba', () => checkInterpreter(rgba(), { toImage: (image) => image })],
    ['canvas', () => checkInterpreter({ render: throughSkia }, asImage)],
    ['ascii', () => checkInterpreter(ascii())],
    ['ansi', () => checkInterpreter(ansi())],
    ['recorder', () => checkInterpreter(recorder())],
    ['spy', () => checkInterpreter(spy(svg()))],
  ])('%s', async (_, check) => expect(await check()).toEqual([]));

  test('one that has every shape lowered to Rects', async () => {
    const lowering = defineInterpreter({
      shapes: { Rect: (it): Shape => it, Text: (it) => it },
      combine: (shapes, viewport) => throughSkia(shapes, viewport),
    });
    expect(await checkInterpreter(lowering, asImage)).toEqual([]);
  });

  test.each([0, 7, 8, 64, 68, 127].map((bits) => [handlersOf(bits)]))(
    'one with the further handlers %j',
    async (handlers) => expect(await checkInterpreter(onSkia(handlers), asImage)).toEqual([]),
  );

  test('one that does not anti-alias', async () => {
    const toImage = (markup: string) =>
      throughResvg(
        markup.replace(
          '<svg ',
          '<svg shape-rendering="crispEdges" text-rendering="optimizeSpeed" ',
        ),
      );
    expect(await checkInterpreter(svg({ crisp: true }), { toImage })).toEqual([]);
  });

  test('one with a bolder font', async () => {
    const toImage = (markup: string) => throughResvg(markup, dejaVu('DejaVuSansMono-Bold'));
    expect(await checkInterpreter(svg(), { toImage })).toEqual([]);
  });

  test('one whose font is as narrow as Inconsolata, half an em a column', async () => {
    const narrow = eachText(({ size }) => ({ size: (size * 0.5) / 0.602 }));
    expect(await checkInterpreter(narrow, asImage)).toEqual([]);
  });

  test('one that draws on white paper', async () => {
    const paper = {
      render: (scene, viewport) => throughSkia(scene, viewport, { background: '#fff' }),
    };
    expect(await checkInterpreter(paper, asImage)).toEqual([]);
  });

  test('one that returns nothing and reuses a context, read whole or in part', async () => {
    const ctx = skiaContext(300, 200);
    const whole = () => ctx.getImageData(0, 0, 300, 200);
    const part = (_, { width, height }) => ctx.getImageData(0, 0, width, height);
    expect(await checkInterpreter(canvas(ctx), { toImage: whole })).toEqual([]);
    expect(await checkInterpreter(canvas(ctx), { toImage: part })).toEqual([]);
  });

  test('one that writes each picture into the same bytes', async () => {
    const bytes = new Uint8Array(300 * 200 * 4);
    const reusing = {
      render(scene, viewport) {
        const { width, height, data } = throughSkia(scene, viewport);
        bytes.set(data);
        return { width, height, data: bytes.subarray(0, data.length) };
      },
    };
    expect(await checkInterpreter(reusing, { toImage: (image) => image })).toEqual([]);
  });

  test('one whose render and toImage return promises', async () => {
    const later = { render: async (scene, viewport) => throughSkia(scene, viewport) };
    expect(await checkInterpreter(later, { toImage: async (image) => image })).toEqual([]);
  });

  let ids = 0;
  class Handle {
    id = ids++;
  }
  const cyclic = () => {
    const parent = { children: [] as object[] };
    parent.children.push({ parent });
    return parent;
  };
  test.each<[string, Interpreter<unknown>['render']]>([
    ['a function', (scene) => drawScene(scene)],
    ['an instance with its own id', () => new Handle()],
    ['a tree with links to parents', cyclic],
    ['a Map that holds NaN', (scene) => new Map([[scene.length, NaN]])],
  ])('one that returns %s', async (_, render) => {
    expect(await checkInterpreter({ render })).toEqual([]);
  });
});

describe('without toImage', () => {
  test('a throw or a rejection is reported for the samples that cause it', async () => {
    const render = (scene: Scene) => {
      if (scene.some(({ tag }) => tag === 'Circle')) throw new RangeError('no circles');
    };
    for (const interpreter of [{ render }, { render: async (scene: Scene) => render(scene) }]) {
      const problems = await checkInterpreter<unknown>(interpreter);
      expect(problems[0]).toEqual({
        sample: 'circle',
        kind: 'throws',
        message: 'threw on a valid scene: RangeError: no circles',
      });
      expect(problems.map(({ sample }) => sample)).not.toContain('rect');
    }
  });

  test.each<[string, (scene: any, viewport: any) => unknown]>([
    ['scene[0].x', (scene) => scene.reverse()],
    ['scene[0].color', (scene) => scene.forEach((it) => (it.color = 'red'))],
    ['scene[0].seen', (scene) => scene.forEach((it) => (it.seen = undefined))],
    ['scene[1].points[0].x', (scene) => scene.forEach((it) => it.points?.forEach((p) => p.x++))],
    ['scene[1].image.data', (scene) => scene.forEach((it) => it.image?.data.subarray?.().fill(0))],
    ['viewport.width', (_, viewport) => viewport && viewport.width++],
  ])('a mutation of %s is named', async (place, mutate) => {
    const problems = await checkInterpreter({ render: (...args) => void mutate(args[0], args[1]) });
    expect(problems[0]).toMatchObject({ kind: 'mutates', message: `mutated its input: ${place}` });
  });

  let calls = 0;
  const shared = new Uint8Array(1);
  test.each<[string, () => unknown]>([
    ['a string', () => `<g id="${calls++}"/>`],
    ['bytes', () => Buffer.from([calls++])],
    ['an ArrayBuffer', () => Uint8Array.of(calls++).buffer],
    ['bytes that it reuses', () => shared.fill(calls++)],
    ['an object', () => ({ layers: [{ id: calls++ }] })],
    ['a promise', async () => calls++],
  ])('a counter in %s is found to vary', async (_, render) => {
    const problems = await checkInterpreter({ render });
    expect(problems.map(({ kind }) => kind)).toEqual(samples.map(() => 'varies'));
  });

  test('state that leaks from the scene before is found to vary', async () => {
    let last = 0;
    const render = (scene: Scene) => [last, (last = scene.length)];
    expect((await checkInterpreter({ render }))[0].kind).toBe('varies');
  });
});

describe('with toImage', () => {
  const without = (tag: string) => redrawn((all) => all.filter((it, i) => !i || it.tag !== tag));
  const opaque = (tag: string) =>
    eachShape((it) => (it.tag === tag ? { ...it, color: it.color.slice(0, 7) } : it));
  const opaqueImages = eachShape((it) => {
    if (it.tag !== 'Pixels') return it;
    const data = it.image.data.map((byte, i) => (i % 4 === 3 && byte ? 255 : byte));
    return { ...it, image: { ...it.image, data } };
  });
  const last = (tag: string) =>
    redrawn((all) => [
      ...all.filter((it) => it.tag !== tag),
      ...all.filter((it) => it.tag === tag),
    ]);
  const edited = (from: RegExp, to: string) => ({
    render: (scene, viewport) => throughResvg(svg().render(scene, viewport).replace(from, to)),
  });

  test.each<[string, Interpreter<any>, string, string]>([
    ['drops Rect', without('Rect'), 'rect', 'expected #ff0000 at (11, 21), got #000000'],
    ['drops Circle', without('Circle'), 'circle', 'the centre of a Circle'],
    ['drops Polygon', without('Polygon'), 'polygon-non-zero', 'a point of a star'],
    ['drops Pixels', without('Pixels'), 'pixels', 'the first pixel of an image'],
    ['drops Text', without('Text'), 'text', 'expected ink, got none'],
    ['paints backwards', redrawn((all) => all.toReversed()), 'order', 'covers an earlier'],
    ['paints Circles last', last('Circle'), 'order', 'a Rect that covers an earlier Circle'],
    ['paints Polygons last', last('Polygon'), 'order', 'covers an earlier Polygon'],
    ['paints Pixels last', last('Pixels'), 'order', 'covers an earlier image'],
    ['paints Text last', last('Text'), 'text-order', 'a later Rect covers'],
    ['ignores the alpha of Rect', opaque('Rect'), 'alpha', 'a Rect with alpha'],
    ['ignores the alpha of Circle', opaque('Circle'), 'alpha', 'a Circle with alpha'],
    ['ignores the alpha of Polygon', opaque('Polygon'), 'alpha', 'a Polygon with alpha'],
    ['ignores the alpha of Pixels', opaqueImages, 'alpha', 'an image with alpha'],
    ['ignores the alpha of Text', opaque('Text'), 'text-alpha', 'ink of #808080, got #ffffff'],
    ['ignores the colour of Text', eachText(() => ({ color: '#fff' })), 'text-color', 'ink of'],
    ['ignores align', eachText(() => ({ align: 'left' })), 'text-align', 'a centred Text'],
    ['centres all text', eachText(() => ({ align: 'center' })), 'text-align', 'right-aligned'],
    ['takes y as the top', eachText((it) => ({ y: it.y + it.size * 0.8 })), 'text', 'bottom'],
    ['takes y as the middle', eachText((it) => ({ y: it.y + it.size * 0.3 })), 'text', 'bottom'],
    ['takes y as the descent', eachText((it) => ({ y: it.y - it.size * 0.2 })), 'text', 'bottom'],
    ['moves text 6 px right', eachText((it) => ({ x: it.x + 6 })), 'text', 'the left of its ink'],
    ['takes size as points', eachText((it) => ({ size: (it.size * 4) / 3 })), 'text', 'the top'],
    ['draws text too small', eachText((it) => ({ size: it.size * 0.75 })), 'text', 'the right'],
    ['collapses spaces', edited(/xml:space="preserve"/g, ''), 'text-spaces', 'spaces are kept'],
    ['does not escape', edited(/&lt;/g, '<'), 'text-markup', 'threw'],
    ['fills even-odd', edited(/<polygon/g, '$& fill-rule="evenodd"'), 'polygon-non-zero', 'star'],
    ['smooths images', edited(/image-rendering/g, 'x-y'), 'pixels', 'not smoothed'],
    ['ignores the viewport', { render: (it) => throughSkia(it) }, 'viewport-given', '50×30'],
    ['is not at scale 1', rgba({ scale: 2 }), 'rect', 'at scale 1, got 160×120'],
  ])('one that %s is found', async (_, interpreter, sample, words) => {
    expect(await checkInterpreter(interpreter, asImage)).toContainEqual(
      expect.objectContaining({ sample, message: expect.stringContaining(words) }),
    );
  });

  const FIVE = ['Circle', 'Polygon', 'Pixels'];
  const rounded = (it) =>
    Object.fromEntries(
      Object.entries(it).map(([key, n]) => [key, typeof n === 'number' ? Math.round(n) : n]),
    );
  const eachGlyph = (change: object) => (it) => ({
    glyphs: it.glyphs.map((glyph) => ({ ...glyph, ...change })),
  });
  const stroked = (change: object) => (it) => ({
    stroke: it.stroke && { ...it.stroke, ...change },
  });
  const replaced = (by: string) => (it) => ({ text: it.text.replace(/[^ -~]/gu, by) });

  // prettier-ignore
  test.each<[string, string[], Parameters<typeof onSkia>[1], string]>([
    ['keeps 64 points of a Polygon', FIVE, { Polygon: (it) => ({ points: it.points.slice(0, 64) }) }, '443 points'],
    ['rounds the coordinates of a Rect', [], { Rect: rounded }, 'a Rect that is 0.4 high'],
    ['rounds those of a Polygon', FIVE, { Polygon: (it) => ({ points: it.points.map(rounded) }) }, '0.6 wide'],
    ['rounds those of a Circle', FIVE, { Circle: rounded }, 'radius 0.45'],
    ['rounds those of Glyphs', OPTIONAL, { Glyphs: rounded }, 'small typeset text'],
    ['drops non-ASCII text', [], { Text: replaced('') }, 'Greek and Cyrillic'],
    ['writes ? for non-ASCII text', [], { Text: replaced('?') }, 'em dashes'],
    ['writes UTF-8 as Latin-1', [], { Text: (it) => ({ text: Buffer.from(it.text).toString('latin1') }) }, 'Greek'],
    ['draws curves as lines', OPTIONAL, { Path: (it) => ({ d: it.d.replace(/C(\S+ ){4}/g, 'L') }) }, 'inside a curve'],
    ['keeps 100 segments of a Path', OPTIONAL, { Path: (it) => ({ d: it.d.split('L', 100).join('L') }) }, '441 points'],
    ['ignores the position of a Path', OPTIONAL, { Path: () => ({ x: 0, y: 0 }) }, '441 points'],
    ['ignores the scale of a Path', ['Path'], { Path: () => ({ scale: 1 }) }, 'glyph'],
    ['ignores the fill rule', OPTIONAL, { Path: () => ({ rule: 'nonzero' }) }, 'even-odd rule'],
    ['fills strokes', OPTIONAL, { Path: () => ({ stroke: undefined }) }, 'not filled'],
    ['ignores the width of strokes', OPTIONAL, { Path: stroked({ width: 1 }) }, 'wide stroke'],
    ['ignores caps', OPTIONAL, { Path: stroked({ cap: 'butt' }) }, 'round cap'],
    ['miters every join', OPTIONAL, { Path: stroked({ join: 'miter' }) }, 'outside the round join'],
    ['ignores dashes', OPTIONAL, { Path: stroked({ dash: [] }) }, 'two dashes'],
    ['ignores the alpha of Path', OPTIONAL, { Path: (it) => ({ color: it.color.slice(0, 7) }) }, 'with alpha'],
    ['keeps two colours of a Gradient', OPTIONAL, { Gradient: (it) => ({ colors: [it.colors[0], it.colors.at(-1)] }) }, 'middle colour'],
    ['ignores the angle of a Gradient', OPTIONAL, { Gradient: () => ({ angle: 0 }) }, 'diagonal'],
    ['takes that angle anticlockwise', OPTIONAL, { Gradient: (it) => ({ angle: -it.angle }) }, 'diagonal'],
    ['ignores radial', OPTIONAL, { Gradient: () => ({ radial: false }) }, 'radial'],
    ['ignores the alpha of Gradient', OPTIONAL, { Gradient: (it) => ({ colors: it.colors.map((c) => c.slice(0, 7)) }) }, 'from transparent'],
    ['ignores the colour of a glyph', OPTIONAL, { Glyphs: eachGlyph({ color: undefined }) }, 'its own colour'],
    ['ignores the scale of a glyph', OPTIONAL, { Glyphs: eachGlyph({ scale: 1 }) }, 'its own scale'],
    ['ignores the y of a glyph', OPTIONAL, { Glyphs: eachGlyph({ y: 0 }) }, 'its own place'],
    ['ignores the clip of a Group', OPTIONAL, { Group: () => ({ clip: undefined }) }, 'outside a round clip'],
    ['ignores the rule of a clip', OPTIONAL, { Group: (it) => ({ clip: it.clip && { ...it.clip, rule: 'nonzero' } }) }, 'even-odd hole'],
    ['ignores the opacity of a Group', OPTIONAL, { Group: () => ({ opacity: 1 }) }, 'faded Group'],
    ['ignores the transform of a Group', OPTIONAL, { Group: () => ({ transform: [1, 0, 0, 1, 0, 0] }) }, 'rotated Group'],
    ['drops smooth images, as shadows are', FIVE, { Pixels: (it) => (it.image.sampling ? { y: 999 } : {}) }, 'middle of a shadow'],
  ])('one that %s is found', async (_, handlers, faults, words) => {
    expect(await checkInterpreter(onSkia(handlers, faults), asImage)).toContainEqual(
      expect.objectContaining({ kind: 'picture', message: expect.stringContaining(words) }),
    );
  });

  test('one that leaves the picture before on its context is found', async () => {
    const ctx = Object.assign(skiaContext(300, 200), { clearRect() {} });
    const toImage = () => ctx.getImageData(0, 0, 300, 200);
    const kinds = (await checkInterpreter(canvas(ctx), { toImage })).map(({ kind }) => kind);
    expect(kinds).toContain('varies');
  });

  test.each<[() => any, string]>([
    [() => Promise.reject(new Error('not a PNG')), 'not a PNG'],
    [() => undefined, 'image: expected an object, got nothing'],
    [() => ({ width: 1, height: 1, data: [0, 0, 0] }), 'expected 4 bytes of RGBA, got 3'],
  ])('a toImage that gives no image is a problem (%#)', async (toImage, words) => {
    const [{ message }] = await checkInterpreter(svg(), { toImage });
    expect(message).toMatch(/^toImage gave no image/);
    expect(message).toContain(words);
  });
});

test('a wrong argument is refused by name', async () => {
  await expect(checkInterpreter(svg as any)).rejects.toThrow('interpreter: expected an object');
  await expect(checkInterpreter({} as any)).rejects.toThrow('interpreter.render: expected a func');
  await expect(checkInterpreter(svg(), { toImage: 1 as any })).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    message: 'toImage: expected a function, got 1',
  });
});
