// What the first emoji adds to a new process that has already drawn a picture without one.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { FONT_FILES } from '../support/fonts';
import { median } from './race';

const PROCESSES = 11;

const WAYS = {
  'a Text': `import { text } from 'sceneprint';
    const shapes = (line) => [text(10, 60, line, 'black', 48)];`,
  typeset: `import { loadFont, typeset } from 'sceneprint/text';
    const font = loadFont(readFileSync(${JSON.stringify(FONT_FILES.inter)}));
    const shapes = (line) => typeset(10, 60, line, { font, size: 48, color: 'black' }).scene;`,
};

/** The people lie in the largest of the pages that the emoji are packed in. */
const EMOJI = ['🐍', '👩‍🚀'];

const program = (way: string, emoji: string) => `
  import { readFileSync } from 'node:fs';
  import { rect } from 'sceneprint';
  import { png } from 'sceneprint/png';
  ${way}
  const draw = (line) => png().render([rect(0, 0, 300, 80, 'white'), ...shapes(line)]);
  const now = () => {
    const { user, system } = process.cpuUsage();
    return [performance.now(), (user + system) / 1e3, process.resourceUsage().maxRSS / 1e3];
  };
  draw('Bo');
  const before = now();
  draw('Bo ${emoji}');
  console.log(JSON.stringify(now().map((it, i) => it - before[i])));`;

export function emoji(): void {
  mkdirSync('out/bench', { recursive: true });
  console.log(`\nThe first emoji in a process; medians of ${PROCESSES} processes`);
  for (const [name, way] of Object.entries(WAYS)) {
    for (const one of EMOJI) {
      writeFileSync('out/bench/emoji.mjs', program(way, one));
      const laps: number[][] = Array.from({ length: PROCESSES }, () =>
        JSON.parse(String(execFileSync(process.execPath, ['out/bench/emoji.mjs'], { env: {} }))),
      );
      const [ms, cpu, mb] = [0, 1, 2].map((i) => median(laps.map((lap) => lap[i])).toFixed(0));
      console.log(
        `  ${one} in ${name}: ${ms} ms (${cpu} ms of CPU), and ${mb} MB more at the peak`,
      );
    }
  }
}
