// A 1200×630 share card for a game of 2048. It is pure, so it runs on a server and in a page alike.
import { circle, clip, column, gradient, panel, pixels, place, roundRect, row } from 'sceneprint';
import type { Block, Image, Scene } from 'sceneprint';
import { crop } from 'sceneprint/image';
import { typeset, type Font } from 'sceneprint/text';

/** `tiles` is the board row by row, with 0 for an empty place. */
export type Result = { name: string; caption: string; tiles: readonly number[]; avatar: Image };
export type Fonts = Record<'regular' | 'bold', readonly Font[]>;

const TILE = { x: 0, y: 0, w: 117, h: 117 };

function tile(value: number, font: readonly Font[]): Scene {
  const square = (color: string) => roundRect(0, 0, TILE.w, TILE.h, 14, color);
  if (value === 0) return [square('#ffffff14')];
  const power = Math.log2(value);
  const fill = `hsl(${56 - 6 * power} 95% ${Math.max(66, 94 - 4 * power)}%)`;
  const style = { font, size: 58, minSize: 16, maxWidth: 97, color: '#251a45' };
  return [square(fill), ...place(typeset(0, 0, String(value), style), TILE)];
}

function board(values: readonly number[], font: readonly Font[]): Block {
  const tiles = values.map((value) => tile(value, font));
  const rows = [0, 4, 8, 12].map((start) => row(tiles.slice(start, start + 4), { gap: 12 }));
  return panel(column(rows, { gap: 12 }), '#00000047', { padding: 18, radius: 28 });
}

export function view({ name, caption, tiles, avatar }: Result, { regular, bold }: Fonts): Scene {
  const oneLine = { font: bold, size: 42, color: 'white', maxWidth: 380, maxLines: 1 };
  const wrapped = { font: regular, size: 34, color: '#ffe3ee', maxWidth: 490, maxLines: 3 };
  const photo = pixels(0, 0, 104, 104, crop(avatar, { aspect: 1 }));
  const face = clip(photo, circle(52, 52, 52, 'white'));
  const words = [
    typeset(0, 0, '2048', { font: bold, size: 160, color: '#ffd166', lineHeight: 1 }),
    row([face, typeset(0, 0, name, oneLine)], { gap: 22 }),
    typeset(0, 0, caption, { ...wrapped, lineHeight: 1.5 }),
  ];
  const content = row([board(tiles, bold), column(words, { gap: 44 })], { gap: 64 });
  return [
    gradient(0, 0, 1200, 630, ['#251a45', '#a32f6b'], { angle: Math.PI / 2 }),
    ...place(content, { x: 45, y: 45, w: 1110, h: 540 }, { align: 'left' }),
  ];
}
