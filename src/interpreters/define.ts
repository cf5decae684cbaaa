import { checked, functions } from '../check/expect';
import type { Viewport } from '../geometry/plane';
import { hasSize } from '../scene/bounds';
import { checkLowering, circleToPolygons, pixelsToRects, polygonToRects } from '../render/lower';
import { checkScene } from '../scene/parse';
import type { Circle, Pixels, Polygon, Rect, Shape, Text } from '../scene/nodes';
import { viewportFor } from '../scene/viewport';
import type { Interpreter } from './interpreter';

/** The parts from which {@link defineInterpreter} makes an interpreter. */
export interface InterpreterDefinition<Part, T> {
  /**
   * What each kind of shape becomes. Handlers get checked, normalised shapes, and none of zero
   * size. A shape with no handler is lowered: Circle to Polygon, Polygon and Pixels to Rects.
   */
  readonly shapes: {
    readonly Rect: (rect: Rect) => Part;
    readonly Text: (text: Text) => Part;
    readonly Circle?: (circle: Circle) => Part;
    readonly Polygon?: (polygon: Polygon) => Part;
    readonly Pixels?: (pixels: Pixels) => Part;
  };
  /** Joins the parts, which come in painter's order, and cuts off what lies outside the viewport. */
  readonly combine: (parts: readonly Part[], viewport: Viewport) => T;
}

function checkDefinition(definition: { readonly shapes: unknown }): void {
  functions(definition, 'definition', ['combine']);
  functions(definition.shapes, 'shapes', ['Rect', 'Text'], ['Circle', 'Polygon', 'Pixels']);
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
      checkLowering(scene, viewport, (tag) => !shapes[tag]);
      const parts: Part[] = [];
      const add = (shape: Shape): unknown => {
        switch (shape.tag) {
          case 'Rect':
            return parts.push(shapes.Rect(shape));
          case 'Text':
            return parts.push(shapes.Text(shape));
          case 'Circle':
            if (shapes.Circle) return parts.push(shapes.Circle(shape));
            return circleToPolygons(shape, viewport).forEach(add);
          case 'Polygon':
            if (shapes.Polygon) return parts.push(shapes.Polygon(shape));
            return polygonToRects(shape, viewport).forEach(add);
          case 'Pixels':
            if (shapes.Pixels) return parts.push(shapes.Pixels(shape));
            return pixelsToRects(shape).forEach(add);
        }
      };
      for (const shape of scene) if (hasSize(shape)) add(shape);
      return combine(parts, viewport);
    },
  };
}

const itself = (shape: Shape): Shape => shape;

/** Handlers for an interpreter whose `combine` takes the shapes as they are. */
export const EVERY_SHAPE: Required<InterpreterDefinition<Shape, unknown>['shapes']> = {
  Rect: itself,
  Text: itself,
  Circle: itself,
  Polygon: itself,
  Pixels: itself,
};
