// Seeded scenes of every kind of node within every effect, and the same scenes as the plainest SVG.
import * as s from 'sceneprint';
import type { Scene, SceneNode } from 'sceneprint';
import { typeset } from 'sceneprint/text';
import { font } from './fonts';

export const SIDE = 160;

export function randomOf(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (least = 0, most = 1) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x6d2b79f5;
    state = Math.imul(state ^ (state >>> 12), 0x297a2d39);
    return least + ((state >>> 8) / 2 ** 24) * (most - least);
  };
}

const COLORS = ['#dc143c', '#008080', '#ffd700', '#4169e1', '#222222', '#ffffff', '#ff8c00b0'];
const ROWS = ['.rr.', 'rbbr', 'rrrr', 'y..y'];

/** A white square with a few nested things on it. */
export function nestedScene(seed: number): Scene {
  const random = randomOf(seed);
  const pick = <T>(items: readonly T[]) => items[Math.floor(random(0, items.length))];
  const at = () => random(25, 95);
  const size = () => random(25, 60);
  const color = () => pick(COLORS);
  const middle = () => ({ x: random(60, 100), y: random(60, 100) });
  const figures = [
    () => s.rect(at(), at(), size(), size(), color()),
    () => s.circle(at() + 20, at() + 20, size() / 1.5, color()),
    () => s.roundRect(at(), at(), size(), size(), 10, color()),
    () => s.regularPolygon(at() + 20, at() + 20, size(), 5, color()),
    () => s.wedge(80, 80, size(), random(0, 3), random(4, 6), color()),
    () => s.path('M30 30h90v90h-90zM55 55h40v40h-40z', color(), { rule: 'evenodd' }),
  ];
  const leaves: (() => s.Block)[] = [
    ...figures,
    () => s.stroke(pick(figures)(), random(1, 8), color(), { join: 'round' }),
    () => s.stroke('M20 120Q80 0 140 120', 5, color(), { dash: [14, 9], cap: 'round' }),
    () =>
      s.gradient(at(), at(), 60, 45, [color(), color()], {
        angle: random(0, 6),
        radial: random() < 0.3,
      }),
    () => s.sprite(at(), at(), ROWS, { r: 'tomato', b: 'navy', y: '#ffd70080' }, 11),
    () => s.text(at() - 15, at() + 20, 'Hello', color(), 28),
    () =>
      typeset(at() - 15, at() + 20, 'Go 🦊', {
        font: font('interBold'),
        size: 32,
        color: '#008080',
      }),
  ];
  const effects: ((inner: Scene) => s.Block)[] = [
    (it) => s.rotate(it, random(-3, 3), middle()),
    (it) => s.scale(it, { x: pick([-1, 0.6, 1.2]), y: pick([1, 0.7, -1]) }, middle()),
    (it) => s.translate(s.scale(s.group(it), random(0.7, 1.2)), random(-9, 9), random(-9, 9)),
    (it) => s.fade(it, random(0.3, 0.9)),
    (it) => s.clip(it, pick(figures)()),
    (it) => s.tint(it, color()),
    (it) => s.blur(it, random(1, 5)),
    (it) => [
      ...s.shadow(it, {
        blur: pick([0, 5, 16]),
        x: 4,
        y: 7,
        color: pick(['#000000a0', '#4169e1']),
      }),
      ...it,
    ],
  ];
  const nodesOf = (depth: number): Scene => {
    if (depth === 0) return s.translate(pick(leaves)(), 0, 0);
    const inner = [...nodesOf(depth - 1), ...nodesOf(Math.floor(random(0, depth)))];
    return s.translate(pick(effects)(inner), 0, 0);
  };
  return [s.rect(0, 0, SIDE, SIDE, 'white'), ...nodesOf(1 + (seed % 3))];
}

const channel = (hex: string, i: number) =>
  parseInt(hex.slice(1 + 2 * i, 3 + 2 * i) || 'ff', 16) / 255;

/** What the types say that a scene means: each Group as nested elements, with nothing resolved beforehand. */
export function plainSvg(scene: Scene, zoom: number) {
  let ids = 0;
  const filtered = (steps: string, body: string) =>
    `<filter id="f${++ids}" filterUnits="userSpaceOnUse" x="-200" y="-200" width="560" height="560" color-interpolation-filters="sRGB">${steps}</filter><g filter="url(#f${ids})">${body}</g>`;

  function groupOf({
    children,
    clip,
    shadow,
    blur,
    tint,
    opacity = 1,
    transform,
  }: s.Group): string {
    let body = children.map(elementOf).join('');
    if (clip)
      body = `<clipPath id="c${++ids}">${elementOf(clip)}</clipPath><g clip-path="url(#c${ids})">${body}</g>`;
    if (shadow) {
      const flood = `<feFlood flood-color="${shadow.color}"/><feComposite in2="SourceGraphic" operator="in"/>`;
      body = filtered(`${flood}<feGaussianBlur stdDeviation="${shadow.blur / 2}"/>`, body);
      body = `<g transform="translate(${shadow.x} ${shadow.y})">${body}</g>`;
    }
    if (blur) body = filtered(`<feGaussianBlur stdDeviation="${blur}"/>`, body);
    if (tint) {
      const slopes = [...'RGBA'].map(
        (it, i) => `<feFunc${it} type="linear" slope="${channel(tint, i)}"/>`,
      );
      body = filtered(`<feComponentTransfer>${slopes.join('')}</feComponentTransfer>`, body);
    }
    return `<g opacity="${opacity}" transform="matrix(${transform ?? '1 0 0 1 0 0'})">${body}</g>`;
  }

  function elementOf(it: SceneNode): string {
    const box = 'w' in it && `x="${it.x}" y="${it.y}" width="${it.w}" height="${it.h}"`;
    const placed = 'scale' in it && `transform="translate(${it.x} ${it.y}) scale(${it.scale})"`;
    switch (it.tag) {
      case 'Group':
        return groupOf(it);
      case 'Rect':
        return `<rect ${box} fill="${it.color}"/>`;
      case 'Circle':
        return `<circle cx="${it.x}" cy="${it.y}" r="${it.r}" fill="${it.color}"/>`;
      case 'Polygon':
        return `<polygon points="${it.points.map(({ x, y }) => [x, y]).join(' ')}" fill="${it.color}"/>`;
      case 'Text':
        return `<text x="${it.x}" y="${it.y}" font-size="${it.size}" font-family="DejaVu Sans Mono" text-rendering="geometricPrecision" fill="${it.color}">${it.text}</text>`;
      case 'Pixels': {
        const image = s.dataUrlOf(it.image);
        return `<image ${box} preserveAspectRatio="none" style="image-rendering:pixelated" href="${image}"/>`;
      }
      case 'Path': {
        const { stroke, color, rule = 'nonzero' } = it;
        const paint = stroke
          ? `fill="none" stroke="${color}" stroke-width="${stroke.width}" stroke-linecap="${stroke.cap}" stroke-linejoin="${stroke.join}" stroke-dasharray="${stroke.dash}"`
          : `fill="${color}" fill-rule="${rule}" clip-rule="${rule}"`;
        return `<path ${placed} d="${it.d}" ${paint}/>`;
      }
      case 'Glyphs': {
        const paths = it.glyphs.map(
          ({ outline, x, y, scale = 1, color = it.color }) =>
            `<path transform="translate(${x} ${y}) scale(${scale})" d="${it.outlines[outline]}" fill="${color}"/>`,
        );
        return `<g ${placed}>${paths.join('')}</g>`;
      }
      case 'Gradient': {
        const css = it.radial
          ? 'radial-gradient(closest-side'
          : `linear-gradient(${it.angle + Math.PI / 2}rad`;
        return `<foreignObject width="${it.w}" height="${it.h}" transform="translate(${it.x} ${it.y})"><div style="height:100%;background:${css},${it.colors})"></div></foreignObject>`;
      }
    }
  }
  const side = SIDE * zoom;
  return `<svg width="${side}" height="${side}" viewBox="0 0 ${SIDE} ${SIDE}">${scene.map(elementOf).join('')}</svg>`;
}
