// A long synchronous loop in which nothing repeats. Its circles are under 128 px, so resvg draws them.
import { createHash } from 'node:crypto';
import { circle, rect } from 'sceneprint';
import { png } from 'sceneprint/png';
import { expect } from 'vitest';

const DRAW = `(i, side) => png({ width: side }).render([
  rect(0, 0, 100, 100, 'white'),
  ...Array.from({ length: 140 }, (_, k) => circle((k * 37 + i) % 100, (k * 11) % 100, 4.5 + k / 280 + i / 997, 'red')),
])`;

export interface Looped {
  /** Of the last picture. */
  hash: string;
  /** How many were started. */
  threads: number;
  /** The peak of resident memory after each picture. */
  megabytes: number[];
}

/** CommonJS that draws `count` pictures and prints a `Looped` as it exits. */
export const loop = (count: number, side: number) => `
  const { circle, rect } = require('sceneprint'), { png } = require('sceneprint/png');
  let [threads, file, megabytes] = [0, undefined, []];
  process.on('worker', () => threads++);
  for (let i = 0; i < ${count}; i++) {
    file = (${DRAW})(i, ${side});
    megabytes.push(Math.max(process.memoryUsage.rss() >>> 20, ...megabytes.slice(-1)));
  }
  const hash = require('node:crypto').createHash('sha1').update(file).digest('hex');
  setTimeout(() => console.log(JSON.stringify({ hash, threads, megabytes })), 100);`;

/** Checks the last picture against the source's, and returns the rest. */
export function looped(json: string, side: number): Looped {
  const result: Looped = JSON.parse(json);
  const draw = new Function('circle', 'rect', 'png', `return ${DRAW}`)(circle, rect, png);
  const file = draw(result.megabytes.length - 1, side);
  expect(result.hash).toBe(createHash('sha1').update(file).digest('hex'));
  return result;
}

/** With no helper thread, each picture of 1200 px leaves over 10 MB behind. */
export const growthPerPicture = ({ megabytes }: Looped) =>
  (megabytes.at(-1)! - megabytes[megabytes.length >> 1]) / (megabytes.length / 2);
