// A custom interpreter as a user wrote it against 1.0.0. Never edit it: if it stops compiling or
// its output changes, a release has broken its users.
import {
  circle,
  defineInterpreter,
  parseScene,
  pixels,
  polygon,
  rect,
  SceneprintError,
  text,
  viewportOf,
  type Interpreter,
  type Scene,
  type Shape,
  type Text,
  type Viewport,
} from 'sceneprint';
import { checkInterpreter, spy, type Problem } from 'sceneprint/testing';

const ARROWS: Record<Text['align'], string> = { left: '<', center: '|', right: '>' };

function describe(shape: Shape): string {
  switch (shape.tag) {
    case 'Rect':
      return `rect ${shape.x},${shape.y} ${shape.w}x${shape.h} ${shape.color}`;
    case 'Text':
      return `text ${shape.x},${shape.y} ${ARROWS[shape.align]}${shape.text} ${shape.size} ${shape.color}`;
    case 'Circle':
      return `circle ${shape.x},${shape.y} ${shape.r} ${shape.color}`;
    case 'Polygon':
      return `polygon ${shape.points.map(({ x, y }) => `${x},${y}`).join(' ')} ${shape.color}`;
    case 'Pixels':
      return `pixels ${shape.x},${shape.y} ${shape.w}x${shape.h} ${Array.from(shape.image.data)}`;
    default: {
      const unknown: never = shape;
      throw new SceneprintError('INVALID_SCENE', `unknown shape ${unknown}`);
    }
  }
}

const words: Interpreter<string[]> = {
  render: (scene: Scene, viewport: Viewport = viewportOf(scene)) => [
    `${viewport.width}x${viewport.height}`,
    ...parseScene(scene).map(describe),
  ],
};

const kinds = defineInterpreter<string, string>({
  shapes: { Rect: ({ tag }) => tag, Text: ({ tag }) => tag },
  combine: (parts: readonly string[]) => [...new Set(parts)].join(),
});

// Object literals, so that a new required field would fail to compile.
const literals: Scene = [
  { tag: 'Rect', x: 0, y: 0, w: 40, h: 30, color: 'Navy' },
  { tag: 'Text', x: 1, y: 2, text: 'a\tb', color: '#FFF8', size: 9, align: 'right' },
  { tag: 'Circle', x: 3, y: 4, r: 5, color: 'red' },
  { tag: 'Polygon', points: [{ x: 6, y: 7 }], color: 'lime' },
  { tag: 'Pixels', x: 8, y: 9, w: -2, h: 2, image: { width: 1, height: 1, data: [1, 2, 3, 4] } },
];

const built: Scene = [
  rect(0, 0, 40, 30, 'navy'),
  text(1, 2, 'a', 'red', 9, 'left'),
  circle(9, 9, 5, 'red'),
  polygon([], 'red'),
  pixels(0, 0, 2, 2, { width: 1, height: 1, data: new Uint8Array([1, 2, 3, 4]) }),
];

export const report: Promise<string[]> = checkInterpreter(spy(words)).then(
  (problems: readonly Problem[]) => [
    ...words.render(literals),
    kinds.render(built),
    `${problems.length} problems`,
  ],
);
