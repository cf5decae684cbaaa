// The command as a real process: its shell's redirections, signals, and Node's own module loader.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ascii, newGame, view } from 'sceneprint';
import { expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from '../support/command';
import { bundledCommand } from '../support/command-bundle';

const COMMAND = bundledCommand();
const PICTURE = `${ascii().render(view(newGame(1)))}\n`;
const SCENE = "[{ tag: 'Rect', x: 0, y: 0, w: 9, h: 9, color: n % 2 ? 'red' : 'blue' }]";
const LOG = Array.from({ length: 50 }, (_, n) => `${n}\n`).join('');

const read = (path: string) => readFileSync(path, 'utf8');
const until = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** Runs a line of shell in `folder`, in which `render` is our command. */
function shell(folder: string, line: string) {
  const env = { PATH: process.env.PATH, NODE: process.execPath, COMMAND };
  const script = `render() { "$NODE" "$COMMAND" render "$@"; }; ${line}`;
  return spawnSync('sh', ['-c', script], { cwd: folder, env, encoding: 'utf8', timeout: 30_000 });
}

function start(folder: string, args: string) {
  const child = spawn(process.execPath, [COMMAND, 'render', ...args.split(' ')], { cwd: folder });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

it.each([
  '-o /dev/stdout >> log.txt',
  '-o /dev/stderr 2>> log.txt',
  '-o /dev/fd/7 7>> log.txt',
  '-o link >> log.txt',
])('appends with %s', (redirection) => {
  const path = scratch();
  path('a', newGame(1));
  path('log.txt', 'before\n');
  shell(path(), `ln -s /dev/stdout link; render a --format txt ${redirection}`);
  expect(read(path('log.txt'))).toBe(`before\n${PICTURE}`);
});

it.each([
  ['SIGINT', 'out/b.txt'],
  ['SIGTERM', 'out/b.txt'],
  ['SIGINT', 'b'],
] as const)('ends on %s while --out-dir waits on the named pipe %s', async (signal, pipe) => {
  const path = scratch();
  mkdirSync(path('out'));
  execFileSync('mkfifo', [path(pipe)]);
  for (const name of ['a', 'b']) if (name !== pipe) path(name, newGame(1));
  const child = start(path(), 'a b --out-dir out --format txt');
  await until(() => expect(read(path('out/a.txt'))).toBe(PICTURE));
  await new Promise((done) => setTimeout(done, 200));
  child.kill(signal);
  expect(await once(child, 'exit')).toEqual([null, signal]);
});

it('writes to a named pipe that has a reader', () => {
  const path = scratch();
  path('a', newGame(1));
  expect(shell(path(), 'mkfifo p.txt; render a -o p.txt & cat p.txt').stdout).toBe(PICTURE);
});

it.each(['SIGINT', 'SIGKILL'] as const)(
  'leaves the old GIF alone when %s ends a view that hangs',
  async (signal) => {
    const path = scratch();
    path('log', LOG);
    path('a.gif', 'old');
    path(
      'm.mjs',
      `export const view = (n) => { if (n < 40) return ${SCENE}; console.log('late'); for (;;); };`,
    );
    const child = start(path(), 'log --module m.mjs -o a.gif');
    await once(child.stderr, 'data');
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect([read(path('a.gif')), readdirSync(path())]).toEqual(['old', ['a.gif', 'log', 'm.mjs']]);
  },
);

it('leaves no half of a GIF in a file that the shell opened', () => {
  const path = scratch();
  path('log', LOG);
  path('m.mjs', `export const view = (n) => n < 40 ? ${SCENE} : null;`);
  const { status } = shell(path(), 'render log --module m.mjs --format gif > a.gif');
  expect([status, read(path('a.gif'))]).toEqual([1, '']);
});

it("keeps a module's logging out of the picture, and ends in spite of its timer", () => {
  const path = scratch();
  path('log', LOG);
  path(
    'm.mjs',
    `setInterval(() => {}, 1000); export const view = (n) => (console.log(n), ${SCENE});`,
  );
  expect(shell(path(), 'render log --module m.mjs --format svg')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^<svg/),
    stderr: '49\n',
  });
});

it.each([
  [
    'm.mjs',
    'export const view = () => [\n  1 2];',
    /m\.mjs: has a syntax error: .*\n.*m\.mjs:2\n {2}1 2\];/,
  ],
  [
    'm.mjs',
    'import "no-such-package";',
    /m\.mjs: cannot be loaded: Cannot find package 'no-such-package'/,
  ],
  ['m.py', 'def view(): pass', /m\.py: the view must be JavaScript/],
  [
    'm.txt',
    'export const view = () => [];',
    /m\.txt: cannot be loaded: Unknown file extension.*name it \.mjs/,
  ],
])('says why %s with %j cannot be imported', (name, source, message) => {
  const path = scratch();
  path('log', LOG);
  path(name, source);
  const { status, stderr } = shell(path(), `render log --module ${name}`);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

it('takes TypeScript through tsx, from a path that is no plain URL', () => {
  const path = scratch();
  path('log', LOG);
  path('my #1 100%.ts', `export const view = (n: number) => ${SCENE};`);
  const options = `NODE_OPTIONS='--import ${resolve('node_modules/tsx/dist/loader.mjs')}'`;
  const { stderr } = shell(
    path(),
    `export ${options}; render log --module 'my #1 100%.ts' -o a.svg`,
  );
  expect([stderr, existsSync(path('a.svg'))]).toEqual(['', true]);
});
