// What all animators share: the option `tween`, the size of an animation, and its limit of work.
import { animatedSvg, circle, gradient, keyed, rect, tween, type Scene } from 'sceneprint';
import { apng, gif } from 'sceneprint/animate';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { playApng, playGif } from '../../support/animations';
import { decodePng } from '../../support/decode';
import { MOTIONS } from '../../support/motions';
import { distance, sameBytes } from '../../support/reference';
import { refusal } from '../../support/refusal';

const ANIMATORS = { gif, apng, animatedSvg };
const GROUND = rect(0, 0, 120, 10, 'navy');
const ball = (x: number): Scene => [GROUND, ...keyed('ball', [rect(x, 2, 6, 6, 'gold')])];
const plain = (x: number): Scene => [GROUND, rect(x, 2, 6, 6, 'gold')];
const once = <T>(items: T[]) => items.values();

// An animator repaints only what changed, so this finds what a moving Group leaves behind.
test.each(MOTIONS)('apng shows %s as tween does', (_, view) => {
  const shown = playApng(apng({ tween: 80 }).render([view(0), view(1)]));
  [0, 5 / 32, 1 / 2, 27 / 32, 1].forEach((t, i) => {
    const still = rgba().render(tween(view(0), view(1), t));
    expect(distance(shown[i], still).worst, `at ${t}`).toBe(0);
  });
});

describe.each([
  ['gif', gif, playGif],
  ['apng', apng, playApng],
] as const)('%s with tween', (_, animator, play) => {
  const delaysOf = (frames, options) =>
    play(animator(options).render(frames)).map(({ delay }) => delay);

  test('eases to each frame at the start of its delay, and the length stays', () => {
    const shown = play(
      animator({ tween: 80, delay: 300, hold: 50 }).render(once([0, 96].map(ball))),
    );
    expect(shown.map(({ delay }) => delay)).toEqual([300, 20, 20, 20, 290]);
    // 3t² - 2t³ at each quarter.
    [0, 5 / 32, 1 / 2, 27 / 32, 1].forEach((t, i) => {
      expect(sameBytes(shown[i].data, rgba().render(tween(ball(0), ball(96), t)).data)).toBe(true);
    });
  });

  test('a frame that is shorter than the tween moves for all of its time', () => {
    const frames = [ball(0), { scene: ball(50), delay: 60 }, { scene: ball(99), delay: 30 }];
    expect(delaysOf(frames, { tween: 500, hold: 0 })).toEqual([100, 20, 20, 20, 30]);
  });

  test('a very long tween has a bounded number of steps', () => {
    const delays = delaysOf([0, 99].map(ball), { tween: 60_000, delay: 60_000, hold: 0 });
    expect(delays.length).toBeLessThanOrEqual(501);
    expect(delays.reduce((a, b) => a + b)).toBe(120_000);
  });
});

test('a stream with tween reads no frame ahead, and a generator may fill one array again', () => {
  let read = 0;
  function* frames() {
    const scene: any[] = [];
    for (const x of [0, 50, 100]) {
      read++;
      scene.splice(0, 2, ...ball(x));
      yield scene;
    }
  }
  const animator = gif({ tween: 100 });
  const readAtChunk: number[] = [];
  const chunks = Array.from(animator.stream(frames()), (chunk) => (readAtChunk.push(read), chunk));
  expect(readAtChunk).toEqual([1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3]);
  expect(sameBytes(Buffer.concat(chunks), animator.render([0, 50, 100].map(ball)))).toBe(true);
});

describe.each(Object.entries(ANIMATORS))('%s', (_, animator) => {
  const file = (frames, options = {}, viewport?) =>
    Buffer.from(animator(options).render(frames, viewport) as any);

  test('tween changes no byte without keys, nor do keys without tween or without motion', () => {
    const expected = file([0, 30, 30, 70].map(plain));
    expect(file([0, 30, 30, 70].map(plain), { tween: 60 })).toEqual(expected);
    expect(file([0, 30, 30, 70].map(ball))).toEqual(expected);
    expect(file([0, 30, 30, 70].map(ball), { tween: 60 })).not.toEqual(expected);
    const still = [0, 30].map((x) => [...ball(9), circle(x, 5, 2, 'red')]);
    expect(file(still, { tween: 60 })).toEqual(file(still));
  });

  test('a bad tween, a misspelt one and a key that comes twice are named', () => {
    expect(refusal(() => animator({ tween: -1 }))).toBe(
      'INVALID_OPTION tween: expected 0 or more, got -1',
    );
    expect(refusal(() => animator({ twen: 9 } as any))).toContain('did you mean tween?');
    expect(refusal(() => file([ball(0), [...ball(1), ...ball(2)]], { tween: 9 }))).toMatch(
      /^INVALID_SCENE frames\[1\]\[3\]\.key: "ball" is also the key of/,
    );
  });

  const sky = gradient(0, 0, 30, 20, ['navy', 'teal']);
  const dot = rect(5, 5, 20, 20, 'red');

  test.each([
    ['an empty first frame', [[], [dot]], 25, 25],
    [
      'one wide frame and one high',
      [[rect(1, 1, 39, 2, 'red')], [rect(1, 1, 2, 29, 'red')]],
      40,
      30,
    ],
    ['a background that grows', [[rect(0, 0, 9, 9, 'red')], [rect(0, 0, 9, 30, 'red')]], 9, 30],
  ])(
    'with %s, an array shows everything and an iterator asks for a viewport',
    (_, frames, width, height) => {
      expect(file(frames)).toEqual(file(once(frames), {}, { width, height }));
      expect(refusal(() => file(once(frames)))).toMatch(
        /^INVALID_SCENE frames\[1\]: needs a picture of .*viewport/,
      );
    },
  );

  test.each([
    ['a Rect', rect(0, 0, 30, 20, 'navy')],
    ['an image', sky],
  ])('a ball that leaves %s does not enlarge the picture', (_, ground) => {
    const frames = [10, 28, 60].map((x) => [ground, circle(x, 10, 5, 'red')]);
    const expected = file(frames, {}, { width: 30, height: 20 });
    expect(file(frames)).toEqual(expected);
    expect(file(once(frames))).toEqual(expected);
  });
});

test('an empty frame does not enlarge a picture of under one unit', () => {
  const { width, height } = decodePng(
    apng({ width: 40 }).render([[], [rect(0, 0, 0.5, 0.25, 'red')]]),
  );
  expect([width, height]).toEqual([40, 20]);
});
