import { checked, fail, functions } from '../check/expect';
import { MAX_PIECES } from '../check/limits';
import type { Viewport } from '../geometry/plane';
import { maxSpans } from '../geometry/spans';
import { Lowering, type GroupStyle, type Handled, type Lowered } from '../render/lower';
import {
  circleToPolygon,
  coarsened,
  pixelsToRects,
  polygonToRects,
  stripsOf,
} from '../render/rects';
import { hasSize } from '../scene/bounds';
import { checkScene } from '../scene/check';
import type { Circle, Glyphs, Gradient, Path, Pixels, Polygon, Rect, Text } from '../scene/nodes';
import { viewportFor } from '../scene/viewport';
import type { Interpreter } from './interpreter';

/** The parts from which {@link defineInterpreter} makes an interpreter. */
export interface InterpreterDefinition<Part, T> {
  /**
   * What each kind of node becomes. Handlers get checked, normalised nodes, and none that has no size
   * or lies outside the viewport. A node with no handler is lowered until it reaches one.
   */
  readonly shapes: {
    readonly Rect: (rect: Rect) => Part;
    readonly Text: (text: Text) => Part;
    /** Without it, a Polygon. */
    readonly Circle?: (circle: Circle) => Part;
    /** Without it, Rects. */
    readonly Polygon?: (polygon: Polygon) => Part;
    /** Without it, Rects: one for each unit at most. */
    readonly Pixels?: (pixels: Pixels) => Part;
    /** Without it, a Polygon. */
    readonly Path?: (path: Path) => Part;
    /** Without it, Pixels. */
    readonly Gradient?: (gradient: Gradient) => Part;
    /** Without it, a Path for each glyph. */
    readonly Glyphs?: (glyphs: Glyphs) => Part;
    /** It gets the parts of the Group's children. Without it, each child is faded, cut and transformed by itself. */
    readonly Group?: (group: GroupStyle, parts: readonly Part[]) => Part;
  };
  /** Joins the parts, which come in painter's order, and cuts off what lies outside the viewport. */
  readonly combine: (parts: readonly Part[], viewport: Viewport) => T;
}

type Handlers<Part> = InterpreterDefinition<Part, unknown>['shapes'];

const OPTIONAL = ['Circle', 'Polygon', 'Pixels', 'Path', 'Gradient', 'Glyphs', 'Group'];

function checkDefinition(definition: { readonly shapes: unknown }): void {
  functions(definition, 'definition', ['combine']);
  functions(definition.shapes, 'shapes', ['Rect', 'Text'], OPTIONAL);
}

/** Lowers the shapes that have no handler to those that do. It refuses to make too many. */
function handled(nodes: readonly Lowered[], shapes: Handled, viewport: Viewport): Lowered[] {
  const { step, rows } = stripsOf(viewport);
  let pieces = 0;
  const count = (more: number, tag: string): void => {
    if ((pieces += more) <= MAX_PIECES) return;
    const reason = `it lowers to more than ${MAX_PIECES.toLocaleString('en-US')} pieces; add a ${tag} handler`;
    checked('LIMIT_EXCEEDED', () => fail('scene', reason));
  };
  const lower = (node: Lowered): Lowered | Lowered[] => {
    if (node.tag === 'Group') return { ...node, children: node.children.flatMap(lower) };
    if (shapes[node.tag]) return node;
    if (node.tag === 'Circle') {
      const polygon = circleToPolygon(node, viewport);
      count(polygon.points.length / 16, 'Circle');
      return hasSize(polygon) ? lower(polygon) : [];
    }
    if (node.tag === 'Polygon') {
      count(maxSpans(node.points, step, rows), 'Polygon');
      return polygonToRects(node, viewport);
    }
    const { image } = node as Pixels;
    // Reading an image is work too, even where it is blank.
    count((image.width * image.height) / 64, 'Pixels');
    return Array.from(pixelsToRects(coarsened(node as Pixels, viewport)), (rect) => {
      count(1, 'Pixels');
      return rect;
    });
  };
  return nodes.flatMap(lower);
}

function partOf<Part>(node: Lowered, shapes: Handlers<Part>): Part {
  const all = shapes as Required<Handlers<Part>>;
  if (node.tag !== 'Group') return all[node.tag](node as never);
  const { children, ...style } = node;
  return all.Group(
    style,
    children.map((child) => partOf(child, shapes)),
  );
}

/**
 * Makes an interpreter for every Scene from a handler for Rect, one for Text, and a way to join
 * what they return.
 *
 * @example
 * ```ts
 * const words = defineInterpreter<string, string>({
 *   shapes: { Rect: ({ color }) => `a ${color} box`, Text: ({ text }) => `"${text}"` },
 *   combine: (parts) => parts.join(', '),
 * });
 * ```
 */
export function defineInterpreter<Part, T>(
  definition: InterpreterDefinition<Part, T>,
): Interpreter<T> {
  checked('INVALID_OPTION', () => checkDefinition(definition));
  const { shapes, combine } = definition;
  return {
    render: (input, given) => {
      const scene = checkScene(input);
      const viewport = viewportFor(scene, given);
      const window = { x: 0, y: 0, w: viewport.width, h: viewport.height };
      const density = shapes.Pixels ? undefined : 1 / stripsOf(viewport).step;
      const lowering = new Lowering(shapes, window, density);
      const nodes = handled(
        scene.flatMap((node) => lowering.lower(node)),
        shapes,
        viewport,
      );
      return combine(
        nodes.map((node) => partOf(node, shapes)),
        viewport,
      );
    },
  };
}
