import { checked, functions } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import { Lowering, type GroupStyle, type Lowered } from '../render/lower';
import { RectCutter } from '../render/rects';
import { checkScene } from '../scene/check';
import type { Circle, Glyphs, Gradient, Path, Pixels, Polygon, Rect, Text } from '../scene/nodes';
import { withHints } from '../scene/nodes';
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
    /** Without it, a Path if that has a handler, and else a Polygon. */
    readonly Circle?: (circle: Circle) => Part;
    /** Without it, a Path if that has a handler, and else Rects. */
    readonly Polygon?: (polygon: Polygon) => Part;
    /** Without it, Rects: one for each unit at most. */
    readonly Pixels?: (pixels: Pixels) => Part;
    /** Its `d` has only absolute M, L, C and Z. Without it, a Polygon. */
    readonly Path?: (path: Path) => Part;
    /** Its colours may be blended with or without regard to alpha. Without it, Pixels. */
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

/** Plans the parts of a node. Every node is planned before any is cut, so that a refusal comes quickly. */
function planParts<Part>(node: Lowered, shapes: Handlers<Part>, cutter: RectCutter): () => Part[] {
  const all = shapes as Required<Handlers<Part>>;
  if (node.tag === 'Group') {
    const { children, ...style } = node;
    const plans = children.map((child) => planParts(child, shapes, cutter));
    return () => [all.Group(style, plans.flatMap(run))];
  }
  if (shapes[node.tag]) return () => [all[node.tag](node as never)];
  const cut = cutter.plan(node as Polygon | Pixels | Gradient);
  return () => cut().map((rect) => shapes.Rect(withHints(rect, { key: node.key })));
}

const run = <T>(plan: () => T): T => plan();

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
      const lowering = new Lowering(shapes, window);
      const cutter = new RectCutter(window);
      const plans = scene.flatMap((node) =>
        lowering.lower(node).map((it) => planParts(it, shapes, cutter)),
      );
      return combine(plans.flatMap(run), viewport);
    },
  };
}
