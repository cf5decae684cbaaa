// The terrain and the units of the hex board. Each is drawn around the origin, for a hex of radius 50.
import {
  circle,
  path,
  regularPolygon,
  rotate,
  scale,
  stroke,
  translate,
  type Scene,
} from 'sceneprint';

const ROUND = { cap: 'round', join: 'round' } as const;

/** A hex with a darker rim. It stops short of its neighbours, which leaves a groove between them. */
const ground = (color: string, rim: string): Scene => [
  regularPolygon(0, 0, 45, 6, color),
  stroke(regularPolygon(0, 0, 45, 6, rim), 4, rim, ROUND),
];

const pine: Scene = [
  path('M-2 10h4v7h-4z', '#5b4030'),
  path('M0-19 9-4H5l8 15h-26l8-15h-4z', '#2f7d4f'),
  path('M0-19 9-4H5l8 15H0z', '#20603f'),
];

const peak: Scene = [
  path('M0-24 23 16h-46z', '#8a8fa3'),
  path('M0-24 23 16H6L2 4l3-8z', '#636980'),
  path('M0-24 9.8-7 4-10 0-4l-4-6-5.8 3z', '#ffffff'),
];

const ear: Scene = [
  stroke('M0 21V-10', 2.5, '#a8741f', ROUND),
  path(
    'M0-23q5 5 0 12-5-7 0-12M0-5q-8-2-7-10 7 2 7 10 0-8 7-10 1 8-7 10M0 4q-8-2-7-10 7 2 7 10 0-8 7-10 1 8-7 10',
    '#c48a22',
  ),
];

export const TERRAIN: Readonly<Record<string, Scene>> = {
  '.': [
    ...ground('#a9d477', '#93c262'),
    stroke('M-20-8l-2-6m7 6 2-8M12 18l-2-7m7 7 3-6M14-14l2-6', 3, '#7fb052', ROUND),
  ],
  '~': [
    ...ground('#4d9fd6', '#3f8cc4'),
    stroke('M-24-10q6-7 12 0t12 0 12 0M-12 10q6-7 12 0t12 0 12 0', 3.5, '#a5d8f5', ROUND),
  ],
  F: [
    ...ground('#6fb366', '#5a9f56'),
    ...translate(pine, 0, -13),
    ...translate(pine, -17, 8),
    ...translate(pine, 17, 8),
  ],
  M: [
    ...ground('#c2c0bd', '#aaa8a8'),
    ...translate(scale(peak, 0.75), 14, 0),
    ...translate(peak, -8, 1),
  ],
  W: [
    ...ground('#f2d27a', '#e0bb5c'),
    ...[-0.5, 0, 0.5].flatMap((angle) => rotate(ear, angle, { x: 0, y: 24 })),
  ],
};

const EMBLEMS = {
  castle: 'M-14 13v-25h7v5h3.5v-5h7v5H7v-5h7v25H4.5V6a4.5 4.5 0 0 0-9 0v7z',
  guard: 'M0-15q6 4 13 4C13 2 9 11 0 16-9 11-13 2-13-11q7 0 13-4z',
  sword: 'M0-18l4 5V4h6v4H2.5v9h-5V8H-10V4h6v-17z',
};

export type UnitKind = keyof typeof EMBLEMS;

export const token = (kind: UnitKind, color: string): Scene => [
  circle(0, 4, 28, '#00000040'),
  circle(0, 0, 26, color),
  stroke(circle(0, 0, 26, color), 4, 'white'),
  path(EMBLEMS[kind], 'white'),
];
