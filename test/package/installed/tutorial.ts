// The tutorial as a reader follows it: its files in one folder, and its commands in order. With
// UPDATE=1, the pictures that this makes replace those of the page.
import { copyFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { playGif } from '../../support/animations';
import { decodePng } from '../../support/decode';
import { sameBytes } from '../../support/reference';
import { CHECKOUT, read, run, WORKSHOP, write } from './project';

const page = read(CHECKOUT, 'docs/tutorial.md');
const framesOf = (file: string) =>
  file.endsWith('.gif') ? playGif(readFileSync(file)) : [decodePng(readFileSync(file))];

function expectSamePicture(made: string, shown: string) {
  const [frames, expected] = [made, shown].map(framesOf);
  expect(frames).toHaveLength(expected.length);
  expect(
    frames.every(({ data }, i) => sameBytes(data, expected[i].data)),
    made,
  ).toBe(true);
}

async function follow(tutorial: string, folder: string) {
  const blocks = (fence: string) =>
    [...tutorial.matchAll(new RegExp(`^\`\`\`${fence}\n([^]*?)^\`\`\`$`, 'gm'))].map(
      ([, code]) => code,
    );
  const files = blocks('js').map((code) => [/^\/\/ (\S+\.mjs)\n/.exec(code)![1], code]);
  write(folder, Object.fromEntries(files));
  for (const commands of blocks('sh')) {
    await run(folder, 'sh', '-ec', commands.replace('npx ', 'npx --no -- '));
  }
  return folder;
}

test.each(['1.1.0', '2.0.0'])('the programs of the tutorial of %s still run', async (version) => {
  const released = read(CHECKOUT, `fixtures/released/${version}/tutorial.md`);
  const folder = write(join(WORKSHOP, `tutorial-${version}`), {});
  symlinkSync(join(WORKSHOP, 'node_modules'), join(folder, 'node_modules'));
  await follow(released, folder);
  expectSamePicture(join(folder, 'from-log.gif'), join(folder, 'replay.gif'));
});

test('the tutorial runs, and makes the pictures that it shows', async () => {
  const folder = await follow(page, WORKSHOP);
  const pictures = [...page.matchAll(/\((pictures\/tutorial-(\S+))\)/g)];
  expect(pictures).toHaveLength(4);
  for (const [, link, name] of pictures) {
    const [made, shown] = [join(folder, name), join(CHECKOUT, 'docs', link)];
    if (process.env.UPDATE) copyFileSync(made, shown);
    expectSamePicture(made, shown);
  }
  expectSamePicture(join(folder, 'from-log.gif'), join(folder, 'replay.gif'));
});
