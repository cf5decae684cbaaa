import { describe, expect, test } from 'vitest';
import { parseScene } from 'sceneprint';
import { gameOfState } from '../../src/games/catalog';
import { CASES, expectSoundPlay, player, TICK } from '../support/random-play';

describe.each(CASES)('%s', (...entry) => {
  const [, game, actions, bot] = entry;

  // The stress project plays 100,000, and checks the scene of every state.
  test('15,000 random actions on frozen states keep its invariants', () => {
    expectSoundPlay(entry, 40, 15_000);
  });

  test('a state that goes through JSON after every action plays the same game', () => {
    const next = player(actions, bot);
    let [kept, saved] = [game.newGame(7), game.newGame(7)];
    for (let i = 0; i < 3000; i++) {
      const action = next(kept);
      kept = game.update(kept, action);
      saved = JSON.parse(JSON.stringify(game.update(saved, action)));
      if (i % 25 === 0) expect(saved).toStrictEqual(kept);
    }
  });

  test('a pause stops Ticks and says so, and a second one resumes', () => {
    const state = game.newGame(1);
    const paused = game.update(state, { tag: 'TogglePause' });
    expect(game.update(paused, TICK)).toBe(paused);
    expect(game.view(paused)).toContainEqual(expect.objectContaining({ text: 'Paused' }));
    expect(game.update(paused, { tag: 'TogglePause' })).toEqual(state);
  });

  test.each([null, 'Tick', {}, { tag: 'tick' }, { tag: 'constructor' }])(
    'refuses the action %j, also in a pause',
    (action) => {
      const paused = game.update(game.newGame(1), { tag: 'TogglePause' });
      expect(() => game.update(paused, action)).toThrow(
        expect.objectContaining({ code: 'INVALID_ACTION' }),
      );
    },
  );

  test('takes every action of its bindings', () => {
    const { press, repeat, hold = [], swipe } = game.keys!;
    const bound = [press, repeat, swipe, ...hold.map(({ keys }) => keys)].flatMap((table) =>
      Object.values(table ?? {}),
    );
    expect(bound.length).toBeGreaterThan(6);
    for (const action of bound) expect(game.update(game.newGame(1), action).status).toBeDefined();
  });

  test('a damaged state is refused with a SceneprintError, or still draws and plays', () => {
    const state = game.newGame(1);
    const paths = (value: any): string[][] =>
      typeof value !== 'object' || value === null
        ? []
        : Object.keys(value).flatMap((key) => [
            [key],
            ...paths(value[key]).map((p) => [key, ...p]),
          ]);
    let refused = 0;
    for (const path of paths(state)) {
      for (const junk of [undefined, null, -1, 0.5, 1e308, '', 'constructor', [], {}]) {
        const damaged = structuredClone(state);
        path.slice(0, -1).reduce((it, key) => it[key], damaged)[path.at(-1)!] = junk;
        let found;
        try {
          found = gameOfState(damaged)!.readState(damaged);
        } catch (error: any) {
          expect(error.name, path.join('.')).toBe('SceneprintError');
          refused++;
          continue;
        }
        parseScene(game.view(game.update(found, TICK)));
      }
    }
    expect(refused).toBeGreaterThan(100);
  });
});
