// The Text shapes of a scene, set in other fonts.
import { checked, limit } from '../check/expect';
import { checkScene } from '../scene/parse';
import { withHints, type Polygon, type Scene, type Shape, type Text } from '../scene/nodes';
import { leftOf } from '../scene/text-metrics';
import { Pen } from './draw';
import { typefaces, type Font } from './font';
import { MAX_TYPESET_CHARACTERS } from './limits';
import { wholeLine } from './line';
import { paragraphOf } from './paragraph';
import type { Typeface } from './typeface';

/** Refuses a scene whose Texts would take too long to typeset. */
export function checkCharacters(scene: Scene): void {
  const count = scene.reduce((sum, it) => sum + (it.tag === 'Text' ? it.text.length : 0), 0);
  checked('LIMIT_EXCEEDED', () =>
    limit(count, 'scene', MAX_TYPESET_CHARACTERS, 'characters to typeset'),
  );
}

/**
 * A function that turns the normalised Texts of one scene into Polygons. A Text runs left to right
 * as a whole, as it does in SVG and on a canvas. `scale` is how much the scene has been enlarged.
 */
export function textSetter(
  fonts: readonly Typeface[],
  pen = new Pen('scene'),
  scale = 1,
): (text: Text) => Polygon[] {
  return (text) => {
    const sized = fonts.map((font) => font.atSize(text.size / scale));
    const line = wholeLine(paragraphOf(text.text, sized, 'ltr'));
    return pen.draw(line, leftOf(text, line.width * text.size), text.y, text.size, text.color);
  };
}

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
  return shapes.flatMap<Shape>((shape) =>
    shape.tag === 'Text' ? set(shape).map((part) => withHints(part, shape)) : shape,
  );
}
