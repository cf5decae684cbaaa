// A tile map under fog, and a camera that follows its hero. It runs on a server and in a browser alike.
import { keyed, pixels, rect, translate, type Image, type Point, type Scene } from 'sceneprint';
import { crop, type CropOptions } from 'sceneprint/image';
import { boxes, sheet, TILE, type TileName } from './sheet';

export interface World {
  /** A character for each cell: `~` is water, `+` a road, `=` a bridge, and see `THINGS`. */
  readonly map: readonly string[];
  /** Cells that the hero has passed. The last is where the hero stands. */
  readonly trail: readonly Point[];
}

const THINGS: Readonly<Record<string, TileName>> = {
  T: 'tree',
  A: 'pine',
  M: 'mountain',
  H: 'house',
  K: 'tower',
  $: 'chest',
  '=': 'bridge',
};

/** How many cells far the hero sees clearly. */
const SIGHT = 2.7;

/** The steps to a cell's neighbours, clockwise from the top: one for each quarter turn of a tile. */
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

const tile = (name: TileName, options?: CropOptions): Image => crop(sheet, boxes[name], options);

/** The tiles of one cell, from the bottom up. */
function layers(map: World['map'], x: number, y: number): Image[] {
  const is = (kinds: string, [dx, dy]: number[] = [0, 0]) =>
    kinds.includes(map[y + dy]?.[x + dx] ?? map[y][x]);
  const facing = (name: TileName, wanted: (side: number[], next: number[]) => boolean) =>
    SIDES.flatMap((side, turns) =>
      wanted(side, SIDES[(turns + 1) % 4]) ? [tile(name, { turns })] : [],
    );
  const land = (side: number[]) => !is('~=', side);

  // Flipping some tiles hides the repeats. The choice depends on the place alone.
  const chance = (7 * x * x + 13 * y * y + 5 * x * y + x) % 11;
  const flipX = chance % 2 === 1;
  const ground = is('~=')
    ? [
        tile('water', { flipX }),
        ...facing('cape', (a, b) => !land(a) && !land(b) && land([a[0] + b[0], a[1] + b[1]])),
        ...facing('bank', land),
        ...facing('bay', (a, b) => land(a) && land(b)),
      ]
    : [
        tile(chance === 3 ? 'flowers' : 'grass', { flipX }),
        ...facing('road', (side) => is('+') && is('+=HK', side)),
      ];
  const thing = THINGS[map[y][x]];
  return thing ? [...ground, tile(thing)] : ground;
}

/** Fog is an image with one pixel for each cell, which smooth sampling spreads into soft edges. */
function fog({ map, trail }: World): Image {
  const data = map.flatMap((row, y) =>
    [...row].flatMap((_, x) => {
      const distance = Math.min(...trail.map((step) => Math.hypot(step.x - x, step.y - y)));
      return [20, 22, 48, Math.max(0, Math.min(190, (distance - SIGHT) * 110))];
    }),
  );
  return { width: map[0].length, height: map.length, data, sampling: 'smooth' };
}

/** The map, the hero and the fog. */
function landscape(world: World): Scene {
  const { map, trail } = world;
  const at = (x: number, y: number, image: Image) => pixels(x * TILE, y * TILE, TILE, TILE, image);
  const [hero, before = hero] = trail.slice(-2).reverse();
  return [
    ...map.flatMap((row, y) =>
      [...row].flatMap((_, x) => layers(map, x, y).map((image) => at(x, y, image))),
    ),
    ...keyed('hero', at(hero.x, hero.y, tile('hero', { flipX: hero.x < before.x }))),
    pixels(0, 0, map[0].length * TILE, map.length * TILE, fog(world)),
  ];
}

/** The whole map. */
export const view = (world: World): Scene => [
  rect(0, 0, world.map[0].length * TILE, world.map.length * TILE, 'black'),
  ...landscape(world),
];

/** The size of the camera's picture, in cells. */
const [COLUMNS, ROWS] = [9, 5];

/** The first cell that the camera shows: the hero is in the middle, unless the map ends too soon. */
const firstShown = (hero: number, shown: number, all: number): number =>
  Math.max(0, Math.min(hero - (shown - 1) / 2, all - shown));

/** The part around the hero. With `tween`, the keyed world moves as one, and the hero within it. */
export function cameraView(world: World): Scene {
  const { map, trail } = world;
  const hero = trail[trail.length - 1];
  const left = firstShown(hero.x, COLUMNS, map[0].length);
  const top = firstShown(hero.y, ROWS, map.length);
  return [
    rect(0, 0, COLUMNS * TILE, ROWS * TILE, 'black'),
    ...translate(keyed('world', landscape(world)), -left * TILE, -top * TILE),
  ];
}
