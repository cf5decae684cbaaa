// A chess set, drawn with path data. Each piece fills a square of 100 units.
import { path, stroke, type Scene } from 'sceneprint';

/** For each kind of piece: its silhouette, the side that lies in shadow, and its inner lines. */
const DRAWINGS = {
  p: {
    body: 'M39 32a11 11 0 0 1 22 0a11 11 0 0 1-22 0ZM50 40H56V45H60C64 45 64 51 60 51H55.5C55.5 63 60 72 66 78H68Q73 78 73 83V87H27V83Q27 78 32 78H34C40 72 44.5 63 44.5 51H40C36 51 36 45 40 45H44V40H50Z',
    shadow:
      'M53 21.4A11 11 0 0 1 56 41.2V45H60C64 45 64 51 60 51H55.5C55.5 63 60 72 66 78H68Q73 78 73 83V87H63V78H58C53 70 51 62 51 52V42C57 38 58 28 54 22Z',
    lines: 'M44 52.7H56M34 76.4H66',
  },
  r: {
    body: 'M50 19H54V28H64V19H72V34L64 41L66.5 69L71 73V78H72Q77 78 77 83V87H23V83Q23 78 28 78H29V73L33.5 69L36 41L28 34V19H36V28H46V19H50Z',
    shadow: 'M64 19H72V34L64 41L66.5 69L71 73V78H72Q77 78 77 83V87H66V78L59 69L58 41L64 33Z',
    lines: 'M35 40H65M33 68.5H67M29 76.4H71',
  },
  b: {
    body: 'M46 15a4 4 0 0 1 8 0a4 4 0 0 1-8 0ZM50 19C59 27 67 36 67 46C67 53 63 58 58 61H62C66 61 66 67 62 67H57C58 72 63 76 69 78H71Q76 78 76 83V87H24V83Q24 78 29 78H31C37 76 42 72 43 67H38C34 67 34 61 38 61H42C37 58 33 53 33 46C33 36 41 27 50 19Z',
    shadow:
      'M51 20C60 28 67 36 67 46C67 53 63 58 58 61H62C66 61 66 67 62 67H57C58 72 63 76 69 78H71Q76 78 76 83V87H65V78C57 76 53 72 52 67V61C62 54 63 38 51 20Z',
    lines: 'M59 31L50 45M41 60H59M41 68H59M33 76.4H67',
  },
  n: {
    body: 'M32 78C32 65 47 60 50 44C46 50 39 50 35 52C32 54 31 59 26 59C22 59 17 55 17 50C21 43 28 35 31 28C33 24 36 22 39 21L40 12L49 20C72 21 78 46 72 78Q77 78 77 83V87H25V83Q25 78 30 78Z',
    shadow: 'M49 20C72 21 78 46 72 78Q77 78 77 83V87H66V78H62C69 52 66 30 49 20Z',
    lines: 'M33 76.4H72M39 33L36.5 36M24 50V50.5M50 45Q52 41 52 38',
  },
  q: {
    body: 'M46 14a4 4 0 0 1 8 0a4 4 0 0 1-8 0ZM27 19a4 4 0 0 1 8 0a4 4 0 0 1-8 0ZM65 19a4 4 0 0 1 8 0a4 4 0 0 1-8 0ZM11 31a4 4 0 0 1 8 0a4 4 0 0 1-8 0ZM81 31a4 4 0 0 1 8 0a4 4 0 0 1-8 0ZM50 16C52 30 53 46 58 46C62 46 66 32 69 21C68 34 66 50 70 50C74 50 80 40 85 32C79 48 72 58 68 68L70 78H72Q77 78 77 83V87H23V83Q23 78 28 78H30L32 68C28 58 21 48 15 32C20 40 26 50 30 50C34 50 32 34 31 21C34 32 38 46 42 46C47 46 48 30 50 16Z',
    shadow:
      'M85 32C79 48 72 58 68 68L70 78H72Q77 78 77 83V87H66V78H62L60 68C63 62 66 56 69 50C74 51 80 40 85 32Z',
    lines: 'M32 67Q50 62 68 67M30 76.4H70',
  },
  k: {
    body: 'M50 9H52.5V15H58.5V20H52.5V28C55 29 57 32 57 37C63 31 80 31 80 44C80 53 71 59 68 68L70 78H72Q77 78 77 83V87H23V83Q23 78 28 78H30L32 68C29 59 20 53 20 44C20 31 37 31 43 37C43 32 45 29 47.5 28V20H41.5V15H47.5V9H50Z',
    shadow:
      'M68 33.3C74 33.5 80 36.5 80 44C80 53 71 59 68 68L70 78H72Q77 78 77 83V87H66V78H62L60 68C63 57 77 46 68 33.3Z',
    lines: 'M32 67Q50 62 68 67M30 76.4H70M42 36Q49 44 50 56Q51 44 58 36',
  },
};

const PAINTS = {
  w: { edge: '#2b2530', body: '#fffaf0', shadow: '#e2d3bd', lines: '#2b2530' },
  b: { edge: '#17141c', body: '#4b4659', shadow: '#332f3f', lines: '#a9a3bd' },
};

const ROUND = { cap: 'round', join: 'round' } as const;

export type PieceSet = Readonly<Record<string, Scene>>;

/** The twelve pieces, by colour and kind: `wk` is the white king and `bn` the black knight. */
export const pieces: PieceSet = Object.fromEntries(
  Object.entries(PAINTS).flatMap(([color, paint]) =>
    Object.entries(DRAWINGS).map(([kind, { body, shadow, lines }]) => [
      color + kind,
      [
        // The body covers the inner half of this line, and with it the places where parts overlap.
        stroke(body, 6.5, paint.edge, ROUND),
        path(body, paint.body),
        path(shadow, paint.shadow),
        stroke(lines, 3, paint.lines, ROUND),
      ],
    ]),
  ),
);
