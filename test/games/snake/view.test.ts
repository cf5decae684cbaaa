import { readFileSync } from 'node:fs';
import { CELL, createView, newGame, sceneToAscii, view, type Board } from 'sceneprint';
import { thumbnail } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { freeze } from '../../support/freeze';
import { refusal } from '../../support/refusal';

const fixture = new URL('../../../fixtures/m06-view.json', import.meta.url);
const cases: { name: string; args: [Board]; expected: any[] }[] = freeze(
  JSON.parse(readFileSync(fixture, 'utf8')).cases,
);
const named = (name: string) => cases.find((it) => it.name === name)!;

describe('view', () => {
  test.each(cases)('$name', ({ args, expected }) => {
    expect(view(...args)).toStrictEqual(expected);
    expect(createView({})(...args)).toStrictEqual(expected);
  });

  test('takes one argument, so that it can be given to map', () => {
    expect(cases.map(({ args }) => args[0]).map(view)).toEqual(cases.map((it) => it.expected));
  });

  test('a cell is 20 units', () => expect(CELL).toBe(20));
});

test('a theme changes colours and wording, and nothing else', () => {
  const { args, expected } = named('paused-overlay');
  const colors = { background: 'white', apple: 'gold', head: 'navy', body: 'blue', text: 'black' };
  const messages = { Paused: ['Pause', 'Weiter'] } as const;
  const scene = createView(freeze({ ...colors, score: (n) => `Punkte: ${n}`, messages }))(...args);
  const changes = [
    ...['white', 'gold', 'navy', 'blue', 'blue'].map((color) => ({ color })),
    ...['Punkte: 12', 'Pause', 'Weiter'].map((text) => ({ color: 'black', text })),
  ];
  expect(scene).toEqual(expected.map((shape, i) => ({ ...shape, ...changes[i] })));
  expect(createView({ messages })(...named('won-overlay').args)).toEqual(
    named('won-overlay').expected,
  );
});

describe('sceneToAscii', () => {
  test('shows the snake and the apple, with no text and no final line break', () => {
    const snake = [0, 1, 2].map((x) => ({ x, y: 0 }));
    const board = { width: 4, height: 3, snake, apple: { x: 3, y: 2 }, score: 5 };
    expect(sceneToAscii(freeze(view({ ...board, status: 'Paused' })), 4, 3)).toBe(
      '###.\n....\n...@',
    );
  });

  test('leaves out what is off the board', () => {
    expect(sceneToAscii(named('apple-off-the-board').expected, 4, 7)).toBe(
      `${'....\n'.repeat(6)}...#`,
    );
  });

  test('refuses a size that no board has', () => {
    expect(refusal(() => sceneToAscii(view(newGame(1)), 0, 5))).toContain('width');
    expect(refusal(() => sceneToAscii([], 5, 1e9))).toMatch(/^LIMIT_EXCEEDED height/);
  });
});

test('thumbnail, given a scene, points to the function that draws one', () => {
  expect(() => thumbnail(view(newGame(1)) as any)).toThrow('use png().render(scene)');
});
