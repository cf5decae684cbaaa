// Each `ts` block of the docs is a whole program. One fenced `ts no-run` is only compiled.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { newGame } from 'sceneprint';
import { beforeAll, describe, expect, test } from 'vitest';
import { CHECKOUT, compile, node, read, run, WORKSHOP, write } from './project';

const pages = ['', 'docs'].flatMap((folder) =>
  readdirSync(join(CHECKOUT, folder))
    .filter((name) => name.endsWith('.md'))
    .filter((name) => name !== 'tutorial.md') // Its blocks import each other: see tutorial.ts.
    .map((name) => join(folder, name)),
);

/** Programs that were written from the docs of a release must keep working. */
const RELEASED = ['1.0.0', '1.1.0', '2.0.0'].map((it) => `fixtures/released/${it}/programs.md`);

const blocks = [...pages, ...RELEASED].flatMap((page) => {
  const markdown = read(CHECKOUT, page);
  return [...markdown.matchAll(/^( *)```(\w*)(.*)\n([^]*?)^\1```$/gm)].map((found) => {
    const [, , language, flags, code] = found;
    const line = markdown.slice(0, found.index).split('\n').length;
    const name = `${page.replace(/\W/g, '-')}-${line}`;
    return { name, language, code, runs: !flags.includes('no-run') };
  });
});

/** Most programs are the same from release to release, and need to run only once. */
const distinct = blocks.filter(
  ({ code, runs }, i) => blocks.findIndex((it) => it.code === code && it.runs === runs) === i,
);
const programs = distinct.filter(({ language }) => /^tsx?$/.test(language));
const scripts = distinct.filter(({ language }) => language === 'js');
/** `play` needs a terminal, and has its own tests. */
const commands = blocks
  .filter(({ language, runs }) => language === 'sh' && runs)
  .flatMap(({ code }) => code.replaceAll('\\\n', '').split('\n'))
  .filter((line) => /(^|npx |\| )sceneprint (?!play)/.test(line))
  .filter((line, i, lines) => lines.indexOf(line) === i);

describe('the code in the docs', () => {
  let compiled: Promise<unknown>;
  beforeAll(async () => {
    const files = programs.map(({ name, language, code }) => [`${name}.${language}`, code]);
    compiled = compile('docs', Object.fromEntries(files), {
      types: ['node'],
      jsx: 'react-jsx',
      moduleDetection: 'force',
      skipLibCheck: true,
      outDir: 'out',
    });
    await compiled.catch(() => {}); // tsc writes its output even so, and the first test reports.
  });

  test('compiles under strict', async () => {
    expect(programs.length).toBeGreaterThan(0);
    await compiled;
  });

  test.each(programs.filter(({ runs }) => runs))('$name runs in an empty folder', ({ name }) =>
    node(write(join(WORKSHOP, 'runs', name), {}), join(WORKSHOP, 'docs/out', `${name}.js`)),
  );

  test.for(scripts)('$name is JavaScript that runs', ({ name, code, runs }) => {
    const folder = write(join(WORKSHOP, 'runs', name), { 'main.js': code });
    return node(folder, ...(runs ? [] : ['--check']), 'main.js');
  });

  test.each(commands.map((line, i) => [line, i] as const))('%s', (line, i) => {
    const state = JSON.stringify(newGame(42));
    const move = JSON.parse(read(CHECKOUT, 'fixtures/battlesnake/move.json'));
    const turns = Array.from({ length: 104 }, (_, turn) => JSON.stringify({ ...move, turn }));
    const replay = { sceneprint: 1, game: 'snake', seed: 42, actions: [{ tag: 'Tick' }] };
    const folder = write(join(WORKSHOP, 'commands', String(i)), {
      'state.json': state,
      'states/a.json': state,
      'states/b.json': state,
      'move.json': turns[0],
      'game.jsonl': turns.join('\n'),
      'game.json': JSON.stringify(replay),
      'view.mjs': scripts.find(({ code }) => code.startsWith('// view.mjs'))!.code,
      'log.jsonl': [1, 2, 3].map((y) => JSON.stringify({ size: 8, pieces: [[0, y]] })).join('\n'),
      'bird.mjs': `import { snake } from 'sceneprint'; export default { ...snake, name: 'bird' };`,
      'flight.json': JSON.stringify({ ...replay, game: 'bird' }),
    });
    const path = `PATH="${WORKSHOP}/node_modules/.bin:$PATH"`;
    return run(folder, 'sh', '-ec', `${path}; ${line.replace('npx ', 'npx --no -- ')}`);
  });
});
