// Sends SVG documents through loadSvg: seeded random ones, and ones that ask for far too much.
import { readFileSync } from 'node:fs';
import { SceneprintError } from 'sceneprint';
import { loadSvg } from 'sceneprint/png';
import { loadRaster } from 'sceneprint/wasm';
import { randomFrom } from '../bench/scenes';

const [job, first, second] = process.argv.slice(2);
const random = randomFrom(Number(second) || 1);
const below = (end: number) => Math.floor(random() * end);
const pick = <T>(items: readonly T[]) => items[below(items.length)];
const times = (count: number, make: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => make(i)).join('');
const maybe = (chance: number, text: string) => (random() < chance ? ` ${text}` : '');

const ODD = [0, 1e-7, 0.004, -250, 450, -900, 5000, 70_000, -3e6];
const number = () => (random() < 0.93 ? below(110) - 10 : pick(ODD));
const size = () => Math.abs(number());
const numbers = (count: number) => times(count, () => `${number()} `);
const box = () => `x="${number()}" y="${number()}" width="${size()}" height="${size()}"`;
const url = (kind: string) => `url(#${kind}${below(2)})`;
const units = () => pick(['userSpaceOnUse', 'userSpaceOnUse', 'objectBoundingBox']);
const paint = () => pick(['red', '#08f8', 'teal', 'none', 'context-fill', url('g'), url('p')]);
const transform = () =>
  pick([
    `translate(${numbers(2)})`,
    `rotate(${numbers(3)})`,
    `scale(${number() / 40} ${number() / 40})`,
    `skewX(${number()})`,
  ]);

let filterChance = 0;

const effects = () =>
  [
    maybe(0.6, `fill="${paint()}"`),
    maybe(0.4, `stroke="${paint()}" stroke-width="${size() / 8}"`),
    maybe(0.1, `stroke-dasharray="${size()} ${size()}" stroke-linecap="round"`),
    maybe(0.3, `transform="${transform()}"`),
    maybe(0.3, 'opacity=".6"'),
    maybe(0.1, 'class="moved"'),
    maybe(0.12, `clip-path="${url('c')}"`),
    maybe(0.12, `mask="${url('k')}"`),
    maybe(0.12, `marker-mid="${url('m')}"`),
    maybe(
      filterChance,
      `filter="${pick([url('f'), url('f'), `drop-shadow(${size()}px 2px 3px)`])}"`,
    ),
  ].join('');

function element(depth: number): string {
  const leaves = [
    () => `<rect ${box()}${effects()}/>`,
    () => `<circle cx="${number()}" cy="${number()}" r="${size()}"${effects()}/>`,
    () => `<path d="M${numbers(4)}C${numbers(6)}A${numbers(3)}1 0 ${numbers(2)}"${effects()}/>`,
    () => `<text x="${number()}" y="${number()}" font-size="${size()}"${effects()}>Ab</text>`,
  ];
  const parents = [
    () => `<g${effects()}>${elements(depth - 1)}</g>`,
    () => `<g${effects()}><svg ${box()} viewBox="0 0 50 50">${elements(depth - 1)}</svg></g>`,
    () => `<use href="#s" ${box()}${effects()}/>`,
  ];
  return pick(depth > 0 && random() < 0.6 ? parents : leaves)();
}

const elements = (depth: number) => times(1 + below(3), () => element(depth));

function primitive(): string {
  const input = () => pick(['SourceGraphic', 'SourceAlpha', 'a', 'b']);
  const [name, own] = pick([
    ['feOffset', `dx="${number()}" dy="${number()}"`],
    ['feGaussianBlur', `stdDeviation="${size() / 8} ${size() / 8}"`],
    ['feDropShadow', `dx="${number()}"`],
    ['feComposite', 'operator="arithmetic" k2="-1" k3="1"'],
    ['feDisplacementMap', `scale="${number()}"`],
    ['feBlend', 'mode="screen"'],
    ['feMorphology', `radius="${number() / 16}"`],
    ['feTurbulence', `baseFrequency="${number() / 500}" seed="${number()}"`],
    ['feConvolveMatrix', `order="2" kernelMatrix="${numbers(4)}" edgeMode="wrap"`],
    ['feTile', ''],
    ['feFlood', ''],
  ]);
  const wiring = `in="${input()}" in2="${input()}" result="${pick(['a', 'b'])}"`;
  return `<${name} ${own} ${wiring}${maybe(0.2, box())}/>`;
}

const definitions = (i: number) => `
  <linearGradient id="g${i}" href="#g${below(2)}" gradientTransform="${transform()}"><stop/><stop offset="1" stop-color="red"/></linearGradient>
  <pattern id="p${i}" href="#p${below(2)}" ${box()} patternUnits="${units()}"${maybe(0.4, `patternTransform="${transform()}"`)}>${element(0)}</pattern>
  <marker id="m${i}" orient="auto" overflow="${pick(['visible', 'hidden'])}">${element(0)}</marker>
  <clipPath id="c${i}">${elements(0)}</clipPath>
  <mask id="k${i}" color="white"${maybe(0.5, `${box()} maskUnits="${units()}"`)}>${elements(0)}</mask>
  <filter id="f${i}"${maybe(0.5, `${box()} filterUnits="${units()}"`)}>${times(1 + below(3), primitive)}</filter>`;

const doc = (body: string, side = 100) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 100 100">${body}</svg>`;

function randomDocument(): string {
  filterChance = pick([0, 0, 0.25]);
  return doc(`<style>.moved { transform: translate(${number()}px, ${number()}px) }</style>
    ${times(2, definitions)}<symbol id="s">${elements(0)}</symbol>${elements(3)}`);
}

function outcome(act: () => unknown): string {
  try {
    act();
    return 'drawn';
  } catch (error) {
    return error instanceof SceneprintError
      ? `${error.code} ${error.message}`
      : `fault: ${(error as Error).stack}`;
  }
}

/** A failure of resvg is caught, but counts as a fault here: the plain form is meant to avoid them. */
function fuzz(load: typeof loadSvg) {
  const counts = { drawn: 0, refused: 0, faults: [] as string[] };
  for (let i = 0; i < Number(first); i++) {
    const markup = randomDocument();
    const options = { width: pick([1, 7, 48, 120]), height: pick([2, 48, undefined]) };
    const result = outcome(() => load(markup, options));
    if (/^(fault|RASTERIZER)/.test(result))
      counts.faults.push(`${result} for ${JSON.stringify(options)} ${markup}`);
    else counts[result === 'drawn' ? 'drawn' : 'refused']++;
  }
  return counts;
}

const FULL = '<rect width="100" height="100" fill="#08f8"/>';
const nested = (count: number, open: string, inside: string, close = '</g>') =>
  open.repeat(count) + inside + close.repeat(count);
const scribble = (count: number) => `M0 0L${times(2 * count, () => `${below(1000) / 10} `)}`;
const filtered = (primitives: string, side: number) =>
  doc(`<filter id="f">${primitives}</filter><g filter="url(#f)">${FULL}</g>`, side);

const GREEDY: Record<string, () => string> = {
  uses: () =>
    doc(
      `<g id="u0">${FULL}</g>${times(30, (i) => `<g id="u${i + 1}">${`<use href="#u${i}"/>`.repeat(9)}</g>`)}`,
    ),
  markers: () =>
    doc(
      times(
        12,
        (i) =>
          `<marker id="m${i}"><path d="${scribble(50)}" fill="none" marker-mid="url(#m${i + 1})"/></marker>`,
      ) + `<path d="${scribble(50)}" fill="none" marker-mid="url(#m0)"/>`,
    ),
  patterns: () =>
    doc(
      times(
        30,
        (i) =>
          `<pattern id="p${i}" width="1" height="1"><g fill="url(#p${i + 1})">${'<circle r="90"/>'.repeat(3)}</g></pattern>`,
      ) + '<circle r="90" fill="url(#p0)"/>',
    ),
  variables: () =>
    doc(
      `<g style="--v0:red;${times(40, (i) => `--v${i + 1}:var(--v${i}) var(--v${i});`)}fill:var(--v40)"/>`,
    ),
  selectors: () =>
    doc(`<style>a ${'g '.repeat(40)}{ fill: red }</style>${nested(200, '<g>', FULL)}`),
  'nested selectors': () => doc(`<style>${nested(50_000, ':is(', 'g', ')')}{ fill: red }</style>`),
  'nested rules': () => doc(`<style>${nested(50_000, '@media all{', '', '}')}</style>`),
  transforms: () => doc(`<g transform="${'scale(1) '.repeat(3_000_000)}"/>`),
  'start times': () => doc(`<set begin="${'click;'.repeat(4_000_000)}"/>`),
  'broken CSS': () => doc(`<style>g{${'?;'.repeat(2_000_000)}}</style>`),
  elements: () => doc('<path d="M1 1h2v2z"/>'.repeat(1_000_000)),
  curves: () => doc(`<path d="M0 0${'c1 1 0 1 0 0'.repeat(470_000)}"/>`),
  lines: () => doc(`<path d="M0 0${'l1 1l-1-1'.repeat(470_000)}"/>`),
  'files within files': () => {
    const holding = (file: string) =>
      doc(
        `<image id="a" width="99" height="99" href="data:image/svg+xml;base64,${btoa(file)}"/>${'<use href="#a"/>'.repeat(9)}`,
      );
    return Array.from({ length: 20 }).reduce(holding, doc(FULL));
  },
  points: () => doc(`<polygon points="${'1 2 '.repeat(1_400_000)}"/>`),
  crossings: () => doc(`<path d="${scribble(25_000)}"/>`, 300),
  dashes: () =>
    doc(
      '<path d="M0 0L99 99" stroke="red" stroke-width="40" stroke-linecap="round" stroke-dasharray=".0002"/>',
    ),
  letters: () => doc(`<text y="50">${'word '.repeat(9000)}</text>`),
  'deep layers': () => doc(nested(250, '<g opacity=".99">', FULL), 400),
  'large layers': () => doc(nested(2, '<g opacity=".9">', FULL), 4000),
  'the largest picture': () => doc(FULL, 4096),
  'a large pattern': () =>
    doc(
      `<pattern id="p" width=".013" height=".013"><circle r="1"/></pattern><circle r="150" fill="url(#p)"/>`,
      2900,
    ),
  'a large blur': () => filtered('<feGaussianBlur stdDeviation="9"/>', 2800),
  'many results': () => filtered('<feOffset dx="1"/>'.repeat(40), 1000),
  morphology: () => filtered('<feMorphology radius="4"/>', 500),
  noise: () => filtered('<feTurbulence baseFrequency=".1" numOctaves="60"/>', 500),
};

if (job === 'native') console.log(JSON.stringify(fuzz(loadSvg)));
else if (job === 'wasm') {
  const raster = await loadRaster(readFileSync('node_modules/@resvg/resvg-wasm/index_bg.wasm'));
  console.log(JSON.stringify(fuzz(raster.loadSvg)));
} else if (job === 'names') console.log(JSON.stringify(Object.keys(GREEDY)));
else {
  const markup = GREEDY[first]();
  const start = performance.now();
  const result = outcome(() => loadSvg(markup));
  const ms = Math.round(performance.now() - start);
  console.log(JSON.stringify({ result, ms, megabytes: process.resourceUsage().maxRSS >> 10 }));
}
