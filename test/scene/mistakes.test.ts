import { circle, clip, pixels, polygon, sprite, stroke, svg } from 'sceneprint';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal';

const disc: any = circle(1, 1, 1, 'red');
const image: any = sprite(0, 0, ['r'], { r: 'red' }).image;
const line = { scene: [disc], box: { x: 0, y: 0, w: 2, h: 2 }, lines: ['o'] };
const drawing = (scene: any) => () => svg().render(scene);

test.each([
  [drawing([disc, [disc]]), /scene\[1\]: expected a shape, got an array; spread a list/],
  [drawing([line]), /scene\[0\]: .*with \.\.\.block\.scene/],
  [drawing(line), /scene: .*pass its \.scene/],
  [drawing([false]), /got false; to leave a shape out/],
  [drawing([null]), /got null; to leave a shape out/],
  [drawing([image]), /with pixels\(x, y, w, h, image\)/],
  [drawing([pixels(0, 0, 1, 1, Buffer.alloc(9) as any)]), /scene\[0\]\.image: .*loadImage/],
  [drawing([pixels(0, 0, 1, 1, new ArrayBuffer(9) as any)]), /loadImage/],
  [
    drawing([polygon([[0, 0]] as any, 'red')]),
    /points\[0\]: expected a point \{ x, y \}, got an array/,
  ],
  [() => stroke([[0, 0]] as any, 1, 'red'), /outline\[0\]: expected a point/],
  [() => clip(image, disc), /clip scene: .*with pixels\(x, y, w, h, image\)/],
  [() => clip([disc], [disc, disc]), /clip to: expected one figure, a box or typeset text/],
])('a common mistake is told what to write (%#)', (act, message) => {
  expect(refusal(act)).toMatch(/^INVALID_SCENE /);
  expect(refusal(act)).toMatch(message);
});

test.each([
  ['a scene as the options', () => svg([disc] as any), '.render(scene)'],
  ['pixels as the viewport', () => svg().render([disc], { width: 256 } as any), 'png({ width })'],
])('the error for %s says what to write', (_, act, hint) => {
  expect(refusal(act)).toContain(hint);
});
