// Scenes with effects, each beside the HTML that means the same, in a square of 100 units.
import { canvas, circle, clip, fade, path, pixels, rect, rotate, roundRect } from 'sceneprint';
import { scale, shadow, sprite, stroke, svg, text, type Image, type Scene } from 'sceneprint';
import { blur, group, line, tint, type Glyphs } from 'sceneprint';

export interface Effect {
  readonly scene: Scene;
  readonly options?: { readonly crisp: boolean };
  readonly html: string;
  /** For `rgba`, which clips a Group as one. Chromium clips each element, so that hidden ones show at the edge. */
  readonly layered?: string;
  /** The largest difference that is no matter of anti-aliasing, in 255ths. */
  readonly most: number;
  /** The mean difference, if it may be over 1. */
  readonly mean?: number;
}

const MIDDLE = { x: 50, y: 50 };
const STAR = 'M50 8 76 88 8 38H92L24 88Z';
const RINGS = 'M10 50a40 40 0 0 1 80 0a40 40 0 0 1-80 0zM30 50a20 20 0 0 1 40 0a20 20 0 0 1-40 0z';

const drawing = (markup: string) =>
  `<svg viewBox="0 0 100 100" width="100" height="100" style="position:absolute">${markup}</svg>`;
const clipped = (to: string, markup: string) =>
  drawing(`<clipPath id="c">${to}</clipPath><g clip-path="url(#c)">${markup}</g>`);
const cardWith = (shadow: string) =>
  `<div style="position:absolute;inset:30px 25px;border-radius:8px;background:gold;box-shadow:${shadow}"></div>`;
const card = [roundRect(25, 30, 50, 40, 8, 'gold')];

const flag = sprite(20, 30, ['rrg', 'bb.'], { r: 'red', g: 'lime', b: 'blue' }, 20);
const smooth: Image = { ...flag.image, sampling: 'smooth' };
const URI = /data:[^"]*/.exec(svg().render([flag]))![0];
const flagAs = (rendering: string) =>
  `<image x="20" y="30" width="60" height="40" style="image-rendering:${rendering}" href="${URI}"/>`;
const FLAG = flagAs('pixelated');

const SHAPES =
  '<rect x="5" y="20" width="60" height="30" fill="teal"/><circle cx="65" cy="60" r="30" fill="#f008"/>';
const shapes = [rect(5, 20, 60, 30, 'teal'), circle(65, 60, 30, '#f008')];

const hello = text(12, 60, 'Hello', 'crimson', 26);
const helloWith = (attributes: string) =>
  `<text x="12" y="60" font-family="DejaVu Sans Mono" font-size="26" text-rendering="geometricPrecision" ${attributes}>Hello</text>`;
const HELLO = helloWith('fill="crimson"');

/** Two stars, as `typeset` would give two glyphs. */
const stars: Glyphs = {
  tag: 'Glyphs',
  x: 5,
  y: 25,
  scale: 0.5,
  text: '**',
  color: 'teal',
  outlines: [STAR],
  glyphs: [
    { outline: 0, x: 0, y: 0 },
    { outline: 0, x: 90, y: 10, scale: 0.8, color: 'gold' },
  ],
};
const starsWith = (attributes: string) =>
  drawing(
    `<g ${attributes}><path d="M30 29 43 69 9 44H51L17 69Z"/><path d="M70 33.2 80.4 65.2 53.2 45.2H86.8L59.6 65.2Z"/></g>`,
  );
const about = (transform: string, markup: string) =>
  drawing(`<g transform="translate(50 50) ${transform} translate(-50 -50)">${markup}</g>`);

export const EFFECTS: Record<string, Effect> = {
  ...Object.fromEntries(
    [0, 2, 8, 24].map((blur) => [
      `a card's shadow with a blur of ${blur}`,
      {
        scene: [...shadow(card, { blur, x: 3, y: 5, color: '#204080c0' }), ...card],
        html: cardWith(`3px 5px ${blur}px #204080c0`),
        most: 8,
      },
    ]),
  ),
  'the shadow of a rotated sprite': {
    scene: ((it) => [...shadow(it, { y: 4 }), ...it])(rotate([flag], Math.PI / 6, MIDDLE)),
    // The length of this filter is a standard deviation, which is half of a blur.
    html: `<div style="height:100px;filter:drop-shadow(0 4px 4px #00000080)">${drawing(`<g transform="rotate(30 50 50)">${FLAG}</g>`)}</div>`,
    most: 12,
  },
  'the shadow of a Text': {
    scene: shadow([text(12, 60, 'Hello', 'black', 26)], { blur: 4 }),
    html: drawing(
      '<text x="12" y="60" font-family="DejaVu Sans Mono" font-size="26" fill-opacity="0.5" style="filter:blur(2px)">Hello</text>',
    ),
    most: 24,
  },
  'shapes clipped to a Circle': {
    scene: clip(shapes, circle(50, 50, 35, 'red')),
    html: clipped('<circle cx="50" cy="50" r="35"/>', SHAPES),
    most: 8,
  },
  'shapes and a sprite clipped to a star': {
    scene: clip([...shapes, flag], path(STAR, 'red')),
    html: clipped(`<path d="${STAR}"/>`, SHAPES + FLAG),
    layered: clipped(`<path d="${STAR}"/>`, `<g opacity="0.999">${SHAPES + FLAG}</g>`),
    most: 48,
  },
  'a smooth image clipped to a ring': {
    scene: clip([pixels(20, 30, 60, 40, smooth)], stroke(circle(50, 50, 18, 'red'), 14, 'red')),
    html: clipped(
      '<path clip-rule="evenodd" d="M25 50a25 25 0 0 1 50 0a25 25 0 0 1-50 0zM39 50a11 11 0 0 1 22 0a11 11 0 0 1-22 0z"/>',
      flagAs('auto'),
    ),
    most: 32,
  },
  'a sprite that is rotated, faded and enlarged about a point': {
    scene: scale(fade(rotate([flag], -Math.PI / 9, MIDDLE), 0.6), 1.25, MIDDLE),
    html: drawing(
      `<g opacity="0.6" transform="translate(50 50) scale(1.25) rotate(-20) translate(-50 -50)">${FLAG}</g>`,
    ),
    most: 8,
  },
  ...Object.fromEntries(
    Object.entries({ star: STAR, ring: RINGS }).map(([name, d]) => [
      `a ${name} by the even-odd rule`,
      {
        scene: [path(d, 'navy', { rule: 'evenodd' })],
        html: drawing(`<path d="${d}" fill="navy" fill-rule="evenodd"/>`),
        most: 8,
      },
    ]),
  ),
  'shapes, a sprite and a Text that are tinted': {
    scene: tint([...shapes, flag, hello], '#ff8040'),
    html: drawing(
      '<filter id="t" color-interpolation-filters="sRGB"><feColorMatrix values="1 0 0 0 0 0 0.502 0 0 0 0 0 0.251 0 0 0 0 0 1 0"/></filter>' +
        `<g filter="url(#t)">${SHAPES + FLAG + HELLO}</g>`,
    ),
    most: 32,
  },
  'shapes and a Text that are blurred': {
    scene: blur([...shapes, hello], 3),
    html: `<div style="height:100px;filter:blur(3px)">${drawing(SHAPES + HELLO)}</div>`,
    most: 12,
  },
  // Strong colours over most of the picture: a blur at full resolution differs from Chromium's by 0.9 here.
  'shapes, a sprite and a Text that are blurred': {
    mean: 1.2,
    scene: blur([...shapes, flag, hello], 3),
    html: `<div style="height:100px;filter:blur(3px)">${drawing(SHAPES + FLAG + HELLO)}</div>`,
    most: 12,
  },
  'shapes, a sprite and a Text that are squashed and mirrored': {
    scene: scale([...shapes, flag, hello], { x: -0.6, y: 1.1 }, MIDDLE),
    html: about('scale(-0.6 1.1)', SHAPES + FLAG + HELLO),
    most: 32,
  },
  'a squashed stroke': {
    scene: scale(stroke(circle(50, 50, 30, 'red'), 10, 'navy'), { x: 0.4, y: 1 }, MIDDLE),
    html: about(
      'scale(0.4 1)',
      '<circle cx="50" cy="50" r="30" fill="none" stroke="navy" stroke-width="10"/>',
    ),
    most: 16,
  },
  'an outlined Text': {
    scene: [stroke(hello, 4, 'navy', { join: 'round' }), hello],
    html: drawing(
      helloWith('fill="none" stroke="navy" stroke-width="4" stroke-linejoin="round"') + HELLO,
    ),
    most: 32,
  },
  'the translucent outline of Glyphs': {
    scene: [stroke(stars, 3, '#00008080', { join: 'round' })],
    html: starsWith(
      'fill="none" stroke="navy" stroke-width="3" stroke-linejoin="round" opacity="0.502"',
    ),
    most: 32,
  },
  'the outline of a rotated and enlarged Group': {
    scene: [stroke(scale(group(rotate(shapes, Math.PI / 6, MIDDLE)), 0.5, MIDDLE), 3, 'navy')],
    html: about(
      'scale(0.5) rotate(30)',
      `<g stroke="navy" stroke-width="6" fill-opacity="0">${SHAPES}</g>`,
    ),
    most: 16,
  },
  "a crisp line and a Rect's crisp stroke": {
    scene: [line(20, 10, 20, 90, 1, 'black'), stroke(rect(30.2, 20.2, 50, 40, 'red'), 1, 'navy')],
    options: { crisp: true },
    html: drawing(
      '<g shape-rendering="crispEdges" fill="none"><path d="M20.05 10V90" stroke="black"/><rect x="30.2" y="20.2" width="50" height="40" stroke="navy"/></g>',
    ),
    most: 1,
  },
  'an arc of no length with round caps': {
    scene: [stroke('M50 50A9 9 0 0 1 50 50', 40, 'navy', { cap: 'round' })],
    html: drawing(
      '<path d="M50 50A9 9 0 0 1 50 50" stroke="navy" stroke-width="40" stroke-linecap="round"/>',
    ),
    most: 8,
  },
};

export const onWhite = (name: string): Scene => [
  rect(0, 0, 100, 100, 'white'),
  ...EFFECTS[name].scene,
];

/** Fills the page with an effect, `zoom` times enlarged. */
function show(name: string, way: 'html' | 'layered' | 'svg' | 'canvas', zoom: number) {
  const side = 100 * zoom;
  const options = { ...EFFECTS[name].options, scale: zoom };
  const zoomed = (html = '') =>
    `<div style="position:relative;width:100px;height:100px;zoom:${zoom}">${html}</div>`;
  document.body.innerHTML = {
    html: zoomed(EFFECTS[name].html),
    layered: zoomed(EFFECTS[name].layered),
    svg: way === 'svg' ? svg(options).render(onWhite(name)) : '',
    canvas: `<canvas width="${side}" height="${side}"></canvas>`,
  }[way];
  const ctx = document.querySelector('canvas')?.getContext('2d');
  if (ctx) canvas(ctx, options).render(onWhite(name));
}

Object.assign(globalThis, { show });
