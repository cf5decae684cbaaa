import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { scratch } from '../support/command';
import { bundledCommand } from '../support/command-bundle';

const COMMAND = bundledCommand();
const MB = 2 ** 20;

/** A view that reports the peak memory of its process, in bytes, as that ends. */
const MODULE = `
  process.on('exit', () => process.stdout.write(String(process.resourceUsage().maxRSS * 1024)));
  export const view = ({ turn, cells }) => [
    { tag: 'Rect', x: 0, y: 0, w: 100, h: 100, color: 'navy' },
    { tag: 'Rect', x: turn % 90, y: cells[9].y, w: 10, h: 10, color: 'gold' },
  ];`;

/** Draws a log of about 2 KB a turn, whose parsed states would take several times its size. */
function measure(turns: number, piped: boolean) {
  const path = scratch();
  const cells = JSON.stringify(Array.from({ length: 130 }, (_, i) => ({ x: i, y: i % 90 })));
  for (let first = 0; first < turns; first += 1000) {
    const lines = Array.from(
      { length: 1000 },
      (_, i) => `{"turn":${first + i},"cells":${cells}}\n`,
    );
    appendFileSync(path('log'), lines.join(''));
  }
  const render = `"$0" "$1" render ${piped ? '-' : 'log'} --module "$2" -o game.gif`;
  const line = piped ? `cat log | ${render}` : render;
  const args = ['-c', line, process.execPath, COMMAND, path('view.mjs', MODULE)];
  const peak = Number(execFileSync('sh', args, { cwd: path(), encoding: 'utf8' }));
  expect(new GifReader(readFileSync(path('game.gif'))).numFrames()).toBe(turns);
  return { file: statSync(path('log')).size / MB, peak: peak / MB };
}

test.each([
  ['a file', false],
  ['a pipe', true],
])('from %s, memory grows by under half of what the log grows', (source, piped) => {
  const [short, long] = [10_000, 50_000].map((turns) => measure(turns, piped));
  const figures = [short, long].map(
    ({ file, peak }) => `${file.toFixed(0)} MB of log in ${peak.toFixed(0)} MB`,
  );
  console.log(`From ${source}: ${figures.join(', ')}`);
  expect(long.peak - short.peak).toBeLessThan((long.file - short.file) / 2);
});
