// Gives a tree that is too deep, endless or too large to everything that takes a scene.
// Prints how each ended, and its seconds of processor time. The argument is the kind of tree.
import { createCanvas } from '@napi-rs/canvas';
import * as s from 'sceneprint';
import { animatedWebp, apng, gif } from 'sceneprint/animate';
import { jpeg } from 'sceneprint/jpeg';
import { png, rgba } from 'sceneprint/png';
import { withFont } from 'sceneprint/text';
import { webp } from 'sceneprint/webp';

const dot = s.rect(0, 0, 1, 1, 'red');

function nested(depth: number, copies: number, leaves: s.Scene = [dot]): s.Scene {
  let scene = leaves;
  for (let i = 0; i < depth; i++)
    scene = Array(copies).fill({ tag: 'Group', children: scene, opacity: 0.9 });
  return scene;
}

const TREES: Record<string, () => s.Scene> = {
  deep: () => nested(100_000, 1),
  cycle: () => {
    const children: s.SceneNode[] = [dot];
    children.push({ tag: 'Group', children: [{ tag: 'Group', children }] });
    return children;
  },
  doubling: () => nested(200, 2),
  multiplying: () => nested(4, 1000),
  'deep and wide': () => nested(250, 1, Array(900_000).fill(dot)),
};

const lowering = s.defineInterpreter({
  shapes: { Rect: () => 0, Text: () => 0 },
  combine: () => 0,
});
const context = createCanvas(9, 9).getContext('2d');
const interpreters = { png, rgba, jpeg, webp, svg: s.svg, ascii: s.ascii, ansi: s.ansi };
const animators = { gif, apng, animatedWebp, animatedSvg: s.animatedSvg };

const USES: Record<string, (tree: s.Scene) => unknown> = {
  canvas: (it) => s.canvas(context).render(it),
  defineInterpreter: (it) => lowering.render(it),
  parseScene: s.parseScene,
  boundsOf: s.boundsOf,
  viewportOf: s.viewportOf,
  group: s.group,
  shadow: s.shadow,
  withFont,
  diff: (it) => s.diff([dot], it),
  tween: (it) => s.tween(it, [dot], 0.5),
  translate: (it) => s.translate(it, 1, 1),
  scale: (it) => s.scale(it, 2),
  rotate: (it) => s.rotate(it, 1),
  fade: (it) => s.fade(it, 0.5),
  tint: (it) => s.tint(it, 'red'),
  blur: (it) => s.blur(it, 1),
  clip: (it) => s.clip(it, dot),
  'clip to': (it) => s.clip(dot, it),
  stroke: (it) => s.stroke(it, 1, 'red'),
  keyed: (it) => s.keyed(1, it),
  row: (it) => s.row([it]),
  panel: (it) => s.panel(it, 'red'),
  place: (it) => s.place(dot, it),
  tile: (it) => s.tile([it]),
};
for (const [name, make] of Object.entries(interpreters)) USES[name] = (it) => make().render(it);
for (const [name, make] of Object.entries(animators))
  USES[name] = (it) => make().render([[dot], it]);

const tree = TREES[process.argv[2]]();
const ended = Object.entries(USES).map(([name, use]) => {
  const start = process.cpuUsage().user;
  let message = 'accepted';
  try {
    use(tree);
  } catch (error) {
    message = error instanceof s.SceneprintError ? `${error.code} ${error.message}` : String(error);
  }
  return { name, message, seconds: (process.cpuUsage().user - start) / 1e6 };
});
console.log(JSON.stringify({ ended, megabytes: process.resourceUsage().maxRSS / 1024 }));
