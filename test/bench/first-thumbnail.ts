// The first thumbnail of a new process, against plain resvg-js doing the same.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { view } from 'sceneprint';
import { playSnake } from '../../examples/bot';
import { FONT, markup } from './peers';
import { median } from './race';

/** Each starts with no environment: a variable such as NODE_EXTRA_CA_CERTS slows both sides alike. */
const PROCESSES = 41;

export function start(): void {
  const board = [...playSnake(1)][150];
  const options = { font: { loadSystemFonts: false, fontFiles: [FONT] } };
  const literal = (...values: unknown[]) => JSON.stringify(values).slice(1, -1);
  const programs = [
    ['thumbnail', 'sceneprint/png', `thumbnail(${literal(board, { width: 400 })})`],
    [
      'Resvg',
      '@resvg/resvg-js',
      `new Resvg(${literal(markup(view(board), 400), options)}).render().asPng()`,
    ],
  ];
  mkdirSync('out/bench', { recursive: true });
  console.log(`\nThe first thumbnail in a new process, 400 px; medians of ${PROCESSES} processes`);
  for (const [extension, load] of [
    ['mjs', 'await import'],
    ['cjs', 'require'],
  ]) {
    const files = programs.map(([name, from, work]) => {
      const file = `out/bench/${name}.${extension}`;
      const timed = `const { ${name} } = ${load}('${from}'); ${work}; const ms = performance.now() - start`;
      writeFileSync(file, `const start = performance.now(); ${timed}; console.log(String(ms));`);
      return file;
    });
    const laps = files.map(() => ({ whole: [] as number[], inside: [] as number[] }));
    for (let round = 0; round < PROCESSES; round++) {
      files.forEach((file, i) => {
        const start = performance.now();
        laps[i].inside.push(Number(execFileSync(process.execPath, [file], { env: {} })));
        laps[i].whole.push(performance.now() - start);
      });
    }
    for (const [part, title] of [
      ['whole', 'the whole process'],
      ['inside', 'from loading to bytes'],
    ] as const) {
      const [ours, plain] = laps.map((lap) => median(lap[part]));
      const times = `${ours.toFixed(1)} ms against ${plain.toFixed(1)} ms`;
      console.log(
        `  ${extension}, ${title}: ${(ours / plain).toFixed(2)}× the time of resvg-js (${times})`,
      );
    }
  }
}
