// What Chromium draws and loadSvg does not is refused by name. What cannot change the picture is not.
import { loadSvg } from 'sceneprint/png';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal';
import { doc } from '../support/svg-files';

const SIZE = 'width="20" height="20"';
const rect = (more = '', children = '') => `<rect ${SIZE} ${more}>${children}</rect>`;
const sheet = (css: string) => `<style>${css}</style><g>${rect()}</g>`;
const text = (more: string, content = 'a') => `<text y="15" ${more}>${content}</text>`;
const span = (more: string) => text('', `a<tspan ${more}>b</tspan>`);
const gradient = (more: string, stop = '') =>
  `<linearGradient id="g" ${more}><stop>${stop}</stop></linearGradient>${rect('fill="url(#g)"')}`;
const filter = (primitive: string) =>
  `<filter id="f">${primitive}</filter>${rect('filter="url(#f)"')}`;
const animate = (more: string) => `<animate attributeName="opacity" to="1" dur="1s" ${more}/>`;
const FADE = '@keyframes fade { to { opacity: 1 } }';

test.each([
  ['<circel r="9"/>', '<circel>: this element'],
  [text('', '<textPath href="#p">a</textPath>'), '<textPath>: this element'],
  [text('', '<tref href="#a"/>'), '<tref>: this element'],
  [`<switch><foreignObject>a</foreignObject>${rect()}</switch>`, '<foreignObject>: this element'],
  [filter('<feImage href="#a"/>'), '<feImage>: this element'],
  [filter('<feDiffuseLighting/>'), '<feDiffuseLighting>: this element'],

  [rect('transform="translate(30px,30px)"'), 'transform="translate(30px,30px)"'],
  [rect('transform="translateX(3)"'), 'transform="translateX(3)"'],
  [gradient('gradientTransform="rotate(9deg)"'), 'gradientTransform='],
  [gradient('x2="calc(9% + 9%)"'), 'x2='],
  [text('dy="1ex"'), 'dy="1ex"'],
  ['<polygon points="0,0 9px,9 0,9"/>', 'points='],
  ['<svg viewBox="0 0 9px 9px"/>', 'viewBox='],
  [filter('<feOffset in="FillPaint"/>'), 'in="FillPaint"'],
  [filter('<feOffset dx="9%"/>'), 'dx="9%"'],
  [filter('<feTurbulence stitchTiles="stitch"/>'), 'stitchTiles='],
  [span('textLength="9"'), '<tspan>: textLength'],
  [text('textLength="9" dx="0 1"', 'ab'), 'textLength on text with several positions'],

  [rect('style="a-new-property:1"'), '"a-new-property: 1"'],
  [rect('style="all:unset"'), '"all: unset"'],
  [rect('style="display:contents"'), '"display: contents"'],
  [rect('fill="Canvas"'), '"fill: Canvas"'],
  [rect('style="color-scheme:dark;fill:light-dark(red,blue)"'), '"color-scheme: dark"'],
  [rect('style="fill:light-dark(none,blue)"'), '"fill: light-dark(none,blue)"'],
  [rect('style="filter:blur(2)"'), '"filter: blur(2)"'],
  [gradient('transform-origin="center"'), '<linearGradient>: "transform-origin: center"'],
  [span('mask="url(#m)"'), '<tspan>: "mask: url(#m)"'],
  [span('filter="url(#f)"'), '<tspan>: "filter: url(#f)"'],
  [span('baseline-shift="super"'), '"baseline-shift: super"'],
  [`<g text-decoration="underline">${text('')}</g>`, '<text>: "text-decoration: underline"'],
  [text('style="font:small-caps 9px monospace"'), '"font: small-caps'],
  [text('style="font-kerning:none"'), '"font-kerning: none"'],
  ['<svg x="5" clip-path="url(#c)"/>', '<svg>: a clip path'],
  [sheet('svg { padding: 9px }'), '<svg>: "padding: 9px"'],
  [sheet('svg { margin-left: 9px }'), '<svg>: "margin-left: 9px"'],
  [sheet('svg { font-size: 30px } rect { width: 1rem }'), '"width: 1rem"'],

  [sheet('g { rect { fill: red } }'), 'a nested CSS rule'],
  [sheet('g { fill: red; rect:first-child { fill: blue } }'), 'a nested CSS rule'],
  [sheet('g { &amp; rect { fill: red } }'), 'a nested CSS rule'],
  [sheet('rect, ::-moz-selection { fill: red }'), '"::-moz-selection"'],
  [sheet('svg|rect { fill: red }'), '"svg|rect"'],
  [sheet('@media (min-width: 1px) or (color) {}'), 'the media query'],
  [sheet('@supports (a: b) {}'), '"@supports (a: b)"'],

  [
    sheet(`${FADE} rect { opacity: 0; animation: fade 1s forwards }`),
    '"animation: fade 1s forwards"',
  ],
  [sheet(`${FADE} rect { animation-iteration-count: infinite }`), 'infinite"'],
  [rect('opacity="0"', animate('fill="freeze"')), '<animate>: an animation'],
  [rect('id="a"') + animate('href="#a" repeatCount="indefinite"'), '<animate>: an animation'],
  [rect('display="none"', '<set attributeName="display" to="inline"/>'), '<set>: an animation'],
  [gradient('', animate('begin="0s;a.end"')), '<animate>: an animation'],
])('%s is refused', (body, name) => {
  const message = refusal(() => loadSvg(doc(body)));
  expect(message).toMatch(/^UNSUPPORTED_FORMAT svg line 1, <\w+>: .* cannot be drawn/);
  expect(message).toContain(name);
});

test.each([
  `<metadata><sfw><slices/></sfw></metadata><title>a</title>${rect()}`,
  `<e:view xmlns:e="urn:editor" e:zoom="2"><circel/></e:view>${rect('data-name="a" p-id="7"')}`,
  `<flowRoot><flowRegion/><flowPara/></flowRoot>${rect()}`,
  `<defs><circel/>${rect('style="all:unset"')}</defs>${rect()}`,
  `<g display="none" style="rotate:9deg"><circel/></g>${rect()}`,
  rect('style="font-stretch:condensed;-inkscape-font-specification:Sans;enable-background:new"'),
  rect('style="fill:Canvas;fill:black" stroke="null" transform=""'),
  rect('', animate('from="0"')),
  rect('', animate('begin="mouseover" fill="freeze"')),
  sheet(`${FADE} rect { animation: fade 1s } rect:hover { animation: fade 1s infinite }`),
])('%s is a plain square', (body) => {
  expect(loadSvg(doc(body)).data).toEqual(loadSvg(doc(rect())).data);
});

test("a part of a sheet loads whatever the root's box and the other parts ask for", () => {
  const parts = rect('id="a"') + rect('', animate('repeatCount="indefinite"'));
  const { width, height } = loadSvg(doc(parts, 'style="position:absolute;left:-999px"'), {
    id: 'a',
  });
  expect([width, height]).toEqual([20, 20]);
});
