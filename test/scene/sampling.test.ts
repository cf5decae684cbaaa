import { describe, expect, it } from 'vitest';
import { diff, parseScene, pixels, rect, scale, tile, translate } from '../../src/index';

const data = Uint8ClampedArray.of(255, 0, 0, 255, 0, 0, 255, 255);
const shape = (sampling?: any) => pixels(0, 0, 20, 10, { width: 2, height: 1, data, sampling });
const imagesOf = (scene: any) => scene.flatMap((it: any) => it.image ?? []);
const stored = (scene: unknown) => JSON.parse(JSON.stringify(scene));

describe.each(['smooth', 'sharp'])('sampling %s', (sampling) => {
  it('survives JSON, moving and tiling', () => {
    const scene = [rect(0, 0, 20, 10, 'white'), shape(sampling)];
    for (const made of [parseScene(stored(scene)), scale(translate(scene, 1, 1), 2), tile([scene])])
      expect(imagesOf(made)).toMatchObject([{ sampling }]);
  });

  it('is read in any letter case', () => {
    expect(imagesOf(parseScene([shape(sampling.toUpperCase())]))[0].sampling).toBe(sampling);
  });

  it('is kept apart for images that share their bytes', () => {
    const read = imagesOf(parseScene([shape(), shape(sampling), shape()]));
    expect(read.map((it: any) => it.sampling)).toEqual([undefined, sampling, undefined]);
  });

  it('makes a difference to diff', () => {
    expect(diff([shape()], [shape(sampling)])).toEqual([{ x: 0, y: 0, w: 20, h: 10 }]);
    expect(diff([shape(sampling)], stored([shape(sampling)]))).toEqual([]);
  });
});

it('an image without sampling does not gain the key', () => {
  expect(Object.keys(shape().image)).toEqual(['width', 'height', 'data']);
});

it.each(['4:2:0', 2, null, {}])('a stored scene whose image has the sampling %j opens', (stray) => {
  const scene = [{ ...shape(), image: { width: 2, height: 1, data, sampling: stray, id: 7 } }];
  expect(parseScene(scene)).toStrictEqual([shape()]);
  expect(parseScene(stored(scene))).toStrictEqual([shape()]);
});
