// Views of a fraction `t` of some motion. A transition from 0 to 1 must look like the view at each `t`.
import * as s from 'sceneprint';
import { circle, keyed, rect, rotate, roundRect, translate, type Scene } from 'sceneprint';
import { typeset } from 'sceneprint/text';
import { font } from './fonts';

export const FIELD = rect(0, 0, 160, 160, '#ffffff');
const MIDDLE = { x: 80, y: 80 };
const ROUND = { join: 'round' } as const;
const SPRITE = s.sprite(0, 0, ['ww.', 'wkw', 'www'], { w: 'white', k: 'gray' }, 12);

const card = (x = 60, y = 52): Scene => [
  roundRect(x, y, 40, 56, 6, 'navy'),
  circle(x + 12, y + 12, 7, 'gold'),
];
const name = (x: number, value = 'Ada') =>
  typeset(x, 60, value, { font: font('interBold'), size: 28, color: 'gold', align: 'center' })
    .scene;
const outlined = (block: Scene): Scene => [s.stroke(block, 6, 'black', ROUND), ...block];
const shaded = (block: Scene): Scene => [...s.shadow(block, { blur: 6, y: 5 }), ...block];
const hero = (t: number) => keyed('hero', circle(70 + 40 * t, 90, 9, 'crimson'));
const tiles = Array.from({ length: 100 }, (_, i) =>
  rect(20 * (i % 10), 20 * Math.floor(i / 10), 20, 20, i % 3 ? 'seagreen' : 'olive'),
);
/** The fog is the later scene's at once. */
const map = (t: number): Scene => [
  ...tiles,
  ...(t > 0 ? [6, 7] : [3, 4, 5]).map((x) => rect(20 * x, 40, 20, 20, '#00000080')),
  ...hero(t),
];
/** A key that changes at `t = 0`, and cross-fades. */
const changing = (t: number, draw: (isNew: boolean) => Scene): Scene =>
  t === 0 || t === 1
    ? keyed('a', draw(t === 1))
    : [...s.fade(draw(false), 1 - t), ...s.fade(draw(true), t)];
/** A key that only the later scene has. */
const arriving = (t: number, block: Scene): Scene =>
  t === 0 ? [] : keyed('new', t === 1 ? block : s.fade(block, t));

const VIEWS: Record<string, (t: number) => Scene> = {
  'keyed around rotate': (t) => keyed('a', rotate(card(), (t * Math.PI) / 2, MIDDLE)),
  'rotate around keyed': (t) => rotate(keyed('a', card()), (t * Math.PI) / 2, MIDDLE),
  'a swing about a far pivot': (t) => keyed('a', rotate(card(), t - 0.5, { x: 80, y: 150 })),
  'a whole turn and more': (t) => keyed('a', rotate(card(), 7 * t, MIDDLE)),
  'a card that is rotated only later': (t) =>
    keyed('a', t === 0 ? card() : rotate(card(), t, MIDDLE)),
  'a card that is rotated only before': (t) =>
    keyed('a', t === 1 ? card() : rotate(card(), 1 - t, MIDDLE)),
  'a card that is drawn elsewhere as it rotates': (t) =>
    keyed('a', rotate(card(20 + 80 * t), 2 * t, { x: 40 + 80 * t, y: 80 })),
  'a Group that grows and fades': (t) =>
    keyed('a', s.fade(s.scale(s.group(card()), 1 + t, MIDDLE), 1 - 0.7 * t)),
  'a flip': (t) => keyed('a', s.scale(card(), { x: 1 - 1.8 * t, y: 1 }, MIDDLE)),
  'a flip from edge on': (t) => keyed('a', s.scale(card(), { x: t, y: 1 }, MIDDLE)),
  'a chain of Groups': (t) => {
    const squashed = s.scale(card(), { x: 1 - 0.6 * t, y: 1 }, MIDDLE);
    return keyed('a', translate(rotate(s.tint(squashed, 'pink'), t, MIDDLE), 20 * t, 0));
  },
  'a camera around a keyed world': (t) => translate(keyed('world', map(t)), -40 * t, -40 * t),
  'a keyed world around a camera': (t) => keyed('world', translate(map(t), -40 * t, -40 * t)),
  'a camera behind a window': (t) =>
    keyed('world', s.clip(translate(map(t), -40 * t, 0), circle(80, 80, 70, 'black'))),
  'keys within keys': (t) =>
    keyed('hand', rotate([...keyed('a', rotate(card(), -t, MIDDLE)), ...hero(t)], 2 * t, MIDDLE)),
  'a key within Groups that have none': (t) =>
    s.clip(rotate([...card(), ...hero(t)], 0.4, MIDDLE), circle(80, 80, 30, 'black')),
  'a card and its shadow that go to another keyed thing': (t) => {
    const moving = shaded(keyed('card', card(10 + 90 * t)));
    return [
      ...keyed('hand', [...hero(0), ...(t === 0 ? moving : [])]),
      ...keyed('table', [...hero(1), ...(t === 0 ? [] : moving)]),
    ];
  },
  'a clipped sprite and its shadow': (t) => {
    const sprite = rotate(keyed('a', translate(SPRITE, 20 + 80 * t, 40)), 0.5, {
      x: 38 + 80 * t,
      y: 58,
    });
    return shaded(s.clip(sprite, circle(38 + 80 * t, 58, 19, 'black')));
  },
  'a shadow of a keyed card': (t) => shaded(keyed('a', rotate(card(), t, MIDDLE))),
  'a shadow within a key': (t) => keyed('a', shaded([rect(20, 60, 40 + 80 * t, 20, 'teal')])),
  'a tinted sprite': (t) => s.tint(keyed('a', translate(SPRITE, 20 + 80 * t, 40)), 'crimson'),
  'a blurred card': (t) => s.blur(keyed('a', card(20 + 80 * t)), 3),
  'an outline within a key': (t) => keyed('a', outlined(name(50 + 60 * t))),
  'an outline that lies apart from its thing': (t) => {
    const [line, ...rest] = outlined(keyed('a', name(50 + 60 * t)));
    return [line, rect(78, 0, 4, 160, 'teal'), ...rest];
  },
  'an outline of a Group that rotates': (t) =>
    outlined(keyed('a', s.scale(rotate(card(20, 12), t, { x: 40, y: 40 }), 2))),
  'a bar in its panel': (t) =>
    keyed('a', [roundRect(10, 60, 140, 30, 8, 'navy'), rect(20, 70, 20 + 80 * t, 10, 'gold')]),
  'a clipped bar': (t) =>
    s.clip(
      keyed('a', rect(20, 60, 20 + 80 * t, 20, 'teal')),
      roundRect(20, 60, 120, 20, 10, 'red'),
    ),
  'typeset "9" to "1000"': (t) => changing(t, (isNew) => name(80, isNew ? '1000' : '9')),
  'a Text that changes as it moves': (t) =>
    changing(t, (isNew) => [s.text(50 + 60 * t, 80, isNew ? '1000' : '9', 'navy', 24, 'center')]),
  'a badge from "2" to "Level 2048"': (t) =>
    changing(t, (isNew) => {
      const label = s.text(0, 0, isNew ? 'Level 2048' : '2', 'white', 18);
      return s.place(s.panel(label, 'navy', { padding: 8, radius: 8 }), FIELD);
    }),
  'a thing that arrives': (t) => arriving(t, card()),
  'a thing that leaves': (t) => arriving(1 - t, card()),
  'an outline of a thing that arrives': (t) => [
    s.stroke([...hero(0), ...arriving(t, card(10))], 6, 'black'),
  ],
  'a thing that leaves a moving world': (t) =>
    translate(keyed('world', [...tiles, ...arriving(1 - t, card()), ...hero(t)]), -40 * t, 0),
};

export const MOTIONS = Object.entries(VIEWS).map(
  ([title, view]) => [title, (t: number): Scene => [FIELD, ...view(t)]] as const,
);
