// Needs pdftoppm and pdftotext (Debian: poppler-utils).
import { beforeAll, describe, expect, test } from 'vitest';
import { CHECKOUT, compile, node, read, run } from './project';

const check = `
  import { execFileSync } from 'node:child_process';
  import { writeFileSync } from 'node:fs';
  import { newGame, view } from 'sceneprint';
  import { checkInterpreter } from 'sceneprint/testing';
  import { pdf } from './pdf.js';

  function toImage(input: Uint8Array) {
    const ppm = execFileSync('pdftoppm', ['-r', '72', '-'], { input });
    const [header, width, height] = /^P6\\s(\\d+) (\\d+)\\s255\\s/.exec(ppm.toString('latin1'))!;
    const data = [...ppm.subarray(header.length)].flatMap((byte, i) => (i % 3 === 2 ? [byte, 255] : byte));
    return { width: Number(width), height: Number(height), data };
  }
  writeFileSync('game.pdf', await pdf.render(view(newGame(42))));
  console.log(JSON.stringify(await checkInterpreter(pdf, { toImage })));`;

describe('the PDF example', () => {
  let [folder, problems] = ['', ''];
  beforeAll(async () => {
    const [pdf, html] = ['pdf', 'html'].map((name) => read(CHECKOUT, `examples/${name}.ts`));
    const files = { 'pdf.ts': pdf, 'html.ts': html, 'check.ts': check };
    folder = await compile('pdf', files, { types: ['node'], skipLibCheck: true });
    problems = await node(folder, 'check.js');
  });

  test('draws every sample, as Poppler sees it', () => expect(JSON.parse(problems)).toEqual([]));

  test('keeps text as text', async () => {
    expect(await run(folder, 'pdftotext', 'game.pdf', '-')).toBe('Score: 0');
  });
});
