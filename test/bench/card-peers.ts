// The other ways to make the share card. Each loads its fonts and its avatar once, where it can.
import { createCanvas, GlobalFonts, loadImage } from '@napi-rs/canvas';
import { Resvg } from '@resvg/resvg-js';
import { Renderer } from '@takumi-rs/core';
import satori from 'satori';
import {
  ASCENT,
  AVATAR,
  FAMILY,
  FONTS,
  GRADIENT,
  GROUND,
  HEIGHT,
  LINE,
  RADIUS,
  WIDTH,
  type Card,
  type Label,
  type Tile,
} from './card-layout';
import type { Runner } from './race';

/** With an avatar, the card also has a gradient. */
type Avatar = Buffer | undefined;

const dataUri = (file: Buffer) => `data:image/png;base64,${file.toString('base64')}`;

async function skia(avatar: Avatar): Promise<Runner<Card>> {
  for (const { file, weight } of FONTS) GlobalFonts.registerFromPath(file, `Bench Sans ${weight}`);
  const ctx = createCanvas(WIDTH, HEIGHT).getContext('2d', { alpha: false });
  const image = avatar && (await loadImage(avatar));
  const shading = ctx.createLinearGradient(0, 0, 0, HEIGHT);
  GRADIENT.forEach((color, i) => shading.addColorStop(i, color));
  ctx.textAlign = 'center';
  const rounded = (x: number, y: number, side: number, radius: number) => {
    ctx.beginPath();
    ctx.roundRect(x, y, side, side, radius);
  };
  function run({ tiles, labels }: Card) {
    ctx.clearRect(0, 0, WIDTH, HEIGHT);
    ctx.fillStyle = image ? shading : GROUND;
    ctx.fillRect(0, 0, WIDTH, HEIGHT);
    for (const { x, y, side, color } of tiles) {
      ctx.fillStyle = color;
      rounded(x, y, side, RADIUS);
      ctx.fill();
    }
    for (const { x, y, text, size, weight, color } of labels) {
      ctx.font = `${size}px "Bench Sans ${weight}"`;
      ctx.fillStyle = color;
      ctx.fillText(text, x, y);
    }
    if (image) {
      ctx.save();
      rounded(AVATAR.x, AVATAR.y, AVATAR.side, AVATAR.side / 2);
      ctx.clip();
      ctx.drawImage(image, AVATAR.x, AVATAR.y);
      ctx.restore();
    }
    return ctx.canvas.encodeSync('png');
  }
  return { name: '@napi-rs/canvas', run };
}

function markupWith(avatar: Avatar): (card: Card) => string {
  const { x, y, side } = AVATAR;
  const whole = `width="${WIDTH}" height="${HEIGHT}"`;
  const ground = avatar
    ? `<linearGradient id="g" x2="0" y2="1"><stop stop-color="${GRADIENT[0]}"/><stop offset="1" stop-color="${GRADIENT[1]}"/></linearGradient><rect ${whole} fill="url(#g)"/>` +
      `<clipPath id="c"><circle cx="${x + side / 2}" cy="${y + side / 2}" r="${side / 2}"/></clipPath>` +
      `<image x="${x}" y="${y}" width="${side}" height="${side}" clip-path="url(#c)" href="${dataUri(avatar)}"/>`
    : `<rect ${whole} fill="${GROUND}"/>`;
  const tile = (it: Tile) =>
    `<rect x="${it.x}" y="${it.y}" width="${it.side}" height="${it.side}" rx="${RADIUS}" fill="${it.color}"/>`;
  const label = (it: Label) =>
    `<text x="${it.x}" y="${it.y}" font-size="${it.size}" font-weight="${it.weight}" fill="${it.color}">${it.text}</text>`;
  return ({ tiles, labels }) =>
    `<svg xmlns="http://www.w3.org/2000/svg" ${whole} font-family="${FAMILY}" text-anchor="middle">` +
    `${ground}${tiles.map(tile).join('')}${labels.map(label).join('')}</svg>`;
}

const throughResvg = (markup: string, fontFiles: string[]) =>
  new Resvg(markup, { font: { loadSystemFonts: false, fontFiles } }).render().asPng();

async function fromMarkup(avatar: Avatar): Promise<Runner<Card>[]> {
  const markup = markupWith(avatar);
  const files = FONTS.map(({ file }) => file);
  const { default: sharp } = await import('sharp');
  sharp.concurrency(1);
  sharp.cache(false);
  // Drawing any text with a font file makes that font known to sharp's SVG renderer too.
  for (const fontfile of files) await sharp({ text: { text: 'a', fontfile } }).toBuffer();
  const viaSharp = (options: object) => (card: Card) =>
    sharp(Buffer.from(markup(card)))
      .removeAlpha()
      .png(options)
      .toBuffer();
  return [
    { name: 'resvg-js', run: (card) => throughResvg(markup(card), files) },
    { name: 'sharp', run: viaSharp({}) },
    { name: 'sharp, compression 1', run: viaSharp({ compressionLevel: 1 }) },
  ];
}

/** The card as CSS boxes. Every box is placed absolutely, which leaves a peer the least to lay out. */
const styles = {
  root: (avatar: Avatar) => ({
    display: 'flex',
    position: 'relative',
    width: WIDTH,
    height: HEIGHT,
    fontFamily: FAMILY,
    ...(avatar
      ? { backgroundImage: `linear-gradient(${GRADIENT.join()})` }
      : { backgroundColor: GROUND }),
  }),
  square: ({ x, y, side }: Omit<Tile, 'color'>, borderRadius: number) => ({
    position: 'absolute',
    left: x,
    top: y,
    width: side,
    height: side,
    borderRadius,
  }),
  tile: (it: Tile) => ({ ...styles.square(it, RADIUS), backgroundColor: it.color }),
  label: ({ x, y, size, weight, color }: Label) => ({
    position: 'absolute',
    left: x - 300,
    top: Math.round(y - ASCENT * size),
    width: 600,
    lineHeight: LINE,
    fontSize: size,
    fontWeight: weight,
    color,
  }),
};

function withSatori(avatar: Avatar): Runner<Card> {
  // satori keeps parsed fonts by the identity of this array.
  const fonts = FONTS.map(({ data, weight }) => ({ name: FAMILY, data, weight }));
  const div = (style: object, children?: unknown) => ({ type: 'div', props: { style, children } });
  const style = styles.square(AVATAR, AVATAR.side / 2);
  const images = avatar ? [{ type: 'img', props: { src: dataUri(avatar), style } }] : [];
  async function run({ tiles, labels }: Card) {
    const tree = div(styles.root(avatar), [
      ...tiles.map((it) => div(styles.tile(it))),
      ...labels.map((it) =>
        div({ ...styles.label(it), display: 'flex', justifyContent: 'center' }, it.text),
      ),
      ...images,
    ]);
    return throughResvg(await satori(tree as any, { width: WIDTH, height: HEIGHT, fonts }), []);
  }
  return { name: 'satori with resvg-js', run };
}

async function takumi(avatar: Avatar): Promise<Runner<Card>> {
  const renderer = new Renderer();
  for (const { data, weight } of FONTS) await renderer.registerFont({ name: FAMILY, data, weight });
  const images = avatar ? [{ src: 'avatar', data: avatar }] : [];
  const style = styles.square(AVATAR, AVATAR.side / 2);
  function run({ tiles, labels }: Card) {
    const children = [
      ...tiles.map((it) => ({ type: 'container', style: styles.tile(it) })),
      ...labels.map((it) => ({
        type: 'text',
        text: it.text,
        style: { ...styles.label(it), textAlign: 'center' },
      })),
      ...images.map(({ src }) => ({ type: 'image', src, style })),
    ];
    const root = { type: 'container', style: styles.root(avatar), children };
    return renderer.render(root as any, { width: WIDTH, height: HEIGHT, images });
  }
  return { name: '@takumi-rs/core', run };
}

export const cardPeers = async (avatar: Avatar): Promise<Runner<Card>[]> => [
  await skia(avatar),
  await takumi(avatar),
  ...(await fromMarkup(avatar)),
  withSatori(avatar),
];
