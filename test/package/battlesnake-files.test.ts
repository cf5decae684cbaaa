// Real Battlesnake files, which the repository does not hold. Without them, this is skipped.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { sceneprint, scratch } from '../support/command';

const folder = fileURLToPath(new URL('../../../shared/battlesnake/', import.meta.url));
const present = existsSync(folder);
const names = present ? readdirSync(folder).filter((name) => /\.jsonl?$/.test(name)) : [];
const retiredIn = (name: string) => /^v(2017|2018)-/.exec(name)?.[1];

describe.skipIf(!present)('real Battlesnake files', () => {
  it('are there, with the two retired formats', () => {
    expect(names.flatMap((name) => retiredIn(name) ?? [])).toEqual(['2017', '2018']);
    expect(names.length).toBeGreaterThan(2);
  });

  it.each(names.filter(retiredIn))('%s is refused by the name of its format', async (name) => {
    const { status, err } = await sceneprint(['render', folder + name]);
    expect([status, err]).toEqual([
      1,
      expect.stringContaining(`retired ${retiredIn(name)} format`),
    ]);
  });

  it.each(names.filter((name) => !retiredIn(name)))('%s renders in every format', async (name) => {
    const path = scratch();
    const rendered = async (format: string, ...flags: string[]) => {
      const out = path(`out.${format}`);
      expect((await sceneprint(['render', folder + name, '-o', out, ...flags])).status).toBe(0);
      return readFileSync(out);
    };
    for (const format of ['png', 'svg', 'gif', 'apng']) {
      const picture = sharp(await rendered(format, '--width', '200', '--scoreboard'));
      expect((await picture.metadata()).width).toBe(200);
      expect((await picture.stats()).entropy).toBeGreaterThan(0.5);
    }
    for (const format of ['txt', 'ansi']) {
      expect(`${await rendered(format, '--scoreboard')}`).toMatch(/Turn \d+/);
    }
  });
});
