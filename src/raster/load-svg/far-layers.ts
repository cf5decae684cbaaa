// resvg draws an element with opacity, a clip, a mask or a filter on a layer of its own. If such a
// layer lies over twice the image's size from the corner of the one below, resvg ends the process.
// So one that is out of sight is removed, and any other is refused.
import { fail } from '../../check/expect';
import { grown, intersection, overlaps } from '../../geometry/boxes';
import type { Box, Point } from '../../geometry/plane';
import { extentsOf, type Extent } from './extents';
import { everyElement, placeOf, textIn, type Element } from './xml';

const LAYERING =
  /(?<![\w-])(opacity|clip-path|mask|filter|mix-blend-mode|isolation)\s*:(?!\s*(none|normal|auto|1(\.0*)?)\s*(?:[;}]|$))/;

/** In pixels. Beyond this, resvg's arithmetic on a layer's box is too coarse to foresee. */
const MOST_SIDE = 1 << 22;

/** Returns a function that tells whether an element may be drawn on a layer. */
function layerTest(root: Element): (element: Element) => boolean {
  const sheets = everyElement(root).filter(({ name }) => name === 'style');
  const rules = sheets
    .flatMap((sheet) => textIn(sheet).split('}'))
    .filter((it) => LAYERING.test(it));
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
      (element !== root && (name === 'svg' || name === 'symbol')) ||
      names.some((it) => selected.has(it)) ||
      [...attributes].some(([key, value]) => key !== 'href' && LAYERING.test(`${key}:${value}`))
    );
  };
}

/** Removes or refuses the layers of a document that resvg could not survive. */
export function removeFarLayers(root: Element, image: Box): void {
  const isLayer = layerTest(root);
  const reachOf = ({ x, y }: Point): Box => ({
    x: x - 2 * image.w,
    y: y - 2 * image.h,
    w: 4 * image.w,
    h: 4 * image.h,
  });
  const around = grown(image, Math.min(image.w, image.h) / 2);
  const removed = new Set<Element>();

  /** `owner` is the outermost `<use>` that draws this extent, for a copy cannot be removed alone. */
  function visit(extent: Extent, corner: Point, owner: Extent | undefined): void {
    const { element, box, outer, parts } = extent;
    const reach = reachOf(corner);
    const layered = isLayer(element);
    const isVast = !(Math.max(outer.w, outer.h) < MOST_SIDE);
    if (layered && (isVast || !overlaps(box, reach))) {
      const whole = owner ?? extent;
      if (isVast || overlaps(whole.outer, around)) {
        const cause =
          'it has opacity, a clip, a mask or a filter, in a group that reaches far outside the image';
        fail(
          placeOf(element),
          `${cause}, which resvg cannot draw: trim the artwork to its viewBox`,
          'UNSUPPORTED_FORMAT',
        );
      }
      removed.add(whole.element);
      return;
    }
    // A layer starts a little before its content, to leave room for smooth edges.
    const inner = layered ? intersection(grown(outer, 2), reach) : corner;
    for (const part of parts)
      visit(part, inner, owner ?? (element.name === 'use' ? extent : undefined));
  }

  const extent = extentsOf(root, image);
  if (extent) visit(extent, image, undefined);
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
