// Its pictures are checked in Chromium, in test/browser/pictures.test.ts.
import { readFileSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { text } from 'sceneprint';
import { checkInterpreter } from 'sceneprint/testing';
import { expect, test } from 'vitest';
import { html } from '../../examples/html';

test('it takes every sample', async () => expect(await checkInterpreter(html)).toEqual([]));

test("a player's name stays text", () => {
  const name = `</div><img src="x">&amp; 'Jo'`;
  const [parser, seen] = [new SaxesParser(), [] as string[]];
  parser.on('opentag', (tag) => seen.push(tag.name));
  parser.on('text', (content) => seen.push(content));
  parser.write(html.render([text(0, 20, name, 'red', 16)])).close();
  expect(seen).toEqual(['div', 'div', name]);
});

test('the docs show it as it is', () => {
  const [page, source] = ['docs/writing-an-interpreter.md', 'examples/html.ts'].map((path) =>
    readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8'),
  );
  expect(page).toContain(source);
});
