// A scene with each kind of node, written out as a stored file has it, and what it must look like.
import type { Game, Scene } from 'sceneprint';

const moved = (e: number, f: number) => [1, 0, 0, 1, e, f];

/** 200×100. `pixel` is the RGBA of a 1×1 image, which lies three Groups deep. */
export const everyNode = (pixel: ArrayLike<number> = [255, 0, 255, 255]) =>
  [
    { tag: 'Rect', x: 0, y: 0, w: 200, h: 100, color: 'white' },
    {
      tag: 'Path',
      ...{ x: 0, y: 0, scale: 1, color: 'red', rule: 'evenodd' },
      d: 'M0 0h60v60h-60zM20 20h20v20h-20z',
    },
    {
      tag: 'Gradient',
      x: 60,
      y: 0,
      w: 40,
      h: 40,
      colors: ['blue', 'blue', 'blue', 'black'],
      angle: 0,
      radial: false,
    },
    {
      tag: 'Glyphs',
      ...{ x: 100, y: 40, scale: 40 / 2048, text: 'Hi', color: 'lime' },
      outlines: ['M0 0h2048v-2048h-2048z'],
      glyphs: [{ outline: 0, x: 0, y: 0 }],
    },
    {
      tag: 'Group',
      opacity: 0.6,
      children: [
        { tag: 'Circle', x: 170, y: 30, r: 28, color: 'black' },
        { tag: 'Circle', x: 170, y: 30, r: 14, color: 'white' },
      ],
    },
    [moved(0, 60), moved(60, 0), moved(40, 0)].reduce<object>(
      (child, transform) => ({ tag: 'Group', transform, children: [child] }),
      { tag: 'Pixels', x: 0, y: 0, w: 40, h: 40, image: { width: 1, height: 1, data: pixel } },
    ),
  ] as unknown as Scene;

/** Points of that scene, and their colours by SVG's rules. Lowered, the faded white disc would be grey. */
export const PROBES = [
  { x: 10, y: 10, color: '#ff0000' },
  { x: 30, y: 30, color: '#ffffff' },
  { x: 70, y: 20, color: '#0000ff' },
  { x: 120, y: 20, color: '#00ff00' },
  { x: 170, y: 30, color: '#ffffff' },
  { x: 190, y: 30, color: '#666666' },
  { x: 120, y: 80, color: '#ff00ff' },
];

/** Shows that scene. Each action paints the next blue into the one buffer of its image. */
export function repainting(): Game<number, 'paint'> {
  const pixel = Uint8Array.of(255, 0, 255, 255);
  return {
    newGame: () => 0,
    update: (count, action) => {
      if (action !== 'paint') return count;
      pixel[2] -= 0x11;
      return count + 1;
    },
    view: () => everyNode(pixel),
    delay: () => 100,
    keys: { press: { p: 'paint' } },
  };
}
