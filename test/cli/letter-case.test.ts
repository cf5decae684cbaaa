import { readFileSync } from 'node:fs';
import { circle, pixels, polygon, rect, text } from 'sceneprint';
import { expect, it } from 'vitest';
import { sceneprint, scratch } from '../support/command';

const fixture = (name: string) => JSON.parse(readFileSync(`fixtures/replays/${name}.json`, 'utf8'));
const shortened = (replay) => ({ ...replay, actions: replay.actions.slice(0, 200) });
const image = { width: 1, height: 1, data: [9, 9, 9, 255], sampling: 'smooth' } as const;

const FILES = {
  scene: [
    rect(0, 0, 40, 40, 'red'),
    text(20, 20, 'Rect Left', 'white', 9, 'center'),
    circle(5, 5, 5, 'blue'),
    polygon(
      [0, 9, 4].map((x) => ({ x, y: x * x })),
      'green',
    ),
    pixels(0, 0, 9, 9, image as any),
  ],
  ...Object.fromEntries(
    ['snake-small', 'blocks', 'pong-computer', 'maze-custom'].flatMap((name) => [
      [`${name} state`, fixture(`${name}.state`)],
      [`${name} replay`, shortened(fixture(name))],
    ]),
  ),
};

/** The fields whose letters are drawn, and so are no words. */
const LITERAL = ['text', 'well', 'rows', 'layout'];

function recased(value, change: (word: string) => string, names: boolean) {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => recased(item, change, names));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, part]) => [
      names ? change(name) : name,
      LITERAL.includes(name) ? part : recased(part, change, names),
    ]),
  );
}

const drawn = (content: unknown) =>
  sceneprint(['render', scratch()('a', content), '--format', 'svg']);

it.each(Object.entries(FILES))('draws a %s alike in any letter case', async (_, file) => {
  const { out } = await drawn(file);
  expect(out).toContain('<svg');
  for (const change of [(it) => it.toLowerCase(), (it) => it.toUpperCase()]) {
    for (const names of [false, true]) {
      expect(await drawn(recased(file, change, names))).toMatchObject({ out, err: '' });
    }
  }
});

it('takes no notice of spaces around a word', async () => {
  const state = { ...fixture('snake.state'), status: 'Paused' };
  expect((await drawn({ ...state, status: ' paused ' })).out).toBe((await drawn(state)).out);
});

it('quotes a word that is wrong in any case as it was typed', async () => {
  const { err } = await drawn({ ...fixture('snake.state'), status: 'PLAYNG' });
  expect(err).toMatch(/status: expected one of "Playing".*got "PLAYNG"/);
});
