// Needs pdftoppm and pdftotext (Debian: poppler-utils).
import { beforeAll, describe, expect, test } from 'vitest';
import { APP, CHECKOUT, compile, node, read, run } from './project';

const check = `
  import { execFileSync } from 'node:child_process';
  import { writeFileSync } from 'node:fs';
  import { newGame, view } from 'sceneprint';
  import { checkInterpreter } from 'sceneprint/testing';
  import { pdf } from './pdf.js';
  import { pdf as released } from './released.js';

  function toImage(input: Uint8Array) {
    const ppm = execFileSync('pdftoppm', ['-r', '72', '-'], { input });
    const [header, width, height] = /^P6\\s(\\d+) (\\d+)\\s255\\s/.exec(ppm.toString('latin1'))!;
    const data = [...ppm.subarray(header.length)].flatMap((byte, i) => (i % 3 === 2 ? [byte, 255] : byte));
    return { width: Number(width), height: Number(height), data };
  }
  writeFileSync('game.pdf', await pdf.render(view(newGame(42))));
  console.log(JSON.stringify([await checkInterpreter(pdf, { toImage }), await checkInterpreter(released, { toImage })]));`;

describe('the PDF example', () => {
  let [folder, problems] = ['', ''];
  beforeAll(async () => {
    const [pdf, html] = ['pdf', 'html'].map((name) =>
      read(APP, `node_modules/sceneprint/examples/${name}.ts`),
    );
    const released = read(CHECKOUT, 'fixtures/released/1.0.0/pdf.ts');
    const files = { 'pdf.ts': pdf, 'html.ts': html, 'released.ts': released, 'check.ts': check };
    folder = await compile('pdf', files, { types: ['node'], skipLibCheck: true });
    problems = await node(folder, 'check.js');
  });

  test('draws every sample, as Poppler sees it, and so does that of 1.0 to 2.0', () =>
    expect(JSON.parse(problems)).toEqual([[], []]));

  test('keeps text as text', async () => {
    expect(await run(folder, 'pdftotext', 'game.pdf', '-')).toBe('Score: 0');
  });
});
