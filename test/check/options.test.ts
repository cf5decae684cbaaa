import { readFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import * as root from 'sceneprint';
import { animatedWebp, apng, gif } from 'sceneprint/animate';
import * as battlesnake from 'sceneprint/battlesnake';
import { crop, loadImage } from 'sceneprint/image';
import { jpeg } from 'sceneprint/jpeg';
import { createMaze } from 'sceneprint/maze';
import { png, rgba, thumbnail } from 'sceneprint/png';
import { createPong } from 'sceneprint/pong';
import { run } from 'sceneprint/runtime';
import { loadFont, typeset } from 'sceneprint/text';
import { webp } from 'sceneprint/webp';
import { expect, test } from 'vitest';
import { refusal } from '../support/refusal';

const scene = [root.rect(0, 0, 10, 10, 'red')];
const font = readFileSync('node_modules/dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf');
const interpreter = { render: () => undefined };

/** Each function, a slip that a person might make, and the option that was meant. */
const SLIPS: [name: string, call: (options: any) => unknown, typed: string, meant: string][] = [
  ['png', png, 'widht', 'width'],
  ['jpeg', jpeg, 'qualty', 'quality'],
  ['webp', webp, 'hight', 'height'],
  ['animatedWebp', animatedWebp, 'dealy', 'delay'],
  ['rgba', rgba, 'font_s', 'fonts'],
  ['thumbnail', (o) => thumbnail(root.initialState, o), 'Width', 'width'],
  ['svg', root.svg, 'backgroundColor', 'background'],
  ['canvas', (o) => root.canvas(createCanvas(1, 1).getContext('2d'), o), 'scal', 'scale'],
  ['drawScene', (o) => root.drawScene(scene, o), 'viewPort', 'viewport'],
  ['gif', gif, 'heigth', 'height'],
  ['apng', apng, 'crips', 'crisp'],
  ['animatedSvg', root.animatedSvg, 'with', 'width'],
  ['ascii', root.ascii, 'glyph', 'glyphs'],
  ['ansi', root.ansi, 'cells', 'cell'],
  ['tile', (o) => root.tile([scene], o), 'colums', 'columns'],
  ['row', (o) => root.row([scene], o), 'gpa', 'gap'],
  ['column', (o) => root.column([scene], o), 'alignItems', 'align'],
  ['panel', (o) => root.panel(scene, 'red', o), 'borderRadius', 'radius'],
  ['place', (o) => root.place(scene, scene[0], o), 'ancor', 'anchor'],
  ['stroke', (o) => root.stroke('M0 0H9', 1, 'red', o), 'dashes', 'dash'],
  ['gradient', (o) => root.gradient(0, 0, 9, 9, ['red', 'blue'], o), 'angel', 'angle'],
  ['crop', (o) => crop(rgba().render(scene), { x: 0, y: 0, w: 1, h: 1 }, o), 'flipx', 'flipX'],
  ['loadImage', (o) => loadImage(png().render(scene), o), 'maxpixels', 'maxPixels'],
  ['loadFont', (o) => loadFont(font, o), 'wieght', 'weight'],
  ['typeset', (o) => typeset(0, 0, 'a', { font: loadFont(font), ...o }), 'colour', 'color'],
  ['createSnake', root.createSnake, 'sise', 'size'],
  ['createView', root.createView, 'apples', 'apple'],
  ['createPong', createPong, 'computor', 'computer'],
  ['createMaze', createMaze, 'row', 'rows'],
  ["Battlesnake's createView", battlesnake.createView, 'scoreBoard', 'scoreboard'],
  ['parseGames', (o) => battlesnake.parseGames('{}', o), 'yaxis', 'yAxis'],
  ['run', (o) => run(root.snake, { interpreter, ...o }), 'onstate', 'onState'],
];

test.each(SLIPS)('%s names the option that a slip was meant for', (_, call, typed, meant) => {
  expect(() => call({ [typed]: 1 })).toThrow(
    expect.objectContaining({
      code: 'INVALID_OPTION',
      message: expect.stringContaining(`there is no option "${typed}"; did you mean ${meant}?`),
    }),
  );
});

test("an option that is like none is refused with the function's own", () => {
  expect(() => gif({ fps: 20 } as any)).toThrow(
    /^options: there is no option "fps"; the options are scale, width, height, .*fonts/,
  );
});

test('one object serves several functions, and an undefined option is as if left out', () => {
  const shared = { width: 20, delay: 80, dither: true, cell: 5, fps: undefined };
  expect(png(shared).render(scene)).toEqual(png({ width: 20 }).render(scene));
  expect(root.ascii(shared).render(scene)).toBe(root.ascii({ cell: 5 }).render(scene));
  expect(root.svg(shared).render(scene)).toBe(root.svg({ width: 20 }).render(scene));
});

test("an option's name cannot steer a terminal", () => {
  expect(() => png({ '\u001b[2J': 1 } as any)).toThrow('"\\u001b[2J"');
});

test.each<[string, () => unknown, RegExp]>([
  ['row', () => root.row([scene], { padding: 20 } as any), /"padding"; put the block in panel/],
  ['shadow', () => root.shadow(scene, { radius: 4 } as any), /shadow options: .*"radius"/],
  ['rgba', () => rgba({ viewport: {} } as any), /"viewport"; give it to render\(scene, viewport\)/],
  ['gif', () => gif({ viewport: {} } as any), /"viewport"; give it to render/],
  ['ascii', () => root.ascii({ width: 80 } as any), /"width"; set cell/],
  ['ansi', () => root.ansi({ scale: 2 } as any), /"scale"; set cell/],
  ['run', () => run(root.snake, { interpreter, width: 9 } as any), /"width"/],
  ['createSnake', () => root.createSnake({ background: 'red' } as any), /"background"/],
])(
  '%s refuses an option of another function that would seem to change the picture',
  (_, call, message) => {
    expect(refusal(call)).toMatch(message);
  },
);

test("Battlesnake's functions share one object, and so do the hosts", () => {
  const board = { width: 3, height: 3, snakes: [] };
  const shared = { theme: 'light', scoreboard: true, yAxis: 'down' } as const;
  expect(battlesnake.parseGames(JSON.stringify({ turn: 0, board }), shared)).toHaveLength(1);
  const ofMount = { interpreter, muted: true, keys: {} };
  expect(() => run(root.snake, ofMount).stop()).not.toThrow();
});
