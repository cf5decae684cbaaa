// Images that turn and fade, against the same images only moving. Each job has a process of its own,
// so that its peak memory can be read.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { median } from './race';

const PROCESSES = 3;

const SUBJECTS = {
  '30 sprites of 16 px, 300 frames': `
    const frames = 300;
    const rows = (i) => Array.from({ length: 16 }, (_, y) =>
      Array.from({ length: 16 }, (_, x) => (Math.hypot(x - 7.5, y - 7.5) > 8 ? '.' : 'abc'[((x >> 1) * (y >> 2) + i) % 3])).join(''));
    const things = Array.from({ length: 30 }, (_, i) =>
      [s.sprite(-8, -8, rows(i), { a: 'hsl(' + i * 12 + ' 80% 55%)', b: 'white', c: 'navy' })]);
    const changed = (thing, t) => s.fade(s.rotate(thing, t / 7), 0.6 + 0.4 * Math.sin(t / 9));`,
  '30 radial gradients, 300 frames': `
    const frames = 300;
    const things = Array.from({ length: 30 }, (_, i) =>
      [s.gradient(-20, -20, 40, 40, ['hsl(' + i * 12 + ' 80% 55%)', 'transparent'], { radial: true })]);
    const changed = (thing, t) => s.fade(thing, 0.6 + 0.4 * Math.sin(t / 9));`,
  'A photo of 12 MP, 30 frames': `
    const frames = 30;
    const data = new Uint8Array(new Int32Array(12e6).map((_, i) => 0xff000000 | (i % 4000 >> 4) | (i / 48000 << 8)).buffer);
    const things = [[s.pixels(-20, -20, 400, 300, { width: 4000, height: 3000, data })]];
    const changed = (thing, t) => s.fade(thing, t / frames);`,
};

const ANIMATORS = {
  gif: 'sceneprint/animate',
  apng: 'sceneprint/animate',
  animatedSvg: 'sceneprint',
};

const program = (subject: string, animator: string, effects: boolean) => `
  import * as s from 'sceneprint';
  import { ${animator} as animator } from '${ANIMATORS[animator as 'gif']}';
  ${subject}
  const view = (t) => [
    s.rect(0, 0, 400, 300, '#123'),
    ...things.flatMap((thing, i) =>
      s.translate(${effects ? 'changed(thing, t + i * 1.3)' : 'thing'}, 20 + ((i * 37 + t) % 360), 20 + ((i * 53 + t) % 260))),
  ];
  const before = process.cpuUsage();
  const file = animator({ delay: 40 }).render(Array.from({ length: frames }, (_, t) => view(t)));
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify([(user + system) / 1e3, process.resourceUsage().maxRSS / 1e3, file.length / 1e6]));`;

/** Milliseconds of CPU, megabytes at the peak, and megabytes of the file. */
function run(code: string): number[] {
  writeFileSync('out/bench/effects.mjs', code);
  return JSON.parse(String(execFileSync(process.execPath, ['out/bench/effects.mjs'], { env: {} })));
}

export function effects(): void {
  mkdirSync('out/bench', { recursive: true });
  for (const [title, subject] of Object.entries(SUBJECTS)) {
    console.log(`\n${title}: with effects against only moving; medians of ${PROCESSES} processes`);
    for (const animator of Object.keys(ANIMATORS)) {
      const laps = Array.from({ length: PROCESSES }, () =>
        [false, true].flatMap((effects) => run(program(subject, animator, effects))),
      );
      const [plain, , , ms, peak, size] = laps[0].map((_, i) => median(laps.map((lap) => lap[i])));
      console.log(
        `  ${animator.padEnd(12)}${(ms / plain).toFixed(1)}× (${ms.toFixed(0)} and ${plain.toFixed(0)} ms of CPU), ` +
          `${peak.toFixed(0)} MB at the peak, a file of ${size.toFixed(2)} MB`,
      );
    }
  }
}
