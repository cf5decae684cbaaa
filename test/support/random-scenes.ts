import fc from 'fast-check';
import { circle, pixels, polygon, rect, text } from 'sceneprint';

const hex = (digits: number) =>
  fc
    .integer({ min: 0, max: 16 ** digits - 1 })
    .map((n) => `#${n.toString(16).padStart(digits, '0')}`);
const between = (min: number, max: number) =>
  fc.noBias(fc.integer({ min: min * 100, max: max * 100 })).map((n) => n / 100);

export const opaque = fc.noBias(hex(6));
export const anyColor = fc.oneof(opaque, fc.noBias(hex(8)));

/** Around a viewport of 100 by 80, and now and then far outside it. */
const place = fc.oneof(
  { weight: 12, arbitrary: between(-20, 110) },
  { weight: 1, arbitrary: between(-2000, 2000) },
);
const length = between(-30, 70);

const LINES = [
  'Score: 12',
  '  7   pts',
  'Zoë 🐍 7',
  'Ωμέγα Жук',
  'سلام 12',
  'שלום abc',
  'e\u0301a\u0323\u0302',
  'Việt',
  'T&"J"<3',
  '得点 5',
  'a\u200db\ufe0f',
];

export const rects = (color = anyColor) =>
  fc.tuple(place, place, length, length, color).map((it) => rect(...it));
export const texts = fc
  .tuple(
    place,
    place,
    fc.constantFrom(...LINES),
    anyColor,
    between(2, 40),
    fc.constantFrom('left', 'center', 'right'),
  )
  .map((it) => text(...it));
export const circles = fc.tuple(place, place, between(0, 40), anyColor).map((it) => circle(...it));
export const polygons = fc
  .tuple(fc.array(fc.record({ x: place, y: place }), { minLength: 3, maxLength: 7 }), anyColor)
  .map((it) => polygon(...it));
export const bitmaps = fc
  .tuple(place, place, length, length, fc.uint8Array({ minLength: 48, maxLength: 48 }))
  .map(([x, y, w, h, data]) => pixels(x, y, w, h, { width: 4, height: 3, data }));

export const anyShape = fc.oneof(rects(), texts, circles, polygons, bitmaps);
export const VIEWPORT = { width: 100, height: 80 };

export const sizes = fc.oneof(
  fc.constant({}),
  fc.record({ scale: between(0.4, 2) }),
  fc.record({
    width: fc.integer({ min: 40, max: 160 }),
    height: fc.integer({ min: 40, max: 160 }),
  }),
);
