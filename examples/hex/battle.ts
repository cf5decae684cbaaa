import type { Battle } from './view';

const [RED, BLUE] = ['#e03e3e', '#3552d9'];

/** Red plans to go round the lake and attack Blue's guard. */
export const battle: Battle = {
  map: ['MMF.', 'MF..W', 'F...WW', '..~~..F', 'W.~~.F', 'WW.~M', '.FMM'],
  units: [
    { at: [0, 6], kind: 'castle', color: RED },
    { at: [2, 5], kind: 'guard', color: RED },
    { at: [1, 3], kind: 'sword', color: RED },
    { at: [3, 0], kind: 'castle', color: BLUE },
    { at: [4, 3], kind: 'guard', color: BLUE },
    { at: [4, 4], kind: 'sword', color: BLUE },
  ],
  route: [
    [1, 3],
    [1, 2],
    [2, 2],
    [3, 2],
    [4, 3],
  ],
};
