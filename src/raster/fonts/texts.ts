// resvg is only ever given the shipped font. A Text that needs more is replaced before it gets there.
import { contains, grown, overlaps } from '../../geometry/boxes';
import type { Box } from '../../geometry/plane';
import { shapeBounds } from '../../scene/bounds';
import { charactersOf } from '../../scene/characters';
import { cutShape } from '../../render/cut';
import type { Polygon, Scene, Shape, Text } from '../../scene/nodes';
import { hasColorEmoji, isPrintableAscii } from '../../scene/text-metrics';
import { Pen } from '../../text/draw';
import { missingIn, wholeLine } from '../../text/line';
import { paragraphOf } from '../../text/paragraph';
import { inShippedFont, visible } from '../../text/shipped-fonts';
import { checkCharacters, textSetter } from '../../text/texts';
import type { Fonts } from './loader';
import { piecesOf, shownFor } from './pieces';

/** resvg works in 32-bit floats, so a letter that reaches further outside than this is cut. */
const REACH = 4096;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** resvg would put some accents on the next letter, unless the font has them whole with their own. */
const hasLooseMarks = (line: string): boolean =>
  /[\u0300-\u036f]/.test(line.normalize('NFC')) ||
  [...line].some((it) => !inShippedFont(it) && /[\u0300-\u036f]/.test(it.normalize('NFD')));

const needsMore = (line: string): boolean =>
  !isPrintableAscii(line) &&
  (hasColorEmoji(line) || !inShippedFont(visible(line).normalize('NFC')) || hasLooseMarks(line));

const needsShaping = (line: string, { own }: Fonts): boolean =>
  own.length > 0 || RIGHT_TO_LEFT.test(line) || hasLooseMarks(line);

function shownPart(piece: Polygon | Text, clip: Box): Shape[] {
  if (piece.tag === 'Text') return [piece];
  const bounds = shapeBounds(piece);
  if (!overlaps(bounds, clip)) return [];
  return contains(grown(clip, REACH), bounds) ? [piece] : cutShape(piece, grown(clip, 2));
}

/**
 * Shapes in output pixels, where each Text holds only boxes and what the shipped font has. `scale` is
 * the pixels in a unit of the scene.
 */
export function withDrawableText(shapes: Scene, fonts: Fonts, content: Box, scale: number): Scene {
  const lacking = new Set(shapes.filter((it) => it.tag === 'Text' && needsMore(it.text)));
  if (lacking.size === 0) return shapes;
  checkCharacters([...lacking]);
  const pen = new Pen('scene', content);
  return shapes.flatMap((shape) => {
    if (shape.tag !== 'Text' || !lacking.has(shape)) return shape;
    const pieces = needsShaping(shape.text, fonts)
      ? textSetter([fonts.shipped(), ...fonts.own], pen, scale)(shape)
      : piecesOf(shape, content, pen);
    return pieces.flatMap((it) => shownPart(it, content));
  });
}

/** The characters of a Text's line that are drawn as boxes. */
export function boxesIn(line: string, fonts: Fonts): string[] {
  if (!needsMore(line)) return [];
  return needsShaping(line, fonts)
    ? missingIn([wholeLine(paragraphOf(line, [fonts.shipped(), ...fonts.own], 'ltr'))])
    : charactersOf(line).filter((it) => shownFor(it) === undefined);
}
