// The interpreters that earlier releases taught know five shapes at most. They must draw every node.
// Needs pdftoppm (Debian: poppler-utils).
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../support/chromium';
import { decodePng, pixelAt } from '../../support/decode';
import { distance } from '../../support/reference';
import { CHECKOUT, compile, node, read, run } from './project';

const [WIDTH, HEIGHT] = [400, 160];

const SCENE = `
  import { readFileSync } from 'node:fs';
  import { createRequire } from 'node:module';
  import * as s from 'sceneprint';
  import { loadFont, typeset } from 'sceneprint/text';

  const font = loadFont(readFileSync(createRequire(import.meta.url).resolve('sceneprint/font.ttf')));
  const square = (x: number, y: number, color: string) => s.rect(x, y, 40, 40, color);
  export const scene: s.Scene = [
    s.rect(0, 0, ${WIDTH}, ${HEIGHT}, 'white'),
    s.path('M10 10h60v60h-60z M30 30h20v20h-20z', 'red', { rule: 'evenodd' }),
    s.stroke(s.circle(120, 40, 25, 'black'), 10, 'blue'),
    s.gradient(170, 10, 60, 60, ['red', 'blue'], { angle: 0 }),
    ...typeset(240, 70, 'H', { font, size: 80, color: 'green' }).scene,
    ...s.clip([square(320, 20, 'red')], s.circle(340, 40, 20, 'black')),
    ...s.fade([square(20, 100, 'black')], 0.5),
    ...s.shadow([square(100, 90, 'red')], { blur: 8, x: 0, y: 10, color: 'black' }),
    ...s.rotate([square(180, 100, 'blue')], Math.PI / 4, { x: 200, y: 120 }),
    ...s.tint([square(260, 100, 'white')], 'lime'),
    ...s.blur([square(340, 100, 'black')], 3),
  ];`;

const WHITE = [255, 255, 255];
/** A pixel, the colour that it must have, and by how much a channel may differ. */
const PROBES: [about: string, x: number, y: number, color: number[], within?: number][] = [
  ['a Path', 20, 40, [255, 0, 0]],
  ['its hole', 40, 40, WHITE],
  ['a stroke', 95, 40, [0, 0, 255]],
  ['inside the stroke', 120, 40, WHITE],
  ['a quarter along a Gradient', 185, 40, [189, 0, 66], 6],
  ['three quarters along it', 215, 40, [62, 0, 193], 6],
  ['the stem of an H', 249, 20, [0, 128, 0]],
  ['between its stems', 264, 20, WHITE],
  ['inside a clip', 340, 40, [255, 0, 0]],
  ['outside the clip', 322, 22, WHITE],
  ['half opacity', 40, 120, [127, 127, 127]],
  ['the middle of a shadow', 120, 120, [0, 0, 0]],
  ["the shadow's edge", 120, 140, [140, 140, 140], 20],
  ['the tip of a rotated square', 200, 96, [0, 0, 255]],
  ['where its corner was', 182, 102, WHITE],
  ['a tint', 280, 120, [0, 255, 0]],
  ['the middle of a blur', 360, 120, [0, 0, 0]],
  ["the blur's edge", 360, 140, [144, 144, 144], 20],
];

function expectScene(png: Buffer) {
  const picture = decodePng(png);
  for (const [about, x, y, color, within = 3] of PROBES) {
    const found = pixelAt(picture, x, y);
    const { worst } = distance({ data: found }, { data: [...color, 255] });
    expect.soft(worst, `${about} is ${found}`).toBeLessThanOrEqual(within);
  }
}

const released = (file: string) => read(CHECKOUT, 'fixtures/released', file);

/** The interpreters of the guides that write HTML. One that stayed the same is listed once. */
const GUIDES = new Map(
  ['2.0.0', '1.1.0', '1.0.0'].flatMap((version) =>
    ['boxes', 'html'].map((name) => {
      const programs = released(`${version}/programs.md`).split('```');
      const program = programs.find((it) => it.includes(`const ${name} = defineInterpreter`))!;
      const source = `${program.replace(/^ts\n/, '')} export default ${name};`;
      return [source, `${name}-${version}`];
    }),
  ),
);

describe('on a scene with every kind of node', () => {
  let [folder, tags] = ['', ''];
  beforeAll(async () => {
    const pages = [...GUIDES.values()].map(
      (name) =>
        `writeFileSync('${name}.html', (await import('./${name}.js')).default.render(scene));`,
    );
    const files = {
      ...Object.fromEntries([...GUIDES].map(([source, name]) => [`${name}.ts`, source])),
      'pdf.ts': released('1.0.0/pdf.ts'),
      'scene.ts': SCENE,
      'main.ts': `
        import { writeFileSync } from 'node:fs';
        import { pdf } from './pdf.js';
        import { scene } from './scene.js';
        ${pages.join('\n')}
        writeFileSync('scene.pdf', await pdf.render(scene));
        writeFileSync('tags.txt', [...new Set(scene.map(({ tag }) => tag))].sort().join());`,
    };
    folder = await compile('old-interpreters', files, { types: ['node'], skipLibCheck: true });
    await node(folder, 'main.js');
    tags = read(folder, 'tags.txt');
  });

  test('the builders gave those nodes', () => expect(tags).toBe('Glyphs,Gradient,Group,Path,Rect'));

  test.each([...GUIDES.values()])('%s draws it, as Chromium sees it', async (name) => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    await page.setContent(`<body style="margin:0">${read(folder, `${name}.html`)}`);
    expectScene(await page.screenshot());
  });

  test('the PDF example of 1.0.0 draws it, as Poppler sees it', async () => {
    await run(folder, 'pdftoppm', '-r', '72', '-png', '-singlefile', 'scene.pdf', 'scene');
    expectScene(readFileSync(join(folder, 'scene.png')));
  });
});
