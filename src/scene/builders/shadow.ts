import { checked, nonNegative, number } from '../../check/expect';
import { optionsOf } from '../../check/options';
import { color } from '../../color/normal';
import { pack } from '../../color/packed';
import { cornersOf, grown, union, wholePixels } from '../../geometry/boxes';
import { limitSize } from '../../geometry/path/subpath';
import type { Box } from '../../geometry/plane';
import { contentOf } from '../../image/content';
import { placedIn } from '../../image/recipes';
import { REACH, shadowOf, silhouette, type Caster } from '../../image/shadow';
import { hasSize, shapeBounds } from '../bounds';
import { charactersOf } from '../characters';
import { keyOf, SHADOW_KEY, withHints } from '../nodes';
import type { Pixels, Scene, Shape, Text } from '../nodes';
import { advanceOf, lineBox } from '../text-metrics';
import { transformed } from '../transformed';
import { sceneArgument, type Figure } from './arguments';
import { outlineOf } from './clip';
import { boxWithin, dataSize, pointWithin, rounded, withContents, withImages } from './derived';
import { circle, polygon, text } from './shapes';
import { fadedColor } from './transform';

/** How {@link shadow} falls. The numbers mean what they do in CSS's `box-shadow`. */
export interface ShadowOptions {
  /** How far the edge fades to each side of where it would be. 8 by default; 0 gives a hard edge. */
  readonly blur?: number | undefined;
  /** How far to the right it falls. 0 by default. */
  readonly x?: number | undefined;
  /** How far down it falls. 0 by default. */
  readonly y?: number | undefined;
  /** Half-transparent black by default. */
  readonly color?: string | undefined;
}

type Solid = Figure | Pixels;

const alphaOf = (hex: string): number => (pack(hex) >>> 24) / 255;

const castersIn = (box: Box, shapes: readonly Solid[]): Caster[] =>
  shapes.map((shape) =>
    shape.tag === 'Pixels'
      ? { content: contentOf(shape.image), place: boxWithin(box, shape) }
      : {
          outline: outlineOf(shape).map((it) => pointWithin(box, it)),
          alpha: alphaOf(shape.color),
        },
  );

function boundsOfAll(shapes: Scene): Box {
  const box = shapes.map(shapeBounds).reduce(union);
  limitSize(Math.max(box.w, box.h), 'shadow scene');
  return box;
}

/** The shadow of shapes whose outlines are known. */
function solidShadow(shapes: readonly Solid[], sigma: number, paint: string): Shape[] {
  if (shapes.length === 0) return [];
  // Hard shadows that cannot darken each other need no image.
  const isFlat = shapes.length === 1 || paint.length === 7;
  if (sigma === 0 && isFlat && shapes.every((it) => it.tag !== 'Pixels')) {
    return shapes.map((it) => ({ ...it, color: fadedColor(paint, alphaOf(it.color)) }));
  }
  const box = grown(boundsOfAll(shapes), REACH * sigma);
  if (!(box.w > 0 && box.h > 0)) return [];
  const spread = { x: rounded(sigma / box.w), y: rounded(sigma / box.h) };
  const image = shadowOf(castersIn(box, shapes), spread, pack(paint), dataSize(box));
  return [{ tag: 'Pixels', ...box, image }];
}

// The outlines of a Text's letters are known only to whoever draws it. So it casts its shadow as
// faint copies of itself, or, where the blur leaves nothing to read, as a faint bar.

const COPIES = 24;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** A standard deviation of this many ems blurs letters into each other. */
const ILLEGIBLE = 0.25;
/** About how much of a character's box is ink. */
const INK = 0.3;
/** Cells along each side of the grid on which a Text is found to lie within opaque shapes. */
const GRID = { x: 0, y: 0, w: 256, h: 256 };

/** The Texts that add to the silhouette of `solids`: not those on a card. */
function standingOut(texts: readonly Text[], solids: readonly Solid[]): readonly Text[] {
  if (texts.length === 0 || solids.length === 0) return texts;
  const box = boundsOfAll([...solids, ...texts]);
  const mask = silhouette(castersIn(box, solids), GRID, GRID);
  return texts.filter((it) => {
    const { x, y, w, h } = wholePixels(placedIn(GRID, boxWithin(box, lineBox(it))));
    for (let row = y; row < y + h; row++) {
      for (let column = x; column < x + w; column++) {
        if (!(mask[row * GRID.w + column] > 0.99)) return true;
      }
    }
    return false;
  });
}

/** A Text as the words that can be copied in one colour, and shapes that stand in for the rest. */
function partsOf(shape: Text, sigma: number): (Text | Figure)[] {
  const { y, size, color } = shape;
  const parts: (Text | Figure)[] = [];
  let [pen, start, letters] = [lineBox(shape).x, 0, ''];
  const endLetters = (): void => {
    if (letters) parts.push(text(start, y, letters, color, size));
    letters = '';
  };
  for (const character of charactersOf(shape.text)) {
    const w = advanceOf(character) * size;
    if (w === size && /\p{Emoji}/u.test(character)) {
      endLetters();
      parts.push(circle(pen + w / 2, y - 0.35 * size, 0.48 * size, color));
    } else if (sigma < ILLEGIBLE * size) {
      if (!letters) start = pen;
      letters += character;
    } else if (character.trim()) {
      const bar = { x: pen, y: y - 0.68 * size, w, h: 0.7 * size };
      parts.push(polygon(cornersOf(bar), fadedColor(color, INK)));
    }
    pen += w;
  }
  endLetters();
  return parts;
}

/** Copies that lie in a spiral as thickly as a Gaussian is high. */
function copiesOf(shape: Text, sigma: number, paint: string): Shape[] {
  const alpha = alphaOf(paint) * alphaOf(shape.color);
  if (sigma === 0) return [{ ...shape, color: fadedColor(paint, alphaOf(shape.color)) }];
  // About a third of the copies overlap in the darkest places, and there they add up rightly.
  const each = 1 - (1 - alpha / 3) ** (3 / COPIES);
  const copy = { ...shape, color: fadedColor(paint.slice(0, 7), Math.max(each, 1 / 255)) };
  const count = Math.round((COPIES * each) / alphaOf(copy.color));
  return Array.from({ length: count }, (_, i) => {
    const away = sigma * Math.sqrt(-2 * Math.log(1 - (i + 0.5) / count));
    return transformed(
      copy,
      1,
      away * Math.cos(i * GOLDEN_ANGLE),
      away * Math.sin(i * GOLDEN_ANGLE),
    );
  });
}

function shadowOfAll(shapes: Scene, sigma: number, paint: string): Shape[] {
  const solids = shapes.filter((it) => it.tag !== 'Text');
  const texts = shapes.filter((it) => it.tag === 'Text');
  const parts = standingOut(texts, solids).flatMap((it) => partsOf(it, sigma));
  return [
    ...solidShadow([...solids, ...parts.filter((it) => it.tag !== 'Text')], sigma, paint),
    ...parts.flatMap((it) => (it.tag === 'Text' ? copiesOf(it, sigma, paint) : [])),
  ];
}

/**
 * The shadow that a scene casts, alone, to put under the scene. The shadow of a keyed thing has a
 * key of its own, so it moves with the thing in a `tween`.
 *
 * @example
 * ```ts
 * const card = [roundRect(40, 40, 320, 160, 16, 'white')];
 * const scene = [rect(0, 0, 400, 240, 'ivory'), ...shadow(card, { blur: 24, y: 8 }), ...card];
 * ```
 */
export function shadow(scene: Scene, options: ShadowOptions = {}): Scene {
  const { sigma, x, y, paint } = checked('INVALID_OPTION', () => {
    const given = optionsOf(options, ['blur', 'x', 'y', 'color'], 'shadow options');
    const blur = nonNegative(given.blur ?? 8, 'shadow blur');
    limitSize(blur, 'shadow blur');
    return {
      sigma: blur / 2,
      x: number(given.x ?? 0, 'shadow x'),
      y: number(given.y ?? 0, 'shadow y'),
      paint: color(given.color ?? '#00000080', 'shadow color'),
    };
  });
  const things = new Map<Shape['key'], Shape[]>();
  for (const shape of withContents(sceneArgument('shadow', scene).filter(hasSize))) {
    if (!things.get(keyOf(shape))?.push(shape)) things.set(keyOf(shape), [shape]);
  }
  const shadows = [...things].flatMap(([key, shapes]) => {
    const hints = key === undefined ? {} : { key: SHADOW_KEY + JSON.stringify(key) };
    const cast = checked('INVALID_SCENE', () => shadowOfAll(shapes, sigma, paint));
    return cast.map((shape) => withHints(transformed(shape, 1, x, y), hints));
  });
  return withImages(shadows);
}
