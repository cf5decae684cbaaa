import { circle, rect } from '../../scene/builders/shapes';
import { backdrop, BLACK, BLUE, CLEAR, GREEN, outline, probe, RED, type Sample } from '../sample';

export const emptySample = (): Sample => ({
  name: 'empty',
  scene: [],
  viewport: { width: 24, height: 16 },
  probes: [probe(12, 8, CLEAR, 'an empty scene')],
});

export const viewportSamples = (): Sample[] => [
  emptySample(),
  {
    name: 'viewport-given',
    scene: [backdrop(100, 100), rect(30, 10, 60, 60, RED)],
    viewport: { width: 50, height: 30 },
    probes: [
      probe(26, 20, BLACK, 'a scene that a viewport cuts, and does not shrink'),
      probe(47, 27, RED, 'a Rect at the corner of the viewport'),
    ],
  },
  {
    name: 'viewport-inferred',
    scene: [rect(10, 10, 20, 40, RED), circle(55, 20, 15, GREEN)],
    probes: [
      probe(4, 4, CLEAR, 'the origin, which a viewport always holds'),
      probe(20, 47, RED, 'the lowest shape'),
      probe(66, 20, GREEN, 'the rightmost shape'),
    ],
  },
  {
    name: 'outside-the-viewport',
    scene: [
      backdrop(100, 100),
      rect(1000, 1000, 50, 50, '#ff000080'),
      circle(-900, 50, 20, '#ff000080'),
      rect(-5000, 40, 10_000, 20, BLUE),
      circle(0, 0, 30, GREEN),
      outline(RED, 70, 80, 160, 80, 70, 170),
    ],
    probes: [
      probe(50, 25, BLACK, 'a background, with shapes far outside it'),
      probe(50, 50, BLUE, 'a Rect far wider than the viewport'),
      probe(10, 10, GREEN, 'a Circle that is partly outside'),
      probe(96, 96, RED, 'a Polygon that is partly outside'),
    ],
  },
];
