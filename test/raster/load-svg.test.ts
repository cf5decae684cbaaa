import { loadSvg } from 'sceneprint/png';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../support/decode';
import { photo, throughSharp } from '../support/image-files';
import { distance } from '../support/reference';
import { refusal } from '../support/refusal';

const NS = 'xmlns="http://www.w3.org/2000/svg"';
const doc = (body: string, size = 'width="100" height="100"') => `<svg ${NS} ${size}>${body}</svg>`;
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
  ['', { width: 4, height: 5 }, [4, 5]],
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
    <svg xmlns="&ns;" viewBox="0 0 100 100"><switch><foreignObject>note</foreignObject>${RED}</switch></svg>`,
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
  doc('<filter><feImage href="other.png"/></filter>'),
  doc('<use href="other.svg#a"/>'),
  doc('<rect fill="URL( \'other.svg#a\' )"/>'),
  doc('<rect style="mask:\\75rl(other.png)"/>'),
  doc('<style><![CDATA[@import "other.css";]]></style>'),
  doc('<style>@font-face { src: url(other.woff) }</style>'),
  doc('<include xmlns="http://www.w3.org/2001/XInclude" href="other.svg"/>'),
  `<?xml-stylesheet href="other.css"?>${doc('')}`,
  `<!DOCTYPE svg [<!ENTITY a "other.png">]>${doc('<image href="&a;"/>')}`,
  `<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>${doc('<text>&a;</text>')}`,
])('an outside reference is refused by name: %s', (markup) => {
  expect(refused(markup)).toMatch(/^INVALID_FILE svg .*other\.\w+.* is outside the file/);
});

describe('text', () => {
  test.each([
    '',
    'font-family="Arial" font-weight="bold"',
    'style="font-family:serif;font-style:italic"',
  ])('is drawn with the attributes %j', (attributes) => {
    expect(
      ink(loadSvg(doc(`<text y="50" ${attributes}>K<tspan>&amp;♞</tspan></text>`))),
    ).toBeGreaterThan(60);
  });

  test.each([
    ['<text y="50">a <tspan>王</tspan></text>', /<text>: the built-in font has no "王"/],
    ['<flowRoot><flowPara>a</flowPara></flowRoot>', /<flowRoot>: its text cannot be drawn/],
    [
      '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">a</p></foreignObject>',
      /<foreignObject>/,
    ],
    ['<text><textPath path="M0 9H99">a</textPath></text>', /<textPath>/],
    ['<text><textPath href="#none">a</textPath></text>', /<textPath>/],
  ])('that would be dropped is refused: %s', (body, message) => {
    expect(refused(doc(body))).toMatch(message);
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

  test('that resvg would skip is refused', async () => {
    const file = await photo().png().toBuffer();
    expect(refused(embedding(await sharp(file).tiff().toBuffer()))).toMatch(
      /line \d+, <image>.*TIFF/,
    );
    expect(refused(embedding(file.subarray(0, 99)))).toMatch(/<image>.*cut off/);
    expect(refused(doc('<image href="data:;base64,../a"/>'))).toMatch(/base64 is damaged/);
    expect(refused(doc('<image href="data:image/svg+xml,a"/>'))).toMatch(/an SVG within an image/);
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

  test.each([
    `${marker}<g style="marker-end:url(#m)"><path d="M5 5H900"/></g>`,
    `<mask id="k">${RED}<g opacity=".5">${far}</g></mask><rect mask="url(#k)" ${dot}/>`,
  ])('is refused as part of what shows: %s', (body) => {
    expect(refused(doc(body))).toMatch(/^UNSUPPORTED_FORMAT.*trim the artwork/);
  });

  test('may be a text that runs into the image, which is never dropped', () => {
    const body = '<text x="-300" y="50" font-size="100" opacity=".5">MMMMMMM</text>';
    expect(refused(doc(body))).toMatch(/<text>.*trim the artwork/);
    expect(
      ink(loadSvg(doc(`<g opacity=".5"><rect ${dot}/>${body.replace(' opacity=".5"', '')}</g>`))),
    ).toBeGreaterThan(1000);
  });

  test('still counts in the box by which its group is clipped', () => {
    const half =
      '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>';
    expect(ink(loadSvg(doc(`${half}<g clip-path="url(#c)"><rect ${dot}/>${far}</g>`)))).toBe(81);
  });

  test('is not taken out of a group that a <use> brings into view', () => {
    const again = '<use href="#a" x="-850"/>';
    expect(ink(loadSvg(doc(`<g id="a" opacity=".5"><rect ${dot}/>${far}</g>${again}`)))).toBe(162);
    expect(refused(doc(`<g id="a"><g opacity=".5">${far}</g></g>${again}`))).toMatch(
      /trim the artwork/,
    );
  });

  test('is refused if it holds a layer that shows', () => {
    const body = `<g opacity=".5"><rect x="-170" width="300" height="9"/>\n<rect x="50" ${dot} opacity=".5"/></g>`;
    expect(refused(doc(body))).toMatch(/line 2, <rect>.*trim the artwork/);
  });
});

test.each([
  [doc('', 'width="100000" height="1"'), {}, /^LIMIT_EXCEEDED svg width/],
  [doc(''), { width: 9000 }, /^LIMIT_EXCEEDED.*64,000,000/],
  [doc('<g>'.repeat(300)), {}, /^LIMIT_EXCEEDED.*nesting/],
  [doc('<g id="a"><use href="#a"/></g>'), {}, /contains itself/],
  [doc('<path d="M0 0L1 x"/>'), {}, /^INVALID_FILE svg line 1, <path> d\[7\]/],
  [doc('', 'viewBox="0 0 9 0"'), {}, /^INVALID_FILE svg line 1, <svg> viewBox.*above 0/],
  [doc('<pattern viewBox="0 0 -9 9"/>'), {}, /<pattern> viewBox.*above 0, got "0 0 -9 9"/],
  [doc('<mask id="k"><g mask="url(#k)"/></mask><g mask="url(#k)"/>'), {}, /contains itself/],
  [doc('', ''), {}, /it has no size/],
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
