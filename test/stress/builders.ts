// Gives the drawing builders damaged and extreme input, and prints what went wrong as JSON.
// Arguments: the target, a seed, and how many inputs to try.
import * as s from 'sceneprint';
import { circle, clip, fade, gradient, parseScene, path, pixels, polygon, rect } from 'sceneprint';
import { rotate, SceneprintError, sprite, stroke, type Point, type Scene } from 'sceneprint';
import { rgba } from 'sceneprint/png';

const [target, seed, inputs] = process.argv.slice(2);

let state = Number(seed) * 7919 + 1;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
const below = (count: number) => Math.floor(random() * count);
const pick = <T>(choices: readonly T[]) => choices[below(choices.length)];
const several = <T>(most: number, make: () => T) => Array.from({ length: below(most + 1) }, make);

/** `rotate`, like `translate`, leaves a sum that overflows for the interpreter to refuse. */
const HUGE = ['images', 'groups'].includes(target) ? 1e300 : 1.7e308;
const EXTREMES = [0, -0, 1e-320, 1e-170, 1e-9, -1, 1e4, 1e9, 1e14, 1e160, HUGE, -HUGE, NaN];
const number = () => (below(12) ? Math.round(random() * 400) / 10 : pick(EXTREMES));
const point = (): Point => ({ x: number(), y: number() });
const junk = <T>(value: T): T => (below(50) ? value : (pick([null, 'x', 5, {}, [], [null]]) as T));

const COUNTS = { M: 2, L: 2, H: 1, V: 1, C: 6, S: 4, Q: 4, T: 2, A: 7, Z: 0 };
function command() {
  const [letter, count] = pick(Object.entries(COUNTS));
  const values = Array.from({ length: count }, (_, i) =>
    letter === 'A' && (i === 3 || i === 4) ? below(2) : number(),
  );
  return (below(2) ? letter : letter.toLowerCase()) + values.join(pick([' ', ',', '\r\n']));
}

function data() {
  const whole = `M${number()} ${number()}${several(6, command).join('')}`;
  const at = below(whole.length);
  return below(4)
    ? whole
    : whole.slice(0, at) + pick(['', '.', 'e', '-', ',', '\0', '🐍']) + whole.slice(at + below(3));
}

const figure = () =>
  pick([
    () => rect(number(), number(), number(), number(), 'red'),
    () => circle(number(), number(), number(), 'red'),
    () => polygon(several(7, point), 'red'),
    () => path(data(), 'red'),
  ])();

const ART = sprite(0, 0, ['r.', 'rr', '.r'], { r: 'red' }).image;
const colors = () => several(4, () => junk(pick(['red', 'transparent', '#1238', 'navy'])));
const image = () =>
  below(2)
    ? pixels(
        number(),
        number(),
        number(),
        number(),
        pick([ART, { width: 0, height: 3, data: [] }, { ...ART, sampling: 'smooth' as const }]),
      )
    : gradient(
        number(),
        number(),
        number(),
        number(),
        junk(colors()),
        junk({ angle: number(), radial: !below(4) }),
      );

const EFFECTS: ((block: s.Block) => s.Block)[] = [
  (it) => rotate(it, number(), point()),
  (it) => s.scale(it, { x: number() / 20, y: -number() / 20 }, point()),
  (it) => s.translate(s.group(it), number(), number()),
  (it) => fade(it, number() / 40),
  (it) => s.tint(it, 'teal'),
  (it) => s.blur(it, number() / 10),
  (it) => s.shadow(it, { blur: number() / 5, x: number(), y: number() }),
  (it) => clip(it, below(2) ? figure() : rotate(figure(), number())),
  (it) => stroke(it, number() / 5, 'red', { dash: several(2, number) }),
  (it) => s.row([it, figure()], { align: 'baseline', gap: number() }),
  (it) => s.panel(it, 'white', { radius: number(), width: number() }),
  (it) => s.place(it, figure()),
];
const leaf = () =>
  pick<() => s.Block>([
    figure,
    image,
    () => s.text(number(), number(), 'Hi', 'red', number()),
    () => s.roundRect(number(), number(), number(), number(), number(), 'red'),
    () => s.wedge(number(), number(), number(), number(), number(), 'red'),
  ])();

const TARGETS: Record<string, () => Scene> = {
  path: () => [path(junk(data()), 'red')],
  stroke: () => {
    const outline = pick<() => Parameters<typeof stroke>[0]>([
      data,
      figure,
      () => several(6, point),
    ])();
    const options = {
      cap: junk(pick(['butt', 'round', 'square'] as const)),
      join: pick(['miter', 'round', 'bevel'] as const),
      dash: junk(below(2) ? [] : several(4, number)),
    };
    return [stroke(junk(outline), number(), 'red', junk(options))];
  },
  groups: () =>
    s.translate(
      several(3, () => pick(EFFECTS)).reduce((it, effect) => effect(it), leaf()),
      0,
      0,
    ),
  images: () =>
    pick([
      () => [clip(junk(image()), junk(figure()))],
      () => rotate(junk([image(), figure()]), number(), junk(point())),
      () => fade(junk([image(), figure()]), number() / 40),
    ])(),
};

const small = rgba({ width: 16 });
const report = { drawn: 0, refused: 0, slowest: 0, faults: [] as string[] };
for (let i = 0; i < Number(inputs); i++) {
  const started = process.cpuUsage().user;
  let scene: Scene | undefined;
  try {
    scene = TARGETS[target]();
    // What a builder accepts must be a valid scene, though it may be too costly to paint.
    if (i % 8 === 0) small.render(scene, { width: 40, height: 40 });
    else if (i % 2 === 0) parseScene(scene);
    else if (
      /NaN|Infinity/.test(
        s
          .svg()
          .render(scene, { width: 40, height: 40 })
          .replace(/href="[^"]*"/g, ''),
      )
    ) {
      throw new Error('no number in the SVG');
    }
    report.drawn++;
  } catch (error) {
    if (error instanceof SceneprintError && (!scene || error.code === 'LIMIT_EXCEEDED'))
      report.refused++;
    else if (report.faults.length < 10)
      report.faults.push(
        `input ${i}: ${JSON.stringify(scene)?.slice(0, 700)} ${(error as Error).stack?.slice(0, 500)}`,
      );
  }
  report.slowest = Math.max(report.slowest, (process.cpuUsage().user - started) / 1e6);
}
console.log(JSON.stringify({ ...report, megabytes: process.resourceUsage().maxRSS / 1024 }));
