// What people draw with the builders. The font engine is large, so the Glyphs have outlines of their own.
import { roundRect } from '../../scene/builders/figures';
import { gradient } from '../../scene/builders/gradient';
import { clip, fade, rotate, shadow } from '../../scene/builders/groups';
import { circle, rect, text } from '../../scene/builders/shapes';
import { path, stroke } from '../../scene/builders/stroke';
import { EM, type Glyphs } from '../../scene/nodes';
import { backdrop, bitmap, BLACK, BLUE, CLEAR, GREEN, outline, probe } from '../sample';
import { RED, WHITE, type InkProbe, type Sample } from '../sample';

/** Ink that reaches from `left`, `top` to `right`, `bottom`, give or take `slack`. */
function inkAt(edges: number[], slack: number, about: string): InkProbe {
  const [left, top, right, bottom] = edges.map((it) => [it - slack, it + slack] as const);
  const [x, y] = [left[0] - 2, top[0] - 2];
  const area = { x, y, w: right[1] + 2 - x, h: bottom[1] + 2 - y };
  return { area, left, top, right, bottom, about };
}

const LETTER_L = 'M200 0V-1500H500V0Z';
const LETTER_O =
  'M100-550Q100-1100 600-1100T1100-550T600 0T100-550ZM380-550Q380-260 600-260T820-550T600-840T380-550Z';
const DISC = 'M100-550A550 550 0 0 1 1200-550A550 550 0 0 1 100-550Z';

/** Three letters, and an emoji of two layers. */
const word = (x: number, y: number, size: number): Glyphs => ({
  tag: 'Glyphs',
  x,
  y,
  scale: size / EM,
  text: 'lol🔴',
  color: WHITE,
  outlines: [LETTER_L, LETTER_O, DISC],
  glyphs: [
    { outline: 0, x: 0, y: 0 },
    { outline: 1, x: 700, y: 0 },
    { outline: 0, x: 1900, y: 0 },
    { outline: 2, x: 2600, y: 0, color: RED },
    { outline: 2, x: 2925, y: -600, scale: 0.5, color: GREEN },
  ],
});

const typeset = (): Sample => ({
  name: 'typeset',
  scene: [backdrop(180, 110), word(10, 70, 82), word(10.3, 100.4, 12)],
  probes: [
    probe(24, 20, WHITE, 'the first glyph of a run'),
    probe(47, 48, WHITE, 'a curved glyph'),
    probe(62, 48, BLACK, 'the hole in a glyph'),
    probe(100, 20, WHITE, 'a glyph whose outline was used before'),
    probe(140, 60, RED, 'a glyph with its own colour'),
    probe(140, 30, GREEN, 'a glyph with its own place and scale, over another'),
    probe(158, 22, BLACK, 'beside a glyph with its own scale'),
  ],
  ink: [inkAt([11, 92, 33, 100], 2, 'small typeset text')],
});

function longStroke(): Sample {
  const wave = (x: number): number => 30 + 18 * Math.sin(x / 10);
  const xs = Array.from({ length: 441 }, (_, i) => 10 + i / 2);
  const points = xs.map((x) => ({ x, y: wave(x) }));
  const area = outline(GREEN, 230, 110, 10, 110, ...points.flatMap(({ x, y }) => [x, y + 52]));
  return {
    name: 'long-stroke',
    scene: [backdrop(240, 120), stroke(points, 6, RED), area],
    probes: [16, 47, 79, 110, 141, 173, 204].flatMap((x) => [
      probe(x, Math.floor(wave(x)), RED, 'a stroke through 441 points'),
      probe(x, 30, BLACK, 'beside a stroke through 441 points'),
      probe(x, Math.floor(wave(x)) + 56, GREEN, 'a Polygon of 443 points'),
      probe(x, Math.floor(wave(x)) + 48, BLACK, 'above a Polygon of 443 points'),
    ]),
  };
}

// Each covers the centres of some pixels, so it shows without anti-aliasing too.
const thinLines = (): Sample => ({
  name: 'thin-lines',
  scene: [
    backdrop(120, 100),
    rect(10, 10.3, 100, 0.4, WHITE),
    stroke('M10 25L110 45', 0.6, WHITE),
    outline(WHITE, 10, 59.7, 110, 74.7, 110, 75.3, 10, 60.3),
    circle(60.5, 90.5, 0.45, WHITE),
  ],
  probes: [],
  ink: [
    inkAt([10, 10, 110, 11], 1, 'a Rect that is 0.4 high'),
    inkAt([10, 25, 110, 45], 4, 'a stroke that is 0.6 wide'),
    inkAt([10, 60, 110, 75], 4, 'a Polygon that is 0.6 wide'),
    inkAt([60, 90, 61, 91], 1, 'a Circle of radius 0.45'),
  ],
});

const curves = (): Sample => ({
  name: 'curves',
  scene: [
    backdrop(200, 120),
    roundRect(5.4, 5.6, 50.3, 50.3, 20.5, RED),
    path('M65.5 55.5c0-66 60-66 60 0z', GREEN),
    path('M140 5h50v50h-50zM155 20h20v20h-20z', BLUE, { rule: 'evenodd' }),
    stroke('M20 80H90', 12, '#ffffff80', { cap: 'round' }),
    stroke('M10 105H100', 8, WHITE, { dash: [20, 10] }),
    stroke('M125 110V80H155V110', 20, RED, { join: 'round' }),
  ],
  probes: [
    probe(13, 14, RED, 'just inside a rounded corner'),
    probe(9, 9, BLACK, 'just outside a rounded corner'),
    probe(95, 8, GREEN, 'just inside a curve'),
    probe(95, 3, BLACK, 'just outside a curve'),
    probe(146, 30, BLUE, 'a Path around a hole'),
    probe(165, 30, BLACK, 'a hole by the even-odd rule'),
    probe(50, 83, '#808080', 'the side of a wide stroke with alpha'),
    probe(16, 80, '#808080', 'the round cap of a stroke'),
    probe(50, 105, WHITE, 'a dash'),
    probe(65, 105, BLACK, 'the gap between two dashes'),
    probe(120, 75, RED, 'inside the round join of a stroke'),
    probe(115, 70, BLACK, 'outside the round join of a stroke'),
    probe(140, 100, BLACK, 'between the sides of a stroke, which is not filled'),
  ],
});

const gradients = (): Sample => ({
  name: 'gradients',
  scene: [
    backdrop(240, 170),
    gradient(0, 0, 240, 20, ['#800000', '#008000', '#000080'], { angle: 0 }),
    gradient(0, 30, 240, 20, [CLEAR, WHITE], { angle: 0 }),
    gradient(0, 60, 60, 100, ['#006400', '#000064'], { angle: Math.PI / 4 }),
    gradient(70, 60, 160, 100, ['#c86400', '#966400'], { radial: true }),
  ],
  probes: [
    probe(30, 10, '#5f2100', 'near the start of a gradient'),
    probe(120, 10, '#007f01', 'the middle colour of a gradient'),
    probe(210, 10, '#001f61', 'near the end of a gradient'),
    probe(120, 40, '#808080', 'a gradient from transparent, which does not darken'),
    probe(55, 64, '#003e26', 'the top right of a diagonal gradient'),
    probe(4, 155, '#00263e', 'the bottom left of a diagonal gradient'),
    probe(190, 110, '#af6400', 'halfway across a radial gradient'),
    probe(150, 135, '#af6400', 'halfway down a radial gradient, which is an ellipse'),
    probe(74, 64, '#966400', 'the corner of a radial gradient'),
  ],
});

function groups(): Sample {
  const pair = [rect(10, 10, 40, 40, RED), rect(30, 10, 40, 40, GREEN)];
  const halves = bitmap({ x: 80, y: 5, w: 50, h: 50 }, [RED, BLUE]);
  const banded = [
    rect(140, 0, 70, 60, WHITE),
    ...clip(circle(175, 30, 20, RED), rect(0, 0, 175, 60, RED)),
  ];
  const card = [rect(0, 0, 50, 20, GREEN), bitmap({ x: 50, y: 0, w: 20, h: 20 }, [RED])];
  return {
    name: 'groups',
    scene: [
      backdrop(240, 150),
      ...fade(pair, 0.4),
      clip(halves, circle(105, 30, 25, RED)),
      ...fade(
        clip(banded, path('M145 5h60v50h-60zM190 20h10v20h-10z', RED, { rule: 'evenodd' })),
        0.8,
      ),
      ...rotate(card, Math.PI / 4, { x: -70, y: 85 }),
      rect(215, 70, 20, 20, BLUE),
    ],
    probes: [
      probe(20, 30, '#660000', 'a Rect in a faded Group'),
      { ...probe(40, 30, '#006600', 'an overlap in a faded Group'), lowered: '#3d6600' },
      probe(92, 30, RED, 'an image inside a round clip'),
      probe(126, 8, BLACK, 'an image outside a round clip'),
      { ...probe(165, 30, '#cc0000', 'a Circle inside two clips'), lowered: '#f52929' },
      probe(182, 30, '#cccccc', 'a Circle outside the inner of two clips'),
      probe(195, 30, BLACK, 'an even-odd hole in the outer of two clips'),
      probe(50, 99, GREEN, 'a Rect in a rotated Group'),
      probe(75, 124, RED, 'an image in a rotated Group'),
      probe(85, 114, BLACK, 'beside an image in a rotated Group'),
      probe(225, 80, BLUE, 'a Rect after Groups, which they do not change'),
    ],
  };
}

function shadows(): Sample {
  const card = roundRect(20, 15, 70, 50, 8, BLUE);
  // A half turn leaves an H as it is, so the Text may also stay upright.
  const label = rotate(text(40, 30, 'HH', BLACK, 30), Math.PI, { x: 118, y: 30 });
  return {
    name: 'shadow',
    scene: [
      rect(0, 0, 220, 120, WHITE),
      ...shadow(card, { blur: 8, x: 30, y: 30, color: '#00000080' }),
      card,
      ...label,
    ],
    probes: [
      probe(70, 55, BLUE, 'a card over its shadow'),
      probe(100, 78, '#7f7f7f', 'the middle of a shadow'),
      probe(140, 78, WHITE, 'beyond the blur of a shadow'),
    ],
    ink: [
      inkAt([162, 30, 194, 52], 7, 'a rotated Text'),
      {
        ...inkAt([48, 81, 122, 97], 1, 'the blurred edge of a shadow'),
        area: { x: 30, y: 81, w: 110, h: 35 },
      },
    ],
  };
}

export const drawingSamples = (): Sample[] => [
  typeset(),
  longStroke(),
  thinLines(),
  curves(),
  gradients(),
  groups(),
  shadows(),
];
