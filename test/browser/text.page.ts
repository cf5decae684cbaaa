// Chromium's own text, and ours in a browser, for text.test.ts.
import { loadFont, typeset } from 'sceneprint/text';

const bytesOf = async (name: string) => (await fetch(`/fonts/${name}`)).arrayBuffer();
const added = new Set<string>();

/** Loads fonts, and gives them as a CSS font family. */
async function familyOf(names: string[]): Promise<string> {
  for (const name of names.filter((it) => !added.has(it))) {
    added.add(name);
    document.fonts.add(await new FontFace(name, await bytesOf(name), { weight: '100 900' }).load());
  }
  return names.map((name) => `"${name}"`).join();
}

async function drawLine(
  line: string,
  fonts: string[],
  { width, height, x, y, size, direction, weight }: any,
) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const ctx = canvas.getContext('2d')!;
  ctx.fillStyle = 'white';
  ctx.fillRect(0, 0, width, height);
  const font = `${weight} ${size}px ${await familyOf(fonts)}`;
  Object.assign(ctx, {
    font,
    direction,
    fillStyle: 'black',
    textAlign: 'left',
    textRendering: 'geometricPrecision',
  });
  ctx.fillText(line, x, y);
  return { file: canvas.toDataURL().split(',')[1], width: ctx.measureText(line).width };
}

async function widthInPage(line: string, fonts: string[], size: number) {
  const span = document.body.appendChild(document.createElement('span'));
  span.style.cssText = `font: ${size}px ${await familyOf(fonts)}; text-rendering: geometricPrecision`;
  span.textContent = line;
  const { width } = span.getBoundingClientRect();
  span.remove();
  return width;
}

async function wrappedLines(paragraph: string, fonts: string[], size: number, width: number) {
  const block = document.body.appendChild(document.createElement('p'));
  block.style.cssText = `font: ${size}px/2 ${await familyOf(fonts)}; width: ${width}px; text-rendering: geometricPrecision`;
  block.textContent = paragraph;
  const lines: string[] = [];
  for (const { segment, index } of new Intl.Segmenter().segment(paragraph)) {
    const range = new Range();
    range.setStart(block.firstChild!, index);
    range.setEnd(block.firstChild!, index + segment.length);
    const { top, bottom } = [...range.getClientRects()].at(-1)!;
    const row = Math.floor(((top + bottom) / 2 - block.getBoundingClientRect().top) / (2 * size));
    lines[row] = (lines[row] ?? '') + segment;
  }
  block.remove();
  return lines.map((line) => line.trim());
}

/** Lays out spans in a page, over a white background, where the test takes a picture of them. */
async function showSpans(
  spans: any[],
  { fonts, size, width, maxWidth, height, letterSpacing = 0, direction = 'ltr' }: any,
) {
  const page = Object.assign(document.createElement('div'), { id: 'spans' });
  page.style.cssText = `position: absolute; inset: 0; width: ${width}px; height: ${height}px; background: white; will-change: transform; opacity: 0.999`;
  const block = page.appendChild(Object.assign(document.createElement('div'), { dir: direction }));
  block.style.cssText = `font: ${size}px/1.5 ${await familyOf(fonts)}; width: ${maxWidth}px; letter-spacing: ${letterSpacing}px; text-align: left; text-rendering: geometricPrecision`;
  for (const { text, font, size, color } of spans) {
    const { style } = block.appendChild(
      Object.assign(document.createElement('span'), { textContent: text }),
    );
    if (font) style.fontFamily = await familyOf([font]);
    if (size) style.fontSize = `${size}px`;
    if (color) style.color = color;
  }
  document.body.replaceChildren(page);
  return block.getBoundingClientRect().height;
}

async function typesetAsJson(line: string, fonts: string[], style: any) {
  const font = (await Promise.all(fonts.map(bytesOf))).map((bytes) => loadFont(bytes));
  return JSON.stringify(typeset(0, 0, line, { ...style, font }));
}

Object.assign(window, { drawLine, widthInPage, wrappedLines, showSpans, typesetAsJson });
