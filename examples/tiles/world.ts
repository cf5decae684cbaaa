import type { World } from './view';

/** A river valley, with a hero who has walked from the village to just past the bridge. */
export const world: World = {
  map: [
    'AAAMMAA..~~.AAMMMM',
    'AAMMAA...~~..AMMMM',
    'AAAA..T..~~~..AMMA',
    'TA...H....~~...K.A',
    'T..H.+.H..~~.T.+..',
    '...+++++..~~...+.T',
    '.H.+...+++==++++..',
    '.+++.T....~~.....T',
    '...+.TT..~~~.TT.TT',
    'T..+....~~~..T$.TT',
    'TT.+..~~~~~~..TTTA',
    'TT.+.~~~~~~~~..TAA',
  ],
  trail: [
    { x: 3, y: 6 },
    { x: 3, y: 5 },
    { x: 5, y: 4 },
    { x: 7, y: 6 },
    { x: 10, y: 6 },
    { x: 14, y: 6 },
  ],
};

/** The stops on the road from the village to the tower. */
const ROAD = [
  { x: 5, y: 5 },
  { x: 7, y: 5 },
  { x: 7, y: 6 },
  { x: 11, y: 6 },
  { x: 15, y: 6 },
  { x: 15, y: 4 },
];

/** The valley at each stop of a walk along that road. */
export const walk: World[] = ROAD.map((_, i) => ({ ...world, trail: ROAD.slice(0, i + 1) }));
