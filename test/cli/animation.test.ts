// The command's animations of a user's own game.
import { readFileSync } from 'node:fs';
import { animatedSvg, keyed, rect } from 'sceneprint';
import { animatedWebp, apng, gif } from 'sceneprint/animate';
import { expect, test } from 'vitest';
import { fakeHost, sceneprint, scratch } from '../support/command';

/** Renders a log whose states are the scenes themselves. */
async function rendered(scenes: object[], flags: string[], view = '({ scene }) => scene') {
  const file = scratch();
  const log = file('log.jsonl', scenes.map((scene) => JSON.stringify({ scene })).join('\n'));
  const module = file('view.mjs', `export const view = ${view};`);
  const { status, err } = await sceneprint([
    'render',
    log,
    '--module',
    module,
    '-o',
    file('out'),
    ...flags,
  ]);
  return status === 0 ? readFileSync(file('out')) : err;
}

const SLIDE = [0, 30].map((x) => [
  rect(0, 0, 40, 9, 'navy'),
  ...keyed(1, [rect(x, 0, 9, 9, 'red')]),
]);

test.each([
  ['gif', gif],
  ['apng', apng],
  ['animated-svg', animatedSvg],
])('--tween gives the %s that the option gives', async (format, animator) => {
  const expected = Buffer.from(animator({ tween: 80 }).render(SLIDE) as any);
  expect(await rendered(SLIDE, ['--format', format, '--tween', '80'])).toEqual(expected);
});

const GROWING = [
  [],
  [rect(5, 5, 9, 9, 'red')],
  [rect(5, 5, 30, 9, 'red')],
  [rect(5, 9, 9, 20, 'red')],
];

test.each([
  ['gif', gif],
  ['apng', apng],
  ['animated-webp', animatedWebp],
  ['animated-svg', animatedSvg],
])('a drawing that grows is whole as %s', async (format, animator) => {
  const expected = animator({ width: 70 }).render(GROWING, { width: 35, height: 29 });
  const made = await rendered(GROWING, ['--format', format, '--width', '70']);
  expect(made).toEqual(Buffer.from(expected as any));
});

test('only the turns that are drawn set the size', async () => {
  const expected = gif().render(GROWING.slice(0, 3), { width: 35, height: 14 });
  expect(await rendered(GROWING, ['--format', 'gif', '--to', '2'])).toEqual(expected);
});

test('a drawing that grows is whole from one pipe into another', async () => {
  const module = scratch()('view.mjs', 'export const view = ({ scene }) => scene;');
  const host = fakeHost();
  host.stdin.end(GROWING.map((scene) => JSON.stringify({ scene })).join('\n'));
  const { bytes } = await sceneprint(['render', '-', '--module', module, '--format', 'gif'], host);
  expect(Buffer.from(bytes)).toEqual(gif().render(GROWING));
});

test('a log that does not grow is viewed once, and one with nothing to draw is refused', async () => {
  const once = '((n) => ({ scene }) => (n++ < 2 ? scene : null))(0)';
  expect(await rendered(SLIDE, ['--format', 'gif'], once)).toEqual(gif().render(SLIDE));
  expect(await rendered([[], []], ['--format', 'gif'])).toContain('nothing to draw');
});

test('--tween is refused for a still, and when it is no time', async () => {
  expect(await rendered(SLIDE, ['--format', 'png', '--tween', '80'])).toContain(
    '--tween does not apply to png',
  );
  expect(await rendered(SLIDE, ['--format', 'gif', '--tween', 'slow'])).toContain(
    '--tween: expected a number',
  );
});
