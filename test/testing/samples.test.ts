import { svg, viewportOf } from 'sceneprint';
import { checkInterpreter, samples } from 'sceneprint/testing';
import { expect, test } from 'vitest';
import { OPTIONAL } from '../support/handlers';
import { throughSkia } from '../support/peers';

test('names are distinct, and fit for file names', () => {
  const names = samples.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  for (const name of names) expect(name).toMatch(/^[a-z-]+$/);
});

test('every kind of node and every alignment is in some sample', () => {
  const shapes = samples.flatMap(({ scene }) => scene);
  expect(new Set(shapes.map((it) => (it.tag === 'Text' ? it.align : it.tag)))).toEqual(
    new Set(['Rect', ...OPTIONAL, 'left', 'center', 'right']),
  );
});

test.each(samples)('$name is probed on whole pixels in its viewport', (sample) => {
  const { width, height } = sample.viewport ?? viewportOf(sample.scene);
  const pixels = sample.probes.map(({ x, y }) => ({ x, y, w: 1, h: 1 }));
  for (const { x, y, w, h } of [...pixels, ...(sample.ink ?? []).map(({ area }) => area)]) {
    expect([x, y, width - x - w, height - y - h].every((n) => Number.isInteger(n) && n >= 0)).toBe(
      true,
    );
  }
  expect(Math.max(width, height)).toBeLessThanOrEqual(240);
});

test.each(samples)('$name gives the same picture after JSON', ({ scene, viewport }) => {
  const stored = JSON.parse(JSON.stringify(scene));
  expect(svg().render(stored, viewport)).toBe(svg().render(scene, viewport));
});

test('what an interpreter or a user does to samples does not reach the next check', async () => {
  const before = structuredClone(samples);
  await checkInterpreter({ render: (scene: any) => void scene.splice(0) });
  expect(samples).toEqual(before);

  const removed = (samples[0].scene as any).splice(0);
  const problems = await checkInterpreter({ render: throughSkia }, { toImage: (image) => image });
  (samples[0].scene as any).push(...removed);
  expect(problems).toEqual([]);
});
