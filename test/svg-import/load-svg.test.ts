import { readFileSync } from 'node:fs';
import { loadSvg } from 'sceneprint/png';
import { typeset } from 'sceneprint/text';
import { loadRaster } from 'sceneprint/wasm';
import sharp from 'sharp';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { drawInChild } from '../../src/raster/resvg/native/child-process';
import { wasmWorkspace } from '../../src/raster/resvg/wasm';
import { pixelAt } from '../support/decode';
import { font, FONT_FILES } from '../support/fonts';
import { photo, throughSharp } from '../support/image-files';
import { distance } from '../support/reference';
import { refusal } from '../support/refusal';
import { bitmapUri, doc, FEATURES, INNER_SHADOW } from '../support/svg-files';

const refused = (markup: any, options?: any) => refusal(() => loadSvg(markup, options));
const ink = ({ data }) => data.filter((byte, i) => i % 4 === 3 && byte > 0).length;
const RED = '<rect width="100%" height="100%" fill="red"/>';

test('artwork is as librsvg draws it, in straight colours', async () => {
  const markup = doc(`<style>.a { fill: url(#g); opacity: .5 }</style>
    <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
    <circle id="c" class="a" cx="30" cy="30" r="20"/><use href="#c" x="40" y="40"/>`);
  const image = loadSvg(markup);
  expect(image.sampling).toBe('smooth');
  expect(distance(image, await throughSharp(Buffer.from(markup))).mean).toBeLessThan(0.3);
});

test.each([
  ['width="30" height="20"', {}, [30, 20]],
  ['width="1in" height="18PT"', {}, [96, 24]],
  ['viewBox="5,5,30,20" width="100%"', {}, [30, 20]],
  ['viewBox="0 0 30 20" height="40"', {}, [60, 40]],
  ['width="30" height="20"', { width: 100 }, [100, 67]],
  ['viewBox="0 0 30 20"', { height: 7 }, [11, 7]],
])('%s with %j fills %j', (size, options, expected) => {
  const image = loadSvg(doc('<rect width="999" height="999"/>', size), options);
  expect([image.width, image.height]).toEqual(expected);
  expect(image.data.filter((byte) => byte === 255)).toHaveLength(image.width * image.height);
});

test.each(['', 'none', 'xMinYMin', 'xMidYMid slice'])(
  'with both sides given, the artwork is fitted and centred (%j)',
  (ratio) => {
    const size = `viewBox="0 0 9 9" preserveAspectRatio="${ratio}"`;
    const image = loadSvg(doc(RED, size), { width: 30, height: 10 });
    expect([9, 10, 19, 20].map((x) => pixelAt(image, x, 5)[3])).toEqual([0, 255, 255, 0]);
  },
);

test.each([
  Buffer.from(`\ufeff\r\n<?xml version="1.0"?>\r\n${doc(RED)}\r\n`),
  new TextEncoder().encode(doc(RED)).buffer,
  `<svg viewBox="0 0 100 100"><defs><g id="a">${RED}</g></defs><use xlink:href="#a"/></svg>`,
  `<s:svg xmlns:s="http://www.w3.org/2000/svg" viewBox="0 0 100 100">${RED.replace('<', '<s:')}</s:svg>`,
  `<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns "http://www.w3.org/2000/svg">]>
    <svg xmlns="&ns;" viewBox="0 0 100 100"><switch><foreignObject requiredExtensions="urn:editor">note</foreignObject>${RED}</switch></svg>`,
  doc(
    `<title>李</title><i:view xmlns:i="urn:editor" i:href="a.icc"/><a href="page.html">${RED}</a>`,
  ),
])('a file as editors and people save it is read (%#)', (markup) => {
  expect(pixelAt(loadSvg(markup), 99, 99)).toEqual([255, 0, 0, 255]);
});

test.each([
  doc('<image href="other.png"/>'),
  doc('<image href="#other.png"/>'),
  doc('<image xmlns:q="http://www.w3.org/1999/xlink" q:href="other.png"/>'),
  doc("<image href\n=\n' &#111;ther.png'/>"),
  doc('<s:image xmlns:s="http://www.w3.org/2000/svg" href="file:other.png"/>'),
  doc('<use href="other.svg#a"/>'),
  doc('<circle r="9" fill="URL( \'other.svg#a\' )"/>'),
  doc('<circle r="9" style="mask:\\75rl(other.png)"/>'),
  doc('<style><![CDATA[@import "other.css";]]></style>'),
  doc('<include xmlns="http://www.w3.org/2001/XInclude" href="other.svg"/>'),
  `<?xml-stylesheet href="other.css"?>${doc('')}`,
  `<!DOCTYPE svg [<!ENTITY a "other.png">]>${doc('<image href="&a;"/>')}`,
  `<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>${doc('<text>&a;</text>')}`,
])('an outside reference is refused by name: %s', (markup) => {
  expect(refused(markup)).toMatch(/^INVALID_FILE svg .*other\.\w+.* is outside the file/);
});

test.each([
  ['fill="rebeccapurple"', [102, 51, 153, 255]],
  ['fill="oklch(62.796% 0.25768 29.234)"', [255, 0, 0, 255]],
  ['fill="rgb(0 128 0 / 50%)"', [0, 128, 0, 128]],
  ['style="fill:#00f;fill:color(display-p3 1 0 0)"', [255, 0, 0, 255]],
  ['style="fill:#e33;fill:undefined"', [238, 51, 51, 255]],
  ['fill="var(--c, red)"', [255, 0, 0, 255]],
  ['style="fill:var(--set, red)"', [0, 0, 255, 255]],
  [`fill="url('#g')"`, [0, 255, 0, 255]],
  ['fill="url(#a)"', [0, 255, 0, 255]],
  ['fill="currentColor"', [0, 128, 128, 255]],
  ['fill="currentColor" color="red"', [255, 0, 0, 255]],
])('%s is %j', (paint, expected) => {
  const markup = doc(`<style>:root { --set: blue }</style>
    <linearGradient id="a" href="#b"/><linearGradient id="b" href="#g"/>
    <linearGradient id="g" href="#b"><stop stop-color="lime"/></linearGradient>
    <rect width="9" height="9" ${paint}/>`);
  expect(pixelAt(loadSvg(markup, { color: 'teal' }), 4, 4)).toEqual(expected);
});

const SQUARE = '<rect x="20" y="20" width="20" height="20"/>';
test.each([
  [
    'a marker on an unpainted path',
    '<marker id="m" overflow="visible"><rect width="20" height="20"/></marker><path d="M0 0L20 20H90" fill="none" marker-mid="url(#m)"/>',
    SQUARE,
  ],
  [
    'a scale of 1/100,000',
    '<rect x="2e6" y="2e6" width="2e6" height="2e6" transform="scale(1e-5)"/>',
    SQUARE,
  ],
  [
    'a pattern tile of 4,500 units',
    `<pattern id="p" patternUnits="userSpaceOnUse" width="4500" height="4500">${SQUARE}</pattern><rect width="99" height="99" fill="url(#p)"/>`,
    SQUARE,
  ],
  [
    'a pattern of a hundred times its shape',
    `<pattern id="p" width="100" height="100">${SQUARE}</pattern><rect width="100" height="100" fill="url(#p)"/>`,
    SQUARE,
  ],
  [
    'a class that moves a layer into view',
    '<style>.in { transform: translateX(-900px) }</style><rect class="in" x="920" y="20" width="20" height="20" opacity=".5"/>',
    `<g fill-opacity=".5">${SQUARE}</g>`,
  ],
  [
    'a turn in CSS',
    `<g style="transform:rotate(9deg)">${SQUARE}</g>`,
    `<g transform="rotate(9)">${SQUARE}</g>`,
  ],
  [
    'drop-shadow()',
    `<g style="filter:drop-shadow(25px 25px 0 #204080)">${SQUARE}</g>`,
    `${SQUARE}<rect x="45" y="45" width="20" height="20" fill="#204080"/>`,
  ],
  [
    'a non-scaling stroke',
    '<path d="M2 3h2" transform="scale(10)" stroke="#000" stroke-width="51.2" vector-effect="non-scaling-stroke"/>',
    SQUARE,
  ],
])('%s is as librsvg draws its plain form', async (_, body, plain) => {
  const size = 'width="256" height="256" viewBox="0 0 100 100"';
  const expected = await throughSharp(Buffer.from(doc(plain, size)));
  expect(distance(loadSvg(doc(body, size)), expected).mean).toBeLessThan(0.2);
});

describe('a file with no size', () => {
  const art = '<path d="M-400 20h120v60h-120z" fill="red"/>';

  test.each([
    ['', {}, [120, 60], 120 * 60],
    ['width="100%" height="100%"', {}, [120, 60], 120 * 60],
    ['width="30"', {}, [120, 60], 120 * 60],
    ['transform="scale(2)"', {}, [240, 120], 240 * 120],
    ['', { width: 30 }, [30, 15], 30 * 15],
    ['', { width: 40, height: 40 }, [40, 40], 40 * 20],
    ['style="background:blue"', { width: 40, height: 40 }, [40, 40], 40 * 40],
  ])('and %j, with %j, is sized by what it paints', (root, options, size, painted) => {
    const image = loadSvg(doc(art, root), options);
    expect([image.width, image.height, ink(image)]).toEqual([...size, painted]);
    expect(pixelAt(image, 0, size[1] >> 1)).toEqual([255, 0, 0, 255]);
  });

  test.each([
    ['stroke="blue" stroke-width="10"', [130, 70]],
    ['stroke="blue" stroke-width="10" vector-effect="non-scaling-stroke"', [130, 70]],
  ])('has room for %s', (attributes, size) => {
    const image = loadSvg(doc(art.replace('/>', ` ${attributes}/>`), ''));
    expect([image.width, image.height, ink(image)]).toEqual([...size, 130 * 70]);
  });

  test('has room for a shadow', () => {
    const image = loadSvg(doc(art, 'style="filter:drop-shadow(200px 0)"'));
    expect(ink(image)).toBe(2 * 120 * 60);
  });

  test('has percentages of the size that is asked for', () => {
    expect(ink(loadSvg(doc(RED, ''), { width: 4, height: 5 }))).toBe(20);
  });
});

describe('a sheet', () => {
  const sheet = doc(`<defs fill="red">
    <g id="king" transform="translate(-500 0)"><rect x="3" width="20" height="30" stroke="blue" stroke-width="2"/></g>
    <symbol id="ace" viewBox="0 0 10 20"><rect width="10" height="10"/></symbol><g id="blank"/></defs>`);

  test('without an id is an error that lists some', () => {
    expect(refused(sheet)).toMatch(
      /^INVALID_FILE svg: it draws nothing.* id, such as "king", "ace"/,
    );
    expect(refused(sheet, { id: 'quen' })).toMatch(/^INVALID_OPTION id: .*"quen"; it has "king"/);
    expect(refused(sheet, { id: 'blank' })).toMatch(/line 3, <g>: it draws nothing/);
  });

  test('gives an element cut to its box, with its stroke and with what it inherits', () => {
    const king = loadSvg(sheet, { id: 'king' });
    expect([king.width, king.height, ink(king)]).toEqual([22, 32, 22 * 32]);
    expect(pixelAt(king, 0, 0)).toEqual([0, 0, 255, 255]);
    expect(pixelAt(king, 2, 2)).toEqual([255, 0, 0, 255]);
  });

  test('gives a symbol in its view box', () => {
    const ace = loadSvg(sheet, { id: 'ace', width: 20 });
    expect([ace.width, ace.height, ink(ace)]).toEqual([20, 40, 400]);
  });
});

describe('text', () => {
  const text = (attributes = '') => doc(`<text y="50" font-size="20" ${attributes}>Will it</text>`);
  const rightEdge = ({ data, width }) =>
    Math.max(...Array.from(data, (alpha, i) => (i % 4 === 3 && alpha ? (i >> 2) % width : 0)));
  const widthIn = (name) =>
    typeset(0, 0, 'Will it', { font: font(name), size: 20, color: 'black' }).box.w;

  test.each([
    ['', [], 'shipped'],
    ['font-family="Courier, monospace"', [FONT_FILES.inter], 'shipped'],
    ['font-family="serif"', [FONT_FILES.inter], 'inter'],
    [`font-family="Arial, 'dejavu sans'"`, [FONT_FILES.inter, FONT_FILES.dejaVu], 'dejaVu'],
    ['font-weight="bold"', [FONT_FILES.inter, FONT_FILES.interBold], 'interBold'],
  ])('with %j is in the right font (%#)', (attributes, fonts, name) => {
    const gap = widthIn(name) - rightEdge(loadSvg(text(attributes), { fonts }));
    expect(gap).toBeGreaterThan(0);
    expect(gap).toBeLessThan(3);
  });

  test('of spaces alone needs no font', () => {
    expect(ink(loadSvg(doc('<text xml:space="preserve" font-family="Arial"> </text>')))).toBe(0);
  });

  test('has emoji in colour', () => {
    const image = loadSvg(doc('<text y="80" font-size="80">🟩</text>'));
    expect(pixelAt(image, 40, 50)).toEqual([0x78, 0xb1, 0x59, 255]);
  });

  test.each([
    [text('font-family="serif"'), /<text>: text in the font "serif" cannot be drawn.* fonts/],
    [doc('<text y="50">a <tspan>王</tspan></text>'), /<tspan>: "王" cannot be drawn/],
    [doc('<flowRoot><flowPara>a</flowPara></flowRoot>'), /<flowRoot>: this element cannot/],
    [
      doc('<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">a</p></foreignObject>'),
      /<foreignObject>/,
    ],
    [doc('<text><textPath href="#none">a</textPath></text>'), /<textPath>/],
    [text('writing-mode="tb"'), /"writing-mode: tb" cannot/],
  ])('that would be wrong is refused (%#)', (markup, message) => {
    expect(refused(markup)).toMatch(message);
  });
});

describe('an embedded image', () => {
  const embedding = (file: Buffer, size = 'width="45" height="27"') =>
    doc(
      `<image ${size} href="data:image/png;base64,${file.toString('base64').replace(/.{60}/g, '$&\n')}"/>`,
      size,
    );

  test('is drawn, upright and in CMYK too', async () => {
    const turned = await photo().withMetadata({ orientation: 6 }).jpeg().toBuffer();
    const image = loadSvg(embedding(turned, 'width="27" height="45"'));
    expect(distance(image, await throughSharp(turned)).mean).toBeLessThan(3);
    const cmyk = await photo().toColourspace('cmyk').jpeg().toBuffer();
    expect(ink(loadSvg(embedding(cmyk)))).toBe(45 * 27);
  });

  test('of fine lines is averaged when it is shrunk', () => {
    const lines = bitmapUri(100, (x) => Array(3).fill(x % 5 ? 255 : 0));
    const { data } = loadSvg(doc(`<image width="100" height="100" href="${lines}"/>`), {
      width: 20,
    });
    expect(new Set(Array.from(data))).toEqual(new Set([204, 255]));
  });

  test('that resvg would skip is refused', async () => {
    const file = await photo().png().toBuffer();
    expect(refused(embedding(await sharp(file).tiff().toBuffer()))).toMatch(
      /line \d+, <image>.*TIFF/,
    );
    expect(refused(embedding(file.subarray(0, 99)))).toMatch(/<image>.*cut off/);
    expect(refused(doc('<image href="data:;base64,../a"/>'))).toMatch(/base64 is damaged/);
  });

  test('may be an SVG file, as the logo of a badge is', () => {
    const holding = (file: string) =>
      doc(
        `<image width="100" height="100" href="data:image/svg+xml;utf8,${file.replace(/[<"%]/g, encodeURIComponent)}"/>`,
      );
    const emoji = doc('<text y="80" font-size="80">🟩</text>');
    expect(pixelAt(loadSvg(holding(holding(emoji))), 40, 50)).toEqual([0x78, 0xb1, 0x59, 255]);
    expect(refused(holding(doc('<image href="other.png"/>')))).toMatch(
      /line 1, <image>: svg line 1, <image>: "other.png" is outside/,
    );
    const deep = Array.from({ length: 130 }).reduce(holding, doc(RED));
    expect(refused(deep)).toMatch(/^LIMIT_EXCEEDED/);
  });
});

// Given to resvg as it is, each of these ends the process.
describe('a layer far outside the image', () => {
  const dot = 'width="9" height="9"';
  const far = `<rect x="900" ${dot}/>`;
  const marker = `<marker id="m"><rect ${dot}/></marker>`;
  test.each([
    `${marker}<path d="M800 5H900" marker-end="url(#m)"/>`,
    `<rect style="transform:matrix(1,0,0,1,900,0)" ${dot} opacity=".5"/>`,
    `<text dx="900" opacity=".5">a</text>`,
    `<g opacity=".5"><rect display="none" ${dot}/><rect fill="none" ${dot}/><text/>${far}</g>`,
    `<switch opacity=".5">${far}<rect ${dot}/></switch>`,
    `<rect x="210" ${dot} opacity=".5"/>`,
    `<style>.far { opacity: 0.5 }</style><path class="far" d="M-300 0h9v9z"/>`,
    `<clipPath id="c">${RED}</clipPath><g clip-path="url(#c)" transform="rotate(90) scale(9)"><circle cx="50" r="2"/></g>`,
    `<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><text x="900" style="filter:url(#f)">a</text>`,
    `<svg x="900" ${dot}><rect ${dot}/></svg>`,
    `<symbol id="s" viewBox="0 0 9 9"><rect ${dot}/></symbol><use href="#s" y="900" ${dot}/>`,
  ])('is left out: %s', (body) => {
    expect(ink(loadSvg(doc(`${body}<rect ${dot}/>`)))).toBe(81);
  });

  test('is still there for a <use> that brings it into view', () => {
    expect(
      ink(loadSvg(doc(`<rect id="a" x="900" ${dot} opacity=".5"/><use href="#a" x="-900"/>`))),
    ).toBe(81);
  });

  test('may be a text that runs into the image', () => {
    const body = '<text x="-300" y="50" font-size="100" opacity=".5">MMMMMMM</text>';
    expect(ink(loadSvg(doc(body)))).toBeGreaterThan(1000);
  });

  test('still counts in the box by which its group is clipped', () => {
    const half =
      '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>';
    expect(ink(loadSvg(doc(`${half}<g clip-path="url(#c)"><rect ${dot}/>${far}</g>`)))).toBe(81);
  });

  test('is not taken out of a group that a <use> brings into view', () => {
    const again = '<use href="#a" x="-850"/>';
    expect(ink(loadSvg(doc(`<g id="a" opacity=".5"><rect ${dot}/>${far}</g>${again}`)))).toBe(162);
  });

  test('may hold a layer that shows', () => {
    const body = `<g opacity=".5"><rect x="-170" width="300" height="9"/><rect x="50" y="20" ${dot} opacity=".5"/></g>`;
    expect(ink(loadSvg(doc(body)))).toBe(900 + 81);
  });
});

describe('a child process', () => {
  const processes = process.getBuiltinModule('node:child_process');
  afterEach(() => void vi.restoreAllMocks());

  test('draws a filter, and no icon', () => {
    const spawn = vi.spyOn(processes, 'spawnSync');
    for (const name of ['shapes', 'clips', 'markers', 'a pattern']) loadSvg(FEATURES[name]);
    expect(spawn).not.toHaveBeenCalled();
    const shadow = loadSvg(INNER_SHADOW);
    expect(spawn).toHaveBeenCalledOnce();
    // The circle's rim is left, on the side from which its copy has moved away.
    expect(pixelAt(shadow, 200, 30)[3]).toBe(0);
    expect(pixelAt(shadow, 83, 3)[3]).toBeGreaterThan(100);
  });

  test('is not needed for a chart that clips each of its marks', () => {
    const spawn = vi.spyOn(processes, 'spawnSync');
    const marks = Array.from(
      { length: 900 },
      (_, i) => `<path d="M${i % 30} ${Math.floor(i / 30)}h1v1h-1z" clip-path="url(#c)"/>`,
    );
    const clip = '<clipPath id="c"><rect width="29" height="30"/></clipPath>';
    const chart = loadSvg(doc(clip + marks.join(''), 'viewBox="0 0 30 30"'), { width: 600 });
    expect(ink(chart)).toBe(580 * 600);
    expect(spawn).not.toHaveBeenCalled();
  });

  test('that aborts or takes too long is an error', () => {
    expect(refusal(() => drawInChild(INNER_SHADOW, 30_000))).toMatch(
      /^RASTERIZER_FAILED .*panicked/,
    );
    const slow = doc(
      '<filter id="f"><feMorphology radius="900"/></filter><circle r="2000" filter="url(#f)"/>',
      'width="2000" height="2000"',
    );
    expect(refusal(() => drawInChild(slow, 500))).toMatch(/^LIMIT_EXCEEDED/);
  });

  test('is not started by a program that `deno compile` made, which would start itself', () => {
    const spawn = vi.spyOn(processes, 'spawnSync');
    vi.stubGlobal('Deno', { build: { standalone: true } });
    const message = refused(INNER_SHADOW);
    vi.unstubAllGlobals();
    expect(message).toMatch(/^RASTERIZER_FAILED .*single executable.*sceneprint\/wasm/);
    expect(spawn).not.toHaveBeenCalled();
  });

  test('that may not be started is an error with advice', () => {
    vi.spyOn(processes, 'spawnSync').mockImplementation(() => {
      throw new Error('Access to this API has been restricted');
    });
    expect(refused(INNER_SHADOW)).toMatch(/^RASTERIZER_FAILED .*restricted.*sceneprint\/wasm/);
  });
});

test('under WebAssembly a panic is an error, and the next call gives the pixels of Node', async () => {
  const wasm = readFileSync('node_modules/@resvg/resvg-wasm/index_bg.wasm');
  const { rasterizer } = await wasmWorkspace(wasm);
  expect(refusal(() => rasterizer.draw(INNER_SHADOW, 0))).toMatch(
    /^RASTERIZER_FAILED .*unreachable/,
  );
  const raster = await loadRaster(wasm);
  for (const markup of [INNER_SHADOW, FEATURES.variables, FEATURES['a turned pattern']])
    expect(distance(raster.loadSvg(markup), loadSvg(markup)).worst).toBeLessThan(3);
});

test.each([
  [doc('', 'width="100000" height="1"'), {}, /^LIMIT_EXCEEDED svg width/],
  [doc(''), { width: 9000 }, /^LIMIT_EXCEEDED.*16,777,216/],
  [doc('<g>'.repeat(300)), {}, /^LIMIT_EXCEEDED.*nesting/],
  [doc('<g id="a"><use href="#a"/></g>'), {}, /contains itself/],
  [doc('<path d="M0 0L1 x"/>'), {}, /^INVALID_FILE svg line 1, <path> d\[7\]/],
  [doc('', 'viewBox="0 0 9 0"'), {}, /^INVALID_FILE svg line 1, <svg> viewBox.*above 0/],
  [doc('<svg viewBox="0 0 -9 9"/>'), {}, /<svg> viewBox.*above 0, got "0 0 -9 9"/],
  [
    doc('\n<circle r="9" style="clip-path:inset(2px)"/>'),
    {},
    /^UNSUPPORTED_FORMAT svg line 2, <circle>: "clip-path: inset\(2px\)" cannot be drawn/,
  ],
  [doc('<circle style="r:calc(1px + 2px)"/>'), {}, /"r: calc.* cannot be drawn/],
  [doc('<style>g:has(a) { fill: red }</style>'), {}, /<style>: the selector ":has" cannot/],
  [doc('<style>svg { border: 1px solid }</style>'), {}, /<svg>: "border: 1px solid" cannot/],
  [doc('<style>svg { border-radius: 1px 9px }</style>'), {}, /"border-radius: 1px 9px" cannot/],
  [doc('<style>@supports selector(a) {}</style>'), {}, /"@supports selector\(a\)" cannot/],
  [
    doc('<filter id="f"><feMorphology radius="4 0"/></filter><circle r="9" filter="url(#f)"/>'),
    {},
    /<feMorphology>: a radius in one direction/,
  ],
  [doc('<circle r="1e12"/>'), {}, /^LIMIT_EXCEEDED svg line 1, <circle>/],
  [doc(RED), { colour: 'red' }, /^INVALID_OPTION .*did you mean color/],
  [doc(RED), { color: 'gren' }, /^INVALID_OPTION color: "gren"/],
  [doc(RED), { id: 7 }, /^INVALID_OPTION id/],
  [doc(RED), { fonts: [7] }, /^INVALID_OPTION fonts\[0\]/],
  [doc('', ''), {}, /it has no size and draws nothing/],
  [`\n${doc('\n<g>')}`, {}, /^INVALID_FILE svg line 3: this is not well-formed/],
  ['knight.svg', {}, /not its path/],
  ['<!DOCTYPE html><html><br>', {}, /an HTML page/],
  [Buffer.from(`\ufeff${doc('')}`, 'utf16le'), {}, /UTF-8/],
  [Buffer.from('\x89PNG', 'latin1'), {}, /use loadImage/],
  [doc(''), { width: 0 }, /^INVALID_OPTION width/],
  [7, {}, /^INVALID_OPTION markup/],
])('bad input is named (%#)', (markup, options, message) => {
  expect(refused(markup, options)).toMatch(message);
});
