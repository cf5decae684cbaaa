import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { GifReader } from 'omggif';
import { animatedSvg, ansi, ascii, svg } from 'sceneprint';
import { apng, gif } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { describe, expect, it } from 'vitest';
import { view } from '../../fixtures/modules/view.mjs';
import { fakeHost, sceneprint, scratch } from '../support/command';

const [GAME, VIEW] = ['counter', 'view'].map((name) => `fixtures/modules/${name}.mjs`);
const LOG = '{"n": 0}\n{"n": 1}\n\n{"n": 2}\n{"n": 3}\n';
const [TICK, JUMP] = [{ tag: 'Tick' }, { tag: 'Jump' }];
const SCENE = "[{ tag: 'Rect', x: 0, y: 0, w: 9, h: 9, color: 'red' }]";

const scenes = (...counts: number[]) => counts.map((n) => view({ n }));
const picture = (n: number) => svg().render(view({ n }));
const recording = (actions: unknown[], more = {}) =>
  JSON.stringify({ sceneprint: 1, game: 'pong', seed: 1, options: { step: 2 }, actions, ...more });

function draw(content: string, module: string, flags = '--format svg') {
  const host = fakeHost();
  host.stdin.end(content);
  return sceneprint(['render', '-', '--module', module, ...flags.split(' ')], host);
}

describe('a file that is one JSON array', () => {
  const states = JSON.stringify([{ n: 0 }, { n: 1 }, { n: 2 }], null, 2);
  /** Draws a Rect as wide as the state has items. */
  const lengthView = () =>
    scratch()('m.mjs', `export const view = (it) => ${SCENE.replace('w: 9', 'w: it.length')};`);

  it('is a log when an animation or a turn is asked for, or with --as log', async () => {
    expect((await draw(states, VIEW, '--format gif')).bytes).toEqual(
      Buffer.from(gif().render(scenes(0, 1, 2))),
    );
    expect(String((await draw(states, VIEW, '--format svg --turn 1')).bytes)).toBe(picture(1));
    expect(String((await draw(states, VIEW, '--format svg --as LOG')).bytes)).toBe(picture(2));
  });

  it('is refused when it could be either, with the flag that chooses', async () => {
    const { status, err } = await draw(states, VIEW);
    expect([status, err]).toEqual([1, expect.stringContaining('add --as log or --as state')]);
  });

  it.each([
    [states, '--format svg --as state'],
    ['[[0, 1], [1, 0], [1, 1]]', '--format svg'],
    ['["xo.", "...", "..o"]', '--format svg'],
    ['[null, { "piece": "k" }, null]', '--format svg'],
  ])('is one state: %s %s', async (file, flags) => {
    const { bytes, err } = await draw(file, lengthView(), flags);
    expect([String(bytes), err]).toEqual([expect.stringContaining('width="3"'), '']);
  });

  it('says so when an animation is made of one state', async () => {
    const { status, err } = await draw('["a", "b"]', lengthView(), '--format gif');
    expect([status, err]).toEqual([0, expect.stringContaining('drawn as one state')]);
  });

  it('animates a list of grids', async () => {
    const { bytes } = await draw('[[[1], [1]], [[1]]]', lengthView(), '--format gif');
    expect(new GifReader(bytes).numFrames()).toBe(2);
  });
});

describe('render --module', () => {
  it('gives each format as the library does', async () => {
    const frames = scenes(0, 1, 2, 3);
    for (const [format, expected] of Object.entries({
      png: png().render(frames[3]),
      svg: svg().render(frames[3]),
      txt: `${ascii().render(frames[3])}\n`,
      ansi: `${ansi().render(frames[3])}\n`,
      gif: gif().render(frames),
      apng: apng().render(frames),
      'animated-svg': animatedSvg().render(frames),
    })) {
      expect((await draw(LOG, VIEW, `--format ${format}`)).bytes).toEqual(Buffer.from(expected));
    }
  });

  it('passes on the size and the timing to an animated SVG, in a file named .svg', async () => {
    const path = scratch();
    const flags = '--format animated-svg --width 50 --from 2 --delay 70 --hold 5 --loop 2';
    const expected = animatedSvg({ width: 50, delay: 70, hold: 5, loop: 2 }).render(scenes(2, 3));
    await draw(LOG, VIEW, `${flags} -o ${path('a.svg')}`);
    await sceneprint([
      'render',
      path('b', LOG),
      '--module',
      VIEW,
      '--out-dir',
      path(),
      ...flags.split(' '),
    ]);
    for (const name of ['a.svg', 'b.svg']) expect(readFileSync(path(name), 'utf8')).toBe(expected);
  });

  it('sends no part of a GIF down a pipe if a later turn fails', async () => {
    const file = scratch()('log', `${LOG.repeat(50)}not JSON`);
    const result = await sceneprint(['render', file, '--module', VIEW, '--format', 'gif']);
    expect(result).toMatchObject({ status: 1, out: '' });
  });

  it('lets no signal cut short a GIF for a file that the shell opened', async () => {
    const path = scratch();
    const host = fakeHost();
    host.stdout.fd = openSync(path('out.gif'), 'w');
    const write = host.stdout.write.bind(host.stdout);
    host.stdout.write = (...args) => (host.emit('SIGINT'), write(...args));
    const args = ['render', path('log', LOG), '--module', VIEW, '--format', 'gif'];
    const { status, bytes } = await sceneprint(args, host);
    closeSync(host.stdout.fd);
    expect([status, bytes]).toEqual([130, Buffer.from(gif().render(scenes(0, 1, 2, 3)))]);
  });

  it('names the slips of a newcomer', async () => {
    const seconds = await draw(LOG, VIEW, '--format gif --delay 0.3');
    expect(seconds.status).toBe(0);
    expect(seconds.err).toMatch(/--delay is in milliseconds.*for 0\.3 s, give 300\n$/);
    expect((await draw(LOG, VIEW, '-o a.avif')).err).toContain('a.avif: there is no such format');
    expect((await draw(LOG, scratch()('view.py', ''))).err).toContain('must be JavaScript');
    expect(() => gif().render(view({ n: 0 }))).toThrow('such as states.map(view)');
  });

  it('counts the states of a log from 0, and not its blank lines', async () => {
    expect((await draw(LOG, VIEW, '--format svg --turn 2')).out).toBe(picture(2));
    expect((await draw(LOG, VIEW, '--format gif --from 1 --to 2')).bytes).toEqual(
      Buffer.from(gif().render(scenes(1, 2))),
    );
    expect((await draw(LOG, VIEW, '--turn 4')).err).toContain('no turn 4; they go from 0 to 3');
  });

  it('reads no further than the last turn that is asked for', async () => {
    expect((await draw(`${LOG}{"n": `, VIEW, '--format svg --turn 3')).out).toBe(picture(3));
  });

  it.each([
    ['one indented state', '{\n  "n": 3\n}'],
    ['a BOM and CRLF', `\ufeff${LOG.replaceAll('\n', '\r\n')}`],
    ['the CR CR LF of text written twice on Windows', LOG.replaceAll('\n', '\r\r\n')],
    ['two logs joined, each with a BOM', `\ufeff${LOG}\ufeff{"n": 3}`],
    ['fields that a shipped game has', '{"n": 3, "snake": [], "board": {}}'],
  ])('reads %s', async (_, content) => {
    expect(await draw(content, VIEW)).toMatchObject({ out: picture(3), err: '' });
  });

  it('reads a log whose characters and line breaks straddle the chunks of its file', async () => {
    const lines = Array.from({ length: 3000 }, (_, n) => `{"n":${n},"s":"${'🐍'.repeat(n % 40)}"}`);
    const file = scratch()('log', `${lines.join('\r\n')}\r\noops`);
    const { err } = await sceneprint(['render', file, '--module', VIEW]);
    expect(err).toContain('line 3001, column 1: not valid JSON');
  });

  it("gives view Python's NaN and Infinity as numbers, and leaves text alone", async () => {
    const module = scratch()('m.mjs', 'export const view = (state) => { throw state; };');
    const { err } = await draw('[NaN, Infinity, -Infinity, "NaN \\" Infinity"]', module);
    expect(err).toContain(`threw [ NaN, Infinity, -Infinity, 'NaN " Infinity' ]`);
  });

  it("plays a replay through the Game, at the Game's pace", async () => {
    const file = recording([TICK, JUMP, TICK]);
    expect((await draw(file, GAME)).out).toBe(picture(5));
    expect((await draw(file, GAME, '--format gif')).bytes).toEqual(
      Buffer.from(gif({ delay: 200 }).render(scenes(1, 4, 5))),
    );
    const log = new GifReader((await draw(LOG, GAME, '--format gif')).bytes);
    expect(log.frameInfo(0).delay).toBe(20);
  });

  it('takes an action that is a string for no Tick', async () => {
    const { out } = await draw(recording(['jump', TICK]), GAME, '--format svg --turn 0');
    expect(out).toBe(picture(3));
  });

  it('takes each action for a turn in a replay without Ticks', async () => {
    const { out } = await draw(recording([JUMP, JUMP]), GAME, '--format svg --turn 1');
    expect(out).toBe(picture(3));
  });

  /** The counter with other rules, and the GIF that it gives for some actions. */
  async function gifWith(rules: string, actions: unknown[]) {
    const from = JSON.stringify(pathToFileURL(GAME).href);
    const source = `import game from ${from}; const first = { n: 1 }; export default { ...game, ${rules} };`;
    return (await draw(recording(actions), scratch()('m.mjs', source), '--format gif')).bytes;
  }

  it('shows the start and every move of a board game, however they fell between Ticks', async () => {
    const rules = "update: (state, { tag }) => (tag === 'Tick' ? state : { n: state.n + 1 })";
    expect(await gifWith(rules, [JUMP, JUMP, TICK, TICK, TICK, JUMP, JUMP, TICK])).toEqual(
      Buffer.from(gif({ delay: 200 }).render(scenes(1, 2, 3, 4, 5))),
    );
  });

  it('animates a game whose update changes its one state in place', async () => {
    const rules = 'newGame: () => first, update: (state) => (state.n++, state)';
    expect(await gifWith(rules, [TICK, TICK, TICK])).toEqual(
      Buffer.from(gif({ delay: 200 }).render(scenes(1, 2, 3, 4))),
    );
  });

  it('draws many files, and goes on past one on which view throws', async () => {
    const path = scratch();
    const files = [path('a.jsonl', LOG), path('b.json', 'null'), path('c.json', recording([]))];
    const flags = ['--module', GAME, '--out-dir', path('out'), '--format', 'svg'];
    const { status, err } = await sceneprint(['render', ...files, ...flags]);
    const written = readdirSync(path('out')).map((it) => readFileSync(path(`out/${it}`), 'utf8'));
    expect([status, written]).toEqual([1, [picture(3), picture(1)]]);
    expect(err).toMatch(/b\.json: view in .*counter\.mjs threw TypeError[^]*counter\.mjs:2:/);
  });

  it('takes view from CommonJS, and calls a method on its object', async () => {
    const source = `module.exports = { scene: ${SCENE}, view() { return this.scene; } };`;
    expect((await draw('1', scratch()('m.cjs', source))).out).toContain('<svg');
  });

  it('never overwrites the module', async () => {
    const module = scratch()('m.mjs', `export const view = () => ${SCENE};`);
    expect((await draw('1', module, `--format svg -o ${module}`)).err).toContain('is an input');
  });
});

describe('the faults of a module', () => {
  it('names one that is missing', async () => {
    expect(await draw(LOG, 'no.mjs')).toMatchObject({
      status: 1,
      err: 'sceneprint: no.mjs: the module does not exist\n',
    });
  });

  const failing = (result: string) =>
    `export const view = ({ n }) => n < 2 ? ${SCENE} : ${result};`;
  const AT = 'standard input: line 4 (turn 2): view in MODULE';
  const game = (more: string) =>
    `export default { newGame: () => 0, update: () => 0, view: () => ${SCENE}, delay: () => 9, ${more} };`;

  it.each([
    [
      'export const draw = () => [];',
      'MODULE: exports neither a function named view nor a Game as its default; it exports draw (a function)',
    ],
    ['export default () => [];', 'it exports default (a function)'],
    [
      'throw new RangeError("no");',
      'MODULE: loading it threw RangeError: no\nRangeError: no\n    at ',
    ],
    [failing('undefined'), `${AT} returned nothing, not a Scene`],
    [failing('({ tag: "Rect" })'), `${AT} returned an object, not a Scene`],
    [failing('Promise.reject(1)'), `${AT} returned a Promise, not a Scene; it must not be async`],
    [failing('[{ tag: "Rect" }]'), `${AT} returned a bad Scene: scene[0].x: expected a number`],
    [failing('[[]]'), 'got an array; spread a list of shapes'],
    [failing('n.cells.map()'), `${AT} threw TypeError: Cannot read properties of undefined`],
    ['export const view = () => [];', 'view returned an empty list'],
    [game('delay: () => NaN'), 'line 1 (turn 0): delay in MODULE: expected a finite number'],
    [game('keys: { press: 3 }'), 'MODULE: keys.press: expected an object'],
  ])('says where and why, and leaves the old file: %s', async (source, message) => {
    const path = scratch();
    const [module, out] = [path('m.mjs', source), path('a.gif', 'old')];
    const { status, err } = await draw(LOG, module, `-o ${out}`);
    expect(err).toContain(message.replace('MODULE', module));
    expect([status, readFileSync(out, 'utf8')]).toEqual([1, 'old']);
    expect(readdirSync(path())).toEqual(['a.gif', 'm.mjs']);
  });

  it("keeps the stack and the cause of the user's error, and no control character", async () => {
    const source = `function deep() { throw new Error('a\\x1b[2J', { cause: 'why' }); }
      export const view = () => deep();`;
    const { err } = await draw(LOG, scratch()('m.mjs', source));
    expect(err).toMatch(/threw Error: a\\u001b\[2J\n.*\n +at deep \(.*m\.mjs:1:[^]*cause.*why/);
    expect(err).not.toContain('\x1b');
  });

  it.each([
    [
      'update: () => { throw new Error("no"); }',
      'actions[0] (turn 1): update in MODULE threw Error: no',
    ],
    ['update: () => {}', 'actions[0] (turn 1): update in MODULE returned nothing, not a state'],
    ['newGame: () => { throw "no"; }', "newGame in MODULE threw 'no'"],
    ['view: () => 3', 'turn 1: view in MODULE returned 3'],
    ['name: "chess"', 'game: expected "chess", got "unnamed"'],
    ['options: { a: 1 }', 'options: not what the given game was created with'],
    [
      'delay: 9',
      'needs a Game as the default export of MODULE, but its default export lacks delay',
    ],
  ])('says where a replay fails with %s', async (more, message) => {
    const module = scratch()('m.mjs', game(more));
    const { err } = await draw(recording([TICK], { game: 'unnamed', options: null }), module);
    expect(err).toContain(`standard input: ${message.replace('MODULE', module)}`);
  });

  it.each([
    [recording([]), 'but it exports only a view'],
    [
      `${LOG}{'n': 4}`,
      `line 6, column 2: not valid JSON: unexpected "'n': 4}"; from Python, write it with json.dumps`,
    ],
    ['{"n": 1}{"n": 2}', 'several values need one line each'],
    ['{"n": NaN}\n{"n": NaN, oops}', 'line 2, column 12: not valid JSON'],
    ['\n', 'the file is empty'],
  ])('names the cause for the file %j', async (content, message) => {
    expect(await draw(content, VIEW)).toMatchObject({
      status: 1,
      out: '',
      err: expect.stringContaining(message),
    });
  });

  it('says how to draw an array as a log, when view fails on the whole of it', async () => {
    const module = scratch()('m.mjs', 'export const view = (fen) => fen.split("/");');
    expect((await draw('["8/8", "8/8"]', module)).err).toContain('add --as log');
  });

  it.each([
    '{"n": 1}',
    '{"board": [["x"]]}',
    '{"snake": [[1, 2]]}',
    recording([]),
    recording([], { game: 'go' }),
  ])('points to --module for %s', async (content) => {
    const { status, err } = await sceneprint(['render', scratch()('a', content)]);
    expect([status, err]).toEqual([1, expect.stringContaining('add --module')]);
  });
});
