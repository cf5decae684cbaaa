import fc from 'fast-check';
import { ascii, measureText, viewportOf, type Scene } from 'sceneprint';
import { createView, parseGames, view } from 'sceneprint/battlesnake';
import { rgba } from 'sceneprint/png';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../../support/decode';
import { freeze } from '../../support/freeze';
import { board, fixture, points, snake } from './boards';

const BLUE = '62,143,240,255';
const WHITE = '255,255,255,255';
const DEATH = { cause: 'wall-collision', turn: 3, eliminatedBy: null };

/** Reads the picture at places given in cells. */
function picture(scene: Scene, scale = 2) {
  const image = rgba({ scale }).render(scene);
  const pixel = (cells: number) => Math.floor(cells * 20 * scale);
  return (x: number, y: number) => pixelAt(image, pixel(x), pixel(y)).join();
}
const drawn = (...snakes: any[]) => picture(view(freeze(board(snakes))));
const EMPTY = drawn()(0.5, 0.5);
const words = (scene: Scene) => scene.flatMap((shape) => (shape.tag === 'Text' ? shape.text : []));

// These files have y going up, so their row y is row 6 - y of the picture.
describe('from a file', () => {
  const framesOf = (name: string) => parseGames(fixture(name))[0].frames;

  test.each(['dark', 'light'] as const)(
    'each layer of hazard shows on %s, up to three',
    (theme) => {
      const [frame] = framesOf('stacked-hazards.json');
      expect(frame.hazards).toHaveLength(25 + 9 + 1 + 4);
      const at = picture(createView({ theme })(frame));
      const [none, one, two, three] = [0, 1, 2, 3].map((x) => at(x + 0.5, 3.5));
      expect(new Set([none, one, two, three]).size).toBe(4);
      expect([6, 5, 4].map((x) => at(x + 0.5, 3.5))).toEqual([none, one, two]);
      expect([at(5.5, 1.5), at(5.5, 5.5)]).toEqual([three, one]);
    },
  );

  test('snakes and food lie over hazards', () => {
    const at = picture(view(framesOf('stacked-hazards.json')[0]));
    expect([at(2.5, 5.5), at(4.5, 2.5)]).toEqual([BLUE, '244,80,76,255']);
  });

  test('a body reaches both edges for as long as it lies across them', () => {
    const ORANGE = '240,160,48,255';
    const turns = framesOf('wrapped.jsonl').map((frame) => picture(view(frame)));
    const edges = (color: string, ...places: [number, number][]) =>
      turns.map((at) => places.filter((place) => at(...place) === color).length);
    expect(edges(BLUE, [0.01, 2.5], [6.99, 2.5])).toEqual([0, 2, 2, 2]);
    expect(edges(ORANGE, [2.5, 0.01], [2.5, 6.99])).toEqual([0, 2, 2, 2]);
    expect(edges(ORANGE, [3.5, 0.01], [3.5, 6.99])).toEqual([0, 0, 0, 2]);
    expect(turns.map((at) => at(2.5, 2.5))).toEqual(Array(4).fill(EMPTY));
  });
});

describe('the board', () => {
  test('is CELL units a cell, with no text', () => {
    const scene = view(board([snake('a', '1,1')], { width: 7, height: 3 }));
    expect(viewportOf(scene)).toEqual({ width: 140, height: 60 });
    expect(words(scene)).toEqual([]);
  });

  test.each([0.87, 1.33, 5.45])('a body has no seam at scale %d, alive or dead', (scale) => {
    const body = points('4,0 3,0 2,0 2,1 2,2 1,2 1,3 2,3 3,3');
    for (const death of [null, DEATH]) {
      const at = picture(view(board([snake('a', '', { body, death })])), scale);
      const spine = body.slice(1, -1).flatMap((from, i) =>
        Array.from({ length: 50 }, (_, n) => {
          const along = (axis: 'x' | 'y') =>
            from[axis] + ((body[i + 2][axis] - from[axis]) * n) / 50;
          return [-0.1, 0, 0.1].map((off) => at(along('x') + 0.5 + off, along('y') + 0.5 + off));
        }).flat(),
      );
      expect(new Set(spine).size).toBe(1);
      expect(spine[0] === BLUE).toBe(death === null);
      expect(spine[0]).not.toBe(EMPTY);
    }
  });

  test('coils that lie side by side are not joined', () => {
    const at = drawn(snake('a', '0,0 1,0 2,0 2,1 1,1 0,1'));
    expect([at(1.5, 0.5), at(1.5, 1.5), at(1.5, 0.92)]).toEqual([BLUE, BLUE, EMPTY]);
  });

  test.each([
    ['1,2', 1, 0],
    ['3,2', -1, 0],
    ['2,1', 0, 1],
    ['2,3', 0, -1],
  ])('with its neck at %s, the head looks the other way', (neck, dx, dy) => {
    const at = drawn(snake('a', `2,2 ${neck}`));
    const eye = (ahead: number) => at(2.5 + dx * ahead + dy * 0.17, 2.5 + dy * ahead + dx * 0.17);
    expect([eye(-0.2), eye(-0.02), eye(0.15)]).toEqual([BLUE, WHITE, '16,19,26,255']);
  });

  test('a wrapped body runs out to both edges, and not across the board', () => {
    const across = drawn(snake('a', '1,2 0,2 4,2 3,2'));
    expect([across(0.01, 2.5), across(4.99, 2.5), across(2.5, 2.5)]).toEqual([BLUE, BLUE, EMPTY]);
    const down = drawn(snake('a', '2,4 2,0'));
    expect([down(2.5, 0.01), down(2.5, 4.99), down(2.5, 2.5)]).toEqual([BLUE, BLUE, EMPTY]);
  });

  test('a head through the wall is drawn against it', () => {
    const at = drawn(snake('a', '-1,2 0,2 1,2'));
    expect(at(0.5, 2.5)).toBe(WHITE);
  });

  test('in characters, the head differs from the body, with coordinates too', () => {
    const frame = board([snake('a', '2,0 1,0 0,0')]);
    const [plain] = ascii().render(view(frame)).split('\n');
    expect(plain).toMatch(/^(.)\1(?!\1)(.)(?!\1|\2)(.)\3$/);
    expect(ascii().render(createView({ coordinates: true })(frame))).toContain(plain);
  });

  test('a living snake covers a dead one', () => {
    const at = drawn(snake('a', '0,1 1,1 2,1'), snake('b', '1,0 1,1 1,2', { death: DEATH }));
    expect(at(1.5, 1.5)).toBe(BLUE);
  });

  test.each(['dark', 'light'] as const)('hazards deepen as they stack on %s', (theme) => {
    const frame = board([], { hazards: points('1,0 2,0 2,0 3,0 3,0 3,0'), food: points('4,0') });
    const scene = createView({ theme })(frame);
    expect(new Set([0, 1, 2, 3, 4].map((x) => picture(scene)(x + 0.5, 0.5))).size).toBe(5);
    const [empty, hazard] = ascii().render(scene);
    expect(hazard).not.toBe(empty);
  });

  test('whatever the points, every cell of a body is covered and nothing leaves the board', () => {
    const cell = fc.record({
      x: fc.integer({ min: -1, max: 3 }),
      y: fc.integer({ min: -1, max: 3 }),
    });
    const cells = fc.array(cell, { maxLength: 12 });
    fc.assert(
      fc.property(cells, cells, (body, others) => {
        const size = { width: 3, height: 3 };
        const scene = view(
          board([snake('a', '', { body })], { ...size, food: others, hazards: others }),
        );
        const corners = scene.flatMap((it: any) => {
          if (it.tag === 'Polygon') return it.points.flatMap(({ x, y }: any) => [x, y]);
          const [w, h, r] = [it.w ?? 0, it.h ?? 0, it.r ?? 0];
          return [it.x - r, it.y - r, it.x + w + r, it.y + h + r];
        });
        expect(corners.filter((place) => place < 0 || place > 60)).toEqual([]);
        const at = picture(scene);
        const inside = body.filter(({ x, y }) => x >= 0 && y >= 0 && x < 3 && y < 3);
        expect(inside.filter(({ x, y }) => ![BLUE, WHITE].includes(at(x + 0.5, y + 0.5)))).toEqual(
          [],
        );
      }),
    );
  });
});

describe('colours', () => {
  const grey = (theme: 'dark' | 'light', color: string) =>
    parseInt(
      picture(createView({ theme })(board([snake('a', '0,0 1,0 2,0', { color })])))(1.5, 0.5),
    );

  test('a snake that would vanish on the theme is made visible, and only then', () => {
    expect(grey('dark', '#000000')).toBeGreaterThan(90);
    expect(grey('light', '#ffffff')).toBeLessThan(210);
    expect([grey('light', '#000000'), grey('dark', '#ffffff')]).toEqual([0, 255]);
  });

  test('snakes that the theme would make alike stay apart, also once one has left', () => {
    const players = [
      snake('a', '0,0 1,0', { color: '#000' }),
      snake('b', '0,2 1,2 2,2', { color: '#666' }),
    ];
    const [both, one] = [players, [players[1]]].map((snakes) =>
      picture(view(board(snakes, { players }))),
    );
    expect(both(1.5, 2.5)).not.toBe(both(1.2, 0.5));
    expect(one(1.5, 2.5)).toBe(both(1.5, 2.5));
  });
});

describe('createView', () => {
  const scored = createView({ scoreboard: true });

  test('with no options is view', () => {
    const frame = board([snake('a', '0,0 1,0')]);
    expect(createView()(frame)).toEqual(view(frame));
  });

  test("numbers rows from the bottom, as Battlesnake's files do, unless y goes down", () => {
    const frame = board([], { width: 2, height: 3 });
    expect(words(createView({ coordinates: true })(frame)).join('')).toBe('01210');
    expect(words(createView({ coordinates: true, yAxis: 'down' })(frame)).join('')).toBe('01012');
  });

  test('shows length, health and the cause of death', () => {
    const [died, left] = ['engine.json', 'export.jsonl'].map((name) =>
      words(scored(parseGames(fixture(name))[0].frames[3])).join('|'),
    );
    expect(died).toBe('Turn 3|length|Ada|4|98|Bo 🐍|3|hit a wall, turn 3');
    expect(left).toBe('Turn 3|length|Ada|4|98|Bo 🐍|eliminated');
  });

  test('keeps one size while snakes leave', () => {
    const snakes = Array.from({ length: 9 }, (_, i) => snake(`s${i}`, '0,0'));
    const log = snakes.map((_, turn) => ({ turn, board: board(snakes.slice(turn)) }));
    const [{ frames }] = parseGames(JSON.stringify(log));
    const sizes = frames.map((frame) => JSON.stringify(viewportOf(scored(frame))));
    expect([frames.length, new Set(sizes).size]).toEqual([9, 1]);
  });

  test.each(['x'.repeat(50_000), '🐍'.repeat(40), '得点'.repeat(20), `\x1b[2J\n${'é'.repeat(99)}`])(
    'cuts long name %# and cause between characters, to fit',
    (name) => {
      const scene = scored(board([snake('a', '0,0', { name, death: { ...DEATH, cause: name } })]));
      const long = scene.filter(
        (shape) => shape.tag === 'Text' && shape.text.includes('…'),
      ) as any[];
      expect(long).toHaveLength(2);
      for (const { x, text, size } of long) {
        expect(x + measureText(text, size)).toBeLessThan(viewportOf(scene).width);
        expect(text).not.toMatch(/[\p{Cc}\p{Cs}]/u);
      }
    },
  );

  test.each([
    [() => view(null as any), 'INVALID_STATE', 'frame: expected an object, got null'],
    [() => view(board([snake('a', '0,x')])), 'INVALID_STATE', 'frame.snakes[0].body[0].y: '],
    [() => view(board([], { width: 1e6 })), 'LIMIT_EXCEEDED', 'frame.width: '],
    [() => createView({ theme: 'pink' as any }), 'INVALID_OPTION', 'theme: expected one of'],
  ])('bad input %# is named', (call, code, start) => {
    expect(call).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(start) }),
    );
  });
});

test('a snake that ran into another has its head against it, not under it', () => {
  const living = snake('a', '2,0 2,1 2,2 2,3');
  const dead = (body: string, cause: string) => snake('b', body, { death: { ...DEATH, cause } });
  expect(view(board([living, dead('2,2 1,2 0,2', 'snake-collision')]))).toEqual(
    view(board([living, dead('1,2 0,2', 'out-of-health')])),
  );
});
