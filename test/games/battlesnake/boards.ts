import { readFileSync } from 'node:fs';

export const fixture = (name: string) =>
  readFileSync(new URL(`../../../fixtures/battlesnake/${name}`, import.meta.url), 'utf8');

/** Points from `'1,2 1,3'`. */
export const points = (text: string) =>
  (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',').map(Number);
    return { x, y };
  });

export const snake = (id: string, body: string, more: object = {}) => ({
  id,
  name: id,
  color: '#3e8ff0',
  health: 100,
  body: points(body),
  death: null,
  ...more,
});

export const board = (snakes: any[], more: object = {}) => ({
  turn: 0,
  width: 5,
  height: 5,
  food: [],
  hazards: [],
  snakes,
  ...more,
});
