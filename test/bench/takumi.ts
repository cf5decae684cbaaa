// A flat board through @takumi-rs/core. It snaps boxes to whole pixels, so its like is `crisp`.
import { Renderer, type Node } from '@takumi-rs/core';
import { readFileSync } from 'node:fs';
import { measureText, type Rect, type Scene, type Shape } from 'sceneprint';
import { FONT } from './peers';
import type { Runner } from './race';

const renderer = new Renderer();
await renderer.registerFont({ name: 'Bench Mono', data: readFileSync(FONT) });

/** The font's ascent and its line's height, in ems. */
const [ASCENT, LINE] = [1901 / 2048, 2384 / 2048];
const BEFORE_ANCHOR = { left: 0, center: 0.5, right: 1 };

function nodeOf(it: Shape, k: number): Node {
  if (it.tag === 'Rect') {
    const box = { left: it.x * k, top: it.y * k, width: it.w * k, height: it.h * k };
    return {
      type: 'container',
      style: { position: 'absolute', ...box, backgroundColor: it.color },
    };
  }
  if (it.tag !== 'Text') throw new Error(`A flat board has no ${it.tag}.`);
  const style = {
    position: 'absolute',
    left: (it.x - measureText(it.text, it.size) * BEFORE_ANCHOR[it.align]) * k,
    top: (it.y - it.size * ASCENT) * k,
    fontFamily: 'Bench Mono',
    fontSize: it.size * k,
    lineHeight: LINE,
    whiteSpace: 'pre',
    color: it.color,
  } as const;
  return { type: 'text', text: it.text, style };
}

export const takumi = (width: number): Runner<Scene> => ({
  name: '@takumi-rs/core',
  run([ground, ...shapes]) {
    const { w, h, color } = ground as Rect;
    const size = { width, height: Math.round((h * width) / w) };
    const children = shapes.map((shape) => nodeOf(shape, width / w));
    const style = { position: 'relative', ...size, backgroundColor: color } as const;
    return renderer.render({ type: 'container', style, children }, size);
  },
});
