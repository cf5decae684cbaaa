// The command, given scenes with Paths, Gradients, Glyphs and Groups.
import { GifReader } from 'omggif';
import { describe, expect, it } from 'vitest';
import { fakeHost, sceneprint, scratch } from '../support/command';
import { decodePng, pixelAt } from '../support/decode';
import { everyNode, PROBES } from '../support/every-node';

const STORED = JSON.stringify(everyNode());
const EXPECTED = PROBES.map(({ color }) => color);

const hex = (channels: number[]) => `#${Buffer.from(channels.slice(0, 3)).toString('hex')}`;
const probed = (image: { width: number; data: Uint8Array }) =>
  PROBES.map(({ x, y }) => hex(pixelAt(image, x, y)));

function render(content: string, ...flags: string[]) {
  const host = fakeHost();
  host.stdin.end(content);
  return sceneprint(['render', '-', ...flags], host);
}

const nested = (node: object, depth: number): object =>
  depth === 0 ? node : nested({ tag: 'Group', children: [node] }, depth - 1);

describe.each([
  ['a stored scene', () => []],
  [
    'a view',
    () => ['--module', scratch()('v.mjs', 'export const view = (it) => it;'), '--as', 'state'],
  ],
])('%s', (_, flags) => {
  it('is drawn in full as PNG and GIF', async () => {
    const png = await render(STORED, '--format', 'png', ...flags());
    expect(png.err).toBe('');
    expect(probed(decodePng(png.bytes))).toEqual(EXPECTED);

    const gif = new GifReader((await render(STORED, '--format', 'gif', ...flags())).bytes);
    const data = new Uint8Array(4 * gif.width * gif.height);
    gif.decodeAndBlitFrameRGBA(0, data);
    expect(probed({ width: gif.width, data })).toEqual(EXPECTED);
  });

  it('keeps its curves, gradient and opacity in SVG, and its words in characters', async () => {
    const { out } = await render(STORED, '--format', 'svg', ...flags());
    for (const part of ['evenodd', '<linearGradient', 'opacity="0.6"']) {
      expect(out.replace('opacity=".6"', 'opacity="0.6"')).toContain(part);
    }
    for (const format of ['txt', 'ansi']) {
      expect((await render(STORED, '--format', format, ...flags())).out).toMatch(/H.*i/);
    }
  });

  it('names the characters that no font has, at any depth', async () => {
    const text = { tag: 'Text', x: 0, y: 9, text: 'ᚠ', color: 'red', size: 9, align: 'left' };
    const { err } = await render(JSON.stringify([nested(text, 3)]), '--format', 'png', ...flags());
    expect(err).toContain('no font has ᚠ');
  });

  it('names the place of a mistake inside a Group', async () => {
    const scene = [nested({ tag: 'Circle', x: 0, y: 0, r: 1, color: 'gren' }, 2)];
    const { status, err } = await render(JSON.stringify(scene), ...flags());
    expect([status, err]).toEqual([
      1,
      expect.stringContaining('[0].children[0].children[0].color'),
    ]);
  });
});

it('reads a stored scene in any letter case, at any depth, and leaves path data as it is', async () => {
  const stroke = { width: 4, cap: 'round', join: 'bevel', dash: [] };
  const line = { tag: 'Path', x: 0, y: 0, scale: 1, d: 'M9 80h9V90', color: 'teal', stroke };
  const usual = JSON.stringify([nested({ tag: 'Group', children: [...everyNode(), line] }, 9)]);
  const shouted = usual.replace(/"[a-z]+"/gi, (word) =>
    word === '"Hi"' ? word : word.toUpperCase(),
  );
  const expected = await render(usual, '--format', 'png');
  expect(expected.status).toBe(0);
  expect(await render(shouted, '--format', 'png')).toEqual(expected);
});

it('refuses Groups that are nested deeper than the stack', async () => {
  const deep = `[${'{"tag":"Group","children":['.repeat(50_000)}${']}'.repeat(50_000)}]`;
  const { status, err } = await render(deep);
  expect([status, err]).toEqual([1, expect.stringContaining('over the limit')]);
  expect(err.length).toBeLessThan(2000);
});
