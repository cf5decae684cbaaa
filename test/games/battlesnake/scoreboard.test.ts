import { readFileSync } from 'node:fs';
import { createView, parseGames } from 'sceneprint/battlesnake';
import { expect, test } from 'vitest';

function shownAs(name: string): string {
  const move = JSON.parse(readFileSync('fixtures/battlesnake/move.json', 'utf8'));
  move.board.snakes[0].name = name;
  const [{ frames }] = parseGames(JSON.stringify(move));
  const texts = createView({ scoreboard: true })(frames[0]).filter((it) => it.tag === 'Text');
  return texts.find(({ text }) => text.startsWith(name[0]))!.text;
}

test.each([
  ['👩‍🚀', 7],
  ['👨‍👩‍👧‍👦', 7],
  ['🇧🇷', 7],
  ['李', 7],
  ['खि', 7],
  ['e\u0301', 15],
])('the scoreboard cuts a long name of %s between whole characters', (character, kept) => {
  expect(shownAs(character.repeat(20))).toBe(`${character.repeat(kept)}…`);
  expect(shownAs(character.repeat(kept + 1))).toBe(character.repeat(kept + 1));
});
