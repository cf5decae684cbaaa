// The command in a real pseudo-terminal, which util-linux's `script` provides (Debian: bsdutils).
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { ansi, newGame, parseReplay, replay, view, type Action } from 'sceneprint';
import { expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from '../support/command';
import { bundledCommand } from '../support/command-bundle';
import { emulator } from '../support/terminal';

const until = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

const COMMAND = bundledCommand();

/** Plays Snake in 80×24. Afterwards the shell prints the exit status and the terminal's modes. */
async function start() {
  const path = scratch();
  const line = [
    "trap '' HUP",
    'stty cols 80 rows 24',
    'tty > "$DIR/tty"',
    `sh -c 'echo $$ > "$DIR/pid"; exec "$NODE" "$COMMAND" play snake --seed 42 --record "$DIR/game.json"'`,
    'echo "status $?" | tee "$DIR/status"',
    'stty -a',
  ].join('; ');
  const env = {
    PATH: process.env.PATH,
    TERM: 'xterm',
    COLORTERM: 'truecolor',
    DIR: path(),
    NODE: process.execPath,
    COMMAND,
  };
  const child = spawn('script', ['-qfc', line, '/dev/null'], { env });
  onTestFinished(() => void child.kill('SIGKILL'));
  const screen = emulator(80, 24);
  child.stdout.on('data', screen.write);
  const read = (name: string) => readFileSync(path(name), 'utf8').trim();
  const shows = (text: string | RegExp) =>
    until(() => expect(screen.lines().join('\n')).toMatch(text));
  await shows('Score: 0');
  return { child, screen, read, shows };
}

async function expectRestored({ screen, shows }, status: number) {
  await shows(`status ${status}`);
  await shows(/\sicanon\s(.|\n)*\secho\s/);
  expect(screen.terminal.buffer.active.type).toBe('normal');
}

it('replays a recording to the final state that the terminal showed', async () => {
  const game = await start();
  game.child.stdin.write('\x1b[A');
  await game.shows('Press R to restart');
  const pixels = ({ pixel }, left: number, top: number) =>
    Array.from({ length: 1600 }, (_, i) => pixel(left + (i % 40), top + Math.floor(i / 40)));
  const live = pixels(game.screen, 20, 2);
  game.child.stdin.write('q');
  await expectRestored(game, 0);

  const { seed, actions } = parseReplay(game.read('game.json'));
  const last = replay(newGame(seed), actions as Action[]);
  expect(last).toMatchObject({ status: 'GameOver', direction: 'Up' });
  const replayed = emulator(80, 24);
  await replayed.write(ansi().render(view(last)));
  expect(live).toEqual(pixels(replayed, 0, 0));
});

it('survives a resize, and Ctrl+C', async () => {
  const game = await start();
  execFileSync('stty', ['-F', game.read('tty'), 'cols', '30']);
  await game.shows('Window too small');
  execFileSync('stty', ['-F', game.read('tty'), 'cols', '80']);
  await game.shows('Score:');
  game.child.stdin.write('\x03');
  await expectRestored(game, 0);
  expect(parseReplay(game.read('game.json')).seed).toBe(42);
});

it.each([
  ['SIGTERM', 143],
  ['SIGHUP', 129],
])('restores the terminal on %s', async (signal, status) => {
  const game = await start();
  process.kill(Number(game.read('pid')), signal);
  await expectRestored(game, status);
  expect(parseReplay(game.read('game.json')).seed).toBe(42);
});

it('saves the recording and does not crash when the terminal is closed', async () => {
  const game = await start();
  game.child.kill('SIGKILL');
  await until(() => expect(game.read('status')).toBe('status 129'));
  expect(parseReplay(game.read('game.json')).seed).toBe(42);
});
