// What a transition looks like, judged by scenes that are drawn without one.
import * as s from 'sceneprint';
import { keyed, rect, tween, type Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { FIELD, MOTIONS } from '../../support/motions';
import { nestedScene, randomOf } from '../../support/nested-scenes';
import { distance } from '../../support/reference';

const { render } = rgba();

/** Arithmetic may move an edge across one of the rasteriser's samples, but not a thing. */
function expectAlike(scene: Scene, expected: Scene, message?: string, most = 0.1) {
  const { mean, worst } = distance(render(scene), render(expected));
  expect(mean, message).toBeLessThan(most);
  expect(worst, message).toBeLessThanOrEqual(70);
}

const countOf = (scene: Scene): number =>
  scene.reduce((sum, it) => sum + 1 + (it.tag === 'Group' ? countOf(it.children) : 0), 0);

describe.each(MOTIONS)('%s', (_, view) => {
  test('is what the view draws on the way', () => {
    for (const t of [0.25, 0.5, 0.75]) expectAlike(tween(view(0), view(1), t), view(t), `at ${t}`);
  });

  test('goes on from where it was interrupted', () => {
    const stored = JSON.parse(JSON.stringify(tween(view(0), view(1), 0.5)));
    expectAlike(tween(stored, view(1), 0.5), view(0.75));
  });

  test('does not grow when it is interrupted again and again', () => {
    let scene = view(0);
    const counts = Array.from({ length: 200 }, (__, i) => {
      scene = tween(scene, view(1 - (i % 2)), 0.3);
      return countOf(scene);
    });
    expect(Math.max(...counts.slice(100))).toBeLessThanOrEqual(Math.max(...counts.slice(0, 100)));
  });
});

test('a card that rotates by a quarter turn is at 45° halfway', () => {
  const card = (angle: number) =>
    s.rotate(keyed('a', rect(0, 0, 80, 112, 'red')), angle, { x: 40, y: 56 });
  const { w, h } = s.boundsOf(tween(card(0), card(Math.PI / 2), 0.5));
  expect(w).toBeCloseTo(192 * Math.SQRT1_2);
  expect(h).toBeCloseTo(192 * Math.SQRT1_2);
});

test('the nodes of a Group that have no key are those of the later scene', () => {
  const thing = (x: number, color: string) =>
    keyed('a', s.translate(s.group([rect(0, 0, 20, 20, color)]), x, 0));
  expectAlike(tween(thing(0, 'red'), thing(40, 'blue'), 0.25), thing(10, 'blue'));
});

test('a card swings with its shadow when only a Group with no key rotates', () => {
  const card = keyed('a', rect(60, 52, 40, 56, 'navy'));
  const view = (angle: number) => [
    FIELD,
    ...s.rotate([...s.shadow(card), ...card], angle, { x: 80, y: 80 }),
  ];
  expectAlike(tween(view(0), view(1), 0.5), view(0.5));
});

test('a round bar, a score and a stream of sparks can be interrupted for ever', () => {
  const view = (i: number) => [
    FIELD,
    ...keyed('bar', [
      s.roundRect(10, 10, 30 + ((i * 37) % 100), 20, 10, 'teal'),
      s.text(12, 60, String(i), 'black', 20),
    ]),
    ...s.shadow(keyed(i, s.circle(i % 160, 100, 5, 'red'))),
    ...keyed(i, s.circle(i % 160, 100, 5, 'red')),
  ];
  let scene: Scene = view(0);
  for (let i = 1; i <= 300; i++) {
    scene = tween(scene, view(i), 0.25);
    expect(countOf(scene)).toBeLessThan(200);
  }
  expectAlike(tween(scene, view(300), 1e-9), scene);
});

test('a key changes no pixel of a still picture', () => {
  for (let seed = 0; seed < 6; seed++) {
    const [field, ...nodes] = nestedScene(seed);
    const named = nodes.flatMap((it, i) => keyed(i, it));
    const [plain, keys] = [nodes, keyed('all', named)].map((it) =>
      render([field, ...s.shadow(it), ...it]),
    );
    expect(distance(plain, keys).worst).toBe(0);
  }
});

/** Keyed things in keyed and plain Groups. `cast` decides what they are, and `pose` where. */
function randomScene(cast: number, pose: number): Scene {
  const [choose, random] = [randomOf(cast), randomOf(pose)];
  const pick = <T>(items: T[]) => items[Math.floor(choose(0, items.length))];
  const point = () => ({ x: random(50, 110), y: random(50, 110) });
  const color = () => ['crimson', 'teal', '#ffd700a0'][Math.floor(random(0, 3))];
  const leaves: ((x: number, y: number) => s.SceneNode)[] = [
    (x, y) => rect(x, y, random(9, 40), random(9, 40), color()),
    (x, y) => s.circle(x, y, random(5, 20), color()),
    (x, y) => s.regularPolygon(x, y, random(9, 20), 5, color()),
    (x, y) => s.text(x, y, random() < 0.5 ? '9' : '1000', color(), 20),
    (x, y) => s.gradient(x, y, 30, random(9, 40), [color(), 'navy']),
  ];
  const effects: ((it: Scene) => Scene)[] = [
    (it) => s.rotate(it, random(-7, 7), point()),
    (it) => s.scale(it, { x: random(-1.2, 1.2), y: random(0.6, 1.2) }, point()),
    (it) => s.translate(s.scale(it, random(0.7, 1.2)), random(-20, 20), random(-20, 20)),
    (it) => s.fade(it, random(0.3, 1)),
    (it) => s.tint(it, 'pink'),
    (it) => [...s.shadow(it, { blur: 4, y: 4 }), ...it],
  ];
  let keys = 0;
  function thing(depth: number): Scene {
    const key = keys++;
    const { x, y } = point();
    const content =
      depth === 0
        ? [pick(leaves)(x, y), pick(leaves)(x + 10, y + 10)]
        : pick(effects)([
            ...thing(depth - 1),
            ...thing(depth - 1),
            ...[0, 9].flatMap((by) => keyed(keys++, pick(leaves)(x + by, y))),
          ]);
    return random() < 0.15 ? [] : keyed(key, content);
  }
  return [FIELD, ...thing(cast % 3), ...thing(1)];
}

test('the two ends of any transition between keyed things look like the two scenes', () => {
  for (let seed = 0; seed < 40; seed++) {
    const [first, second, third] = [1, 2, 3].map((it) => randomScene(seed, 10 * seed + it));
    expectAlike(tween(first, second, 1e-9), first, `the start of ${seed}`);
    expectAlike(tween(first, second, 1 - 1e-9), second, `the end of ${seed}`);
    const shown = tween(first, second, 0.4);
    // Parts that were fading in as one may go on one by one, which shows where they overlap.
    expectAlike(tween(shown, third, 1e-9), shown, `the interruption of ${seed}`, 0.25);
    expectAlike(tween(shown, third, 1 - 1e-9), third, `the second end of ${seed}`);
  }
}, 60_000);
