import { circle, pixels, rect } from 'sceneprint';
import { apng } from 'sceneprint/animate';
import { loadImage } from 'sceneprint/image';
import { png, rgba } from 'sceneprint/png';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Painter } from '../../../src/raster/paint/painter';
import { playApng } from '../../support/animations';
import { sameBytes } from '../../support/reference';

test('only the squares that a sprite leaves and enters are painted again', () => {
  const sprite = loadImage(png().render([circle(20, 20, 20, 'red')]));
  const board = (...places: number[]) => [
    rect(0, 0, 80, 10, 'navy'),
    ...places.map((x) => pixels(x, 0, 10, 10, sprite)),
  ];
  const scenes = [board(0, 20, 70), board(0, 50, 70)];
  const paint = vi.spyOn(Painter.prototype, 'paint');
  onTestFinished(() => paint.mockRestore());

  const [, moved] = playApng(apng().render(scenes));
  expect(paint.mock.calls.map(([, { x, w }]) => [x, w])).toEqual([
    [0, 80],
    [20, 10],
    [50, 10],
  ]);
  expect(sameBytes(moved.data, rgba().render(scenes[1]).data)).toBe(true);
});
