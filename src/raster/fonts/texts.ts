// resvg is only ever given the shipped font. A Text that needs more is replaced before it gets there.
import { contains, grown, overlaps } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { shapeBounds } from '../../scene/bounds';
import { cutShape } from '../../scene/device/cut';
import type { Polygon, Scene, Shape, Text } from '../../scene/shapes';
import { isPrintableAscii } from '../../scene/text-metrics';
import { checkCharacters, textSetter } from '../../text/texts';
import { inShippedFont, needsNoBox, visible, withBoxes } from './boxes';
import type { Fonts } from './loader';

/** resvg works in 32-bit floats, so a letter that reaches further outside than this is cut. */
const REACH = 4096;

/** U+FE0F asks for an emoji in colour, even one that the shipped font has in outline. */
const needsFonts = (line: string): boolean =>
  line.includes('\ufe0f') || !inShippedFont(visible(line).normalize('NFC'));

function shownPart(letter: Polygon, clip: Box): Shape[] {
  const bounds = shapeBounds(letter);
  if (!overlaps(bounds, clip)) return [];
  return contains(grown(clip, REACH), bounds) ? [letter] : cutShape(letter, grown(clip, 2));
}

/**
 * Shapes in output pixels, where each Text that the shipped font cannot show has become Polygons
 * through `fonts`, or has been given boxes if there are none.
 */
export function withDrawableText(shapes: Scene, fonts: Fonts, clip: Box): Scene {
  const isLacking = (shape: Shape): shape is Text =>
    shape.tag === 'Text' &&
    !isPrintableAscii(shape.text) &&
    (fonts ? needsFonts(shape.text) : !needsNoBox(shape.text));
  const lacking = new Set<Shape>(shapes.filter(isLacking));
  if (lacking.size === 0) return shapes;
  checkCharacters(shapes.filter((shape) => lacking.has(shape)));
  const set = fonts && textSetter(fonts(), clip);
  return shapes.flatMap((shape) => {
    if (shape.tag !== 'Text' || !lacking.has(shape)) return shape;
    return set ? set(shape).flatMap((it) => shownPart(it, clip)) : withBoxes(shape, clip);
  });
}
