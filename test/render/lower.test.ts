// Lowered scenes as Skia draws them, against the pictures of `rgba`, which are held to Chromium's.
import { boundsOf, circle, clip, fade, gradient, keyed, parseScene, rect } from 'sceneprint';
import { rotate, roundRect, shadow, text, viewportOf, type Image, type Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { withFont } from 'sceneprint/text';
import { describe, expect, test } from 'vitest';
import { EVERYDAY } from '../bench/everyday-scenes';
import { blockDistance, handlersOf, onSkia, taking } from '../support/handlers';
import { nestedScene } from '../support/nested-scenes';
import { distance } from '../support/reference';

const FIVE = ['Rect', 'Text', 'Circle', 'Polygon', 'Pixels'];

/** Without a Group handler, opacity goes shape by shape. Within a blur or a shadow, it is exact. */
const withoutFades = (scene: Scene): Scene =>
  scene.map((it) =>
    it.tag !== 'Group' || it.blur || it.shadow?.blur
      ? it
      : { ...it, opacity: 1, tint: it.tint?.slice(0, 7), children: withoutFades(it.children) },
  );

function expectSame(picture: Image, scene: Scene) {
  const { worst, mean } = blockDistance(picture, rgba().render(scene));
  expect(worst).toBeLessThan(48);
  expect(mean).toBeLessThan(1);
}

const leavesOf = (parts: any[]) => parts.flatMap((it) => (it.parts ? leavesOf(it.parts) : it));

describe('every combination of handlers', () => {
  const combinations = Array.from(
    { length: 128 },
    (_, i) => [handlersOf((i * 37) % 128), i] as const,
  );

  test.each(combinations)('%j draws nested scene %i', (handlers, seed) => {
    const exact = withFont(nestedScene(seed));
    const scene = handlers.includes('Group') ? exact : withoutFades(exact);
    expectSame(onSkia(handlers).render(scene), scene);
  });

  // Two handlers draw these in Chromium, in test/browser/pictures.test.ts.
  const vectors = combinations.filter(([it]) => /Polygon|Path/.test(`${it}`));
  test.each(EVERYDAY.map((it, i) => ({ ...it, i })))('draws $name', ({ scene, i }) => {
    for (const [handlers] of [vectors[4 * i], vectors[4 * i + 49]]) {
      expectSame(onSkia(handlers).render(scene(i)), scene(i));
    }
  });
});

describe('a Text', () => {
  const hello = text(20, 60, 'Hello', 'black', 30);
  const paper = rect(0, 0, 140, 120, 'white');

  test('is rotated and clipped exactly by a Group handler', () => {
    const scene = [paper, ...clip(rotate(hello, 0.5, { x: 60, y: 50 }), circle(60, 50, 30, 'red'))];
    expectSame(onSkia(['Group']).render(scene), scene);
  });

  test('stays upright about its middle without one, and is clipped by whole characters', () => {
    const { x, y, w, h } = boundsOf(hello);
    const [, upright] = parseScene([paper, ...rotate(hello, 1, { x: x + w / 2, y: y + h / 2 })]);
    expect(upright).toMatchObject({ text: 'Hello', x: expect.closeTo(20), y: expect.closeTo(60) });
    const [, cut] = parseScene([paper, ...clip(hello, rect(0, 0, 70, 99, 'red'))]);
    expect(cut).toMatchObject({ text: 'Hel' });
  });
});

describe('parseScene', () => {
  /** Whether a value has no getter and no class, at any depth. */
  function isPlain(value: unknown): boolean {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return true;
    const fields = Object.values(Object.getOwnPropertyDescriptors(value));
    const hasClass = !Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype;
    return !hasClass && fields.every((it) => 'value' in it && isPlain(it.value));
  }

  test.each(Array.from({ length: 12 }, (_, i) => 200 + i))(
    'gives plain shapes for nested scene %i, with its picture, viewport and keys',
    (seed) => {
      const [background, ...things] = withoutFades(withFont(nestedScene(seed)));
      const scene = [background, ...keyed('thing', things)];
      const shapes = parseScene(scene);
      expect(FIVE).toEqual(expect.arrayContaining(shapes.map(({ tag }) => tag)));
      expect(shapes.slice(1).filter(({ key }) => key !== 'thing')).toEqual([]);
      expect(isPlain(shapes)).toBe(true);
      const picture = rgba().render(JSON.parse(JSON.stringify(shapes)));
      expect(distance(picture, rgba().render(shapes)).worst).toBe(0);
      expectSame(picture, scene);
      const [own, lowered] = [viewportOf(things), viewportOf(parseScene(things))];
      expect(lowered.width).toBeCloseTo(own.width, 1);
      expect(lowered.height).toBeCloseTo(own.height, 1);
    },
  );

  test('keeps the viewport of a gradient that is the background', () => {
    const scene = [gradient(0, 0, 90, 40, ['red', 'blue']), circle(90, 40, 20, 'red')];
    expect(viewportOf(parseScene(scene))).toEqual({ width: 90, height: 40 });
  });

  test('keeps the innermost key at any depth, as handlers do', () => {
    const card = roundRect(20, 20, 30, 30, 5, 'red');
    const inner = [...keyed('a', rotate(card, 0.1)), ...keyed('b', shadow(card, { blur: 4 }))];
    const scene = [rect(0, 0, 99, 99, 'white'), ...keyed('hand', fade([...inner, card], 0.5))];
    for (const shapes of [
      parseScene(scene),
      taking().render(scene),
      taking('Group').render(scene),
    ]) {
      const keys = new Set(leavesOf([...shapes]).map(({ key }) => key));
      expect([...keys]).toEqual([undefined, 'a', 'b', 'hand']);
    }
  });
});
