import { spawnSync } from 'node:child_process';
import { newGame, rect, view } from 'sceneprint';
import { apng } from 'sceneprint/animate';
import { png } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { confetti } from '../bench/scenes';

const board = view(newGame(1));

test.each([
  ['8-bit palette,', () => png().render(board)],
  ['8-bit palette+trns', () => png().render(board.slice(1))],
  ['24-bit RGB,', () => png().render(confetti(1, 60))],
  ['32-bit RGB+alpha', () => png().render(confetti(1, 60).slice(1))],
  ['1x1', () => png().render([])],
  ['16384x1', () => png().render([rect(0, 0, 16_384, 1, 'red')])],
  ['400x400, 32-bit', () => apng().render([board, view(newGame(2)), []])],
])('pngcheck accepts a file that is %s', (kind, make) => {
  const { status, stdout, error } = spawnSync('pngcheck', { input: make(), encoding: 'utf8' });
  expect(error).toBeUndefined();
  expect(stdout).toContain(kind);
  expect(status).toBe(0);
});
