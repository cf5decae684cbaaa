// Each `@example` of a doc comment compiles under strict. An example is a fragment: it may use any
// export of the package, and the names in CONTEXT.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const FOLDER = 'out/doc-comments';

const CONTEXT = `
  import assert from 'node:assert';
  import { readFileSync, writeFileSync } from 'node:fs';
  import type { Font } from 'sceneprint/text';
  import type { Clock, Run } from 'sceneprint/runtime';
  import type { Boxed, GameState, Image, Interpreter, Scene } from 'sceneprint';
  declare const x: number, y: number, now: number, movedAt: number, progress: number;
  declare const name: string, json: string, body: string, requestBody: string, isOnline: boolean;
  declare const state: GameState, last: GameState, before: GameState, after: GameState;
  declare const states: GameState[];
  declare const scene: Scene, card: Scene;
  declare const photo: Image, sheet: Image;
  declare const font: Font, inter: Font, emoji: Font;
  declare const ctx: CanvasRenderingContext2D, response: Response, clock: Clock;
  declare const interpreter: Interpreter<void>, mine: Interpreter<Uint8Array>;
  declare function decode(file: Uint8Array): Image;
  declare function save(name: string, file: Uint8Array): void;
  declare function repaint(x: number, y: number, w: number, h: number): void;`;

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' });
const entries = sources.filter((file) => /^\w+\.ts$/.test(file)).map((file) => file.slice(0, -3));
const exported = new Map<string, string[]>();
for (const entry of entries)
  exported.set(entry, Object.keys(await import(`../../src/${entry}.ts`)));

/** Where entries export the same name, as the games do, `file` means its own entry or the root. */
function importsFor(file: string) {
  const own = entries.filter((entry) => file.split(/[/.]/).includes(entry) && entry !== 'index');
  const entryOf = new Map<string, string>();
  for (const entry of [...entries, 'index', ...own]) {
    for (const name of exported.get(entry)!) entryOf.set(name, entry);
  }
  return [...entryOf].map(([name, entry]) => `import { ${name} } from 'sceneprint/${entry}';`);
}

function examplesIn(file: string) {
  const source = readFileSync(`src/${file}`, 'utf8');
  return [...source.matchAll(/@example\b[^]*?(?=@example|\*\/)/g)].map(({ 0: comment, index }) => {
    const line = source.slice(0, index).split('\n').length;
    const code = /```tsx?\n([^]*?)```/.exec(comment.replace(/^ *\* ?/gm, ''))?.[1];
    if (code === undefined) throw new Error(`src/${file}:${line}: an example has no ts block`);
    return { file, line, code };
  });
}

test('the examples in doc comments compile', () => {
  const examples = sources.filter((file) => /\.tsx?$/.test(file)).flatMap(examplesIn);
  expect(examples.length).toBeGreaterThan(40);

  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  for (const { file, line, code } of examples) {
    // In a block, an example's own names hide the imported ones.
    const program = [...importsFor(file), CONTEXT, '{', code, '}'].join('\n');
    writeFileSync(`${FOLDER}/${file.replaceAll('/', '-')}-${line}.tsx`, program);
  }
  const config = { extends: '../../tsconfig.json', include: ['.', '../../src/**/*.d.ts'] };
  writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify(config));
  const { status, stdout } = spawnSync('node_modules/.bin/tsc', ['-p', FOLDER], {
    encoding: 'utf8',
  });
  expect(stdout).toBe('');
  expect(status).toBe(0);
});
