import { circle, rect } from '../../scene/builders/shapes';
import {
  backdrop,
  bitmap,
  BLACK,
  BLUE,
  CLEAR,
  GREEN,
  outline,
  probe,
  RED,
  WHITE,
  type Sample,
} from '../sample';

const SPELLINGS = [
  ['RebeccaPurple', '#663399'],
  ['#F80', '#ff8800'],
  ['rgb(10% 20% 100%)', '#1a33ff'],
  ['hsl(120deg 60% 40%)', '#29a329'],
  ['hwb(180 20% 20%)', '#33cccc'],
  ['lab(50 0 0)', '#777777'],
  ['oklch(0.628 0.2577 29.23)', RED],
  ['color(srgb 0.2 0.4 0.6)', '#336699'],
  ['rgb(255 255 255 / 20%)', '#333333'],
  ['transparent', BLACK],
] as const;

export const paintSamples = (): Sample[] => [
  {
    name: 'order',
    scene: [
      backdrop(140, 40),
      rect(4, 10, 32, 20, RED),
      circle(40, 20, 16, GREEN),
      outline(BLUE, 44, 4, 84, 10, 84, 30, 44, 36),
      bitmap({ x: 70, y: 8, w: 32, h: 24 }, [WHITE]),
      circle(106, 20, 16, GREEN),
      rect(110, 10, 26, 20, RED),
      rect(126, 4, 12, 32, BLUE),
    ],
    probes: [
      probe(30, 20, GREEN, 'a Circle that covers an earlier Rect'),
      probe(50, 20, BLUE, 'a Polygon that covers an earlier Circle'),
      probe(77, 20, WHITE, 'an image that covers an earlier Polygon'),
      probe(96, 20, GREEN, 'a Circle that covers an earlier image'),
      probe(116, 20, RED, 'a Rect that covers an earlier Circle'),
      probe(131, 20, BLUE, 'a Rect that covers an earlier Rect'),
    ],
  },
  {
    name: 'alpha',
    scene: [
      rect(0, 0, 160, 40, BLUE),
      rect(4, 4, 24, 32, '#ff000066'),
      rect(16, 4, 24, 32, '#00ff0066'),
      circle(60, 20, 14, '#ff000066'),
      outline('#ff000066', 80, 4, 112, 20, 80, 36),
      bitmap({ x: 120, y: 4, w: 32, h: 32 }, ['#ff000066']),
      rect(154, 4, 6, 32, RED),
    ],
    probes: [
      probe(10, 20, '#660099', 'a Rect with alpha'),
      probe(22, 20, '#3d665c', 'two Rects with alpha, one over the other'),
      probe(60, 20, '#660099', 'a Circle with alpha'),
      probe(90, 20, '#660099', 'a Polygon with alpha'),
      probe(136, 20, '#660099', 'an image with alpha'),
      probe(157, 20, RED, 'an opaque Rect after shapes with alpha'),
    ],
  },
  {
    name: 'transparency',
    scene: [rect(10, 10, 20, 20, RED), rect(40, 10, 20, 20, '#00ff0066')],
    viewport: { width: 70, height: 40 },
    probes: [
      probe(4, 4, CLEAR, 'where nothing is painted'),
      probe(20, 20, RED, 'a Rect with nothing under it'),
      probe(50, 20, '#00ff0066', 'a Rect with alpha and nothing under it'),
    ],
  },
  {
    name: 'color-spellings',
    scene: [
      backdrop(SPELLINGS.length * 16, 24),
      ...SPELLINGS.map(([css], i) => rect(i * 16 + 2, 4, 12, 16, css)),
    ],
    probes: SPELLINGS.map(([css, hex], i) => probe(i * 16 + 8, 12, hex, `a Rect in ${css}`)),
  },
];
