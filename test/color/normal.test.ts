// Many more spellings are held against Chromium, in test/browser/pictures.test.ts.
import { ansi, ascii, defineInterpreter, parseScene, rect, svg, type Scene } from 'sceneprint';
import { png, rgba } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { decodePng, pixelAt } from '../support/decode';
import { throughResvg, throughSkia } from '../support/peers';
import { refusal } from '../support/refusal';

const normal = (css: string) => (parseScene([rect(0, 0, 1, 1, css)])[0] as any).color;

test.each([
  ['RebeccaPurple', '#663399'],
  [' red\n', '#ff0000'],
  ['transparent', '#00000000'],
  ['#AbC', '#aabbcc'],
  ['#abc8', '#aabbcc88'],
  ['#112233FF', '#112233'],
  ['rgba(1, 2, 3, 0.2)', '#01020333'],
  ['RGB(100% 20% 0% / 40%)', '#ff330066'],
  ['rgb(300 -5 1.4)', '#ff0001'],
  ['hsl(0.5turn 100% 50%)', '#00ffff'],
  ['hsl(30 -20% 40%)', '#666666'],
  ['hwb(0 20% 20%)', '#cc3333'],
  ['hwb(90 -20% 10%)', '#73e600'],
  ['rgb(128 none none / none)', '#80000000'],
  ['rgb(1\r\n2\r\n3)', '#010203'],
  ['color(display-p3-linear 1 0 0)', '#ff0000'],
  ['lab(100 0 0)', '#ffffff'],
  ['color(srgb 0.2 0.4 0.6)', '#336699'],
])('%j is %s', (css, hex) => expect(normal(css)).toBe(hex));

test.each([
  '',
  'gren',
  'add',
  '123',
  '#12',
  'rgb(1px 2 3)',
  'lch(50% 20deg 20)',
  'currentcolor',
  'url(#a)',
  'color-mix(in srgb, red, blue)',
  'rgb(calc(1) 2 3)',
  '__proto__',
  'red"',
])('%j is no colour', (css) => expect(refusal(() => normal(css))).toContain('is not a CSS colour'));

const afterRed = (css: string) => [rect(0, 0, 4, 4, 'red'), rect(0, 0, 4, 4, css)];
const PAINTERS = [
  (scene: Scene) => throughResvg(svg().render(scene)),
  (scene: Scene) => throughSkia(scene),
  (scene: Scene) => decodePng(png().render(scene)),
  (scene: Scene) => rgba().render(scene),
];

test.each([
  ['hsl(120deg 60% 40%)', [41, 163, 41, 255]],
  ['oklch(0.7 0.2 140)', [77, 186, 48, 255]],
])('%s is the same from every interpreter', (css, expected) => {
  for (const paint of PAINTERS) expect(pixelAt(paint(afterRed(css)), 2, 2)).toEqual(expected);
});

test('a wrong colour is the same error from every interpreter', () => {
  const custom = defineInterpreter({ shapes: { Rect: String, Text: String }, combine: String });
  for (const render of [...PAINTERS, ascii().render, ansi().render, custom.render]) {
    expect(refusal(() => render(afterRed('gren')))).toBe(
      'INVALID_SCENE scene[1].color: "gren" is not a CSS colour',
    );
  }
});
