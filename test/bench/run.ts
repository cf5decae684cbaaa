// `npm run bench` runs every benchmark; `npm run bench -- snake card` runs the ones named. Each gets a
// process of its own, because sharp's fonts can be set only once, and so that none warms up another.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { ROUNDS } from './race';

/** The module that exports a function of each name. */
const BENCHMARKS: Record<string, string> = {
  snake: './boards',
  crisp: './boards',
  games: './boards',
  shapes: './boards',
  artwork: './artwork',
  everyday: './everyday',
  card: './card',
  rank: './rank-card',
  formats: './formats',
  photos: './photos',
  animation: './animation',
  motion: './motion',
  effects: './effects',
  shadows: './shadows',
  start: './first-thumbnail',
  emoji: './first-emoji',
  growth: './growth',
  server: './server',
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !(name in BENCHMARKS));
if (unknown)
  throw new Error(`No benchmark "${unknown}". There are: ${Object.keys(BENCHMARKS).join(', ')}.`);

if (named.length === 1) {
  console.log(`\n# ${named[0]}: Node ${process.version}, ${cpus()[0].model}, ${ROUNDS} rounds`);
  await (await import(BENCHMARKS[named[0]]))[named[0]]();
} else {
  for (const name of named.length > 0 ? named : Object.keys(BENCHMARKS)) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], name], {
      stdio: 'inherit',
    });
  }
}
