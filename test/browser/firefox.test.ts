import { readFileSync } from 'node:fs';
import { samples } from 'sceneprint/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { reportFromFirefox } from '../support/firefox';
import { bundle } from '../support/page';
import { FONT_FILE } from '../support/peers';
import { BODY, HEAD } from './runtime/support';
import { expectSamePicture, sizeOf, WAYS } from './same-picture';

let report: any;

beforeAll(async () => {
  const orders = WAYS.flatMap(([how, scale]) =>
    samples.map((it) => [`${how} ${scale} ${it.name}`, it.name, how, sizeOf(it, scale)]),
  );
  report = await reportFromFirefox({
    '/': '<!doctype html><script type="module" src="/page.js"></script>',
    '/page.js': await bundle(new URL('firefox.page.ts', import.meta.url)),
    '/worker.js': await bundle(new URL('runtime/worker.ts', import.meta.url)),
    '/orders': JSON.stringify({ font: readFileSync(FONT_FILE, 'base64'), orders }),
  });
  expect(report.errors).toEqual([]);
});

describe.each(WAYS)('%s in Firefox at scale %s gives the picture that png gives', (how, scale) => {
  test.each(samples)('$name', (sample) => {
    // Firefox puts the top of an accented line two pixels higher than png does, at one size.
    const slack = sample.name === 'text-unicode' ? 2 : 1;
    expectSamePicture(sample, scale, report.pictures[`${how} ${scale} ${sample.name}`], slack);
  });
});

test('checkInterpreter passes canvas and svg in Firefox', () =>
  expect(report.conformance).toEqual([[], []]));

describe('mount in Firefox', () => {
  test('takes keys until it is stopped, and draws', () =>
    expect(report.steering).toEqual({
      cells: [HEAD, BODY],
      actions: [{ tag: 'Turn', direction: 'Up' }, { tag: 'Tick' }],
    }));

  test('holds a key for one tick at least', () =>
    expect(report.shortPress).toEqual({ held: false, met: 1 }));

  test('has a pixel for each of the display', () =>
    expect(report.sizes).toEqual({
      '': [400, 400, HEAD],
      'scale: 1.5': [600, 600, HEAD],
      'width: 300px': [300, 300, HEAD],
      'width: 300px; zoom: 2': [600, 600, HEAD],
    }));

  test('plays by the display, in the page and in a worker', () =>
    expect(report.live).toEqual([HEAD, HEAD]));
});
