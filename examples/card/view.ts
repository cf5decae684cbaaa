// A 1200×630 share card for a game of 2048. It is pure, so it runs on a server and in a page alike.
import { circle, clip, gradient, pixels, roundRect, type Image, type Scene } from 'sceneprint';
import { crop } from 'sceneprint/image';
import { typeset, type Font } from 'sceneprint/text';

/** `tiles` is the board row by row, with 0 for an empty place. */
export type Result = { name: string; caption: string; tiles: readonly number[]; avatar: Image };
export type Fonts = Record<'regular' | 'bold', readonly Font[]>;

const centred = { align: 'center', anchor: 'middle' } as const;

function tile(value: number, index: number, font: readonly Font[]): Scene {
  const [x, y] = [63 + (index % 4) * 129, 63 + Math.floor(index / 4) * 129];
  if (value === 0) return [roundRect(x, y, 117, 117, 14, '#ffffff14')];
  const power = Math.log2(value);
  const fill = `hsl(${56 - 6 * power} 95% ${Math.max(66, 94 - 4 * power)}%)`;
  const style = { ...centred, font, size: 58, minSize: 16, maxWidth: 97, color: '#251a45' };
  const number = typeset(x + 58.5, y + 58.5, String(value), style);
  return [roundRect(x, y, 117, 117, 14, fill), ...number.scene];
}

export function view({ name, caption, tiles, avatar }: Result, { regular, bold }: Fonts): Scene {
  const oneLine = { font: bold, size: 42, color: 'white', maxWidth: 380, maxLines: 1 };
  const wrapped = { font: regular, size: 34, color: '#ffe3ee', maxWidth: 490, maxLines: 3 };
  return [
    gradient(0, 0, 1200, 630, ['#251a45', '#a32f6b'], { angle: Math.PI / 2 }),
    roundRect(45, 45, 540, 540, 28, '#00000047'),
    ...tiles.flatMap((value, index) => tile(value, index, bold)),
    ...typeset(644, 200, '2048', { font: bold, size: 160, color: '#ffd166' }).scene,
    clip(pixels(650, 262, 104, 104, crop(avatar, { aspect: 1 })), circle(702, 314, 52, 'white')),
    ...typeset(776, 314, name, { ...oneLine, anchor: 'middle' }).scene,
    ...typeset(650, 452, caption, { ...wrapped, lineHeight: 1.5 }).scene,
  ];
}
