// The command's animations of a user's own game.
import { readFileSync } from 'node:fs';
import { animatedSvg, keyed, rect } from 'sceneprint';
import { apng, gif } from 'sceneprint/animate';
import { expect, test } from 'vitest';
import { sceneprint, scratch } from '../support/command';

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

test('--tween is refused for a still, and when it is no time', async () => {
  expect(await rendered(SLIDE, ['--format', 'png', '--tween', '80'])).toContain(
    '--tween does not apply to png',
  );
  expect(await rendered(SLIDE, ['--format', 'gif', '--tween', 'slow'])).toContain(
    '--tween: expected a number',
  );
});
