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
