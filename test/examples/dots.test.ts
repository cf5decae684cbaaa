import fc from 'fast-check';
import { ascii, viewportOf } from 'sceneprint';
import { describe, expect, test } from 'vitest';
import {
  perform,
  start,
  type Transition,
  type World,
} from '../../examples/playground/dots/machine';
import { createPhysics } from '../../examples/playground/dots/physics';
import { TRANSITIONS } from '../../examples/playground/dots/transitions';
import { dotAt, FIELD, INKS, view } from '../../examples/playground/dots/view';
import { freeze } from '../support/freeze';

const world = (more: Partial<World> = {}): World => ({ ...start(TRANSITIONS, 0).world, ...more });
const FIVE = world({ dots: ['red', 'red', 'blue', 'blue', 'blue'] });
const prompts = (at: World) =>
  TRANSITIONS.filter((it) => it.allowed(at)).map((it) => it.prompt(at));
const after = (gesture: string, at: World) =>
  TRANSITIONS.find((it) => it.gesture === gesture)!.apply(freeze(at));

function play(seed: number, steps: number, transitions = TRANSITIONS) {
  const states = [start(transitions, seed)];
  for (let i = 0; i < steps; i++)
    states.push(perform(transitions, freeze(states[i]), states[i].asked));
  return states;
}

describe('the machine', () => {
  test('asks for a dot of a colour that is there, or for any of several', () => {
    expect(prompts(world({ dots: ['red', 'blue', 'blue'] }))).toEqual([
      'Press a red dot',
      'Press any blue dot',
    ]);
    expect(after('press red', world({ dots: ['red'] })).dots).toEqual(['red', 'red']);
  });

  test('asks for a shake from five dots on, and later for another', () => {
    expect(prompts(world({ dots: FIVE.dots.slice(1) })).join()).not.toContain('Shake');
    expect(prompts(FIVE)).toContain('Shake your screen');
    expect(prompts(after('shake', FIVE))).toContain('Shake your screen again');
  });

  test('a turn tilts gravity and stops presses until a shake', () => {
    const turned = after('turn left', FIVE);
    expect(turned.tilt).toBe('left');
    expect(prompts(turned)).toEqual(['Shake your screen', 'Turn your screen to the right']);
    expect(after('shake', turned)).toMatchObject({ tappable: true, tilt: null });
  });

  test('a gesture that was not asked for changes nothing', () => {
    const state = start(TRANSITIONS, 1);
    expect(perform(TRANSITIONS, state, 'shake')).toBe(state);
  });

  test('in every world that can be reached, some transition is allowed and a press is near', () => {
    // No precondition counts past five dots or one shake, so the search can stop at nine.
    const key = (at: World) =>
      JSON.stringify({ ...at, dots: at.dots.toSorted(), shakes: at.shakes > 0 });
    const next = (at: World) =>
      TRANSITIONS.filter((it) => it.allowed(at)).map((it) => it.apply(at));
    const reached = new Map([[key(world()), world()]]);
    for (const at of reached.values()) {
      expect(next(at).some(({ tappable }) => tappable)).toBe(true);
      for (const found of next(at)) if (found.dots.length < 9) reached.set(key(found), found);
    }
    expect(reached.size).toBeGreaterThan(100);
  });

  test('never asks for the same turn twice running', () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const turns = play(seed, 100)
          .map(({ asked }) => asked)
          .filter((asked) => asked.startsWith('turn'));
        expect(turns.length).toBeGreaterThan(1);
        expect(turns.filter((turn, i) => turn === turns[i - 1])).toEqual([]);
      }),
    );
  });

  test('takes a new transition beside the others', () => {
    const clap: Transition = {
      gesture: 'clap',
      allowed: ({ dots }) => dots.length > 3,
      prompt: () => 'Clap your hands',
      apply: (at) => ({ ...at, dots: at.dots.map(() => 'blue') }),
    };
    const states = play(1, 100, [...TRANSITIONS, clap]);
    const clapped = states.findIndex(({ prompt }) => prompt === 'Clap your hands');
    expect(new Set(states[clapped + 1].world.dots)).toEqual(new Set(['blue']));
  });
});

describe('the view', () => {
  const dots = [{ x: 50, y: 30, r: 12, color: 'red' } as const];

  test('shows the dots and the prompt', () => {
    const state = start(TRANSITIONS, 1);
    const scene = view(freeze(state), freeze(dots));
    const lines = ascii({ glyphs: { [INKS.red]: 'R' } })
      .render(scene)
      .split('\n');
    expect(viewportOf(scene)).toEqual({ width: 480, height: 470 });
    expect(lines[1].indexOf('R')).toBe(2);
    expect(lines.at(-1)!.trim()).toBe(state.prompt);
  });

  test('finds the dot under a press', () => {
    expect([dotAt(dots, { x: 58, y: 38 }), dotAt(dots, { x: 60, y: 40 })]).toEqual([
      dots[0],
      undefined,
    ]);
  });
});

test('the physics follows a turn, and keeps every dot in the field through a shake', () => {
  const physics = createPhysics(world());
  const settle = () => Array.from({ length: 40 }, () => physics.advance(100)).at(-1)!;
  physics.follow(after('turn left', FIVE));
  const piled = settle();
  expect(piled.map(({ x }) => x < FIELD.width / 3)).toEqual(Array(5).fill(true));
  physics.follow(after('shake', FIVE));
  const scattered = settle();
  expect(scattered.some(({ x, y }, i) => Math.hypot(x - piled[i].x, y - piled[i].y) > 20)).toBe(
    true,
  );
  expect(
    scattered.filter(({ x, y }) => x < 0 || y < 0 || x > FIELD.width || y > FIELD.height),
  ).toEqual([]);
});
