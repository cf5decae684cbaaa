import { circle, rect } from '../../scene/builders/shapes';
import type { Pixels } from '../../scene/nodes';
import { backdrop, bitmap, BLACK, BLUE, CLEAR, GREEN, outline, probe } from '../sample';
import { RED, WHITE, type Sample } from '../sample';

const SQUARE = [75, 5, 135, 5, 135, 65, 75, 65, 75, 5];
const HOLE = [90, 20, 90, 50, 120, 50, 120, 20, 90, 20];

const typed = (node: Pixels): Pixels => ({
  ...node,
  image: { ...node.image, data: Uint8ClampedArray.from(node.image.data) },
});

export const shapeSamples = (): Sample[] => [
  {
    name: 'rect',
    scene: [backdrop(80, 60), rect(10, 20, 40, 30, RED), rect(60.5, 5.25, 10.25, 20.5, GREEN)],
    probes: [
      probe(11, 21, RED, 'the top left corner of a Rect'),
      probe(48, 48, RED, 'the bottom right corner of a Rect'),
      probe(8, 35, BLACK, 'left of a Rect'),
      probe(51, 35, BLACK, 'right of a Rect'),
      probe(30, 18, BLACK, 'above a Rect'),
      probe(30, 51, BLACK, 'below a Rect'),
      probe(65, 15, GREEN, 'a Rect between whole units'),
    ],
  },
  {
    name: 'circle',
    scene: [backdrop(80, 60), circle(45, 30, 24, GREEN)],
    probes: [
      probe(45, 30, GREEN, 'the centre of a Circle'),
      probe(23, 30, GREEN, 'just inside the left of a Circle'),
      probe(45, 51, GREEN, 'just inside the bottom of a Circle'),
      probe(59, 15, GREEN, 'just inside a Circle, on the diagonal'),
      probe(64, 10, BLACK, 'just outside a Circle, on the diagonal'),
      probe(71, 30, BLACK, 'right of a Circle'),
    ],
  },
  {
    name: 'polygon-non-zero',
    scene: [
      backdrop(140, 70),
      outline(RED, 35, 4, 54, 62, 5, 26, 65, 26, 16, 62),
      outline(GREEN, ...SQUARE, ...HOLE),
    ],
    probes: [
      probe(35, 36, RED, 'the middle of a star, which the non-zero rule fills'),
      probe(35, 19, RED, 'a point of a star'),
      probe(35, 58, BLACK, 'the notch of a concave Polygon'),
      probe(105, 12, GREEN, 'a Polygon around a hole'),
      probe(105, 35, BLACK, 'a hole that is wound the other way'),
    ],
  },
  {
    name: 'pixels',
    scene: [
      rect(0, 0, 80, 60, '#404040'),
      typed(bitmap({ x: 10, y: 14, w: 60, h: 32 }, [RED, GREEN, BLUE], [WHITE, CLEAR, BLACK])),
    ],
    probes: [
      probe(20, 22, RED, 'the first pixel of an image'),
      probe(60, 22, BLUE, 'the last pixel in the first row of an image'),
      probe(20, 38, WHITE, 'the first pixel in the second row of an image'),
      probe(40, 38, '#404040', 'a transparent pixel of an image'),
      probe(32, 27, GREEN, 'the corner of an image pixel, which is not smoothed'),
      probe(72, 38, '#404040', 'right of an image'),
    ],
  },
  {
    name: 'negative-size',
    scene: [
      backdrop(100, 60),
      rect(30, 30, -20, -20, RED),
      bitmap({ x: 80, y: 10, w: -32, h: 16 }, [GREEN, BLUE]),
    ],
    probes: [
      probe(20, 20, RED, 'a Rect of negative size, which extends the other way'),
      probe(38, 38, BLACK, 'where that Rect would lie if its size were positive'),
      probe(56, 18, GREEN, 'an image of negative width, which is not mirrored'),
      probe(90, 18, BLACK, 'where that image would lie if its width were positive'),
    ],
  },
  {
    name: 'zero-size',
    scene: [
      backdrop(80, 40),
      rect(10.5, 10, 0, 20, WHITE),
      circle(30.5, 20.5, 0, WHITE),
      outline(WHITE),
      outline(WHITE, 50.5, 10, 50.5, 30),
      bitmap({ x: 70.5, y: 10, w: 0, h: 20 }, [WHITE]),
    ],
    probes: [
      probe(10, 20, BLACK, 'a Rect of no width, which draws nothing'),
      probe(30, 20, BLACK, 'a Circle of no radius, which draws nothing'),
      probe(50, 20, BLACK, 'a Polygon of two points, which draws nothing'),
      probe(70, 20, BLACK, 'an image of no width, which draws nothing'),
    ],
  },
];
