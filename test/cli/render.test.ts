import { readFileSync } from 'node:fs';
import { GifReader } from 'omggif';
import { ansi, ascii, newGame, rect, replay, svg, text, view } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import * as battlesnake from 'sceneprint/battlesnake';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { jpeg } from 'sceneprint/jpeg';
import { webp } from 'sceneprint/webp';
import { png } from 'sceneprint/png';
import { pong } from 'sceneprint/pong';
import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { PLAY_HELP, RENDER_HELP } from '../../src/cli/help';
import { FLAGS as PLAY_FLAGS } from '../../src/cli/play/play';
import { FLAGS as RENDER_FLAGS } from '../../src/cli/render/request';
import { fakeHost, sceneprint, scratch } from '../support/command';
import { decodePng, pixelAt } from '../support/decode';
import { FONT_FILES } from '../support/fonts';

const state = newGame(42);
const TICK = { tag: 'Tick' } as const;
const UP = { tag: 'Turn', direction: 'Up' } as const;
const recording = (actions: readonly object[], game = 'snake') => ({
  sceneprint: 1,
  game,
  seed: 42,
  actions,
});
const move = (id: string, turn: number) => ({
  game: { id },
  turn,
  board: {
    width: 7,
    height: 7,
    food: [{ x: id.length, y: 6 }],
    snakes: [{ id: `${id}-1`, name: 'Ann\x1b[2J', health: 9, body: [{ x: turn, y: 0 }] }],
  },
});
const lines = (...values: object[]) => values.map((it) => JSON.stringify(it)).join('\n');
const LOG = lines(move('short', 1), move('longer', 2), move('longer', 3), move('longer', 5));

/** Renders `content` from standard input to standard output. */
function piped(content: unknown, flags = '', host = fakeHost()) {
  const raw = typeof content === 'string' || content instanceof Uint8Array;
  host.stdin.end(Buffer.from(raw ? content : JSON.stringify(content)));
  return sceneprint(['render', '-', ...flags.split(' ').filter(Boolean)], host);
}
const svgOf = async (content: unknown, flags = '') =>
  (await piped(content, `--format svg ${flags}`)).out;

async function gifOf(content: unknown, flags = '') {
  const reader = new GifReader((await piped(content, `--format gif ${flags}`)).bytes);
  const delays = Array.from({ length: reader.numFrames() }, (_, i) => reader.frameInfo(i).delay);
  return { delays: delays.map((it) => it * 10), repeats: reader.loopCount() };
}

describe('inputs', () => {
  it('draws a Snake state, also one with only what view needs', async () => {
    const { width, height, snake, apple, score, status } = state;
    for (const it of [state, { width, height, snake, apple, score, status }]) {
      expect(await svgOf(it)).toBe(svg().render(view(state)));
    }
  });

  it.each([blocks, pong, maze])('draws a state and a replay of $name', async (game: any) => {
    const later = game.update(game.update(game.newGame(42), TICK), TICK);
    const expected = svg().render(game.view(later));
    expect(await svgOf(later)).toBe(expected);
    expect(await svgOf(recording([TICK, TICK], game.name))).toBe(expected);
  });

  it('draws a Scene, also with a BOM and CRLF', async () => {
    const scene = [rect(0, 0, 30, 20, 'teal'), text(2, 14, 'Zoë', 'white', 12)];
    const saved = `\ufeff${JSON.stringify(scene, null, 2).replaceAll('\n', '\r\n')}\r\n\r\n`;
    expect(await svgOf(saved)).toBe(svg().render(scene));
  });

  it('counts the turns of a replay in Ticks, and shows its end by default', async () => {
    const actions = [TICK, UP, TICK, TICK, { tag: 'TogglePause' }] as const;
    const after = (count: number) => svg().render(view(replay(state, actions.slice(0, count))));
    expect(await svgOf(recording(actions))).toBe(after(5));
    expect(await svgOf(recording(actions), '--turn 0')).toBe(after(0));
    expect(await svgOf(recording(actions), '--turn 2')).toBe(after(3));
  });

  it('shows the longest of several games and says so, unless one is named', async () => {
    const [short, longer] = battlesnake.parseGames(LOG).map(({ frames }) => frames);
    const picture = (frame) => svg().render(battlesnake.view(frame));
    const { status, out, err } = await piped(LOG, '--format svg');
    expect([status, out]).toEqual([0, picture(longer[2])]);
    expect(err).toMatch(/holds 2 games: 1 is "short".*2 is "longer".*--game/);
    for (const name of ['1', 'short', 'sh']) {
      const named = await piped(LOG, `--format svg --game ${name}`);
      expect([named.out, named.err]).toEqual([picture(short[0]), '']);
    }
    expect(await svgOf(LOG, '--turn 3')).toBe(picture(longer[1]));
  });

  it('passes on the flags of Battlesnake', async () => {
    const options = { theme: 'light', scoreboard: true, coordinates: true, yAxis: 'down' } as const;
    const [frame] = battlesnake.parseGames(lines(move('a', 1)), options)[0].frames;
    expect(
      await svgOf(move('a', 1), '--theme Light --scoreboard --coordinates --y-axis down'),
    ).toBe(svg().render(battlesnake.createView(options)(frame)));
  });

  it('has a light theme for Snake', async () => {
    const { bytes } = await piped(state, '--format png --theme light');
    expect(pixelAt(decodePng(bytes), 399, 399)).toEqual([250, 250, 250, 255]);
  });

  it.each([
    ['', '', 'the file is empty'],
    ['{"width": 20,\n oops}', '', 'line 2, column 2: not valid JSON'],
    [Buffer.from('\ufeff[]', 'utf16le'), '', 'is not UTF-8 text'],
    [[], '', 'is an empty list'],
    [{ name: 'x' }, '', 'expected a game state, a Scene, a replay or a Battlesnake file'],
    ['null', '', 'expected a game state'],
    [[rect(0, 0, 1, 1, 'red'), { tag: 'rectt' }], '', 'scene[1].tag: expected one of'],
    [{ ...state, snake: [{ x: 1 }] }, '', 'snake[0].y: expected a number'],
    [{ ...recording([]), game: { toString: 1 } }, '', 'game: expected a string'],
    [recording([], 'go'), '', 'game: expected one of "snake"'],
    [lines(state, state), '', 'line 2: a second value'],
    [recording([TICK]), '--turn 2', 'has no turn 2; they go from 0 to 1'],
    [LOG, '--game 2 --turn 4', 'has no turn 4; they go from 2 to 5'],
    [LOG, '--game 1 --format gif --from 2', 'has no turn from 2 on; its only turn is 1'],
    [LOG, '--game 3', 'has no game "3"; 1 is "short"'],
    [state, '--format png --scale 100', 'picture width at scale 100'],
  ])('exits 1 with one line for bad input %#', async (content, flags, message) => {
    const { status, out, err } = await piped(content, flags);
    expect(err).toContain(`sceneprint: standard input: ${message}`);
    expect([status, out, err.split('\n').length]).toEqual([1, '', 2]);
  });
});

describe('outputs', () => {
  it('takes the format from the extension, in any letter case', async () => {
    const path = scratch();
    const written = async (name: string, ...flags: string[]) => {
      const result = await sceneprint(['render', path('in', state), '-o', path(name), ...flags]);
      expect(result).toMatchObject({ status: 0, out: '', err: '' });
      return readFileSync(path(name));
    };
    const flags = '--width 90 --height 50 --background red --crisp'.split(' ');
    const size = { width: 90, height: 50, background: 'red', crisp: true };
    expect(await written('a.PNG', ...flags)).toEqual(Buffer.from(png(size).render(view(state))));
    expect(`${await written('a.Svg', '--scale', '2')}`).toBe(svg({ scale: 2 }).render(view(state)));
    expect(`${await written('a.txt')}`).toBe(`${ascii().render(view(state))}\n`);
    expect(`${await written('a.gif')}`).toMatch(/^GIF89a/);
    expect(`${await written('a.apng')}`).toContain('acTL');
    expect(`${await written('b.png', '--format', 'apng')}`).toContain('acTL');
    expect(await written('a.jpg', ...flags)).toEqual(jpeg(size).render(view(state)));
    const coarse = jpeg({ quality: 30 }).render(view(state));
    expect(await written('a.JPEG', '--quality', '30')).toEqual(coarse);
    expect(await written('photo', '--format', 'jpg', '--quality', '30')).toEqual(coarse);
    expect(await written('a.webp', ...flags)).toEqual(webp(size).render(view(state)));
    expect(`${await written('b.webp', '--format', 'animated-webp')}`).toContain('ANMF');
  });

  it('prints colour only to a terminal that wants it', async () => {
    const [colored, plain] = [ansi(), ascii()].map((it) => `${it.render(view(state))}\n`);
    const terminal = (env = {}) => fakeHost({ window: [80, 24], env });
    expect((await piped(state, '', terminal())).out).toBe(colored);
    expect((await piped(state, '', terminal({ NO_COLOR: '' }))).out).toBe(colored);
    expect((await piped(state, '', terminal({ NO_COLOR: '1' }))).out).toBe(plain);
    expect((await piped(state)).out).toBe(plain);
    expect((await piped(state, '--format ansi')).out).toBe(colored);
  });

  it.each([
    [{ TERM: 'xterm-256color', COLORTERM: undefined }, true, '48;5;233'],
    [{ TERM: 'screen', STY: '1.pts-0' }, true, '40'],
    [{ FORCE_COLOR: '1', NO_COLOR: '1' }, false, '40'],
    [{ FORCE_COLOR: '2' }, true, '48;5;233'],
    [{ FORCE_COLOR: '3' }, false, '48;2;17;17;17'],
    [{ FORCE_COLOR: '0' }, true, undefined],
    [{ TERM: 'dumb' }, true, undefined],
  ])('prints in the colours of %j', async (env, isTerminal, code) => {
    const { out } = await piped(
      state,
      '',
      fakeHost({ env, ...(isTerminal && { window: [80, 24] }) }),
    );
    expect(/^\p{Cc}\[([\d;]+)m/u.exec(out)?.[1]).toBe(code);
  });

  it('keeps text legible where it would get the same of 16 colours as its paper', async () => {
    const scene = [rect(0, 0, 80, 60, '#000060'), text(0, 30, 'Hi', '#0000c0', 16)];
    const { out } = await piped(scene, '', fakeHost({ env: { FORCE_COLOR: '1' } }));
    expect(out).toContain('\x1b[44m\x1b[97mHi');
  });

  it('fits a wide scene to the window, enlarges a tiny one, and obeys --columns', async () => {
    const width = async (side: number, flags = '') => {
      const { out } = await piped(
        [rect(0, 0, side, side, 'red')],
        flags,
        fakeHost({ window: [70, 24] }),
      );
      return stringWidth(out.split('\n')[0]);
    };
    expect([await width(5000), await width(8), await width(400, '--columns 33')]).toEqual([
      70, 32, 33,
    ]);
  });

  it('loses no food and no ball between characters', async () => {
    for (const flags of ['', '--coordinates', '--scoreboard']) {
      expect((await piped(move('a', 1), flags)).out).toContain('@');
    }
    const fed = move('a', 1);
    const starved = { ...fed, board: { ...fed.board, food: [] } };
    expect((await piped(fed, '--format ansi')).out).not.toBe(
      (await piped(starved, '--format ansi')).out,
    );
    const court = pong.newGame(1);
    for (let y = 100; y < 120; y++) {
      expect((await piped({ ...court, ball: { ...court.ball, y } })).out).toContain('W');
    }
  });

  it("keeps a player's name from steering the terminal", async () => {
    const { out } = await piped(move('a', 1), '--scoreboard --format ansi');
    expect(out).toContain('Ann\ufffd[2J');
  });

  it.each(['woff', 'woff2'])('draws with a %s file from --font', async (extension) => {
    const font = `node_modules/@fontsource/noto-sans-thai/files/noto-sans-thai-thai-400-normal.${extension}`;
    const scene = [rect(0, 0, 60, 30, 'white'), text(2, 22, 'งู', 'black', 20)];
    const { bytes } = await piped(scene, `--format png --font ${font}`);
    expect(bytes).toEqual(Buffer.from(png({ fonts: [font] }).render(scene)));
    expect(bytes).not.toEqual(Buffer.from(png().render(scene)));
  });

  it('names the characters that came out as boxes, once, and only where --font would help', async () => {
    const scene = [rect(0, 0, 200, 30, 'white'), text(2, 22, '李 🐍 𝐁 งู 李', 'black', 20)];
    const thai = `--font ${FONT_FILES.thai}`;
    const told = async (flags: string) => (await piped(scene, flags)).err;
    expect(await piped(scene, '--format png')).toMatchObject({
      status: 0,
      err: expect.stringMatching(/^sceneprint: .*no font has 李 งู; --font FILE would fill.*\n$/),
    });
    expect(await told(`--format gif ${thai}`)).toContain('no font has 李; --font');
    expect(await told(`--format png ${thai} --font ${FONT_FILES.chinese}`)).toBe('');
    expect(await told('--format svg')).toBe('');
  });

  it('dithers a GIF when asked', async () => {
    const scene = Array.from({ length: 1024 }, (_, i) =>
      rect(2 * (i % 32), 2 * (i >> 5), 2, 2, `rgb(${8 * (i % 32)} ${8 * (i >> 5)} 0)`),
    ).reverse();
    const [plain, dithered] = [false, true].map((dither) =>
      Buffer.from(gif({ dither }).render([scene])),
    );
    expect(dithered).not.toEqual(plain);
    expect((await piped(scene, '--format gif --dither')).bytes).toEqual(dithered);
  });

  it('times a replay by its game, with no time for other actions', async () => {
    const file = recording([TICK, UP, UP, TICK, TICK]);
    expect(await gifOf(file)).toEqual({ delays: [150, 150, 150, 1150], repeats: 0 });
    expect(await gifOf(file, '--from 1 --to 2 --delay 40 --hold 0 --loop 3')).toEqual({
      delays: [40, 40],
      repeats: 2,
    });
    expect((await gifOf(LOG, '--from 3 --to 99')).delays).toEqual([100, 1100]);
  });

  it('keeps the total time of a 60 Hz game, in delays that browsers honour', async () => {
    const { delays } = await gifOf(recording(Array(179).fill(TICK), 'pong'), '--hold 0');
    expect(Math.abs(delays.reduce((sum, it) => sum + it) - 3000)).toBeLessThanOrEqual(10);
    expect(Math.min(...delays)).toBeGreaterThanOrEqual(20);
  });
});

describe('usage', () => {
  it.each([
    ['draw', 'expected render or play, got "draw"'],
    ['render', 'render needs a file'],
    ['render a --wdith 3', "Unknown option '--wdith'"],
    ['render a -o', '--out'],
    ['render a --out=', '--out needs a value'],
    ['render a b', '2 files need --out-dir'],
    ['render a -o a.png --out-dir d', 'not both'],
    ['render - --out-dir d', 'standard input has no name'],
    ['render a -o a.pic', 'a.pic: the name does not end in .png'],
    ['render a -o a.svg --format png', '--format png does not agree'],
    ['render a -o a.png --width 10px', '--width: expected a number, got "10px"'],
    ['render a -o a.png --width -1', '--width: expected a whole number from 1 up'],
    ['render a -o a.png --width 1e6', '--width: 1,000,000 px is over the limit'],
    ['render a -o a.png --width 9 --scale 2', '--scale: cannot be given together with width'],
    ['render a -o a.png --background gren', '--background: "gren" is not a CSS colour'],
    ['render a -o a.png --theme blue', '--theme: expected one of'],
    ['render a -o a.png --delay 50', '--delay does not apply to png output'],
    ['render a -o a.gif --turn 5', '--turn does not apply to gif output'],
    ['render a -o a.svg --font f.ttf', '--font does not apply to svg output'],
    ['render a -o a.webp --quality 80', '--quality does not apply to webp output, only to jpeg'],
    ['render a -o a.jpg --quality 0.8', '--quality: expected a whole number from 1 to 100'],
    ['render a -o a.jpg --format webp', '--format webp does not agree with the name "a.jpg"'],
    ['render a -o a.apng --dither', '--dither does not apply to apng output'],
    ['render a -o a.gif --format animated-svg', '--format animated-svg does not agree'],
    ['render a --format animated-svg --turn 1', '--turn does not apply to animated-svg output'],
    ['render a --width 50', '--width does not apply to txt output'],
    ['render a -o a.gif --from 5 --to 2', '--from 5 is after --to 2'],
    ['play', 'play needs one of snake, blocks, pong, maze'],
    ['render a --module m --scoreboard', '--scoreboard does not apply to a game from --module'],
    ['play snake --module m', 'give --module or the name of a game, not both'],
    ['play --module m --computer', '--computer applies only to pong'],
    ['play chess', 'got "chess"'],
    ['play snake --computer', '--computer applies only to pong'],
    ['play snake --seed abc', '--seed: expected a number'],
  ])('exits 2 with one line for `%s`', async (args, message) => {
    const { status, out, err } = await sceneprint(args.split(' '));
    expect(err).toContain(message);
    expect([status, out, err.split('\n').length]).toEqual([2, '', 2]);
  });

  it('refuses a flag that the file has no use for', async () => {
    expect(await piped(state, '--scoreboard')).toMatchObject({
      status: 2,
      err: 'sceneprint: standard input: --scoreboard does not apply to a snake state\n',
    });
    expect((await piped(view(state), '--turn 1')).err).toContain('does not apply to a Scene');
  });

  it('sends no binary file to a terminal', async () => {
    const result = await piped(state, '--format png', fakeHost({ window: [80, 24] }));
    expect(result).toMatchObject({ status: 2, out: '' });
  });

  it('prints help and the version', async () => {
    expect((await sceneprint(['--help'])).out).toContain(RENDER_HELP);
    expect(await sceneprint(['play', '-h'])).toMatchObject({ status: 0, out: PLAY_HELP });
    expect(await sceneprint(['--version'])).toMatchObject({ status: 0, out: `${version}\n` });
    expect(await sceneprint([])).toMatchObject({ status: 2, out: '', err: /Usage/ });
  });

  it('names every flag in the help and in the manual', () => {
    const manual = readFileSync(new URL('../../docs/command.md', import.meta.url), 'utf8');
    const missing = (flags: object, page: string) =>
      Object.keys(flags).filter((flag) => !new RegExp(`--${flag}[ \`]`).test(page));
    expect(missing(RENDER_FLAGS, RENDER_HELP)).toEqual([]);
    expect(missing(PLAY_FLAGS, PLAY_HELP)).toEqual([]);
    expect(missing({ ...RENDER_FLAGS, ...PLAY_FLAGS }, manual)).toEqual([]);
  });
});

it.each([{ ruleset: 'classic' }, { winnerId: 3 }, { id: 7, map: 'classic' }])(
  'draws a state that has the columns %j too',
  async (more) => {
    expect(await svgOf({ ...state, ...more })).toBe(await svgOf(state));
  },
);

it('leaves a pause and the time after the end out of an animation', async () => {
  const [pause, ticks] = [{ tag: 'TogglePause' }, (count: number) => Array(count).fill(TICK)];
  const gifs = [1, 400].map(async (idle) => {
    const actions = [TICK, pause, ...ticks(idle), pause, ...ticks(9 + idle)];
    return (await piped(recording(actions), '--format gif --hold 0')).bytes;
  });
  const [brisk, idle] = await Promise.all(gifs);
  expect(new GifReader(idle).numFrames()).toBeGreaterThan(9);
  expect(idle).toEqual(brisk);
});

it('shows the help of the command that follows help', async () => {
  expect((await sceneprint(['help', 'play'])).out).toBe(PLAY_HELP);
});
