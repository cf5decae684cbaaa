import { checked, list, mismatch, number } from '../../check/expect';
import { imageOf, type Image } from '../../image/image';
import { checkScene } from '../parse';
import type { Scene, Shape } from '../shapes';
import { deriving } from './made-images';

/** A normalised colour with its alpha multiplied. */
function fadedColor(color: string, opacity: number): string {
  const alpha = Math.round(parseInt(color.slice(7) || 'ff', 16) * opacity);
  return color.slice(0, 7) + (alpha === 255 ? '' : alpha.toString(16).padStart(2, '0'));
}

function fadedImage({ width, height, data, sampling }: Image, opacity: number): Image {
  const copy = new Uint8ClampedArray(data);
  for (let at = 3; at < copy.length; at += 4) copy[at] = Math.round(copy[at] * opacity);
  return imageOf(width, height, copy, sampling);
}

/**
 * A scene made translucent, by an `opacity` from 0 to 1. Each shape fades by itself, so shapes that
 * overlap show through each other.
 */
export function fade(scene: Scene, opacity: number): Scene {
  checked('INVALID_OPTION', () => {
    if (number(opacity, 'fade opacity') >= 0 && opacity <= 1) return;
    mismatch(opacity, 'fade opacity', 'a number from 0 to 1');
  });
  const derive = deriving();
  const faded = (shape: Shape): Shape => {
    if (opacity === 1) return shape;
    if (shape.tag !== 'Pixels') return { ...shape, color: fadedColor(shape.color, opacity) };
    const { image } = shape;
    return { ...shape, image: derive(image, `fade ${opacity}`, () => fadedImage(image, opacity)) };
  };
  const shapes = checkScene(scene);
  return checked('INVALID_SCENE', () => list(shapes, 'scene', (shape) => faded(shape as Shape)));
}
