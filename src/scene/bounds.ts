// The boxes around checked nodes.
import { boxAround, grown, hasArea, intersection, NO_BOX, union } from '../geometry/boxes';
import { IDENTITY, isAxisAligned, multiply, transformBox, translation } from '../geometry/matrix';
import type { Matrix } from '../geometry/matrix';
import { outlineOf } from '../geometry/path/outline';
import type { Box } from '../geometry/plane';
import { reachOf } from '../geometry/stroke/style';
import { BLUR_REACH } from '../image/blur';
import { contoursUnder, outlined, pathMatrix, pathsOf, type Stroked } from './figures';
import { EM, type Glyphs, type Group, type Scene, type SceneNode } from './nodes';
import { inkBox, lineBox } from './text-metrics';

/** False for a node of no size, which draws nothing. */
export function hasSize(node: SceneNode): boolean {
  switch (node.tag) {
    case 'Rect':
    case 'Gradient':
      return node.w > 0 && node.h > 0;
    case 'Pixels':
      return node.w > 0 && node.h > 0 && node.image.width > 0 && node.image.height > 0;
    case 'Text':
      return node.size > 0 && node.text !== '';
    case 'Circle':
      return node.r > 0;
    case 'Polygon':
      return node.points.length > 2;
    case 'Path':
      return node.scale > 0 && node.stroke?.width !== 0 && outlineOf(node.d).segmentCount > 0;
    case 'Glyphs':
      return node.scale > 0 && node.glyphs.length > 0;
    case 'Group':
      return node.children.length > 0;
  }
}

/** The box around the outlines of a run's glyphs. */
function glyphBounds(run: Glyphs): Box {
  const boxes = run.outlines.map((d) => outlineOf(d).bounds);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { outline, x, y, scale = 1 } of run.glyphs) {
    const box = boxes[outline];
    left = Math.min(left, x + box.x * scale);
    top = Math.min(top, y + box.y * scale);
    right = Math.max(right, x + (box.x + box.w) * scale);
    bottom = Math.max(bottom, y + (box.y + box.h) * scale);
  }
  return transformBox(pathMatrix(run), { x: left, y: top, w: right - left, h: bottom - top });
}

/** A box that holds all that a node paints. It is quick to find, and may be generous. */
export function inkBounds(node: SceneNode & Stroked): Box {
  switch (node.tag) {
    case 'Rect':
    case 'Pixels':
    case 'Gradient':
      return node;
    case 'Circle':
      return { x: node.x - node.r, y: node.y - node.r, w: 2 * node.r, h: 2 * node.r };
    case 'Polygon':
      return boxAround(node.points);
    case 'Path':
      return transformBox(pathMatrix(node), outlineOf(node.d, node.stroke).bounds);
    case 'Text':
      return node.stroke
        ? grown(inkBox(node), (reachOf(node.stroke) * node.size) / EM)
        : inkBox(node);
    case 'Glyphs':
      return grown(glyphBounds(node), node.stroke ? reachOf(node.stroke) * node.scale : 0);
    case 'Group':
      return groupBounds(node, IDENTITY, 'ink') ?? NO_BOX;
  }
}

/**
 * - `layout`: the smallest box. A Text counts from its font's ascent to its descent, a shadow or a blur
 *   takes no room, and a bar of no height still has its width.
 * - `viewport`: the smallest box around what is drawn, with room for shadows and blurs.
 * - `ink`: as `inkBounds`.
 */
type Measure = 'layout' | 'viewport' | 'ink';

function groupBounds(group: Group, outer: Matrix, measure: Measure): Box | undefined {
  const { transform, stroke, clip, shadow, blur = 0 } = group;
  if (shadow && measure === 'layout') return undefined;
  let matrix = transform ? multiply(outer, transform) : outer;
  if (shadow) matrix = multiply(matrix, translation(shadow.x, shadow.y));
  const children = stroke
    ? group.children.filter(hasSize).map((it) => outlined(it, stroke, stroke.color))
    : group.children;
  let box = boundsUnder(children, matrix, measure);
  if (box && clip) {
    box = intersection(box, boundsUnder([clip], matrix, measure) ?? NO_BOX);
    if (!hasArea(box)) return undefined;
  }
  if (!box || measure === 'layout') return box;
  const reach = BLUR_REACH * (blur + (shadow?.blur ?? 0) / 2);
  const [a, b, c, d] = matrix;
  return reach > 0 ? grown(box, reach * Math.hypot(a, c), reach * Math.hypot(b, d)) : box;
}

function smallestBounds(
  node: Exclude<SceneNode, Group> & Stroked,
  matrix: Matrix,
): Box | undefined {
  if (node.tag === 'Text') {
    const strokeWidth = ((node.stroke?.width ?? 0) * node.size) / EM;
    return transformBox(matrix, grown(lineBox(node), strokeWidth / 2));
  }
  if (isAxisAligned(matrix) && !node.stroke) return transformBox(matrix, inkBounds(node));
  if (node.tag === 'Glyphs') return boundsUnder(pathsOf(node), matrix, 'layout');
  if (node.tag === 'Pixels' || node.tag === 'Gradient') return transformBox(matrix, node);
  const boxes = contoursUnder(node, matrix).map(boxAround);
  return boxes.length > 0 ? boxes.reduce(union) : undefined;
}

const isFlatBar = (node: SceneNode): boolean =>
  (node.tag === 'Rect' || node.tag === 'Gradient') && (node.w > 0 || node.h > 0);

/** The box around nodes under a transform. It is undefined if none of them counts. */
export function boundsUnder(nodes: Scene, matrix: Matrix, measure: Measure): Box | undefined {
  let around: Box | undefined;
  for (const node of nodes) {
    if (!hasSize(node) && !(measure === 'layout' && isFlatBar(node))) continue;
    let box: Box | undefined;
    if (node.tag === 'Group') box = groupBounds(node, matrix, measure);
    else if (measure === 'ink') box = transformBox(matrix, inkBounds(node));
    else box = smallestBounds(node, matrix);
    if (box) around = around ? union(around, box) : box;
  }
  return around;
}
