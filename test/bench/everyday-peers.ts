// The everyday pictures as one would write them by hand for @napi-rs/canvas. Fonts and images are
// prepared once, and the context's state is set as seldom as the picture allows.
import { GlobalFonts, loadImage, type SKRSContext2D } from '@napi-rs/canvas';
import type { Image, Point } from 'sceneprint';
import sharp from 'sharp';
import { FONT_FILES } from '../support/fonts';
import * as scenes from './everyday-scenes';
import { many, onSpoke, SERIES, TURN, type Picture } from './everyday-scenes';

type Context = SKRSContext2D;

GlobalFonts.registerFromPath(FONT_FILES.inter, 'Inter');
GlobalFonts.registerFromPath(FONT_FILES.interBold, 'Inter Bold');
GlobalFonts.registerFromPath(FONT_FILES.twemoji, 'Twemoji');

const loaded = async ({ width, height, data }: Image) =>
  loadImage(
    await sharp(data as Uint8ClampedArray, { raw: { width, height, channels: 4 } })
      .png()
      .toBuffer(),
  );
const avatars = await Promise.all(scenes.AVATARS.map(loaded));
const tiles = await Promise.all(scenes.TILES.map(loaded));

function box(ctx: Context, x: number, y: number, w: number, h: number, color: string) {
  ctx.fillStyle = color;
  ctx.fillRect(x, y, w, h);
}

function rounded(ctx: Context, [x, y, w, h, radius]: number[], color: string) {
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.roundRect(x, y, w, h, radius);
  ctx.fill();
}

function disc(ctx: Context, x: number, y: number, r: number, color: string) {
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.arc(x, y, r, 0, TURN);
  ctx.fill();
}

function trace(ctx: Context, points: readonly Point[], closed = true) {
  ctx.beginPath();
  ctx.moveTo(points[0].x, points[0].y);
  for (let i = 1; i < points.length; i++) ctx.lineTo(points[i].x, points[i].y);
  if (closed) ctx.closePath();
}

function rule(ctx: Context, x1: number, y1: number, x2: number, y2: number) {
  ctx.beginPath();
  ctx.moveTo(x1, y1);
  ctx.lineTo(x2, y2);
  ctx.stroke();
}

function pen(ctx: Context, width: number, color: string) {
  ctx.lineWidth = width;
  ctx.strokeStyle = color;
}

function style(ctx: Context, font: string, align: CanvasTextAlign, color?: string) {
  ctx.font = font;
  ctx.textAlign = align;
  if (color) ctx.fillStyle = color;
}

/** A context's shadow is in pixels, whatever its transform. */
function shadowed(ctx: Context, scale: number, blur: number, y: number, color: string) {
  ctx.shadowBlur = blur * scale;
  ctx.shadowOffsetY = y * scale;
  ctx.shadowColor = color;
}

type Drawing<Input = any> = (ctx: Context, input: Input, scale: number) => void;

/** Each picture's calls, for a context that is already scaled. */
export const BY_HAND = new Map<Picture, Drawing>();
const byHand = <Input>(picture: Picture<Input>, draw: Drawing<Input>) => BY_HAND.set(picture, draw);

byHand(scenes.go, (ctx, moves) => {
  box(ctx, 0, 0, 600, 600, '#dcb35c');
  pen(ctx, 1, '#000000');
  for (let at = 30; at < 600; at += 30) {
    rule(ctx, 30, at, 570, at);
    rule(ctx, at, 30, at, 570);
  }
  style(ctx, '12px Inter', 'center');
  moves.forEach(({ x, y }, i) => {
    disc(ctx, x, y, 14, i % 2 ? '#ffffff' : '#111111');
    ctx.stroke();
    ctx.fillStyle = i % 2 ? '#111111' : '#ffffff';
    ctx.fillText(`${i + 1}`, x, y + 4);
  });
});

byHand(scenes.wordGame, (ctx, tiles) => {
  box(ctx, 0, 0, 360, 430, '#121213');
  for (const { x, y, color } of tiles) rounded(ctx, [x, y, 64, 64, 6], color);
  style(ctx, '32px "Inter Bold"', 'center', '#ffffff');
  for (const { x, y, letter } of tiles) ctx.fillText(letter, x + 32, y + 44);
});

const HEXAGON = many(6, (i) => [20 * Math.sin((i * TURN) / 6), -20 * Math.cos((i * TURN) / 6)]);

byHand(scenes.hexagons, (ctx, cells) => {
  box(ctx, 0, 0, 800, 600, '#10202c');
  pen(ctx, 1.5, '#1c2b1c');
  for (const { x, y, color } of cells) {
    const vertices = HEXAGON.map(([dx, dy]) => ({ x: x + dx, y: y + dy }));
    trace(ctx, vertices);
    ctx.fillStyle = color;
    ctx.fill();
    ctx.stroke();
  }
});

byHand(scenes.leaderboard, (ctx, rows, scale) => {
  box(ctx, 0, 0, 700, 820, '#eef1f6');
  ctx.save();
  shadowed(ctx, scale, 8, 2, '#00000040');
  for (const { y } of rows) rounded(ctx, [30, y, 640, 62, 12], '#ffffff');
  ctx.restore();
  for (const { y, avatar } of rows) {
    ctx.save();
    ctx.beginPath();
    ctx.arc(116, y + 31, 24, 0, TURN);
    ctx.clip();
    ctx.drawImage(avatars[avatar], 92, y + 7, 48, 48);
    ctx.restore();
  }
  style(ctx, '32px "Inter Bold"', 'left', '#1b2030');
  ctx.fillText('Leaderboard', 30, 54);
  style(ctx, '22px Inter', 'left');
  for (const { y, name } of rows) ctx.fillText(name, 156, y + 39);
  style(ctx, '22px "Inter Bold"', 'center', '#7a8296');
  rows.forEach(({ y }, i) => ctx.fillText(`${i + 1}`, 62, y + 39));
  style(ctx, '22px "Inter Bold"', 'right', '#3558d4');
  for (const { y, score } of rows) ctx.fillText(score, 650, y + 39);
});

byHand(scenes.page, (ctx, lines) => {
  box(ctx, 0, 0, 800, 600, '#ffffff');
  style(ctx, '17px Inter', 'left', '#222222');
  lines.forEach((text, i) => ctx.fillText(text, 24, 40 + 28 * i));
});

byHand(scenes.chart, (ctx, series) => {
  box(ctx, 0, 0, 800, 400, '#ffffff');
  pen(ctx, 1, '#dddddd');
  style(ctx, '12px Inter', 'right', '#666666');
  for (let i = 0; i < 5; i++) {
    rule(ctx, 50, 360 - 85 * i, 780, 360 - 85 * i);
    ctx.fillText(`${25 * i}`, 42, 364 - 85 * i);
  }
  ctx.lineJoin = 'round';
  series.forEach((points, i) => {
    pen(ctx, 2, SERIES[i]);
    trace(ctx, points, false);
    ctx.stroke();
  });
});

byHand(scenes.hand, (ctx, cards, scale) => {
  box(ctx, 0, 0, 800, 450, '#1f6b45');
  style(ctx, '28px "Inter Bold"', 'left');
  for (const { angle, rank, color } of cards) {
    ctx.save();
    ctx.translate(400, 450);
    ctx.rotate(angle);
    ctx.save();
    shadowed(ctx, scale, 10, 3, '#00000080');
    rounded(ctx, [-70, -360, 140, 200, 10], '#ffffff');
    ctx.restore();
    ctx.fillStyle = color;
    ctx.fillText(rank, -60, -328);
    trace(ctx, scenes.DIAMOND);
    ctx.fill();
    ctx.restore();
  }
});

byHand(scenes.minesweeper, (ctx, cells) => {
  box(ctx, 0, 0, 512, 512, '#7b8794');
  for (const { x, y, emoji } of cells)
    box(ctx, x + 1, y + 1, 30, 30, emoji ? '#e4e7eb' : '#b8c2cc');
  style(ctx, '22px Twemoji', 'center', '#000000');
  for (const { x, y, emoji } of cells) if (emoji) ctx.fillText(emoji, x + 16, y + 24);
});

byHand(scenes.scrabble, (ctx, tiles) => {
  box(ctx, 0, 0, 640, 640, '#f7f4ea');
  for (const { x, y, color } of scenes.PREMIUMS) box(ctx, x, y, 40, 40, color);
  style(ctx, '13px "Inter Bold"', 'center', '#ffffff');
  for (const { x, y, label } of scenes.PREMIUMS) if (label) ctx.fillText(label, x + 20, y + 25);
  pen(ctx, 1, '#a8843c');
  for (const { x, y } of tiles) {
    rounded(ctx, [x + 1, y + 1, 38, 38, 5], '#f5d58a');
    ctx.stroke();
  }
  style(ctx, '24px "Inter Bold"', 'center', '#2b2112');
  for (const { x, y, letter } of tiles) ctx.fillText(letter, x + 18, y + 28);
  style(ctx, '9px Inter', 'right');
  for (const { x, y, points } of tiles) ctx.fillText(points, x + 37, y + 36);
});

byHand(scenes.tileMap, (ctx, { camera, tiles: map }) => {
  box(ctx, 0, 0, 640, 480, '#000000');
  ctx.imageSmoothingEnabled = false;
  for (const { x, y, kind } of map) ctx.drawImage(tiles[kind], x - camera.x, y - camera.y, 32, 32);
  disc(ctx, 320, 240, 12, '#e53935');
});

byHand(scenes.radar, (ctx, players) => {
  box(ctx, 0, 0, 600, 600, '#ffffff');
  pen(ctx, 1, '#cccccc');
  for (let ring = 1; ring <= 5; ring++) {
    const vertices = many(8, (spoke) => onSpoke(spoke, 44 * ring));
    trace(ctx, vertices);
    ctx.stroke();
  }
  style(ctx, '16px Inter', 'center', '#333333');
  scenes.SKILLS.forEach((skill, i) => {
    const [end, label] = [onSpoke(i, 220), onSpoke(i, 258)];
    rule(ctx, 300, 300, end.x, end.y);
    ctx.fillText(skill, label.x, label.y + 6);
  });
  ctx.lineJoin = 'round';
  players.forEach((points, i) => {
    trace(ctx, points);
    ctx.fillStyle = `${SERIES[i]}40`;
    ctx.fill();
    pen(ctx, 2, SERIES[i]);
    ctx.stroke();
    for (const { x, y } of points) disc(ctx, x, y, 4, SERIES[i]);
  });
});

byHand(scenes.poll, (ctx, { question, answers }) => {
  const background = ctx.createLinearGradient(0, 0, 0, 420);
  background.addColorStop(0, '#0f172a');
  background.addColorStop(1, '#3730a3');
  ctx.fillStyle = background;
  ctx.fillRect(0, 0, 800, 420);
  answers.forEach(({ from, to, color }, i) => {
    rounded(ctx, [420, 112 + 46 * i, 24, 24, 6], color);
    ctx.beginPath();
    ctx.moveTo(200, 240);
    ctx.arc(200, 240, 150, from, to);
    ctx.fill();
  });
  style(ctx, '30px "Inter Bold"', 'left', '#ffffff');
  ctx.fillText(question, 40, 56);
  style(ctx, '22px Inter', 'left', '#e2e8f0');
  answers.forEach(({ label }, i) => ctx.fillText(label, 458, 132 + 46 * i));
});
