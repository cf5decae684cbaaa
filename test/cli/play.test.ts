import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ansi, newGame, parseReplay, rect, replay, snake, svg, text, view } from 'sceneprint';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import counter from '../../fixtures/modules/counter.mjs';
import { changedCells } from '../../src/terminal/escape-codes';
import { play } from '../../src/cli/play/play';
import { session } from '../../src/cli/play/session';
import { colorScreen } from '../../src/interpreters/ansi';
import { fakeHost, sceneprint, scratch } from '../support/command';
import { everyNode } from '../support/every-node';
import { emulator } from '../support/terminal';

const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

/** What a terminal shows after all that was sent to it. */
async function shown(text: string, columns = 80, rows = 24) {
  const screen = emulator(columns, rows);
  const written = screen.write(text);
  await pass(0);
  await written;
  return screen;
}

/** Starts a game, and lets it draw its first frame. */
async function start(args: string, window: [number, number] = [80, 24], env = {}) {
  const host = fakeHost({ window, env });
  const file = scratch()('game.json');
  const status = play([...args.split(' '), '--record', file], host);
  // A module takes real time to load.
  while (!host.stdin.raw) await nextTurn();
  await pass(20);
  const look = () => shown(host.stdout.text(), host.stdout.columns, host.stdout.rows);
  return {
    host,
    status,
    look,
    text: async () => (await look()).lines().join('\n'),
    type: (keys: string, ms = 20) => (host.stdin.write(keys), pass(ms)),
    resize: (columns: number, rows: number) =>
      Object.assign(host.stdout, { columns, rows }).emit('resize'),
    file,
    recording: async () => (await status, parseReplay(readFileSync(file, 'utf8')) as any),
  };
}

async function expectRestored(host) {
  const { terminal } = await shown(host.stdout.text());
  expect(terminal.buffer.active.type).toBe('normal');
  expect(terminal.modes.wraparoundMode).toBe(true);
  expect(host.stdout.text().match(/\[\?25[hl]/g)).toEqual(['[?25l', '[?25h']);
  expect([host.stdin.raw, host.stdin.isPaused(), host.eventNames()]).toEqual([false, true, []]);
  expect(vi.getTimerCount()).toBe(0);
}

describe('play', () => {
  beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
  afterEach(() => vi.useRealTimers());

  it('shows a game with Paths, Gradients, Glyphs and an image inside Groups', async () => {
    const source = `export default {
      newGame: () => 0, update: (n) => n, delay: () => 100, view: () => ${JSON.stringify(everyNode())},
    };`;
    const game = await start(`--module ${scratch()('nodes.mjs', source)}`);
    expect(await game.text()).toContain('Hi');
    for (const color of ['255;0;0', '0;0;255', '255;0;255']) {
      expect(game.host.stdout.text()).toContain(`8;2;${color}`);
    }
    await game.type('q');
    expect(await game.status).toBe(0);
  });

  it('steers the snake, and records the game that the screen shows', async () => {
    const game = await start('snake --seed -42');
    await game.type('\x1b[A', 320);
    await game.type('A', 320);
    await game.type(' ');
    const live = await game.look();
    await game.type('q');
    const { seed, actions } = await game.recording();
    const last = replay(newGame(seed), actions);
    expect([seed, last.snake[0], last.status]).toEqual([-42, { x: 8, y: 8 }, 'Paused']);
    const expected = await shown(ansi().render(view(last)));
    for (let y = 0; y < 20; y++) {
      for (let x = 0; x < 40; x++) {
        expect(live.pixel(x + 20, 2 * y + 2)).toBe(expected.pixel(x, 2 * y));
      }
    }
  });

  it('sends only the cells that changed', async () => {
    const game = await start('snake --seed 1');
    const before = game.host.stdout.text().length;
    await pass(200);
    const sent = game.host.stdout.text().slice(before);
    // The new head, the old head and the old tail.
    expect(sent.replace(/\p{Cc}\[[\d;]*[mH]/gu, '')).toBe(' '.repeat(6));
    await game.type('q');
  });

  it.each(['snake', 'blocks', 'pong', 'maze'])('fits %s and its keys in 80×24', async (name) => {
    const game = await start(name);
    await game.type(' ');
    expect(await game.text()).toMatch(/Paused[^]*quit.*R restart/);
    await game.type('\x03');
    expect((await game.recording()).game).toBe(name);
  });

  it.each([
    ['q', 0, (host) => host.stdin.write('q')],
    ['Ctrl+C', 0, (host) => host.stdin.write('\x03')],
    ['Escape', 0, (host) => host.stdin.emit('keypress', '', { name: 'escape', meta: true })],
    ['SIGINT', 130, (host) => host.emit('SIGINT')],
    ['SIGTERM', 143, (host) => host.emit('SIGTERM')],
    ['SIGHUP', 129, (host) => host.emit('SIGHUP')],
    ['the end of input', 129, (host) => host.stdin.end()],
  ])('restores the terminal and saves the recording on %s', async (_, status, leave) => {
    const game = await start('snake');
    expect(game.host.stdin.raw).toBe(true);
    await pass(350);
    leave(game.host);
    expect(await game.status).toBe(status);
    await expectRestored(game.host);
    expect((await game.recording()).actions).toEqual([{ tag: 'Tick' }, { tag: 'Tick' }]);
  });

  it('restores the terminal and keeps the replay when view throws', async () => {
    const [host, keep, error] = [fakeHost({ window: [80, 24] }), vi.fn(), new Error('broken')];
    const broken = (state) => {
      if (state.snake[0].x > 10) throw error;
      return view(state);
    };
    const settings = { seed: 1, pixel: 10, hints: [] };
    const ending = session(host, { ...snake, view: broken }, settings, keep);
    await pass(300);
    expect(await ending).toEqual({ error });
    expect(keep.mock.calls[0][0].actions).toHaveLength(1);
    await expectRestored(host);
  });

  it('tells head, body and apple apart without colour', async () => {
    const game = await start('snake --seed 42', [80, 24], { NO_COLOR: '1' });
    expect(await game.text()).toContain('.####OO.');
    expect(await game.text()).toContain('@@');
    expect(game.host.stdout.text()).not.toMatch(/\p{Cc}\[[\d;]*m/u);
    await game.type('q');
  });

  it.each([
    ['16', { TERM: 'screen', STY: '1.pts-0' }, /^\d+$/],
    ['256', { TERM: 'xterm-256color', COLORTERM: undefined }, /^(\d+|[34]8;5;\d+)$/],
  ])('shows head, body and apple on a terminal of %s colours', async (_, env, allowed) => {
    const game = await start('snake --seed 42', [80, 24], env);
    for (const [, code] of game.host.stdout.text().matchAll(/\[([\d;]*)m/g))
      expect(code).toMatch(allowed);
    const { pixel } = await game.look();
    const { apple, snake } = newGame(42);
    const cells = [{ x: 19, y: 19 }, apple!, snake[0], snake[1]];
    expect(new Set(cells.map(({ x, y }) => pixel(20 + 2 * x, 2 + 2 * y))).size).toBe(4);
    await game.type('q');
  });

  it('frames a board that 16 colours make as black as the window', async () => {
    const game = await start('snake', [80, 24], { FORCE_COLOR: '1' });
    const lines = (await game.look()).lines().map((line) => line.trim());
    const edge = '─'.repeat(40);
    expect([lines[0], lines[20], lines[21]]).toEqual([
      `┌${edge}┐`,
      `│${' '.repeat(40)}│`,
      `└${edge}┘`,
    ]);
    expect(lines[22]).toContain('Q quit');
    await game.type('q');
  });

  it("plays a user's game in the whole window, with its own keys, and records it", async () => {
    const module = 'fixtures/modules/counter.mjs';
    const game = await start(`--module ${module} --seed 0`);
    expect(await game.text()).toContain('Esc quit  Q/Space Jump');
    await game.type('q', 220);
    const { pixel } = await game.look();
    expect([0, 29, 30, 39, 79].map((x) => pixel(x, 20))).toEqual([
      '#000080',
      '#000080',
      '#ffd700',
      '#ffd700',
      '#000080',
    ]);
    await game.type('\x03');
    expect(await game.status).toBe(0);
    expect(JSON.parse(readFileSync(game.file, 'utf8'))).toMatchObject({
      game: 'pong',
      options: { step: 2 },
      actions: [{ tag: 'Jump' }, { tag: 'Tick' }],
    });
    const drawn = await sceneprint(['render', game.file, '--module', module, '--format', 'svg']);
    expect(drawn.out).toBe(svg().render(counter.view({ n: 3 })));
  });

  it("names the turn at which a user's game throws, and keeps the recording", async () => {
    const source = `export default { newGame: () => 0, update: (n) => n + 1, delay: () => 50,
      view: (n) => n < 2 ? [] : n.oops() };`;
    const game = await start(`--module ${scratch()('m.mjs', source)} --seed 7`);
    const failed = expect(game.status).rejects.toMatchObject({
      message: expect.stringMatching(/^turn 2 with --seed 7: view in .*m\.mjs threw TypeError/),
      facts: { detail: expect.stringContaining('m.mjs:2:') },
    });
    await pass(200);
    await failed;
    await expectRestored(game.host);
    expect(parseReplay(readFileSync(game.file, 'utf8')).actions).toHaveLength(2);
  });

  it('waits while the window is too small, and grows with a large one', async () => {
    const game = await start('snake --seed 1');
    game.resize(39, 24);
    await pass(60_000);
    expect(await game.text()).toMatch(/too small\s+Needs 40x21/);
    game.resize(100, 41);
    await pass(20);
    const { pixel } = await game.look();
    expect([9, 10, 89, 90].map((x) => pixel(x, 79))).toEqual([null, '#111111', '#111111', null]);
    await game.type('q');
    expect((await game.recording()).actions).toEqual([]);
  });

  it('holds a paddle for as long as its key repeats, and does not quit on Q', async () => {
    const game = await start('pong');
    expect(await game.text()).toContain('Esc quit');
    for (let i = 0; i < 20; i++) await game.type('q', 30);
    await game.type('l', 500);
    await game.type('\x03');
    const moves = (await game.recording()).actions.filter(({ tag }) => tag === 'Paddle');
    expect(moves.map(({ player, move }) => player + move)).toEqual([
      ...['1Up', '2Down', '1Still', '2Still'],
    ]);
  });

  it("records the computer opponent and a maze of one's own", async () => {
    const file = scratch()('maze.txt', '\ufeff#####\r\n#P..#\r\n#####\r\n');
    const options = async (args: string) => {
      const game = await start(args);
      await game.type('\x03');
      return (await game.recording()).options;
    };
    expect(await options('pong --computer')).toEqual({ computer: true });
    expect(await options(`maze --maze ${file}`)).toEqual({ rows: ['#####', '#P..#', '#####'] });
  });
});

describe('before play starts', () => {
  it('needs a terminal, and writes no recording without one', async () => {
    const path = scratch();
    const { status, out, err } = await sceneprint(['play', 'snake', '--record', path('a')]);
    expect([status, out, readdirSync(path())]).toEqual([1, '', []]);
    expect(err).toContain('standard input is not a terminal');
  });

  it('needs a whole Game from --module', async () => {
    const { status, err } = await sceneprint(['play', '--module', 'fixtures/modules/view.mjs']);
    expect([status, err]).toEqual([
      1,
      expect.stringMatching(/needs a Game .*view\.mjs, but it exports only a view/),
    ]);
  });

  it('refuses a recording that could not be saved, and a bad maze', async () => {
    const path = scratch();
    for (const [flags, message] of [
      [['--record', path('no/a.json')], 'does not exist'],
      [['--record', path()], 'is a folder'],
      [['--maze', path('m.txt', '####\n#P?#\n####')], /m\.txt: .*row 2, column 3/],
    ] as const) {
      const result = await sceneprint(['play', 'maze', ...flags], fakeHost({ window: [80, 24] }));
      expect(result).toMatchObject({ status: 1, out: '', err: expect.stringMatching(message) });
    }
  });
});

it('leaves a terminal as a whole redraw would, after any changes', async () => {
  const [place, color] = [fc.nat(60), fc.constantFrom('red', 'navy', '#00ff0080')];
  const shape = fc.oneof(
    fc.tuple(place, place, place, place, color).map((args) => rect(...args)),
    fc
      .tuple(place, place, fc.constantFrom('ab', '得点', 'a得 点'), color)
      .map((args) => text(...args, 16)),
  );
  const viewport = { width: 80, height: 60 };
  const cells = ({ cell }) =>
    Array.from({ length: 24 }, (_, i) => {
      const { text, ink, paper } = cell(i % 8, i >> 3);
      return text.trim() ? [text, ink, paper] : paper;
    });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(shape), { minLength: 2 }), async (scenes) => {
      const screens = scenes.map((it) =>
        colorScreen({ width: 10, height: 20 }).render(it, viewport),
      );
      const [patched, whole] = [emulator(8, 3), emulator(8, 3)];
      await patched.write(screens.map((it, i) => changedCells(screens[i - 1], it)).join(''));
      await whole.write(ansi().render(scenes.at(-1)!, viewport));
      expect(cells(patched)).toEqual(cells(whole));
    }),
    { numRuns: 60 },
  );
});
