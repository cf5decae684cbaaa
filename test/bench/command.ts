// How long the built command takes for 1,000 files, against one. Run `npm run build` first.
// Usage: tsx test/bench/command.ts [path of cli.js] [flags for render]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { GameState } from 'sceneprint';
import { playSnake } from '../../examples/bot';
import { median } from './race';

const FILES = 1000;
const ROUNDS = 11;
const [cli = 'dist/cli.js', ...flags] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'sceneprint-'));

/** Every tenth state of played games, so that no two are alike. */
function* states(): Generator<GameState> {
  for (let seed = 1; ; seed++) yield* [...playSnake(seed)].filter((_, i) => i % 10 === 9);
}

const files: string[] = [];
for (const state of states()) {
  writeFileSync(join(folder, `${files.length}.json`), JSON.stringify(state));
  if (files.push(`${files.length}.json`) === FILES) break;
}

function time(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Milliseconds for a new process, from its start to its exit, writing into a new folder. */
function render(inputs: string[]): number {
  const out = mkdtempSync(join(folder, 'out-'));
  const args = [resolve(cli), 'render', ...inputs, '--out-dir', out, ...flags];
  const taken = time(() => execFileSync(process.execPath, args, { cwd: folder }));
  const written = readdirSync(out).filter((name) => readFileSync(join(out, name)).length > 0);
  if (written.length !== inputs.length) throw new Error(`only ${written.length} files written`);
  return taken;
}

try {
  const rounds = Array.from({ length: ROUNDS }, () => [render([files[50]]), render(files)]);
  const [one, all] = [0, 1].map((i) => median(rounds.map((round) => round[i])));
  console.log(`Snake states to PNG; medians of ${ROUNDS} interleaved rounds`);
  console.log(`1 file: ${one.toFixed(0)} ms; ${FILES} files: ${all.toFixed(0)} ms`);
  console.log(`ratio: ${(all / one).toFixed(1)} (target: at most 10)`);
} finally {
  rmSync(folder, { recursive: true });
}
