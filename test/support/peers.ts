// Renderers that share no code with ours, set up with the font that the package ships.
import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { Resvg } from '@resvg/resvg-js';
import { canvas, viewportOf, type Scene, type SizeOptions, type Viewport } from 'sceneprint';
import { decodePng } from './decode';

export const dejaVu = (face: string) =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${face}.ttf`);

export const FONT_FILE = dejaVu('DejaVuSansMono');

GlobalFonts.registerFromPath(FONT_FILE, 'DejaVu Sans Mono');

/** SVG markup as plain resvg draws it. */
export const throughResvg = (markup: string, fontFile = FONT_FILE) =>
  decodePng(
    new Resvg(markup, { font: { loadSystemFonts: false, fontFiles: [fontFile] } }).render().asPng(),
  );

export const skiaContext = (width: number, height: number) =>
  createCanvas(width, height).getContext('2d');

/** A scene as the canvas interpreter draws it on Skia. */
export function throughSkia(scene: Scene, viewport?: Viewport, options: SizeOptions = {}) {
  const own = viewport ?? viewportOf(scene);
  const { scale = 1, width = own.width * scale, height = own.height * scale } = options;
  const ctx = skiaContext(Math.round(width), Math.round(height));
  canvas(ctx, options).render(scene, viewport);
  return ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height);
}
