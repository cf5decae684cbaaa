// A 1200×630 share card with a new name each time, typesetting included.
import { PNG } from 'pngjs';
import { circle, clip, gradient, pixels, rect, roundRect } from 'sceneprint';
import { loadImage } from 'sceneprint/image';
import { png } from 'sceneprint/png';
import { loadFont, typeset } from 'sceneprint/text';
import {
  AVATAR,
  avatarFile,
  cardFor,
  FONTS,
  GRADIENT,
  GROUND,
  HEIGHT,
  RADIUS,
  WIDTH,
  type Card,
} from './card-layout';
import { cardPeers } from './card-peers';
import { race, report, type Runner } from './race';

const CARDS_A_ROUND = 12;

export function ours(avatar: Buffer | undefined, output = png): Runner<Card> {
  const [regular, bold] = FONTS.map(({ data }) => loadFont(data));
  const image = avatar && loadImage(avatar);
  const { x, y, side } = AVATAR;
  const ground = () =>
    image
      ? [
          gradient(0, 0, WIDTH, HEIGHT, GRADIENT, { angle: Math.PI / 2 }),
          clip(
            pixels(x, y, side, side, image),
            circle(x + side / 2, y + side / 2, side / 2, 'white'),
          ),
        ]
      : [rect(0, 0, WIDTH, HEIGHT, GROUND)];
  const run = ({ tiles, labels }: Card) =>
    output().render([
      ...ground(),
      ...tiles.map(({ x, y, side, color }) => roundRect(x, y, side, side, RADIUS, color)),
      ...labels.flatMap(({ x, y, text, size, weight, color }) => {
        const font = weight === 700 ? bold : regular;
        return typeset(x, y, text, { font, size, color, align: 'center' }).scene;
      }),
    ]);
  return { name: 'sceneprint', run };
}

/** A peer that lost its font or its avatar would be quick and small for the wrong reason. */
async function checkSamePicture(runners: readonly Runner<Card>[]): Promise<void> {
  const pixelsOf = async ({ run }: Runner<Card>) =>
    PNG.sync.read(Buffer.from(await run(cardFor(0)))).data;
  const expected = await pixelsOf(runners[0]);
  for (const peer of runners.slice(1)) {
    const wrong = (await pixelsOf(peer)).filter((byte, i) => Math.abs(byte - expected[i]) > 100);
    const share = wrong.length / expected.length;
    if (share > 0.003) throw new Error(`${peer.name} draws another card: ${share} of it differs.`);
  }
}

export async function card(): Promise<void> {
  const cards = (round: number) =>
    Array.from({ length: CARDS_A_ROUND }, (_, i) => cardFor(round * CARDS_A_ROUND + i));
  for (const avatar of [undefined, avatarFile()]) {
    const runners = [ours(avatar), ...(await cardPeers(avatar))];
    await checkSamePicture(runners);
    const title = avatar ? 'The card with a gradient and an avatar' : 'Share card, 1200×630';
    report(title, await race(runners, cards));
  }
}
