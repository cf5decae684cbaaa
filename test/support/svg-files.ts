// SVG documents that use each feature, for comparing with a browser.
import { png } from 'sceneprint/png';
import { pixels } from 'sceneprint';
import { fontBytes } from './fonts';

const NS = 'xmlns="http://www.w3.org/2000/svg"';
export const doc = (body: string, size = 'width="100" height="100"') =>
  `<svg ${NS} ${size}>${body}</svg>`;

/** An opaque PNG as a `data:` URI. */
export function bitmapUri(size: number, colorAt: (x: number, y: number) => number[]) {
  const data = Array.from({ length: size * size }, (_, i) => [
    ...colorAt(i % size, Math.floor(i / size)),
    255,
  ]).flat();
  const file = png().render([pixels(0, 0, size, size, { width: size, height: size, data })]);
  return `data:image/png;base64,${file.toString('base64')}`;
}

export const INNER_SHADOW = doc(
  '<filter id="f"><feOffset in="SourceAlpha" dy="4"/><feComposite in2="SourceAlpha" operator="arithmetic" k2="-1" k3="1"/></filter><circle cx="200" cy="30" r="120" filter="url(#f)"/>',
  'width="400" height="60"',
);

const QUARTERS = bitmapUri(4, (x, y) => [x * 80, y * 80, ((x + y) % 2) * 255]);
const RAMP = bitmapUri(240, (x, y) => [x, y, x > y ? 255 : 0]);
const BOX = 'x="20" y="25" width="55" height="40"';
const STOPS = '<stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity=".6"/>';
const SHAPES = `<rect ${BOX} fill="#e83"/><circle cx="62" cy="62" r="18" fill="#27c" fill-opacity=".7"/>`;
const ARROW = '<path d="M0 0L6 3L0 6z" fill="context-stroke"/>';
const TILE = '<rect width="5" height="5" fill="teal"/><circle cx="7" cy="7" r="2" fill="red"/>';
const MONO = 'font-family="DejaVu Sans Mono" font-size="16"';
const SERIF = 'font-family="DejaVu Sans" font-size="16"';

const filtered = (primitives: string, more = '', transform = '') =>
  `<filter id="f" ${more}>${primitives}</filter><g filter="url(#f)" transform="${transform}">${SHAPES}</g>`;
const styled = (style: string) => `<g style="${style}">${SHAPES}</g>`;
const patterned = (attributes: string, tile = TILE) =>
  `<pattern id="p" ${attributes}>${tile}</pattern><circle cx="50" cy="50" r="45" fill="url(#p)" stroke="black"/>`;
const USER = 'patternUnits="userSpaceOnUse"';

const IGNORED = `cursor:wait; pointer-events:none; user-select:none; transition:all 1s; max-width:1px;
  float:right; position:absolute; left:9px; z-index:-1; padding:9px; margin:9px; border:9px solid;
  background:red; box-shadow:9px 9px red; clip:rect(0,1px,1px,0); enable-background:new;
  solid-color:red; -inkscape-stroke:none; -moz-opacity:0; font-stretch:condensed; writing-mode:tb;
  text-decoration:underline; backface-visibility:hidden; will-change:transform; outline:none`;

const BODIES: Record<string, string> = {
  shapes: `<rect x="5" y="5" width="40" height="30" rx="8" fill="gold" stroke="navy"/><ellipse cx="70" cy="20" rx="25" ry="10"/><line x1="5" y1="45" x2="95%" y2="55" stroke="red" stroke-width="3"/><polygon points="30,60 45,95 10,72 50,72 15,95" fill-rule="evenodd"/><polyline points="60 90 70 60 80 90 90 60" fill="none" stroke="green" stroke-width="5"/>`,
  strokes: `<g fill="none" stroke="#246" stroke-width="6"><path d="M10 30l15-20 15 20" stroke-linejoin="round" stroke-linecap="square"/><path d="M55 30l15-20 15 20" stroke-linejoin="bevel"/><rect x="8" y="45" width="40" height="40" stroke-dasharray="9 4" stroke-dashoffset="3"/><path d="M90 65L75 80 60 65 75 50z" pathLength="8" stroke-dasharray="5 3"/><path d="M75 65z" stroke-linecap="round"/></g>`,
  'a squashed pen': `<linearGradient id="g">${STOPS}</linearGradient><circle r="10" transform="translate(50 50) rotate(30) scale(3.5 1.2)" fill="url(#g)" stroke="url(#g)" stroke-width="5" stroke-dasharray="9 2"/>`,
  'a non-scaling stroke': `<circle r="1" transform="translate(50 50) scale(40 20)" fill="gold" stroke="black" stroke-width="4" vector-effect="non-scaling-stroke"/>`,
  'thin crisp lines': `<path d="M0 10H100M0 20.3H100M10 0V100" stroke="#000" stroke-width=".2" shape-rendering="crispEdges"/>`,
  'an SVG within an image': ['viewBox="0 0 20 10"', 'width="20" height="10"', '']
    .map((size, i) => {
      const href = `data:image/svg+xml,${encodeURIComponent(doc('<circle cx="5" cy="5" r="7" fill="teal"/>', size))}`;
      const place = `y="${33 * i}" width="30" height="30" href="${href}"`;
      return `<image ${place}/><image x="50" ${place} preserveAspectRatio="none"/>`;
    })
    .join(''),
  'selectors within a <use>': `<style>defs rect, .a rect { fill: red } #s > rect { stroke: blue }</style><defs><g id="s"><rect ${BOX}/></g></defs><g class="a"><use href="#s"/></g>`,
  '@supports, and a style sheet of HTML': `<style xmlns="http://www.w3.org/1999/xhtml">@supports (color: light-dark(#000, #fff)) { rect { fill: teal } } @supports (-moz-appearance: auto) { circle { fill: red } }</style>${SHAPES}`,
  'rectangles as clips': `<clipPath id="a"><rect x="30.5" y="30" width="30" height="40"/></clipPath><clipPath id="b"><path d="M0 0L30 20V0L0 20z"/></clipPath><g clip-path="url(#a)" transform="rotate(9)">${SHAPES}</g><circle r="40" clip-path="url(#b)"/>`,
  'mask-mode': `<mask id="m"><circle cx="50" cy="50" r="20" fill="#333"/></mask>${styled('mask:url(#m);mask-mode:alpha')}`,
  'transform-box: stroke-box': `<rect ${BOX} stroke="red" stroke-width="10" style="transform-box:stroke-box;transform:scale(.5)"/>`,
  'a gradient that is squashed to a line': `<linearGradient id="g" gradientTransform="scale(1 0)">${STOPS}</linearGradient><rect ${BOX} fill="url(#g)" stroke="black"/>`,
  'a root with round corners, and a style copied from a page': `<style>svg { border-radius: 50%; border: 0 solid red; width: 100vw; background: rgb(9, 99, 9) none repeat scroll 0% 0% } rect { background: linear-gradient(red, blue) }</style><rect width="100" height="70" fill="gold"/>`,
  'paint-order': `<rect ${BOX} fill="gold" stroke="navy" stroke-width="16" paint-order="stroke"/>`,
  'a tiny scale': `<linearGradient id="g">${STOPS}</linearGradient><g transform="scale(.00001)"><circle cx="5e6" cy="5e6" r="3e6" fill="url(#g)" stroke="black" stroke-width="5e5"/></g>`,
  'a huge scale': `<g transform="scale(100000)"><circle cx="5e-4" cy="5e-4" r="3e-4" fill="gold" stroke="black" stroke-width="5e-5"/></g>`,
  colours: `<rect width="25" height="99" fill="rebeccapurple"/><rect x="25" width="25" height="99" fill="oklch(.7 .15 150)"/><rect x="50" width="25" height="99" fill="rgb(0 128 0 / 50%)"/><rect x="75" width="25" height="99" style="fill:#e33;fill:color(display-p3 .9 .2 .2);fill:undefined"/>`,
  variables: `<style>:root { --a: teal; --b: var(--a) } .b { fill: var(--b) }</style><rect class="b" width="50" height="99"/><rect x="50" width="50" height="99" fill="var(--c, red)"/>`,
  selectors: `<style>rect { fill: red } g > rect:nth-child(2n) { fill: blue !important } #a + [x="50"] { fill: gold } @media (prefers-color-scheme: dark) { rect { fill: black } } rect:not(.k):last-child { opacity: .4 }</style><g><rect width="25" height="99"/><rect id="a" x="25" width="25" height="99" style="fill:lime"/><rect x="50" width="25" height="99"/><rect x="75" width="25" height="99"/></g>`,
  'CSS transforms': `<rect ${BOX} style="transform:rotate(9deg)"/><rect ${BOX} fill="red" style="transform:scale(.5) rotate(.1turn);transform-origin:center;transform-box:fill-box"/>`,
  gradients: `<linearGradient id="a" x2=".3" y2=".2" spreadMethod="reflect">${STOPS}</linearGradient><radialGradient id="b" href="#a" fx=".3" fy=".3"/><radialGradient id="c" href="#a" fr=".2" spreadMethod="pad"/><linearGradient id="d" href="#a" gradientUnits="userSpaceOnUse" x2="20" gradientTransform="skewX(20)"/><rect width="50" height="50" fill="url('#a')"/><rect x="50" width="50" height="50" fill="url(#b)"/><rect y="50" width="50" height="50" fill="url(#c)"/><rect x="50" y="50" width="50" height="50" fill="url(#d)"/>`,
  'a cycle of gradients': `<linearGradient id="a" href="#b"/><linearGradient id="b" href="#c"/><linearGradient id="c" href="#b">${STOPS}</linearGradient><rect ${BOX} fill="url(#a)"/>`,
  symbols: `<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol><use href="#s" width="40" height="40" fill="red"/><use href="#s" x="50" width="45" height="25" transform="rotate(9)"/><svg y="50" width="60" height="40" viewBox="0 0 10 10" preserveAspectRatio="xMinYMax slice"><circle cx="5" cy="5" r="5"/></svg>`,
  clips: `<clipPath id="a"><circle cx="50" cy="50" r="25"/><rect width="30" height="30"/></clipPath><clipPath id="b" clipPathUnits="objectBoundingBox" clip-path="url(#a)"><rect width=".7" height="1"/></clipPath><g clip-path="url(#b)">${SHAPES}</g>`,
  masks: `<linearGradient id="g"><stop stop-color="white"/><stop offset="1" stop-color="green"/></linearGradient><mask id="a"><rect width="99" height="50" fill="url(#g)"/></mask><mask id="b" style="mask-type:alpha"><rect y="50" width="99" height="50" opacity=".6"/></mask><g mask="url(#a)">${SHAPES}</g><g mask="url(#b)">${SHAPES}</g>`,
  'blend modes': `<rect width="50" height="99" fill="#8cf"/><g style="mix-blend-mode:multiply">${SHAPES}</g>`,
  'far layers': `<style>.in { transform: translate(-900px, 0) }</style><rect class="in" x="910" y="5" width="30" height="30" opacity=".5"/><rect x="900" width="9" height="9" opacity=".5"/><g opacity=".8"><rect x="-5000" y="50" width="9000" height="20" fill="red"/><g opacity=".8"><circle cx="80" cy="70" r="15"/><rect x="-180" y="80" width="200" height="9" opacity=".5"/></g></g>`,
  markers: `<marker id="m" viewBox="0 0 6 6" refX="3" refY="3" markerWidth="4" markerHeight="4" orient="auto-start-reverse">${ARROW}</marker><path d="M15 80L30 20Q70 10 60 50A20 20 0 0 0 85 80" fill="none" stroke="teal" stroke-width="3" style="marker:url(#m)"/>`,
  'markers on an unpainted path': `<marker id="m" overflow="visible"><circle r="6" fill="navy"/><rect x="9000" width="9" height="9" opacity=".5"/></marker><path d="M0 0L20 30h30h30L0 99" fill="none" marker-mid="url(#m)"/>`,
  'a pattern': patterned(`${USER} width="10.3" height="10.3"`),
  'a turned pattern': patterned(
    `${USER} width="10" height="10" patternTransform="rotate(30) scale(1.5)"`,
  ),
  'a pattern with a view box': patterned('width=".25" height=".25" viewBox="0 0 10 10"'),
  'a pattern with far content': patterned(
    `${USER} width="10" height="10"`,
    `${TILE}<rect x="9000" width="9" height="9" opacity=".5"/>`,
  ),
  'a bitmap as a pattern': patterned(
    'width="1" height="1" patternContentUnits="objectBoundingBox"',
    `<image width="1" height="1" href="${RAMP}"/>`,
  ),
  'a pixelated bitmap': `<image x="10" y="10" width="80" height="80" style="image-rendering:pixelated" href="${QUARTERS}"/>`,
  'a sliced bitmap': `<image ${BOX} preserveAspectRatio="xMidYMid slice" href="${RAMP}"/>`,
  'a turned bitmap': `<image ${BOX} transform="rotate(20 50 50)" href="${RAMP}"/>`,
  'drop-shadow()': styled('filter:drop-shadow(20px 20px 0 #204080)'),
  'blur()': styled('filter:blur(3px)'),
  'colour functions': styled(
    'filter:sepia(.5) hue-rotate(90deg) saturate(2) invert(.2) contrast(1.2)',
  ),
  feDropShadow: filtered(
    '<feDropShadow dx="3" dy="3" stdDeviation="1.5" flood-color="#804" flood-opacity=".7"/>',
  ),
  'a drop shadow and an inner shadow, as design tools write them': filtered(
    `<feFlood flood-opacity="0" result="none"/><feColorMatrix in="SourceAlpha" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="hard"/><feOffset dy="4"/><feGaussianBlur stdDeviation="2"/><feComposite in2="hard" operator="out"/><feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 .5 0"/><feBlend in2="none" result="drop"/><feBlend in="SourceGraphic" in2="drop" result="shape"/><feOffset in="hard" dy="4"/><feGaussianBlur stdDeviation="2"/><feComposite in2="hard" operator="arithmetic" k2="-1" k3="1"/><feBlend in2="shape"/>`,
    'x="-500" y="-500" width="2000" height="2000" filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB"',
  ),
  'a turned filter': filtered(
    '<feGaussianBlur stdDeviation="3 0"/><feOffset dx="3"/>',
    '',
    'rotate(40 50 50)',
  ),
  'a mirrored and skewed filter': filtered(
    '<feDropShadow dx="3" dy="3" stdDeviation="1"/>',
    '',
    'matrix(1 0 .3 -1 -15 100)',
  ),
  subregions: filtered(
    '<feFlood x="10" y="10" width="30" height="30" flood-color="lime" result="a"/><feMerge><feMergeNode in="SourceGraphic"/><feMergeNode in="a"/></feMerge>',
  ),
  feTile: filtered('<feOffset x="55" y="45" width="20" height="20"/><feTile/>'),
  feMorphology: filtered('<feMorphology operator="dilate" radius="3"/>'),
  feComponentTransfer: filtered(
    '<feComponentTransfer><feFuncR type="table" tableValues="1 0"/><feFuncB type="gamma" exponent=".5"/></feComponentTransfer>',
  ),
  feConvolveMatrix: filtered('<feConvolveMatrix order="3" kernelMatrix="1 1 1 1 1 1 1 1 1"/>'),
  feTurbulence: filtered(
    '<feTurbulence type="fractalNoise" baseFrequency=".05" numOctaves="2"/>',
    '',
    'translate(7 5)',
  ),
  feDisplacementMap: filtered(
    '<feFlood flood-color="#f00"/><feDisplacementMap in="SourceGraphic" scale="12" xChannelSelector="R" yChannelSelector="G"/>',
    'x="-20" y="-20" width="40" height="40"',
  ),
  'feDisplacementMap with a translucent map': filtered(
    '<feFlood flood-color="#e20" flood-opacity=".4"/><feDisplacementMap in="SourceGraphic" scale="12" xChannelSelector="R"/>',
    '',
    'scale(1 .5)',
  ),
  text: `<text x="50" y="20" ${SERIF} text-anchor="middle">  AV <tspan fill="red" dy="5" font-size="22">To</tspan>\n you </text><text x="5 25 45" y="50" rotate="20" ${MONO}>abcd</text><text x="5" y="80" ${SERIF} letter-spacing="3" dominant-baseline="central">Wave</text>`,
  'kerning between spans, and under spacing': `<g ${SERIF}><text x="5" y="25">A<tspan fill="red">V</tspan>A<tspan fill="red">V</tspan>A</text><text x="5" y="55" textLength="90">AVATAR</text><text x="5" y="85" dx="0 1 1" dominant-baseline="text-top">AVATAR</text></g>`,
  'far text that reaches into view': `<text x="400" y="60" ${MONO} text-anchor="end" opacity=".6">${'far '.repeat(10)}end</text>`,
  'outlined text': `<linearGradient id="g">${STOPS}</linearGradient><text x="5" y="70" font-family="DejaVu Sans" font-size="60" fill="url(#g)" stroke="black">Bo</text>`,
  textLength: `<text x="5" y="30" ${MONO} textLength="90">wide</text><text x="5" y="70" ${MONO} textLength="90" lengthAdjust="spacingAndGlyphs">wide</text>`,
  'ligatures that are spread and rotated': `<g ${SERIF}><text x="5" y="30" textLength="90">a file</text><text x="5" y="70" rotate="10 30">a file</text></g>`,
  'light-dark()': `<rect width="50" height="99" style="color-scheme:light dark;fill:light-dark(var(--a, teal), red)"/><rect x="50" width="50" height="99" fill="light-dark(rgb(0, 0, 255), red)"/>`,
  'variables that are reset or inherited': `<style>g { --a: teal; --b: red } rect { --a: inherit; --b: initial; fill: var(--a); stroke: var(--b, gold); stroke-width: 9 }</style><g><rect ${BOX}/></g>`,
  'declarations that a browser drops': `<style>rect { width: 9; fill: red !ie; stroke: navy; stroke: null; stroke-width: -3 }</style><rect ${BOX} fill="gold"/>`,
  'declarations that change nothing': `<g style="${IGNORED}">${SHAPES}</g><rect width="9" height="9" style="${IGNORED}" data-name="a" p-id="7" fillRule="evenodd"/>`,
  'hidden definitions': `<clipPath id="c" display="none"><circle r="9"/></clipPath><mask id="m" display="none"/><symbol id="s" display="none"><circle r="20"/></symbol><use href="#s"/><g clip-path="url(#c)" mask="url(#m)">${SHAPES}</g>`,
  conditions: `<switch><circle r="30" requiredExtensions="urn:editor"/><circle r="20" systemLanguage="fr"/><g requiredExtensions="http://www.w3.org/1999/xhtml">${SHAPES}</g></switch>`,
  'an animation that waits for a click': `<g><set attributeName="opacity" to="0" begin="click"/>${SHAPES}</g>`,
  'an embedded font, slanted and thickened': `<style>@font-face { font-family: "Own"; src: url(data:font/woff2;base64,${fontBytes('inter').toString('base64')}) } text { font: 30px Own; text-rendering: geometricPrecision }</style><text x="5" y="30">Rag</text><text x="5" y="60" style="font-style:italic">Rag</text><text x="5" y="90" style="font-weight:bold">Rag</text>`,
};

const TWICE = 'width="200" height="200" viewBox="0 0 100 100"';

export const FEATURES: Record<string, string> = {
  ...Object.fromEntries(Object.entries(BODIES).map(([name, body]) => [name, doc(body, TWICE)])),
  'an inner shadow of a shape that overhangs': INNER_SHADOW,
  "the root's background": doc(SHAPES, `${TWICE} style="background-color:#cde"`),
  "the root's effects, which spare its background": doc(
    SHAPES,
    `${TWICE} style="background:#cde;opacity:.5;transform:scale(.5);filter:invert(1)"`,
  ),
  "the root's box, where it changes nothing": doc(
    SHAPES,
    `${TWICE} style="margin:0 auto;padding:0;max-width:9px;width:9px;position:absolute;display:none"`,
  ),
  "the root's opacity": doc(SHAPES, `${TWICE} opacity=".5"`),
  'layers in a picture two pixels high': doc(
    '<g opacity=".9"><g opacity=".9"><circle cx="50" r="12" style="filter:blur(4px)"/></g></g>',
    'width="100" height="2"',
  ),
};
