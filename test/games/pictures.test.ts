import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseScene, viewportOf, type Scene } from 'sceneprint';
import { blocks } from 'sceneprint/blocks';
import { maze } from 'sceneprint/maze';
import { png } from 'sceneprint/png';
import { pong } from 'sceneprint/pong';
import { playBlocks, playPong } from '../../examples/bots';
import { pack } from '../../src/color/packed';
import { sample } from '../../src/terminal/sample';
import { decodePng, pixelAt } from '../support/decode';

const thumbnail = (scene: Scene) => decodePng(png({ width: 256 }).render(scene));
const every = <T>(step: number, items: Iterable<T>) => [...items].filter((_, i) => i % step === 0);

/** The pixels of a thumbnail that lie wholly inside an area of the scene. */
function pixelsInside(scene: Scene, inside: (x: number, y: number) => boolean) {
  const { width, height } = viewportOf(scene);
  const unit = width / 256;
  const top = (Math.round(height / unit) - height / unit) / 2;
  const found: [number, number][] = [];
  for (let y = 0; y < Math.floor(height / unit); y++) {
    for (let x = 0; x < 256; x++) {
      // With room for the rounding of the picture's height.
      const ys = [y - Math.abs(top) * 2, y + 1 + Math.abs(top) * 2];
      if ([x, x + 1].every((a) => ys.every((b) => inside(a * unit, b * unit)))) found.push([x, y]);
    }
  }
  return found;
}

describe('at 256 px, no seam shows', () => {
  test('between blocks: the colour behind them changes none of their pixels', () => {
    for (const played of every(300, playBlocks(1)).slice(1)) {
      const state = { ...played, piece: null, status: 'Playing' as const };
      const scene = blocks.view(state);
      const filled = (x: number, y: number) =>
        /[A-Z]/.test(state.well[Math.floor(y / 20)]?.[Math.floor(x / 20) - 5] ?? '');
      const [dark, light] = ['black', 'white'].map((color) =>
        thumbnail(scene.map((shape, i) => (i < 2 ? { ...shape, color } : shape))),
      );
      const inside = pixelsInside(scene, filled);
      expect(inside.length).toBeGreaterThan(1000);
      const leaks = inside.filter((at) => `${pixelAt(dark, ...at)}` !== `${pixelAt(light, ...at)}`);
      expect(leaks).toEqual([]);
    }
  });

  /** Walls join the centres of touching wall cells, and are 10 units thick. */
  function expectSolidWalls(rows: readonly string[]) {
    const walls = rows.map((row) => row.replace(/[^#]/g, ' '));
    const state = maze.newGame(1);
    const away = { ...state.player, x: -9 };
    const scene = maze.view({ ...state, rows: walls, monsters: [], player: away });
    const near = (at: number) => [Math.floor((at - 10) / 30), Math.ceil((at - 20) / 30)];
    const isWall = (x: number, y: number) =>
      near(y - 30).every((row) => near(x).every((column) => walls[row]?.[column] === '#'));
    const picture = thumbnail(scene);
    const colorsOf = (area: typeof isWall) =>
      new Set(pixelsInside(scene, area).map((at) => `${pixelAt(picture, ...at)}`));
    expect(colorsOf(isWall)).toEqual(new Set(['91,70,201,255']));
    expect(colorsOf((x, y) => y > 40 && !isWall(x, y))).toEqual(new Set(['13,11,30,255']));
  }

  test('in the walls of the built-in maze', () => expectSolidWalls(maze.newGame(1).layout));

  test('in walls of any shape', () => {
    const row = fc.array(fc.constantFrom('#', '#', ' '), { minLength: 17, maxLength: 17 });
    fc.assert(
      fc.property(fc.array(row, { minLength: 6, maxLength: 6 }), (rows) =>
        expectSolidWalls(rows.map((cells) => cells.join(''))),
      ),
      { numRuns: 6 },
    );
  });
});

describe('in a terminal of 80×24, at 10 units a pixel', () => {
  function pixelsOf(scene: Scene, color: string): number {
    const cell = { width: 10, height: 10 };
    const { columns, rows, colors } = sample(parseScene(scene), viewportOf(scene), cell);
    expect(columns <= 80 && rows <= 46).toBe(true);
    return colors.filter((it) => it === pack(color)).length;
  }

  test('the ball and the paddles always show', () => {
    for (const state of every(23, playPong(1))) {
      if (state.ball.x < 5 || state.ball.x > 595) continue;
      expect(pixelsOf(pong.view(state), '#ffffff')).toBeGreaterThan(0);
      expect(pixelsOf(pong.view(state), '#ff9248')).toBeGreaterThan(4);
    }
  });

  test('each dot is one pixel, and each power dot five', () => {
    const state = maze.newGame(1);
    const dots = state.rows.join('').match(/\./g)!.length;
    expect(pixelsOf(maze.view(state), '#f2d9a6')).toBe(dots + 4 * 5);
  });

  test('each block of the landing place is four pixels', () => {
    expect(pixelsOf(blocks.view(blocks.newGame(1)), '#333a60')).toBe(16);
  });
});
