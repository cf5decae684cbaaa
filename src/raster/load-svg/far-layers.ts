// resvg draws each marker, and each element with opacity, a clip, a mask or a filter, on a layer of
// its own. If such a layer lies over twice the image's size from the corner of the one below, resvg
// ends the process. So one that is out of sight is removed, and any other is refused.
import { fail } from '../../check/expect';
import { contains, grown, intersection, overlaps } from '../../geometry/boxes';
import type { Box, Point } from '../../geometry/plane';
import { extentsOf, type Extent } from './extents';
import { everyElement, placeOf, textIn, type Element } from './xml';

const LAYERING =
  /(?<![\w-])(opacity|clip-path|mask|filter|mix-blend-mode|isolation)\s*:(?!\s*(none|normal|auto|1(\.0*)?)\s*(?:[;}]|$))/;
const MARKING = /(?<![\w-])marker(-start|-mid|-end)?\s*:\s*url/;
const MARKABLE = ['path', 'line', 'polyline', 'polygon'];
/** With one of these in `objectBoundingBox`, even a part that is out of sight changes the picture. */
const UNITS = ['clipPathUnits', 'maskContentUnits', 'primitiveUnits'];

/** In pixels. Beyond this, resvg's arithmetic on a layer's box is too coarse to foresee. */
const MAX_SIDE = 1 << 22;

/** What an element gets from those around it. */
interface Surroundings {
  /** The corner of the layer that it is drawn on. */
  readonly corner: Point;
  /** The outermost `<use>` or masked element that draws it, for a copy cannot be removed alone. */
  readonly owner: Extent | undefined;
  /** Whether it lies within a layer, and whether it inherits markers. */
  readonly layered: boolean;
  readonly marked: boolean;
}

/** Returns a function that tells whether an element may have a declaration, by an attribute or CSS. */
function declarationTest(root: Element, declaration: RegExp): (element: Element) => boolean {
  const sheets = everyElement(root).filter(({ name }) => name === 'style');
  const rules = sheets
    .flatMap((sheet) => textIn(sheet).split('}'))
    .filter((it) => declaration.test(it));
  // Any name, class or id in such a rule's selector may mean the element.
  const selected = new Set(rules.flatMap((rule) => rule.split('{')[0].match(/[\w-]+|\*/g) ?? []));
  return (element) => {
    const { name, attributes } = element;
    const names = [
      '*',
      name,
      attributes.get('id') ?? '',
      ...(attributes.get('class') ?? '').split(/\s+/),
    ];
    return (
      names.some((it) => selected.has(it)) ||
      [...attributes].some(([key, value]) => key !== 'href' && declaration.test(`${key}:${value}`))
    );
  };
}

/** The elements that show in the image as part of a group. Removing one would change every copy of that group. */
function shownIn(image: Box, { element, parts }: Extent, shown = new Set<Element>()): Set<Element> {
  for (const part of parts) {
    if (element.name !== 'use' && overlaps(part.most, image)) shown.add(part.element);
    shownIn(image, part, shown);
  }
  return shown;
}

/** Removes or refuses the layers of a document that resvg could not survive. */
export function removeFarLayers(root: Element, image: Box): void {
  const drawing = extentsOf(root, image);
  if (!drawing) return;
  const shown = shownIn(image, drawing);
  const hasEffect = declarationTest(root, LAYERING);
  const hasMarkers = declarationTest(root, MARKING);
  const isLayer = (element: Element): boolean =>
    hasEffect(element) || (element !== root && ['svg', 'symbol'].includes(element.name));
  const mayTrim = !everyElement(root).some(({ attributes }) =>
    UNITS.some((name) => attributes.get(name) === 'objectBoundingBox'),
  );
  const reachOf = ({ x, y }: Point): Box => ({
    x: x - 2 * image.w,
    y: y - 2 * image.h,
    w: 4 * image.w,
    h: 4 * image.h,
  });
  const around = grown(image, Math.min(image.w, image.h) / 2);
  const removed = new Set<Element>();

  /** Removes what draws an extent, if none of that can show, and otherwise refuses the file. */
  function leaveOut({ element }: Extent, whole: Extent, isVast: boolean): void {
    if (isVast || overlaps(whole.most, around) || shown.has(whole.element)) {
      fail(
        placeOf(element),
        'it has opacity, a clip, a mask, a filter or markers, and it or its group reaches far ' +
          'outside the image, which resvg cannot draw: trim the artwork to its viewBox',
        'UNSUPPORTED_FORMAT',
      );
    }
    removed.add(whole.element);
  }

  function visit(extent: Extent, outside: Surroundings): void {
    const { element, box, outer, most, parts, mask } = extent;
    const { corner, owner } = outside;
    const reach = reachOf(corner);
    const layered = isLayer(element);
    const marked = outside.marked || hasMarkers(element);
    const isVast = layered && !(Math.max(outer.w, outer.h) < MAX_SIDE);
    const hasFarMarker = marked && MARKABLE.includes(element.name) && !contains(reach, box);
    if (isVast || hasFarMarker || (layered && !overlaps(box, reach))) {
      return leaveOut(extent, owner ?? extent, isVast);
    }
    // The nearer parts of a layer may be hidden or empty, and then its far parts are all of it.
    const isFar = !shown.has(element) && !overlaps(most, reachOf(image));
    if (isFar && outside.layered && !owner && mayTrim) {
      return void removed.add(element);
    }
    const inside = {
      // A layer starts a little before its content, to leave room for smooth edges.
      corner: layered ? intersection(grown(outer, 2), reach) : corner,
      owner: owner ?? (element.name === 'use' ? extent : undefined),
      layered: layered || outside.layered,
      marked,
    };
    for (const part of parts) visit(part, inside);
    for (const part of mask) visit(part, { ...inside, owner: owner ?? extent, marked: false });
  }

  visit(drawing, { corner: image, owner: undefined, layered: false, marked: false });
  if (removed.has(root)) root.children = [];
  for (const parent of removed.size > 0 ? everyElement(root) : []) {
    // Within <defs> it is not drawn, but what refers to it still finds it.
    parent.children = parent.children.map((child) =>
      typeof child !== 'string' && removed.has(child)
        ? { ...child, name: 'defs', attributes: new Map(), children: [child] }
        : child,
    );
  }
}
