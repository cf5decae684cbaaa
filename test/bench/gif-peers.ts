// The other ways from frames of Rects, Texts and sprites to a GIF. All get sprites scaled beforehand.
import { createCanvas, ImageData } from '@napi-rs/canvas';
import { Renderer, type Node } from '@takumi-rs/core';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import {
  measureText,
  type Image,
  type Pixels,
  type Rect,
  type Scene,
  type Shape,
} from 'sceneprint';
import { png, rgba } from 'sceneprint/png';
import { FONT } from './peers';
import type { Runner } from './race';

// It is loaded after ./peers, which sets it up.
const { default: sharp } = await import('sharp');
const { GIFEncoder, quantize, applyPalette } = createRequire(import.meta.url)('gifenc');

export const SIDE = 400;
export const DELAY = 100;

/** A way to make a GIF, and the RGBA pixels of a frame as its encoder is given them. */
export interface GifMaker extends Runner<readonly Scene[]> {
  readonly draw: (scene: Scene) => ArrayLike<number> | Promise<ArrayLike<number>>;
}

/** Returns a function that prepares each sprite once, from a scene of it alone at its size. */
function perSprite<T>(prepare: (alone: Scene) => T) {
  const prepared = new Map<Image, T>();
  return (it: Pixels): T => {
    if (!prepared.has(it.image)) prepared.set(it.image, prepare([{ ...it, x: 0, y: 0 }]));
    return prepared.get(it.image)!;
  };
}

const ctx = createCanvas(SIDE, SIDE).getContext('2d');
const spriteCanvas = perSprite((alone) => {
  const { width, height, data } = rgba().render(alone);
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
});

function paint(scene: Scene) {
  for (const it of scene) {
    // `tween` fades a captured piece as a Group.
    if (it.tag === 'Group') {
      ctx.save();
      ctx.globalAlpha *= it.opacity ?? 1;
      if (it.transform) ctx.transform(...it.transform);
      paint(it.children);
      ctx.restore();
      continue;
    }
    if (it.tag === 'Pixels') {
      ctx.drawImage(spriteCanvas(it), it.x, it.y);
      continue;
    }
    ctx.fillStyle = it.color;
    if (it.tag === 'Rect') ctx.fillRect(it.x, it.y, it.w, it.h);
    else if (it.tag === 'Text') {
      ctx.font = `${it.size}px "Bench Mono"`;
      ctx.textAlign = it.align;
      ctx.fillText(it.text, it.x, it.y);
    } else throw new Error(`These frames have no ${it.tag}.`);
  }
}

function onCanvas(scene: Scene) {
  ctx.clearRect(0, 0, SIDE, SIDE);
  paint(scene);
  return ctx.getImageData(0, 0, SIDE, SIDE).data;
}

/** One palette for the whole game is gifenc's quickest use, and one for each frame its truest. */
const withGifenc = (name: string, palettes: 'one' | 'each'): GifMaker => ({
  name,
  draw: onCanvas,
  run(scenes) {
    const encoder = GIFEncoder();
    let palette: number[][] | undefined;
    for (const scene of scenes) {
      const data = onCanvas(scene);
      const isNew = palette === undefined || palettes === 'each';
      if (isNew) palette = quantize(data, 256);
      const options = { delay: DELAY, palette: isNew ? palette : undefined };
      encoder.writeFrame(applyPalette(data, palette), SIDE, SIDE, options);
    }
    encoder.finish();
    return encoder.bytes();
  },
});

const withSharp = (name: string, options: object): GifMaker => ({
  name,
  draw: onCanvas,
  run(scenes) {
    const raw = {
      width: SIDE,
      height: SIDE * scenes.length,
      channels: 4,
      pageHeight: SIDE,
    } as const;
    const frames = Buffer.concat(scenes.map((scene) => new Uint8Array(onCanvas(scene).buffer)));
    return sharp(frames, { raw })
      .gif({ dither: 0, delay: scenes.map(() => DELAY), ...options })
      .toBuffer();
  },
});

const renderer = new Renderer();
await renderer.registerFont({ name: 'Bench Mono', data: readFileSync(FONT) });
const images: { src: string; data: Uint8Array }[] = [];
const spriteSource = perSprite((alone) => {
  const src = `sprite-${images.length}`;
  images.push({ src, data: png().render(alone) });
  return src;
});

/** The font's ascent and its line's height, in ems. */
const [ASCENT, LINE] = [1901 / 2048, 2384 / 2048];

function nodeOf(it: Shape): Node {
  if (it.tag === 'Text') {
    const left =
      it.x - measureText(it.text, it.size) * { left: 0, center: 0.5, right: 1 }[it.align];
    const font = { fontFamily: 'Bench Mono', fontSize: it.size, lineHeight: LINE, color: it.color };
    const style = { position: 'absolute', left, top: it.y - it.size * ASCENT, ...font } as const;
    return { type: 'text', text: it.text, style };
  }
  const { x: left, y: top, w: width, h: height, color } = it as Rect;
  const style = { position: 'absolute', left, top, width, height } as const;
  return it.tag === 'Pixels'
    ? { type: 'image', src: spriteSource(it), style }
    : { type: 'container', style: { ...style, backgroundColor: color } };
}

const SIZE = { width: SIDE, height: SIDE };
const treeOf = ([ground, ...shapes]: Scene): Node => ({
  type: 'container',
  style: { position: 'relative', ...SIZE, backgroundColor: (ground as Rect).color },
  children: shapes.map(nodeOf),
});

export const takumi: GifMaker = {
  name: '@takumi-rs/core',
  draw: (scene) => renderer.render(treeOf(scene), { ...SIZE, format: 'raw', images }),
  run(frames) {
    const scenes = frames.map((scene) => ({ node: treeOf(scene), durationMs: DELAY }));
    return renderer.renderAnimation({ ...SIZE, scenes, fps: 1000 / DELAY, format: 'gif', images });
  },
};

/** gifenc and sharp at their quickest. */
export const QUICK_PEERS = [
  withGifenc('canvas, gifenc', 'one'),
  withSharp('canvas, sharp effort 1', { effort: 1 }),
];

/** Slower settings, which may give a truer or a smaller file. */
export const CAREFUL_PEERS = [
  withGifenc('canvas, gifenc each frame', 'each'),
  withSharp('canvas, sharp effort 7', {}),
  withSharp('canvas, sharp new palettes', { interPaletteMaxError: 0 }),
];
