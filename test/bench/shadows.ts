// Shadows and clips, against the nearest picture that needs less of them.
import { circle, clip, gradient, pixels, rect, shadow, text, translate } from 'sceneprint';
import type { Scene } from 'sceneprint';
import { gif } from 'sceneprint/animate';
import { png, rgba } from 'sceneprint/png';
import { many } from './everyday-scenes';
import { race } from './race';

type View = (i: number) => Scene;

async function compare(
  title: string,
  draw: (view: View, i: number) => Uint8Array,
  views: [View, View],
) {
  const runners = views.map((view) => ({ name: title, run: (i: number) => draw(view, i) }));
  const [ours, plain] = await race(runners, (round) => many(4, (i) => 4 * round + i));
  const times = `${ours.ms.toFixed(2)} and ${plain.ms.toFixed(2)} ms`;
  console.log(`${title}: ${(ours.ms / plain.ms).toFixed(1)}× as long (${times})`);
}

const asPng = (width?: number) => (view: View, i: number) => png({ width }).render(view(i));

const bars = (i: number) => [
  rect(0, 0, 1080, 160 + i, 'navy'),
  rect(0, 1760 - i, 1080, 160 + i, 'navy'),
];
const page = (i: number, shadows: Scene) => [
  rect(0, 0, 1080, 1920, 'white'),
  ...shadows,
  ...bars(i),
];

const stone = clip(
  gradient(0, 0, 28, 28, ['white', 'grey'], { radial: true }),
  circle(14, 14, 14, 'black'),
);
const image = { ...rgba({ scale: 2 }).render([stone]), sampling: 'smooth' as const };
const board = (piece: Scene, from: number, count = 180) => [
  rect(0, 0, 600, 600, 'tan'),
  ...many(count, (i) => (from + 37 * i) % 361).flatMap((at) =>
    translate(piece, 16 + 30 * (at % 19), 16 + 30 * Math.floor(at / 19)),
  ),
];

const names = (i: number) =>
  many(50, (n) =>
    text(20 + 150 * (n % 5), 40 + 56 * Math.floor(n / 5), `Player ${50 * i + n}`, 'white', 20),
  );
const sheet = rect(0, 0, 800, 600, 'teal');

export async function shadows(): Promise<void> {
  await compare('One shadow of a header and a footer, against one each', asPng(), [
    (i) => page(i, shadow(bars(i))),
    (i) =>
      page(
        i,
        bars(i).flatMap((it) => shadow(it)),
      ),
  ]);
  await compare('180 clipped gradients, against an image', asPng(256), [
    (i) => board([stone], i),
    (i) => board([pixels(0, 0, 28, 28, image)], i),
  ]);
  await compare('50 Texts with a shadow, against none', asPng(), [
    (i) => [sheet, ...shadow(names(i)), ...names(i)],
    (i) => [sheet, ...names(i)],
  ]);
  const start = performance.now();
  gif({ width: 256 }).render(many(187, (i) => board([stone], 0, Math.min(180, i))));
  const peak = process.resourceUsage().maxRSS / 1024;
  console.log(
    `A GIF of those gradients: ${(performance.now() - start).toFixed(0)} ms, ${peak.toFixed(0)} MB at the peak`,
  );
}
