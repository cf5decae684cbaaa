// A chat bot's rank card over a 1200×630 photograph. Each card has a new avatar and a new name, and the
// time runs from the avatar's PNG file to the card's file. Everyone loads the photograph and fonts once.
import { createCanvas, GlobalFonts, loadImage as loadOnCanvas } from '@napi-rs/canvas';
import { Renderer } from '@takumi-rs/core';
import { circle, clip, pixels, roundRect } from 'sceneprint';
import { loadImage } from 'sceneprint/image';
import { jpeg } from 'sceneprint/jpeg';
import { png } from 'sceneprint/png';
import { loadFont, typeset } from 'sceneprint/text';
import sharp from 'sharp';
import { photograph } from '../support/photograph';
import { ASCENT, FAMILY, FONTS, HEIGHT, LINE, WIDTH } from './card-layout';
import { race, report, ROUNDS, type Runner } from './race';

type Format = 'png' | 'jpeg';

const CARDS_A_ROUND = 6;
const QUALITY = 85;
const AVATAR = { x: 110, y: 187, side: 256 };

const asSharp = ({ width, height, data }: ReturnType<typeof photograph>) =>
  sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();

/** A camera saves a JPEG file. `PHOTO` may name a file of your own. */
export const photoFile = () =>
  (process.env.PHOTO ? sharp(process.env.PHOTO) : asSharp(photograph(WIDTH, HEIGHT)))
    .resize(WIDTH, HEIGHT)
    .jpeg({ quality: 92 })
    .toBuffer();

export async function cardFor(seed: number) {
  const bar = { x: 420, y: 400, w: 660, h: 40, radius: 20 };
  return {
    seed,
    avatar: await asSharp(photograph(AVATAR.side, AVATAR.side, seed + 2))
      .png()
      .toBuffer(),
    boxes: [
      { x: 60, y: 140, w: 1080, h: 350, radius: 32, color: '#00000099' },
      { ...bar, color: '#ffffff33' },
      { ...bar, w: 60 + ((seed * 97) % 600), color: '#57f287' },
    ],
    labels: [
      { x: 420, y: 270, size: 64, weight: 700, text: `Player ${(seed * 7919) % 10_000}` },
      { x: 420, y: 350, size: 36, weight: 400, text: `Level ${seed % 90}, ${seed * 131} points` },
    ],
  };
}

type Card = Awaited<ReturnType<typeof cardFor>>;

export function sceneMaker(photo: Buffer) {
  const [regular, bold] = FONTS.map(({ data }) => loadFont(data));
  const ground = loadImage(photo);
  const { x, y, side } = AVATAR;
  return ({ avatar, boxes, labels }: Card) => [
    pixels(0, 0, WIDTH, HEIGHT, ground),
    ...boxes.map((it) => roundRect(it.x, it.y, it.w, it.h, it.radius, it.color)),
    clip(
      pixels(x, y, side, side, loadImage(avatar)),
      circle(x + side / 2, y + side / 2, side / 2, 'white'),
    ),
    ...labels.flatMap(({ x, y, text, size, weight }) => {
      return typeset(x, y, text, { font: weight === 700 ? bold : regular, size, color: 'white' })
        .scene;
    }),
  ];
}

function ours(photo: Buffer, format: Format): Runner<Card> {
  const sceneOf = sceneMaker(photo);
  const output = format === 'png' ? png() : jpeg({ quality: QUALITY });
  return { name: 'sceneprint', run: (card) => output.render(sceneOf(card)) };
}

async function skia(photo: Buffer, format: Format): Promise<Runner<Card>> {
  for (const { file, weight } of FONTS) GlobalFonts.registerFromPath(file, `Bench Sans ${weight}`);
  const ctx = createCanvas(WIDTH, HEIGHT).getContext('2d', { alpha: false });
  const ground = await loadOnCanvas(photo);
  const rounded = (x: number, y: number, w: number, h: number, radius: number) => {
    ctx.beginPath();
    ctx.roundRect(x, y, w, h, radius);
  };
  async function run({ avatar, boxes, labels }: Card) {
    const image = await loadOnCanvas(avatar);
    ctx.clearRect(0, 0, WIDTH, HEIGHT);
    ctx.drawImage(ground, 0, 0);
    for (const { x, y, w, h, radius, color } of boxes) {
      ctx.fillStyle = color;
      rounded(x, y, w, h, radius);
      ctx.fill();
    }
    ctx.fillStyle = 'white';
    for (const { x, y, text, size, weight } of labels) {
      ctx.font = `${size}px "Bench Sans ${weight}"`;
      ctx.fillText(text, x, y);
    }
    ctx.save();
    rounded(AVATAR.x, AVATAR.y, AVATAR.side, AVATAR.side, AVATAR.side / 2);
    ctx.clip();
    ctx.drawImage(image, AVATAR.x, AVATAR.y);
    ctx.restore();
    return format === 'png' ? ctx.canvas.encodeSync('png') : ctx.canvas.encodeSync('jpeg', QUALITY);
  }
  return { name: '@napi-rs/canvas', run };
}

async function takumi(photo: Buffer, format: Format): Promise<Runner<Card>> {
  const renderer = new Renderer();
  for (const { data, weight } of FONTS) await renderer.registerFont({ name: FAMILY, data, weight });
  const box = (left: number, top: number, width: number, height: number, borderRadius = 0) => {
    return { position: 'absolute', left, top, width, height, borderRadius };
  };
  const { x, y, side } = AVATAR;
  function run({ avatar, boxes, labels }: Card) {
    const children = [
      { type: 'image', src: 'photo', style: box(0, 0, WIDTH, HEIGHT) },
      ...boxes.map((it) => ({
        type: 'container',
        style: { ...box(it.x, it.y, it.w, it.h, it.radius), backgroundColor: it.color },
      })),
      { type: 'image', src: 'avatar', style: box(x, y, side, side, side / 2) },
      ...labels.map(({ x, y, text, size, weight }) => ({
        type: 'text',
        text,
        style: {
          ...box(x, Math.round(y - ASCENT * size), 700, 2 * size),
          ...{ lineHeight: LINE, fontSize: size, fontWeight: weight, color: 'white' },
        },
      })),
    ];
    const style = { position: 'relative', width: WIDTH, height: HEIGHT, fontFamily: FAMILY };
    // takumi keeps the decoded photograph. An avatar comes only once, so it is told not to keep that.
    const images = [
      { src: 'photo', data: photo },
      { src: 'avatar', data: avatar, cache: 'none' as const },
    ];
    const output = format === 'png' ? { format } : { format, quality: QUALITY };
    const root = { type: 'container', style, children };
    return renderer.render(root as any, { width: WIDTH, height: HEIGHT, images, ...output });
  }
  return { name: '@takumi-rs/core', run };
}

/** A peer that lost a font or an image would be quick and small for the wrong reason. */
async function checkSamePicture([own, ...peers]: readonly Runner<Card>[], card: Card) {
  const pixelsOf = async ({ run }: Runner<Card>) =>
    sharp(await run(card))
      .removeAlpha()
      .raw()
      .toBuffer();
  const expected = await pixelsOf(own);
  for (const peer of peers) {
    const wrong = (await pixelsOf(peer)).filter((byte, i) => Math.abs(byte - expected[i]) > 60);
    const share = wrong.length / expected.length;
    if (share > 0.003) throw new Error(`${peer.name} draws another card: ${share} of it differs.`);
  }
}

export async function rank(): Promise<void> {
  const photo = await photoFile();
  const cards = await Promise.all(
    Array.from({ length: (ROUNDS + 1) * CARDS_A_ROUND }, (_, seed) => cardFor(seed)),
  );
  const cardsFor = (round: number) =>
    cards.slice(round * CARDS_A_ROUND, (round + 1) * CARDS_A_ROUND);
  for (const format of ['png', 'jpeg'] as const) {
    const runners = [ours(photo, format), await takumi(photo, format), await skia(photo, format)];
    await checkSamePicture(runners, cards[0]);
    report(`Rank card over a photograph, ${format.toUpperCase()}`, await race(runners, cardsFor));
  }
}
