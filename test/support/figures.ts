// Figures made by the builders, each beside the SVG that means the same, in a square of 100 units.
import {
  circle,
  gradient,
  path,
  polygon,
  rect,
  regularPolygon,
  rotate,
  stroke,
  clip,
  sprite,
  fade,
  type Image,
  type Scene,
  type StrokeOptions,
} from 'sceneprint';

export interface Twin {
  readonly name: string;
  readonly scene: Scene;
  readonly markup: string;
}

export const VIEWPORT = { width: 100, height: 100 };

/** Translucent, so that any place which is painted twice shows. */
const INK = '#00000099';
const FILL = 'fill-opacity="0.6"';

export const documentOf = (markup: string, side: number) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 100 100">${markup}</svg>`;

export const filled = (name: string, d: string): Twin => ({
  name,
  scene: [path(d, INK)],
  markup: `<path d="${d}" ${FILL}/>`,
});

/** `element` is the start of an SVG element, and by default the path that `outline` describes. */
export function stroked(
  name: string,
  outline: Parameters<typeof stroke>[0],
  width: number,
  options: StrokeOptions = {},
  element = `path d="${outline}"`,
): Twin {
  const { cap, join, dash } = options;
  const style = [
    cap && `stroke-linecap="${cap}"`,
    join && `stroke-linejoin="${join}"`,
    dash && `stroke-dasharray="${dash.join(' ')}"`,
  ].filter(Boolean);
  return {
    name,
    scene: [stroke(outline, width, INK, options)],
    markup: `<${element} fill="none" stroke="black" stroke-opacity="0.6" stroke-width="${width}" ${style.join(' ')}/>`,
  };
}

const PATHS = {
  'M, L, H, V and Z': 'M10 10L50 30H90V90L30 70Z',
  'm, l, h, v and z': 'm10 10l40 20h40v60l-60-20z',
  'lines implied after a move': 'M10 10 90 20 50 50m0 10 40 30-80 0z',
  'a command straight after Z': 'M50 50L90 10V40zl-40 40V60Z',
  'C and S': 'M10 50C10 0 50 0 50 50S90 100 90 50',
  'c and s, repeated': 'M10 50c0-40 20-40 20 0 0 30 20 30 20 0s20-40 20 0 20 30 20 0',
  'Q and T': 'M10 50Q25 0 40 50T65 50T90 50',
  'q and t': 'M10 50q15-50 30 0t25 0 25 0',
  'S and T with nothing to mirror': 'M10 10S90 10 90 50T50 90Q10 90 10 60S40 60 30 30',
  'the four arcs':
    'M35 45A20 20 0 0 0 55 55M35 45A20 20 0 1 1 55 55M45 80A12 12 0 0 1 60 80M70 65A12 12 0 1 0 85 65',
  'a slanted ellipse, with packed flags': 'M30 40a40 18 30 1020 25',
  'radii that are too small, negative or 0':
    'M20 40A5 3 0 0 1 80 40A-40-40 0 0 1 50 80A0 9 0 0 1 20 70',
  'numbers in every spelling': 'M.1e2,+010L9E1.2e+2\r\n\t85.5.9e2-0,700e-1z',
  'a ring': 'M10 50a40 40 0 0 1 80 0a40 40 0 0 1-80 0zM30 50a20 20 0 0 0 40 0a20 20 0 0 0-40 0z',
  'a star, by the non-zero rule': 'M50 12 74 86 12 40H88L26 86Z',
  'a loop': 'M20 80C130 0-30 0 80 80',
};

const LETTER_B =
  'M20 10H55Q78 10 78 30Q78 42 66 48Q84 55 84 69Q84 90 56 90H20ZM37 24V42H52Q61 42 61 33T52 24ZM37 56V76H54Q66 76 66 66T54 56Z';
const ZIGZAG = 'M12 80 30 25 48 75 88 60 60 20';
export const CAPS = ['butt', 'round', 'square'] as const;
export const JOINS = ['miter', 'round', 'bevel'] as const;
const CIRCLE = 'circle cx="50" cy="50" r="35"';
const RECT = 'rect x="15" y="20" width="70" height="55"';
const [disc, box] = [circle(50, 50, 35, 'none'), rect(15, 20, 70, 55, 'none')];
const points = (...xy: number[]) => xy.flatMap((x, i) => (i % 2 ? [] : [{ x, y: xy[i + 1] }]));

export const OUTLINES: Twin[] = [
  ...Object.entries(PATHS).flatMap(([name, d]) => [
    filled(`path: ${name}`, d),
    stroked(`stroke: ${name}`, d, 4, { join: 'round' }),
  ]),
  ...CAPS.flatMap((cap) => [
    ...JOINS.map((join) => stroked(`${cap} caps and ${join} joins`, ZIGZAG, 10, { cap, join })),
    stroked(`${cap} caps on a wide arc`, 'M20 60A30 30 0 0 1 70 38', 30, { cap }),
    stroked(`${cap} caps on nothing`, 'M20 20L20 20M50 50zM80 80h0M20 80', 20, { cap }),
    stroked(`${cap} dashes round corners`, ZIGZAG, 5, { cap, dash: [17, 9] }),
    // resvg draws a dash of no length upright, where the specification turns it along the line.
    stroked(`${cap} dashes of no length`, 'M10 10H85V85H20', 7, { cap, dash: [0, 13] }),
    stroked(`${cap} dashes on a circle`, disc, 8, { cap, dash: [25, 14] }, CIRCLE),
  ]),
  ...JOINS.flatMap((join) => [
    stroked(`${join} joins on a Rect`, box, 12, { join }, RECT),
    stroked(`${join} joins where a line turns back`, 'M20 30H80H40M20 70H80L20 72', 14, { join }),
    stroked(`${join} joins between curves`, 'M15 70Q30 20 50 60Q70 20 85 70Z', 8, { join }),
    stroked(
      `${join} joins round a letter`,
      path(LETTER_B, 'red'),
      5,
      { join },
      `path d="${LETTER_B}"`,
    ),
  ]),
  stroked('a miter just within the limit', 'M15 35.5 70 50 15 64.5', 8),
  stroked('a miter just over the limit', 'M15 36.1 70 50 15 63.9', 8),
  stroked('repeated points', 'M20 20 20 20 80 20 80 20 80 80 80 80', 12),
  stroked('sides shorter than the width', 'M30 50h4v3h30v-2', 24),
  stroked('a ring whose hole the stroke fills', 'M45 45h10v10h-10z', 16),
  stroked('a triangle whose hole the stroke fills', 'M50 42 57 55H43z', 14),
  stroked('a close that misses by rounding', 'M20.1 20.1l30.1 10.2 30.3 40.7-60.4-50.9z', 3, {
    join: 'bevel',
  }),
  stroked('a Circle', disc, 12, {}, CIRCLE),
  stroked('a Rect of negative size', rect(85, 75, -70, -55, 'red'), 6, {}, RECT),
  stroked(
    'a Rect of no size',
    rect(15, 20, 0, 55, 'red'),
    6,
    {},
    'rect x="15" y="20" width="0" height="55"',
  ),
  stroked(
    'open points',
    points(20, 80, 50, 20, 80, 80),
    9,
    {},
    'polyline points="20 80 50 20 80 80"',
  ),
  stroked(
    'a Polygon',
    polygon(points(20, 80, 50, 25, 80, 80), 'red'),
    9,
    {},
    'polygon points="20 80 50 25 80 80"',
  ),
  stroked(
    'a Polygon of two points',
    polygon(points(20, 80, 70, 25), 'red'),
    9,
    { join: 'round' },
    'polygon points="20 80 70 25"',
  ),
  stroked(
    'the outline of a ring',
    path(PATHS['a ring'], 'red'),
    6,
    {},
    `path d="${PATHS['a ring']}"`,
  ),
  stroked('a dash over the start of a Rect', box, 8, { dash: [30, 9] }, RECT),
  stroked('a dash longer than its line', ZIGZAG, 8, { dash: [999, 9] }),
  stroked('dots along a curve', 'M10 10L90 60Q50 100 10 80', 7, { cap: 'round', dash: [0, 13] }),
  stroked('an odd number of dash lengths', ZIGZAG, 4, { dash: [12, 3, 6] }),
  stroked('dashes that are all 0', ZIGZAG, 4, { dash: [0, 0] }),
  stroked('dashes that start again on each subpath', 'M10 20H83M10 50H90M10 80H70', 9, {
    dash: [11, 6],
  }),
  {
    name: 'a hexagon',
    scene: [regularPolygon(50, 50, 40, 6, INK)],
    markup: `<path d="M50 10 84.64 30V70L50 90 15.36 70V30z" ${FILL}/>`,
  },
  {
    name: 'rotated and faded shapes',
    scene: fade(
      rotate(
        [rect(20, 30, 50, 20, 'black'), circle(60, 55, 14, 'black'), path(LETTER_B, 'black')],
        Math.PI / 9,
        { x: 45, y: 55 },
      ),
      0.6,
    ),
    markup: `<g transform="rotate(20 45 55)" opacity="0.6"><rect x="20" y="30" width="50" height="20"/><circle cx="60" cy="55" r="14"/><path d="${LETTER_B}"/></g>`,
  },
];

const STOPS =
  '<stop stop-color="navy"/><stop offset="0.5" stop-color="tomato"/><stop offset="1" stop-color="gold"/>';
const COLORS = ['navy', 'tomato', 'gold'];
const flag = sprite(20, 30, ['rgb', 'bb.'], { r: 'red', g: 'lime', b: 'blue' }, 20);
/** The grey beneath keeps the seams between the squares opaque. */
const FLAG =
  '<path d="M21 31h58v18H59v20H21z" fill="gray"/><path d="M20 30h20v20H20z" fill="red"/><path d="M40 30h20v20H40z" fill="lime"/><path d="M60 30h20v20H60zM20 50h40v20H20z" fill="blue"/>';

/** These are Pixels, whose edges are as fine as their images and no finer. */
export const IMAGES: Twin[] = [
  {
    name: 'a gradient',
    scene: [gradient(0, 0, 100, 100, COLORS)],
    markup: `<linearGradient id="g">${STOPS}</linearGradient><rect width="100" height="100" fill="url(#g)"/>`,
  },
  {
    name: 'a diagonal gradient',
    scene: [gradient(0, 0, 100, 100, COLORS, { angle: (3 * Math.PI) / 4 })],
    markup: `<linearGradient id="g" x1="1" x2="0" y2="1">${STOPS}</linearGradient><rect width="100" height="100" fill="url(#g)"/>`,
  },
  {
    name: 'a radial gradient',
    scene: [gradient(0, 20, 100, 60, COLORS, { radial: true })],
    markup: `<radialGradient id="g">${STOPS}</radialGradient><rect y="20" width="100" height="60" fill="url(#g)"/>`,
  },
  {
    name: 'a gradient clipped to a letter',
    scene: [clip(gradient(0, 0, 100, 100, COLORS), path(LETTER_B, 'red'))],
    markup: `<linearGradient id="g" gradientUnits="userSpaceOnUse">${STOPS}</linearGradient><path d="${LETTER_B}" fill="url(#g)"/>`,
  },
  {
    name: 'a sprite clipped to a Circle',
    scene: [clip(flag, circle(45, 45, 22, 'red'))],
    markup: `<clipPath id="c"><circle cx="45" cy="45" r="22"/></clipPath><g clip-path="url(#c)">${FLAG}</g>`,
  },
  {
    name: 'a sprite clipped to a Rect',
    scene: [clip(flag, rect(33, 5, 40, 52, 'red'))],
    markup: `<clipPath id="c"><rect x="33" y="5" width="40" height="52"/></clipPath><g clip-path="url(#c)">${FLAG}</g>`,
  },
  { name: 'a faded sprite', scene: fade([flag], 0.4), markup: `<g opacity="0.4">${FLAG}</g>` },
  ...[30, 90, 180, -90, 200].map((degrees) => ({
    name: `a sprite rotated by ${degrees}°`,
    scene: rotate([flag], (degrees * Math.PI) / 180, { x: 48, y: 52 }),
    markup: `<g transform="rotate(${degrees} 48 52)">${FLAG}</g>`,
  })),
];

/**
 * How far two pictures differ, in 255ths, when each pixel may match anything within `slack` pixels of
 * it in the other picture. That forgives anti-aliasing, and no gap, seam or spike.
 */
export function mismatch(a: Image, b: Image, slack = 1): number {
  const { width, height } = a;
  const value = ({ data }: Image, at: number) =>
    (at & 3) === 3 ? data[at] : (data[at] * data[at | 3]) / 255;
  let worst = 0;
  for (let at = 0; at < a.data.length; at++) {
    if (a.data[at] === b.data[at] || Math.abs(value(a, at) - value(b, at)) <= worst) continue;
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    for (const [one, other] of [
      [a, b],
      [b, a],
    ]) {
      let [least, most] = [255, 0];
      for (let v = Math.max(0, y - slack); v <= Math.min(height - 1, y + slack); v++) {
        for (let u = Math.max(0, x - slack); u <= Math.min(width - 1, x + slack); u++) {
          const near = value(other, (v * width + u) * 4 + (at & 3));
          [least, most] = [Math.min(least, near), Math.max(most, near)];
        }
      }
      worst = Math.max(worst, least - value(one, at), value(one, at) - most);
    }
  }
  return worst;
}
