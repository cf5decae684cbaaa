// Shapes that touch, and fill the square from 0 to SIDE, or more, with no gap.
import { path, pixels, polygon, rect, regularPolygon, rotate, wedge } from 'sceneprint';
import type { Point, SceneNode } from 'sceneprint';

export const SIDE = 120;
export type Random = () => number;
type Tiling = (random: Random, color: () => string) => SceneNode[];

const many = <T>(count: number, make: (i: number) => T) =>
  Array.from({ length: count }, (_, i) => make(i));
const grid = <T>(count: number, make: (column: number, row: number) => T) =>
  many(count * count, (i) => make(i % count, Math.floor(i / count)));
const from = (random: Random, least: number, most: number) =>
  least + Math.floor(random() * (most - least + 1));

export const shuffled = <T>(items: T[], random: Random) =>
  items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

function board(count: number, color: () => string) {
  const cell = SIDE / count;
  return grid(count, (x, y) => rect(x * cell, y * cell, cell, cell, color()));
}

function treemap(random: Random, color: () => string, box = [0, 0, SIDE, SIDE], depth = 5) {
  const [x, y, w, h] = box;
  if (depth === 0) return [rect(x, y, w, h, color())];
  const t = 0.2 + 0.6 * random();
  const halves =
    w > h
      ? [
          [x, y, w * t, h],
          [x + w * t, y, w * (1 - t), h],
        ]
      : [
          [x, y, w, h * t],
          [x, y + h * t, w, h * (1 - t)],
        ];
  return halves.flatMap((half) => treemap(random, color, half, depth - 1));
}

function asTile({ x, y, w, h, color }, sampling?: 'smooth') {
  const rgba = [...many(3, (i) => parseInt(color.slice(1 + 2 * i, 3 + 2 * i), 16)), 255];
  const data = new Uint8ClampedArray(many(16, () => rgba).flat());
  return pixels(x, y, w, h, { width: 4, height: 4, data, sampling });
}

export const BOX_TILINGS: Record<string, Tiling> = {
  cells: (random, color) => board(from(random, 2, 16), color),
  'cells smaller than a pixel': (_, color) => board(70, color),
  'a treemap': (random, color) => treemap(random, color),
  tiles: (random, color) => board(from(random, 2, 12), color).map((it) => asTile(it)),
  'smooth tiles among Rects': (random, color) =>
    treemap(random, color).map((it) => (random() < 0.5 ? asTile(it, 'smooth') : it)),
};

function hexagons(r: number, height: number, color: () => string) {
  return grid(Math.ceil(SIDE / r / 1.5) + 1, (x, y) =>
    regularPolygon((x + (y % 2) / 2) * height * 2 * r, y * 1.5 * r, r, 6, color()),
  );
}

function mesh(random: Random, color: () => string) {
  const corners = many(9, (y) =>
    many(9, (x) => ({ x: x * 20 - 20 + random() * 7, y: y * 20 - 20 + random() * 7 })),
  );
  return grid(8, (x, y) => [
    polygon([corners[y][x], corners[y][x + 1], corners[y + 1][x]], color()),
    polygon([corners[y + 1][x + 1], corners[y][x + 1], corners[y + 1][x]], color()),
  ]).flat();
}

const CENTRE = { x: SIDE / 2, y: SIDE / 2 };
const doubled = ({ x, y, w, h, color }) => rect(2 * x - 60, 2 * y - 60, 2 * w, 2 * h, color);
const asPolygon = ({ x, y, w, h, color }) =>
  polygon(
    [0, 1, 3, 2].map((i) => ({ x: x + w * (i & 1), y: y + h * (i >> 1) })),
    color,
  );

function rotated(nodes: SceneNode[], random: Random) {
  const angle = random() * 6;
  return nodes.flatMap((node) => rotate([node], angle, CENTRE));
}

const pairs = (points: readonly Point[]) => points.map(({ x, y }) => `${x} ${y}`).join(' ');
const asPath = ({ points, color }) => path(`M${pairs(points)}Z`, color);

/** Path data, but for its first command, that is level at each point. */
function curveThrough(points: Point[]) {
  const curves = points.slice(1).map((to, i) => {
    const x = (points[i].x + to.x) / 2;
    return `C${pairs([{ x, y: points[i].y }, { x, y: to.y }, to])}`;
  });
  return pairs([points[0]]) + curves.join('');
}

/** Series from the bottom up, which in places thin to a sliver or to nothing. */
function stack(random: Random, series: (top: Point[], bottom: Point[]) => SceneNode) {
  let bottom = many(13, (i) => ({ x: 10 * i, y: SIDE }));
  return many(5, (layer) => {
    const thickness = () => (layer === 0 ? 5 : 0) + [0, 0.2, 25, 25][from(random, 0, 3)] * random();
    const top = bottom.map(({ x, y }) => ({ x, y: layer === 4 ? 0 : y - thickness() }));
    const node = series(top, bottom.toReversed());
    bottom = top;
    return node;
  });
}

export const POLYGON_TILINGS: Record<string, Tiling> = {
  hexagons: (random, color) => hexagons(6 + 10 * random(), Math.sqrt(3) / 2, color),
  'hexagons with a rounded root': (random, color) => hexagons(6 + 10 * random(), 0.866, color),
  'triangles that wind both ways': mesh,
  'a rotated treemap': (random, color) => rotated(treemap(random, color).map(doubled), random),
  'rotated tiles': (random, color) =>
    rotated(
      board(from(random, 2, 12), color).map((it) => asTile(doubled(it))),
      random,
    ),
  'triangles as Paths': (random, color) => mesh(random, color).map(asPath),
  'Paths among Rects': (random, color) =>
    treemap(random, color).map((it) => (random() < 0.5 ? asPath(asPolygon(it)) : it)),
  'a stacked chart': (random, color) =>
    stack(random, (top, bottom) => polygon([...top, ...bottom], color())),
  'a smooth stacked chart': (random, color) =>
    stack(random, (top, bottom) => path(`M${curveThrough(top)}L${curveThrough(bottom)}Z`, color())),
  'frames with even-odd holes': (random, color) => {
    const turn = random();
    const ring = (r: number) =>
      `M${pairs(many(5, (i) => ({ x: 60 + r * Math.cos(turn + i * 1.25), y: 60 + r * Math.sin(turn + i * 1.25) })))}Z`;
    return many(6, (i) => path(ring(20 * i + 20) + ring(20 * i), color(), { rule: 'evenodd' }));
  },
  'Polygons among Rects': (random, color) =>
    treemap(random, color).map((it) => (random() < 0.5 ? asPolygon(it) : it)),
  'a pie': (random, color) => {
    const [count, start] = [from(random, 2, 9), random()];
    const angle = (i: number) => start + (i * 2 * Math.PI) / count;
    return many(count, (i) => wedge(60, 60, 100, angle(i), angle(i + 1), color()));
  },
};
