// The other ways from a Scene to a file. None pays for sceneprint's input checks.
import { createCanvas, GlobalFonts, ImageData, type SKRSContext2D } from '@napi-rs/canvas';
import { Resvg } from '@resvg/resvg-js';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import type { Rect, Scene, Shape } from 'sceneprint';
import type { Runner } from './race';

const require = createRequire(import.meta.url);
export const FONT = require.resolve('sceneprint/font.ttf');
GlobalFonts.registerFromPath(FONT, 'Bench Mono');

// sharp finds fonts through fontconfig. Show it the one font, as the others are shown.
const folder = mkdtempSync(join(tmpdir(), 'sceneprint-bench-'));
process.once('exit', () => rmSync(folder, { recursive: true }));
process.env.FONTCONFIG_FILE = join(folder, 'fonts.conf');
writeFileSync(
  process.env.FONTCONFIG_FILE,
  `<fontconfig><dir>${dirname(FONT)}</dir><cachedir>${folder}</cachedir></fontconfig>`,
);
const { default: sharp } = await import('sharp');
sharp.concurrency(1);
sharp.cache(false);

const ANCHORS = { left: 'start', center: 'middle', right: 'end' };

function element(it: Shape): string {
  switch (it.tag) {
    case 'Rect':
      return `<rect x="${it.x}" y="${it.y}" width="${it.w}" height="${it.h}" fill="${it.color}"/>`;
    case 'Circle':
      return `<circle cx="${it.x}" cy="${it.y}" r="${it.r}" fill="${it.color}"/>`;
    case 'Polygon':
      return `<polygon points="${it.points.map(({ x, y }) => `${x},${y}`).join(' ')}" fill="${it.color}"/>`;
    case 'Text':
      return `<text x="${it.x}" y="${it.y}" font-family="DejaVu Sans Mono" font-size="${it.size}" text-anchor="${ANCHORS[it.align]}" fill="${it.color}">${it.text}</text>`;
    case 'Pixels': {
      const file = PNG.sync.write(
        { ...it.image, data: Buffer.from(it.image.data as Uint8Array) },
        { deflateLevel: 0, filterType: 0 },
      );
      return `<image x="${it.x}" y="${it.y}" width="${it.w}" height="${it.h}" image-rendering="optimizeSpeed" href="data:image/png;base64,${file.toString('base64')}"/>`;
    }
  }
}

/** Every benchmark scene starts with its background. */
const heightOf = (scene: Scene, width: number) =>
  Math.round(((scene[0] as Rect).h * width) / (scene[0] as Rect).w);

export function markup(scene: Scene, width: number): string {
  const { w, h } = scene[0] as Rect;
  const size = `width="${width}" height="${heightOf(scene, width)}" viewBox="0 0 ${w} ${h}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${scene.map(element).join('')}</svg>`;
}

function draw(ctx: SKRSContext2D, it: Shape): void {
  if (it.tag === 'Pixels') {
    const { width, height, data } = it.image;
    const bitmap = createCanvas(width, height);
    bitmap
      .getContext('2d')
      .putImageData(new ImageData(data as Uint8ClampedArray, width, height), 0, 0);
    ctx.imageSmoothingEnabled = false;
    return ctx.drawImage(bitmap, it.x, it.y, it.w, it.h);
  }
  ctx.fillStyle = it.color;
  if (it.tag === 'Rect') return ctx.fillRect(it.x, it.y, it.w, it.h);
  if (it.tag === 'Text') {
    ctx.font = `${it.size}px "Bench Mono"`;
    ctx.textAlign = it.align;
    return ctx.fillText(it.text, it.x, it.y);
  }
  ctx.beginPath();
  if (it.tag === 'Circle') ctx.arc(it.x, it.y, it.r, 0, 2 * Math.PI);
  else for (const { x, y } of it.points) ctx.lineTo(x, y);
  ctx.fill();
}

/** Returns a function that draws a scene on one canvas, which is reused. */
function skia(width: number) {
  let ctx: SKRSContext2D | undefined;
  return (scene: Scene): SKRSContext2D => {
    const [height, scale] = [heightOf(scene, width), width / (scene[0] as Rect).w];
    ctx ??= createCanvas(width, height).getContext('2d');
    ctx.resetTransform();
    ctx.clearRect(0, 0, width, height);
    ctx.scale(scale, scale);
    for (const shape of scene) draw(ctx, shape);
    return ctx;
  };
}

export function pngPeers(width: number): Runner<Scene>[] {
  const font = { loadSystemFonts: false, fontFiles: [FONT] };
  const onCanvas = skia(width);
  const viaSharp = (options: object) => (scene: Scene) =>
    sharp(Buffer.from(markup(scene, width)))
      .png(options)
      .toBuffer();
  return [
    {
      name: 'resvg-js',
      run: (scene) => new Resvg(markup(scene, width), { font }).render().asPng(),
    },
    { name: '@napi-rs/canvas', run: (scene) => onCanvas(scene).canvas.encodeSync('png') },
    { name: 'sharp', run: viaSharp({}) },
    { name: 'sharp, compression 1', run: viaSharp({ compressionLevel: 1 }) },
    { name: 'sharp, palette (lossy)', run: viaSharp({ palette: true, effort: 1 }), lossy: true },
  ];
}
