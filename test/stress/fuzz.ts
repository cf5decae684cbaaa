// Feeds damaged input to one reader, and draws what it accepts. Prints counts and the faults found.
import { readdirSync, readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { PNG } from 'pngjs';
import { SaxesParser } from 'saxes';
import * as sceneprint from 'sceneprint';
import { apng, gif } from 'sceneprint/animate';
import * as battlesnake from 'sceneprint/battlesnake';
import { png, rgba } from 'sceneprint/png';
import { statesOf } from '../support/replay-states';
import { jsonValues } from '../../src/check/json';
import { randomFrom } from '../bench/scenes';
import { mutator } from './mutate';

const { circle, pixels, polygon, rect, text, SceneprintError } = sceneprint;
const [target, seed, count] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const random = randomFrom(seed);
const { pick, values, text: damagedText } = mutator(random);

const documentsIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => !name.includes('.state.'))
    .map((name) =>
      jsonValues(readFileSync(`${folder}/${name}`, 'utf8')).map(({ value }): any => value),
    );
const GAMES = documentsIn('fixtures/battlesnake');
const REPLAYS = documentsIn('fixtures/replays').map(([it]) => [
  { ...it, actions: it.actions.slice(0, 12) },
]);
const SCENE = [
  rect(0, 0, 40, 30, 'navy'),
  rect(30, 5, -8, 9, '#ff000080'),
  text(20, 20, 'Hi 7', 'white', 9, 'center'),
  circle(9, 9, 5, 'hsl(120deg 60% 40%)'),
  polygon(
    [
      { x: 1, y: 1 },
      { x: 30, y: 9 },
      { x: 9, y: 28 },
    ],
    'gold',
  ),
  pixels(3, 3, 9, 9, { width: 2, height: 1, data: [1, 2, 3, 255, 9, 8, 7, 128] }),
];
const STROKE = { width: 2, cap: 'round', join: 'miter', dash: [3, 1] } as const;
const CURVE = sceneprint.path('M2 2Q30 0 20 20A9 9 0 0 1 4 12Z', 'teal', { rule: 'evenodd' });
const GLYPHS: sceneprint.Glyphs = {
  tag: 'Glyphs',
  x: 4,
  y: 20,
  scale: 0.01,
  text: 'ab',
  color: 'white',
  outlines: ['M0 0V-900Q800-900 800 0Z'],
  glyphs: [
    { outline: 0, x: 0, y: 0 },
    { outline: 0, x: 900, y: 0, scale: 0.5, color: 'red' },
  ],
};
const LEAVES = [
  ...SCENE.slice(1),
  CURVE,
  { ...sceneprint.path('M2 2H30V20', 'red'), stroke: STROKE },
  sceneprint.gradient(2, 2, 30, 20, ['red', 'transparent'], { angle: 1 }),
  sceneprint.gradient(2, 2, 30, 20, ['red', 'blue'], { radial: true }),
  GLYPHS,
];
const EFFECTS = [
  { stroke: { ...STROKE, color: '#ff000080' } },
  ...[CURVE, SCENE[1], SCENE[3]].map((clip) => ({ clip })),
  ...[0, 3].map((blur) => ({ shadow: { blur, x: 1, y: 2, color: 'black' } })),
  { blur: 1 },
  { tint: 'gold' },
  { opacity: 0.5, key: 'thing' },
  { transform: [0.8, 0.6, -0.6, 0.8, 9, 0], angle: 0.6435, pivot: { x: 4, y: 4 } },
  { transform: [-1, 0, 0, 2, 40, 0] },
  { transform: [1, 0, 0, 1, 3, 3] },
];
const nested = (depth: number): unknown =>
  depth === 0
    ? pick(LEAVES)
    : {
        tag: 'Group',
        children: [nested(depth - 1), pick(LEAVES)],
        ...pick(EFFECTS),
        ...pick(EFFECTS),
      };
const OPTIONS = [
  { scale: 1.5, crisp: true, delay: 50, cell: 5 },
  { width: 50, height: 20, background: 'red', loop: 2, hold: 10, glyphs: { red: 'r' }, text: true },
  { height: 33, fonts: [], cell: { width: 4, height: 8 } },
];

function assert(holds: boolean, fault: string): void {
  if (!holds) throw new Error(fault);
}

function checkSvg(markup: string): void {
  new SaxesParser().write(markup).close();
  assert(
    !/="[^"]*(NaN|Infinity|undefined)/.test(markup.replace(/href="[^"]*"/g, '')),
    'no number in the SVG',
  );
}

/** The file must decode, by a reader that is not ours, to the pixels that were painted. */
function checkPng(scene: sceneprint.Scene, options: object, viewport?: sceneprint.Viewport): void {
  const file = png(options).render(scene, viewport);
  const { data } = rgba(options).render(scene, viewport);
  if (data.length > 1e6) return;
  assert(
    PNG.sync.read(Buffer.from(file)).data.equals(Buffer.from(data as Uint8Array)),
    'a wrong PNG',
  );
}

const checkPrintable = (lines: string) =>
  assert(!/[^\P{Cc}\n]/u.test(lines), 'a control character');
const lowered = sceneprint.defineInterpreter({
  shapes: { Rect: ({ x, y, w, h }) => [x, y, w, h].some(Number.isNaN), Text: () => false },
  combine: (parts) => assert(!parts.includes(true), 'a lowered Rect of no number'),
});

const checkBoxes = (boxes: readonly sceneprint.Box[]) =>
  assert(!boxes.flatMap(Object.values).some(Number.isNaN), 'a box of no number');

function draw(scene: sceneprint.Scene): void {
  pick([
    () => checkPng(scene, { width: 48, height: 48 }),
    () => checkSvg(sceneprint.svg({ width: 48, height: 40 }).render(scene)),
    () => checkPrintable(sceneprint.ascii().render(scene, { width: 60, height: 60 })),
    () => lowered.render(scene, { width: 40, height: 30 }),
    () => sceneprint.parseScene(sceneprint.tile([scene, SCENE])),
    () => checkBoxes(sceneprint.diff(SCENE, scene)),
  ])();
}

/** For each reader: a damaged input, and what a program would do with it. */
const TARGETS: Record<string, [() => any, (input: any) => void]> = {
  scene: [() => values(SCENE), (input) => draw(sceneprint.parseScene(input))],
  nodes: [
    () => values([SCENE[0], nested(pick([0, 1, 1, 2]))]),
    (scene) =>
      pick([
        ...Array(6).fill(() => draw(scene)),
        () => checkBoxes([sceneprint.boundsOf(scene)]),
        () => checkSvg(sceneprint.svg({ width: 90, height: 90, crisp: true }).render(scene)),
        () =>
          checkSvg(sceneprint.svg({ width: 48, height: 48 }).render(sceneprint.parseScene(scene))),
        () => sceneprint.ansi({ cell: 4 }).render(scene, { width: 40, height: 30 }),
      ])(),
  ],
  replay: [
    () => damagedText(pick(REPLAYS)),
    (input) => {
      const { game, states } = statesOf(sceneprint.parseReplay(input));
      draw(game.view([...states].at(-1)));
    },
  ],
  battlesnake: [
    () => damagedText(pick(GAMES)),
    (input) => {
      const view = pick([
        battlesnake.view,
        battlesnake.createView({ scoreboard: true, coordinates: true }),
      ]);
      draw(view(pick(pick(battlesnake.parseGames(input)).frames)));
    },
  ],
  options: [
    () => values({ options: pick(OPTIONS), viewport: { width: 40, height: 30 } }),
    (input) => {
      const [options, viewport] = [input?.options, input?.viewport];
      // Large pictures are right but slow, so they are left to the limits' own test.
      const [, width, height] = /width="(\d+)" height="(\d+)"/.exec(
        sceneprint.svg(options).render(SCENE, viewport),
      )!;
      if (Number(width) * Number(height) > 50_000) return;
      pick([
        () => checkPng(SCENE, options, viewport),
        () => checkSvg(sceneprint.svg(options).render(SCENE, viewport)),
        () => checkPrintable(sceneprint.ascii(options).render(SCENE, viewport)),
        () => sceneprint.ansi(options).render(SCENE, viewport),
        () => pick([gif, apng])(options).render([SCENE, SCENE.slice(1)], viewport),
      ])();
    },
  ],
};

const [make, use] = TARGETS[target];
const outcome = { drawn: 0, refused: 0, slowestMs: 0, megabytes: 0, faults: [] as string[] };
for (let i = 0; i < count && outcome.faults.length < 5; i++) {
  const [input, start] = [make(), performance.now()];
  try {
    use(input);
    outcome.drawn++;
  } catch (error) {
    const fair = error instanceof SceneprintError && error.code !== 'RASTERIZER_FAILED';
    if (fair && !/\p{Cc}/u.test(error.message)) outcome.refused++;
    else
      outcome.faults.push(
        `input ${i}: ${inspect(input, { depth: 5, breakLength: Infinity, compact: 9 })}\n${(error as Error).stack}`,
      );
  }
  outcome.slowestMs = Math.max(outcome.slowestMs, Math.round(performance.now() - start));
}
console.log(
  JSON.stringify({ ...outcome, megabytes: Math.round(process.resourceUsage().maxRSS / 1024) }),
);
