// A strategy game on hexes. It runs on a server and in a browser alike.
import {
  fade,
  gradient,
  regularPolygon,
  stroke,
  translate,
  type Block,
  type Point,
  type Scene,
} from 'sceneprint';
import { TERRAIN, token, type UnitKind } from './artwork';

/** A hex, by its place in a row of the map and that row. */
export type Hex = readonly [column: number, row: number];

export interface Battle {
  /** A character of `TERRAIN` for each hex. Rows are centred, so each is one longer or shorter than the last. */
  readonly map: readonly string[];
  readonly units: readonly { at: Hex; kind: UnitKind; color: string }[];
  /** The planned move: from the selected unit, hex by hex, to its target. */
  readonly route: readonly Hex[];
}

const RADIUS = 50;
const SIZE = 650;
const HEX = regularPolygon(0, 0, 45, 6, 'white');

/** Dashes of no length are dots. */
const DOTS = { dash: [0, 17.3], cap: 'round' } as const;
/** The pattern is as long as a side of the hex, so it marks each corner. */
const CORNERS = { dash: [12, 21, 12, 0], cap: 'round', join: 'round' } as const;

const outlined = (color: string): Scene => [
  ...fade(HEX, 0.4),
  stroke(HEX, 7, color, { join: 'round' }),
];

export function view({ map, units, route }: Battle): Scene {
  const centre = ([column, row]: Hex): Point => ({
    x: SIZE / 2 + (column - (map[row].length - 1) / 2) * RADIUS * Math.sqrt(3),
    y: SIZE / 2 + (row - (map.length - 1) / 2) * RADIUS * 1.5,
  });
  const on = (hex: Hex, block: Block): Scene => translate(block, centre(hex).x, centre(hex).y);
  const way = route.map(centre);

  return [
    gradient(0, 0, SIZE, SIZE, ['#27395c', '#141b30'], { angle: Math.PI / 2 }),
    ...map.flatMap((kinds, row) =>
      [...kinds].flatMap((kind, column) => on([column, row], TERRAIN[kind])),
    ),
    ...units.flatMap(({ at, color }) => on(at, outlined(color))),
    ...route.slice(0, 1).flatMap((hex) => on(hex, outlined('white'))),
    ...route.slice(-1).flatMap((hex) => on(hex, stroke(HEX, 7, 'white', CORNERS))),
    stroke(way, 15, '#141b30aa', DOTS),
    stroke(way, 10, 'white', DOTS),
    ...units.flatMap(({ at, kind, color }) => on(at, token(kind, color))),
  ];
}
