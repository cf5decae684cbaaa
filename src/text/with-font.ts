import { checked } from '../check/expect';
import { checkScene } from '../scene/parse';
import type { Scene, Shape } from '../scene/shapes';
import { typefaces, type Font } from './font';
import { checkCharacters, textSetter } from './texts';

/**
 * A scene with each Text set in your own font, or in several in order of preference. Its place,
 * size, colour and alignment stay.
 *
 * @example
 * ```ts
 * png().render(withFont(view(state), [inter, emoji]));
 * ```
 */
export function withFont(scene: Scene, font: Font | readonly Font[]): Scene {
  const set = textSetter(checked('INVALID_OPTION', () => typefaces(font, 'font')));
  const shapes = checkScene(scene);
  checkCharacters(shapes);
  return shapes.flatMap<Shape>((shape) => (shape.tag === 'Text' ? set(shape) : shape));
}
