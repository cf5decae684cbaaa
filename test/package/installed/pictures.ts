// One program that every host runs. It uses each part that is loaded in a way of its own.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as root from 'sceneprint';
import * as animate from 'sceneprint/animate';
import * as image from 'sceneprint/image';
import * as photographs from 'sceneprint/jpeg';
import * as stills from 'sceneprint/png';
import * as type from 'sceneprint/text';
import * as compact from 'sceneprint/webp';
import sharp from 'sharp';
import { expect } from 'vitest';
import { decodePng, pixelAt } from '../../support/decode';
import { CHECKOUT } from './project';

const HEBREW = '@fontsource/noto-sans-hebrew/files/noto-sans-hebrew-hebrew-400-normal.woff2';
const font = readFileSync(join(CHECKOUT, 'node_modules', HEBREW));
const grey = () => sharp({ create: { width: 8, height: 8, channels: 3, background: '#c8c8c8' } });
const photos = await Promise.all(
  [grey().jpeg(), grey().webp({ lossless: true }), grey().gif()].map((it) => it.toBuffer()),
);

/** A function from the library's exports to JSON of files in base 64. */
const DRAW = `(library) => {
  const { rect, circle, text, pixels, png, gif, loadSvg, loadImage, loadFont, typeset } = library;
  const font = new Uint8Array([${[...font]}]);
  const on = (...shapes) => [rect(0, 0, 120, 60, 'white'), ...shapes];
  const plain = on(circle(90, 30, 20, 'red'), text(4, 50, 'H', 'blue', 56));
  const artwork = loadSvg('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0" fill="lime"/></svg>');
  const filtered = loadSvg('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><style>path { fill: #639 }</style><filter id="f" x="0" y="0" width="2" height="1"><feOffset dx="4"/></filter><path d="M0 0h4v8H0" filter="url(#f)"/></svg>');
  const files = {
    filtered: png().render(on(pixels(0, 0, 60, 60, filtered))),
    plain: png().render(plain),
    fonts: png({ fonts: [font] }).render(on(text(4, 50, '\\u05d5', 'blue', 56))),
    typeset: png().render(on(...typeset(4, 50, '\\u05d5', { font: loadFont(font), size: 56, color: 'blue' }).scene)),
    emoji: png().render(on(text(4, 50, '\\u{1f7e9}', 'blue', 56))),
    typesetEmoji: png().render(on(...typeset(4, 50, '\\u{1f7e9}\\u0141', { font: loadFont(font), size: 56, color: 'blue' }).scene)),
    decoded: png().render(on(...[${photos.map((it) => `[${[...it]}]`)}].map((file, i) => pixels(40 * i, 0, 40, 60, loadImage(new Uint8Array(file)))))),
    png: png().render(on(pixels(0, 0, 120, 60, loadImage(png().render(plain))))),
    svg: png().render(on(pixels(0, 0, 60, 60, artwork))),
    asJpeg: library.jpeg().render(plain),
    asWebp: library.webp().render(plain),
    animatedWebp: library.animatedWebp().render([plain, on()]),
    apng: library.apng().render([plain, on()]),
    gif: gif().render([plain, on()]),
    chunk: gif().stream([plain]).next().value,
  };
  for (const [name, file] of Object.entries(files))
    if (globalThis.Buffer && !globalThis.Buffer.isBuffer(file)) throw new Error(name + ' is no Buffer');
  const base64 = (file) => (globalThis.Buffer ? file.toString('base64') : btoa(String.fromCharCode(...file)));
  return JSON.stringify(Object.fromEntries(Object.entries(files).map(([name, file]) => [name, base64(file)])));
}`;

const ANYWHERE = ['sceneprint', 'sceneprint/image', 'sceneprint/text'];
const ON_NODE = [
  ...ANYWHERE,
  ...['png', 'jpeg', 'webp', 'animate'].map((it) => `sceneprint/${it}`),
];

/** Source that defines `pictures(more)`, where `more` adds to what the entries export. */
function defining(how: 'import' | 'require', entries: string[]) {
  const loads = entries.map((name, i) =>
    how === 'import' ? `import * as e${i} from '${name}';` : `const e${i} = require('${name}');`,
  );
  const spread = entries.map((_, i) => `...e${i}`);
  return `${loads.join('\n')}\nconst pictures = (more) => (${DRAW})({ ${spread}, ...more });\n`;
}

export const onNode = (how: 'import' | 'require') => defining(how, ON_NODE);
export const printing = (how: 'import' | 'require') => `${onNode(how)} console.log(pictures());`;
export const ON_WASM = `import { loadRaster } from 'sceneprint/wasm';\n${defining('import', ANYWHERE)}`;

/** How many separate runs of blue lie along a row. */
function strokesAcross(picture: ReturnType<typeof decodePng>, y: number) {
  const row = Array.from({ length: 60 }, (_, x) => (pixelAt(picture, x, y)[0] < 128 ? '#' : ' '));
  return row.join('').match(/#+/g)?.length ?? 0;
}

/** Holds what `pictures` gave against what each must show, and against the source's own bytes. */
export function expectPictures(json: string) {
  const files = JSON.parse(json);
  const picture = (name: string) => decodePng(Buffer.from(files[name], 'base64'));
  for (const name of ['plain', 'png']) {
    expect(pixelAt(picture(name), 90, 30), 'the circle').toEqual([255, 0, 0, 255]);
    expect(pixelAt(picture(name), 73, 13), 'beside it').toEqual([255, 255, 255, 255]);
    const strokes = [15, 28, 45].map((y) => strokesAcross(picture(name), y));
    expect(strokes, 'the letter H').toEqual([2, 1, 2]);
  }
  // The Hebrew letter vav is one upright stroke. The box for a missing letter would be two.
  for (const name of ['fonts', 'typeset']) expect(strokesAcross(picture(name), 40), name).toBe(1);
  for (const [i, format] of ['JPEG', 'WebP', 'GIF'].entries())
    expect(pixelAt(picture('decoded'), 40 * i + 20, 30), format).toEqual([200, 200, 200, 255]);
  for (const name of ['emoji', 'typesetEmoji'])
    expect(pixelAt(picture(name), 20, 32), 'a green square').toEqual([0x78, 0xb1, 0x59, 255]);
  expect(pixelAt(picture('svg'), 30, 30)).toEqual([0, 255, 0, 255]);
  expect(pixelAt(picture('filtered'), 50, 30)).toEqual([0x66, 0x33, 0x99, 255]);
  const draw = new Function(`return ${DRAW}`)();
  expect(files).toEqual(
    JSON.parse(
      draw({ ...root, ...image, ...type, ...stills, ...photographs, ...compact, ...animate }),
    ),
  );
}
